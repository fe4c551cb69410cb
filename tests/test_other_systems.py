"""What differs on Windows and macOS, as far as it can be tried anywhere."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from helpers import ROOT

from tabletop.export import tts
from tabletop.store import database


def test_piped_output_is_utf_8_whatever_the_code_page(tabletop, tmp_path):
    path = tmp_path / "club.campaign"
    playing = ("run", "over-there", "--bots", "random", "--seed", 1, "--rules-only")
    assert tabletop(*playing, "--campaign", path, "--names", "José,日本")[0] == 0

    def run(*arguments):
        command = [sys.executable, "-m", "tabletop", "campaign", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, capture_output=True, env=environment)

    results = json.loads(run(path, "--json").stdout.decode("utf-8"))
    assert results[0]["names"] == ["José", "日本"]
    assert "José 日本" in run("José 日本").stderr.decode("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="there, these would be real places")
@pytest.mark.parametrize("name", [r"\\nas\club\José #1 100%.campaign", r"C:\Users\日本\a.campaign"])
def test_sqlite_is_handed_a_windows_path_letter_for_letter(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(database.address(PureWindowsPath(name), "rwc"), uri=True)) as made:
        made.execute("CREATE TABLE t (c)")
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("folder", "url"),
    [
        (PureWindowsPath(r"C:\Users\José M\a-files"), "file:///C:/Users/José M/a-files"),
        (PureWindowsPath(r"\\nas\club\a-files"), "file://///nas/club/a-files"),
        (PurePosixPath("/Users/José M/a-files"), "file:////Users/José M/a-files"),
    ],
)
def test_a_simulator_save_holds_raw_paths(folder, url):
    assert tts.local_url(folder) == url


def test_a_simulator_save_names_files_that_exist(tabletop, tmp_path):
    save = tmp_path / "José 100%.json"
    assert tabletop("export", "stapel", "--format", "tts", "-o", save)[0] == 0
    paths = re.findall(r'"file:///([^"]+)"', save.read_text("utf-8"))
    assert paths
    assert all(map(os.path.isfile, paths))


def test_no_shader_reverses_the_edges_of_a_smoothstep():
    """GLSL leaves that undefined. An edge may depend on `blur` or `soft`, which are positive."""
    source = "".join(file.read_text("utf-8") for file in (ROOT / "assets/shaders").rglob("*.*"))
    edges = re.findall(r"smoothstep\(([^,]+),([^,]+),", source)
    assert edges
    for low, high in edges:
        assert eval(f"{low} < {high}".strip(), {"blur": 0.5, "soft": 0.1}), (low, high)
