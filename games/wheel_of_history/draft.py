"""After the last round: keepers, the draft, and the razing of the rest (R14, G10)."""

from tabletop.rules import Action, Chance, OpenAsk, Steps, Tell, counted, listed

from .asking import card_in
from .outlook import promise
from .state import DRAFTED, KEEPERS, OPEN, Wheel

AUTO = "auto"


def from_last(state: Wheel) -> list[int]:
    return state.clockwise(min(state.clockwise(state.first), key=state.standing))


class EndPlay(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        state.phase, state.in_force = "keepers", []
        state.shuffled_in = [OPEN] * len(state.cards)
        winners = listed([state.realms[seat].name for seat in state.winners()])
        news = f"The wheel stops. Victory to {winners}, with "
        return (
            Tell(f"{news}{counted(max(state.scores()), 'monument')}. Now choose what lasts."),
            *(NextKeeper(seat) for seat in from_last(state)),
            SpreadOut(),
        )


class NextKeeper(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        realm = state.realms[self.seat]
        if len(realm.keepers) == KEEPERS:
            return ()
        if len(realm.keepers + realm.row + realm.hand) <= KEEPERS:
            return Keep(self.seat).play(state, AUTO)
        return (Keep(self.seat),)


class Keep(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        left = KEEPERS - len(state.realms[self.seat].keepers)
        return f"Touch {left} more of your cards, in play or in hand, to start your next game with."

    def moves(self, state: Wheel) -> list[str]:
        realm = state.realms[self.seat]
        return [*(f"keep {card}" for card in realm.row + realm.hand), AUTO]

    def label(self, state: Wheel, move: str) -> str:
        if move == AUTO:
            return "Auto-keep my best"
        return f"Keep {state.cards[card_in(move)].name}"

    def play(self, state: Wheel, move: str) -> Steps:
        realm = state.realms[self.seat]
        cards = _best_first(state, realm.row + realm.hand) if move == AUTO else [card_in(move)]
        for card in cards[: KEEPERS - len(realm.keepers)]:
            (realm.row if card in realm.row else realm.hand).remove(card)
            realm.keepers.append(card)
        return () if move == AUTO else (NextKeeper(self.seat),)

    def why_not(self, state: Wheel, move: str) -> str:
        return "Keep one more of your own provinces, from play or from your hand."


class SpreadOut(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        cards = state.deck + state.discards
        for realm in state.realms:
            cards += realm.row + realm.hand
            realm.row, realm.hand = [], []
        state.phase, state.deck, state.discards = "draft", [], []
        state.spread = [*sorted(cards, key=lambda card: (-state.cards[card].level, card))]
        return (NextPick(from_last(state)[0]),)


def on_offer(state: Wheel) -> list[int]:
    return [card for card in state.spread if card is not None]


class NextPick(Action[Wheel], frozen=True):
    seat: int

    def run(self, state: Wheel) -> Steps:
        realm, cards = state.realms[self.seat], on_offer(state)
        if not cards or len(realm.drafted) == DRAFTED:
            return (Conclude(),)
        if realm.drafts_itself or len(cards) == 1:
            return Draft(self.seat).play(state, f"draft {_best_first(state, cards)[0]}")
        return (Draft(self.seat),)


class Draft(OpenAsk[Wheel], frozen=True):
    def prompt(self, state: Wheel) -> str:
        pick = len(state.realms[self.seat].drafted) + 1
        return (
            f"Pick {pick} of {DRAFTED}: touch a card to bring to the draw deck of your next game. "
            "What nobody picks is razed."
        )

    def moves(self, state: Wheel) -> list[str]:
        return [*(f"draft {card}" for card in on_offer(state)), AUTO]

    def label(self, state: Wheel, move: str) -> str:
        if move == AUTO:
            return "Auto-draft the rest"
        return f"Draft {state.cards[card_in(move)].name}"

    def play(self, state: Wheel, move: str) -> Steps:
        realm = state.realms[self.seat]
        if move == AUTO:
            realm.drafts_itself = True
            return (NextPick(self.seat),)
        realm.drafted.append(card := card_in(move))
        state.spread[state.spread.index(card)] = None
        return (NextPick(state.clockwise(self.seat)[1]),)

    def why_not(self, state: Wheel, move: str) -> str:
        return "Draft one of the cards that are still spread out."


class Conclude(Action[Wheel], frozen=True):
    def run(self, state: Wheel) -> Steps:
        unchosen = on_offer(state)
        state.razed += unchosen
        state.phase, state.spread = "over", [*unchosen]
        news = [Tell(f"Razed for ever: {listed([state.cards[n].name for n in unchosen])}.")]
        fills = [
            Fill(seat)
            for seat, realm in enumerate(state.realms)
            for _ in range(KEEPERS + DRAFTED - len(realm.keepers + realm.drafted))
        ]
        shortfall = [Tell(f"The shortfall is made up with {counted(len(fills), 'starter card')}.")]
        return *news * bool(unchosen), *shortfall * bool(fills), *fills


class Fill(Chance[Wheel], frozen=True):
    seat: int

    def weights(self, state: Wheel) -> dict[str, float]:
        return {f"starter {design}": copies for design, copies in state.starters().items()}

    def play(self, state: Wheel, move: str) -> Steps:
        realm = state.realms[self.seat]
        pile = realm.keepers if len(realm.keepers) < KEEPERS else realm.drafted
        pile.append(state.unbox(move.removeprefix("starter ")))
        return ()

    def why_not(self, state: Wheel, move: str) -> str:
        return "Chance adds a card of the starter deck by its design, as in starter farm."


def _best_first(state: Wheel, cards: list[int]) -> list[int]:
    return sorted(cards, key=lambda card: -promise(state.cards[card], state.upkeeps))
