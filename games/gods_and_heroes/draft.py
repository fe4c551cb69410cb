"""The start of a game: the order of turns, and the draft of heroes."""

from collections.abc import Mapping

from tabletop.rules import Action, Ask, Chance, Steps, Tell, listed

from .heroes import CARDS, Hero, Legend
from .state import NOBODY, Age

HEROES_EACH = 3
CAPITAL_TROOPS, NEUTRAL_TROOPS = 2, 1


class Muster(Action[Age], frozen=True):
    """Each player holds their capital, and every other city is neutral."""

    def run(self, state: Age) -> Steps:
        state.phase = "draft"
        for city in state.cities:
            city.seat, city.troops = NOBODY, NEUTRAL_TROOPS
        for seat in range(len(state.players)):
            capital = state.capital(seat)
            capital.seat, capital.troops = seat, CAPITAL_TROOPS
        return _rank(state)


def _lowest(state: Age) -> list[int]:
    """The seats that could come next in the order. A newcomer's score counts as below any."""
    waiting = [seat for seat in range(len(state.players)) if seat not in state.order]
    scores = [-1 if (last := state.home(seat).last_score) is None else last for seat in waiting]
    return [seat for seat, score in zip(waiting, scores, strict=True) if score == min(scores)]


def _rank(state: Age) -> Steps:
    while len(lowest := _lowest(state)) == 1:
        state.order += lowest
    if lowest:
        return (Lots(),)
    names = listed(state.players[seat].name for seat in state.order)
    return (Tell(f"The order of turns is {names}."), *_deal(state))


class Lots(Chance[Age], frozen=True):
    def weights(self, state: Age) -> Mapping[str, float]:
        return {f"next {state.letter(seat).lower()}": 1 for seat in _lowest(state)}

    def play(self, state: Age, move: str) -> Steps:
        state.order += [seat for seat in _lowest(state) if state.letter(seat) == move[-1].upper()]
        return _rank(state)

    def why_not(self, state: Age, move: str) -> str:
        return f"Lots are drawn for the order of turns: {' or '.join(self.weights(state))}."


def _pool(state: Age) -> list[str]:
    """Heroes that the campaign has used come before the rest."""
    out = {hero.card for hero in state.heroes}
    left = [card for card in CARDS if card not in out]
    return [card for card in left if card in state.legends] or left


def _deal(state: Age) -> Steps:
    while wanted := HEROES_EACH * len(state.players) - len(state.heroes):
        if len(pool := _pool(state)) > wanted:
            return (Deal(),)
        state.heroes += [Hero(card, state.legends.get(card, Legend())) for card in pool]
    return (NextPick(),)


class Deal(Chance[Age], frozen=True):
    def weights(self, state: Age) -> Mapping[str, float]:
        return {f"deal {card}": 1 for card in _pool(state)}

    def play(self, state: Age, move: str) -> Steps:
        card = move.split()[1]
        state.heroes.append(Hero(card, state.legends.get(card, Legend())))
        return _deal(state)

    def why_not(self, state: Age, move: str) -> str:
        return f"A hero is laid out, used ones first, as in deal {_pool(state)[0]}."


class NextPick(Action[Age], frozen=True):
    def run(self, state: Age) -> Steps:
        snake = [*state.order, *reversed(state.order), *state.order]
        picked = len(state.heroes) - len(state.heroes_of(NOBODY))
        if picked == len(snake):
            return ()
        return (*Pick(snake[picked]).unless_forced(state), self)


class Pick(Ask[Age], frozen=True):
    def prompt(self, state: Age) -> str:
        number = len(state.heroes_of(self.seat)) + 1
        return f"Choose hero {number} of {HEROES_EACH} from the cards on the table."

    def moves(self, state: Age) -> list[str]:
        return [f"draft {hero.card}" for hero in state.heroes_of(NOBODY)]

    def label(self, state: Age, move: str) -> str:
        hero = state.hero(move.split()[1])
        return f"Draft {hero.name} the {hero.ability}"

    def play(self, state: Age, move: str) -> Steps:
        hero = state.hero(move.split()[1])
        hero.seat, hero.cell = self.seat, state.capital(self.seat).cell
        return ()

    def why_not(self, state: Age, move: str) -> str:
        return f"Choose a hero that is still laid out, as in {self.moves(state)[0]}."
