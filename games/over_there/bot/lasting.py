"""What the choices that outlast a game are worth: stars, benefits and stickers."""

from msgspec import structs

from ..rules.aftermath import Raze, Ruin, front_line, upgrading
from ..rules.armistice import redrawn
from ..rules.board import DISTANCE, Ground
from ..rules.components import Card, Stat
from ..rules.stars import OptionalStar, Star, sites
from ..rules.state import Battle

_STAR = 3.0  # as a benefit, for a whole claim to one
_DUG = 0.5  # of a claim, for a trench there
_CLEAR_GAIN = 1.1  # in claims, below which a pair of stars is not worth adding
_STICKERS = {"combat": 3, "range": 2.5, "move": 2, "rank": 1}
_RANK = {"charge": 3.2, "cover": 3.2, "brace": 3.2, "rally": 2.2, "scouts": 1}


def claim(state: Battle, ground: Ground, side: int, cell: int) -> float:
    """How much more a star there is that side's than the enemy's, game after game."""
    zone = ground.is_behind_line(side, cell) - ground.is_behind_line(1 - side, cell)
    dug = ground.has_trench(side, cell) - ground.has_trench(1 - side, cell)
    return zone * (0.6 if state.has_bare_stars else 1) + _DUG * dug


def star_worth(state: Battle, ask: Star, cell: int) -> float:
    """Declining is worth 0, so the first of an optional pair answers for both."""
    side = ask.seat
    is_wanted = state.armies[side].objective == "stars"

    def worth(site: int) -> float:
        ours, theirs = (
            min(DISTANCE[site][unit.cell] for unit in state.troops(s)) for s in (side, 1 - side)
        )
        return claim(state, state.ground, side, site) + (theirs - ours) / 10 + 0.3 * is_wanted

    if not isinstance(ask, OptionalStar):
        return worth(cell)
    second = max(worth(site) for site in sites(state, 1 - side) if site != cell)
    return worth(cell) + second - _CLEAR_GAIN


def ruin_worth(state: Battle, side: int, cell: int) -> float:
    """A city in ruins brings the war's end nearer, but no longer scores."""
    return -_STAR * claim(state, state.ground, side, cell) if cell in state.ground.stars else 1


def sticker_worth(state: Battle, side: int, card: Card, stat: Stat) -> float:
    worth = _RANK[card.kind] if stat == "rank" else _STICKERS[stat]
    return worth + card.corners + card.move / 4 + 2 * _is_wanted_at_the_front(state, side, card)


def _is_wanted_at_the_front(state: Battle, side: int, card: Card) -> bool:
    """A sticker lets a fresh leader start on the board (R3). One of each power is enough."""
    if not (card.is_leader and card.is_fresh):
        return False
    alike = (other for other in state.cards(side) if other.kind == card.kind)
    return all(other.is_fresh or other.is_destroyed for other in alike)


def benefit_worth(state: Battle, side: int, name: str) -> float:
    ground = state.ground
    match name:
        case "line":
            moved = structs.replace(ground, line=redrawn(state))
            return _position(state, moved, side) - _position(state, ground, side)
        case "tech":
            return 2.25 - 0.1 * len(state.war.nations[side].researched)
        case "upgrades":
            cards = (state.cards(side)[number] for number in upgrading(state, side).cards)
            return 1.5 + any(_is_wanted_at_the_front(state, side, card) for card in cards)
        case "trenches":
            return sum(0.3 + _STAR * _DUG * (c in ground.stars) for c in front_line(state, side))
    return max(ruin_worth(state, side, ruin.cell) for ruin in Ruin.legal(state, Raze(side)))


def _position(state: Battle, ground: Ground, side: int) -> float:
    """Of a line: its stars, its depth, and the trenches from which each side could start."""
    stars = sum(claim(state, ground, side, star) for star in ground.stars)
    rows = sum(ground.line) * (-1 if side else 1)
    ours, theirs = (sum(ground.has_trench(s, c) for c in ground.front(s)) for s in (side, 1 - side))
    return _STAR * stars + 0.2 * rows + 0.3 * (ours - theirs)
