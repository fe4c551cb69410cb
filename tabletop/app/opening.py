"""Opens each kind of window. Qt is loaded only once the system is known to have its libraries."""

import os
import signal
import socket
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabletop.common.errors import MissingSystemPart
from tabletop.match import campaign_link
from tabletop.match.referee import Referee
from tabletop.match.terms import Terms
from tabletop.rules.game import Game
from tabletop.system import libraries

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication, QWidget

    from tabletop.layouts.bare_models import SizeQuestion
    from tabletop.sandbox.files import Opened

_INSTEAD = "Use 'tabletop run' to play and 'tabletop shot' for pictures."


def open_window(
    opening: Terms | Referee | Game[Any] | None = None, path: Path | None = None
) -> None:
    """On the shelf, in a new or saved game, or in a game's guide. Returns once it is closed."""
    application = _application()
    from tabletop.app.window import Window

    window = Window()

    def report(_: object, error: BaseException, __: object) -> None:
        traceback.print_exception(error)
        window.report(error)

    sys.excepthook = report
    window.show()
    if isinstance(opening, Referee) and path:
        window.take_up(opening, path, campaign_link.reconnect(opening))
    elif isinstance(opening, Game):
        window.learn(opening)
    elif opening:
        window.open_game(opening)
    window.offer_to_resume()
    application.exec()


def open_sandbox(
    opened: "Opened", seed: int | None = None, question: "SizeQuestion | None" = None
) -> None:
    """Returns when the window is closed. With a question, its model opens once that is answered."""
    application = _application()
    from tabletop.app.sandbox.window import SandboxWindow

    window = SandboxWindow(opened, seed)
    _close_on_signals(window)
    window.show()
    if question:
        window.documents.open_once_sized(question)
    application.exec()


def open_lab(
    path: Path | None, overrides: dict[str, object], trial: str | None, run: bool = False
) -> None:
    """On an experiment, which may be run at once, and on one trial of it if that is named."""
    application = _application()
    from tabletop.app.lab.window import LabWindow

    window = LabWindow(path, overrides, trial, run)
    window.show()
    application.exec()


def _application() -> "QApplication":
    _check_system()
    from PySide6.QtWidgets import QApplication

    from tabletop.render.renderer import renderer

    renderer()
    application = QApplication(["tabletop"])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt would sit on Ctrl+C; all is autosaved
    # The process that then tidies up after the workers would warn that it had to.
    sys.warnoptions.append("ignore:resource_tracker")
    return application


def _close_on_signals(window: "QWidget") -> None:
    """So that Ctrl+C and SIGTERM lose nothing. A second one ends the process at once."""
    from PySide6.QtCore import QSocketNotifier

    reading, writing = socket.socketpair()
    numbers = (signal.SIGINT, signal.SIGTERM)

    def stop_listening(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    def close() -> None:
        number = reading.recv(1)[0]
        window.close()
        writing.close()
        signal.raise_signal(number)

    writing.setblocking(False)
    signal.set_wakeup_fd(writing.fileno())
    for number in numbers:
        signal.signal(number, stop_listening)
    QSocketNotifier(reading.fileno(), QSocketNotifier.Type.Read, window).activated.connect(close)


def _check_system() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "xcb")
    if sys.platform == "linux" and platform == "xcb" and not os.environ.get("WAYLAND_DISPLAY"):
        if not os.environ.get("DISPLAY"):
            raise MissingSystemPart(f"there is no display to open a window on. {_INSTEAD}")
        libraries.require(libraries.QT | libraries.QT_ON_X11)
        if not libraries.x_server_answers():
            display = os.environ["DISPLAY"]
            raise MissingSystemPart(f"the display {display} does not answer. {_INSTEAD}")
    libraries.require(libraries.QT)
