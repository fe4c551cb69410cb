"""Experiments made of actions, zones and measures, on set-ups whose answers are known."""

import csv
import math
import tomllib

import pytest
from lab_helpers import ball, box, disc, figures, run, stuff

from tabletop.app.lab.snippets import SNIPPETS
from tabletop.common.errors import BadInput
from tabletop.lab import experiment_from, read_experiment
from tabletop.lab.actions import ACTIONS
from tabletop.lab.experiment import central_trial
from tabletop.lab.film import Film
from tabletop.lab.measures import MEASURES
from tabletop.model.motion import OUT_OF_SIGHT
from tabletop.physics.world import GRAVITY

WOOD = stuff(friction=0.4)
PUCK = disc(30, 8, WOOD, name="puck")
DICE = {"name": "die", "shape": "d6", "count": 2, "step": [30, 0]}
NORTH = {"do": "flick", "piece": "puck", "towards": "north", "speed": 1000, "spread": 0, "aim": 0}
STOP = 1000**2 / (2 * 0.4 * GRAVITY)  # mm that it slides


def outcome_of(*pieces, **keys):
    [outcome] = run(*pieces, **{"surface": WOOD, "trials": 1} | keys).outcomes
    return outcome


def test_the_share_that_ends_in_a_zone_follows_from_the_hands_scatter():
    near, far = STOP * 0.9**2, STOP * 1.1**2
    zones = [
        {"name": "good", "at": [0, (near + far) / 2], "size": [50, far - near], "score": 4},
        {"name": "long", "points": [[-30, 0], [30, 0], [30, 900], [-30, 900]], "score": 0},
    ]
    measure = {"what": "ends in", "zone": "good"}
    outcome = outcome_of(
        PUCK, action=NORTH | {"spread": 0.2}, zone=zones, measure=measure, trials=60
    )
    share, score = outcome.findings.figures["in"], outcome.findings.figures["score"]
    assert (share.low < 0.5 < share.high, score.value) == (True, pytest.approx(4 * share.value))
    for trial in outcome.trials:
        assert (near < trial.values["y"] < far) == (trial.values["in"] == 1) == (not trial.fault)


@pytest.mark.parametrize(
    ("kind", "keys", "actions", "measures"),
    [
        ("slide", {}, [{"do": "flick"}], ["moved"]),
        ("drop", {"aim": 2}, [{"do": "drop"}], ["bounce", "moved"]),
        ("dice", {}, [{"do": "throw", "scatter": 0, "place": "table"}], ["face up", "moved"]),
    ],
)
def test_a_ready_made_kind_is_a_case_of_the_actions(kind, keys, actions, measures):
    common = {"piece": {"shape": "d6"}, "iterations": 10}
    asked = {"action": actions, "measure": [{"what": word} for word in measures]}
    [own], [ready] = (experiment_from(common | more).cases for more in (asked, {kind: keys}))
    for mine, theirs in zip(own.run(range(1, 4)), ready.run(range(1, 4)), strict=True):
        shared = mine.values.keys() & theirs.values.keys()
        assert len(shared) == len(measures)
        assert {k: mine.values[k] for k in shared} == pytest.approx(
            {k: theirs.values[k] for k in shared}, abs=0.01
        )


def test_a_hole_takes_what_crosses_it_between_two_frames_and_tells_the_time():
    hole = {"name": "slot", "at": [0, 51], "size": [50, 2], "hole": True}
    measures = [{"what": "ends in"}, {"what": "time", "zone": "slot"}]
    found = figures(PUCK, action=NORTH, zone=hole, measure=measures, surface=WOOD, trials=1)
    seconds = (1000 - math.sqrt(1000**2 - 2 * 0.4 * GRAVITY * 50)) / (0.4 * GRAVITY)
    assert (found["in"], found["seconds"]) == (1, pytest.approx(seconds, abs=0.003))


def test_actions_follow_one_another_and_go_on_with_the_same_piece():
    east = {"do": "flick", "speed": 1000, "spread": 0, "aim": 0}
    data = {"piece": [PUCK, box(9, 9, 9, at=[-90, 0])], "surface": WOOD}
    data |= {"action": [NORTH | {"aim": 20}, {"do": "wait"}, east], "measure": {"what": "moved"}}
    end = central_trial(experiment_from(data))["puck"]
    assert end.position[:2] == pytest.approx((STOP, STOP), rel=0.02)


def test_what_rests_on_a_removed_piece_falls_and_the_replay_shows_it_go():
    pieces = box(20, 20, 30, name="prop", locked=True), box(10, 10, 10, name="cube")
    actions = [{"do": "wait", "seconds": 0.1}, {"do": "remove", "piece": "prop"}]
    results = run(
        *pieces, box(9, 9, 9, at=[50, 0]), action=actions, measure={"what": "fell"}, trials=1
    )
    assert results.outcomes[0].trials[0].fault == "cube falls"
    track = results.replay("1").motion.tracks["prop"]
    assert (track[0].position[2], track[-1]) == (15, OUT_OF_SIGHT)


@pytest.mark.parametrize(("angle", "falls"), [(12, 0), (16, 1)])
def test_a_tilt_topples_what_theory_says(angle, falls):
    tilt = {"do": "tilt", "angle": angle, "seconds": 0.5}
    found = figures(box(20, 20, 80), action=tilt, measure={"what": "fell"}, trials=1)
    assert found["fell"] == falls


def test_a_slow_start_is_not_taken_for_rest():
    tilt = {"do": "tilt", "angle": 0.2}
    outcome = outcome_of(ball(14, WOOD), action=tilt, measure={"what": "moved"})
    assert outcome.findings.figures["distance"].brief.startswith("at least")


def test_poured_copies_are_counted_in_each_zone():
    pour = {"do": "drop", "height": 0, "count": 6, "scatter": 30, "interval": 0.1}
    zones = [{"at": [x, -200], "size": [100, 200], "hole": True} for x in (-50, 50)]
    actions = [{"do": "tilt", "angle": 20}, pour]
    outcome = outcome_of(ball(6), action=actions, zone=zones, measure={"what": "ends in"})
    [trial] = outcome.trials
    west = sum(x < 0 for x, _ in trial.ends.values())
    assert (len(trial.ends), 0 < west < 6, trial.values["in"]) == (6, True, 1)
    assert outcome.findings.shares["zone 1"].value == pytest.approx(west / 6)


def test_each_piece_is_tried_in_turn_in_one_copy_and_each_round_has_another():
    blocks = box(20, 20, 20, WOOD, name="block", count=3, step=[0, 50], tolerance={"mass": "50%"})
    push = {"do": "push", "piece": "block", "pick": "each", "distance": 2, "speed": 20}
    outcome = outcome_of(blocks, action=push, measure={"what": "force"}, trials=6)
    assert [t.values["piece"][-1] for t in outcome.trials] == list("123123")
    assert len({round(t.values["force"], 4) for t in outcome.trials}) == 6
    assert [outcome.case.method.copy_for(n) for n in range(6)] == [0, 0, 0, 1, 1, 1]
    assert list(outcome.findings.shares) == ["block 1", "block 2", "block 3"]


def test_dice_that_are_only_set_down_remember_the_start_and_thrown_ones_do_not():
    def findings(**action):
        keys = {"piece": "die", "start": "any face"} | action
        return outcome_of(DICE, action=keys, measure={"what": "face up"}, trials=40).findings

    set_down, thrown = findings(do="drop", height=3), findings(do="throw", place="tray")
    assert "The outcome remembers the start (p < 0.001)" in set_down.answer
    assert (set_down.figures["same"].value, set_down.figures["p"].value > 0.01) == (1, True)
    assert "No memory of the start shows" in thrown.answer
    totals = thrown.tables[-1]
    assert (totals.about, totals.expected["7"]) == ("Total", pytest.approx(1 / 6))
    assert thrown.figures["total"].low < 7 < thrown.figures["total"].high


def test_a_handful_of_different_dice_is_added_up_and_never_starts_overlapping():
    dice = [
        {"shape": f"d{n}", "name": f"d{n}", "at": [17 * k, 0]} for k, n in enumerate((6, 20, 8))
    ]
    throw = {"do": "throw", "piece": "d*", "speed": 0, "spin": 0, "height": 5}
    outcome = outcome_of(*dice, action=throw, measure={"what": "face up"}, trials=8)
    assert len(outcome.findings.tables) == 4
    assert "against 18.5 for fair dice" in outcome.findings.answer
    for trial in (trial for trial in outcome.trials if not trial.fault):
        assert trial.values["total"] == sum(int(trial.values[f"face {n}"]) for n in (1, 2, 3))
        assert max(math.hypot(*end) for end in trial.ends.values()) < 150


@pytest.mark.parametrize("word", [*ACTIONS, *MEASURES])
def test_what_the_editor_inserts_runs_and_replays_alike(word):
    actions, zones, measures = SNIPPETS.values()
    action = actions.get(word, actions["push"]).replace("{piece}", "puck")
    measure = measures.get(word, measures["moved"] + '\npiece = "puck"')
    text = "\n".join([action, *zones.values(), measure])
    [case] = experiment_from({"piece": PUCK} | tomllib.loads(text)).cases
    trial = case.trial(0)
    assert trial == case.trial(0, Film())
    assert case.method.findings(case.scene, [trial]).answer


FLICK, MOVED = '[[action]]\ndo = "flick"\n', '[[measure]]\nwhat = "moved"\n'
PIECES = '[[piece]]\nshape = "disc"\n[[piece]]\nshape = "box"\nat = [90, 0]\nlocked = true\n'


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (FLICK, 1, "say what to measure"),
        (MOVED, 1, "say what to do"),
        ('[[action]]\ndo = "flik"\n' + MOVED, 2, "did you mean 'flick'"),
        ("[[action]]\nspeed = 3\n" + MOVED, 1, 'needs a line like do = "drop"'),
        (FLICK + "sped = 3\n" + MOVED, 3, "did you mean 'speed'"),
        (FLICK + 'piece = "disk"\n' + MOVED, 3, "did you mean 'disc'"),
        (FLICK + MOVED + "trials = 3\n", 5, "trials goes at the top"),
        (FLICK + MOVED + MOVED, 5, "another name"),
        (FLICK + MOVED + "[dice]\n", 1, "cannot go with [dice]"),
        (FLICK + '[[measure]]\nwhat = "force"\n', 3, "no action has"),
        (FLICK + '[[measure]]\nwhat = "ends in"\n', 3, "add a [[zone]]"),
        (FLICK + '[[measure]]\nwhat = "time"\nzone = "goal"\n', 5, "no zone 'goal'"),
        (FLICK + MOVED + "[[zone]]\nat = [0, 9]\n", 5, "needs a diameter"),
        (FLICK + MOVED + "[[zone]]\npoints = [[0, 0], [1, 1], [2, 2]]\n", 6, "enclose nothing"),
        ('[[action]]\ndo = "drop"\nat = [90, 0]\nheight = 2\n' + MOVED, 1, "inside box"),
        ('[[action]]\ndo = "tilt"\n' + MOVED, 1, "needs a value for angle"),
        (FLICK * 51 + MOVED, 101, "may have 50"),
        (FLICK + MOVED + "[search]\ntarget = 3\n", 5, "one swept key"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, text, line, cause):
    (path := tmp_path / "try.toml").write_text(text + PIECES)
    with pytest.raises(BadInput) as error:
        read_experiment(path)
    assert str(error.value).startswith(f"{path}:{line}: ")
    assert cause in str(error.value)


def test_the_report_maps_the_ends_and_keeps_names_as_text(tabletop, tmp_path, monkeypatch):
    monkeypatch.setattr("tabletop.lab.report._pictures", lambda _: ())
    zones = '[[zone]]\nname = "=<b>$x^"\ndiameter = 90\n[[zone]]\nbelow = 50\n'
    text = f'trials = 5\n{FLICK}{zones}[[measure]]\nwhat = "ends in"\n{PIECES}'
    (path := tmp_path / "try.toml").write_text(text)
    assert tabletop("lab", path, "-o", tmp_path / "out", "--jobs", 1)[0] == 0
    page = (tmp_path / "out/report.html").read_text("utf-8")
    assert page.index("Disc ends in") < page.index("Where things ended") < page.index("Flick disc")
    assert "<b>" not in page
    with (tmp_path / "out/trials.csv").open(encoding="utf-8-sig") as file:
        assert [40 < float(row["x"]) < 90 for row in csv.DictReader(file)] == [True] * 5
