"""How soon and how smoothly Beaverdam's water runs in the window: `[MARBLES [MOVES]]`."""

import math
import os
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import psutil

from tabletop import Match, load_game, make_bot
from tabletop.match.public import match_of
from tabletop.match.terms import agree
from tabletop.system.memory import claim_process
from tabletop.testing import gesture_of, pieces_of

STIRRED = 0.5  # mm
AIMING = 0.3  # seconds for which the hand rests on every other pull before the click


def cpu_seconds() -> tuple[float, float]:
    """Of the window, and of its worker."""
    children = psutil.Process().children(recursive=True)
    return time.process_time(), sum(sum(child.cpu_times()[:2]) for child in children)


def water_behind(match: Match, pull: str) -> int:
    """How many marbles lie just uphill of the tree, so that the pull frees some at once."""
    gesture, pieces = gesture_of(match, pull), pieces_of(match)
    assert gesture is not None
    x, y, _ = pieces[gesture.piece].pose.position
    spots = (piece.pose.position for piece in pieces.values() if piece.id.startswith("marble"))
    return sum(math.dist(spot[:2], (x, y + 15)) < 20 for spot in spots)


def measure(marbles: int, moves: int) -> None:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from tabletop.app.play.session import Phase
    from tabletop.app.window import Window

    def wait(condition: Callable[[], object]) -> None:
        loop, timer = QEventLoop(), QTimer(interval=10)
        timer.timeout.connect(lambda: loop.quit() if condition() else None)
        timer.start()
        loop.exec()

    application = QApplication([])
    window = Window()
    window.resize(1366, 768)
    window.show()
    window.open_game(agree(load_game("beaverdam"), 2, options={"marbles": marbles}))
    wait(lambda: window.table)
    assert window.table is not None
    session, view = window.table.session, window.table.view
    view.skip()
    painted: list[tuple[float, bool]] = []
    heard: list[tuple[float, bool]] = []
    before = view.poses

    def note_picture(_: object) -> None:
        loose = session.referee.position.bodies.keys() & before.keys() & view.poses.keys()
        shifts = (math.dist(before[n].position, view.poses[n].position) for n in loose)
        stirred = any(stirred for _, stirred in painted[-1:]) or max(shifts) > STIRRED
        painted.append((time.perf_counter(), stirred))

    view.overlays.append(note_picture)
    session.streamed.connect(lambda p: heard.append((time.perf_counter(), hasattr(p, "shape"))))
    bot, pulls = make_bot("random", 1), 0
    waits: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    water = taken = pictures = in_window = in_worker = 0.0
    for _ in range(moves):
        wait(lambda: session.phase in (Phase.ASKING, Phase.OVER) and view.is_refined)
        if session.phase is Phase.OVER:
            break
        match = match_of(session.referee)
        pulls_on_offer = [move for move in match.legal_moves() if move.startswith("pull")]
        move = max(pulls_on_offer, key=partial(water_behind, match), default="")
        move = move or bot.choose(match)
        before, painted[:], heard[:] = view.poses, [], []
        cpu, pulls = cpu_seconds(), pulls + move.startswith("pull")
        if is_aimed := bool(pulls % 2):
            view.with_hand(lambda hand, move=move: hand.suggest(move))
            QTimer.singleShot(round(1000 * AIMING), (aiming := QEventLoop()).quit)
            aiming.exec()
        painted[:], began = [], time.perf_counter()
        session.play(move)
        wait(lambda: session.phase in (Phase.ASKING, Phase.OVER))
        frames = [at for at, is_frame in heard if is_frame]
        if not any(stirred for _, stirred in painted) or not frames:
            continue
        if move.startswith("pull"):  # a piece that is built has to land first
            seen = next(at for at, stirred in painted if stirred)
            waits[is_aimed].append((frames[0] - began, seen - began))
        water, taken = water + len(frames) / 60, taken + time.perf_counter() - began
        pictures += len(painted)
        in_window, in_worker = (
            total + now - then
            for total, now, then in zip((in_window, in_worker), cpu_seconds(), cpu, strict=True)
        )
    print(f"{marbles} marbles, {view.width()} x {view.height()} pixels, {water:.1f} s of water")
    for is_aimed, times in filter(lambda each: each[1], waits.items()):
        first, seen = map(median, zip(*times, strict=True))
        print(
            f"From a {'click' if is_aimed else 'typed pull'}, median of {len(times)}: "
            f"first frame {first:.3f} s, picture of a marble {STIRRED} mm on {seen:.3f} s"
        )
    print(f"Shown at {water / taken:.2f} x real time, in {pictures / taken:.0f} pictures a second")
    print(f"CPU for a second of water: {in_worker / water:.2f} s in the worker")
    print(f"CPU for a picture: {1000 * in_window / pictures:.0f} ms in the window")
    window.close()
    application.quit()


if __name__ == "__main__":
    claim_process()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        if not os.environ.get("DISPLAY"):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        measure(*[*map(int, sys.argv[1:]), *(300, 12)[len(sys.argv) - 1 :]])
