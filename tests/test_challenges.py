"""Challenges, set-ups in files, and the player's bests."""

import json
from dataclasses import replace

import pytest
from helpers import ROOT, SAMPLES, facts

from tabletop import Match, load_game
from tabletop.app import bests
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.match import challenges, saving, seating
from tabletop.match.autosaving import RunningSave
from tabletop.match.playing_on import play_on_from
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.wording import outcome
from tabletop.testing import solves, start_challenge, state_of

SLOPE = ROOT / "tests/slope"
TEXT = (SLOPE / "challenges/01-open-water.toml").read_text()


def first():
    return challenges.challenges_of(load_game(SLOPE))[0]


@pytest.fixture
def nearly_done():
    """As the window starts it, and one move from the end."""
    referee = Referee.start(first().terms.ranked(True))
    for move in first().solution[:-1]:
        referee.play(move)
    return referee


def finished(referee):
    referee = referee.clone()
    referee.play("park")
    return referee


def test_a_solution_is_held_to_its_par(tmp_path):
    solves(SLOPE, "open water")
    (path := tmp_path / "hard.toml").write_text(TEXT.replace("par = 4", "par = 5"))
    with pytest.raises(CheckFailed, match="scores 4, and par is 5"):
        solves(SLOPE, str(path))


def test_only_a_better_game_of_the_players_own_is_kept(nearly_done, tmp_path):
    terms = first().terms
    handed, edited, resigned = (nearly_done.clone() for _ in range(3))
    seating.hand_seat(handed, 0, "random")
    seating.hand_seat(handed, 0, None)
    seating.resign(resigned, 0)
    match_of(edited).edit("set down 3")
    typed = nearly_done.clone()
    typed.amend(bots=("strong",))
    typed.amend(bots=(None,))
    elsewhere = nearly_done.clone()
    elsewhere.amend(preset=terms.preset)
    branch = play_on_from(nearly_done, nearly_done.now, 0)
    for each in (*map(finished, (handed, edited, typed, elsewhere, branch)), resigned):
        assert not bests.record(saving.from_bytes(saving.to_bytes(each)))
    assert not bests.record(nearly_done)
    assert bests.best_of(terms) is None

    done = saving.from_bytes(saving.to_bytes(finished(nearly_done)))
    assert (bests.record(done), bests.record(done), outcome(done)) == (True, False, "Par met")
    done.state.down = 3
    assert (bests.record(done), outcome(done)) == (False, "Par missed")
    assert Match.load(bests.best_game(terms)).scores() == [bests.best_of(terms)] == [4]
    assert bests.best_of(replace(terms, seed=4)) is None
    (path := tmp_path / "renamed.toml").write_text(TEXT.replace("Open", "Shut"))
    assert bests.best_of(challenges.read_challenge(path).terms) == 4


def test_saves_hold_the_challenge_and_others_have_no_new_field(nearly_done, tmp_path):
    for referee in (nearly_done, referee_of(Match(load_game(SLOPE)))):
        RunningSave(path := tmp_path / f"{referee.now}.tabletop").write(referee)
        assert saving.read(path).terms == referee.terms
        assert ("preset" in json.loads(path.read_text())) == (referee is nearly_done)


def test_a_set_up_is_arranged_saved_and_played_again(tmp_path, tabletop):
    match = start_challenge(SLOPE, "1", to_rearrange=True)
    match.play("peg 60")
    assert outcome(referee_of(match)) == "The fence is ready"
    terms, path = challenges.as_arranged(referee_of(match)), tmp_path / 'My "fence".toml'
    for _ in range(2):
        challenges.write_set_up(terms, path)
    again = start_challenge(SLOPE, str(path))
    assert state_of(again).pegs == (0, 60)
    assert referee_of(again).terms.preset.title == 'My "fence"'
    saved = tmp_path / "a.tabletop"
    assert tabletop("run", path, "--game", SLOPE, "--save", saved)[0] == 0
    assert facts(Match.load(saved)) == facts(again)
    path.write_text("par = 3\n" + path.read_text())
    with pytest.raises(BadInput, match="left alone"):
        challenges.write_set_up(terms, path)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("par = 4", 'par = "many"', r":4: par"),
        ("seed", "sede", r":5: .*seed"),
        ("[0]", "[91]", r":8: a peg stands within 90"),
        ("[0]", '["x"]', r":9: pegs"),
        ('"slope"', '"../slope"', r":1: there is no game"),
        ('"slope"', '"stapel"', r":4: a par is for one player"),
        ("Open water", "x" * 61, r":2: title may have 60"),
        ("[arr", "[options]\nhas_secret = 7\n[arr", r":9: option has_secret"),
        ("game =", "format = 2\ngame =", r":1: format 2 needs a newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, old, new, error):
    load_game(SLOPE)
    (path := tmp_path / "bad.toml").write_text(TEXT.replace(old, new))
    with pytest.raises(BadInput, match=error):
        challenges.read_challenge(path)


def test_the_command_line_lists_and_plays_them(tabletop):
    [row] = json.loads(tabletop("challenges", SLOPE, "--json")[1])
    assert (row["id"], row["par"], row["best"]) == ("01-open-water", 4, None)
    assert "Open water" in tabletop("challenges", SLOPE)[1]
    assert tabletop("challenges", "stapel")[1] == "Stapel has no challenges.\n"
    assert "Par met" in tabletop("run", SLOPE, "--challenge", "1", "--bots", "random")[1]
    assert bests.best_of(first().terms) is None
    assert "--seed cannot change" in tabletop("run", SLOPE, "--challenge", "1", "--seed", "1")[2]
    assert "01-open-water" in tabletop("run", SLOPE, "--challenge", "01-open-wader")[2]


def test_a_challenge_of_version_1_opens():
    challenge = challenges.read_challenge(SAMPLES / "challenge-1/challenge.toml")
    assert (challenge.terms.options.marbles, len(challenge.solution)) == (22, 16)
    assert challenge.solution[0] in Referee.start(challenge.terms).legal_moves()
