"""The pieces for a state."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from tabletop import kit
from tabletop.model import Piece, Pose

from . import figures, plan, sheets
from .figures import BLOCK_HEIGHT, TROOP_HEIGHT
from .forms import FORMS, terrain_of
from .grid import AREA, CENTRES, TRIANGLE_AT, apex, in_mm, turned
from .heroes import Hero
from .landscape import FORM_HEIGHT, LAND_HEIGHT, RELIEF, form_pose, form_tile, hex_tile, relief
from .palette import CREAM, GOODS, colour_of
from .sheets import MAT_HEIGHT
from .state import NOBODY, Age, City
from .world import CELL_NAMES, Land, land_of

RED_DIE = kit.die("#7c2430", CREAM)

CUBE = 8.0
_MOST_CUBES = 24  # of one kind on a mat, whose counter gives the true number
_RELIEF_VARIANTS = 4


class Stack(NamedTuple):
    """The troops of a city, or those of a hero with its figure on top."""

    name: str
    seat: int
    cell: int
    troops: int
    foot: Pose
    hero: Hero | None = None


def land_id(land: int) -> str:
    return f"land {land + 1}"


def form_id(land: int, form: int) -> str:
    return f"form {land + 1} {FORMS[form].name}"


def city_id(cell: int) -> str:
    return f"city {CELL_NAMES[cell]}"


def pieces(state: Age) -> Iterator[Piece]:
    yield from _map(state)
    for city in state.cities:
        yield from _city(state, city)
    if state.phase == "settling":
        taken = "".join(land.letter for land in state.lands)
        yield Piece("alphabet", sheets.alphabet(taken), plan.in_front(state, 44), "fixed")
    if state.phase in ("draft", "play", "legends"):
        yield from _armies(state)
        yield from _mats(state)
        yield from _cards(state)
        yield from _commons(state)


def _map(state: Age) -> Iterator[Piece]:
    seats = {player.land: seat for seat, player in enumerate(state.players)}
    built = {city.cell for city in state.cities}
    trodden = {hero.cell for hero in state.heroes}
    for index, land in enumerate(state.lands):
        pose = plan.land_pose(state, index)
        yield from _land(index, land, pose, seats.get(index, NOBODY), state.phase == "painting")
        for cell, whole, cleared in _reliefs(index, land, pose):
            if cell not in built:
                yield cleared if cell in trodden else whole


@lru_cache(maxsize=64)
def _land(index: int, land: Land, pose: Pose, seat: int, is_painting: bool) -> list[Piece]:
    is_waiting = land.centre is None and not is_painting
    tile = hex_tile(colour_of(seat), land.painting if is_waiting else ())
    laid = [Piece(land_id(index), tile, pose, "fixed")]
    for form, mask in enumerate(land.painting):
        if mask or (is_painting and land.centre is None):
            spare = Pose.at(*plan.LOOSE_FORMS[form], FORM_HEIGHT / 2)
            at = pose @ (form_pose(form, mask) if mask else spare)
            laid.append(Piece(form_id(index, form), form_tile(form), at, "fixed"))
    return laid


@lru_cache(maxsize=64)
def _reliefs(index: int, land: Land, pose: Pose) -> list[tuple[int, Piece, Piece]]:
    """Each cell that has relief, with its relief whole and cleared."""
    found = []
    for triangle, terrain in enumerate(terrain_of(land.painting)):
        if terrain in RELIEF:
            centre, name = CENTRES[triangle], f"relief {index + 1} {triangle}"
            spot = Pose.at(*in_mm(centre), LAND_HEIGHT + FORM_HEIGHT)
            at = pose @ spot.turned(120 * triangle + 180 * (apex(centre) < 0))
            whole, cleared = (
                Piece(name, relief(terrain, triangle % _RELIEF_VARIANTS, is_cleared), at, "held")
                for is_cleared in (False, True)
            )
            found.append((index * AREA + TRIANGLE_AT[turned(centre, land.sixths)], whole, cleared))
    return found


def _city(state: Age, city: City) -> Iterator[Piece]:
    centre = state.world.centres[city.cell]
    tile = figures.city_tile(city.name, city.letters, city.is_capital, apex(centre))
    at = Pose.at(*in_mm(centre), plan.floor_of(state, city.cell))
    yield Piece(city_id(city.cell), tile, at, "fixed")
    if city.seat != NOBODY or city.is_capital:
        letter = "" if city.seat == NOBODY else state.letter(city.seat)
        pole = plan.towards_corner(state, city.cell, 0 if apex(centre) > 0 else 2, 18.8)
        flag = figures.flag(city.seat, letter, city.is_capital)
        yield Piece(f"flag {CELL_NAMES[city.cell]}", flag, pole, "held")


def stacks(state: Age) -> Iterator[Stack]:
    if state.phase in ("painting", "joining", "settling"):
        return
    crowds: dict[int, list[Hero]] = {}
    for hero in state.heroes:
        if hero.seat != NOBODY:
            crowds.setdefault(hero.cell, []).append(hero)
    for cell, crowd in crowds.items():
        for place, hero in enumerate(crowd):
            foot = plan.hero_spot(state, cell, place, len(crowd))
            yield Stack(hero.card, hero.seat, cell, hero.troops, foot, hero)
    for city in state.cities:
        foot = plan.garrison_spot(state, city.cell, len(crowds.get(city.cell, ())))
        yield Stack(CELL_NAMES[city.cell], city.seat, city.cell, city.troops, foot)


def _armies(state: Age) -> Iterator[Piece]:
    for name, seat, _, troops, foot, hero in stacks(state):
        yield from kit.stack(f"troop {name}", figures.troop(seat), TROOP_HEIGHT, troops, foot)
        if hero:
            figure = figures.hero_figure(hero.card, seat, state.heroes_of(seat).index(hero) + 1)
            yield Piece(f"hero {hero.card}", figure, foot.moved(z=troops * TROOP_HEIGHT))


def mat_pose(state: Age, index: int) -> Pose:
    return plan.mat_poses(state.lands, len(state.players))[index]


def _mats(state: Age) -> Iterator[Piece]:
    for seat, player in enumerate(state.players):
        pose, land = mat_pose(state, seat), state.home(seat)
        mat = sheets.player_mat(seat, player.name, land.letter, land.name)
        yield Piece(f"mat {seat}", mat, pose, "fixed")
        for kind, count in player.stock.items():
            yield from _stock(seat, pose, kind, count)


@lru_cache(maxsize=512)
def _stock(seat: int, mat: Pose, kind: str, count: int) -> list[Piece]:
    well, pitch = mat.moved(*sheets.WELLS[kind], MAT_HEIGHT), CUBE + 0.4
    laid = [Piece(f"count {seat} {kind}", sheets.counter(count), well.moved(8, -9, 0.2), "held")]
    cube = kit.block((CUBE, CUBE, CUBE), GOODS[kind][0])
    for n in range(min(count, _MOST_CUBES)):
        at = well.moved(pitch * (n % 4 - 1.5), 11 - pitch * (n // 4 % 2), CUBE * (n // 8 + 0.5))
        laid.append(Piece(f"cube {seat} {kind} {n}", cube, at, "fixed"))
    return laid


def card_pose(state: Age, hero: Hero) -> Pose:
    if hero.seat == NOBODY:
        return plan.draft_pose(state, state.heroes.index(hero)).moved(z=kit.CARD_THICKNESS / 2)
    spot = sheets.CARD_SPOTS[state.heroes_of(hero.seat).index(hero)]
    return mat_pose(state, hero.seat).moved(*spot, MAT_HEIGHT + kit.CARD_THICKNESS / 2)


def _cards(state: Age) -> Iterator[Piece]:
    for hero in state.heroes:
        at = card_pose(state, hero)
        yield Piece(f"card {hero.card}", sheets.hero_card(hero.card, hero.legend), at, "fixed")
        if hero.seat != NOBODY:
            disc = figures.number_disc(hero.seat, state.heroes_of(hero.seat).index(hero) + 1)
            yield Piece(f"number {hero.card}", disc, at.moved(-22, 17, 1.15), "fixed")
        if hero.has_boat:
            yield Piece(f"boat {hero.card}", figures.boat_token(), at.moved(22, 17, 1.65), "fixed")


def wonder_foot(state: Age) -> Pose:
    return mat_pose(state, -1).moved(*sheets.WONDER_SPOT, MAT_HEIGHT)


def _commons(state: Age) -> Iterator[Piece]:
    yield Piece("deeds", sheets.deed_list(state.tuning), mat_pose(state, -2), "fixed")
    yield Piece("commons", sheets.commons(tuple(state.victors)), mat_pose(state, -1), "fixed")
    tray = mat_pose(state, -1).moved(*sheets.TRAY_SPOT, MAT_HEIGHT)
    yield Piece("tray", kit.dice_tray(), tray, "fixed")
    ivory, red = kit.thrown("die", state.dice, tray)
    yield from (ivory, structs.replace(red, component=RED_DIE))
    for level, seat in enumerate(state.wonder):
        at = wonder_foot(state).moved(z=(level + 0.5) * BLOCK_HEIGHT)
        yield Piece(f"wonder {level}", figures.wonder_block(level, seat), at)


def ground_id(state: Age, cell: int) -> str:
    return city_id(cell) if state.city_at(cell) else land_id(land_of(cell))
