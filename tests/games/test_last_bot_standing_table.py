"""Last 'Bot Standing on the table: components, gestures and what physics confirms."""

from collections import Counter

import pytest
from lastbot_positions import arena, new_game
from msgspec import structs

from games.last_bot_standing import GAME
from games.last_bot_standing.rules.board import GRID
from tabletop.common.errors import CheckFailed
from tabletop.match.inventory import inventory_of
from tabletop.match.public import referee_of
from tabletop.testing import arrange, description_of, displace, pieces_of, play, state_of

GUNNER = "e5 north wheels optical projectile"
DUMMY = "e7 south wheels optical saw"


def twist(match, piece, degrees, axis):
    referee = referee_of(match)
    body = referee.position.bodies[piece]
    referee.move_body(piece, structs.replace(body, pose=body.pose.turned(degrees, axis)))


def test_the_box():  # R0, G1
    counts = Counter()
    for supply in inventory_of(referee_of(new_game())):
        counts[supply.group or supply.name] += supply.count
    wanted = {"die": 8, "Map sheets": 4, "Robot tiles": 4, "Robot sheets": 4, "Part tiles": 100}
    assert {name: counts[name] for name in wanted} == wanted
    assert counts["wreckage tile"] >= 5


def test_a_destroyed_part_leaves_the_model_and_the_sheet():
    match = arena(GUNNER, DUMMY)
    before, after = pieces_of(match), pieces_of(play(match, "attack projectile e7, roll 4"))
    assert before.keys() - after.keys() == {"tile 1 saw"}
    assert set(after["robot 1"].component.parts) < set(before["robot 1"].component.parts)
    assert after["sheet 1"].component != before["sheet 1"].component


def test_a_tracer_shows_an_attack_until_the_next_move():
    match = play(arena(GUNNER, DUMMY), "attack projectile e7, roll 4")
    assert pieces_of(match)["tracer"].pose.direction((1, 0, 0)) == pytest.approx((0, 1, 0))
    assert "tracer" not in pieces_of(play(match, "go d5"))


def test_an_unpowered_tile_lies_face_down():
    tile = pieces_of(play(arena(GUNNER), "power off projectile"))["tile 0 projectile"]
    assert tile.pose.direction((0, 0, 1))[2] == pytest.approx(-1)


def test_a_lost_wall_scorches_only_its_own_map_sheet():
    match = arena("e5 north wheels optical claws", e6="#")
    before, after = pieces_of(match), pieces_of(play(match, "lift e6"))
    assert [n for n in range(4) if before[f"map {n}"] != after[f"map {n}"]] == [2]
    assert ("carried 0" in after, "wall e6" in after) == (True, False)


def test_robots_stand_in_doors_and_on_slicks_and_seven_dice_are_thrown():
    match = arena("e5 north hover optical", physics=True, e6="D", traps={"e7": "goo"})
    state_of(match).traps[GRID.named("e7")].owner = 0
    arrange(match)
    assert "door e6" not in pieces_of(play(match, "go e6"))
    assert "door e6" in pieces_of(play(match, "go e7"))
    play(match, "end, end, end, power off optical, move blind, roll 1 2 3 4 5 6 6")
    assert len(referee_of(match).motions[0].tracks) == 7
    assert sum(name.startswith("order") for name in pieces_of(match)) == 7


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda match: displace(match, "robot 1", x=40), "robot 1 lies 40 mm"),
        (lambda match: twist(match, "robot 1", 90, "z"), "faces the wrong way"),
        (lambda match: displace(match, "wall a1", y=40), "wall a1 lies 40 mm"),
        (lambda match: twist(match, "die 0", 180, "x"), "shows 1, not 6"),
        (lambda match: displace(match, "round marker", x=322, y=15, z=60), "shares its square"),
    ],
)
def test_physics_notices_a_table_that_disagrees_with_the_state(spoil, complaint):
    match = play(arena(GUNNER, DUMMY, physics=True, a1="#"), "attack projectile e7, roll 6")
    spoil(match)
    with pytest.raises(CheckFailed, match=complaint):
        match.play("go d5")


@pytest.mark.parametrize(
    ("piece", "name", "reason"),
    [
        ("map 0", "a1", "takes 8 MP"),
        ("wall d5", "d5", "straight ahead"),
        ("robot 1", "e10", "range"),
    ],
)
def test_a_touch_that_is_not_allowed_is_explained(piece, name, reason):
    referee = referee_of(arena(GUNNER, "e10 south optical", d5="#"))
    point = GRID.pose(GRID.named(name)).position
    [move] = GAME.table.attempts(referee.state, referee.question, piece, point)
    assert reason in referee.why_not(move, referee.question)


def test_the_pointer_reads_the_table():
    match = play(arena(GUNNER, e6="#"), "attack projectile e6")
    said = [description_of(match, name) for name in pieces_of(match)]
    assert "Wall: DEF 2, 1 HP." in said
    assert "Ann's E5: 10 HP, 6 MP, facing north, projectile." in said
    assert any("19 uses left" in words for words in said)
