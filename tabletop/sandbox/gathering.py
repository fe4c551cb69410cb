"""Cards going back to the decks that they came from."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import count

from msgspec import structs

from tabletop.common.errors import BadInput
from tabletop.model import Pose
from tabletop.sandbox import decks, handling, overlaps
from tabletop.sandbox.table import Sandbox
from tabletop.sandbox.things import Item, Thing


def with_homes(thing: Thing) -> Thing:
    """Those of a stack's cards that name no deck belong to that stack."""
    if not thing.is_deck or all(card.description.deck for card in thing.items):
        return thing
    named = Counter(filter(None, (card.description.deck for card in thing.items)))
    name = named.most_common(1)[0][0] if named else f"{thing.items[0].description.name} pile"
    homed = (card if card.description.deck else _from_deck(card, name) for card in thing.items)
    return structs.replace(thing, items=tuple(homed))


def as_new_decks(sandbox: Sandbox, things: Sequence[Thing]) -> list[Thing]:
    """Decks that are about to be added, each with a name that no card has yet."""
    held = (*(t.items + t.contents for t in sandbox.things.values()), *sandbox.hands)
    taken = {item.description.deck for items in held for item in items}
    names = (name for n in count(1) if (name := f"deck {n}") not in taken)

    def named(deck: Thing, name: str) -> Thing:
        return structs.replace(deck, items=tuple(_from_deck(card, name) for card in deck.items))

    return [named(thing, next(names)) if thing.is_deck else thing for thing in things]


def _from_deck(card: Item, name: str) -> Item:
    return structs.replace(card, description=structs.replace(card.description, deck=name))


class _Homes:
    """Which deck each card belongs to. One that names none goes with cards of its size and back."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sizes: list[Item] = []
        self._by_look: dict[Hashable, Hashable] = {}
        for thing in sorted(sandbox.things.values(), key=lambda thing: -len(thing.items)):
            for card in thing.items:
                if card.description.deck and (look := self._look(card)):
                    self._by_look.setdefault(look, (look[0], card.description.deck))

    def of(self, item: Item) -> Hashable:
        """None for what is not a card."""
        if (look := self._look(item)) is None:
            return None
        deck = item.description.deck
        return (look[0], deck) if deck else self._by_look.get(look, look)

    def of_most(self, thing: Thing) -> Hashable:
        return Counter(map(self.of, thing.items)).most_common(1)[0][0]

    def _look(self, item: Item) -> tuple[int, Hashable] | None:
        if not decks.is_card(item):
            return None
        size = next((n for n, other in enumerate(self._sizes) if decks.alike(item, other)), None)
        if size is None:
            size = len(self._sizes)
            self._sizes.append(item)
        body, *coats = item.component.parts
        return size, (body.bottom, *(coat.top for coat in coats))


def put_back(sandbox: Sandbox, cards: Sequence[Item], under: bool, into: Thing | None) -> None:
    """Cards that are off the table go on top of their own decks or under them, in this order."""
    homes = _Homes(sandbox)
    going: dict[Hashable, list[Item]] = {}
    for card in cards:
        going.setdefault(None if into else homes.of(card), []).append(card)
    for home, batch in going.items():
        deck = into or _deck_for(sandbox, homes, home, batch[0])
        held = decks.cards_of(deck)
        batch = [card.facing(held[-1].is_down) for card in batch]
        handling.swap(sandbox, deck, decks.restacked(deck, batch + held if under else held + batch))


def _deck_for(sandbox: Sandbox, homes: _Homes, home: Hashable, card: Item) -> Thing:
    piles = [
        thing
        for thing in _unjoined(sandbox)
        if decks.alike(card, thing.items[0])
        and (thing.is_deck or (_is_down(thing) and not thing.is_overlapped))
    ]
    own = [pile for pile in piles if homes.of_most(pile) == home]
    mixed = [pile for pile in piles if home in map(homes.of, pile.items)]
    if not (choice := own or mixed or ([] if card.description.deck else piles)):
        raise BadInput("Its deck is not on the table. Gather all makes it again.")
    return max(choice, key=_likeness_to_a_deck)


def gather(sandbox: Sandbox, chosen: Sequence[Thing] = ()) -> list[Thing]:
    """Makes whole and face down the decks that these cards came from, or with none, every deck.

    Cards come from the table, hands and bags, and go on top of what is left of the deck.
    """
    homes = _Homes(sandbox)
    lying = sorted(_unjoined(sandbox), key=_likeness_to_a_deck, reverse=True)
    away = [item for items in (*(t.contents for t in lying), *sandbox.hands) for item in items]
    if chosen:
        wanted = {homes.of(card) for thing in chosen for card in thing.items} - {None}
    else:  # loose tiles and chits that were never in a deck stay where they are
        everything = [*(item for thing in lying for item in thing.items), *away]
        wanted = {homes.of(item) for item in everything if item.description.deck}
        wanted |= {homes.of_most(thing) for thing in lying if thing.is_deck}
        wanted -= {None}
    sites: dict[Hashable, Thing] = {}
    for thing in [*(thing for thing in chosen if thing.is_deck), *lying]:
        sites.setdefault(homes.of_most(thing), thing)
    packs: dict[Hashable, list[Item]] = {}

    def left_of(items: Sequence[Item]) -> list[Item]:
        left: list[Item] = []
        for item in items:
            home = homes.of(item)
            (packs.setdefault(home, []) if home in wanted else left).append(item)
        return left

    for thing in sorted(lying, key=lambda thing: sites[homes.of_most(thing)] is not thing):
        cards = decks.cards_of(thing)
        if thing.is_locked and not thing.is_deck and not thing.is_bag:
            continue
        if len(contents := left_of(thing.contents)) < len(thing.contents):
            sandbox.put(structs.replace(thing, contents=tuple(contents)))
        elif not (left := left_of(cards)):
            sandbox.take(thing.id)
        elif len(left) < len(cards):
            sandbox.put(decks.restacked(thing, left))
    sandbox.hands = [left_of(hand) for hand in sandbox.hands]
    in_order = sorted(packs, key=lambda home: home not in sites)
    return [_remade(sandbox, packs[home], sites.get(home)) for home in in_order]


def _remade(sandbox: Sandbox, cards: Sequence[Item], site: Thing | None) -> Thing:
    is_its_own = site is not None and site.is_deck and site.id not in sandbox.things
    lone = sandbox.new(cards[0], Pose())
    if site and overlaps.is_level(site):
        lone = site
    deck = decks.restacked(lone, [card.facing(True) for card in cards])
    deck = structs.replace(deck, id=sandbox.new_id(), is_overlapped=False, mobility="loose")
    [deck] = sandbox.above_all([deck] if is_its_own else handling.nearby(sandbox, [deck]))
    if site and site.is_locked and site.is_deck:
        deck = structs.replace(deck, mobility="fixed")
    sandbox.put(deck := sandbox.lowered(deck))
    sandbox.landed.append(deck)
    return deck


def _unjoined(sandbox: Sandbox) -> list[Thing]:
    joined = sandbox.joined
    return [thing for thing in sandbox.things.values() if thing.id not in joined]


def _is_down(thing: Thing) -> bool:
    return decks.cards_of(thing)[-1].is_down


def _likeness_to_a_deck(thing: Thing) -> tuple[bool, bool, int]:
    """A draw pile comes before a pile of discards, however large that has grown."""
    return not thing.is_overlapped and _is_down(thing), thing.is_deck, len(thing.items)
