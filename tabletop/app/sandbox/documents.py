"""Opening, watching and saving the sandbox's files. Reading is done in another process."""

import dataclasses
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from tabletop.app import dialogs
from tabletop.app.data_folder import add_recent_file
from tabletop.app.sandbox.autosave import TableAutosave
from tabletop.app.sandbox.launching import HANDED_OVER
from tabletop.app.sandbox.model_size import ModelSizeDialog
from tabletop.app.sandbox.view import SandboxView
from tabletop.app.watching import FileWatcher, Versions, versions_of
from tabletop.common.errors import BadInput
from tabletop.layouts.bare_models import SizeQuestion
from tabletop.model import Vec2
from tabletop.sandbox import files, handling
from tabletop.sandbox.files import Opened
from tabletop.sandbox.table import Tableau, middle_of


class Documents(QObject):
    changed = Signal()
    replaced = Signal()
    """Another table has been opened."""

    def __init__(self, view: SandboxView, opened: Opened) -> None:
        super().__init__(view)
        self._view, self._player = view, view.player
        self._autosave = TableAutosave(view)
        self.opened = opened = self._begin(opened)
        self._player.sandbox.autosave = opened.tableau.autosave
        self._unsaved: Callable[[], object] | None = None
        self._watcher = FileWatcher(self, is_busy=lambda: self._player.carry or view.worker.jobs)
        self._watcher.changed.connect(self._read_again)
        self._follow(opened)

    @property
    def saves_to(self) -> Path | None:
        """A file that someone typed is never written over unasked: it would lose their comments."""
        return self.opened.path if self.opened.is_ours else None

    def open(self, path: Path) -> None:
        self._read(path, self._replace)

    def open_once_sized(self, question: SizeQuestion) -> None:
        seats = len(self._player.sandbox.hands)
        self._ask(question, lambda opened: self._replace(files.seated(opened, seats)))

    def add(self, path: Path, at: Vec2 | None = None) -> None:
        """To what is on the table. A layout or a prototype added to an empty table is opened."""
        sandbox = self._player.sandbox
        if path.suffix.lower() in files.TABLES and not (
            sandbox.things or any(sandbox.hands) or self._view.worker.jobs
        ):
            self.open(path)
        else:
            self._read(path, partial(self._join, at or self._view.camera.target[:2]))

    def clear(self) -> None:
        self._view.act(partial(self._replace, Opened()))

    def start_again(self) -> None:
        self._view.act(partial(self._restart, "starting again", self.opened.tableau))

    def save(self, path: Path) -> None:
        def saved(opened: Opened) -> str:
            self._follow(opened)
            add_recent_file(path)
            return f"Saved as {path}"

        self._view.act(self._player.put_back)
        self._unsaved = job = partial(files.save, self._player.sandbox.tableau(), self.opened, path)
        self._view.send(f"Saving {path.name}", job, saved)

    def close(self) -> None:
        """Finishes any save, and keeps the table, so that closing the window loses nothing."""
        self._player.put_back()
        self._watcher.stop()
        is_saving = self._unsaved in self._view.worker.jobs
        self._view.worker.close()
        if self._unsaved and is_saving:
            with suppress(BadInput):
                self._unsaved()
        self._autosave.close()

    def _read(
        self, path: Path, then: Callable[[Opened], str], model_keys: Mapping[str, object] = {}
    ) -> None:
        def arrived(found: Opened | SizeQuestion) -> str:
            if isinstance(found, SizeQuestion):
                return self._ask(found, then)
            return "\n".join([then(found), found.remarks]).strip()

        job = partial(files.open_or_ask, path, model_keys)
        self._view.send(f"Reading {path.name}", job, arrived)

    def _ask(self, question: SizeQuestion, then: Callable[[Opened], str]) -> str:
        def answered(keys: dict[str, object]) -> None:
            self._read(question.path, then, {**question.keys, **keys})

        dialogs.show(ModelSizeDialog(self._view.window(), question, answered))
        return f"{question.path.name} needs a size."

    def _begin(self, opened: Opened) -> Opened:
        opened = self._autosave.begin(opened)
        path = opened.path
        if path and path.suffix.lower() in files.TABLES and not path.match(HANDED_OVER):
            add_recent_file(path)
        return opened

    def _replace(self, opened: Opened) -> str:
        self._autosave.write()
        opened = self._begin(opened)
        with self._player.doing("open"):
            self._player.sandbox.restore(opened.tableau)
        self._player.select([])
        self._player.zones, self._player.tried = [], None
        self._follow(opened)
        self._view.reset_view()
        self.replaced.emit()
        return f"Opened {opened.title}." if opened.title else ""

    def _join(self, at: Vec2, opened: Opened) -> str:
        if not opened.tableau.things:
            raise BadInput(f"{opened.path}: it puts nothing on the table")
        x, y, _ = middle_of(opened.tableau.things)
        things = [t.at(t.pose.moved(at[0] - x, at[1] - y)) for t in opened.tableau.things]
        with self._player.doing("add"):
            self._player.select(handling.add(self._player.sandbox, things))
        self._follow(
            dataclasses.replace(self.opened, materials=opened.materials | self.opened.materials)
        )
        return f"Added {opened.title}."

    def _reload(self, opened: Opened) -> str:
        sandbox = self._player.sandbox
        self._player.put_back()
        self._restart(
            "reload", files.refreshed(sandbox.tableau(), self.opened.tableau, opened.tableau)
        )
        is_ours = self.opened.is_ours and _version(opened) == self._saved
        self._follow(dataclasses.replace(opened, is_ours=is_ours))
        return f"Reloaded {opened.title}. Undo brings back the table as it was."

    def _restart(self, deed: str, tableau: Tableau) -> None:
        """At the same tilt, for trying one set-up after another."""
        sandbox = self._player.sandbox
        with self._player.doing(deed):
            sandbox.restore(structs.replace(tableau, tilt=sandbox.tilt, autosave=sandbox.autosave))

    def _follow(self, opened: Opened) -> None:
        self.opened = opened
        self._saved = _version(opened)
        self._autosave.sources[self._player.sandbox.autosave] = opened
        self._watcher.watch(lambda: opened.files)
        self.changed.emit()

    def _read_again(self) -> None:
        if self.opened.path:
            self._read(self.opened.path, self._reload, self.opened.model_keys)


def _version(opened: Opened) -> Versions:
    return versions_of([opened.path] if opened.path else [])
