"""What the sandbox says about things."""

from collections.abc import Sequence

from tabletop.rules import counted
from tabletop.sandbox import decks
from tabletop.sandbox.things import Thing


def name_of(thing: Thing) -> str:
    """It gives away nothing that lies face down."""
    item = thing.items[0]
    if thing.is_deck:
        return f"Deck of {len(thing.items)}"
    if thing.is_bag:
        return f"{item.name}: {counted(len(thing.contents), 'piece')} inside"
    if decks.is_card(item) and decks.cards_of(thing)[0].is_down:
        return "Face down"
    return f"{item.name}: {thing.shown}" if thing.shown else item.name


def summary(things: Sequence[Thing]) -> str:
    return name_of(things[0]) if len(things) == 1 else counted(len(things), "piece")


def roll_of(dice: Sequence[Thing]) -> str:
    shown = [die.shown or "" for die in dice]
    numbers = [int(value) for value in shown if value.isdecimal()]
    if len(numbers) < len(shown):
        return f"Rolled {', '.join(shown)}"
    if len(dice) > 12:
        return f"Rolled {len(dice)} dice: {sum(numbers)} in all"
    return f"Rolled {' + '.join(shown)}" + (f" = {sum(numbers)}" if len(dice) > 1 else "")


def mass_of(things: Sequence[Thing]) -> str:
    grams = sum(thing.grams for thing in things)
    return f"{grams:.3g} g" if grams < 999 else f"{grams / 1000:,.2f} kg"
