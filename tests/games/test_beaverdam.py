"""Beaverdam with its ponds. test_beaverdam_lake.py has the rules that both boards share."""

import dataclasses
import math
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from games.beaverdam.rules.board import BUILDING_AREA, THICKET
from games.beaverdam.rules.forests import PONDS, Forest
from games.beaverdam.rules.room import marble_balls, touching, trunk_balls
from games.beaverdam.rules.setup import start
from games.beaverdam.rules.state import BeaverdamOptions
from games.beaverdam.rules.turn import Build, Pull, Run, pent_up
from games.beaverdam.rules.water import lodged
from tabletop import Match, load_game, make_bot
from tabletop.bots.base import play_turn
from tabletop.bots.simulating import GLIMPSE, choose_by_simulating
from tabletop.match.challenges import as_arranged, to_arrange, write_set_up
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.stage import Allowance
from tabletop.match.terms import agree
from tabletop.rules import Setup
from tabletop.testing import play, question_of, refused, solves, start_challenge, state_of

GAME = load_game("beaverdam")
CHALLENGES = sorted(path.stem for path in (GAME.folder / "challenges").glob("*.toml"))


@cache
def _set_up(players, seed, **options):
    return Match(GAME, players=players, seed=seed, options={"marbles": 24} | options)


def new(moves="", players=2, seed=0, **options):
    match = _set_up(players, seed, **options).clone()
    play(match, moves)
    return match


def bare_state(players=2, seed=0, **options):
    """The set-up, with no physics run."""
    state = start(Setup(players, BeaverdamOptions(**options), seed))[0]
    state.is_level = False
    return state


@pytest.mark.parametrize("seed", range(3))
def test_g1_the_water_lies_in_five_ponds_and_against_nearly_every_tree(seed):
    state = bare_state(seed=seed)
    assert Counter(tree.size for tree in state.trees) == {"small": 22, "medium": 10, "large": 4}
    ponds = [len(lodged(state, [tree])) for tree in range(36)]
    assert sum(pond > 0 for pond in ponds) >= 34
    assert pent_up(state) == 100
    assert max(ponds) < 45
    assert abs(sum(x < 0 for x, _ in state.water.values()) - 50) <= 4


def test_g1_the_rules_list_the_holes_of_the_usual_forest():
    listed = {}
    rules = (GAME.folder / "rules.md").read_text("utf-8")
    for size, holes in re.findall(r"\| (Small|Medium|Large) \| (.*) \|", rules):
        for row, first, last in re.findall(r"([a-o])(\d+)(?: to .(\d+))?", holes):
            listed |= {f"{row}{n}": size.lower() for n in range(int(first), int(last or first) + 1)}
    assert listed == PONDS.planting()


@pytest.mark.parametrize(
    ("marbles", "layout", "seed"),
    [(10, "ponds", 0), (300, "ponds", 0), *((100, "random-ponds", seed) for seed in range(4))],
)
def test_r3_every_marble_is_poured_in_clear_of_all_else(marbles, layout, seed):
    state = bare_state(seed=seed, marbles=marbles, layout=layout)
    balls = marble_balls(state)
    assert len(balls) == marbles
    assert all(touching(ball[None], balls, -0.05).sum() == 1 for ball in balls)
    assert not touching(trunk_balls(state, state.standing()), balls, -0.05).any()
    assert balls[:, 1].max() < state.board.length - 6
    assert ("a1" in state.growing()) == (marbles == 300)


def test_g1_random_ponds_follow_the_seed_and_are_alike_on_both_sides():
    states = [bare_state(seed=seed, layout="random-ponds", marbles=30) for seed in (1, 1, 2)]
    forests = [{THICKET[tree.home]: tree.size for tree in state.trees} for state in states]
    assert forests[0] == forests[1] != forests[2]
    assert all(forest[-x, y] == size for forest in forests for (x, y), size in forest.items())


@pytest.mark.parametrize(
    ("tilt", "options"),
    [
        (5, {}),
        (30, {"material": "glass"}),
        (30, {"layout": "random-ponds"}),
        (20, {"marbles": 300}),
    ],
)
@pytest.mark.slow
def test_r3_the_ponds_hold_when_the_board_is_raised(tilt, options):
    state = state_of(Match(GAME, seed=tilt, options={"tilt": tilt} | options))
    assert pent_up(state) == state.marbles


def test_r1_the_prop_is_seen_to_raise_the_board():
    [glide] = [m for m in referee_of(_set_up(2, 0)).motions if "prop" in m.tracks]
    board, prop = glide.tracks["board"], glide.tracks["prop"]
    assert board[0].angle_to(board[-1]) == pytest.approx(10)
    assert prop[0].angle_to(prop[-1]) > 10
    for tilt in (5, 30):
        pieces = {
            piece.id: piece for piece in GAME.table.lay_out(bare_state(tilt=tilt, marbles=10))
        }
        assert pieces["prop"].pose.point((0, 250, 0))[2] == pytest.approx(21), "on its rails"


def test_g2_any_tree_may_be_pulled_at_any_time():
    state = bare_state(marbles=10)
    for pulls in range(6):
        state.pulls = [pulls, pulls]
        assert len(Pull(0).moves(state)) == 36


def test_g2_the_water_answers_the_pull_and_is_at_rest_before_the_build():
    match = new("pull k4")
    assert isinstance(question_of(match), Build)
    assert state_of(match).upstream < 24
    assert not any(any(body.velocity) for body in referee_of(match).position.bodies.values())
    moved = {name for motion in referee_of(match).motions for name in motion.tracks}
    right = {f"marble {n}" for n, (x, _) in state_of(new()).water.items() if x > 0}
    assert moved.isdisjoint(right)


@pytest.mark.slow
def test_g2_nearly_every_first_pull_lets_water_run():
    """Where the marbles arch, it is the stirring that does."""
    opening, answers, stirred = new(marbles=100), 0, 0
    holes = [hole for hole in state_of(opening).growing() if THICKET[hole][0] < 0]
    for hole in holes:
        match = opening.clone()
        referee_of(match).limit_physics(Allowance(1.0))
        match.play(f"pull {hole}")
        before, after = state_of(opening).water, state_of(match).water
        has_run = any(y - after.get(n, (0, 0))[1] > 15 for n, (_, y) in before.items())
        answers += has_run
        stirred += has_run and len(referee_of(match).motions) > 1
    assert answers >= len(holes) - 3
    assert stirred


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("stake a1", "only in rows p to r"),
        ("log 80 100 0", "outside the area"),
        ("log -30 100 0", "rival's lane"),
        ("log -120 250 0", "across a wall"),
        ("log -80 20 180", "past the low edge"),
        ("log 60 330 0", "a tree stands there"),
        ("log -80 100 181", "-179 to 180"),
    ],
)
def test_g3_forbidden_builds(move, reason):
    refused(new("pull o5"), move, reason)


def test_g3_a_log_goes_uphill_above_a_rival_and_on_another_log():
    state = state_of(new("pull o5, log 70 240 20, pull o6, log 70 246 75"))
    lower, upper = (tree for tree in state.trees if tree.use == "log")
    assert lower.lies.position[2] == pytest.approx(7, abs=1)
    assert lower.lies.position[1] > BUILDING_AREA
    heights = [upper.lies.point((0, 0, along))[2] for along in (0, 139)]
    assert max(heights) > 16


def flood(builds, marbles=60, **options):
    """Red builds with large trees and small stakes, and then the left-hand pond runs."""
    state = bare_state(marbles=marbles, **options)
    pond = {tuple(ball[:2]) for ball in lodged(state, [state.growing()["k2"]]).tolist()}
    state.water = {n: at for n, at in state.water.items() if at in pond}
    state.marble_order, state.ponds = list(state.water), list(state.water.values())
    for move in builds:
        size = "large" if move.startswith("log") else "small"
        tree = next(n for n in state.growing().values() if state.trees[n].size == size)
        Build(0, tree).play(state, move)
    for tree in state.growing().values():
        state.trees[tree].use = "discarded"
    return state_of(Match(dataclasses.replace(GAME, start=lambda _: (state, [Run()])), players=2))


@pytest.mark.slow
def test_r6_a_bank_steers_a_pond_into_the_other_lane():
    assert set(flood([]).lost.values()) == {0}
    steered = flood(["log -92 255 152", "stake q1", "stake r3"])
    assert list(steered.lost.values()).count(1) > 0.5 * steered.marbles


@pytest.mark.slow
def test_a_staked_log_holds_a_flood_that_breaks_a_loose_one():
    loose = flood(["log -81 46 180"], marbles=100)
    staked = flood(["log -81 46 180", "stake s1", "stake s2", "stake s7"], marbles=100)
    assert staked.held[0] > 0.8 * staked.marbles
    assert loose.held[0] < 0.3 * loose.marbles


@pytest.mark.slow
def test_r10_a_log_with_its_branches_uphill_is_a_ramp():
    bare, ramped = (flood(b, 70, scenario="ramp").scores()[0] for b in ([], ["log -88 24 0"]))
    assert ramped >= bare + 5


def test_g9_marbles_that_fall_short_are_lifted_out():
    match = new("pull k4", scenario="ramp")
    state = state_of(match)
    assert state.short
    assert sorted([*state.short, *state.lost, *state.water]) == list(range(24))
    assert all(y > BUILDING_AREA for _, y in state.water.values())
    refused(match, "wedge 2", "Build with")
    play(match, "stake p1, pull b4, discard, pull b12, stake p2, pull c5, discard, pull c12")
    refused(match, "stake p3", "only 2 trees on the hillside")
    refused(match, "log 0 250 0", "only 2 trees on the hillside")


def test_g5_the_last_flood_comes_once_the_ponds_are_nearly_empty(monkeypatch):
    match = new("pull b4, stake s1")
    assert match.to_move == 1
    monkeypatch.setattr("games.beaverdam.rules.turn.pent_up", lambda state: 4)
    play(match, "pull b12, stake s1")
    state = state_of(match)
    assert (match.to_move, state.growing(), state.ending()) == (None, {}, "the water ran out")
    assert state.upstream <= 2


def test_g5_a_game_ends_once_the_lead_is_more_than_the_water_left():
    state = bare_state()
    state.water = dict(list(state.water.items())[:30]) | dict.fromkeys(range(100, 131), (-80, 60))
    state.held = [31, 0]
    assert "lead was more" in Build(0, 0, has_run=True).play(state, "discard")[0].text
    state.water[131], state.held = (80, 60), [31, 1]
    assert isinstance(Build(0, 0, has_run=True).play(state, "discard")[0], Pull)


def test_g8_the_first_marble_that_is_lost_ends_catch_all():
    match = new("pull k4", scenario="catch-all")
    assert (match.to_move, match.winners(), state_of(match).ending()) == (
        None,
        [],
        "the dam leaked",
    )


@pytest.mark.slow
def test_a_saved_game_goes_on_alike(tmp_path):
    match = new("pull o5, log -81 46 180, pull k4")
    match.save(tmp_path / "game.tabletop")
    twin = Match.load(tmp_path / "game.tabletop")
    for each in (match, twin):
        play(each, "stake s2, pull k2")
    assert state_of(twin) == state_of(match)
    assert referee_of(twin).position.bodies == referee_of(match).position.bodies


@pytest.mark.parametrize("scenario", ["basic", "towns", "ramp"])
def test_the_counts_agree_with_the_scores_at_rest(scenario):
    match = new("pull o5, log -81 46 0, pull k4", scenario=scenario)
    poses = {piece.id: piece.pose for piece in referee_of(match).pieces(None)}
    counts = list(GAME.table.counts(state_of(match), poses))
    assert [c.number for c in counts if c.seat is not None] == list(map(abs, match.scores()))
    assert counts[0].number == state_of(match).upstream < 24


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("s . x",), "row a has 'x'"),
        (("s" * 16, "ss"), "row b has 15 holes, not 2"),
        (("." * 16,) * 19, "at most 18 rows"),
        (("s." * 8,), "at least 10 marbles"),
        (("s" * 16, "s" * 15) * 2, "at most 60 trees, not 62"),
    ],
)
def test_a_bad_forest_is_refused_with_the_cause(rows, cause):
    with pytest.raises(ValueError, match=cause):
        Forest(rows)


def test_a_forest_is_arranged_by_hand_and_played_with_the_water_that_it_holds(tmp_path):
    match = match_of(Referee.start(to_arrange(agree(GAME, 1))))
    play(match, "clear")
    refused(match, "done", "at least 10")
    play(match, "plant e1, plant e2, plant e3, use large, plant e4, plant d4, plant c5, plant b5")
    refused(match, "plant e1", "stands in e1 already")
    held = state_of(match).marbles
    play(match, "fell b5")
    assert 10 < state_of(match).marbles < held
    play(match, "plant b5, done")
    forest = GAME.arranging.read(state_of(match))
    assert forest.rows[4].split()[:5] == ["s", "s", "s", "L", "."]
    write_set_up(as_arranged(referee_of(match)), tmp_path / "mine.toml")
    state = state_of(start_challenge(GAME, str(tmp_path / "mine.toml")))
    assert sorted(state.growing()) == ["b5", "c5", "d4", "e1", "e2", "e3", "e4"]
    assert 15 < state.marbles == pent_up(state) < 40
    assert Forest.of(PONDS.planting()).planting() == PONDS.planting()


@pytest.mark.parametrize("challenge", CHALLENGES)
@pytest.mark.slow
def test_each_challenge_is_solved_at_par(challenge):
    solves(GAME, challenge)


@pytest.mark.parametrize(
    ("scenario", "players", "layout", "tilt"),
    [
        ("basic", 1, "ponds", 10),
        ("towns", 4, "random-ponds", 30),
        ("house", 2, "random", 15),
        ("catch-all", 3, "ponds", 25),
        ("ramp", 2, "ponds", 20),
    ],
)
@pytest.mark.slow
def test_r5_g5_a_game_ends_with_every_marble_accounted_for(scenario, players, layout, tilt):
    match = new(players=players, scenario=scenario, layout=layout, tilt=tilt, marbles=12)
    bot = make_bot("random" if players % 2 else "strong:1", seed=1)
    while match.to_move is not None:
        referee = referee_of(match)
        assert match.winners() == []
        assert all(0 <= chance <= 1 for chance in GAME.evaluate(referee.state, referee.question))
        assert not any(any(body.velocity) for body in referee.position.bodies.values())
        play_turn(bot, match)
    state = state_of(match)
    assert len(match.scores()) == players
    assert sorted([*state.water, *state.lost, *state.short]) == list(range(12))


@pytest.mark.slow
def test_with_its_dam_built_a_bot_that_plans_steers_and_a_greedy_one_does_not():
    match = new("pull o5, log -81 46 180, pull b4, stake s1, pull b12, stake s2", marbles=60)
    play(match, "pull c5, stake s8, pull c12, stake s7, pull h6, stake s2, pull o6")
    bank = question_of(match).parse(make_bot("strong:1").choose(match))
    assert bank.y > BUILDING_AREA
    assert math.tan(math.radians(bank.degrees)) > 0, "it slopes down to the left"
    for name in ("greedy", "easy", "strong:1+never steering"):
        assert make_bot(name).choose(match).startswith(("stake s", "log -"))
    assert not make_bot("greedy+always steering").choose(match).startswith("stake s")


def test_a_bot_that_plans_answers_a_bank_with_one_above_it_that_slopes_back():
    match = new("pull o12, log -81 46 180, pull o5, log 81 46 180", marbles=100)
    play(match, "pull o6, log 40 229 -145, pull o11")
    answer = question_of(match).parse(make_bot("strong:1").choose(match))
    assert answer.y > 280
    assert math.tan(math.radians(answer.degrees)) < 0


@pytest.mark.slow
def test_the_simulating_bot_repeats_and_leaves_the_match_alone():
    match = new("pull o5, log -81 46 180")
    before = match.view(0).to_dict()
    choices = {choose_by_simulating(match.view(1), Random(3), 3, math.inf) for _ in range(2)}
    assert len(choices) == 1
    assert choices < set(match.legal_moves())
    assert match.view(0).to_dict() == before


@pytest.mark.parametrize(("deadline", "tries"), [(math.inf, 3), (0.0, 0)])
def test_the_simulating_bot_tries_three_moves_briefly_unless_out_of_time(
    monkeypatch, deadline, tries
):
    from tabletop.physics import settle

    match, asked, real = new(players=1), [], settle.settle
    monkeypatch.setattr(settle, "settle", lambda *a: asked.append(a[3].seconds) or real(*a))
    assert choose_by_simulating(match.view(0), Random(0), 3, deadline) in match.legal_moves()
    assert asked.count(GLIMPSE) == tries
    assert max(asked, default=0) <= GLIMPSE


def test_the_evaluation_favours_the_seat_with_more_water_or_a_better_dam():
    match = new("pull b4, stake s1, pull b12, stake s1")
    ask = question_of(match)
    assert GAME.evaluate(state_of(match), ask)[0] == pytest.approx(0.5, abs=0.1)
    state = state_of(match)
    tree = state.growing()["o5"]
    Build(0, tree).play(state, "log -81 46 180")
    state.trees[tree].lies = state.trees[tree].pose
    red, yellow = GAME.evaluate(state, ask)
    assert red > yellow + 0.1
    assert red + yellow == pytest.approx(1)
    state.water |= dict.fromkeys(range(100, 112), (80, 60))
    state.held = [0, 12]
    assert GAME.evaluate(state, ask)[1] > 0.6
