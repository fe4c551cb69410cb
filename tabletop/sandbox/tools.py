"""The tools that act on things. Menus, buttons, keys and hints are all made from this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from tabletop.common.errors import BadInput
from tabletop.rules import counted
from tabletop.sandbox import (
    columns,
    dealing,
    decks,
    forces,
    gathering,
    grouping,
    handling,
    joining,
    mechanisms,
    overlaps,
    spreading,
    tries,
)
from tabletop.sandbox.carrying import Handful
from tabletop.sandbox.dealing import is_pile
from tabletop.sandbox.handling import turn_about
from tabletop.sandbox.player import JOINED, LOCKED, Player
from tabletop.sandbox.things import Thing

TURN = 15  # degrees
SPIN = 3.0  # turns a second

Things = Sequence[Thing]


@dataclass(frozen=True)
class Tool:
    name: str
    key: str
    suits: Callable[[Thing], bool]
    act: Callable[[Player, Things], str | None]
    """May give something to tell the player."""
    fewest: int = 1
    in_the_air: bool = False
    """Whether it works on what is being carried."""
    keeps_joints: bool = False
    """If not, it is refused for part of a mechanism."""

    def targets(self, player: Player, things: Things) -> list[Thing]:
        suited = [thing for thing in things if self.suits(thing)]
        is_usable = len(suited) >= self.fewest and (self.in_the_air or not player.carry)
        return suited if is_usable else []

    def use(self, player: Player, things: Things) -> str | None:
        if not (suited := self.targets(player, things)):
            if self.suits is _is_free and things and all(thing.is_locked for thing in things):
                raise BadInput(LOCKED)
            return None
        joined = mechanisms.among(player.carry.things) if player.carry else player.sandbox.joined
        if not self.keeps_joints and joined.keys() & {thing.id for thing in suited}:
            raise BadInput(JOINED)
        if player.carry:
            return self.act(player, suited)
        with player.doing("deal" if self in DEALS else self.name.lower()):
            return self.act(player, suited)


def _is_free(thing: Thing) -> bool:
    return not thing.is_locked


def _can_move(thing: Thing) -> bool:
    return thing.piece.mobility == "loose" and not thing.is_deck


def _can_roll(thing: Thing) -> bool:
    return not (thing.is_locked or thing.is_deck or thing.is_bag or _is_counter(thing))


def _is_counter(thing: Thing) -> bool:
    return thing.items[0].count is not None


def _turn(degrees: float, player: Player, things: Things) -> None:
    if player.carry:
        player.carry.turn(turn_about("up", degrees))
    else:
        handling.turn(player.sandbox, things, degrees)


def _flip(player: Player, things: Things) -> None:
    if player.carry:
        player.carry.flip(player.bearing)
    else:
        handling.flip(player.sandbox, things, player.bearing)


def _tip(player: Player, things: Things) -> None:
    if player.carry:
        player.carry.turn(handling.tipping(things[0], player.bearing))
    else:
        handling.tip(player.sandbox, things, player.bearing)


def _roll(player: Player, things: Things) -> None:
    handling.roll(player.sandbox, things)
    player.rolled = [thing.id for thing in things if thing.component.faces]
    player.tried = tries.launched(player.sandbox, [thing.id for thing in things], "roll")


def _drop(player: Player, things: Things) -> None:
    if not player.carry:
        player.carry = Handful(player.sandbox, handling.with_partners(player.sandbox, things))
    player.let_fall()


def _spin(player: Player, things: Things) -> None:
    forces.set_spinning(player, list(things), SPIN)


def _group(player: Player, things: Things) -> str:
    player.select([grouping.group(player.sandbox, things)])
    return f"{counted(len(things), 'piece')} are now one rigid part."


def _ungroup(player: Player, things: Things) -> None:
    player.select([name for thing in things for name in grouping.ungroup(player.sandbox, thing)])


def _unjoin(player: Player, things: Things) -> None:
    joining.free(player.sandbox, {thing.id for thing in things})


def _shuffle(player: Player, things: Things) -> str:
    for deck in things:
        dealing.shuffle(player.sandbox, deck)
        player.stirred.append(deck.id)
    return f"Shuffled {counted(sum(len(deck.items) for deck in things), 'card')}."


def _cut(player: Player, things: Things) -> None:
    for deck in things:
        dealing.cut(player.sandbox, deck)


def _turn_up(player: Player, things: Things) -> None:
    for pile in things:
        dealing.turn_up(player.sandbox, pile.id)


def _deal(each: int, to_all: bool, player: Player, things: Things) -> str:
    seats = range(len(player.sandbox.hands)) if to_all else [player.seat]
    dealt = sum(dealing.deal(player.sandbox, pile.id, seats, each) for pile in things)
    if dealt < each * len(seats) * len(things):
        return f"There {'was' if dealt == 1 else 'were'} only {dealt} left."
    return f"Dealt {each} to each of {counted(len(seats), 'player')}." if to_all else ""


def _pocket(player: Player, things: Things) -> None:
    if player.carry:
        player.pocket(len(player.sandbox.hands[player.seat]))
    else:
        taken = [player.sandbox.take(thing.id) for thing in things]
        player.sandbox.hands[player.seat] += dealing.pocketed(taken)


def _count(by: int, player: Player, things: Things) -> None:
    for counter in things:
        handling.count_to(player.sandbox, counter, (counter.items[0].count or 0) + by)


def _lock(locked: bool, player: Player, things: Things) -> None:
    handling.lock(player.sandbox, things, locked)


def _duplicate(player: Player, things: Things) -> None:
    """A copy of part of a mechanism would be joined to nothing, so the whole of it is copied."""
    sandbox, joined = player.sandbox, player.sandbox.joined
    names = [name for thing in things for name in sorted(joined.get(thing.id, [thing.id]))]
    whole = sandbox.among(dict.fromkeys(names))
    player.select(handling.add(sandbox, gathering.as_new_decks(sandbox, whole)))


def _delete(player: Player, things: Things) -> None:
    for thing in things:
        if not player.carry:
            player.sandbox.take(thing.id)
    player.carry = None


def _is_card(thing: Thing) -> bool:
    return decks.is_card(thing.items[0])


def _is_free_card(thing: Thing) -> bool:
    return _is_card(thing) and not thing.is_locked


def _is_a_stock(thing: Thing) -> bool:
    is_face_down = _is_card(thing) and decks.cards_of(thing)[-1].is_down
    return is_face_down and not thing.is_overlapped and (thing.is_deck or not thing.is_locked)


def _discard(player: Player, things: Things) -> None:
    for deck in things:
        dealing.turn_onto_pile(player.sandbox, deck)


def _can_spread(thing: Thing) -> bool:
    return thing.is_deck and not thing.is_locked


def _can_fan(thing: Thing) -> bool:
    return _can_spread(thing) and overlaps.is_thin(thing)


def _spread(pattern: spreading.Pattern, player: Player, things: Things) -> None:
    for deck in things:
        spreading.spread(player.sandbox, deck, pattern)
    player.select([])


def _square_up(player: Player, things: Things) -> None:
    group = [t for t in columns.group_of(player.sandbox, things[0]) if not t.is_locked]
    player.select(handling.stack(player.sandbox, group))


def _return(under: bool, player: Player, things: Things) -> str:
    """Cards that are held over a deck go into that one."""
    in_order = sorted(things, key=lambda thing: thing.pose.position[2])
    cards = [card for thing in in_order for card in decks.cards_of(thing)]
    if carry := player.carry:
        if len(things) < len(carry.things):
            raise BadInput("Only cards can go back into a deck.")
        try:
            gathering.put_back(player.sandbox, cards, under, carry.deck)
        except BadInput:
            player.put_back()
            raise
        player.carry = None
        player.sandbox.tidy()
    else:
        for thing in things:
            player.sandbox.take(thing.id)
        gathering.put_back(player.sandbox, cards, under, None)
    return f"Put {counted(len(cards), 'card')} {'under' if under else 'on top of'} the deck."


def _gather(player: Player, things: Things) -> str:
    made = gathering.gather(player.sandbox, things)
    player.select([deck.id for deck in made])
    return f"Gathered {counted(sum(len(deck.items) for deck in made), 'card')}."


def draw_tool(count: int) -> Tool:
    return Tool(f"Draw {count}", str(count), dealing.can_deal, partial(_deal, count, False))


DEALS = [Tool(f"{n} each", "", is_pile, partial(_deal, n, True)) for n in range(1, 14)]
SHUFFLE = Tool("Shuffle", "R", lambda thing: thing.is_deck, _shuffle)
ROLL = Tool("Roll", "R", _can_roll, _roll)
MORE = Tool("Add one", "]", _is_counter, partial(_count, 1), keeps_joints=True)
LESS = Tool("Take one", "[", _is_counter, partial(_count, -1), keeps_joints=True)
SEARCH = Tool("Search", "/", is_pile, lambda player, things: None)
"""The window asks which piece is wanted."""

TOOLS = (
    SHUFFLE,
    Tool("Draw", "1", is_pile, partial(_deal, 1, False)),
    Tool("Turn up", "U", is_pile, _turn_up),
    Tool("Discard", "Shift+U", _is_a_stock, _discard),
    SEARCH,
    Tool("Cut", "C", lambda thing: thing.is_deck and not thing.is_locked, _cut),
    Tool("Spread", "J", _can_spread, partial(_spread, "row")),
    Tool("Fan", "Shift+J", _can_fan, partial(_spread, "fan")),
    Tool("Column", "K", _can_spread, partial(_spread, "column")),
    Tool("Gather all", "Shift+G", _is_card, _gather),
    Tool("To deck top", "O", _is_free_card, partial(_return, False), in_the_air=True),
    Tool("To deck bottom", "I", _is_free_card, partial(_return, True), in_the_air=True),
    LESS,
    MORE,
    ROLL,
    Tool("Drop", "Shift+D", _can_move, _drop, in_the_air=True, keeps_joints=True),
    Tool("Spin", "Shift+R", _can_move, _spin, keeps_joints=True),
    Tool("Flip", "F", _is_free, _flip, in_the_air=True, keeps_joints=True),
    Tool("Turn left", "Q", _is_free, partial(_turn, TURN), in_the_air=True, keeps_joints=True),
    Tool("Turn right", "E", _is_free, partial(_turn, -TURN), in_the_air=True, keeps_joints=True),
    Tool("Tip over", "V", _is_free, _tip, in_the_air=True, keeps_joints=True),
    Tool("Stack", "G", _is_free, lambda p, things: p.select(handling.stack(p.sandbox, things)), 2),
    Tool("Square up", "G", lambda t: t.is_overlapped and not t.is_locked, _square_up),
    Tool("To hand", "H", _is_free, _pocket, in_the_air=True),
    Tool("Lock", "L", _is_free, partial(_lock, True), keeps_joints=True),
    Tool("Unlock", "L", lambda thing: thing.is_locked, partial(_lock, False), keeps_joints=True),
    Tool("Group", "Y", grouping.can_group, _group, 2, keeps_joints=True),
    Tool("Ungroup", "Shift+Y", grouping.is_group, _ungroup, keeps_joints=True),
    Tool("Unjoin", "Shift+X", lambda thing: bool(thing.joints), _unjoin, keeps_joints=True),
    Tool("Duplicate", "Ctrl+D", lambda _: True, _duplicate, keeps_joints=True),
    Tool("Delete", "Del", _is_free, _delete, in_the_air=True, keeps_joints=True),
)


def tool_for(key: str, player: Player) -> Tool:
    """Where tools share a key, the first that suits."""
    sharing = [tool for tool in TOOLS if tool.key == key]
    return next((tool for tool in sharing if tool.targets(player, player.targets)), sharing[0])
