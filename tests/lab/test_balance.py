"""Heavy on light, and structures held to static balance."""

import math
from random import Random

import pytest
from lab_helpers import box, disc, run, stuff
from stacks import random_stack

from tabletop.geometry.solids import solid_of
from tabletop.lab import balance, experiment_from
from tabletop.lab.bench import on_bench
from tabletop.lab.keys import heading
from tabletop.lab.limits import Mishap, Structure
from tabletop.physics.live import LiveTable
from tabletop.physics.statics import Statics
from tabletop.rules.reading import Settling

WOOD = stuff(0.5)
LEGS = box(10, 10, 10, WOOD, name="leg", count=4, grid=[2, 2], step=[240, 240], at=[-120, -120])
PLATFORM = LEGS, box(300, 300, 6, WOOD, name="board")
BOARD_ON_CUBE = box(16, 16, 16, WOOD), box(300, 300, 6, WOOD, name="board")
STEEL_ON_CARD = box(63, 88, 0.3, WOOD), box(50, 50, 50, stuff(density=7850), at=[4, 9])


def seeds(quick, all_told):
    return [n if n < quick else pytest.param(n, marks=pytest.mark.slow) for n in range(all_told)]


def scene_of(*pieces, surface=WOOD):
    keys = {"piece": list(pieces), "surface": surface, "stability": {}}
    return experiment_from(keys).cases[0].scene


def tilted(*pieces, towards="east", surface=WOOD):
    stability = {"tests": "tilt", "towards": towards, "misplacement": 0}
    [outcome] = run(*pieces, surface=surface, stability=stability, trials=1).outcomes
    return outcome


def tower(unevenness):
    rng = Random(3)
    return [
        box(75, 25, 15 + rng.gauss(0, unevenness), WOOD, at=at, turn=90 * (level % 2))
        for level in range(18)
        for side in (-25.3, 0, 25.3)
        for at in [[side, 0] if level % 2 else [0, side]]
    ]


@pytest.mark.parametrize(
    ("pieces", "slope", "verb"), [(PLATFORM, 0.5, "slides"), (BOARD_ON_CUBE, 8 / 18.92, "tips")]
)
def test_a_board_on_small_cubes_goes_where_statics_says(pieces, slope, verb):
    found = tilted(*pieces).trials[0].values
    due = math.degrees(math.atan(slope))
    assert (found["tilt"], found["tilt_simulated"]) == pytest.approx((due, due), abs=0.5)
    assert found["first"].endswith(verb)


@pytest.mark.parametrize("pieces", [PLATFORM, BOARD_ON_CUBE, STEEL_ON_CARD])
def test_nothing_creeps_on_a_level_table_in_a_game_or_the_sandbox(pieces):
    scene, table = scene_of(*pieces), LiveTable()
    with on_bench(scene, Settling()) as bench:
        bench.run(3)
        assert max(bench.shifts().values()) < 0.05
    for piece in scene.pieces:
        table.put(piece)
    for _ in range(120):
        table.tick()
    assert not table.awake
    for piece in scene.pieces:
        assert solid_of(piece.component).distance(piece.pose, table.pieces[piece.id].pose) < 0.05


@pytest.mark.parametrize("seed", seeds(1, 15))
def test_a_random_stack_tilts_as_far_as_statics_allows(seed):
    stack = random_stack(seed, least_ratio=(200, 30, 0)[seed % 3])
    outcome = tilted(*stack.pieces, towards=stack.bearing, surface=stack.surface)
    due, simulated = stack.steepest(stack.bearing), outcome.trials[0].values["tilt_simulated"]
    print(f"\nRatio {stack.ratio:.0f}: simulated {simulated:.2f}, statics {due:.2f}")
    assert outcome.findings.figures["tilt"].value == pytest.approx(due, abs=0.3)
    assert simulated == pytest.approx(due, abs=1)


@pytest.mark.parametrize("seed", seeds(3, 20))
def test_a_random_stack_with_no_balance_falls(seed):
    stack = random_stack(seed, stands=False)
    assert tilted(*stack.pieces, surface=stack.surface).findings.answer.startswith("It falls")


@pytest.mark.parametrize("seed", range(10))
def test_the_linear_programme_agrees_with_balance_by_hand(seed):
    stack = random_stack(100 + seed)
    scene = scene_of(*stack.pieces, surface=stack.surface)
    found = Statics(scene.pieces, scene.surface).steepest(heading(stack.bearing))
    assert found == pytest.approx(stack.steepest(stack.bearing), abs=0.1)


def test_a_tower_of_uneven_blocks_beds_in_and_stands():
    structure = Structure(laid := scene_of(*tower(0.06)), shift=2)
    assert structure.settle() is None
    pairs = zip(laid.pieces, structure.scene.pieces, strict=True)
    assert max(solid_of(a.component).distance(a.pose, b.pose) for a, b in pairs) > 0.5


def test_a_long_plank_that_settles_onto_a_lower_support_has_not_fallen():
    supports = box(10, 20, 10, WOOD), box(10, 20, 9.7, WOOD, at=[20, 0])
    plank = box(400, 20, 5, WOOD, at=[12, 0])
    answer = run(*supports, plank, stability={"tests": []}, trials=1).answer
    assert answer.startswith("It stands, in every trial. It beds in by up to 3.")


def test_a_board_that_tips_until_its_edge_is_on_the_table_has_fallen():
    pieces = box(10, 10, 4, WOOD), box(300, 300, 3, WOOD, name="board", at=[8, 0])
    assert run(*pieces, stability={"tests": []}, trials=1).answer.startswith("It falls")


def test_a_simulation_that_never_agrees_with_statics_cannot_tell(monkeypatch):
    def too_soon(structure, downhill, degrees, film=None):
        return Mishap("disc", "tips") if degrees > 5 else None

    monkeypatch.setattr(balance.Structure, "tilt", too_soon)
    findings = tilted(disc(20, 80)).findings
    assert findings.figures["tilt"].brief == "cannot tell"
    assert "when simulated and 14.0\u00b0 by static balance" in findings.answer
