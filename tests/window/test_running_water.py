"""The window while a move's motion is still arriving from the worker."""

import psutil
import pytest
from driver import Key, Modifier
from helpers import ROOT, facts

from tabletop import Match, load_game
from tabletop.app import jobs
from tabletop.app.play.jobs import play
from tabletop.app.play.session import Phase

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_frames")]
SLOPE = ROOT / "tests/slope"


def without_a_window(*moves):
    match = Match(load_game(SLOPE))
    for move in moves:
        match.play(move)
    return facts(match)


def test_counts_tick_and_it_is_watched_again_in_slow_motion(open_window, monkeypatch):
    monkeypatch.setattr("tabletop.app.play.counting._INTERVAL", -1)
    driver, counted = open_window(SLOPE), []
    view, session = driver.view, driver.table.session
    view.advanced.connect(lambda _: counted.append(driver.table.counter.counts[0].number))
    # Each picture takes a fixed time, however busy the machine is.
    clock = iter(range(10**9))
    monkeypatch.setattr(
        "tabletop.app.viewport.time", type("", (), {"monotonic": lambda: next(clock) / 20})
    )
    session.play("pull 0")
    driver.wait(lambda: session.phase is Phase.ASKING)
    assert (counted[0], counted[-1]) == (0, 2)
    assert facts(driver.match) == without_a_window("pull 0")

    counted.clear()
    driver.key(Key.Key_Z)
    driver.key(Key.Key_R)
    driver.wait(lambda: 2 in counted)
    assert counted.count(0) > 10  # the marbles take a fifth of a second to cross the line
    driver.wait_for_turn()
    assert facts(driver.match) == without_a_window("pull 0")


def play_for_ever(*given):
    """In the worker: the move's motion, and then its last frame until the job is ended."""
    sent, real = [], jobs.send
    jobs.send = lambda part: sent.append(part) or real(part)
    try:
        play(*given)
    finally:
        jobs.send = real
    while True:
        real(sent[-1])


def test_undo_a_dead_worker_and_closing_in_mid_run_lose_nothing(open_window, monkeypatch):
    driver = open_window(SLOPE)
    session, at_first = driver.table.session, driver.view.pieces

    monkeypatch.setattr("tabletop.app.play.jobs.play", play_for_ever)
    session.play("pull 0")
    driver.wait(lambda: session.is_streaming)
    driver.key(Key.Key_Z, Modifier.ControlModifier)
    assert (session.phase, driver.view.pieces) == (Phase.ASKING, at_first)

    session.play("pull 1")  # which can begin only if the undo has ended the other
    driver.wait(lambda: session.is_streaming)
    for pid in driver.window._worker._pool._processes:
        psutil.Process(pid).kill()
    driver.wait(lambda: "Nothing is lost" in driver.table.alert.text())
    assert (session.phase, driver.view.pieces) == (Phase.ASKING, at_first)

    monkeypatch.setattr("tabletop.app.play.jobs.play", play)
    monkeypatch.setattr("tabletop.app.play.session._LONGEST_WAIT", 90)
    path = session.storage.autosave.path
    session.play("pull 0")
    driver.window.close()
    assert facts(Match.load(path)) == without_a_window("pull 0")


def test_a_move_that_is_pointed_at_is_worked_out_unseen(open_window):
    driver = open_window(SLOPE)
    session, worker, heard = driver.table.session, driver.window._worker, []
    session.streamed.connect(heard.append)
    for move in ("pull 1", "pull 0"):
        driver.point_at(driver.view.hand.place_of(move).spot)
        driver.wait(lambda move=move: session._head_start and session._head_start.move == move)
    driver.wait(lambda: not worker.jobs)
    assert (heard, driver.match.history) == ([], [])
    driver.click_at(driver.view.hand.place_of("pull 0").spot)
    assert (session.phase, worker.jobs) == (Phase.SHOWING, [])
    driver.wait_for_turn()
    assert facts(driver.match) == without_a_window("pull 0")

    session.anticipate("park")
    driver.wait(lambda: not worker.jobs)
    session.undo()  # which makes that answer stale
    session.play("pull 1")
    driver.wait(lambda: len(driver.match.history) == 1)
    driver.wait_for_turn()
    session.play("park")
    driver.wait(lambda: len(driver.match.history) == 2)
    assert facts(driver.match) == without_a_window("pull 1", "park")
