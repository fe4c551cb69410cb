"""A damaged file is refused in plain words, or else it opens and can be used.

TABLETOP_DAMAGE=50 searches fifty times as long.
"""

import os
import shutil
from collections import Counter
from random import Random
from types import SimpleNamespace
from typing import Literal

import damage
import pytest
from helpers import ROOT, SAMPLES
from msgspec import Struct

from tabletop import TabletopError, figures
from tabletop.cli import commands, layouts
from tabletop.export.pnp.editions import read_edition
from tabletop.lab import read_experiment
from tabletop.rulebook.manuscript import Manuscript
from tabletop.rulebook.typesetting import as_data
from tabletop.rules import read_rows
from tabletop.sandbox.files import open_file

EFFORT = int(os.environ.get("TABLETOP_DAMAGE", "1"))
FIRST, SEEDS = SAMPLES / "format-1", ROOT / "seeds"


def use_layout(path):
    layouts.layout(str(path), output=path.with_name("copy.toml"), as_json=True)
    open_file(path)


def use_experiment(path):
    read_experiment(path).cases[-1].trial(0)


def use_moves(path):
    commands.run("stapel", moves=str(path), rules_only=True)


def use_rows(path):
    class Row(Struct):
        name: str
        cost: int
        weight: float
        kind: Literal["ship", "crew"]
        is_rare: bool = False

    read_rows(path, Row)


def use_rules(path):
    manuscript = Manuscript(SimpleNamespace(folder=path.parent))
    as_data(manuscript.tree, {s: {"file": manuscript.file_of(s)} for s, _ in manuscript.pictures()})


TOML = (damage.scrambled, *[damage.toml_altered] * 4)
JSON = (damage.scrambled, *[damage.json_altered] * 4)
TEXT = (damage.scrambled,)

FORMATS = {
    FIRST / "layout.toml": (use_layout, TOML, 60),
    FIRST / "experiment.toml": (use_experiment, TOML, 60),
    FIRST / "figures.toml": (figures.check, TOML, 60),
    FIRST / "edition.json": (lambda path: read_edition(path).code, JSON, 200),
    FIRST / "rows.csv": (use_rows, TEXT, 300),
    SEEDS / "prototypes/harbour.csv": (open_file, TEXT, 10),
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
def test_a_damaged_file_is_refused_plainly_or_can_be_used(sample, tmp_path):
    use, ways, tries = FORMATS[sample]
    path, outcomes = shutil.copyfile(sample, tmp_path / sample.name), Counter()
    assert outcome(use, path) == "used"
    for seed in range(tries * EFFORT):
        rng = Random(seed)
        path.write_bytes(rng.choice(ways)(sample.read_bytes(), rng))
        outcomes[outcome(use, path)] += 1  # on a failure, the file is left at `path`
    assert outcomes["refused"]
