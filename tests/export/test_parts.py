import csv
import errno
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pytest
import trimesh
from helpers import ROOT, bodies_in

PEGBOARD = 'shape = "pegboard", rows = 2, columns = 3, staggered = false, spacing = 20'


def table(path):
    with path.open(encoding="utf-8-sig") as stream:
        return {next(iter(row.values())): row for row in csv.DictReader(stream)}


def paths_in(svg):
    """Their points, whose unit has to be the millimetre."""
    root = ElementTree.parse(svg).getroot()
    assert [f"{n}mm" for n in root.get("viewBox").split()[2:]] == [
        root.get("width"),
        root.get("height"),
    ]
    numbers = (re.findall(r"[\d.]+", path.get("d")) for path in root.iterfind(".//{*}path"))
    return [np.array(each, float).reshape(-1, 2) for each in numbers]


@pytest.mark.parametrize("name", ["shapes", "own-parts"])
def test_every_shape_is_watertight_and_stands_on_the_bed(export, name):
    folder = export(ROOT / f"seeds/layouts/{name}.toml", "stl", "parts")
    files = {row["File"] for row in table(folder / "bill-of-materials.csv").values()} - {""}
    assert files == {path.name for path in folder.glob("*.stl")}
    for file in files:
        mesh = trimesh.load_mesh(folder / file)
        assert (file, mesh.is_volume, mesh.bounds[0, 2]) == (file, True, pytest.approx(0, abs=1e-3))


def test_the_bill_has_counts_sizes_and_masses(layout, export):
    source = layout(
        'name = "red cube", shape = "box", width = "1 in", colour = "red", count = 3',
        'name = "blue cube", shape = "box", width = "1 in", colour = "blue", mass = 9',
        'name = "ring", shape = "tube", diameter = 20, bore = 10, height = 4, material = "glass"',
    )
    bill = table(export(source, "stl", "parts") / "bill-of-materials.csv")
    red, blue, ring = (bill[name] for name in ("red cube", "blue cube", "ring"))
    assert (red["File"], red["Count"], red["Width mm"]) == (blue["File"], "3", "25.4")
    assert float(red["Grams in all"]) == pytest.approx(3 * 2.54 * 1.6 * 1.6 * 0.7, abs=0.01)
    assert float(blue["Grams each"]) == 9
    assert float(ring["Volume cm3"]) == pytest.approx(math.pi * 0.75 * 0.4, rel=0.003)
    assert bill["Total"]["Count"] == "5"


@pytest.mark.parametrize("kerf", [0, 0.2])
def test_a_pegboard_is_cut_with_holes_and_a_kerf(layout, export, kerf):
    folder = export(layout(PEGBOARD), "stl", "parts", "--kerf", kerf)
    assert bodies_in(trimesh.load_mesh(folder / "pegboard.stl")) == 1
    wanted = np.array([(5 - kerf, 5 - kerf)] * 6 + [(80 + kerf, 60 + kerf)])
    drawing = ezdxf.readfile(folder / "pegboard.dxf")
    lines = list(drawing.modelspace())
    assert (drawing.units, {line.closed for line in lines}) == (ezdxf.units.MM, {True})
    sizes = [np.ptp(line.get_points("xy"), axis=0) for line in lines]
    assert np.array(sizes) == pytest.approx(wanted, abs=0.01)
    sizes = [np.ptp(path, axis=0) for path in paths_in(folder / "pegboard.svg")]
    assert np.array(sizes) == pytest.approx(wanted, abs=0.01)


def test_drawings_are_not_mirrored(layout, export):
    folder = export(
        layout('name = "wedge", points = [[0, 0], [40, 0], [0, 20]], height = 3'), "stl", "p"
    )
    [line] = ezdxf.readfile(folder / "wedge.dxf").modelspace()
    assert set(line.get_points("xy")) == {(2, 2), (42, 2), (2, 22)}
    [path] = paths_in(folder / "wedge.svg")
    assert set(map(tuple, path)) == {(2, 22), (42, 22), (2, 2)}


def test_a_games_pegs_fit_holes_in_its_board(export):
    folder = export("trixagon", "stl", "parts")
    assert trimesh.load_mesh(folder / "board.stl").euler_number == 2 - 2 * 19
    assert trimesh.load_mesh(folder / "peg.stl").extents == pytest.approx((6, 6, 36 + 15))
    assert table(folder / "cut-list.csv")["board"]["Holes"] == "19"


def test_a_new_export_replaces_the_old_and_nothing_else(layout, export, tabletop):
    folder = export(layout('shape = "sphere"'), "stl", "parts")
    (folder / "box.stl").write_text("mine")
    export(layout('shape = "d6"'), "stl", "parts")
    assert {path.name for path in folder.glob("*.stl")} == {"box.stl", "d6.stl"}
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for piece, flags, cause in (
        ('shape = "box"', (), "not from an earlier export"),
        (PEGBOARD, ("--kerf", 5), "too small for a kerf"),
    ):
        status, _, errors = tabletop(
            "export", layout(piece), "--format", "stl", "-o", folder, *flags
        )
        assert (status, cause in errors) == (2, True)
        assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_shape_that_touches_itself_is_still_watertight(layout, export):
    folder = export(layout(r'shape = "polyomino", picture = "##.\n#.#\n###"'), "stl", "parts")
    mesh = trimesh.load_mesh(folder / "polyomino.stl")
    assert (mesh.is_volume, mesh.volume) == (True, pytest.approx(7 * 20 * 20 * 10, rel=1e-3))


def test_a_full_disk_leaves_the_earlier_export(layout, export, tabletop, monkeypatch):
    folder = export(layout('shape = "box"'), "stl", "parts")
    before, source = (
        {p: p.read_bytes() for p in folder.iterdir()},
        layout('shape = "box", width = 9'),
    )
    write = Path.write_bytes

    def fill(path, data):
        if path.suffix == ".csv":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill)
    status, _, errors = tabletop("export", source, "--format", "stl", "-o", folder)
    assert (status, "No space left" in errors) == (2, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
