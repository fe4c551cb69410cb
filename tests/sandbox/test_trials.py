"""A try by hand becomes an experiment, whose central trial ends where the try did."""

import numpy as np
import pytest
from tables import box, drag, player_at, rest, thing, top_of, use

from tabletop.common.errors import BadInput
from tabletop.lab import read_experiment, run_experiment
from tabletop.model import TABLE
from tabletop.sandbox import files, forces, joining, trials, zones

DISC = {"name": "it", "shape": "disc"}


def flick(player, way=(0.6, 0.8, 0), speed=1000):
    forces.flick(player, thing(player, "it").id, top_of(player, "it"), way, speed)


def flick_uphill(player):
    player.tilt((6, -4))
    flick(player)


def flick_off_the_rim(player):
    flick(player, (0, 1, 0), 2200)


def throw(player):
    player.lift(thing(player, "it").id)
    player.throw((500, 300))


def drop(player):
    player.drop_height = 30
    use(player, "Drop", "it")


def spin(player):
    name = thing(player, "it").id
    joining.join(player.sandbox, "hinge", name, TABLE, (0, 0, 2.5), (0, 0, 1), None)
    joining.change(player.sandbox, name, 0, friction=0.05)
    use(player, "Spin", "it")


def push(player):
    hold = forces.Hold(player, thing(player, "it").id, (-30, 0, 5))
    drag(player, hold, [*np.linspace((-30, 0, 5), (10, 0, 5), 40), *[(10, 0, 5)] * 20], 1)
    hold.release()


@pytest.mark.parametrize(
    ("piece", "do", "least"),
    [
        (DISC, flick, 100),
        (DISC, flick_uphill, 100),
        (DISC, flick_off_the_rim, 50),
        (DISC, throw, 50),
        ({"name": "it", "shape": "d6"}, throw, 40),
        ({"name": "it", "shape": "d6"}, drop, 29),
        (box("it", (60, 20, 10)), drop, 29),
        (box("it", (80, 12, 5)), spin, 100),
        (box("it", (60, 20, 10)), push, 39),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_the_central_trial_ends_where_the_hands_try_did(tmp_path, piece, do, least):
    player = player_at(piece)
    do(player)
    rest(player)
    plan, path = trials.Plan(player.tried), tmp_path / "try.toml"
    trials.write(plan, files.Opened(), path)
    gap, way = trials.gap_of(plan, files.Opened(), path)
    assert way > least
    assert gap < max(1, 0.03 * way)


def test_trials_scatter_about_the_zone_where_the_try_ended(tmp_path):
    deck = {"name": "card", "shape": "card", "count": 20, "at": [-200, 0]}
    player = player_at(DISC, deck)
    flick(player)
    rest(player)
    x, y, _ = top_of(player, "it")
    drawn = [zones.drawn([], (x, y, 0), (x + 80, y, 0), False)]
    drawn.append(zones.drawn(drawn, (x - 15, y - 15, 0), (x + 15, y + 15, 0), True))
    plan, path = trials.Plan(player.tried, zones.smallest_first(drawn), 40), tmp_path / "t.toml"
    assert "mm from yours" in trials.prepare(plan, files.Opened(), path)
    experiment = read_experiment(path)
    assert len(experiment.cases[0].scene.pieces) == 2
    ends = [trial.values["zone"] for trial in experiment.cases[0].run(range(40))]
    assert 8 < ends.count("zone 2") < 32
    assert ends.count("zone 1") + ends.count("zone 2") == 40
    with pytest.raises(BadInput, match=r"t\.toml"):
        trials.write(trials.Plan(player.tried), files.Opened(), path)


def test_a_roll_of_two_dice_measures_their_faces(tmp_path):
    player = player_at(
        *({"name": n, "shape": "d6", "at": [x, 0]} for n, x in (("a", 0), ("b", 80)))
    )
    use(player, "Roll", "a", "b")
    trials.write(trials.Plan(player.tried, trials=4), files.Opened(), tmp_path / "roll.toml")
    assert "total" in str(run_experiment(read_experiment(tmp_path / "roll.toml")).to_dict())


@pytest.mark.parametrize("height", [5, 10])  # one as tall as the plunger could stick to it
def test_a_plungers_trials_follow_what_it_strikes(tmp_path, height):
    slider = {"kind": "slider", "piece": "it", "limits": [-30, 10], "stiffness": 0.005}
    puck, idle = (DISC | {"name": n, "at": at} for n, at in (("puck", [21, 0]), ("idle", [0, 90])))
    player = player_at(box("it", (14, 24, 10)), puck | {"height": height}, idle, joint=[slider])
    hold = forces.Hold(player, thing(player, "it").id, (0, 0, 10))
    drag(player, hold, [*np.linspace((0, 0, 10), (-25, 0, 10), 20), *[(-25, 0, 10)] * 20], 0.7)
    hold.release()
    rest(player)
    plan, path = trials.Plan(player.tried), tmp_path / "plunger.toml"
    trials.write(plan, files.Opened(), path)
    assert read_experiment(path).cases[0].method.measures[0].piece == ("puck",)
    gap, way = trials.gap_of(plan, files.Opened(), path)
    assert way > 30
    assert gap < 0.03 * way
