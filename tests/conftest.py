import os
import select
import signal
import socket
from types import SimpleNamespace

import pytest

from tabletop.system import memory

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# As in the command and its workers, where any call of trimesh's that needs SciPy fails.
memory.claim_process()
memory.load_trimesh()
pytest.register_assert_rewrite("helpers", "driver")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Autosaves, settings and pictures never reach the real ones."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data/tabletop")
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "pictures")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def tabletop(capsys):
    """Runs the command in this process, and gives its status, output and errors."""
    from tabletop.cli import run_command

    def run(*arguments):
        status = run_command([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(autouse=True)
def own_catalogue():
    """A folder that one test loads is not on the next one's shelf."""
    from tabletop.match import catalog

    before = set(catalog._loaded)
    yield
    for source in catalog._loaded.keys() - before - set(catalog.game_ids()):
        del catalog._loaded[source]


@pytest.fixture
def own_game(tabletop, tmp_path):
    """A folder from `tabletop new`, with `change(file, old, new)` to edit it."""
    folder = tmp_path / "fair-day"
    assert tabletop("new", folder)[0] == 0

    def change(file, old, new):
        text = (folder / file).read_text()
        assert old in text
        (folder / file).write_text(text.replace(old, new, 1))
        return f"{folder / file}:{text[: text.index(old)].count(chr(10)) + 1}"

    return SimpleNamespace(folder=folder, change=change)


@pytest.fixture
def trials_in_this_process(monkeypatch):
    """Changed files are tried with no limits, which spares starting a process for each."""
    monkeypatch.setattr("tabletop.workers.processes.run_apart", lambda job, _: job())
    monkeypatch.setattr("tabletop.workers.processes.limit_self", lambda *_: None)


@pytest.fixture
def ctrl_c():
    """Presses Ctrl+C, even in a background job, which starts out deaf to it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def server():
    """A port of the test's own, which tells whether anything has connected to it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{listener.getsockname()[1]}",
            was_called=lambda: bool(select.select([listener], [], [], 0)[0]),
        )
