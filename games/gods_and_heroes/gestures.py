"""How a hand makes each move, and what a hand at some point might be trying to do."""

import math
from collections.abc import Iterator

from tabletop.model import Pose, Vec2, Vec3, rectangle
from tabletop.rules import Ask, Gesture

from . import plan, sheets
from .creation import Join, Paint
from .figures import TROOP_HEIGHT
from .forms import FORM_NAMED, strokes
from .heroes import STATS
from .landscape import HEX, form_pose
from .layout import card_pose, form_id, ground_id, land_id, mat_pose, wonder_foot
from .legends import Raise
from .rules import Act, Turn, deed_of
from .settlement import Capital, Letter, Town
from .state import NOBODY, Age
from .world import CELL_NAMED, CELL_NAMES, slots

_NEAR_A_FORM = 30.0  # mm from the hand, within which a place for it may be meant


def _box(piece: str, on: Pose, spot: Vec2, size: Vec2, is_button: bool = False) -> Gesture:
    area = on.area(rectangle(spot, size))
    return Gesture(piece, None, on.point((*spot, 0)), area, is_button)


def _cell(state: Age, cell: int, is_button: bool = False) -> Gesture:
    spot, area = plan.surface(state, cell), plan.outline(state, cell)
    return Gesture(ground_id(state, cell), None, spot, area, is_button)


def gesture(state: Age, ask: Ask[Age], move: str) -> Gesture | None:
    land = state.players[ask.seat].land
    if isinstance(ask, Act):
        return _deed(state, ask, move)
    match move.split():
        case ["paint", *_]:
            form, mask = strokes()[move]
            return Gesture(form_id(land, form), plan.land_pose(state, land) @ form_pose(form, mask))
        case ["join", *_, sixths]:
            to = plan.joined_pose(slots(state.lands)[move[5:-2]], int(sixths))
            east, north, _ = to.position
            return Gesture(land_id(land), to, area=tuple((east + x, north + y, 0) for x, y in HEX))
        case ["found", name]:
            return _cell(state, CELL_NAMED[name])
        case ["letter", letter]:
            sheet = plan.in_front(state, 44).moved(z=sheets.MAT_HEIGHT)
            return _box("alphabet", sheet, sheets.LETTER_SPOTS[letter.upper()], sheets.LETTER_BOX)
        case ["draft" | "stay", card]:
            return Gesture(f"card {card}")
        case ["raise", card, stat]:
            spot, pose = sheets.STAT_SPOTS[STATS.index(stat)], card_pose(state, state.hero(card))
            return _box(f"card {card}", pose.moved(z=0.2), spot, sheets.STAT_BOX)
        case ["move", card, name]:
            return _march(state, card, CELL_NAMED[name])
        case ["take" | "pay" | "gift" | "give", kind]:
            return _well(state, ask.seat, kind)
        case ["ask", kind] if state.offer:
            return _well(state, state.offer.to, kind)
        case ["quarry"]:
            return _well(state, ask.seat, "stone")
        case ["mine" | "plead"]:
            return Gesture("die 0", is_button=True)
    return None


def _well(state: Age, seat: int, kind: str) -> Gesture:
    mat = mat_pose(state, seat).moved(z=sheets.MAT_HEIGHT)
    return _box(f"mat {seat}", mat, sheets.WELLS[kind], sheets.WELL, is_button=True)


def _march(state: Age, card: str, cell: int) -> Gesture:
    hero = state.hero(card)
    crowd = [other for other in state.heroes if other is hero or other.cell == cell]
    foot = plan.hero_spot(state, cell, crowd.index(hero), len(crowd))
    to = foot.moved(z=hero.troops * TROOP_HEIGHT)
    return Gesture(f"hero {card}", to, plan.surface(state, cell), plan.outline(state, cell))


def _deed(state: Age, ask: Act, move: str) -> Gesture | None:
    if move.startswith("wonder"):
        return _box("commons", wonder_foot(state), (0, 0), (72, 72), is_button=True)
    meant = deed_of(move, state.hero(ask.card))
    return meant and _cell(state, meant[1], is_button=not move.startswith("found"))


def attempts(state: Age, ask: Ask[Age], piece: str, point: Vec3) -> Iterator[str]:
    kind, *words = piece.split()
    cell = plan.cell_at(state, point)
    match ask:
        case Paint() if piece.startswith(f"form {state.players[ask.seat].land + 1} "):
            yield from _strokes_near(state, ask.seat, FORM_NAMED[words[1]], point)
        case Join() if piece == land_id(state.players[ask.seat].land):
            yield from (f"join {slot} {n}" for slot in slots(state.lands) for n in range(6))
        case Capital() | Town() if cell is not None:
            yield f"found {CELL_NAMES[cell]}"
        case Letter() if kind == "alphabet":
            near = plan.in_front(state, 44).inverse().point(point)[:2]
            spots = sheets.LETTER_SPOTS
            yield f"letter {min(spots, key=lambda letter: math.dist(spots[letter], near)).lower()}"
        case Raise() if kind == "card":
            east = point[0] - card_pose(state, state.hero(words[0])).position[0]
            yield f"raise {words[0]} {STATS[1 + (east > 9.5) - (east < -9.5)]}"
        case Turn() if kind == "hero" and cell is not None:
            hero = state.hero(words[0])
            can_go = hero.is_ready and hero.seat == ask.seat
            yield f"move {hero.card} {CELL_NAMES[cell]}" if can_go else f"stay {hero.card}"
        case Turn() if kind == "card":
            yield f"stay {words[0]}"
        case Act() if cell is not None:
            yield f"{_likeliest_deed(state, ask.seat, cell)} {CELL_NAMES[cell]}"
        case Act() if kind in ("commons", "wonder"):
            yield "wonder gold"


def _strokes_near(state: Age, seat: int, form: int, point: Vec3) -> Iterator[str]:
    near = plan.land_pose(state, state.players[seat].land).inverse().point(point)
    for move, (which, mask) in strokes().items():
        if which == form and math.dist(form_pose(form, mask).position, near) < _NEAR_A_FORM:
            yield move


def _likeliest_deed(state: Age, seat: int, cell: int) -> str:
    city = state.city_at(cell)
    if city and city.seat == NOBODY:
        return "negotiate"
    is_hostile = city.seat != seat if city else any(h.seat != seat for h in state.heroes_at(cell))
    return "attack" if is_hostile else "found"
