"""Framing on the play, box shots, spreads, and a picture's scene as glTF."""

import json
from collections import Counter

import numpy as np
import pytest
import shapely
import trimesh
from figure_helpers import STAPEL, cube, plan
from helpers import ROOT, mostly_slow
from PIL import Image

from tabletop import Match, load_game
from tabletop.common.errors import BadInput
from tabletop.figures.boxes import BOX
from tabletop.figures.extents import extent_of
from tabletop.figures.pictures import plan_of
from tabletop.figures.play import is_mat
from tabletop.figures.spreads import spread_of
from tabletop.geometry.solids import corners_of
from tabletop.match import catalog
from tabletop.match.inventory import inventory_of
from tabletop.match.public import referee_of
from tabletop.model import Piece, Pose, Text
from tabletop.model.artwork import Picture
from tabletop.tomlfiles import Node

PLAYED = {"game": "penterwaltz", "moves": str(ROOT / "seeds/penterwaltz.moves")}


def share_of(made, wanted):
    """How much of the picture's width or height these pieces take. They have to be in it."""
    shot = made.shots[0]
    pieces = [piece for piece in shot.pieces if wanted(piece)]
    seen = shot.camera.project(extent_of(pieces), made.size) / made.size
    assert (seen.min() >= 0, seen.max() <= 1) == (True, True)
    return np.ptp(seen, axis=0).max()


def front_of(made):
    (box,) = (piece for piece in made.shots[0].pieces if piece.id == BOX)
    marks = box.component.parts[0].top
    (art,) = (mark.file for mark in marks if isinstance(mark, Picture))
    return art, [mark.text for mark in marks if isinstance(mark, Text)]


def test_a_shot_frames_the_play_and_a_file_everything():
    def is_played(piece):
        return piece.id not in ("mat", "bag") and piece.mobility == "loose"

    shot, in_a_file = plan_of(None, Node.of(STAPEL | PLAYED)), plan(**PLAYED)
    assert share_of(shot, is_played) > 0.85
    assert share_of(in_a_file, is_played) < 0.55 < share_of(in_a_file, bool)
    assert plan(**PLAYED, fit="play").shots[0].camera == shot.shots[0].camera
    for cut_out in ({"background": "transparent"}, {"background": "white", "style": "studio"}):
        assert share_of(plan_of(None, Node.of(STAPEL | PLAYED | cut_out)), bool) > 0.8


def test_the_play_takes_in_its_board_its_marks_and_an_empty_mat():
    first = {"fit": "play", "moves": "place 1 a1"}
    assert share_of(plan(**first), lambda piece: piece.id == "board") > 0.85
    assert share_of(plan(**first, marks=[{"arrow": "place 1 c3"}]), lambda p: p.id == "White 1")
    assert share_of(plan(game="penterwaltz", fit="play"), is_mat) > 0.7


@pytest.mark.parametrize("game", mostly_slow(catalog.game_ids(), "stapel"))
def test_a_spread_has_every_piece_and_none_in_another(game):
    game = load_game(game)
    supplies = inventory_of(referee_of(Match(game, physics=game.needs_physics)))
    pieces = spread_of(supplies)
    boxes = corners_of(pieces).reshape(-1, 8, 3)
    lows, highs = boxes.min(axis=1) + 0.02, boxes.max(axis=1) - 0.02
    meeting = ((lows[:, None] < highs) & (highs[:, None] > lows)).all(axis=2)
    assert (meeting.sum(), len({piece.id for piece in pieces})) == (len(pieces),) * 2
    shown, wanted = Counter(piece.component for piece in pieces), Counter()
    for supply in supplies:
        wanted[supply.component] += supply.count * (not supply.is_sealed)
    solid = [c for c in wanted if np.ptp(corners_of([Piece("", c, Pose())])[:, 2]) > 0.8]
    assert [shown[each] for each in solid] == [wanted[each] for each in solid]


def test_a_games_box_has_its_title_and_cover_and_stands_clear():
    made = plan(box=True, moves="place 1 a1")
    art, words = front_of(made)
    assert (art.path.name, words[0], words[1]) == ("cover.jpg", "Stapel", load_game("stapel").blurb)
    assert share_of(made, lambda piece: piece.id in (BOX, "board")) > 0.85
    *others, box = (
        shapely.MultiPoint(extent_of([p])[:, :2]).convex_hull for p in made.shots[0].pieces
    )
    assert min(map(box.distance, others)) > 5
    assert len(plan(game="penterwaltz", box=True).shots[0].pieces) == 36 + 3


def test_a_box_takes_its_users_words_and_art(tmp_path):
    Image.new("RGB", (40, 30), "teal").save(file := tmp_path / "lid.png")
    layout = {"title": "Cubes *2", "piece": [cube()]}
    art, words = front_of(plan(layout=layout, box={"art": str(file), "facts": "2 players"}))
    assert (art.path, words) == (file.resolve(), ["Cubes *2", "2 players"])
    assert front_of(plan(box={"front": str(file)}))[1] == []
    file.write_bytes(file.read_bytes()[:40])
    for keys, words in (
        ({"box": {"art": str(file)}}, "lid.png"),
        ({"box": {"art": str(tmp_path / "lad.png")}}, "there is no file"),
        ({"box": {"art": str(file), "front": str(file)}}, "not both"),
        ({"spread": True, "sheet": True}, "one still picture"),
    ):
        with pytest.raises(BadInput, match=words):
            plan(**keys)


@pytest.mark.slow
def test_a_box_with_no_cover_is_given_a_picture_of_its_pieces(tabletop, tmp_path):
    layout, out = tmp_path / "cubes.toml", tmp_path / "a.png"
    layout.write_text(
        '[[piece]]\nshape = "box"\nwidth = 20\ndepth = 20\nheight = 20\ncolour = "red"'
    )
    flags = ["--box", "--frame", BOX, "--size", "90x72", "--style", "photo"]
    assert tabletop("shot", layout, *flags, "-o", out) == (0, "", "")
    red, green, _ = Image.open(out).getpixel((45, 44))
    assert red > 2 * green


@pytest.mark.parametrize("view", ["perspective", "iso"])
def test_a_scenes_camera_sees_what_the_picture_does(tabletop, tmp_path, view):
    flags = ["--view", view, "--size", "300x200", "--lighting", "window"]
    assert tabletop("shot", "stapel", *flags, "-o", tmp_path / "a.gltf") == (0, "", "")
    tree = json.loads((tmp_path / "a.gltf").read_bytes())
    nodes = {node["name"]: node for node in tree["nodes"]}
    x, y, z, w = nodes["camera"]["rotation"]
    axes = trimesh.transformations.quaternion_matrix([w, x, y, z])[:3, :3]
    across, up, back = (
        np.subtract(nodes["Black 1"]["translation"], nodes["camera"]["translation"]) @ axes
    )
    (lens,) = tree["cameras"]
    lens = lens[lens["type"]]
    half = lens["ymag"] if view == "iso" else -back * np.tan(lens["yfov"] / 2)
    shot = plan(view=view, style="studio").shots[0]
    piece = next(each for each in shot.pieces if each.id == "Black 1")
    expected = shot.camera.project(np.array([piece.pose.position]), (300, 200))[0]
    assert (150 + 100 * across / half, 100 - 100 * up / half) == pytest.approx(expected, abs=0.05)
    lights = tree["extensions"]["KHR_lights_punctual"]["lights"]
    assert [light["name"] for light in lights] == ["key", "fill", "rim"]
    assert (tree["extensionsUsed"], "backdrop" in nodes) == (["KHR_lights_punctual"], True)
    marked = tabletop("shot", "stapel", "--mark", 'label = "board"', "-o", tmp_path / "b.glb")
    assert (marked[0], "takes no marks" in marked[2]) == (2, True)
