"""The ability sheet (G3)."""

from typing import Literal

from msgspec import Struct

from tabletop.rules import counted, listed

Colour = Literal["red", "green", "yellow", "blue", "purple"]
COLOURS: tuple[Colour, ...] = ("red", "green", "yellow", "blue", "purple")


class Ability(Struct, frozen=True):
    """With a price it is activated in the Buy phase. With none, it produces."""

    price: int = 0
    currency: Literal["food", "gold"] = "gold"
    food: int = 0
    gold: int = 0
    cards: int = 0
    monuments: int = 0
    deed: Literal["war", "trade"] | None = None
    echo: tuple[Colour, ...] = ()
    uses: int = 1
    """In a round."""

    def effect(self) -> str:
        if self.deed:
            return self.deed.title()
        if self.echo:
            return "any echo" if self.echo == COLOURS else f"{self.echo[0]} echo"
        return goods(self.food, self.gold, self.cards, self.monuments)

    def bought_for(self, price: int) -> str:
        article = "a " if self.deed or len(self.echo) == 1 else ""
        return f"{price} {self.currency} for {article}{self.effect().lower()}"

    def how_often(self) -> str:
        return "once" if self.uses == 1 else f"{self.uses} times"

    def __str__(self) -> str:
        cost = f"{self.price} {self.currency} \u2192 " if self.price else "+"
        return cost + self.effect()


SHEET = {
    "1a": Ability(food=3),
    "1b": Ability(gold=1),
    "1c": Ability(2, "food", gold=1, uses=3),
    "1d": Ability(2, food=8),
    "1e": Ability(1, "food", deed="trade"),
    "2a": Ability(food=5),
    "2b": Ability(gold=2),
    "2c": Ability(cards=1),
    "2d": Ability(4, deed="war"),
    "2e": Ability(3, echo=("red",)),
    "2f": Ability(3, echo=("green",)),
    "2g": Ability(14, monuments=1),
    "3a": Ability(food=7),
    "3b": Ability(gold=3),
    "3c": Ability(6, "food", gold=6),
    "3d": Ability(12, monuments=1),
    "3e": Ability(3, echo=("yellow",)),
    "3f": Ability(3, echo=("blue",)),
    "4a": Ability(gold=4),
    "4b": Ability(cards=3),
    "4c": Ability(1, deed="war"),
    "4d": Ability(20, "food", monuments=1),
    "4e": Ability(3, echo=("purple",)),
    "5a": Ability(food=14),
    "5b": Ability(gold=6),
    "5c": Ability(30, monuments=3),
    "5d": Ability(2, echo=COLOURS),
}


def level_of(code: str) -> int:
    return int(code[0])


def codes_up_to(level: int) -> list[str]:
    return [code for code in SHEET if level_of(code) <= level]


def goods(food: int = 0, gold: int = 0, cards: int = 0, monuments: int = 0) -> str:
    """Such as "3 food and 1 card"."""
    words = (f"{food} food", f"{gold} gold", counted(cards, "card"), counted(monuments, "monument"))
    amounts = (food, gold, cards, monuments)
    return listed([word for word, amount in zip(words, amounts, strict=True) if amount])
