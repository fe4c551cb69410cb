"""The worth of each move, in points."""

from collections.abc import Callable, Sequence

from tabletop.rules import TIME_UP, Ask, Offer, shortlist

from ..rules.components import RESOURCES
from ..rules.dealings import AskForCard, Bargain, Consent, GiveCard, Respond, offer_of
from ..rules.proposals import Award, Draft, Recall, Tear, move_for, undecided
from ..rules.round import Aid, PickCard
from ..rules.state import Assembly, Fate
from ..rules.stickers import CoverAgenda, CoverIcon, KeepAgenda, NominateShift, PlaceShift
from ..rules.talks import Talk
from ..rules.timers import ACTIONS, Clocked, StepIn
from ..rules.voting import Vote
from .coalitions import appetite, plan
from .lobbying import best_offer, worth_of_accepting, worth_of_swap, worth_of_talk
from .outlook import Outlook

Rate = Callable[[Assembly, Ask[Assembly], Sequence[str]], list[float]]

_CLOSE_CALL = 0.25  # points: search weighs only the moves that are this near to the best

# The resources that a sticker makes more valuable, and those that it makes scarcer.
_FAVOURS = {
    "green": ("timber",),
    "granary": ("food", "water"),
    "industry": ("oil", "ore", "tech"),
    "oil-shock": ("oil",),
    "space-race": ("tech",),
}
_HARMS = {"green": ("oil",), "drought": ("food",), "wildfire": ("timber",)}


def rate_moves(state: Assembly, ask: Ask[Assembly], moves: Sequence[str]) -> list[float]:
    return shortlist(_worths(state, ask, moves), _CLOSE_CALL)


def _worths(state: Assembly, ask: Ask[Assembly], moves: Sequence[str]) -> list[float]:
    parsed = map(ask.parse, moves)
    if state.stage != "rounds":
        return [_lasting_worth(state, ask.seat, move) for move in parsed]
    outlook = Outlook(state, ask.seat)
    match ask:
        case Talk():
            return [worth_of_talk(outlook, move) for move in parsed]
        case Clocked():
            return on_the_clock(state, ask, moves, rate_moves)
        case PickCard():
            return [_worth_of_pick(outlook, ask, move.kind) for move in parsed]
        case Vote():
            return _yes_or_no(moves, "aye", appetite(outlook))
        case Respond():
            return _yes_or_no(moves, "accept", worth_of_accepting(outlook, offer_of(state)))
        case Consent():
            return _yes_or_no(moves, "accept", worth_of_swap(outlook, ask.asker) + 0.01)
    intended = _next_step(outlook, ask)
    if isinstance(ask, Draft) and intended not in moves:
        return [_worth_alone(outlook, move) for move in parsed]
    return [float(move == intended) for move in moves]


def _worth_alone(outlook: Outlook, move: object) -> float:
    """Of a card's fate, where a policy forbids the plan's next step."""
    if not isinstance(move, Award):
        return -float(isinstance(move, Recall))
    seat = move.fate(outlook.state)
    worth = outlook.gain(seat, [outlook.state.board[move.space]])
    return worth if seat == outlook.viewer else worth / 2


def on_the_clock(state: Assembly, ask: Clocked, moves: Sequence[str], rate: Rate) -> list[float]:
    """In a person's seat, a bot steps in while it has something to do, and then passes."""
    intended = "pass" if ask.talking else TIME_UP
    talk = Talk(ask.seat, 1)
    if ask.actions < ACTIONS and max(rate(state, talk, talk.moves(state))) > 0:
        intended = str(StepIn(state.word(ask.seat)))
    return [float(move == intended) for move in moves]


def _yes_or_no(moves: Sequence[str], yes: str, worth: float) -> list[float]:
    return [worth if move == yes else 0 for move in moves]


def _next_step(outlook: Outlook, ask: Ask[Assembly]) -> str:
    state = outlook.state
    match ask:
        case Tear():
            return "confirm"
        case Draft() if undecided(state):
            return step_of_draft(state, plan(outlook))
        case Bargain():
            return step_of_offer(state, best_offer(outlook, offer_of(state).to)[1])
    return "propose"


def step_of_draft(state: Assembly, fates: dict[int, Fate]) -> str:
    spaces = undecided(state)
    if len(spaces) > 1 and all(fates[space] == "discard" for space in spaces):
        return "discard rest"
    space = min(spaces, key=lambda space: (fates[space] == "discard", str(fates[space])))
    return str(move_for(state, space, fates[space]))


def step_of_offer(state: Assembly, best: Offer) -> str:
    offer = offer_of(state)
    steps = [str(GiveCard(kind)) for kind in best.given[len(offer.given) :]]
    steps += [str(AskForCard(kind)) for kind in best.asked[len(offer.asked) :]]
    return steps[0] if steps else "propose" if offer == best and best.given else "cancel"


def _worth_of_pick(outlook: Outlook, ask: PickCard, kind: str) -> float:
    worth = outlook.gain(ask.seat, [kind])
    if isinstance(ask, Aid):
        return worth if ask.to == ask.seat else -worth - outlook.gain(ask.to, [kind]) / 2
    return -worth


def _lasting_worth(state: Assembly, seat: int, move: object) -> float:
    """Mats and names are all one to a bot, so playtests try every mat alike."""
    match move:
        case CoverIcon(slot, kind):
            icons = state.world.icons(state.nations[seat].mat)
            evolved = icons.copy()
            evolved[slot] = (kind, icons[slot][1])
            return _harvest(state, seat, evolved) - _harvest(state, seat, icons)
        case KeepAgenda():
            return 10 if seat in state.fulfilled else -10
        case CoverAgenda(agenda):
            return _fit(state, seat, agenda)
        case NominateShift(shift):
            return max(-1, min(0, _fit(state, seat, shift)))
        case PlaceShift(shift, space):
            layers = state.world.shifts[space]
            covering = _fit(state, seat, layers[-1]) if layers else -10
            return _fit(state, seat, shift) - covering
    return 0


def _harvest(state: Assembly, seat: int, icons: list[tuple[str, int]]) -> float:
    """The points that these icons would bring, if cards go to those who value them."""
    rivals = [state.rates(other) for other in state.seats if other != seat]
    total, stock = 0.0, state.world.stock()
    for kind in RESOURCES:
        if points := sum(worth for shown, worth in icons if shown == kind):
            total += stock[kind] * points**2 / (points + sum(rates[kind] for rates in rivals))
    return total


def _fit(state: Assembly, seat: int, sticker: str) -> float:
    """How much better a sticker suits this nation's icons than the average nation's."""

    def suits(nation: int) -> int:
        rates = state.rates(nation)
        favoured, harmed = _FAVOURS.get(sticker, ()), _HARMS.get(sticker, ())
        return sum(rates[kind] for kind in favoured) - sum(rates[kind] for kind in harmed)

    return suits(seat) - sum(map(suits, state.seats)) / len(state.nations)
