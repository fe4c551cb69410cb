"""How soon and how smoothly Beaverdam's water runs in the window: `[MARBLES [MOVES]]`."""

import math
import os
import sys
import tempfile
import time
from collections.abc import Callable
from statistics import median

import psutil

from tabletop import load_game, make_bot
from tabletop.match.public import match_of
from tabletop.match.terms import agree
from tabletop.system.memory import claim_process

STIRRED = 0.5  # mm


def cpu_seconds() -> tuple[float, float]:
    """Of the window, and of its worker."""
    children = psutil.Process().children(recursive=True)
    return time.process_time(), sum(sum(child.cpu_times()[:2]) for child in children)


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
    bot, firsts, seen = make_bot("random", 1), [], []
    water = taken = pictures = in_window = in_worker = 0.0
    for _ in range(moves):
        wait(lambda: session.phase in (Phase.ASKING, Phase.OVER) and view.is_refined)
        if session.phase is Phase.OVER:
            break
        match = match_of(session.referee)
        from_the_top = [move for move in match.legal_moves() if move.startswith("pull a")]
        move = from_the_top[len(from_the_top) // 2] if from_the_top else bot.choose(match)
        before, painted[:], heard[:] = view.poses, [], []
        cpu, began = cpu_seconds(), time.perf_counter()
        session.play(move)
        wait(lambda: session.phase in (Phase.ASKING, Phase.OVER))
        frames = [at for at, is_frame in heard if is_frame]
        if not any(stirred for _, stirred in painted) or not frames:
            continue
        if move.startswith("pull"):  # a piece that is built has to land first
            firsts.append(frames[0] - began)
            seen.append(next(at for at, stirred in painted if stirred) - began)
        water, taken = water + len(frames) / 60, taken + time.perf_counter() - began
        pictures += len(painted)
        in_window, in_worker = (
            total + now - then
            for total, now, then in zip((in_window, in_worker), cpu_seconds(), cpu, strict=True)
        )
    print(f"{marbles} marbles, {view.width()} x {view.height()} pixels, {water:.1f} s of water")
    if firsts:
        print(f"From a pull to its first frame of physics: median {median(firsts):.3f} s")
        print(f"To a picture with a marble {STIRRED} mm on: median {median(seen):.3f} s")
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
