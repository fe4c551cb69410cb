"""Goals, the parts of scores, why a game ended, and what it did to a campaign's box."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from helpers import ROOT
from msgspec import structs

from tabletop import Match, kit, load_game, make_bot
from tabletop.common.errors import CheckFailed
from tabletop.conformance import scoring
from tabletop.conformance.subject import GameUnderTest
from tabletop.match.campaign_box import alterations, alterations_by, box_before
from tabletop.match.endings import reason, turning_points
from tabletop.match.log import Log
from tabletop.match.positions import freeze
from tabletop.match.public import referee_of
from tabletop.match.scoring import ScoreKeeper, figure, goal_of, measure
from tabletop.match.terms import agree
from tabletop.rules import Score, Supply
from tabletop.rules.game import scores_in
from tabletop.testing import log_of, played


@cache
def finished(game, players, seed=2):
    match = Match(load_game(game), players, seed=seed, physics=False)
    bot = make_bot("greedy", seed=1)
    while match.to_move is not None:
        match.play(bot.choose(match))
    return match


def final_scores(match):
    return ScoreKeeper(None, sees_all=True).now(referee_of(match))


def opening(game, players, **options):
    game = load_game(game)
    return game, game.start(agree(game, players, options=options).setup())[0]


@pytest.mark.parametrize(
    ("scenario", "players", "words", "shown"),
    [
        ("basic", 1, "hold 40 of the 50 marbles", "0 of 40 held"),
        ("basic", 2, "the most marbles", "0 held"),
        ("towns", 1, "Keep 40 of the 50 marbles out", "50 of 40 kept out"),
        ("towns", 2, "the fewest marbles", "0 points"),
        ("house", 2, "no marble touches the house", "Dry house"),
        ("catch-all", 3, "hold 45 of the 50 marbles", "0 of 45 held"),
        ("ramp", 1, "Send 20 of the 50 marbles", "0 of 20 over"),
    ],
)
def test_the_goal_and_the_measure_follow_the_scenario(scenario, players, words, shown):
    game, state = opening("beaverdam", players, scenario=scenario, marbles=50)
    state.held = [0] * state.board.lane_count  # as physics first reports it
    score = scores_in(game, state)[0]
    assert words in goal_of(game, state)
    assert f"{figure(score)} {measure(score)}" == shown


def test_a_game_that_supplies_nothing_has_a_goal_and_a_score():
    game, state = opening("stapel", 2)
    bare = replace(game, goal="", score=None)
    assert goal_of(bare, state) == "Have the highest score when the game ends."
    assert scores_in(bare, state) == [Score(0), Score(0)]
    game, state = opening("skyward", 2)
    assert goal_of(replace(game, goal=""), state) == game.blurb


def test_skyward_shows_the_planets_taken_and_not_those_owned():
    game, state = opening("skyward", 2)
    state.owners = [1, 1, 1, 0, 0, 0, 0, 0]
    assert state.scores() == [5, 3]
    assert [score.points for score in scores_in(game, state)] == [4, 3]


def test_parts_that_the_state_does_not_keep_agree_with_the_log():
    match = finished("el-tiroteo", 3)
    log = " ".join(log_of(match))
    for name, score in zip(match.names, final_scores(match), strict=True):
        sales = re.findall(rf"{name} sold \$\d+ of goods, for (\d+) VP", log)
        assert score.parts["Sales"] == sum(map(int, sales))
        assert sum(score.parts.values()) == score.points
    assert any(score.parts["Sales"] for score in final_scores(match))


def test_a_keeper_follows_undo_and_a_different_future():
    referee, keeper = referee_of(finished("el-tiroteo", 3).clone()), ScoreKeeper(0)
    keeper.now(referee)
    referee.go_to(referee.decisions()[20])
    assert keeper.now(referee) == ScoreKeeper(0).now(referee)
    rng = Random(1)
    for _ in range(60):
        referee.play(rng.choice(referee.legal_moves()))
    assert keeper.history(referee) == ScoreKeeper(0).history(referee)


def test_a_final_score_keeps_its_parts_when_stickers_change_the_rates():
    match = finished("nations-of-the-world", 5)
    referee = referee_of(match)
    recounted = [sum(score.parts.values()) for score in scores_in(referee.game, referee.state)]
    assert recounted != match.scores()
    assert [sum(score.parts.values()) for score in final_scores(match)] == match.scores()


@pytest.mark.parametrize(("game", "players"), [("nations-of-the-world", 5), ("over-there", 2)])
def test_a_score_is_the_same_whatever_is_hidden(game, players):
    referee = referee_of(finished(game, players).clone())
    referee.go_to(referee.decisions()[len(referee.decisions()) // 2])
    shown, truths = ScoreKeeper(0).now(referee), []
    for seed in range(4):
        guess = referee.seen_by(0)
        guess.imagine(Random(seed))
        referee.positions[referee.now] = structs.replace(referee.position, state=freeze(guess))
        assert ScoreKeeper(0).now(referee) == shown
        truths.append(ScoreKeeper(0, sees_all=True).now(referee))
    assert any(truth != shown for truth in truths)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"score": lambda state, seat: Score(1, parts={"Cards": 2})}, "its parts are"),
        ({"score": lambda state, seat: Score(-state.scores()[seat])}, "but the winners are"),
        ({"gains": lambda before, after, seat, move: {}}, "does not say where"),
    ],
)
def test_check_finds_a_score_that_misleads(changes, fault):
    subject = GameUnderTest(replace(load_game(ROOT / "seeds/template"), **changes))
    subject.finished = subject.play_out(subject.start(physics=False))
    with pytest.raises(CheckFailed, match=fault):
        scoring.adds_up(subject)


def test_an_ending_names_the_margin_the_tie_break_or_the_sudden_win():
    matches = (finished("over-there", 2, seed) for seed in range(20))
    referee = referee_of(next(match for match in matches if match.winners() == [0]))
    ahead, behind = Score.of({"Stars": 5, "Losses": 5}), Score.of({"Stars": 6, "Losses": 0})
    assert reason(referee, [ahead, behind]).endswith("gap was in \u201cLosses\u201d, at 5 to 0.")
    level = [Score(3, tie_breaks={"Gold": 2, "Food": food}) for food in (4, 1)]
    assert reason(referee, level).endswith("was \u201cFood\u201d, by 4 to 1.")
    assert reason(referee, [Score(1, sudden_win="a coup"), Score(9)]) == "Entente won by a coup."


def test_the_turning_points_find_where_the_lead_was_taken():
    match = finished("el-tiroteo", 3)
    referee, [winner] = referee_of(match), match.winners()
    history = ScoreKeeper(None).history(referee)
    points = turning_points(referee, history, Log(None).follow(referee))
    [taken] = [point for point in points if point.why.endswith("took the lead for good")]
    is_ahead = [
        all(s.points < row[winner].points for s in row if s is not row[winner]) for row in history
    ]
    assert all(is_ahead[taken.index :])
    assert not is_ahead[taken.index - 1]
    assert taken.when.startswith("Round ")
    assert match.names[winner] in taken.text
    assert " VP" in taken.text


def test_a_legacy_game_alters_the_pieces_that_its_chronicle_names():
    referees = (referee_of(finished("el-tiroteo", 3, seed)) for seed in range(20))
    referee = next(each for each in referees if each.state.graves)
    changes = alterations_by(referee)
    dead = {grave.character.name for grave in referee.state.graves}
    assert dead
    assert dead == {
        c.before.name for c in changes if not c.after and c.before.group == "Characters"
    }
    stuck = [c for c in changes if c.before and c.after and c.after.group == "Stickers"]
    assert len(stuck) == len(referee.state.stickers) > 0


def test_pieces_are_matched_by_identity_and_counted():
    red, blue = (kit.block((8, 8, 8), colour) for colour in ("#aa0000", "#0000aa"))
    before = [Supply("cube", red, 5), Supply("hero", red, identity="h"), Supply("a", red, 1, "X")]
    after = [Supply("cube", red, 3), Supply("Ajax", blue, identity="h"), Supply("a", red, 1, "Y")]
    found = [
        (each.before.name, each.after and each.after.name, each.count)
        for each in alterations(before, after)
    ]
    assert found == [("hero", "Ajax", 1), ("cube", None, 2)]


def test_what_is_sealed_is_counted_and_not_shown(monkeypatch):
    referee, cube = referee_of(played("stapel")), kit.block((8, 8, 8), "#aa0000")
    supplies = [Supply("cube", cube), Supply("traitor", cube, 3, is_sealed=True)]
    monkeypatch.setattr(type(referee.game.table), "inventory", lambda *_: supplies)
    box = box_before(referee)
    assert ([supply.name for supply in box.supplies], box.sealed) == (["cube"], 3)
