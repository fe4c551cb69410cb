"""Probes, on a game with planted flaws and on a sound one."""

import csv
import json
import shlex

import pytest
from helpers import ROOT, InThisProcess, play_in_this_process

from tabletop import BadInput, Match, load_game, make_bot
from tabletop.bots import kinds
from tabletop.bots.policies import Policy
from tabletop.match.public import referee_of
from tabletop.playtest.probing.probes import Arena

PLANTED = ROOT / "tests" / "planted"
SEARCH = ("--probe", "-n", 30, "--budget", 400)


@pytest.fixture
def here(monkeypatch):
    play_in_this_process(monkeypatch)


@pytest.fixture
def planted(tabletop):
    def run(flaw, *arguments, players=2):
        flags = ("--players", players, "--option", f"flaw={flaw}", "--gap-games", 0, "--json")
        status, output, errors = tabletop("playtest", PLANTED, *flags, *arguments)
        assert status == 0, errors
        return json.loads(output)

    return run


def found(result):
    return [(finding["sort"], finding["policy"]) for finding in result["findings"]]


def played_out(game, bot, seed=0, **terms):
    """Seat 0's moves, among greedy rivals."""
    match, moves = Match(load_game(game), seed=seed, physics=False, **terms), []
    while (seat := match.to_move) is not None:
        assert len(moves) < 700
        move = make_bot("greedy" if seat else bot, len(match.history)).choose(match)
        moves += [move] * (seat == 0)
        match.play(move)
    return moves


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [
        ("bet", ("dominates", "always bet")),
        ("pray", ("never pays", "never pray")),
        pytest.param("opening", ("dominates", "open camp b2"), marks=pytest.mark.slow),
        pytest.param(
            "kit", ("dominates", "always buy axe + always buy drum"), marks=pytest.mark.slow
        ),
    ],
)
def test_a_planted_flaw_is_the_one_finding(here, planted, flaw, finding):
    assert found(planted(flaw, *SEARCH, "--budget", 600)) == [finding]


def test_a_move_that_is_only_put_off_is_not_said_never_to_pay(here, planted):
    assert found(planted("pray", "--policy", "never pray", "-n", 150)) != []
    assert found(planted("porch", "--policy", "never leave", "-n", 150)) == []


def test_two_flaws_are_put_together(here, planted):
    best, *_ = planted("pair", *SEARCH)["probes"]
    assert best["policy"] in ("always bet + never tithe", "always bet + always keep")
    assert 0.65 < best["win_share_interval"][0] < best["win_share"]


def test_a_sound_game_has_no_finding_and_the_budget_is_kept(here, planted, monkeypatch):
    seeds, submit = [], InThisProcess.submit

    def watched(pool, job):
        seeds.append(job.__self__.arguments["seed"])
        return submit(pool, job)

    monkeypatch.setattr(InThisProcess, "submit", watched)
    result = planted("none", *SEARCH)
    assert found(result) == []
    assert len(seeds) <= 30 + 400
    assert sum(seed >= 1_000_000 for seed in seeds) == sum(p["games"] for p in result["probes"])
    assert "never tries “rest”" in result["probe_notes"][0]


@pytest.mark.slow
def test_many_policies_that_change_nothing_give_no_false_finding(here, planted):
    """Every camp is as good as another, so each run picks the luckiest of many equals."""
    runs = [planted("camps", *SEARCH, "--seed", 5000 * run) for run in range(12)]
    assert sum(run["screened"][0]["win_share"] >= 0.55 for run in runs) >= 6
    assert sum(bool(run["findings"]) for run in runs) <= 1


@pytest.mark.parametrize(
    ("flaw", "more", "words"),
    [
        ("early", (), "The game is decided by turn 1 of about 4"),
        ("sudden", (), "can end before every seat has moved: it did in 100 of 100"),
        ("none", ("--option", "head_start=6"), "Seat 0 (North) is favoured"),
    ],
)
def test_findings_from_the_plain_games(here, planted, flaw, more, words):
    assert words in planted(flaw, "--probe", "--budget", 1, *more)["findings"][0]["text"]


@pytest.mark.parametrize("players", [1, 2])
def test_a_team_is_compared_with_a_plain_team(here, planted, players):
    result = planted("bet", *SEARCH, "--option", "team=yes", players=players)
    assert found(result)[0] == ("dominates", "always bet")
    assert result["probes"][0]["fair_share"] == pytest.approx(result["win_share"][0] * players)


def test_a_named_probe_is_played_alone_in_every_seat(here, planted):
    flags = ("--policy", "Never  SELL", "--policy", "never deep digs", "--option", "head_start=99")
    probes = planted("deep", "-n", 12, *flags, players=3)["probes"]
    figures = [(p["policy"], p["games"], p["games_changed"], p["win_share"]) for p in probes]
    assert figures == [("never sell", 12, 12, 1 / 3), ("never deep digs", 12, 0, 1 / 3)]


def test_games_that_are_not_replayed_would_have_been_the_same(here, planted, monkeypatch):
    known, reused = Arena._known, []

    def checked(arena, policy, number):
        if records := known(arena, policy, number):
            [again] = arena._fixture(policy, number).play()
            reused.append((again.scores, again.has_differed) == (records[0].scores, False))
        return records

    monkeypatch.setattr(Arena, "_known", checked)
    planted("camps", *SEARCH)
    assert reused
    assert all(reused)


@pytest.mark.slow
def test_the_report_leads_with_findings_whose_games_open(here, tabletop, tmp_path):
    flags = ("--players", 2, "--option", "flaw=bet", "-o", tmp_path)
    _, output, _ = tabletop("playtest", PLANTED, *SEARCH, *flags)
    assert output.splitlines()[1].startswith("* “always bet” dominates")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.index("“always bet” dominates") < page.index("<table>")
    with (tmp_path / "probes.csv").open(encoding="utf-8-sig") as stream:
        best = next(csv.DictReader(stream))
    _, _, *arguments = shlex.split(best["open_with"])
    assert "bet" in json.loads(tabletop("run", *arguments, "--json")[1])["history"]
    tabletop("playtest", PLANTED, "-n", 2, "--gap-games", 0, *flags)
    assert (tmp_path / "things.csv").exists()
    assert not (tmp_path / "probes.csv").exists()


def test_figures_for_things_agree_with_the_games(here, planted):
    result = planted("kit", "-n", 20, "--bots", "greedy+open buy axe,greedy")
    things = {(t["sort"], t["name"]): t for t in result["variants"][0]["things"]}

    def figures(*key):
        names = ("offered", "taken", "times_offered", "times_taken", "win_share")
        return [things[key][name] for name in names]

    first, second = result["win_share"]
    assert figures("thing", "buy axe") == [40, 20, 40, 20, first]
    assert figures("thing", "buy bow") == [40, 0, 60, 0, None]
    assert figures("move", "dig") == [40, 40, 160, 120, 0.5]
    assert figures("opening", "leave") == [40, 20, 40, 20, second]
    assert figures("held", "smiths")[1::3] == [20, second]
    assert 5 < figures("dealt", "find 6")[1] < 30
    assert ("thing", "dig a1") not in things


@pytest.mark.parametrize("bot", ["greedy", "random", "strong:8"])
def test_every_bot_keeps_to_its_policy(bot):
    terms = {"players": 2, "options": {"flaw": "deep"}}
    assert not {"dig a1", "dig c9"} & set(played_out(PLANTED, f"{bot}+never dig", **terms))
    assert played_out(PLANTED, f"{bot}+always deep digs", **terms) == ["dig c9"] * 4


def test_a_policy_that_never_applies_changes_no_move():
    assert played_out("stapel", "greedy+never fly+always swim") == played_out("stapel", "greedy")


def test_an_obsession_that_the_bot_undoes_does_not_go_round_for_ever():
    moves = played_out("last-bot-standing", "greedy+always sell")
    assert moves[1].startswith("sell")
    assert moves.index("done") < 200


@pytest.mark.parametrize(("how", "cell"), [("flee", "a1"), ("chase", "c2")])
def test_fleeing_and_chasing_go_by_where_rivals_went(how, cell):
    match = Match(load_game(PLANTED), 2, options={"flaw": "camps"}, physics=False)
    match.play("camp c2")
    assert make_bot(f"random+{how} by camp").choose(match)[-2:] == cell


def test_kinds_are_learnt_from_words_and_classes():
    assert kinds.wording_of_text('found 3c5 "New Town" gold').kinds == {"found", "found gold"}
    assert kinds.wording_of_text("e2-e4").kinds == {"play"}
    referee = referee_of(Match(load_game(ROOT / "seeds/games/crazy-eights"), physics=False))
    worded = kinds.wordings(referee.game, referee.question, ["play 8c", "draw"])
    assert [wording.kinds for wording in worded] == [{"play", "play 8c"}, {"draw"}]


def test_a_policy_has_one_spelling():
    typed = "Never attack,flee go+always  buy +1 + open a"
    assert str(Policy.read(typed)) == "open a + always buy +1 + flee by go + never attack"
    with pytest.raises(BadInput, match="not 'attack'"):
        make_bot("greedy+attack")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--policy", "never plase"), "no kind of move 'plase'; did you mean 'place'?"),
        (("--policy", "sometimes place"), "a policy is never, always"),
        (("--probe", "--bots", "greedy,random"), "--bots takes one name"),
        (("--budget", 9), "--budget is for the search"),
    ],
)
def test_bad_requests_are_refused(here, tabletop, flags, words):
    status, _, errors = tabletop("playtest", "stapel", "-n", 2, "--json", *flags)
    assert (status, words in errors) == (2, True), errors


def test_a_search_that_is_interrupted_reports_what_it_has(here, tabletop, monkeypatch):
    left, submit = iter(range(150, -1, -1)), InThisProcess.submit

    def pressed(pool, job):
        if not next(left):
            raise KeyboardInterrupt
        return submit(pool, job)

    monkeypatch.setattr(InThisProcess, "submit", pressed)
    status, output, _ = tabletop("playtest", PLANTED, "--players", 2, *SEARCH, "--json")
    result = json.loads(output)
    assert (status, result["interrupted"], result["games"], result["probes"]) == (130, True, 30, [])
    assert result["screened"]


@pytest.mark.slow
def test_searches_are_the_same_on_any_workers(planted):
    from distributed import LocalCluster

    flags = (*SEARCH, "--tune", "--option", "head_start=-3..3", "--budget", 200)
    own = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, **own) as cluster:
        on_dask = planted("bet", *flags, "--scheduler", cluster.scheduler_address)
    assert on_dask["probes"]
    assert on_dask == planted("bet", *flags, "--jobs", 1) == planted("bet", *flags, "--jobs", 3)
