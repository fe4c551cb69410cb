"""Cameras, backgrounds, styles and the kinds of figure, judged mostly from their pixels."""

import numpy as np
import pytest
from figure_helpers import STACK, STAPEL, cube, pixel_of, plan, texts
from helpers import ROOT
from PIL import Image

from tabletop import Match, figures, load_game
from tabletop.common.errors import BadInput
from tabletop.figures.building import planned_figures
from tabletop.figures.plans import draw_plan
from tabletop.geometry.solids import corners_of, solid_of
from tabletop.model import Box, Component, Part, Patch, Piece, Pose
from tabletop.model.artwork import rectangle
from tabletop.render.camera import Camera
from tabletop.render.lines import draw_lines
from tabletop.render.sharpening import sharpened
from tabletop.testing import played

ROUND = str(ROOT / "seeds/wheel-of-history.moves")


def solid_box(picture):
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 200)).getbbox()


@pytest.mark.parametrize(
    ("view", "sides"), [("top", (40, 30)), ("south", (40, 50)), ("east", (30, 50))]
)
def test_a_picture_to_scale_measures_true(view, sides):
    layout = {"piece": [cube(width=40, depth=30, height=50)]}
    picture = figures.shot(layout=layout, view=view, scale="1:2", dpi=254, background="transparent")
    left, top, right, bottom = solid_box(picture)
    assert (right - left, bottom - top) == pytest.approx(np.multiply(sides, 5), abs=1.01)


def test_the_isometric_view_shortens_all_three_axes_alike_everywhere():
    made = plan(view="iso")
    lengths = [
        np.linalg.norm(np.subtract(pixel_of(made, start + step), pixel_of(made, start)))
        for start in np.array([(0, 0, 0), (300, 300, 90)])
        for step in 50 * np.eye(3)
    ]
    assert lengths == pytest.approx([lengths[0]] * 6, rel=1e-9)


def test_framing_fills_the_picture_with_the_chosen_piece():
    made = plan(moves=STACK, view="top", frame="Black 5", margin="10%")
    assert pixel_of(made, (0, 28, 0)) == pytest.approx((150, 20), abs=1)


def test_a_clear_background_keeps_a_whole_soft_shadow_and_clean_edges():
    keys = {"layout": {"piece": [cube(colour="white")]}, "size": "96x96", "quality": "final"}
    pixels = np.array(figures.shot(**keys, view="top", background="transparent"), int)
    alpha, is_shadow = pixels[..., 3], pixels[..., 0] < 10
    assert len(np.unique(alpha[48][is_shadow[48]])) > 12
    assert max(edge.max() for edge in (alpha[0], alpha[-1], alpha[:, 0], alpha[:, -1])) == 0
    lit_side = pixels[40:56, :30]
    assert lit_side[lit_side[..., 3] > 200, 0].min() > 150
    white = np.array(figures.shot(**keys, view="top", background="white"))
    assert white[..., 0] == pytest.approx((pixels[..., 0] - 255) * alpha / 255 + 255, abs=1)


def test_a_line_drawing_tells_colours_apart_without_any():
    colours = ("#c03030", "#3060c0", "white", "black")
    layout = {"piece": [cube(c, (30 * n, 0), colour=c) for n, c in enumerate(colours)]}
    made = plan(layout=layout, view="top", style="line", size="60 mm")
    pixels = np.array(draw_plan(made))
    assert (pixels == pixels[..., :1]).all()
    is_ink = pixels[..., 0] < 128
    middles = (map(round, pixel_of(made, (30 * n, 0, 0))) for n in range(4))
    red, blue, white, black = (is_ink[y - 30 : y + 30, x - 30 : x + 30] for x, y in middles)
    assert (red == red[:1]).all()
    assert (blue == blue[:, :1]).all()
    assert (0.1 < red.mean() < 0.5, 0.1 < blue.mean() < 0.5) == (True, True)
    assert (white.any(), black.all()) == (False, True)
    x, y = map(round, pixel_of(made, (70, 0, 0)))
    assert is_ink[y, x - 2 : x + 3].any()


@pytest.mark.parametrize(("material", "paint"), [("card", "#801818"), ("cloth", "#204030")])
def test_a_line_drawing_keeps_dark_print_on_a_pale_panel_of_a_dark_piece(material, paint):
    panel, spot = (rectangle((0, 0), (side, side)) for side in (30, 12))
    face = (Patch(panel, "#f0e8d0"), Patch(spot, "#202020"))
    card = Component("card", (Part(Box(40, 40, 1), material, paint=paint, top=face),))
    camera, size = Camera((0, 0, 0), 0, 90, 60), (120, 120)
    picture = draw_lines([Piece("card", card, Pose())], camera, size, 1).convert("L")
    spots = camera.project(np.array([(0, 0, 0.5), (11, 0, 0.5)]), size).astype(int).tolist()
    assert [picture.getpixel(tuple(at)) for at in spots] == pytest.approx([0, 255], abs=5)


def test_a_line_drawings_tiles_join_exactly(monkeypatch):
    made = plan(layout={"piece": [cube(colour="green")]}, style="line", size="20x20 mm")
    whole = np.array(draw_plan(made), int)
    monkeypatch.setattr("tabletop.render.lines._TILE", 90)
    assert np.abs(whole - np.array(draw_plan(made))).mean() < 0.3


def test_a_ghost_is_between_there_and_not_there():
    keys = {"view": "top", "frame": "board"}
    ghostly = plan(marks=[{"ghost": "place 5 b2"}], **keys)
    spot = pixel_of(ghostly, (18, 0, 0))
    plans = (plan(moves="place 5 b2", **keys), ghostly, plan(**keys))
    there, ghost, absent = (draw_plan(each).convert("L").getpixel(spot) for each in plans)
    assert there + 25 < ghost < absent - 25


def test_a_stack_explodes_in_order_and_cuts_in_half():
    def boxes(**keys):
        pieces = plan(moves=STACK, **keys).shots[0].pieces
        return {piece.id: corners_of([piece]) for piece in pieces}, pieces

    lifted, _ = boxes(explode=20)
    bottoms = [
        lifted[name][:, 2].min() for name in ("board", "White 5", "Black 5", "Black 3", "White 2")
    ]
    assert bottoms == pytest.approx([0, 0, 32, 62, 92])
    halved, pieces = boxes(cut={"at": "Black 5", "side": "east", "pieces": "Black *"})
    assert (halved["Black 5"][:, 0].max(), halved["White 2"][:, 0].max()) == pytest.approx(
        (0, 16), abs=0.01
    )
    disc = next(piece.component for piece in pieces if piece.id == "Black 5")
    whole = next(piece.component for piece in boxes()[1] if piece.id == "Black 5")
    assert solid_of(disc).mass.grams == pytest.approx(solid_of(whole).mass.grams / 2, rel=0.01)
    assert disc.parts[-1].is_coat


def test_a_series_and_a_strip_share_one_camera(tmp_path):
    (tmp_path / "f.toml").write_text(
        'game = "stapel"\nphysics = false\n'
        '[figure.a]\nseries = "s"\nframe = "Black 1"\n'
        '[figure.b]\nseries = "S"\nframe = "White 5"\nmarks = [{ label = "White 5" }]\n'
        '[figure.c]\nframe = "Black 1"\nthen = ["place 1 a1", "place 1 b1"]\n'
    )

    def cameras(*names):
        planned = planned_figures(tmp_path / "f.toml", names, {})
        return [shot.camera for _, made in planned.values() for shot in made.shots]

    assert cameras("a", "b") == cameras("a") * 2
    assert cameras("c") == cameras("c")[:1] * 3 != cameras("a") * 3


def test_a_sheet_counts_what_is_in_the_box():
    made = plan(game="penterwaltz", sheet=True, size="400")
    counts, names = (texts(made, "component")[n::2] for n in (0, 1))
    assert dict(zip(names, (int(count[:-2]) for count in counts), strict=True)) == {
        "Mat": 1,
        "Bag": 1,
        "Pentominoes": 36,
    }
    assert len(texts(plan(game="penterwaltz", sheet="all", size="400"), "component")) == 2 * 38
    layout = {"piece": [cube(count=7, colour="red")]}
    picture = figures.shot(layout=layout, sheet=True, size="200")
    assert (
        picture.getpixel((90, picture.height // 3))[0]
        > 2 * picture.getpixel((90, picture.height // 3))[1]
    )


@pytest.mark.parametrize("suffix", ["gif", "webp"])
def test_an_animation_carries_the_piece_and_repeats(tmp_path, suffix):
    keys = {"game": "stapel", "view": "top", "size": "96x64", "animate": "place 5 b2"}
    for name in "ab" if suffix == "gif" else "a":
        figures.shot(output=tmp_path / f"{name}.{suffix}", **keys)
    assert len({path.read_bytes() for path in tmp_path.glob(f"*.{suffix}")}) == 1
    with Image.open(tmp_path / f"a.{suffix}") as film:
        first = film.convert("L").getpixel((51, 32))
        film.seek(film.n_frames - 1)
        assert (film.n_frames > 5, first > 150, film.convert("L").getpixel((51, 32)) < 110) == (
            True,
        ) * 3


def test_a_long_game_is_replayed_a_frame_a_move(monkeypatch):
    monkeypatch.setattr("tabletop.figures.films.MOST_FRAMES", 12)
    frames = plan(moves=STACK, replay=True, physics=True).frames
    assert [frame.is_marked for frame in frames] == [False] * 4 + [True]
    assert frames[-1].pieces == plan(moves=STACK, physics=True).shots[0].pieces


def test_a_secret_shows_only_to_its_seat():
    def pictures(seat, **keys):
        return {
            figures.shot(match, seat=seat, size="400x240", **keys).tobytes() for match in matches
        }

    game, matches = load_game("wheel-of-history"), []
    for last in (0, -1):
        match = Match(game, physics=False, manual_chance=True)
        match.play(match.legal_moves()[last])
        matches.append(match)
    owner = next(s for s in (0, 1) if matches[0].view(s).history != matches[1].view(s).history)
    keys = {"view": "top"}
    assert [len(pictures(seat, **keys)) for seat in (None, 1 - owner, owner)] == [1, 1, 2]
    with pytest.raises(BadInput, match="give a secret away"):
        plan(game="wheel-of-history", moves=ROUND, marks=[{"places": True}])


def test_printing_is_as_fine_as_the_picture_needs():
    made = plan(view="top", frame="Black 1", size="600x600")
    shot = made.shots[0]
    parts = {p.id: p.component.parts[0] for p in sharpened(shot.pieces, shot.camera, made.size)}
    assert (parts["Black 1"].sharpness, parts["White 1"].sharpness) == (28, None)


def test_the_call_and_the_command_agree_and_leave_the_match_alone(tabletop, tmp_path):
    match = played("stapel", "place 5 b2", physics=True)
    match.save(tmp_path / "g.tabletop")
    keys = {"size": "30x20 mm", "dpi": 100, "background": "white", "bearing": -10}
    figures.shot(match, tmp_path / "a.png", marks=[{"tick": "place 1 a1"}], **keys)
    flags = ["--size", "30x20 mm", "--dpi", 100, "--background", "white", "--set", "bearing=-10"]
    command = ["shot", tmp_path / "g.tabletop", "-o", tmp_path / "b.png", *flags, "--mark"]
    assert tabletop(*command, 'tick = "place 1 a1"') == (0, "", "")
    assert tabletop(*command, 'tick = "place 1 b2"')[0] == 1
    assert tabletop(*command, 'label = "Purple 1"')[0] == 2
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert match.history == ["place 5 b2"]
    with pytest.raises(BadInput, match="already set"):
        figures.shot(match, **STAPEL)
