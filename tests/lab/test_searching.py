"""A sweep that searches for the value that meets a target."""

import math
from random import Random

import pytest
from lab_helpers import ball, box, disc, run, stuff

from tabletop.common.errors import BadInput
from tabletop.lab import experiment_from, figures, run_experiment
from tabletop.lab.experiment import Case, Search
from tabletop.lab.figures import Findings
from tabletop.lab.results import replay_of
from tabletop.lab.scene import Scene
from tabletop.lab.searching import search_for
from tabletop.physics.world import GRAVITY
from tabletop.tomlfiles import Node

WOOD = stuff(friction=0.4)
FLICKS = {
    "piece": disc(30, 8, WOOD),
    "surface": WOOD,
    "action": {"do": "flick", "spread": 0.05},
    "measure": {"what": "moved"},
    "sweep": {"action.flick.speed": {"from": "0.2 m/s", "to": "1.4 m/s"}},
    "trials": 8,
}


def flicks(**search):
    return run(FLICKS["piece"], **{k: v for k, v in FLICKS.items() if k != "piece"}, search=search)


def sought(chance, target, seed, fresh_chance=None):
    """On 200 tosses of a coin at each value, with no physics."""

    def toss(cases):
        found = []
        for case in cases:
            at = float(str(case.settings[0]).partition(",")[0])
            odds = (chance if case.seed == seed else fresh_chance or chance)(at)
            rng = Random(f"{case.seed} {at}")
            rate = figures.rate("Heads", [rng.random() < odds for _ in range(200)])
            found.append(Findings("", {"heads": rate}))
        return found

    def case_at(value):
        return Case(None, Scene(()), 200, seed, (value,))

    values, node = (0, 5, 10, 15, 20), Node.of(target)
    search = Search(node, "", node, "tilt", values, "", False, case_at)
    return search_for(search, toss(map(case_at, values)), toss)


def rising(at):
    return 1 / (1 + math.exp(8 - at))


def test_the_interval_holds_the_true_value_and_fresh_seeds_confirm_it():
    true, found = 8 + math.log(19), [sought(rising, "95%", 2 * seed) for seed in range(100)]
    assert sum(each.found.low <= true <= each.found.high for each in found) >= 93
    assert sum(each.is_confirmed for each in found) >= 90
    assert sorted(each.found.high - each.found.low for each in found)[50] < 2.5


def test_a_falling_figure_is_followed_too():
    found = sought(lambda at: 1 - rising(at), 0.5, 0).found
    assert 7 < found.low < 8 < found.high < 9


def test_fresh_seeds_that_disagree_are_reported():
    found = sought(rising, 0.5, 0, lambda at: rising(at - 3))
    assert (found.is_confirmed, "do not confirm it" in found.answer) == (False, True)


def test_a_target_that_trials_cannot_bound_has_an_open_interval():
    assert ", or higher)" in sought(rising, "100%", 0).answer


@pytest.mark.slow
def test_the_speed_that_sends_a_disc_so_far_is_found_and_any_case_replays():
    results = flicks(figure="Distance moved", target="10 cm")
    found = results.to_dict()["search"]
    true = math.sqrt(2 * 0.4 * GRAVITY * 100) / 1000
    assert found["confirmed"]
    assert 0.93 * true < found["found"]["low"] < true < found["found"]["high"] < 1.07 * true
    assert results.answer.startswith("With flick speed 0.8")
    name = f"{results.telling.number}.2"
    again = replay_of(experiment_from(FLICKS | {"search": {"target": 100}}), name)
    assert again.motion.tracks == results.replay(name).motion.tracks


def test_it_says_so_when_no_value_in_the_range_meets_the_target():
    results = flicks(target="1 m")
    assert results.answer.startswith(
        'No flick speed from 0.2 m/s to 1.4 m/s brings "Distance moved" to 1000 mm. It stays below'
    )
    assert (results.to_dict()["search"]["found"], len(results.outcomes)) == (None, 5)
    assert results.telling.label == "1.4 m/s"


def test_a_count_is_searched_in_whole_numbers():
    results = run(
        box(20, 20, 5, WOOD, mass=10, name="tile"),
        surface=WOOD,
        action={"do": "push", "piece": "tile", "distance": 2, "speed": 20},
        measure={"what": "moved"},
        sweep={"seed": {"from": 1, "to": 4}},
        search={"target": 50},
        trials=1,
    )
    assert [outcome.case.seed for outcome in results.outcomes] == [1, 2, 3, 4]


def test_a_mistaken_figure_is_told_after_one_trial():
    done = []
    experiment = experiment_from(FLICKS | {"search": {"figure": "distanse", "target": 3}})
    with pytest.raises(BadInput, match="did you mean 'distance'"):
        run_experiment(experiment, progress=lambda count, _: done.append(count))
    assert max(done) == 1


@pytest.mark.slow
def test_the_tilt_at_which_marbles_drain():
    """They roll once the slope beats their drag, and then have to be quick enough."""
    made_of = stuff() | {"drag": 0.7}
    results = run(
        box(10, 10, 10, at=[60, 0], locked=True),
        ball(14, made_of, at=[0, 30], count=3, step=[-20, 0]),
        surface=made_of,
        flow={"seconds": 3},
        sweep={"flow.tilt": {"from": 1, "to": 12}},
        search={"figure": "drained", "target": "95%"},
        trials=2,
    )
    assert results.sought.is_confirmed
    assert results.sought.found.value == pytest.approx(math.degrees(math.atan(0.1)), abs=0.3)
