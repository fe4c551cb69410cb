"""Actions and measures on mechanisms, against theory, and the ready experiments that use them."""

import math

import pytest
from lab_helpers import ball, box, figures, run, stuff

from tabletop.lab import read_experiment, run_experiment
from tabletop.lab.ready import ready_experiments
from tabletop.physics.world import GRAVITY

WITHIN = 0.03
WEIGHT = GRAVITY * 1e-6  # newtons to a gram
STEADY = {"spread": 0, "aim": 0}


def agrees(what, simulated, theory):
    print(f"{what}: {simulated:.4g} against {theory:.4g} ({simulated / theory - 1:+.1%})")
    assert simulated == pytest.approx(theory, rel=WITHIN)


def ready(name, **changes):
    results = run_experiment(read_experiment(ready_experiments()[name], changes))
    assert {outcome.verdict for outcome in results.outcomes} <= {"held", "refined"}
    return results


@pytest.mark.parametrize("length", [40, 250])
def test_a_pendulums_period(length):
    """Flicked from the bottom, it is as far out on the other side half a period later."""
    pivot = {"kind": "hinge", "piece": "bob", "at": [0, 0, 50 + length], "axis": "y", "friction": 0}
    period = math.tau * math.sqrt((length + 0.4 * 8**2 / length) / GRAVITY)
    out = length / 40
    found = figures(
        ball(16, name="bob", at=[0, 0, 42]),
        joint=pivot,
        action=[
            {"do": "flick", "speed": 8 * out * math.tau / period} | STEADY,
            {"do": "wait", "seconds": period},
        ],
        zone=[
            {"name": side, "at": [sign * (out + 50), 0], "size": [100, 100]}
            for side, sign in (("east", 1), ("west", -1))
        ],
        measure=[{"what": "time", "name": side, "zone": side} for side in ("east", "west")],
        trials=1,
    )
    agrees("Period", 2 * (found["west"] - found["east"]), period)


@pytest.mark.slow
def test_a_levers_balance_is_found_by_a_search():
    results = ready("see-saw", trials=2)
    assert results.sought.is_confirmed
    arm = 10 * 90 / 16
    for end in ("value", "low", "high"):
        agrees(f"Arm, {end}", getattr(results.sought.found, end), arm)


@pytest.mark.parametrize("squeeze", [10, 20])
def test_a_springs_launch(squeeze):
    """The shot leaves where the spring is slack, and the rest of its energy stays in the pad."""
    stiffness, pad, shot, dead = 0.15, 4, 6, stuff(bounce=0)
    sag = (pad + shot) * WEIGHT / stiffness
    spring = {"stiffness": stiffness, "rest": sag, "friction": 0, "damping": 0}
    found = figures(
        box(30, 30, 6, dead, name="pad", mass=pad, at=[0, 0, 60]),
        box(12, 12, 12, dead, name="shot", mass=shot),
        joint={"kind": "slider", "piece": "pad", "axis": "z"} | spring,
        action=[
            {"do": "push", "piece": "pad", "towards": "down", "distance": squeeze} | STEADY,
            {"do": "wait", "seconds": 0.3},
        ],
        measure=[
            {"what": "moved", "piece": "shot", "towards": "up", "peak": True},
            {"what": "force"},
        ],
        trials=1,
    )
    energy = stiffness * (squeeze**2 - sag**2) / 2
    agrees("Height", found["distance"], sag + energy / ((pad + shot) * WEIGHT))
    agrees("Force", found["force"], stiffness * squeeze)


@pytest.mark.parametrize("spin", [3, -6])
def test_a_spinners_run_down(spin):
    grams, torque = 3, 0.04
    slowing = torque * 1e6 / (grams * (90**2 + 10**2) / 12) / math.tau  # turns a second, a second
    [outcome] = run(
        box(10, 90, 3, name="arrow", mass=grams, at=[0, 0, 2]),
        joint={"kind": "axle", "piece": "arrow", "friction": torque},
        action={"do": "spin", "spin": spin, "spread": 0},
        measure=[{"what": "time"}, {"what": "heading"}],
        trials=1,
    ).outcomes
    values, turns = outcome.trials[0].values, spin * abs(spin) / 2 / slowing
    agrees("Time", values["seconds"], abs(spin) / slowing)
    ahead = (-values["heading"] / 360 - turns + 0.5) % 1 - 0.5
    agrees("Turns", turns + ahead, turns)
    assert abs(ahead) < 0.05


@pytest.mark.parametrize("load", [0, 40, 400, 1000])
def test_the_force_that_draws_out_a_loaded_block(load):
    """It rubs on the table and on its load, which a locked stop holds back."""
    made_of = stuff(friction=0.4)
    block = box(75, 25, 15, made_of, name="block", mass=20)
    above = [
        box(40, 25, 15, made_of, mass=load or 1),
        box(10, 25, 10, stuff(friction=0), at=[25, 0, 16], locked=True),
    ]
    found = figures(
        block,
        *(above if load else []),
        surface=made_of,
        action={"do": "push", "piece": "block", "distance": 5, "speed": 20} | STEADY,
        measure={"what": "force"},
        trials=1,
    )
    agrees("Force", found["force"], 0.4 * (20 + 2 * load) * WEIGHT)


def test_a_hand_that_is_too_weak_gives_up_and_gives_only_a_bound():
    [outcome] = run(
        box(50, 50, 20, stuff(), mass=500),
        surface=stuff(),
        action={"do": "push", "force": 1},
        measure=[{"what": "force"}, {"what": "moved"}],
        trials=1,
    ).outcomes
    assert outcome.findings.figures["force"].low == pytest.approx(1, 0.01)
    assert outcome.findings.figures["force"].value is None
    assert outcome.findings.figures["distance"].value < 0.1


def spinner(tilt, *weights, trials=120):
    [outcome] = run(
        box(10, 90, 2, "plastic", name="arrow", at=[0, 0, 2]),
        *weights,
        group={"name": "spinner", "pieces": ["arrow", *(each["name"] for each in weights)]},
        joint={"kind": "axle", "piece": "spinner", "friction": 0.06},
        action=[{"do": "tilt", "angle": tilt}, {"do": "spin", "start": "random"}],
        measure={"what": "heading", "sectors": ["north", "south", "south", "north"]},
        trials=trials,
    ).outcomes
    return outcome.findings


def test_a_balanced_spinner_is_fair_on_a_tilted_table_and_a_weighted_one_is_not():
    assert spinner(20, trials=50).answer.startswith("No bias shows in 50")
    weighted = spinner(20, box(8, 8, 3, "brass", name="tip", at=[0, 40]), trials=50)
    assert weighted.answer.startswith("Not fair")
    assert weighted.shares["south"].value > 0.8


@pytest.mark.slow
def test_the_ready_spinner_is_fair_only_while_the_table_is_level():
    level, tilted = (each.findings for each in ready("spinner").outcomes)
    assert level.answer.startswith("No bias shows")
    assert tilted.answer.startswith("Not fair")
    # It turns anticlockwise, and stops most often while its heavy end climbs the east side.
    assert sum(tilted.shares[name].value for name in ("red", "orange", "yellow")) > 0.6


@pytest.mark.slow
def test_the_loose_blocks_of_a_tower_are_those_that_nothing_rests_on():
    results = ready("block-tower", **{"piece.block.count": 12})
    [outcome] = results.outcomes
    blocks = outcome.case.scene.drawn("0 copy 0").pieces
    heights = [block.component.parts[0].shape.height for block in blocks]
    loose = [trial.values["force"] < 0.15 for trial in outcome.trials]
    assert loose[9:] == [True] * 3
    for west, middle, east in ((n, n + 1, n + 2) for n in (0, 3, 6)):
        if heights[middle] < (heights[west] + heights[east]) / 2 - 0.03:
            assert [loose[west], loose[middle], loose[east]] == [False, True, False]
        else:
            assert not loose[middle]
    assert results.answer.startswith(f"{sum(loose)} of the 12 are loose")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "trials"), [("catapult", 30), ("target", 100)])
def test_a_ready_shot_sometimes_hits_and_sometimes_misses(name, trials):
    assert 0.3 < ready(name, trials=trials).outcomes[0].findings.figures["in"].value < 0.9


@pytest.mark.parametrize(("off", "side"), [(1 - WITHIN, -1), (1 + WITHIN, 1)])
def test_a_lever_tips_to_the_side_with_the_greater_moment(off, side):
    found = figures(
        box(220, 30, 4, name="plank", at=[0, 0, 12]),
        box(25, 25, 25, mass=10, at=[-90, 0]),
        box(15, 15, 15, mass=30, at=[30 * off, 0]),
        joint={"kind": "hinge", "piece": "plank", "axis": "y", "friction": 0.05},
        action={"do": "wait"},
        measure={"what": "moved", "piece": "plank", "point": [110, 0, 0], "towards": "down"},
        trials=1,
    )
    assert found["distance"] == pytest.approx(12 * side, abs=0.5)
