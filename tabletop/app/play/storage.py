"""Where a game in the window is kept: its autosave, the player's own file, and its campaign."""

from collections.abc import Callable
from pathlib import Path

from tabletop.app import bests
from tabletop.app.autosaves import Autosave
from tabletop.app.data_folder import add_recent_file
from tabletop.common.errors import BadInput
from tabletop.match import campaigning, saving
from tabletop.match.referee import Referee
from tabletop.match.terms import Link


class Storage:
    def __init__(
        self, referee: Referee, path: Path | None, resumed: Path | None, warn: Callable[[str], None]
    ) -> None:
        """`path` is the player's own file, and `resumed` an autosave to go on in."""
        self._referee = referee
        self._warn = warn
        self.path = path
        self.autosave = Autosave(resumed)
        self.is_suspended = False
        """Nothing is autosaved for now, as in a guided game."""
        self.is_unrecorded = False
        """The game is over, but its campaign could not take it."""
        self._best: object = None
        """The last state of a game that became the player's best."""
        self._saved_as = saving.to_bytes(referee) if path else b""
        is_kept_elsewhere = (path or referee.to_move is None) and not self.autosave.path.exists()
        self._kept = referee.position if is_kept_elsewhere else None

    def follow_moves(self) -> None:
        """Autosave a new position, once anyone has decided anything."""
        referee = self._referee
        has_begun = any(position.by != "chance" for position in referee.positions[1:])
        if has_begun and referee.position is not self._kept:
            self.keep()

    def keep(self, changed: int | None = None) -> None:
        """Autosave now. `changed` is the index of an earlier position that has been altered."""
        referee = self._referee
        is_only_watched = all(referee.terms.bots) and not referee.terms.chapter
        had_a_person = is_only_watched and any(each.by is None for each in referee.played())
        if self.is_suspended or (is_only_watched and not had_a_person):
            return
        try:
            self._kept = None
            self.autosave.write(referee, changed)
            self._kept = referee.position
        except BadInput as error:
            self._warn(f"The game is not being autosaved. {error}")

    def save(self, path: Path) -> None:
        saving.write(self._referee, path)
        self.path, self._saved_as = path, saving.to_bytes(self._referee)
        add_recent_file(path)
        self.keep()

    def record_ending(self) -> None:
        try:
            campaigning.record_ending(self._referee)
        except BadInput as error:
            self.is_unrecorded = True
            self._warn(str(error))
        else:
            self.is_unrecorded = self._referee.terms.link is Link.AWAY
            self._warn("")
        self._keep_if_best()

    @property
    def is_new_best(self) -> bool:
        return self._best == self._referee.position.state

    def _keep_if_best(self) -> None:
        try:
            if bests.record(self._referee):
                self._best = self._referee.position.state
        except BadInput as error:
            self._warn(f"Your best could not be kept. {error}")

    def close(self) -> None:
        self.follow_moves()
        self._keep_if_best()  # its last move may still be running on the screen
        is_finished = self._referee.to_move is None and not self.is_unrecorded
        is_saved = is_finished and self._saved_as == saving.to_bytes(self._referee)
        self.autosave.close(is_finished, is_saved)
