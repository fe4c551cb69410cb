"""A question's moves, sorted by how a hand makes them."""

from typing import Any

from msgspec import structs

from tabletop.app.play.flick import AimedFlick, Flicker
from tabletop.app.play.places import MovePlace
from tabletop.app.play.putting import Putter, putters_for
from tabletop.app.play.shortcuts import Shortcuts
from tabletop.match.barred import Barred, barred_actions
from tabletop.match.referee import Referee
from tabletop.model.pieces import Piece
from tabletop.model.pose import Vec2, Vec3
from tabletop.rules.placing import Put
from tabletop.rules.state import State
from tabletop.rules.steps import Ask
from tabletop.rules.table import Gesture


class SortedMoves:
    def __init__(self, referee: Referee, pieces: list[Piece], known: State | None = None) -> None:
        """`known` is the state that the pieces show, if not the asked seat's own."""
        ask = referee.question
        assert isinstance(ask, Ask)
        self._referee = referee
        self._ask: Ask[Any] = ask
        self._known = referee.seen_by(ask.seat) if known is None else known
        self._legal = set(referee.legal_moves())
        self._pieces = {piece.id: piece for piece in pieces}
        self._touches: list[MovePlace] = []
        self._puts: dict[str, list[MovePlace]] = {}
        self.buttons: list[str] = []
        """The legal moves that have buttons, as all do that no gesture makes."""
        self.flicker: Flicker | None = None
        self._carriers: dict[str, str] = {}
        self._putters: dict[str, list[Putter]] = {}
        for putter in putters_for(self._known, ask, pieces):
            self._putters.setdefault(str(putter.ground.piece), []).append(putter)
            self._puts[str(putter.ground.piece)] = []
        self._sort_moves()
        table = referee.game.table
        self.shortcuts = Shortcuts(table, self._known, ask, referee.legal_moves(), self._pieces)

    def label(self, move: str) -> str:
        return self._ask.label(self._known, move)

    def barred(self) -> list[Barred]:
        """The question's actions that are not allowed now."""
        return list(barred_actions(self._referee, self._known))

    def playable(self) -> set[str]:
        return {place.piece for place in (*self._touches, *self.shortcuts.places)} | set(self._puts)

    def _sort_moves(self) -> None:
        moves = (m for m in self._referee.legal_moves() if not isinstance(self._ask.parse(m), Put))
        gestures = {move: self._gesture(move) for move in moves}
        flicks = [move for move, gesture in gestures.items() if gesture and gesture.flick]
        if flicks and (shot := self.shot_of(flicks[len(flicks) // 2])):
            self.flicker = Flicker(shot, self.nearest_shot)
        places = [(m, self._place(m, g)) for m, g in gestures.items() if not (g and g.flick)]
        for move, place in places:
            if place and place.to:
                self._carriers[move] = place.piece
                self._puts.setdefault(place.piece, []).append(place)
        for move, place in places:
            is_touch = place is not None and not place.to and place.piece not in self._puts
            if place and is_touch:
                self._touches.append(place)
            if not place or place.is_button or not (place.to or is_touch):
                self.buttons.append(move)

    def place_of(self, move: str) -> MovePlace | None:
        return self._place(move, self._gesture(move))

    def shot_of(self, move: str) -> AimedFlick | None:
        if (gesture := self._gesture(move)) is None or gesture.flick is None:
            return None
        piece = self._pieces[gesture.piece]
        return AimedFlick(
            move, structs.replace(piece, pose=gesture.to or piece.pose), gesture.flick
        )

    def nearest_shot(self, start: Vec3, way: Vec2) -> AimedFlick | None:
        return self.shot_of(self._referee.game.table.flick(self._known, self._ask, start, way))

    def _gesture(self, move: str) -> Gesture | None:
        return self._referee.game.table.gesture(self._known, self._ask, move)

    def _place(self, move: str, gesture: Gesture | None) -> MovePlace | None:
        return MovePlace.of(move, gesture, self._pieces[gesture.piece]) if gesture else None

    def _attempts(self, piece: str, point: Vec3) -> list[MovePlace]:
        moves = self._referee.game.table.attempts(self._known, self._ask, piece, point)
        return [place for move in moves if (place := self.place_of(move))]
