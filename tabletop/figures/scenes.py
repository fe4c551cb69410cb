"""Sets a figure's table: starts its game or reads its layout, and plays its moves."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from tabletop.bots import make_bot, play_seated_bot
from tabletop.common.errors import BadInput
from tabletop.figures.spec import Figure, Panel
from tabletop.figures.values import Moves
from tabletop.layouts import Layout
from tabletop.match import campaigning, catalog, saving
from tabletop.match.referee import Referee
from tabletop.match.scripts import Script, play_script
from tabletop.match.terms import Terms, agree
from tabletop.model import Piece
from tabletop.prototypes.opening import layout_in, open_layout
from tabletop.prototypes.settings import is_prototype
from tabletop.store.campaigns import Campaign
from tabletop.tomlfiles import Node, read

Subject = Referee | Layout

_SEATS_AT_A_LAYOUT = 4


@dataclass(frozen=True)
class FigureScene:
    subject: Subject
    seat: int | None
    """Whose knowledge is shown. None is an onlooker's."""
    pieces: list[Piece]
    play: list[Piece] | None = None
    """What to frame, where the pieces have been arranged for the picture."""

    @property
    def players(self) -> int:
        subject = self.subject
        return subject.terms.players if isinstance(subject, Referee) else _SEATS_AT_A_LAYOUT

    def referee(self, needed_by: str) -> Referee:
        if not isinstance(self.subject, Referee):
            raise BadInput(f"{needed_by} needs a game, and this is a layout")
        return self.subject


@dataclass(frozen=True)
class _Branch:
    script: Script
    onward: dict[str, "_Branch"] = field(default_factory=dict)


class Director:
    """Remembers the games that it has played, since a file's figures often begin alike."""

    def __init__(self) -> None:
        self._openings: dict[tuple[object, str], _Branch] = {}
        self._warned: set[str] = set()

    def scenes(self, figure: Figure, subject: Subject | None = None) -> list[FigureScene]:
        """One for each panel."""
        scenes = []
        for panel, node in figure.panels:
            with node.blamed():
                subject = self._after(subject or self._opened(figure), panel, figure, node)
                scenes.append(_seen(subject, panel, figure.framing.view))
        return scenes

    def _opened(self, figure: Figure) -> Subject | Terms:
        start = _start(figure)
        for clash in start.clashes if isinstance(start, Layout) else ():
            if clash not in self._warned:
                self._warned.add(clash)
                logging.getLogger("tabletop").warning("tabletop: warning: %s", clash)
        return start

    def _after(self, start: Subject | Terms, panel: Panel, figure: Figure, node: Node) -> Subject:
        if isinstance(start, Layout):
            if panel.moves or panel.bots:
                raise BadInput("a layout has no rules, so no moves can be played in it")
            return start
        about = figure.about(node.get("moves"))
        if isinstance(start, Referee):
            referee = play_on(start, panel.moves, about) if panel.moves else start
        else:
            referee = self._from_the_start(start, panel.moves, about)
        return _after_bots(referee, panel.bots, panel.turns) if panel.bots else referee

    def _from_the_start(self, terms: Terms, moves: Moves, about: str) -> Referee:
        if (key := (terms.game, repr(terms))) not in self._openings:
            self._openings[key] = _Branch(Script(Referee.start(terms, manual_chance=True)))
        branch = self._openings[key]
        for place, move in _placed(moves, about):
            if move not in branch.onward:
                script = branch.script.copy()
                script.play(place, move)
                script.referee.forget_motions()  # which would be most of the memory
                branch.onward[move] = _Branch(script)
            branch = branch.onward[move]
        return branch.script.copy().finish()


def play_on(referee: Referee, moves: Moves, about: str) -> Referee:
    referee = referee.clone()
    play_script(referee, _placed(moves, about))
    return referee


def standing_at(referee: Referee, index: int, seat: int | None) -> list[Piece]:
    then = referee.clone()
    then.go_to(index)
    return then.pieces(seat)


def _placed(moves: Moves, about: str) -> list[tuple[str, str]]:
    return [(f"{about}: {file}" if file else about, move) for file, move in moves]


def _start(figure: Figure) -> Subject | Terms:
    origin, folder = figure.origin, figure.node.folder
    if origin.layout:
        is_inline = isinstance(origin.layout.value, dict)
        return layout_in(origin.layout) if is_inline else open_layout(read(origin.layout, Path))
    game = None
    if origin.game:
        with origin.game.blamed():
            typed, beside = read(origin.game, str), read(origin.game, Path)
            game = catalog.load_game(beside if catalog.is_game_folder(beside) else typed)
    if origin.save:
        if origin.players or origin.names or origin.options or origin.campaign:
            raise BadInput("players, names, options and campaign cannot change a saved game")
        return saving.read(origin.save)
    if game is None and is_prototype(folder):
        return open_layout(folder)
    if game is None and not catalog.is_game_folder(folder):
        raise BadInput("a figure needs a game, a save or a layout")
    game = game or catalog.load_game(folder)
    options = {key: node.value for key, node in origin.options.items()}
    terms = agree(game, origin.players, origin.seed or 0, options, origin.physics, origin.names)
    if origin.campaign is None:
        return terms
    if game.legacy is None or not os.path.isfile(origin.campaign):
        raise BadInput(f"{origin.campaign}: there is no such campaign of {game.title}")
    return campaigning.inherit(Campaign.open(origin.campaign), terms)


def _after_bots(referee: Referee, bot: str, turns: int | None) -> Referee:
    make_bot(bot := bot.strip().lower())
    referee = referee.clone()
    referee.amend(bots=(bot,) * referee.terms.players)
    referee.draw_by_seed()
    played = 0
    while referee.to_move is not None and played != turns:
        play_seated_bot(referee)
        played += 1
    return referee


def _seen(subject: Subject, panel: Panel, view: str) -> FigureScene:
    if isinstance(subject, Layout):
        return FigureScene(subject, None, subject.pieces)
    seat = panel.seat
    if seat == "mover":
        seat = subject.to_move if isinstance(subject.to_move, int) else None
    elif seat is None and (seated := re.fullmatch(r"seat([0-9]{1,3})", view.strip().lower())):
        seat = int(seated[1]) if int(seated[1]) < subject.terms.players else None
    if seat is not None and seat >= subject.terms.players:
        raise BadInput(f"there is no seat {seat}; they go from 0 to {subject.terms.players - 1}")
    return FigureScene(subject, seat, subject.pieces(seat))
