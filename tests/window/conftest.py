from itertools import count

import numpy as np
import pytest
from driver import Driver

from tabletop import load_game
from tabletop.app.window import Window
from tabletop.match.terms import agree
from tabletop.render.renderer import Renderer


@pytest.fixture
def open_window(qtbot):
    """Opens a window, on the shelf or in a game, and gives its Driver."""

    def open_(game=None, **terms):
        window = Window()
        qtbot.addWidget(window)
        window.resize(1000, 640)
        window.show()
        driver = Driver(window)
        if game:
            window.open_game(agree(load_game(game), **terms))
            driver.wait_for_turn()
        return driver

    return open_


@pytest.fixture
def few_frames(monkeypatch):
    """Draws only one frame in thirty, for long tests that do not look at the picture."""
    real, calls, drawn = Renderer.draw, count(), {}

    def draw(self, camera, size, *more, tile=None):
        if tile:
            return np.zeros((tile[3], tile[2], 4), np.uint8)
        if size not in drawn or next(calls) % 30 == 0:
            drawn[size] = real(self, camera, size, *more)
        return drawn[size]

    monkeypatch.setattr(Renderer, "draw", draw)
    monkeypatch.setattr(Renderer, "draw_heights", lambda self, camera, size: np.zeros(size[::-1]))
    monkeypatch.setattr("tabletop.render.lighting.Lighting.survey_heights", lambda *_: None)
    monkeypatch.setattr("tabletop.app.viewport._PASSES", 1)


@pytest.fixture
def open_sandbox(qtbot):
    from sandbox_driver import sandbox_opener

    return sandbox_opener(qtbot)
