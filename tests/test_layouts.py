import copy
import json
import math
import re
import tomllib
from random import Random

import numpy as np
import pytest
from helpers import ROOT, SAMPLES, mostly_slow
from msgspec import structs
from PIL import Image

from tabletop.common.errors import BadInput
from tabletop.faces import draw_face
from tabletop.geometry.meshes import mesh_of
from tabletop.geometry.resting import bounds
from tabletop.geometry.solids import solid_of
from tabletop.layouts import Layout, layout_from, read_layout, reading, shapes, write_layout
from tabletop.layouts.descriptions import Art, Description, resized, sizes_of
from tabletop.layouts.game_pieces import pieces_of
from tabletop.layouts.layout import layout_of
from tabletop.layouts.placing import Place
from tabletop.match import catalog
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.model import Pose
from tabletop.model.material_sources import FIGURES, basis
from tabletop.model.materials import MATERIALS, material
from tabletop.physics.settle import settle
from tabletop.rules import Settling
from tabletop.tomlfiles import parse_toml

FUZZ = 200
SEEDS = sorted((ROOT / "seeds/layouts").glob("*.toml"))


def assert_same(read, written):
    assert [(p.id, p.component, p.mobility) for p in read] == [
        (p.id, p.component, p.mobility) for p in written
    ]
    for a, b in zip(read, written, strict=True):
        assert math.dist(a.pose.position, b.pose.position) < 1e-4
        assert a.pose.angle_to(b.pose) < 1e-4


@pytest.mark.parametrize("seed", SEEDS, ids=lambda path: path.stem)
def test_a_seed_is_written_and_read_back_the_same(seed, tmp_path):
    layout = read_layout(seed)
    write_layout(layout, tmp_path / "copy.toml")
    assert_same(read_layout(tmp_path / "copy.toml").pieces, layout.pieces)
    assert layout.warnings == []


@pytest.mark.parametrize("game", mostly_slow(catalog.game_ids(), "penterwaltz", "trixagon"))
def test_a_position_is_written_and_read_back_the_same(game, tmp_path):
    referee = Referee.start(agree(catalog.load_game(game)))
    write_layout(layout_of(referee, 0), tmp_path / "position.toml")
    assert_same(read_layout(tmp_path / "position.toml").pieces, referee.pieces(0))


def test_angles_give_a_pose_back_even_when_it_stands_on_end():
    rng = Random(1)
    for _ in range(300):
        pose = Pose.from_angles(
            *(rng.choice((0, 90, -90, 180, rng.uniform(-180, 180))) for _ in "xyz")
        )
        assert Pose.from_angles(*pose.angles()).angle_to(pose) < 1e-5


def test_an_override_changes_a_size_and_what_stands_on_it_follows():
    data = {"piece": [{"name": "base", "shape": "box"}, {"shape": "sphere"}]}
    ball = layout_from(data, {"piece.base.height": "1 in"}).pieces[1]
    assert ball.pose.position == pytest.approx((0, 0, 25.4 + 8))


def one(**keys):
    return layout_from({"piece": keys}).pieces[0]


def positions(*pieces):
    return [
        pytest.approx(p.pose.position, abs=0.01)
        for p in layout_from({"piece": list(pieces)}).pieces
    ]


def test_the_first_formats_sample_still_means_the_same():
    layout = read_layout(SAMPLES / "format-1/layout.toml")
    found = {
        p.id: pytest.approx((*p.pose.position, solid_of(p.component).mass.grams), abs=0.01)
        for p in layout.pieces
    }
    assert found == {
        "ramp": (0, 0, 12.68, 32.36),
        "sphere": (0, 23.52, 23.27, 2.68),
        "d8": (100, 0, 7.73, 3.35),
        "card 1": (200, 0, 10.15, 1.66),
        "card 2": (200, 0, 10.45, 1.66),
        "polyomino": (-100, 0, 2.5, 1.01),
        "outline": (-100, 50, 4, 0.56),
        "tube": (-100, 100, 6, 2),
        "skittle": (0, 150, 4, 4.89),
    }


@pytest.mark.parametrize(
    ("keys", "size", "volume"),
    [
        ({"shape": "box", "size": [10, 20, "3 cm"]}, (10, 20, 30), 6000),
        ({"shape": "cube", "size": 20}, (20, 20, 20), 8000),
        ({"shape": "disc", "diameter": 20, "thickness": 5}, (20, 20, 5), 500 * math.pi),
        ({"shape": "sphere", "diameter": 20}, (20, 20, 20), 4000 * math.pi / 3),
        ({"shape": "hollow cube", "width": 30, "wall": 3}, (30, 30, 30), 30**3 - 24 * 24 * 27),
        ({"shape": "prism", "sides": 6, "side": 20, "height": 10}, (40, 34.64, 10), 10392),
        ({"shape": "card"}, (63, 88, 0.3), 63 * 88 * 0.3),
        ({"picture": "#..\n###", "side": 19.05}, (57.15, 38.1, 10), 4 * 19.05**2 * 10),
        ({"picture": ["XXX", "X X", "XXX"]}, (60, 60, 10), 32000),
        ({"picture": "##./#.#/###"}, (60, 60, 10), 28000),
        ({"picture": ["#" * 7] * 3}, (140, 60, 10), 84000),
        ({"points": [[0, 0], [0, 30], [10, 10], [30, 0]]}, (30, 30, 8), 2400),
        ({"shape": "d4", "size": 16}, None, 16**3 * math.sqrt(3) / 8),
        ({"shape": "d8", "size": 16}, None, 16**3 * math.sqrt(3) / 2),
        ({"game": "Squares Cubed", "piece": "red token", "scale": "200%"}, (38.1,) * 3, 38.1**3),
    ],
)
def test_a_shape_has_the_size_and_volume_of_its_geometry(keys, size, volume):
    component = one(**keys, material="card").component
    assert solid_of(component).mass.grams * 1000 == pytest.approx(volume, rel=0.015)
    if size:
        assert np.ptp(bounds(component, Pose()), axis=0) == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_a_die_lies_flat_on_each_number_and_its_opposite_faces_add_up(sides):
    unturned = one(shape=f"d{sides}", stretch=1.3).component
    assert unturned.faces[0].normal == pytest.approx((0, 0, 1), abs=1e-9)
    for value in range(1, sides + 1):
        die = one(shape=f"d{sides}", size=18, shows=value, turn=25)
        assert die.component.face_up(die.pose).value == value
        assert bounds(die.component, die.pose)[:, 2] == pytest.approx([0, 18], abs=1e-4)
        if sides > 4:
            assert die.component.face_up(die.pose.turned(180, "x")).value == sides + 1 - value


def test_the_number_printed_on_top_of_a_die_is_its_value():
    for value in range(1, 21):
        die = one(shape="d20", shows=value)
        top = max(die.component.parts[1:], key=lambda film: (die.pose @ film.pose).position[2])
        assert int(top.top[0].text.rstrip(".")) == value


def test_any_shape_becomes_a_die_of_the_sides_that_it_can_rest_on():
    barrel = one(shape="prism", sides=5, side=12, height=14, numbered=True, shows=3)
    assert len(barrel.component.faces) == 7
    assert barrel.component.face_up(barrel.pose).value == 3
    leaning = one(points=[[0, 0], [10, 0], [60, 20]], numbered=True)
    assert len(leaning.component.faces) == 4  # it topples off its short side


def test_every_shape_of_the_seeds_rests_where_it_is_laid():
    for seed in SEEDS:
        # All but the marbles on the slope, and the deep decks, which are slow.
        laid = [
            p for p in read_layout(seed).pieces if not p.id.startswith(("marble", "card", "deck"))
        ]
        with settle([], laid, {}, Settling(seconds=0.3)) as settled:
            moved = {p.id: math.dist(p.pose.position, settled.pose(p.id).position) for p in laid}
        assert {name: far for name, far in moved.items() if far > 0.15} == {}


def test_a_piece_with_no_z_comes_down_on_what_is_beneath_it():
    assert positions(
        {"shape": "hollow cube", "width": 30, "wall": 2},
        {"shape": "sphere"},
        {"shape": "box", "size": 10, "at": [20, 0]},
        {"shape": "box", "size": 10, "at": [19, 0]},
        {"shape": "box", "size": 10, "at": [19, 0, 100]},
    ) == [(0, 0, 15), (0, 0, 10), (20, 0, 5), (19, 0, 35), (19, 0, 105)]


def test_on_works_in_the_frame_of_a_tilted_piece():
    ramp = {"name": "ramp", "shape": "box", "size": [50, 200, 10], "turn": [30, 0, 0]}
    slope, ball = layout_from(
        {"piece": [ramp, {"shape": "sphere", "on": "ramp", "at": [5, 60]}]}
    ).pieces
    assert (slope.pose.inverse() @ ball.pose).position == pytest.approx((5, 60, 13))


def test_copies_stack_step_or_fill_a_grid():
    cubes = {"shape": "box", "size": 10, "count": 3}
    assert positions(cubes) == [(0, 0, 5), (0, 0, 15), (0, 0, 25)]
    assert positions(cubes | {"step": [12, 1]}) == [(0, 0, 5), (12, 1, 5), (24, 2, 5)]
    assert positions(cubes | {"grid": 2}) == [(0, 0, 5), (11, 0, 5), (0, 11, 5)]
    assert positions(cubes | {"grid": [2, 1], "step": [20, 20]})[1:] == [(20, 0, 5), (0, 0, 15)]


def test_a_staggered_pegboard_is_symmetric():
    board = one(shape="pegboard", rows=3, columns=3, spacing=20).component
    pegs = {(p.pose.position[0], round(p.pose.position[1], 2)) for p in board.parts[1:]}
    outer = {(x, y) for x in (-20, 0, 20) for y in (-17.32, 17.32)}
    assert pegs == outer | {(-10, 0), (10, 0)}


def test_a_stated_mass_replaces_the_density():
    assert solid_of(one(shape="d20", mass="0.25 oz").component).mass.grams == pytest.approx(7.08738)


def test_a_redefined_material_reaches_usual_materials_and_game_pieces(tmp_path):
    pieces = [{"shape": "sphere"}, {"game": "beaverdam", "piece": "marble"}]
    layout = layout_from(
        {"piece": pieces}, {"material.Glass.friction": 0.9, "material.acrylic.density": 900}
    )
    made_of = [material(piece.component.parts[0].material) for piece in layout.pieces]
    assert [(each.friction, each.density) for each in made_of] == [(0.9, 2500), (0.3, 900)]
    write_layout(layout, tmp_path / "a.toml")
    assert_same(read_layout(tmp_path / "a.toml").pieces, layout.pieces)


def test_one_pieces_own_beech_is_not_saved_as_everyones(tmp_path):
    heavy = structs.replace(MATERIALS["beech"], density=900, name="beech")
    boxes = Description(shapes.Box(), "heavy", heavy), Description(shapes.Box(), "plain")
    write_layout(Layout(boxes), tmp_path / "a.toml")
    parts = [piece.component.parts[0] for piece in read_layout(tmp_path / "a.toml").pieces]
    assert [material(part.material).density for part in parts] == [900, 700]


def test_materials_may_be_shared_between_layouts(tmp_path):
    (tmp_path / "shop.toml").write_text('[material.MDF]\nlike = "cardboard"\ndensity = 750')
    (tmp_path / "a.toml").write_text(
        'materials = "shop.toml"\n[[piece]]\nshape = "box"\nmaterial = "mdf"'
    )
    layout = read_layout(tmp_path / "a.toml")
    assert material(layout.pieces[0].component.parts[0].material).density == 750
    assert layout.files == [tmp_path / "a.toml", tmp_path / "shop.toml"]


def test_a_description_can_be_resized_but_not_to_nonsense():
    disc = Description(shapes.Disc())
    assert sizes_of(resized(disc, diameter="1 in")) == {"diameter": 25.4, "height": 5}
    with pytest.raises(BadInput, match=r"from 0\.05 to 3,000 mm"):
        resized(disc, height=0)


@pytest.mark.parametrize("game", catalog.game_ids())
def test_every_piece_that_a_game_lists_can_be_named(game):
    listed = pieces_of(game)
    for name in list(listed)[:: max(1, len(listed) // 12)]:
        assert one(game=game, piece=name).component == listed[name]


def test_a_layout_never_loads_a_game_folder(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(BadInput, match="there is no game"):
        one(game=str(tmp_path / "mine"), piece="board")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('shape = "disc"\ndiamter = 3', "there is no key 'diamter'; did you mean 'diameter'?"),
        ('shape = "disc"\nheight = "3 inhc"', "'inhc' is no unit of length; did you mean 'inch'?"),
        ('shape = "disc"\nmaterial = "beach"', "no material 'beach'; did you mean 'beech'?"),
        ('shape = "disc"\ncolour = "crimsen"', "did you mean 'crimson'?"),
        ('name = "a"\nshape = "shpere"', "did you mean 'sphere'?"),
        ('name = "a"\nshap = "box"', "did you mean 'shape'?"),
        ('piece = "board"\ngame = "staple"', "did you mean 'stapel'?"),
        ('game = "stapel"\npiece = "blak 3"', "did you mean 'Black 3'?"),
        ('shape = "card"\nfront = { icon = "weat" }', "did you mean 'wheat'"),
        ('shape = "card"\nfront = { text = "A", font = "serf" }', "did you mean 'serif'?"),
        ('shape = "card"\nback = "gone.png"', "there is no file"),
        ('name = "a"\nfile = "gone.stl"', "there is no file"),
        ('shape = "disc"\non = "bse"', "did you mean 'base'?"),
        ('shape = "disc"\nname = "base"', "the name 'base' is taken"),
        ('shape = "disc"\nheight = 3 mm', 'put a number and its unit in quotes, like "16 mm"'),
        ('shape = "disc"\nheight = 3,5', "decimal point"),
        ('shape = "disc"\nheight = -3', "from 0.05 to 3,000 mm, not -3"),
        ('shape = "disc"\ncount = 2.5', "whole number"),
        ('shape = "disc"\nat = [1]', "at takes [x, y], or [x, y, z]"),
        ('shape = "disc"\nShape = "box"', "shape is given twice"),
        ('shape = "box"\nsize = [1, 2, 3, 4]', "size takes"),
        ('shape = "tube"\nbore = 16', "leaves no wall"),
        ('shape = "d6"\nshows = 7', "no face of this piece shows 7"),
        ('shape = "d6"\nfaces = [1, 2]', "needs 6 faces, not 2"),
        ('name = "a"\npicture = "#./.#"', "joined side to side"),
        ('name = "a"\npicture = "11/01"', "both '0' and '1'"),
        ('name = "a"\npoints = [[0, 0], [9, 9], [9, 0], [0, 9]]', "crosses itself at [4.5, 4.5]"),
        ('shape = "card"\nfront = "https://example.invalid/a.png"', "is on a network"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, lines, said):
    (tmp_path / "a.toml").write_text(
        f'[[piece]]\nname = "base"\nshape = "box"\n\n[[piece]]\n{lines}\n'
    )
    with pytest.raises(BadInput) as refusal:
        read_layout(tmp_path / "a.toml")
    assert str(refusal.value).startswith(f"{tmp_path / 'a.toml'}:7: ")
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("format = 2\nnew = 1", "needs a newer Tabletop"),
        ("\n", "the file is empty"),
        ("a = " + "[" * 5000, "nested deeper"),
        ('[[piece]]\nshape = "box"\ncount = 3000\n' * 2, "may have 5000 pieces"),
        ("[material.oka]\ndensity = 700", "did you mean 'oak'"),
        ("[material.oak]\ndensity = 0.7", "from 5 to 25,000 kg/m3"),
    ],
    ids=range(6),
)
def test_a_file_that_is_empty_too_new_or_past_a_limit_is_refused(tmp_path, text, said):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(BadInput, match=said):
        read_layout(tmp_path / "a.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_layout_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    typed = (
        '[[Piece]]\r\n\u00a0Shape = "Hollow_Cube"\r\nName = "caf\u00e9"\r\nColor = "Dark Red"\r\n'
    )
    (tmp_path / "a.toml").write_bytes(typed.encode(encoding))
    assert read_layout(tmp_path / "a.toml").pieces == [
        one(shape="hollow cube", name="caf\u00e9", colour="#8b0000")
    ]


def test_no_wrong_value_gets_past_reading_to_crash_later():
    rng = Random(5)
    wrong = [0, -1, 1e-7, 0.05, 2999, 1e30, "", "x", True, [], [0, 0], [[1]], {}, {"a": 1}]
    sample = tomllib.loads((SAMPLES / "format-1/layout.toml").read_text("utf-8"))
    refused = 0
    for _ in range(FUZZ):
        data = copy.deepcopy(sample)
        holder, key = rng.choice(list(slots(data)))
        holder[key] = rng.choice(wrong)
        try:
            pieces = layout_from(data).pieces
        except BadInput:
            refused += 1
            continue
        for piece in pieces:
            assert 0 < solid_of(piece.component).mass.grams < math.inf
            for part in piece.component.parts:
                assert np.isfinite(mesh_of(part.shape).vertex_normals).all()
                draw_face(part.top, (-9, -9), (9, 9), (4, 4))
    assert 0.5 * FUZZ < refused < FUZZ


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


def test_a_position_saved_by_the_command_is_pictured_as_the_game_is(tabletop, tmp_path):
    moves = ("--moves", ROOT / "seeds/stapel.moves")
    assert tabletop("layout", "stapel", *moves, "-o", tmp_path / "a.toml") == (0, "", "")
    view = ("--size", "160x120", "--set", "fit=all")  # since a layout has no play to frame
    tabletop("shot", "stapel", *moves, *view, "-o", tmp_path / "game.png")
    tabletop("shot", tmp_path / "a.toml", *view, "-o", tmp_path / "layout.png")
    game, saved = (np.asarray(Image.open(tmp_path / f"{n}.png"), int) for n in ("game", "layout"))
    assert np.abs(game - saved).mean() < 0.05 < game.std()


def test_a_saved_position_keeps_a_secret_from_an_onlooker(tabletop, tmp_path):
    def saved(*seat):
        moves = ("--moves", tmp_path / "moves")
        tabletop("layout", "squares-cubed", *moves, *seat, "-o", tmp_path / "a.toml")
        return (tmp_path / "a.toml").read_text()

    (tmp_path / "moves").write_text("first red, key red, take new, reveal black")
    assert ("black cube" in saved(), "black cube" in saved("--seat", 0)) == (False, True)


def test_the_commands_list_pieces_and_materials(tabletop):
    status, listed, _ = tabletop("layout", ROOT / "seeds/layouts/parts/cup.stl", "--json")
    assert (status, json.loads(listed)["pieces"][0]["size"]) == (0, [50, 50, 36])
    assert "Black 3" in tabletop("pieces", "stapel")[1]
    glass = json.loads(tabletop("materials", "--json")[1])["materials"]["glass"]
    assert (glass["density"]["basis"][:3], glass["friction"]["basis"]) == ("CRC", "estimate")
    assert "is for a game" in tabletop("layout", SEEDS[0], "--players", 3)[2]
    assert "a layout has no rules" in tabletop("run", SEEDS[0])[2]


def test_the_docs_give_each_material_as_it_is():
    page = (ROOT / "docs/designers/materials.md").read_text("utf-8")
    for name, each in MATERIALS.items():
        cells = (f"{getattr(each, figure):g} ({basis(name, figure)})" for figure in FIGURES)
        assert f"| `{name}` | {' | '.join(cells)} |" in page


def test_the_docs_name_every_shape_and_key_and_their_examples_read():
    page = (ROOT / "docs/designers/layouts.md").read_text("utf-8")
    kinds = (*shapes.SHAPES.values(), Art, Place, reading._Piece)
    words = {*shapes.SHAPES, *(key for kind in kinds for key in kind.__struct_fields__)}
    assert {word for word in words if f"`{word}" not in page} == set()
    for name in ("layouts", "materials", "mechanisms"):
        text = (ROOT / f"docs/designers/{name}.md").read_text("utf-8")
        for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL):
            layout = layout_from(parse_toml(example, folder=ROOT / "seeds/layouts"))
            assert layout.pieces or layout.materials or layout.snapping.points
