"""What is in the army deck, the shops and the other heaps of cards."""

from collections import Counter
from collections.abc import Iterable, Iterator

from tabletop.rules import Contents, Supply

from ..rules.board import place_name
from ..rules.components import ITEMS, card_name, title
from ..rules.keys import ItemCard
from ..rules.state import Rising
from . import faces


def contents(state: Rising) -> Iterator[Contents]:
    orders = [
        Supply(card_name(card, state.extras).title(), faces.army_card(card, state.extras))
        for card in sorted(state.deck)
    ]
    yield Contents(
        "Army deck", len(orders), ["army deck"], orders, note="Every third is a cannon's."
    )
    for place, buried in state.buried.items():
        top = [] if (card := state.shops.get(place)) is None else [card]
        pieces = [f"pile {place}", *(str(ItemCard(card)) for card in top)]
        under = _items(sorted(state.unseen)) if buried else []
        name = f"Shops at {place_name(place)}"
        yield Contents(name, buried + len(top), pieces, _items(top), under)
    heaps = {f"Lying at {place_name(place)}": cards for place, cards in enumerate(state.ground)}
    heaps = {name: cards for name, cards in heaps.items() if len(cards) > 1}
    for name, cards in (heaps | {"Used items": state.used}).items():
        yield Contents(name, len(cards), [ItemCard(card) for card in cards], _items(cards))


def _items(cards: Iterable[int]) -> list[Supply]:
    kinds = Counter(ITEMS[card] for card in cards)
    return [Supply(title(kind), faces.item_card(kind), count) for kind, count in kinds.items()]
