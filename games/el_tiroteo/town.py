"""The two actions of a turn that ends in town (R13, G6, G12)."""

from collections.abc import Iterator

from tabletop.rules import Action, Steps, Tell, counted

from . import buildings, station
from .asking import OnTurn
from .cards import BUILDINGS, title
from .drawing import Arrive, Draw
from .goods import TENDER, worded, worth
from .legacy import Poster
from .paying import Sell, sale_vp
from .shootout import BOUNTY
from .state import Tiroteo

ACTIONS, POSTERS = 2, 3
ERRANDS = {"expel": "saloon", "pardon": "church"}
"""The visits that are about a character, by their verbs."""
_PLAIN_VISITS = tuple(kind for kind in BUILDINGS if kind not in ("bank", *ERRANDS.values()))
_COUNTERS = {"": "post", "bank": "bank"}


class NextAction(Action[Tiroteo], frozen=True):
    seat: int
    left: int

    def run(self, state: Tiroteo) -> Steps:
        state.now.work = "town" if self.left else ""
        return Act(self.seat, self.left).unless_forced(state) if self.left else ()


class Act(OnTurn, frozen=True):
    left: int

    def prompt(self, state: Tiroteo) -> str:
        purse, plan = state.purse(self.seat), state.players[self.seat].plan
        card = f", and the {title(plan)} card" * bool(plan)
        return (
            f"{counted(self.left, 'action')} left in town: touch a building, a lot or a card. "
            f"You have {worded(purse, TENDER)} (${worth(purse)}){card}."
        )

    def candidates(self, state: Tiroteo) -> Iterator[str]:
        yield from ("sell", "sell bank", "repair")
        yield from (f"build {lot}" for lot in buildings.LOT_NAMES)
        yield from (station.move_for(card) for card in (*state.train, *state.store) if card)
        yield "deal"
        yield from (f"visit {kind}" for kind in _PLAIN_VISITS)
        yield from (f"expel {state.figures[who].card}" for who in state.strangers())
        yield from (f"pardon {poster.card}" for poster in state.posters)
        if state.figures[self.seat].faction == "Lawman":
            in_play = (figure.card for figure in state.figures if figure.card)
            yield from (f"post {card}" for card in dict.fromkeys((*in_play, *state.cast)))
        yield "done"

    def objection(self, state: Tiroteo, verb: str, what: str) -> str:
        seat = self.seat
        match verb, what:
            case "done", "":
                return ""
            case "sell", "" | "bank":
                return self._against_sale(state, _COUNTERS[what])
            case "repair", "":
                return buildings.against_repair(state, seat)
            case "build", _:
                return buildings.against_building(state, seat, what)
            case "buy" | "claim", _ if what and what in (*state.train, *state.store):
                return station.against_getting(state, seat, verb, what)
            case "buy" | "claim", _:
                return "That card is neither on the train nor in the store (G6)."
            case "deal", "":
                return "The train has no empty space to deal to (G6)." * all(state.train)
            case "visit", _ if what in _PLAIN_VISITS:
                return buildings.against_visit(state, seat, what)
            case "expel", _ if state.playing(what) not in state.strangers():
                return "There is no such stranger for the Saloon to send away (G4)."
            case "pardon", _ if not state.is_wanted(what):
                return "There is no such poster for the Church to pull down (G4)."
            case "expel" | "pardon", _:
                return buildings.against_visit(state, seat, ERRANDS[verb])
            case "post", _:
                return self._against_poster(state, what)
        return "In town, you sell, buy, claim, deal, build or visit, or say done (R13)."

    def wording(self, state: Tiroteo, verb: str, what: str) -> str:
        vp = state.rules.vp_per_building
        match verb:
            case "sell":
                most = sale_vp(state, worth(state.purse(self.seat)), _COUNTERS[what])
                return f"Sell at the {title(what or 'trading-post')}, for up to {most} VP"
            case "repair":
                return f"Repair the town with {buildings.REPAIR_WOOD} wood, for {vp} VP"
            case "build":
                plan = state.players[self.seat].plan
                return f"Build the {title(plan)} with {BUILDINGS[plan].wood} wood, for {vp} VP"
            case "buy" | "claim":
                return station.wording(what)
            case "deal":
                return "Deal a new card to the train"
            case "visit":
                return f"{title(what)}: {BUILDINGS[what].text}"
            case "expel":
                return f"Saloon: send {state.title(what)} away for ${BUILDINGS['saloon'].price}"
            case "pardon":
                return f"Church: pardon {state.title(what)} for ${BUILDINGS['church'].price}"
            case "post":
                who, wanted = state.playing(what), state.cast[what]
                name = f"{wanted.name} (not in play)" if who is None else state.called(who)
                return f"Post {BOUNTY} VP on {name}, {wanted.faction}"
        return "End your turn"

    def do(self, state: Tiroteo, verb: str, what: str) -> Steps:
        if verb == "done":
            return (NextAction(self.seat, 0),)
        return *self._act(state, verb, what), NextAction(self.seat, self.left - 1)

    def _act(self, state: Tiroteo, verb: str, what: str) -> Steps:
        seat = self.seat
        match verb:
            case "sell":
                return (Sell(seat, 0, _COUNTERS[what]),)
            case "repair":
                return buildings.repair(state, seat)
            case "build":
                return buildings.build(state, seat, what)
            case "buy" | "claim":
                return station.get(state, seat, what)
            case "deal":
                return Draw(), Arrive(state.train.index(""))
            case "visit":
                return buildings.visit(state, seat, what)
            case "expel" | "pardon":
                return buildings.visit(state, seat, ERRANDS[verb], what)
        name = state.players[seat].name
        state.posters.append(Poster(what, name, state.number))
        return (Tell(f"{name} puts up a poster: {BOUNTY} VP for killing {state.title(what)}."),)

    def _against_sale(self, state: Tiroteo, counter: str) -> str:
        if counter == "bank" and not state.built("bank"):
            return "The town has no Bank yet."
        if counter in state.now.sold_at:
            return "You may sell there only once a turn (G6)."
        have, least = worth(state.purse(self.seat)), state.rules.dollars_per_vp
        return f"A sale has to reach ${least}, and you have ${have} (G6)." * (have < least)

    def _against_poster(self, state: Tiroteo, card: str) -> str:
        if state.figures[self.seat].faction != "Lawman":
            return "Only a Lawman puts up posters (R9)."
        if len(state.posters) == POSTERS:
            return f"The wall holds only {POSTERS} posters (G12)."
        if card not in state.cast or state.cast[card].faction == "Lawman":
            return "A poster names a living character who is no Lawman (G12)."
        return "That character is wanted already (G12)." * state.is_wanted(card)
