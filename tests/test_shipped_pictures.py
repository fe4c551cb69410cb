"""When one of these fails, run scripts/pictures.py and look at what it draws."""

import runpy
import shutil
from types import SimpleNamespace

import pytest
from helpers import ROOT, mostly_slow

from tabletop.figures.building import planned_figures
from tabletop.match import catalog

pictures = SimpleNamespace(**runpy.run_path(str(ROOT / "scripts/pictures.py")))


@pytest.mark.parametrize("game_id", mostly_slow([*catalog.game_ids(), None], "stapel", None))
def test_no_cover_or_rule_picture_is_stale(game_id):
    assert [path.name for path, _, _ in pictures.stale(game_id)] == []


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_no_picture_ships_that_the_rules_do_not_show(game_id):
    file, _, shown = pictures.drawings(game_id)[1]
    assert set(file.parent.glob("figures/*.jpg")) == set(shown.values())


def test_the_gallery_has_todays_covers():
    assert pictures.fingerprint_in(pictures.GALLERY) == pictures.gallery_fingerprint()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("place 4 c1", "place 3 c1"),
        ("On an empty", "On a free"),
        ("84 mm", "80 mm"),
        ("4 a1", "4 a2"),
    ],
)
def test_a_changed_figure_has_another_fingerprint(tmp_path, old, new):
    file = shutil.copy(ROOT / "games/stapel/figures.toml", tmp_path / "figures.toml")

    def fingerprint():
        return pictures.fingerprint(
            *planned_figures(file, ["placing"], {"game": "stapel"})["placing"]
        )

    before = fingerprint()
    file.write_text(file.read_text().replace(old, new))
    assert fingerprint() != before
