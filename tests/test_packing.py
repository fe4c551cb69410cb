import io
import itertools
import json
import math
import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh
from helpers import ROOT, bodies_in, mostly_slow

from tabletop import BadInput, kit
from tabletop.cli.dispatch import dispatch
from tabletop.lab import experiment_from, read_experiment, run_experiment
from tabletop.lab.ready import ready_experiments
from tabletop.match import catalog
from tabletop.model import Box, Component, Cylinder, Part, Pose, Sphere
from tabletop.packing import heaps, pack, pouring, write_report
from tabletop.packing.arranging import Item, packings
from tabletop.packing.boxes import USUAL, read_box
from tabletop.packing.grains import grain_of
from tabletop.packing.stacking import neatest
from tabletop.rules import Supply

HARBOUR = ROOT / "seeds/prototypes/harbour.csv"


def some(count, shape, made_of="beech", name="piece", pose=None):
    return Supply(name, Component(name, (Part(shape, made_of, pose or Pose()),)), count)


def cards(count):
    return Supply("cards", kit.card(()), count)


def assert_apart(blocks, box):
    """Each is a corner and a size."""
    for at, size in blocks:
        assert all(a >= -1e-3 and a + s <= b + 2e-3 for a, s, b in zip(at, size, box, strict=True))
    for (a, s), (b, t) in itertools.combinations(blocks, 2):
        assert min(min(a[n] + s[n], b[n] + t[n]) - max(a[n], b[n]) for n in range(3)) < 1e-3


def assert_valid(found):
    data = found.to_dict()
    assert_apart([(each["at"], each["size"]) for each in data["placed"]], data["box"]["size"])
    for tray in data["placed"]:
        wells = [(np.subtract(w["at"], tray["at"]), w["size"]) for w in tray["wells"]]
        assert_apart(wells, tray["size"])
        assert all(well["headroom"] >= 0 for well in tray["wells"])
    counts = (
        sum(each["count"] for each in data[key]) for key in ("placed", "left_out", "contents")
    )
    placed, left_out, whole = counts
    assert (placed + left_out, left_out == 0) == (whole, data["fits"])
    return data


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("290x290x70", (290, 290, 70)),
        ("29 x 29 x 7 cm", (290, 290, 70)),
        ("29,5 \u00d7 29,5 \u00d7 7 CM", (295, 295, 70)),
        ("29cm X 29cm X 70mm", (290, 290, 70)),
        ('11.5" x 11.5" x 2 3/4"', (292.1, 292.1, 69.85)),
        ("10 by 5 by 2 inches", (254, 127, 50.8)),
        ("290*290*70mm", (290, 290, 70)),
        ("290, 290, 70", (290, 290, 70)),
        ("29 29 7 cm", (290, 290, 70)),
        ("Large Square box", (290, 290, 70)),
        ([290, 290, "70 mm"], (290, 290, 70)),
    ],
)
def test_a_box_is_read_as_people_type_it(typed, size):
    assert read_box(typed).size == pytest.approx(size)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("290x290", "a width, a depth and a height"),
        ("290x290x70x5", "a width, a depth and a height"),
        ("290x0x70", "from 1 to 2,000 mm"),
        ("290x-5x70", "from 1 to 2,000 mm"),
        ("290x290x70 kg", "no unit of length"),
        ("290xx70", "has to be a number"),
        ("larg", "did you mean 'large'"),
        ("", "no usual box"),
    ],
)
def test_a_bad_box_is_explained(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_box(typed)


@pytest.mark.parametrize("seed", mostly_slow(range(40), *range(6)))
def test_nothing_overlaps_sticks_out_or_goes_missing(seed):
    rng = Random(seed)
    supplies = [cards(rng.randint(1, 200))] + [
        some(
            rng.choice([1, 1, 2, 7]),
            Box(rng.uniform(45, 320), rng.uniform(40, 150), rng.choice([0.4, 2, 3, 12, 35])),
            rng.choice(["cardboard", "beech", "felt"]),
            f"thing {n}",
        )
        for n in range(rng.randint(1, 6))
    ]
    box = [rng.uniform(100, 350), rng.uniform(100, 300), rng.uniform(20, 120)]
    found = pack(supplies, box, sleeves=rng.random() < 0.5)
    assert_valid(found)
    if found.height_needed:
        taller = pack(supplies, [*box[:2], found.height_needed], sleeves=bool(found.microns))
        assert taller.fits


@pytest.mark.parametrize("seed", mostly_slow(range(60), *range(10)))
def test_a_box_that_is_sawn_into_blocks_takes_them_back(seed):
    rng = Random(seed)
    box = tuple(rng.randint(60, 300) for _ in range(3))
    blocks = [list(box)]
    for _ in range(rng.randint(1, 6)):
        block = max(blocks, key=math.prod)
        side = block.index(max(block))
        offcut = [*block]
        offcut[side] = rng.randint(block[side] // 4, block[side] // 2)
        block[side] -= offcut[side]
        blocks.append(offcut)
    items = [Item((tuple(rng.sample(block, 3)),)) for block in blocks]
    packed = neatest(items, box, next(packings(items, box, 20_000 // len(items))))
    assert sorted(block.item for block in packed) == list(range(len(items)))
    assert_apart([(block.at, block.size) for block in packed], box)


@pytest.mark.parametrize(
    ("supplies", "box"),
    [
        ([some(27, Box(10, 10, 10))], (30, 30, 30)),
        ([cards(100)], (63, 88, 30)),
        ([cards(100)], (88, 30, 63)),
        ([cards(200)], (126, 88, 30)),
        ([some(54, Box(75, 25, 15))], (75, 75, 270)),
        ([some(4, Sphere(16))], (32, 32, 16)),
        ([some(4, Box(100, 60, 40))], (160, 160, 40)),  # only as a pinwheel
        ([some(1, Box(250, 250, 2), "cardboard"), some(4, Box(125, 125, 48))], (250, 250, 50)),
        ([some(1, Box(100, 40, 30), pose=Pose.from_angles(0, 0, 30))], (100.01, 40.01, 30.01)),
    ],
)
def test_an_exact_fit_fits_and_a_hair_less_does_not(supplies, box):
    assert assert_valid(pack(supplies, box))["fits"]
    assert not assert_valid(pack(supplies, [side - 0.1 for side in box]))["fits"]


def test_it_says_what_does_not_fit_and_by_how_much():
    board = some(1, Box(300, 280, 10), "plywood", "board")
    assert (
        "Board, at 300 \u00d7 280 \u00d7 10 mm, is 10 mm too long."
        in pack([board], "290x290x70").answer
    )
    found = pack([cards(100)], "65x90x24")
    assert "no room for Cards (20 of 100). The box would have to be 6 mm taller" in found.answer
    assert "unless they have a unit" in pack([board], "29x29x7").answer


def test_a_large_board_is_folded_no_more_than_it_must_be_and_it_says_so():
    board = [some(1, Box(500, 280, 2), "cardboard", "board")]
    found = pack(board, "290x290x70")
    assert "Folded to go in: Board (in half)" in found.answer
    assert sorted(found.to_dict()["placed"][0]["size"]) == [4, 250, 280]
    assert "Folded" not in pack(board, "500x290x70").answer
    assert not pack(board, "290x290x70", fold=False).fits


def test_sleeves_take_room_and_have_mass():
    bare, sleeved = (pack([cards(50)], "66x91x20", sleeves=each) for each in (False, True))
    assert "no room for sleeves" in bare.answer
    assert bare.grams == pytest.approx(50 * 63 * 88 * 0.3e-3, rel=0.01)
    assert sleeved.grams - bare.grams == pytest.approx(50 * 2 * 66 * 91 * 0.1 * 0.9e-3)
    assert (bare.fits, sleeved.fits, sleeved.height_needed) == (True, False, 30)


def test_the_smallest_usual_box_is_the_first_that_holds_it():
    supplies = [cards(300), some(1, Box(220, 150, 2), "cardboard")]
    first = next(box for box in USUAL if pack(supplies, box.name, tray=False).fits)
    assert pack(supplies, tray=False).box == first
    assert first.name == "book"


@pytest.mark.parametrize("seed", mostly_slow(range(3), 0))
def test_poured_spheres_pack_as_real_ones_do(seed):
    """Counted in the heap's core, a diameter clear of the walls, the floor and the top."""
    heap, side = ((grain_of((Part(Sphere(12), "glass"),)), 300),), 80
    poured = pouring.pour(heap, (side, side), Random(seed))
    centres = np.array([pose.position for pose in poured.poses])
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + 12 * np.eye(len(centres))
    assert gaps.min() > 0.96 * 12
    high = (side - 12, side - 12, centres[:, 2].max() - 18)
    points = np.random.default_rng(1).uniform(12, high, (8000, 3))
    share = (np.linalg.norm(points[:, None] - centres, axis=2) < 6).any(axis=1).mean()
    assert 0.56 < share < 0.64
    assert pouring.density(heap, (side, side), poured) == pytest.approx(share, abs=0.025)


@pytest.mark.slow
def test_thin_pieces_do_not_sink_into_each_other():
    heap = ((grain_of((Part(Cylinder(14, 4), "beech"),)), 100),)
    assert heaps.volume_of(heap) / (35 * 60 * pouring.pour(heap, (35, 60), Random(0)).level) < 0.62


def test_pours_are_remembered_by_shape_and_a_damaged_one_is_done_again(monkeypatch, tmp_path):
    pours, real = [], pouring.pour
    monkeypatch.setattr(pouring, "pour", lambda *given: pours.append(1) or real(*given))
    monkeypatch.setattr(heaps.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)

    def answer(name):
        monkeypatch.setattr(heaps, "_known", {})
        return pack([some(6, Box(9, 9, 9), name=name)], "small").answer

    first, count = answer("red"), len(pours)
    assert (answer("blue"), len(pours)) == (first, count)
    for path in (tmp_path / "pours").iterdir():
        path.write_text("1" + path.read_text())
    assert (answer("red"), len(pours)) == (first, 2 * count)


def test_the_tray_is_watertight_and_its_wells_are_where_the_report_says(tmp_path):
    found = pack(HARBOUR, "medium")
    write_report(found, tmp_path / "out")
    [placed] = [each for each in found.placements if each.wells]
    mesh = trimesh.load(io.BytesIO((tmp_path / "out/tray.stl").read_bytes()), "stl")
    assert (mesh.is_volume, bodies_in(mesh)) == (True, 1)
    assert sorted(mesh.extents) == pytest.approx(sorted(placed.block.size), abs=1e-3)
    assert mesh.volume * 1.24e-3 == pytest.approx(found.tray_grams, rel=1e-4)
    for well in placed.wells:
        (x, y), (width, depth, height) = well.at, well.size
        floor = mesh.extents[2] - height
        for corner in itertools.product((x, x + width), (y, y + depth), (floor, floor + height)):
            assert np.linalg.norm(mesh.vertices - corner, axis=1).min() < 1e-3
        if well.is_poured:  # with other luck than it was designed with
            assert pouring.pour(well.heap, (width, depth), Random(5)).top <= height
    assert_valid(found)


def test_the_command_reports_and_keeps_names_as_text(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bits.csv").write_text('Name,Quantity,Shape\n"=1+1 <b>&",3,cube\nFool,9,card\n')
    assert dispatch(["pack", "bits.csv", "--box", "5 x 5 x 2 in"]) == 0
    assert "It fits the 127 \u00d7 127 \u00d7 50.8 mm box" in capsys.readouterr().out
    folder = tmp_path / "bits-box"
    assert "=1+1 <b>&" in "".join(ElementTree.parse(folder / "layer-1.svg").getroot().itertext())
    assert "<b>" not in (folder / "report.html").read_text("utf-8")
    assert "'=1+1" in (folder / "wells.csv").read_text("utf-8")
    assert dispatch(["pack", "bits.csv", "--box", "50x50x50", "--json", "-o", "bits-box"]) == 1
    assert json.loads(capsys.readouterr().out)["left_out"] == [{"name": "Fool", "count": 9}]
    assert not (folder / "tray.stl").exists()
    assert dispatch(["pack", "bits.csv", "--box", "50x50"]) == 2


def test_the_lab_packs_what_is_in_a_bag_too():
    pieces = [
        {"name": "board", "shape": "box", "size": [80, 80, 2]},
        {"name": "cup", "shape": "box", "size": [80, 40, 40], "bag": True},
        {"name": "cubes", "shape": "box", "size": 8, "count": 8, "inside": "cup"},
    ]
    data = {"piece": pieces, "pack": {"box": [150, 100, 60]}, "trials": 3}
    found = run_experiment(experiment_from(data)).to_dict()
    assert "The 10 pieces" in found["answer"]
    assert "every well held its pieces in 3 of 3 trials" in found["answer"]
    with pytest.raises(BadInput, match="a width, a depth and a height"):
        experiment_from(data, {"pack.box": "10x10"})


@pytest.mark.slow
def test_the_ready_experiment_passes_the_labs_check():
    experiment = read_experiment(ready_experiments()["box-fit"], {"trials": 2})
    [case] = run_experiment(experiment).to_dict()["cases"]
    assert (case["check"], case["figures"]["fits"]["value"]) == ("held", 1)
    assert 0.56 < case["figures"]["density"]["value"] < 0.64


def test_too_much_is_refused():
    with pytest.raises(BadInput, match="up to 20,000 pieces"):
        pack([cards(20_001)])
    with pytest.raises(BadInput, match="no piece"):
        pack([])


@pytest.mark.parametrize("game", mostly_slow([each.id for each in catalog.all_games()], "stapel"))
def test_a_games_whole_box_is_packed(game, monkeypatch):
    """With a guess in place of each pour, since those are slow and tested above."""
    monkeypatch.setattr(
        heaps, "_measured", lambda h, w: (heaps.volume_of(h) / math.prod(w) * 2.2,) * 2
    )
    data = assert_valid(pack(game))
    assert data["fits"]
    if game == "squares-cubed":
        assert sum(each["count"] for each in data["contents"]) == 361


def test_a_piece_that_was_modelled_askew_is_squared_up():
    turned = Pose.at(3, 2, 1).turned(33) @ Pose(rotation=(0.2, 0.0, 0.0, 0.96**0.5))
    grain = grain_of((Part(Box(60, 12, 5), "beech", turned),))
    assert sorted(grain.size) == pytest.approx([5, 12, 60], abs=0.2)


@pytest.mark.slow
def test_a_users_own_parts_are_packed_by_a_process_of_its_own(tmp_path):
    """In which trimesh is loaded without SciPy."""
    command = ["pack", ROOT / "seeds/layouts/own-parts.toml", "-o", tmp_path / "box"]
    done = subprocess.run([sys.executable, "-m", "tabletop", *command], capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False)
