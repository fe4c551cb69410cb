"""Positions of El Tiroteo, made to order."""

import pytest
from msgspec import structs

from games.el_tiroteo.cards import BUILDINGS
from games.el_tiroteo.figures import Figure
from games.el_tiroteo.goods import GOODS
from games.el_tiroteo.land import CELLS, TOWN
from games.el_tiroteo.legacy import Sticker
from games.el_tiroteo.people import FOUNDERS
from games.el_tiroteo.turns import BeginTurn
from tabletop import IllegalMove, Match, load_game
from tabletop.match.positions import freeze
from tabletop.match.public import referee_of
from tabletop.match.referee import advance

GAME = "el-tiroteo"
CARD = {character.calling: character.card for character in FOUNDERS}


class Scene:
    """Round 1, with these characters in town, and all the other cards in the deck.

    Change `state`, then `begin`. Moves may name a character as {0}, by its place.
    """

    def __init__(self, *callings, strangers=(), physics=False, **options):
        self.match = Match(
            load_game(GAME), len(callings), options=options, physics=physics, manual_chance=True
        )
        self.referee = referee_of(self.match)
        self.state.round = 1
        self.cards = [CARD[calling] for calling in (*callings, *strangers)]
        for who, card in enumerate(self.cards):
            self.state.figures[who] = Figure.armed(self.state.cast[self.take(card)], TOWN)
        for player in self.state.players:
            player.is_new = False

    @property
    def state(self):
        return self.referee.state

    @property
    def legal(self):
        return self.match.legal_moves()

    def __getitem__(self, who):
        return self.state.figures[who]

    def take(self, card):
        self.state.deck.remove(card)
        return card

    def put(self, who, at=None, items=(), **goods):
        self[who].cell = CELLS[at] if at else self[who].cell
        self[who].goods = [goods.get(name, 0) for name in GOODS]
        self[who].items = [self.take(card) for card in items]
        return self

    def build(self, *kinds):
        for kind in kinds:
            lot = len(self.state.stickers)
            self.state.stickers.append(Sticker(lot, self.take(kind), kind, "Ann", 0))
        return self

    def fill_the_town(self):
        return self.build(*list(BUILDINGS)[:8])

    def begin(self, *steps):
        """By default, with a turn each and no more."""
        steps = steps or tuple(map(BeginTurn, range(self.match.players)))
        stack, _, news = advance(self.state, steps, None)
        self.referee.positions[:] = [
            structs.replace(self.referee.position, state=freeze(self.state), steps=stack, news=news)
        ]
        self.referee.go_to(0)
        return self

    def play(self, moves):
        for move in moves.format(*self.cards).split(", "):
            self.match.play(move)
        return self

    def refuses(self, move, cause):
        with pytest.raises(IllegalMove, match=cause):
            self.play(move)
        return self

    def asks(self, kind, seat=None):
        is_asked = type(self.referee.question).__name__ == kind
        return is_asked and seat in (None, self.match.to_move)
