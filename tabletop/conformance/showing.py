"""Checks of what the window and the printer are given."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from random import Random

import numpy as np

from tabletop import figures
from tabletop.app.play.flick import AimedFlick
from tabletop.app.play.hand import Hand
from tabletop.app.play.places import MovePlace
from tabletop.common.errors import BadInput, CheckFailed, IllegalMove
from tabletop.conformance.subject import GameUnderTest, require
from tabletop.geometry.solids import corners_of
from tabletop.layouts.assemblies import check_printing
from tabletop.match.browsing import VisiblePiles
from tabletop.match.inventory import inventory_of
from tabletop.match.public import referee_of
from tabletop.match.referee import Referee
from tabletop.model.pieces import Piece
from tabletop.render.camera import Camera
from tabletop.rulebook.markdown import RulesText
from tabletop.rules.annotations import Annotation, Contour
from tabletop.rules.placing import Put
from tabletop.rules.state import State
from tabletop.rules.steps import Ask

_SCREEN = (1000, 700)
_MOVES_TRIED, _PIECES_TRIED = 60, 40


def speaks(subject: GameUnderTest) -> None:
    table = subject.game.table
    for match in subject.moments(7):
        referee = referee_of(match)
        ask = referee.question
        assert isinstance(ask, Ask)
        # A question asked in the open is shown as to an onlooker.
        for viewer in (ask.seat,) if ask.is_private(referee.state) else (ask.seat, None):
            known, pieces = referee.seen_by(viewer), referee.pieces(viewer)
            require(ask.prompt(known), f"{type(ask).__name__}.prompt gave no words.")
            for move in match.legal_moves()[:_MOVES_TRIED]:
                require(ask.label(known, move), f"{move!r} has no label.")
            names = Counter(piece.id for piece in pieces)
            for name, count in names.most_common(1):
                require(count == 1, f"lay_out gives {count} pieces the id {name!r}.")
            for name in table.hand(known, ask.seat) or () if viewer is not None else ():
                require(name in names, f"hand() names {name!r}, which lay_out does not.")
            for piece in Random(0).sample(pieces, min(len(pieces), _PIECES_TRIED)):
                table.describe(known, piece.id, piece.pose.position)
                for move in table.attempts(known, ask, piece.id, piece.pose.position):
                    table.gesture(known, ask, move)
            table.focus(known)
            table.focus_for(known, ask)
            _check_annotations(table.explain(known) or ())
            for move in match.legal_moves()[:_MOVES_TRIED]:
                _check_annotations(table.explain_move(known, ask, move))
            if viewer is not None:
                _offers_more(referee, pieces, known)
            for pile in VisiblePiles(referee, viewer).listed:
                is_within = sum(each.count for each in pile.known) <= pile.count
                require(is_within, f"contents() lists more in {pile.name!r} than its count.")
            for words in (*known.notes(), *map(known.about, range(match.players))):
                require(isinstance(words, str), f"notes() or about() gave {words!r}, not words.")


def _check_annotations(annotations: Iterable[Annotation]) -> None:
    for each in annotations:
        require(isinstance(each, Annotation), f"{each!r} is no Callout, Contour or Arrow.")
        if isinstance(each, Contour):
            is_level = len(each.points) > 2 and np.ptp(np.array(each.points)[:, 2]) < 1
            require(is_level, "A Contour needs three or more points, all at one height.")


def _offers_more(referee: Referee, pieces: list[Piece], known: State) -> None:
    """Shortcuts and greyed actions."""
    hand, names = Hand(referee, pieces, known), {piece.id for piece in pieces}
    ask = referee.question
    assert isinstance(ask, Ask)
    for move in filter(None, map(ask.parse, referee.legal_moves()[:_MOVES_TRIED])):
        for shortcut in move.shortcuts(known, ask):
            is_there = str(shortcut.piece) in names
            require(is_there, f"'{move}' has a shortcut by '{shortcut.piece}', a missing piece.")
    hand.playable()
    hand.barred()


def is_in_reach(subject: GameUnderTest) -> None:
    for match in subject.moments(7):
        referee = referee_of(match)
        assert isinstance(match.to_move, int)
        pieces, facing = referee.pieces(match.to_move), Camera(bearing=subject.game.table.bearing)
        hand, camera = Hand(referee, pieces), facing.framing(corners_of(pieces), _SCREEN)
        moves = [move for move in match.legal_moves() if move not in hand.buttons]
        for move in Random(0).sample(moves, min(len(moves), _MOVES_TRIED)):
            subject.look_at(match, move)
            if shot := hand.shot_of(move):
                _can_flick(hand, shot, referee)
                continue
            if isinstance(referee.question, Ask) and isinstance(referee.question.parse(move), Put):
                require(_can_put(hand, move, camera), f"Pointing at {move!r} finds another move.")
                continue
            place = hand.place_of(move)
            is_found = place and _arrives_at(hand, place, camera)
            require(is_found, f"Pointing at the place of {move!r} finds another move, or none.")


def _can_flick(hand: Hand, shot: AimedFlick, referee: Referee) -> None:
    again = hand.nearest_shot(shot.start, shot.flick)
    found = again.move if again else None
    require(found == shot.move, f"flick() reads the gesture of {shot.move!r} as {found!r}.")
    x, y, z = shot.start
    for east, north in ((1, 0), (0, 1), (-1, 0), (0, -1)):  # however wild, it has to be understood
        if wild := hand.nearest_shot((x + 900 * east, y + 900 * north, z), (east, north)):
            hand.label(wild.move)
            with suppress(IllegalMove):
                referee.legal_move(wild.move)


def _can_put(hand: Hand, move: str, camera: Camera) -> bool:
    hand.suggest(move)
    if not (putter := hand.putter) or not (place := hand.place_of(move)):
        return False
    [pixel] = camera.project(np.array([place.spot]), _SCREEN)
    hand.point(camera.ray(pixel, _SCREEN))
    hand.point(None)
    hand.put_back()
    return str(putter.put) == move


def _arrives_at(hand: Hand, place: MovePlace, camera: Camera) -> bool:
    """By pointing at the place, turning, flipping and cycling."""
    if place.to:
        hand.pick_up(place.piece)
        assert hand.grips is not None
        for _ in range(len(hand.grips.flips()) + 1):
            for _ in hand.grips.turns():
                if not hand.grips.suits(place):
                    hand.turn(anticlockwise=True)
            if not hand.grips.suits(place):
                hand.flip()
    [pixel] = camera.project(np.array([place.spot]), _SCREEN)
    hand.point(camera.ray(pixel, _SCREEN))
    is_found = place.move in [rival.move for rival in hand.rivals]
    hand.point(None)
    hand.put_back()
    return is_found


def prints(subject: GameUnderTest) -> None:
    shown = [piece for match in subject.moments(7) for piece in referee_of(match).pieces(0)]
    subject.look_at(None)
    boxed = inventory_of(referee_of(subject.finished))
    named = {each.component: each.name for each in boxed} | {p.component: p.id for p in shown}
    for component, name in named.items():
        try:
            check_printing(component)
        except BadInput as error:
            raise CheckFailed(f"On {name!r}, {error}") from None


def keeps_its_box(subject: GameUnderTest) -> None:
    fresh = referee_of(subject.start(physics=False))
    fresh.roll_all()
    box = inventory_of(fresh)
    require(box, "inventory() lists nothing.")
    require(inventory_of(referee_of(subject.finished)) == box, "inventory() differs between calls.")


def has_rules(subject: GameUnderTest) -> None:
    game = subject.game
    marks = {seat.mark for seat in game.seats}
    require(
        len(marks) == game.max_players, "Each seat needs a mark of its own, besides its colour."
    )
    RulesText(game)
    if (file := game.folder / "figures.toml").exists():
        figures.check(file)
