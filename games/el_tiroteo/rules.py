"""Setting up, and the order of a round (R1, R2, R11, G14)."""

from tabletop.rules import Action, Setup, Steps, Tell

from .drawing import Arrive, Draw, Recruit, restock
from .drought import Drink
from .figures import Figure
from .land import STOCKS, TERRAIN
from .legacy import Frontier
from .state import LAST_ROUND, STRANGERS, HouseRules, Player, Tiroteo
from .turns import BeginTurn

REFILL_EVERY = 5


def start(setup: Setup[HouseRules]) -> tuple[Tiroteo, Steps]:
    frontier: Frontier = setup.legacy
    state = Tiroteo(
        rules=setup.options,
        number=setup.number,
        players=[Player(name, setup.is_bot[seat]) for seat, name in enumerate(setup.names)],
        figures=[Figure() for _ in range(setup.players + STRANGERS)],
        cast={character.card: character for character in frontier.cast},
        deck=frontier.deck(),
        regions=[list(STOCKS[terrain]) for terrain in TERRAIN],
        stickers=frontier.stickers,
        posters=frontier.posters,
        graves=frontier.graves,
    )
    return state, (*map(Recruit, range(setup.players)), BeginRound())


class BeginRound(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        state.round += 1
        state.under += filter(None, state.train)
        state.train, state.events, state.met = ["", "", ""], [], []
        arrivals = (step for space in range(len(state.train)) for step in (Draw(), Arrive(space)))
        turns = map(BeginTurn, state.turn_order())
        news = Tell(f"Round {state.round}.")
        return *restock(state), news, *arrivals, *turns, Drink(), EndRound()


class EndRound(Action[Tiroteo], frozen=True):
    def run(self, state: Tiroteo) -> Steps:
        if state.is_last_round or state.round == LAST_ROUND:
            return ()
        if state.round % REFILL_EVERY:
            return (BeginRound(),)
        for stock, terrain in zip(state.regions, TERRAIN, strict=True):
            stock[:] = map(max, stock, STOCKS[terrain])
        return Tell("The regions fill up again."), BeginRound()
