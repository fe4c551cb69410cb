"""What physics confirms, and what a hand is shown."""

from collections import Counter
from itertools import combinations

import pytest
from barricades_scenes import scene
from shapely import Polygon

from games.barricades import GAME
from games.barricades.rules.components import SHAPES
from games.barricades.rules.keys import Cube
from games.barricades.table import places, scenery
from games.barricades.table.models import shape
from tabletop.common.errors import CheckFailed
from tabletop.match.inventory import inventory_of
from tabletop.match.public import referee_of
from tabletop.testing import displace, gesture_of, pieces_of, play, played, question_of, state_of


def test_the_box():
    """R0."""
    counts = Counter()
    for supply in inventory_of(referee_of(played("barricades"))):
        counts[supply.group or supply.name] += supply.count
    groups = ["Cubes", "Item cards", "Army cards", "Ability cards", "Pawns", "Army pieces", "board"]
    assert [counts[group] for group in groups] == [60, 50, 18, 4, 4, 15, 1]


def test_the_pawn_rides_the_tallest_column_down_and_the_cube_goes_to_the_supply():
    match = play(scene("b1 55565", "sapper b 2", physics=True), "flag b1")
    cube = state_of(match).top_cube(3, 3)
    on_top = pytest.approx(places.on_wall(3, 3, 6).position, abs=0.3)
    assert pieces_of(match)["pawn Red"].pose.position == on_top
    match.play("draw sapper b")
    lower = pytest.approx(places.on_wall(3, 2, 5).position, abs=0.3)
    assert pieces_of(match)["pawn Red"].pose.position == lower
    assert pieces_of(match)[str(Cube(cube))].pose == places.in_supply(cube)


@pytest.mark.parametrize(
    ("piece", "by", "complaint"),
    [
        ("cube 12", {"y": 40}, "Column 3 of C1 should stand 1 high, but stands 0 high"),
        ("cube 12", {"z": 16}, "Column 3 of C1 should stand 1 high, but stands 2 high"),
        ("cube 12", {"y": 3}, "3 mm out of its column"),
        ("pawn Red", {"x": 25, "y": -20}, "does not rest on top of the inner barricade of A"),
        ("marker", {"x": 46}, "stands on 2, not 1"),
    ],
)
def test_each_check_can_fail(piece, by, complaint):
    match = played("barricades", "flag a1", physics=True)
    match.clone().play("draw sapper b")
    displace(match, piece, **by)
    with pytest.raises(CheckFailed, match=complaint):
        match.play("draw sapper b")


@pytest.mark.parametrize("kind", SHAPES)
@pytest.mark.parametrize("site", ["a1", "b1", "c1"])
def test_the_ghost_is_where_the_cubes_land(kind, site):
    match = play(scene(f"{site} 21221", hand=kind), f"build {kind} {site}")
    for move in match.legal_moves():
        to = gesture_of(match, move).to
        laid = GAME.table.lay_out(state_of(play(match.clone(), move)))
        cubes = [piece.pose.position for piece in laid if piece.id.startswith("cube")]
        for part in shape(kind).parts:
            assert pytest.approx((to @ part.pose).position, abs=1) in cubes


def test_the_army_acts_one_street_at_a_time():
    match = play(scene("a1 21111", "sapper a 2", extras=18, physics=True), "end, draw sapper a b")
    first, second = referee_of(match).motions
    assert first.news[-1] == "Sapper A pulled a cube off the inner barricade of A."
    assert second.news == ("Sapper B arrived at the far end of the street.",)
    assert ("Sapper B" in first.paths, "Sapper B" in second.paths) == (False, True)


def test_touching_a_forbidden_thing_says_why():
    match = scene(army="sapper b 2, cannon a 4", at="a1", has_roadblocks=True)
    state = state_of(match)
    ask = question_of(match)

    def objection(piece, point=(0, 0, 0)):
        [move] = GAME.table.attempts(state, ask, piece, point)
        assert gesture_of(match, move)
        return ask.why_not(state, move)

    assert objection("board", places.signpost(5)) == "Sapper B bars the way to B3 (G3)."
    assert "own place or the next" in objection("Cannon A")
    assert "go to A2" in objection(f"item {state.shops[1]}")


def test_a_person_builds_in_close_up():
    match = scene(at="a1")
    assert GAME.table.focus(state_of(match)) == []
    assert GAME.table.focus(state_of(play(match, "build cobbles-3 a1")))
    state_of(match).change_rebel(0, is_bot=True)
    assert GAME.table.focus(state_of(match)) == []


@pytest.mark.parametrize("site", ["a1", "b1", "c1"])
def test_the_tallest_towers_stand(site):
    match = scene(f"{site} 21111", at=site, hand="ladder piano", physics=True)
    play(match, f"build ladder {site}, put 1 1 1 1, build piano {site}, put 4 4 5 5 5, flag {site}")
    assert pieces_of(match)["pawn Red"].pose.position[2] == pytest.approx(2 + 6 * 16, abs=0.2)


def test_a_threatened_street_is_warned_of_and_the_cubes_at_stake_are_marked():
    match = scene("a2 10000", "cannon a 4, cannon b 4")
    assert state_of(match).notes()[1:] == [
        "Shots each street can take: A 1, B 0, C 0.",
        "One cannon shot would break B!",
    ]
    match = play(scene("a1 12121", "sapper a 2"), "end, draw sapper a")
    assert [name for name in pieces_of(match) if "doomed" in name] == ["doomed 2", "doomed 4"]
    assert not [name for name in pieces_of(play(match, "lose 2")) if "doomed" in name]


def test_no_two_terraces_overlap():
    def plan(piece):
        body = piece.component.parts[0].shape
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        points = ((x * body.width / 2, y * body.depth / 2, 0) for x, y in corners)
        return Polygon([piece.pose.point(point)[:2] for point in points])

    assert not any(a.intersects(b) for a, b in combinations(map(plan, scenery.terraces()), 2))
