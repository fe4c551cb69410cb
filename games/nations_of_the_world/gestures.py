"""How a hand makes each move, and which moves it might mean by touching a piece."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.model import Pose, Vec2, rectangle
from tabletop.rules import Ask, Gesture

from . import places
from .aftermath import Evolve, scarcest
from .box import MAT_NUMBERS
from .dealings import Bargain, offer_of
from .layout import (
    card_id,
    card_poses,
    fated_pose,
    hand_ids,
    mat_id,
    mat_stations,
    offered_places,
    post_top,
    station,
)
from .opening import TakeMat
from .places import on
from .proposals import Draft, Vote, read_fate
from .rounds import PickCard
from .state import Assembly, Fate
from .talks import SIDES, Clocked, Talk


def gesture(state: Assembly, ask: Ask[Assembly], move: str) -> Gesture | None:
    verb, _, word = move.partition(" ")
    if isinstance(ask, Draft):
        return _in_draft(state, move)
    if isinstance(ask, PickCard):
        return Gesture(card_id(state.board.index(word)))
    match verb:
        case "mat" | "act" | "trade" | "raid" | "swap":
            return Gesture(mat_id(MAT_NUMBERS[word]))
        case "aye" | "nay" | "promise":
            side = word or verb
            top = post_top(side).moved(z=state.count(side) * places.DISC_HEIGHT)
            return Gesture(f"post {side}", spot=top.position, is_button=not word)
        case "want":
            own_mat = mat_id(state.nations[ask.seat].mat)
            return Gesture(card_id(_uppermost(state, word)) if word in state.board else own_mat)
        case "ask":
            return Gesture(mat_id(state.nations[offer_of(state).to].mat))
        case "give":
            return _giving(state, ask.seat, word)
        case "pick":
            return Gesture(f"shift {word}")
        case "evolve" | "adopt" | "stick":
            return _sticking(state, ask.seat, move)
    return None


def _uppermost(state: Assembly, kind: str) -> int:
    """The space of the card of this kind that is least covered."""
    spaces = dict.fromkeys([*state.fates, *state.face_up()])
    return [space for space in spaces if state.board[space] == kind][-1]


def _putting(piece: str, to: Pose, target: Pose, size: Vec2) -> Gesture:
    return Gesture(piece, to, target.position, Pose(target.position).area(rectangle((0, 0), size)))


def _in_draft(state: Assembly, move: str) -> Gesture | None:
    if move.startswith("recall"):
        space = int(move.split()[1]) - 1
        corner = (1 - kit.MINI[0] / 2, kit.MINI[1] / 2 - 1, 0)  # which the next card leaves bare
        return Gesture(card_id(space), spot=card_poses(state)[space].point(corner))
    if not (chosen := read_fate(state, move)):
        return None
    space, fate = chosen
    count = list(state.fates.values()).count(fate)
    to = fated_pose(state, fate, count, count + 1)
    return _putting(card_id(space), to, *_target(state, fate))


def _target(state: Assembly, fate: Fate) -> tuple[Pose, Vec2]:
    if not isinstance(fate, int):
        return on(places.BOXES[fate]), places.BOX
    (x, y), (share_x, _) = station(state, fate)
    if not x:
        return on((x, y + 44)), (places.MAT[0], places.MAT[1] + 88)
    reach = x - share_x  # the mat, and the room beside it for its share
    return on((x - reach * 0.21, y)), (places.MAT[0] + abs(reach) * 0.42, places.MAT[1])


def _giving(state: Assembly, seat: int, kind: str) -> Gesture | None:
    cards = tuple(state.nations[seat].hand.cards)
    offered = offered_places(cards, tuple(offer_of(state).given))
    free = [n for n, card in enumerate(cards) if card == kind and n not in offered]
    place = free[0] if free else cards.index(kind)
    pose = places.in_hand(station(state, seat).mat, place, len(cards))
    corner = (2 - kit.MINI[0] / 2, kit.MINI[1] / 2 - 8, 0)
    return Gesture(hand_ids(state, seat)[place], spot=pose.point(corner))


def _sticking(state: Assembly, seat: int, move: str) -> Gesture:
    verb, *words = move.split()
    mat = station(state, seat).mat
    if verb == "evolve" and words[1] not in scarcest(state, seat):
        return Gesture(f"icon {words[1]}")  # it cannot even be picked up
    if verb == "evolve":
        slot = places.slot(int(words[0]) - 1, len(state.mat(seat).slots))
        piece, spot, size = f"icon {words[1]}", on(slot, 0, mat), (26.0, 30.0)
    elif verb == "adopt":
        piece, spot, size = f"agenda {words[0]}", on(places.AGENDA, 0, mat), places.AGENDA_STICKER
    else:
        space = places.SHIFT_SPACES[int(words[1]) - 1]
        piece, spot, size = f"shift {words[0]}", on(space), places.SHIFT_STICKER
    return _putting(piece, spot.moved(z=1.5), spot, size)


def attempts(state: Assembly, ask: Ask[Assembly], piece: str) -> Iterator[str]:
    sort, _, word = piece.partition(" ")
    if sort == "disc" and (side := state.ballots.get(int(word.split()[0]))):
        sort, word = "post", side
    kind = state.board[int(word) - 1] if sort == "card" else ""
    match ask, sort:
        case TakeMat(), "mat" if MAT_NUMBERS[word] in mat_stations(state):
            yield piece
        case Clocked(), "mat":
            yield f"act {word}"
        case PickCard(), "card":
            yield f"{ask.verb} {kind}"
        case Talk(), "card":
            yield f"want {kind}"
        case Talk(), "hand" if (seat := int(word.split()[0])) != ask.seat:
            yield f"raid {state.word(seat)}"
        case Talk() | Vote(), "post" if word in SIDES:
            yield word if isinstance(ask, Vote) else f"promise {word}"
        case Draft() | Vote(), "mat":
            yield f"trade {word}"
        case Draft(), "card" if int(word) - 1 in state.fates:
            yield f"recall {word}"
        case Bargain(), "hand" if piece in (own := hand_ids(state, ask.seat)):
            yield f"give {state.nations[ask.seat].hand.cards[own.index(piece)]}"
        case Evolve(), "icon" if word not in scarcest(state, ask.seat):
            yield f"evolve 1 {word}"
