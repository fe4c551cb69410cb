"""The hand with force, and the view of loads, against statics."""

import math

import numpy as np
import pytest
from tables import box, drag, player_at, rest, thing, top_of, use, wait

from tabletop.common import resources
from tabletop.common.errors import BadInput
from tabletop.model.materials import material
from tabletop.model.pieces import TABLE_MATERIAL
from tabletop.sandbox import files, forces
from tabletop.sandbox.loads import loads_on
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox

N_A_GRAM = 0.00981
ON_THE_TABLE = math.sqrt(material("beech").friction * material(TABLE_MATERIAL).friction)


def bridge():
    """Two tall blocks carry a slab, over a short one."""
    return player_at(
        box("left", (75, 25, 15), (0, 26)),
        box("short", (75, 25, 14.7), (0, 0)),
        box("right", (75, 25, 15), (0, -26)),
        box("slab", (60, 76, 20), (0, 0, 15), mass=300),
    )


def pull(player, name, by, seconds=0.5):
    x, y, z = thing(player, name).pose.position
    hold = forces.Hold(player, thing(player, name).id, (x + 30, y, z), "lengthways")
    drag(player, hold, np.linspace((x + 30, y, z), (x + 30 + by, y, z), 30), seconds)
    wait(player, 0.2)
    return hold


def test_a_push_takes_the_force_of_friction_and_a_weak_hand_is_stopped():
    player = player_at(box("brick", (80, 40, 20), mass=400))
    needed = ON_THE_TABLE * 400 * N_A_GRAM
    player.strength = 0.9 * needed
    hold = pull(player, "brick", 30)
    assert math.hypot(*hold.grip.force) == pytest.approx(player.strength, rel=0.01)
    assert thing(player, "brick").pose.position[0] < 0.1
    hold.release()
    player.strength = 10
    hold = pull(player, "brick", 30)
    assert hold.grip.peak == pytest.approx(needed, rel=0.08)  # it has to speed it up too
    assert thing(player, "brick").pose.position[0] == pytest.approx(30, abs=1)


def test_a_loose_block_slides_out_where_a_loaded_one_resists():
    player = bridge()
    player.strength = 0.5
    loose = pull(player, "short", 20)
    weight = thing(player, "short").grams * N_A_GRAM
    assert loose.grip.peak == pytest.approx(ON_THE_TABLE * weight, rel=0.15)
    assert thing(player, "short").pose.position[0] == pytest.approx(20, abs=0.5)
    loose.release()
    pull(player, "left", 20)
    assert thing(player, "left").pose.position[0] < 0.2
    player.undo()
    assert player.sandbox.live.grip is None


def test_loads_are_those_of_statics_and_follow_a_change():
    player = bridge()
    player.sandbox.live.weigh(True)
    rest(player)
    loads = loads_on(player.sandbox)
    left, short, right, slab = (thing(player, n).id for n in ("left", "short", "right", "slab"))
    assert loads.grams[left] + loads.grams[right] == pytest.approx(300, rel=0.01)
    assert loads.grams[left] == pytest.approx(150, abs=15)  # a broad support leaves some doubt
    assert loads.grams[short] == loads.grams[slab] == 0
    assert loads.loose == {short}
    assert loads.bands[slab] == 0 < loads.bands[left]
    use(player, "Delete", "slab")
    rest(player)
    assert not any(loads_on(player.sandbox).bands.values())
    assert not loads_on(player.sandbox).loose
    player.undo()
    rest(player)
    assert loads_on(player.sandbox).grams[left] == pytest.approx(150, abs=15)


def test_a_flick_is_limited_by_the_hands_strength():
    player = player_at(box("light", (16, 16, 8), (0, 100)), box("heavy", (60, 60, 20), mass=1000))
    for name, speed in (("light", 900), ("heavy", 150)):
        forces.flick(player, thing(player, name).id, top_of(player, name), (1, 0, 0), 900)
        rest(player)
        slide = speed**2 / (2 * ON_THE_TABLE * 9810)
        assert thing(player, name).pose.position[0] == pytest.approx(slide, rel=0.06)


def test_a_twist_turns_a_free_piece_where_it_lies():
    player = player_at(box("bar", (80, 20, 10)))
    hold = forces.Hold(player, thing(player, "bar").id, (35, 0, 10), "round")
    turns = np.radians(np.linspace(0, 60, 30))
    drag(player, hold, [(35 * math.cos(a), 35 * math.sin(a), 5) for a in turns], 0.5)
    wait(player, 0.2)
    pose = thing(player, "bar").pose
    assert pose.angles()[2] == pytest.approx(60, abs=2)
    assert math.hypot(*pose.position[:2]) < 2


def test_a_locked_piece_cannot_be_gripped():
    player = player_at(box("wall", (80, 20, 10), locked=True))
    with pytest.raises(BadInput, match="locked"):
        forces.Hold(player, thing(player, "wall").id, (0, 0, 10))
    assert player.sandbox.undoable is None


@pytest.mark.slow
def test_an_uneven_tower_comes_to_rest_and_each_layer_bears_what_is_above_it():
    player = Player(Sandbox(files.open_file(resources.seed("layouts/uneven-tower.toml")).tableau))
    player.sandbox.live.weigh(True)
    rest(player, seconds=1)
    loads = loads_on(player.sandbox)
    blocks = [thing(player, f"block {n + 1}") for n in range(54)]
    for first in range(0, 51, 3):
        borne = sum(loads.grams[block.id] for block in blocks[first : first + 3])
        assert borne == pytest.approx(sum(block.grams for block in blocks[first + 3 :]), rel=0.04)
    assert loads.loose == {block.id for block in blocks[:51] if loads.grams[block.id] < 1}
    assert 14 < len(loads.loose) < 28
