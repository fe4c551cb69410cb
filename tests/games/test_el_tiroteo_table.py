"""El Tiroteo on the table."""

import pytest
from tiroteo_scenes import CARD, Scene

from games.el_tiroteo.rules.board import CELLS, LAND
from games.el_tiroteo.rules.legacy import Poster
from games.el_tiroteo.table import places
from tabletop.rules import CheckFailed
from tabletop.testing import displace, pieces_of, question_of


def harvesting():
    scene = Scene("Lawman Drifter", "Lawman Hand", physics=True)
    return scene.begin().play("go f4, roll 5 4")


@pytest.mark.parametrize(
    ("piece", "by", "cause"),
    [
        ("water well 1 4", {"x": 200}, "well should stand 5 high, but stands 4"),
        ("metal g4 0", {"y": 15}, "left its stack"),
        ("shot 1 0 0", {"y": -15}, "left its stack"),
        ("chip Red", {"x": 22}, "left its stack"),
        ("figure Blue", {"x": 80}, "stands at e4"),
    ],
)
def test_physics_notices_a_piece_out_of_place(piece, by, cause):
    scene = harvesting()
    displace(scene.match, piece, **by)
    with pytest.raises(CheckFailed, match=cause):
        scene.play("take wood")


def test_physics_reads_the_dice():
    scene = harvesting()
    displace(scene.match, "die 0 0", flip=True)
    with pytest.raises(CheckFailed, match="shows 2, not 5"):
        scene.play("take wood")


@pytest.mark.parametrize("water", [0, 10, 35, 36, 83])
def test_the_well_shows_all_its_water(water):
    assert sum(count for _, count in places.well_stacks(water)) == water


def test_everything_in_a_busy_town_explains_itself():
    scene = Scene("Prospector Hand", "Lawman Hand", strangers=["Outlaw Hand"]).fill_the_town()
    scene.state.train[:2] = scene.take("rifle"), scene.take(CARD["Apache Hand"])
    scene.state.posters = [Poster(scene.cards[2], "Ann", 1)]
    scene.put(1, items=["spurs"], wood=1).begin().play("go town")
    table, ask, causes = scene.match.game.table, question_of(scene.match), {}
    for piece in pieces_of(scene.match).values():
        point = piece.pose.position
        if not piece.id.startswith(("mat", "tray", "town plan")):
            assert table.describe(scene.state, piece.id, point), piece.id
        for move in table.attempts(scene.state, ask, piece.id, point):
            assert table.gesture(scene.state, ask, move), move
            causes[piece.id] = "" if move in scene.legal else ask.why_not(scene.state, move)
    assert "costs $5" in causes["card rifle"]
    assert "Only a Lawman" in causes["wall"]
    assert "no hit" in causes["house doctor"]
    assert "reach $4" in causes["house bank"]
    assert "costs $2" in causes["house saloon"]
    assert causes["station"] == causes["house water-tower"] == ""


def test_a_hex_out_of_reach_says_so():
    scene = Scene("Lawman Hand", "Lawman Rider").begin()
    ask, point = question_of(scene.match), LAND.pose(CELLS["g4"]).position
    [move] = scene.match.game.table.attempts(scene.state, ask, "figure Red", point)
    scene.refuses(move, "3 hexes away, and you can move 2")
