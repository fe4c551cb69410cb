"""Shadows in the quick pass that is drawn while things move."""

import numpy as np

from tabletop.model import Box, Component, Part, Piece, Pose, Sphere
from tabletop.render.camera import Camera
from tabletop.render.renderer import renderer

SIZE = (320, 240)
CAMERA = Camera().framing(np.array([(-200, -200, 0), (200, 200, 0)]), SIZE)
WALL = Piece("wall", Component("wall", (Part(Box(10, 200, 60), "beech"),)), Pose.at(0, 0, 30))
MARBLE = Component("marble", (Part(Sphere(14), "glass"),))


def picture(laid, rolls_to=None):
    renderer().show([WALL, Piece("marble", MARBLE, Pose(laid))], {"marble": []})
    if rolls_to:
        renderer().move({"marble": Pose(rolls_to)})
    return renderer().draw(CAMERA, SIZE).astype(int)


def test_a_marble_far_away_does_not_coarsen_them(monkeypatch):
    monkeypatch.setattr("tabletop.render.lighting.Lighting.survey_heights", lambda *_: None)
    assert np.array_equal(picture((2000, -3000, 7)), picture((-9000, 9000, 7)))


def test_a_marble_that_rolls_out_of_the_map_keeps_its_shadow(monkeypatch):
    monkeypatch.setattr("tabletop.render.lighting.Lighting.survey_heights", lambda *_: None)
    there = (150, -150, 7)
    x, y = CAMERA.project(np.array([there]), SIZE)[0].astype(int)
    rolled, laid = (
        each[y - 12 : y + 12, x - 12 : x + 20]
        for each in (picture((20, 0, 7), there), picture(there))
    )
    assert np.abs(rolled - laid).mean() < 0.3
