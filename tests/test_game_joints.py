"""Joints on a game's table, through saving, loading and undo."""

import pytest
from helpers import ROOT

from tabletop import Match
from tabletop.testing import pieces_of, played, state_of


def fair(moves):
    return played(ROOT / "tests/fairground", moves, physics=True)


def test_a_spinner_stays_on_its_pin_and_the_rules_read_its_angle():
    match = fair("spin 10")
    arrow = pieces_of(match)["arrow"].pose
    assert arrow.position == pytest.approx((0, 0, 5.5), abs=0.01)
    turned = 10**2 / 2 / (0.1e6 / (5 * (90**2 + 10**2) / 12)) * 180 / 3.14159
    assert state_of(match).angle == pytest.approx(turned, rel=0.03)
    assert arrow.angles()[2] == pytest.approx(state_of(match).angle, abs=0.01)


def test_a_break_lasts_through_a_save_and_is_mended_by_undo_or_by_hand(tmp_path):
    match = fair("load")
    assert (state_of(match).broken, pieces_of(match)["shelf"].joints) == (["shelf"], ())
    match.save(tmp_path / "fair.json")
    loaded = Match.load(tmp_path / "fair.json")
    loaded.play("spin 5")
    assert state_of(loaded).broken == ["shelf"]
    assert pieces_of(loaded)["shelf"].pose.position[2] < 5
    loaded.play("mend")
    match.undo()
    for each in (match, loaded):
        each.play("spin 5")
        assert state_of(each).broken == []
        assert pieces_of(each)["shelf"].pose.position[2] == pytest.approx(40, abs=0.1)
