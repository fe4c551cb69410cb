"""The studio's light, lens and materials, judged from pixels."""

import subprocess
import sys

import numpy as np
import pytest
from figure_helpers import STACK, cube, pixel_of, plan

from tabletop import figures, kit
from tabletop.common.errors import BadInput
from tabletop.figures.plans import draw_plan
from tabletop.geometry.srgb import levels_of
from tabletop.model import Box, Component, Part, Piece, Pose, Slab, Sphere
from tabletop.render.camera import Camera
from tabletop.render.studio import exposing
from tabletop.render.studio.sampling import samples
from tabletop.render.studio.settings import BACKDROPS, RIGS, Studio

SIZE = (96, 72)
FRONT = Camera((0, 0, 8), 0, 35, 70)
slow = pytest.mark.slow


def thing(shape, material="plastic", paint="#f0f0f0", at=(0, 0, 10)):
    return Piece(f"{at}", Component("thing", (Part(shape, material, paint=paint),)), Pose(at))


def taken(pieces, camera=FRONT, size=SIZE, passes=12, clear=False, **settings):
    picture = exposing.photograph(pieces, camera, size, Studio(**settings), passes, clear)
    return np.array(picture, float)


def near(pixels, point, camera=FRONT, reach=1):
    x, y = camera.project(np.array([point]), pixels.shape[1::-1])[0].astype(int)
    return pixels[y - reach : y + reach + 1, x - reach : x + reach + 1].mean(axis=(0, 1))


@pytest.mark.parametrize("rig", RIGS.values(), ids=RIGS)
@pytest.mark.parametrize("passes", [3, 12, 48])
def test_any_number_of_passes_gives_the_same_light(rig, passes):
    beams = [b for each in samples(rig, FRONT, passes) for b in (each.key, each.other)]
    total = sum(beam.light * beam.towards[2] for beam in beams) / passes
    assert total == pytest.approx(rig.on_the_table)


def test_a_red_piece_reddens_the_paper_on_its_lit_side_and_shades_the_other():
    pixels = taken([thing(Box(20, 20, 20), paint="#e01010")])
    lit, shaded, far = (near(pixels, at) for at in ((-14, -2, 0), (16, 3, 0), (-35, -35, 0)))
    assert lit[0] - lit[2] > far[0] - far[2] + 8
    assert shaded.mean() < far.mean() - 50


def test_tiles_and_parts_match_the_whole(monkeypatch):
    pieces = [thing(Box(20, 20, 20)), thing(Sphere(14), "glass", None, (-20, -10, 7))]
    whole = taken(pieces, passes=4, blur=2)
    monkeypatch.setattr(exposing, "_TILE", 50)
    differences = np.abs(whole - taken(pieces, passes=4, blur=2))
    assert differences.mean() < 0.05
    assert max(differences[:, 46:50].mean(), differences[34:38].mean()) < 0.2


def test_the_studios_keys_choose_it_and_a_diagram_stays_sharp():
    def look(**keys):
        finish = plan(**keys).finish
        return finish.style, finish.quality, finish.blur

    assert look() == ("photo", "draft", None)
    assert look(backdrop="oak") == look(style="studio") == ("studio", "final", 1)
    assert look(lighting="tent", style="line") == ("line", "draft", None)
    assert look(style="studio", quality="draft", view="iso") == ("studio", "draft", 0)
    assert look(style="studio", marks=[{"label": "board"}])[2] == 0
    assert look(focus="Black 1", marks=[{"label": "board"}])[2] == 1
    assert plan(moves=STACK, focus=[3, 4, 5]).shots[0].focus == (3, 4, 5)
    for keys, words in (({"lighting": "softbx"}, "softbox"), ({"blur": 9}, "0 to 5")):
        with pytest.raises(BadInput, match=words):
            plan(**keys)


@slow
def test_only_what_is_in_focus_is_sharp():
    camera, size = Camera((0, 0, 0), 0, 20, 120), (160, 120)
    spots = [(-25, -90, 0), (25, 110, 0)]
    pieces = [thing(Box(16, 2, 20), paint="#000000", at=(x, y, 10)) for x, y, _ in spots]

    def steepest(focus):
        pixels = taken(pieces, camera, size, 24, blur=5, focus=focus)[..., 1]
        edges = camera.project(np.add(spots, (-8, 0, 12)), size).astype(int)
        return [np.abs(np.diff(pixels[y, x - 7 : x + 7])).max() for x, y in edges]

    (front, back), (front_then, back_then) = map(steepest, spots)
    assert (front > 2 * front_then, back_then > 2 * back) == (True, True)


@slow
@pytest.mark.parametrize("shape", [Box(40, 3, 30), Box(30, 14, 30), Sphere(30)])
def test_glass_shows_what_is_beyond_it(shape):
    camera = Camera((0, 0, 15), 0, 50, 60)

    def seen(colour):
        board = thing(Box(300, 300, 2), paint=colour, at=(0, 0, 1))
        glass = thing(shape, "acrylic", "#f0f0f0", (0, 0, 17))
        return near(taken([board, glass], camera), (0, 0, 17), camera, 3)

    red, blue = seen("#e02020"), seen("#2020e0")
    assert (red[0] > red[2] + 60, blue[2] > blue[0] + 60) == (True, True)


@slow
def test_gloss_mirrors_a_piece_and_paper_does_not():
    pieces, image = [thing(Box(20, 20, 20), paint="#e01010")], (0, -10, -8)
    gloss, paper = (
        near(taken(pieces, backdrop=name, colour="#202020"), image) for name in ("gloss", "paper")
    )
    assert gloss[0] - gloss[2] > paper[0] - paper[2] + 15


@slow
def test_card_has_a_weave_and_board_a_cut_edge():
    camera = Camera((0, -20, 2), 0, 35, 14)
    card, plastic = (
        taken([thing(Slab(40, 40, 3, 1), made_of, "#1040a0", (0, 0, 1.5))], camera, (160, 120))
        for made_of in ("card", "plastic")
    )
    rough = [np.abs(np.diff(each[10:40, :, 2])).mean() for each in (card, plastic)]
    assert rough[0] > 1.5 * rough[1]
    core, side = (near(each, (0, -20, 1.5), camera) for each in (card, plastic))
    assert core[2] - core[0] < 0.3 * (side[2] - side[0])


@slow
def test_evenly_lit_printing_keeps_its_colour_and_a_card_shows_on_white():
    camera = Camera(pitch=90, span=140, is_flat=True)
    for colour in ("#c0392b", "#2e6da4", "#808080"):
        pixels = taken(
            [thing(Box(60, 60, 1), "card", colour, (0, 0, 0.5))], camera, lighting="tent"
        )
        assert near(pixels, (0, 0, 1), camera) == pytest.approx(255 * levels_of(colour), abs=22)
    close = Camera((31.5, 0, 0), pitch=90, span=14, is_flat=True)
    pixels = taken([Piece("card", kit.card(()), Pose.at(0, 0, 0.15))], close, clear=True)
    assert (pixels[36, 40, 3], pixels[36, 48, 3] > 40, pixels[36, 70, 3]) == (255, True, 0)


@slow
@pytest.mark.parametrize("backdrop", BACKDROPS)
def test_a_backdrop_has_no_horizon(backdrop):
    pixels = taken([], Camera(pitch=3, span=200), (48, 96), 4, backdrop=backdrop)
    assert np.abs(np.diff(pixels[:48].mean(axis=(1, 2)))).max() < 4


@slow
def test_a_studio_figure_repeats_and_takes_marks_and_a_clear_background():
    keys = {"layout": {"piece": [cube(colour="red")]}, "size": "96x96", "quality": "draft"}
    keys |= {"style": "studio", "background": "transparent"}
    first, second = (np.array(figures.shot(**keys)) for _ in range(2))
    assert (first == second).all()
    alpha = first[..., 3]
    assert max(edge.max() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])) == 0
    assert len(np.unique(alpha[first[..., 0] == 0])) > 30
    keys = {"view": "top", "frame": "board", "style": "studio", "quality": "draft", "size": "90x60"}
    ghostly = plan(marks=[{"ghost": "place 5 b2"}], **keys)
    spot = pixel_of(ghostly, (18, 0, 0))
    ghost, absent = (draw_plan(p).convert("L").getpixel(spot) for p in (ghostly, plan(**keys)))
    assert ghost < absent - 40


def test_glass_is_photographed_by_a_process_of_its_own(tmp_path):
    """In which trimesh is loaded without SciPy."""
    (layout := tmp_path / "glass.toml").write_text('[[piece]]\nshape = "box"\nmaterial = "glass"')
    flags = ["--style", "studio", "--quality", "draft", "--size", "32x24", "-o", tmp_path / "a.png"]
    done = subprocess.run(
        [sys.executable, "-m", "tabletop", "shot", layout, *flags], capture_output=True
    )
    assert (done.returncode, done.stderr, (tmp_path / "a.png").exists()) == (0, b"", True)
