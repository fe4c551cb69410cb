"""What each kind of experiment says about set-ups whose answers are known."""

import math
import re
import tomllib

import pytest
from helpers import mostly_slow
from lab_helpers import ball, box, disc, figures, run, stuff

from tabletop.lab import read_experiment
from tabletop.lab.figures import chance_of_fit, mean, rate
from tabletop.lab.film import Film
from tabletop.lab.limits import find_limit
from tabletop.lab.ready import ready_experiments

CUP = {"shape": "hollow cube", "name": "cup", "width": 24, "wall": 2, "locked": True}
BEAD = {"shape": "tube", "name": "bead", "diameter": 16, "bore": 8, "at": [40, 0]}
QUICKER = {
    "tower": {"stability.tests": "tilt", "steps_per_second": 480, "iterations": 20},
    "overhang": {"stability.tests": "tilt"},
    "dam": {"flow.seconds": 1},
    "marble-flow": {"flow.seconds": 1},
    "block-tower": {"piece.block.count": 6},
    "galton": {"flow.pour": 4},
}


def test_intervals_and_tests_agree_with_the_tables():
    assert (found := mean("", [1, 2, 3, 4, 5], "")).high - found.value == pytest.approx(1.963, 1e-3)
    assert rate("", [False] * 10).high == pytest.approx(0.2775, 1e-3)
    assert chance_of_fit({"a": 60, "b": 40}, {"a": 0.5, "b": 0.5}) == pytest.approx(0.0455, 1e-2)


def test_stability_names_the_piece_that_gives_way_and_its_weakest_side():
    base, slab = box(60, 60, 10, name="base"), box(8, 30, 50, name="slab")
    stability = {"tests": "tilt", "towards": ["north", "east"]}
    results = run(base, slab, box(8, 8, 4, name="cap"), stability=stability, trials=2)
    assert results.worst == "1.2"
    assert re.search(r"slab tips at a tilt of (8.9|9.0)\u00b0 towards the east.$", results.answer)


def test_the_least_bump_that_fells_a_tower_is_found_though_a_larger_is_survived():
    limit = find_limit(lambda bump: (6 < bump < 9 or bump > 17) and "falls", 25, 0.1, stride=1.5)
    assert limit.borne == pytest.approx(6, abs=0.1)


def test_a_stack_that_cannot_stand_is_said_to_fall():
    results = run(box(20, 20, 20), box(20, 20, 20, name="top", at=[14, 0]), stability={}, trials=1)
    assert results.answer.startswith("It falls by itself in 1 of 1 trials. At worst, top tips")


@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_every_usual_die_comes_to_rest_on_every_face(sides):
    [outcome] = run({"shape": f"d{sides}"}, dice={}, trials=8 * sides).outcomes
    assert len(outcome.findings.shares) == sides
    assert all(share.value for share in outcome.findings.shares.values())
    assert sum(bool(trial.fault) for trial in outcome.trials) == 0


def test_a_thin_coin_lands_on_a_face_and_a_rod_on_its_side():
    coin, rod = (run(disc(20, h), dice={}, trials=30).outcomes[0].findings for h in (2, 60))
    assert coin.shares["edge"].value < 0.1 < 0.9 < rod.shares["edge"].value


def test_a_few_throws_are_not_called_fair():
    assert "too few" in run({"shape": "d20"}, dice={}, trials=20).answer


def gate(gap):
    posts = box(30, 10, 20, at=[-15 - gap / 2, 0], count=2, step=[30 + gap, 0], locked=True)
    return posts, ball(14, stuff(), at=[0, 100])


def test_a_marble_drains_through_a_wide_gate_and_jams_in_a_narrow_one():
    keys = {"flow": {"tilt": 10, "scatter": 0, "bins": [-50, -5, 5, 50]}, "surface": stuff()}
    [wide], [narrow] = (run(*gate(gap), **keys, trials=1).outcomes for gap in (16, 12))
    seconds = math.sqrt(2 * 105 / (5 / 7 * 9810 * math.sin(math.radians(10))))
    assert wide.trials[0].values["seconds"] == pytest.approx(seconds, abs=0.02)
    assert wide.findings.shares["x -5 to 5"].value == 1
    assert (narrow.trials[0].fault, narrow.findings.shares["held"].value) == ("1 of 1 jam", 1)


def test_a_marble_that_is_only_slow_has_not_jammed():
    [slow] = run(*gate(16), flow={"tilt": 2, "seconds": 0.6}, surface=stuff(), trials=1).outcomes
    assert slow.trials[0].values["jammed"] == "no"
    assert "still on their way" in slow.trials[0].fault


def test_a_dam_holds_light_marbles_and_not_heavy_ones():
    marbles = ball(14, name="marble", at=[-15, 20], count=6, grid=[3], step=[15, 14])
    results = run(
        box(80, 20, 14, name="dam"),
        marbles,
        flow={"tilt": 18, "aim": "hold", "finish": -30, "seconds": 1.5, "scatter": 0},
        sweep={"piece.marb*.material": ["pine", "steel"]},
        trials=1,
    )
    pine, steel = (each.trials[0].values for each in results.outcomes)
    assert (pine["drained"], steel["drained"], results.worst) == (0, 1, "2.1")
    assert pine["moved"] < 2 < 30 < steel["moved_at_least"]


def test_a_drop_reports_what_it_knocks_over():
    pieces = box(6, 6, 60, name="post"), ball(name="marble", at=[4, 0])
    [outcome] = run(*pieces, drop={"piece": "marble"}, trials=1).outcomes
    assert outcome.trials[0].fault.startswith("marble knocks post out of place")


def test_a_tall_piece_topples_when_flicked():
    assert figures(box(10, 10, 60), slide={}, trials=2)["topples"] == 1


@pytest.mark.parametrize(
    ("pieces", "play", "fits"),
    [
        ((CUP, box(19, 19, 19, name="bead")), 1, 1),
        ((CUP, box(20, 10, 19, name="bead")), 0, 0.5),
        ((CUP, box(19.8, 10, 19, name="bead")), 0.2, 0.875),
        ((CUP, box(10, 21, 19, name="bead")), -1, 0),
        ((CUP, box(15, 15, 19, name="bead", turn=20)), 20 - 15 * 1.2817, 1),
        ((CUP, ball(19, name="bead")), 1, 1),
        ((disc(7.5, 30, name="cup"), BEAD), 0.5, 1),
    ],
)
def test_play_is_measured_and_tolerances_add_up(pieces, play, fits):
    found = figures(*pieces, fit={"piece": "bead", "into": "cup", "tolerance": 0.2})
    assert found["play"] == pytest.approx(play, abs=0.015)
    assert found["tightest"] == pytest.approx(found["play"] - 0.4)
    assert found["fits"] == pytest.approx(fits, abs=0.03)


def test_a_piece_that_is_too_large_is_seen_to_stop_at_the_rim():
    def lowest(width):
        results = run(CUP, box(width, 9, 19), fit={"piece": "box", "into": "cup"}, trials=1)
        return results.replay("1").motion.tracks["box"][-1].position[2] - 19 / 2

    assert (lowest(18), lowest(22)) == pytest.approx((24 - 19 / 2, 24), abs=0.7)


def test_fitted_values_give_the_measurements_back_when_pasted_in():
    measured = {"slide_angle": [19, 21], "drop_height": 200, "bounce_height": 50}
    results = run(box(30, 30, 10), measured=measured, surface="felt")
    fitted = {key: each["value"] for key, each in results.to_dict()["fitted"].items()}
    assert fitted == pytest.approx({"friction": 0.364, "bounce": 0.5}, abs=0.001)
    pasted = tomllib.loads(results.materials_toml) | {"surface": "fitted-surface", "trials": 1}
    piece = box(30, 30, 10, "fitted")
    assert figures(piece, slide={}, **pasted)["angle"] == pytest.approx(20, abs=0.2)
    assert figures(piece, drop={"height": 200, "wobble": 0}, **pasted)["bounce"] == pytest.approx(
        50, abs=1
    )


def test_an_angle_at_which_the_piece_would_tip_is_doubted():
    [check] = run(box(10, 10, 60), measured={"slide_angle": 30}).outcomes
    assert "tips before it can slide" in check.findings.answer


@pytest.mark.slow
def test_bounce_is_recovered_from_counts_of_throws():
    # Not a bounce of 0.5, whose counts this throw also gives at 0.7.
    made_of, tile = stuff(friction=0.4, bounce=0.45), (20, 20, 8)
    lazily = {"start": "as laid", "height": 60, "speed": 0, "spin": 1.2}
    keys = {"dice": lazily, "surface": made_of, "steps_per_second": 480}
    [real] = run(box(*tile, made_of), trials=400, seed=99, **keys).outcomes
    counts = {side: round(400 * share.value) for side, share in real.findings.shares.items()}
    measured = {"slide_angle": math.degrees(math.atan(0.4)), "counts": counts}
    results = run(box(*tile, stuff()), measured=measured, trials=400, **keys)
    bounce = results.calibration.fitted["bounce"]
    assert 0.35 < bounce.low < 0.45 < bounce.high < 0.55
    assert "throws agree" in results.outcomes[-1].findings.answer
    measured |= {"drop_height": 100, "bounce_height": 1}
    at_odds = run(box(*tile, stuff()), measured=measured, trials=100, **keys)
    assert "throws do not agree" in at_odds.outcomes[-1].findings.answer


@pytest.mark.parametrize(
    "name", mostly_slow(ready_experiments(), "fair-die", "flick-disc", "token-fit")
)
def test_a_ready_experiment_runs_and_its_replay_is_the_same_trial(name):
    experiment = read_experiment(ready_experiments()[name], QUICKER.get(name))
    assert experiment.warnings == ()
    case, film = experiment.cases[-1], Film()
    assert case.trial(1, film) == case.trial(1)
    replay = film.replay(case.scene.surface, "")
    assert replay.at(0) != replay.at(replay.still)
