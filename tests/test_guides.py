"""Guides and aids are checked against the rules, and a fault names its line."""

import dataclasses
import shutil

import pytest
from helpers import ROOT, SAMPLES

from tabletop import load_game
from tabletop.common.errors import BadInput, CheckFailed
from tabletop.learning.guides import read_guide
from tabletop.learning.rehearsal import rehearse
from tabletop.rulebook.aids import read_aid

EIGHTS = ROOT / "seeds/games/crazy-eights"
FIRST = '[[step]]\nsay = "Go."\nplay = "place 5 b2"\n'


@pytest.fixture
def game_with(tmp_path):
    def make(text, source="stapel", name="guide.toml"):
        game = load_game(source)
        shutil.copy(game.folder / "rules.md", tmp_path)
        (tmp_path / name).write_text(text, "utf-8")
        return dataclasses.replace(game, folder=tmp_path)

    return make


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('watch = "place 4 b2"', "place 4 b2: .*R3.* White is to move"),
        ('play = "place 4 a1"', "the learner is to play 'place 4 a1', but White is to move"),
        ('point = ["Black 9"]', "'Black 9' is no piece in sight, such as Black 1"),
        ("scores = [2, 0]", r"scores is said to be \[2, 0\], but is \[1, 0\]"),
        ("winners = [0]", r"winners is said to be \[0\], but is \[\]"),
        ('illegal = { "place 4 a1" = "R3" }', "said to be illegal, but it is allowed"),
        ('illegal = { "place 4 b2" = "R9" }', "said to be illegal by 'R9', but the reason is"),
    ],
)
def test_a_false_step_is_named_by_its_line(game_with, line, cause):
    guide = read_guide(game_with(f'{FIRST}[[step]]\nsay = "Look."\n{line}\n'))
    with pytest.raises(CheckFailed, match=f"guide.toml:6: .*{cause}"):
        rehearse(guide, physics=False)


def test_a_cited_rule_has_to_exist(game_with):
    with pytest.raises(CheckFailed, match=r"guide\.toml:2: rules\.md has no rule R44"):
        rehearse(read_guide(game_with('[[step]]\nsay = "See (R4, R44) at (B2)."')), physics=False)


def test_the_rest_has_to_hold_after_every_move_that_is_allowed(game_with):
    text = FIRST.replace("b2", "b2 | place 5 a1") + '[[step]]\nsay = "."\nwatch = "place 4 a1"'
    with pytest.raises(CheckFailed, match=r"toml:6: .*after 'place 5 a1', which .*toml:3 allows"):
        rehearse(read_guide(game_with(text)), physics=False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"seat = 2\n{FIRST}", "toml:1: seat has to be from 0 to 1"),
        (f"players = 3\n{FIRST}", "toml:1: Stapel is for 2 players"),
        (f"{FIRST}wach = 'x'", "toml:4: .*watch"),
        (f"[[step]]\nsay = '{'word ' * 100}'", "toml:2: say has to have 1 to 480 characters"),
    ],
)
def test_a_malformed_guide_is_refused(game_with, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_guide(game_with(text))


def test_a_guide_cannot_point_at_a_secret_or_name_an_impossible_draw(game_with):
    start = 'opening = "deal 5s, deal 2d"\n[[step]]\nsay = "Look."\n'
    rehearse(read_guide(game_with(f'{start}point = "card 5s"', EIGHTS)), physics=False)
    with pytest.raises(CheckFailed, match="toml:4: 'card 2d' is no piece in sight"):
        rehearse(read_guide(game_with(f'{start}point = "card 2d"', EIGHTS)), physics=False)
    with pytest.raises(CheckFailed, match="toml:4: deal 2d"):
        rehearse(read_guide(game_with(f'{start}play = "draw, deal 2d"', EIGHTS)), physics=False)


def test_an_aid_has_to_fit_on_one_screen(game_with):
    section = f"[[section]]\ntitle = 'Turn'\nlines = {['Do this.'] * 9}\n"
    aid = read_aid(game_with(f"goal = 'Win.'\n{section * 4}", name="aid.toml"))
    assert [len(column) for column in aid.columns()] == [2, 2]
    with pytest.raises(BadInput, match=r"aid\.toml:14: the aid does not fit .* takes 33 lines"):
        read_aid(game_with(f"goal = 'Win.'\n{section * 5}", name="aid.toml"))


def test_the_command_reads_a_guide_through(tabletop):
    status, printed, _ = tabletop("guide", "trixagon", "--rules-only", "--ahead", 1)
    assert status == 0
    assert " 2. A turn starts with one bead" in printed
    assert "\nwatch = 'bead " in printed


def test_a_guide_and_an_aid_of_version_1_open(tmp_path):
    folder = shutil.copytree(SAMPLES / "teaching-1", tmp_path / "stapel")
    shutil.copy(ROOT / "games/stapel/rules.md", folder)
    game = dataclasses.replace(load_game("stapel"), folder=folder)
    assert rehearse(read_guide(game), physics=False).to_move is None
    assert [len(section.lines) for section in read_aid(game).section] == [2, 3, 2]
