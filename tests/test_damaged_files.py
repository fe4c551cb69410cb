"""A damaged file is refused in plain words, or else it opens and can be used.

TABLETOP_DAMAGE=50 searches fifty times as long.
"""

import operator
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal
from unittest.mock import patch

import damage
import pytest
from helpers import ROOT, SAMPLES
from keep_samples import NAMES
from msgspec import Struct

from tabletop import Campaign, TabletopError, figures, make_bot
from tabletop.cli import campaign, reports
from tabletop.cli.starting import Start, play_move_file
from tabletop.common.errors import CheckFailed, IllegalMove
from tabletop.common.resources import asset
from tabletop.export.pnp.editions import read_edition
from tabletop.lab import read_experiment
from tabletop.layouts import read_layout, write_layout
from tabletop.match import campaign_link, campaigning, saving, validation
from tabletop.match.catalog import game_ids, load_game
from tabletop.match.public import match_of, referee_of
from tabletop.match.wording import status_line
from tabletop.rulebook.blocks import as_data, blocks_of
from tabletop.rulebook.markdown import RulesText
from tabletop.rulebook.settings import read_settings
from tabletop.rules import read_rows
from tabletop.rules.game import modules_of
from tabletop.sandbox.files import open_file
from tabletop.testing import played

EFFORT = int(os.environ.get("TABLETOP_DAMAGE", "1"))
FIRST, SEEDS = SAMPLES / "format-1", ROOT / "seeds"


def use_layout(path):
    write_layout(read_layout(path), path.with_name("copy.toml"))
    open_file(path)


def use_experiment(path):
    read_experiment(path).cases[-1].trial(0)


def use_moves(path):
    play_move_file(referee_of(played("stapel")), str(path))


def use_rows(path):
    class Row(Struct):
        name: str
        cost: int
        weight: float
        kind: Literal["ship", "crew"]
        is_rare: bool = False

    read_rows(path, Row)


def use_rules(path):
    game = load_game("stapel")
    with patch("tabletop.rulebook.values.modules_of", lambda _: modules_of(game)):
        rules_text = RulesText(replace(game, folder=path.parent), is_annotated=False)
    pictures = {source: {"symbol": None, "width": 84} for source, _ in rules_text.pictures()}
    blocks_of(as_data(rules_text.tree, pictures, str)["parts"], columns=2)


def use_book_settings(path):
    shutil.copy(asset("fonts/Oxanium-Bold.ttf"), path.with_name("Mine.ttf"))
    read_settings(path.parent)


def use_save(path):
    referee = saving.read(path)
    campaign_link.reconnect(referee, path)
    play_a_little(referee)
    while referee.undo() and referee.now > len(referee.positions) - 8:
        play_a_little(referee.clone(), moves=0)


def play_a_little(referee, moves=3):
    referee.terms = replace(referee.terms, physics=referee.game.needs_physics, chapter=None)
    match = match_of(referee)
    for _ in range(moves):
        if isinstance(match.to_move, int):
            with suppress(IllegalMove, CheckFailed):
                match.play(make_bot("greedy").choose(match))
    reports.match_as_text(match, status_line(referee))
    referee.pieces(0)
    saving.from_bytes(saving.to_bytes(referee))


def use_campaign(path):
    campaign.campaign(path)
    if path.stem in game_ids():
        start = Start(
            path.stem, None, None, ",".join(NAMES[: load_game(path.stem).min_players]), None, path
        )
        referee = start.referee(physics=False)
        referee.manual_chance = False
        referee.roll_all()
        play_a_little(referee)
    play_a_little(campaigning.look_back(Campaign(path), 1))


SQLITE = (damage.scrambled, damage.sqlite_scrambled, *[damage.sqlite_altered] * 4)
TOML = (damage.scrambled, *[damage.toml_altered] * 4)
JSON = (damage.scrambled, *[damage.json_altered] * 4)
TEXT = (damage.scrambled,)

FORMATS = {
    **dict.fromkeys(sorted(FIRST.glob("*.tabletop")), (use_save, JSON, 4)),
    **dict.fromkeys(sorted(FIRST.glob("*.campaign")), (use_campaign, SQLITE, 4)),
    FIRST / "stapel.tabletop": (use_save, JSON, 40),
    FIRST / "club.campaign": (use_campaign, SQLITE, 150),
    FIRST / "components.toml": (use_layout, TOML, 40),
    FIRST / "layout.toml": (use_layout, TOML, 60),
    FIRST / "experiment.toml": (use_experiment, TOML, 60),
    FIRST / "figures.toml": (figures.check, TOML, 40),
    FIRST / "edition.json": (lambda path: read_edition(path).code, JSON, 200),
    FIRST / "rows.csv": (use_rows, TEXT, 300),
    SEEDS / "prototypes/harbour.csv": (open_file, TEXT, 10),
    FIRST.parent / "rulebook-1/rulebook.toml": (use_book_settings, TOML, 20),
    SEEDS / "stapel.moves": (use_moves, TEXT, 100),
    ROOT / "games/stapel/rules.md": (use_rules, TEXT, 30),
}


def outcome(use, path):
    before = path.read_bytes()
    try:
        use(path)
    except TabletopError as error:
        message = str(error)
    else:
        return "used"
    assert path.name in message
    assert len(message.splitlines()) < 10
    assert path.read_bytes() == before
    return "refused"


@pytest.mark.parametrize("sample", FORMATS, ids=lambda path: path.name)
@pytest.mark.slow
def test_a_damaged_file_is_refused_plainly_or_can_be_used(sample, tmp_path, request):
    if EFFORT == 1:
        request.getfixturevalue("trials_in_this_process")
    use, ways, tries = FORMATS[sample]
    path, outcomes = shutil.copyfile(sample, tmp_path / sample.name), Counter()
    assert outcome(use, path) == "used"
    for seed in range(tries * EFFORT):
        rng = Random(seed)
        path.write_bytes(rng.choice(ways)(sample.read_bytes(), rng))
        outcomes[outcome(use, path)] += 1  # on a failure, the file is left at `path`
    assert outcomes["refused"]


@pytest.mark.parametrize(
    ("name", "use", "text", "complaint"),
    [
        ("a.toml", use_layout, "a." * 200_000 + "b = 1", "a.toml:1: nested deeper"),
        ("a.moves", use_moves, '" ' * 900_000, "a.moves:1: A move may have at most 500"),
    ],
    ids=["dotted key", "quotes"],
)
def test_what_would_take_minutes_to_parse_is_refused(name, use, text, complaint, tmp_path):
    (tmp_path / name).write_text(text)
    with pytest.raises(TabletopError, match=complaint):
        use(tmp_path / name)


def test_a_part_cannot_be_infinitely_far(tmp_path):
    text = (FIRST / "components.toml").read_text().replace("[30, 0, 0]", "[1e308, 0, 0]")
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(TabletopError, match="position has to be within 100,000"):
        use_layout(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("sample", "old", "new", "cause"),
    [
        ("stapel", '"hands":[[2,3],[1,3,5]]', '"hands":[[2,3]]', "it leads to IndexError"),
        ("stapel", "[-70.0,70.0,16.9999]", "[1e300,0,0]", "position 6: no piece can lie"),
        ("nations-of-the-world", '"military":0', '"military":99', "position .*: Sample larger"),
    ],
)
def test_a_save_with_impossible_values_is_damaged(sample, old, new, cause, tmp_path):
    (tmp_path / "game").write_text((FIRST / f"{sample}.tabletop").read_text().replace(old, new))
    with pytest.raises(TabletopError, match=f"game: the save is damaged .*({cause})"):
        saving.read(tmp_path / "game")


def test_a_sound_edit_by_hand_opens(tmp_path):
    text = (FIRST / "stapel.tabletop").read_text()
    (tmp_path / "game").write_text(text.replace("[[2,3],[1,3,5]]", "[[2],[3]]"))
    assert saving.read(tmp_path / "game").state.hands == [[2], [3]]


def test_a_branch_rescues_the_games_before_a_damaged_one(tmp_path):
    path = shutil.copy(FIRST / "club.campaign", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO games VALUES (3, '', 'nonsense', 7, 7)")
    with pytest.raises(TabletopError, match="damaged"):
        Campaign.open(path).results()
    assert len(Campaign.open(path).branch(tmp_path / "rescued", 1).results()) == 1


@pytest.mark.parametrize(
    ("work", "fault"),
    [
        (partial(print, "a banner"), None),
        (partial(sum, range(10**18)), "working it out never ends"),
        (partial(bytearray, 10**10), "it leads to MemoryError()"),
        (partial(signal.raise_signal, signal.SIGKILL), "working it out crashes"),
    ],
)
def test_a_trial_cannot_hang_or_crash_the_program(work, fault, monkeypatch):
    monkeypatch.setattr(validation, "CPU_SECONDS", 0.2)
    assert validation.first_fault(partial(map, operator.call, [work])) == fault


def test_a_script_with_no_main_guard_checks_a_changed_save_without_forking(tmp_path):
    text = (FIRST / "stapel.tabletop").read_text()
    (tmp_path / "game").write_text(text.replace("[[2,3],[1,3,5]]", "[[2],[3]]"))
    (tmp_path / "script.py").write_text(
        "import os, tabletop\ndel os.fork\nprint(tabletop.Match.load('game').scores())"
    )
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path) == b"[3, 2]\n"
