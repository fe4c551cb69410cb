import json

import pytest
from helpers import ROOT, play_in_this_process

from tabletop.playtest.tuning.targets import Target

PLANTED = ROOT / "tests" / "planted"


@pytest.fixture
def tune(tabletop, monkeypatch):
    play_in_this_process(monkeypatch)
    return lambda *flags: tabletop("playtest", PLANTED, "--players", 2, "--tune", *flags)


@pytest.mark.slow
def test_options_are_found_and_confirmed_on_other_seeds(tune, tmp_path):
    ranges = ("--option", "head_start=-8,0,5,9", "--option", "rounds=5..13")
    targets = ("--target", "seats even", "--target", "Digs=11..13")
    _, output, _ = tune(*ranges, *targets, "-n", 40, "--json", "-o", tmp_path)
    result = json.loads(output)
    assert result["tuning"]["options"] == {"head_start": 0, "rounds": 7}
    digs = result["tuning"]["targets"][1]
    assert (digs["before"], digs["value"], digs["met"]) == (6, 12, True)
    assert [variant["tallies"]["digs"] for variant in result["variants"]] == [6, 12]
    games = (tmp_path / "games.csv").read_text("utf-8-sig")
    assert games.count(",balance,10000") == 80
    assert "--option head_start=0 --option rounds=7" in (tmp_path / "report.html").read_text(
        "utf-8"
    )


@pytest.mark.slow
def test_a_miss_and_a_refused_setting_are_told(tune, tmp_path):
    flags = ("--option", "rounds=11..13", "--target", "moves=100..", "-n", 6, "-o", tmp_path)
    assert tune(*flags)[1].splitlines()[:3] == [
        "The best of 2 settings: --option rounds=12",
        "On fresh seeds it misses “moves=100..”.",
        "The game refused 1 setting, as rounds=13: 13 rounds are unlucky",
    ]


def test_a_tally_is_brought_into_range(tune):
    _, output, _ = tune("--option", "rounds=2..12", "--target", "digs=16", "-n", 8, "--json")
    tuning = json.loads(output)["tuning"]
    assert (tuning["options"], tuning["met"]) == ({"rounds": 9}, True)


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("a=3..8", (3, 8)),
        ("a = 3 to 8", (3, 8)),
        ("a=3-8", (3, 8)),
        ("a=-3..-1", (-3, -1)),
        ("won=40..60%", (0.4, 0.6)),
        ("a=100", (95, 105)),
        ("a=..5", (float("-inf"), 5)),
    ],
)
def test_ranges_as_people_type_them(text, ends):
    assert (Target.read(text).low, Target.read(text).high) == ends


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--target", "diggs=3"), "did you mean 'digs'?"),
        (("--target", "digs=8..3"), "a rising range"),
        (("--target", "won=40..60"), "won=40..60%"),
        (("--option", "rounds=9..2"), "needs a rising range"),
        (("--option", "rounds=1..x"), "has to be a whole number"),
        (("--option", "team=yes"), "needs rival seats"),
        (("--option", "team=no", "--option", "flaw=none"), "give one a range"),
    ],
)
def test_bad_requests_are_refused(tune, flags, words):
    status, _, errors = tune("-n", 2, "--json", *flags)
    assert (status, words in errors) == (2, True), errors
