import csv
import json
import re
import shlex
import shutil

import pytest
from helpers import ROOT

from tabletop import Match
from tabletop.match.public import referee_of
from tabletop.playtest.records import record_of
from tabletop.playtest.shares import Share
from tabletop.testing import played
from tabletop.workers import batches

QUICK = ("--gap-games", 0, "--jobs", 1)
TIED = (
    "place 5 a1, place 5 c3, place 4 a1, place 4 c3, place 3 a1, place 3 c3, "
    "place 2 a1, place 2 c3, place 1 a1, place 1 c3"
)


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def result_of(tabletop, *arguments):
    status, output, errors = tabletop("playtest", *arguments, "--json")
    assert status == 0, errors
    return json.loads(output)


def test_wilson_interval():
    assert Share.of([1] * 81 + [0] * 182) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)


def test_a_lead_changes_only_when_another_seat_takes_it():
    moves = "place 5 a1, place 5 c3, place 4 a1, place 4 c2, place 3 a2, place 3 c3, place 2 a3"
    assert record_of(referee_of(played("stapel", moves)), "").lead_changes == 2


def test_the_report_is_whole_and_each_game_repeats_from_its_command(tabletop, tmp_path):
    status, table, _ = tabletop("playtest", "penterwaltz", "-n", 3, "-o", tmp_path, *QUICK)
    assert status == 0
    assert re.search(r"Kinds of move never used +discard", table)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert [source[:5] for source in re.findall(r'(?:src|href)="([^"]*)', page)] == ["data:"] * 4
    game = rows_of(tmp_path / "games.csv")[2]
    assert game["open_with"] in page
    _, _, *arguments = shlex.split(game["open_with"])
    again = json.loads(tabletop("run", *arguments, "--json")[1])
    assert again["scores"] == [int(game["score_0"]), int(game["score_1"])]


def test_shares_agree_with_the_games_and_split_ties(tabletop, tmp_path):
    result = result_of(tabletop, "stapel", "-n", 30, "--bots", "random", "-o", tmp_path, *QUICK)
    games = rows_of(tmp_path / "games.csv")
    winners = [game["winners"] for game in games]
    share = (winners.count("0") + winners.count("0 1") / 2) / 30
    assert winners.count("0 1") > 0
    assert (result["games"], result["win_share"]) == (30, pytest.approx([share, 1 - share]))
    assert result["mean_moves"] == pytest.approx(sum(int(game["moves"]) for game in games) / 30)


@pytest.mark.slow
def test_results_are_the_same_on_any_number_of_jobs_and_on_dask(tabletop):
    from distributed import LocalCluster

    common = ("stapel", "-n", 12, "--bots", "greedy,random", "--rotate", "--gap-games", 0)
    alone = result_of(tabletop, *common, "--jobs", 1)
    assert alone["variants"][0]["win_share_by_bot"]["greedy"] > 0.6
    assert result_of(tabletop, *common, "--jobs", 3) == alone
    with LocalCluster(host="127.0.0.1", n_workers=2, dashboard_address=None) as cluster:
        assert result_of(tabletop, *common, "--scheduler", cluster.scheduler_address) == alone
        assert cluster.scheduler.n_tasks >= 12


@pytest.mark.slow
def test_strong_is_measured_against_random(tabletop):
    result = result_of(tabletop, "stapel", "-n", 1, "--bots", "random")
    assert (result["games"], result["variants"][0]["strong_random_gap"]) == (1, 1)


@pytest.mark.slow
def test_values_of_an_option_are_compared(tabletop):
    options = ("--option", "marbles=10", "--option", "scenario=basic, towns")
    basic, towns = result_of(tabletop, "beaverdam", "-n", 1, *options, *QUICK)["variants"]
    assert (basic["label"], towns["label"]) == ("Bots: scenario=basic", "Bots: scenario=towns")
    assert basic["mean_scores"][0] > 0 >= towns["mean_scores"][0]


def test_two_revisions_meet_on_the_same_seeds(tabletop, tmp_path):
    for name in ("copy", "revised"):
        shutil.copytree(ROOT / "games/stapel", tmp_path / name)
    rules = tmp_path / "revised/rules.py"
    rules.write_text(rules.read_text().replace("IN_A_ROW = 30", "IN_A_ROW = 1"))
    flags = ("stapel", "-n", 20, "--bots", "random", "-o", tmp_path / "report", *QUICK)
    assert "on 0 of 20 seeds" in tabletop("playtest", *flags, "--against", tmp_path / "copy")[1]
    old, new = result_of(tabletop, *flags, "--against", tmp_path / "revised")["variants"]
    assert new["label"] == "Bots: revised (rules 1)"
    assert new["mean_moves"] < old["mean_moves"]


def test_peoples_games_stand_apart_and_their_text_stays_text(tabletop, tmp_path):
    match = played("stapel", TIED, names=["=cmd()", "<script>x</script>"])
    referee_of(match).annotate(3, note="<b>Too</b> easy", seconds=95.0)
    match.save(tmp_path / "friday.tabletop")
    played("stapel", "place 1 a1").save(tmp_path / "abandoned.TABLETOP")
    played("penterwaltz").save(tmp_path / "other game.tabletop")
    tabletop("run", "stapel", "--bots", "random", "--save", tmp_path / "bots.tabletop")

    flags = ("-n", 4, "--saves", tmp_path, "-o", tmp_path / "report", *QUICK)
    result = result_of(tabletop, "stapel", *flags)
    [people] = result["people"]
    assert (result["games"], people["games"], people["win_share"]) == (4, 1, [0.5, 0.5])
    assert (people["label"], people["endings"]["unfinished"]) == ("People: rules 1", 1)
    page = (tmp_path / "report/report.html").read_text("utf-8")
    assert "<script>" not in page
    assert "Move 3, place 4 a1:</span> &lt;b&gt;Too&lt;/b&gt; easy" in page
    assert "1 min 35 s" in page
    assert rows_of(tmp_path / "report/games.csv")[-1]["player_0"] == "'=cmd()"


def people_in(tabletop, folder):
    result = result_of(tabletop, "stapel", "-n", 0, "--saves", folder)
    return {group["label"]: sum(group["endings"].values()) for group in result["people"]}


def test_every_save_of_one_game_counts_once_and_keeps_its_notes(tabletop, tmp_path):
    played("stapel", TIED[:22]).save(tmp_path / "half-way.tabletop")
    played("stapel", TIED).save(tmp_path / "finished.tabletop")
    shutil.copy(tmp_path / "finished.tabletop", tmp_path / "copy.tabletop")
    for number in (2, 5):
        again = Match.load(tmp_path / "finished.tabletop")
        referee_of(again).annotate(number, note=f"On move {number}")
        again.save(tmp_path / f"noted-{number}.tabletop")
    played("stapel", TIED, seed=1).save(tmp_path / "another evening.tabletop")
    assert people_in(tabletop, tmp_path) == {"People: rules 1": 2}
    tabletop("playtest", "stapel", "-n", 0, "--saves", tmp_path, "-o", tmp_path / "report")
    notes = [row["notes"] for row in rows_of(tmp_path / "report/games.csv")]
    assert notes == ["", "2 (place 5 c3): On move 2\n5 (place 3 a1): On move 5"]


def test_a_truncated_save_is_named_and_passed_over(tabletop, tmp_path):
    played("stapel", TIED).save(whole := tmp_path / "whole.tabletop")
    (cut := tmp_path / "cut.tabletop").write_bytes(whole.read_bytes()[:500])
    for saves in (("--saves", tmp_path), ("--saves", whole, "--saves", cut)):
        status, output, errors = tabletop("playtest", "stapel", "-n", 0, *saves, "--json")
        result = json.loads(output)
        assert (status, result["people"][0]["games"], len(result["passed_over"])) == (0, 1, 1)
        assert "cut.tabletop: the save is truncated" in errors
    assert tabletop("playtest", "stapel", "-n", 0, "--saves", cut, "--json")[0] == 2


def test_a_save_changed_by_hand_is_edited_even_once_saved_again(tabletop, tmp_path):
    played("stapel", TIED).save(file := tmp_path / "game.tabletop")
    file.write_text(file.read_text().replace('"seed":0', '"seed":7'))
    assert people_in(tabletop, tmp_path) == {"People: rules 1, edited": 1}
    Match.load(file).save(file)
    assert people_in(tabletop, tmp_path) == {"People: rules 1, edited": 1}


def test_ctrl_c_keeps_what_finished(tabletop, tmp_path, monkeypatch, ctrl_c):
    run_all = batches.run_all

    def interrupted_after_five(fixtures, pool, tick):
        ticks = iter(range(4))
        return run_all(fixtures, pool, lambda _: next(ticks, None) is None and ctrl_c())

    monkeypatch.setattr(batches, "run_all", interrupted_after_five)
    status, output, _ = tabletop("playtest", "stapel", "-n", 5000, "-o", tmp_path, "--json")
    assert (status, json.loads(output)["games"]) == (130, 5)
    assert len(rows_of(tmp_path / "games.csv")) == 5
    assert "interrupted" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("stapel -n -1", "-n"),
        ("stapel -n 0", "--saves"),
        ("stapel --jobs 0", "--jobs"),
        ("stapel --bots human", "no bot 'human'"),
        ("stapel --bots random,random,random", "for 2 players"),
        ("stapel --saves missing.tabletop", "cannot read it"),
        ("beaverdam --option tilt=10,90", "not '90'"),
        ("beaverdam --option tilt=5,6,7,8,9 --option marbles=11,12,13,14,15", "at most 24"),
    ],
)
def test_a_bad_call_is_refused_before_any_game(tabletop, arguments, complaint):
    status, output, errors = tabletop("playtest", *arguments.split(), "--json")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert complaint in errors
