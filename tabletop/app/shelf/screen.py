"""The shelf of games, with campaigns and unfinished games beside it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tabletop.app import settings, theme
from tabletop.app.autosaves import KeptTable, Unfinished
from tabletop.app.campaign_files import title_of
from tabletop.app.shelf.game_box import WIDTH, GameBox
from tabletop.app.shelf.lists import ShelfEntry, ShelfList
from tabletop.learning.guides import guide_file
from tabletop.match import catalog
from tabletop.match.campaigning import players_of
from tabletop.rules import counted, listed
from tabletop.rules.game import Game
from tabletop.store.campaigns import Campaign, Result

_GAP = 16
_WIDEST_LISTS = 410
_WHEN = "%d %b, %H:%M"


def describe(game: Unfinished) -> tuple[str, str]:
    title = _title_of(game.game)
    if game.chapter:
        title += f", game {game.chapter.number} of {title_of(Campaign(Path(game.chapter.path)))}"
    return (
        title,
        f"{', '.join(game.names)}, after {counted(game.moves, 'move')} ({game.when:{_WHEN}})",
    )


def _title_of(game_id: str) -> str:
    known = catalog.known_game(game_id, is_shipped=True)
    return known.title if known else game_id


class Shelf(QWidget):
    chosen = Signal(object)
    learnt = Signal(object)
    """A game whose guide is wanted."""
    challenged = Signal(object)
    """A game whose challenges are wanted."""
    opened = Signal(object)
    """The path of a save, an autosave, a table or a prototype."""
    discarded = Signal(object, str)
    """The path of an autosave, and what it holds."""
    chronicle_opened = Signal(object)
    played_on = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, GameBox] = {}
        """By what `load_game` takes."""
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        headings = ("Unfinished games", "Campaigns", "Prototypes", "Sandbox tables", "Recent files")
        self._lists = [ShelfList(heading) for heading in headings]
        self.unfinished, self.campaigns, self.prototypes, self.tables, self.recent = self._lists
        self.tools = QHBoxLayout()
        self.tools.addWidget(theme.label("Tabletop", "title"), 1)
        self.advice = theme.label(wrap=True)
        self.start_here = theme.button("", lambda: self.learnt.emit(self._advised), "primary")
        self._advised: Game[Any] | None = None
        self._lay_out()

    def _lay_out(self) -> None:
        advice = QHBoxLayout()
        advice.addWidget(self.start_here)
        advice.addWidget(self.advice, 1)
        games = QVBoxLayout()
        games.addLayout(advice)
        games.addSpacing(6)
        games.addLayout(self._grid)
        games.addStretch()
        centred = QHBoxLayout()
        centred.addStretch()
        centred.addLayout(games)
        centred.addStretch()
        lists = QVBoxLayout()
        lists.setSpacing(_GAP)
        for each in self._lists:
            lists.addWidget(each)
        lists.addStretch(1)
        self._beside = _scrolling(lists)
        both = QHBoxLayout()
        both.addWidget(_scrolling(centred), 1)
        both.addWidget(self._beside)
        column = QVBoxLayout(self)
        column.setContentsMargins(_GAP, 10, _GAP, 0)
        column.addLayout(self.tools)
        column.addLayout(both, 1)

    def list_games(self) -> None:
        """Adds any that have been loaded since."""
        new = {catalog.source_of(game): game for game in catalog.all_games()}
        new = {source: game for source, game in new.items() if source not in self.boxes}
        for source, game in new.items():
            self.boxes[source] = GameBox(game)
            self.boxes[source].clicked.connect(lambda _=False, game=game: self.chosen.emit(game))
            learn = self.boxes[source].learn
            learn.clicked.connect(lambda _=False, game=game: self.learnt.emit(game))
            challenges = self.boxes[source].challenges
            challenges.clicked.connect(lambda _=False, game=game: self.challenged.emit(game))
        self._advise()
        self._arrange()

    def _advise(self) -> None:
        """The first game on the shelf whose guide has not been followed."""
        learnt = settings.recall().learnt
        guided = (box.game for box in self._in_order() if guide_file(box.game))
        self._advised = game = next((each for each in guided if each.id not in learnt), None)
        self.start_here.setVisible(game is not None)
        if game is None:
            self.advice.setText("Take a game from the shelf.")
            return
        self.start_here.setText(f"Learn {game.title}".replace("&", "&&"))
        advice = "Try this next." if learnt else "New here? Start with this."
        self.advice.setText(f"{advice} A guided game teaches it in a few minutes.")

    def _in_order(self) -> list[GameBox]:
        return sorted(self.boxes.values(), key=lambda box: box.rank)

    def list_unfinished(self, games: list[Unfinished]) -> None:
        self._offer(self.unfinished, [self._kept(game.path, *describe(game)) for game in games])

    def list_tables(self, tables: list[KeptTable]) -> None:
        entries = [
            self._kept(
                t.path, t.title, f"{counted(t.pieces, 'piece')} ({t.when:{_WHEN}})", "Reopen"
            )
            for t in tables
        ]
        self._offer(self.tables, entries)

    def list_recent(self, paths: list[Path]) -> None:
        self._offer(self.recent, [self._file(path) for path in paths])

    def list_prototypes(self, paths: list[Path]) -> None:
        self._offer(self.prototypes, [self._file(path) for path in paths])

    def list_campaigns(self, campaigns: list[tuple[Campaign, list[Result]]]) -> None:
        self._offer(self.campaigns, [self._campaign(*each) for each in campaigns])

    def _file(self, path: Path) -> ShelfEntry:
        buttons: dict[str, Callable[[], object]] = {"Open": partial(self.opened.emit, path)}
        return ShelfEntry(path.name, str(path.parent), path, buttons)

    def _kept(self, path: Path, title: str, details: str, verb: str = "Resume") -> ShelfEntry:
        discard = partial(self.discarded.emit, path, f"{title}: {details}")
        return ShelfEntry(
            title, details, path, {verb: partial(self.opened.emit, path), "Discard": discard}
        )

    def _campaign(self, campaign: Campaign, results: list[Result]) -> ShelfEntry:
        games = f"{counted(len(results), 'game')} of {_title_of(results[0].game)}"
        details = f"{games}, with {listed(players_of(results))}"
        buttons: dict[str, Callable[[], object]] = {}
        if conclusion := results[-1].conclusion:
            details = f"{conclusion} {details}"
        else:
            buttons[f"Play game {len(results) + 1}"] = partial(self.played_on.emit, campaign)
        buttons["Chronicle"] = partial(self.chronicle_opened.emit, campaign)
        return ShelfEntry(title_of(campaign), details, campaign.path, buttons)

    def _offer(self, listing: ShelfList, entries: list[ShelfEntry]) -> None:
        listing.offer(entries)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        super().resizeEvent(event)

    def _arrange(self) -> None:
        for each in self._lists:
            each.setVisible(bool(each.entries))
        has_lists = any(each.entries for each in self._lists)
        beside = min(_WIDEST_LISTS, self.width() // 3) if has_lists else 0
        self._beside.setVisible(has_lists)
        self._beside.setFixedWidth(beside)
        columns = max(1, (self.width() - beside - 2 * _GAP - 10) // (WIDTH + _GAP))
        boxes = self._in_order()
        for number, box in enumerate(boxes):
            self._grid.removeWidget(box)
            self._grid.addWidget(box, *divmod(number, columns))
        for one, other in pairwise(each for box in boxes for each in (box, box.learn)):
            self.setTabOrder(one, other)


def _scrolling(layout: QLayout) -> QScrollArea:
    page, area = QWidget(), QScrollArea(widgetResizable=True)
    layout.setContentsMargins(0, 0, 4, _GAP)
    page.setLayout(layout)
    area.setWidget(page)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
