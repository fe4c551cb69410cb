"""The Floor gives every face-up card a fate, and the nations vote on it."""

from tabletop.rules import Action, OpenAsk, Steps, Tell

from .box import listed, title
from .state import MOST_FAILURES, Assembly, Fate
from .talks import SIDES, Window

PROPOSE = "propose"
RECALLS = 3
DISPOSALS: dict[str, Fate] = {"discard": "discard", "keep": "keep", "tear": "tear"}
_NOT_NOW = "Trades, raids and changes of seat wait until a timer runs."
_DEALINGS = ("trade", "raid", "swap")


def undecided(state: Assembly) -> list[int]:
    return [space for space in state.face_up() if space not in state.fates]


def shares(state: Assembly) -> dict[Fate, list[str]]:
    """The cards that the proposal gives to each fate."""
    cards: dict[Fate, list[str]] = {}
    for space, fate in state.fates.items():
        cards.setdefault(fate, []).append(state.board[space])
    return cards


def move_for(state: Assembly, space: int, fate: Fate) -> str:
    if isinstance(fate, int):
        return f"award {space + 1} {state.word(fate)}"
    return f"{fate} {space + 1}"


def read_fate(state: Assembly, move: str) -> tuple[int, Fate] | None:
    """The space and the fate, if the move gives one card one."""
    match move.split():
        case ["award", number, word] if (seat := state.seat_of(word)) is not None:
            return int(number) - 1, seat
        case [verb, number] if verb in DISPOSALS and number != "rest":
            return int(number) - 1, DISPOSALS[verb]
    return None


class Session(Action[Assembly], frozen=True):
    """One proposal, its debate and its vote."""

    def run(self, state: Assembly) -> Steps:
        if not any(state.board):
            state.barren_rounds += 1
            return (Tell("No card is left to divide."),)
        return (Draft(state.floor), Window("debate"), Poll(), Resolve())


class Draft(OpenAsk[Assembly], frozen=True):
    recalls: int = RECALLS

    def prompt(self, state: Assembly) -> str:
        named = {fate for fate in state.fates.values() if isinstance(fate, int)} | {self.seat}
        votes = sum(map(state.influence, named))
        tally = f"You and those you reward have {votes} of the {state.majority} votes needed."
        if undecided(state):
            return (
                f"You have The Floor. Drag each card to a nation, or to a box on the board. {tally}"
            )
        return f"Every card has its fate. {tally}"

    def moves(self, state: Assembly) -> list[str]:
        spaces, words = undecided(state), [state.word(seat) for seat in state.seats]
        moves = [f"award {space + 1} {word}" for space in spaces for word in words]
        moves += [f"{verb} {space + 1}" for space in spaces for verb in DISPOSALS]
        moves += ["discard rest", "keep rest"] if spaces else [PROPOSE]
        return moves + [f"recall {space + 1}" for space in state.fates if self.recalls]

    def label(self, state: Assembly, move: str) -> str:
        if chosen := read_fate(state, move):
            return f"{title(state.board[chosen[0]])} {state.describe_fate(chosen[1])}"
        if move.startswith("recall"):
            return f"Take back this {title(state.board[int(move.split()[1]) - 1])}"
        return {
            PROPOSE: "Put it to the nations",
            "discard rest": "Discard the rest",
            "keep rest": "Keep the rest for next round",
        }[move]

    def play(self, state: Assembly, move: str) -> Steps:
        verb, _, rest = move.partition(" ")
        if move == PROPOSE:
            state.ballots = {}
            parts = (f"{listed(c)} {state.describe_fate(f)}" for f, c in shares(state).items())
            return (Tell(f"{state.name(self.seat)} proposes: {'; '.join(parts)}."),)
        if verb == "recall":
            del state.fates[int(rest) - 1]
            return (Draft(self.seat, self.recalls - 1),)
        if chosen := read_fate(state, move):
            space, state.fates[chosen[0]] = chosen
            return (Tear(self.seat, space), self) if verb == "tear" else (self,)
        state.fates |= dict.fromkeys(undecided(state), DISPOSALS[verb])
        return (self,)

    def why_not(self, state: Assembly, move: str) -> str:
        verb, number, *_ = *move.split(), "", ""
        if verb in _DEALINGS:
            return _NOT_NOW
        if move == PROPOSE:
            return "Every face-up card needs a fate first."
        if number in (str(space + 1) for space in state.fates):
            if self.recalls:
                return "That card has its fate. Recall it to give it another."
            return f"You have already taken back {RECALLS} cards from this proposal."
        if not undecided(state):
            return "Every card has its fate, so propose, or recall a card."
        example = move_for(state, undecided(state)[0], self.seat)
        return f"Give a face-up card a fate by its number, as in {example}."


class Tear(OpenAsk[Assembly], frozen=True):
    space: int

    def prompt(self, state: Assembly) -> str:
        kind = title(state.board[self.space])
        return f"If this passes, the {kind} is gone from every later game. Are you sure?"

    def moves(self, state: Assembly) -> tuple[str, ...]:
        return ("confirm", "spare")

    def label(self, state: Assembly, move: str) -> str:
        return "Yes, tear it up" if move == "confirm" else "No, only discard it"

    def play(self, state: Assembly, move: str) -> Steps:
        if move == "spare":
            state.fates[self.space] = "discard"
        return ()

    def why_not(self, state: Assembly, move: str) -> str:
        return "Confirm that the card is to be torn up, or spare it."


class Poll(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        return [Vote(seat) for seat in state.clockwise()]


class Vote(OpenAsk[Assembly], frozen=True):
    def prompt(self, state: Assembly) -> str:
        share = listed(shares(state).get(self.seat, []))
        count = f"Aye has {state.count('aye')} of the {state.majority} needed"
        return f"The proposal gives you {share}. {count}. Touch a post to vote."

    def moves(self, state: Assembly) -> tuple[str, ...]:
        return SIDES

    def label(self, state: Assembly, move: str) -> str:
        breach = ", breaking your promise" * (state.nations[self.seat].promise not in ("", move))
        return f"{title(move)}, with Influence {state.influence(self.seat)}{breach}"

    def play(self, state: Assembly, move: str) -> Steps:
        nation, state.ballots[self.seat] = state.nations[self.seat], move
        if nation.promise in ("", move):
            return ()
        nation.broken_promises += 1
        return (Tell(f"{state.name(self.seat)} breaks its promise."),)

    def why_not(self, state: Assembly, move: str) -> str:
        return _NOT_NOW if move.startswith(_DEALINGS) else "Vote aye or nay."


class Resolve(Action[Assembly], frozen=True):
    def run(self, state: Assembly) -> Steps:
        ayes, nays = state.count("aye"), state.count("nay")
        has_passed = ayes >= state.majority
        for seat, nation in enumerate(state.nations):
            nation.promise = ""
            nation.passed += has_passed and seat == state.floor
            nation.backed += has_passed and state.ballots[seat] == "aye"
            nation.blocked += not has_passed and state.ballots[seat] == "nay"
        if not state.failures:
            state.first_votes.append(has_passed)
        result = Tell(f"The proposal {'passes' if has_passed else 'fails'}, {ayes} to {nays}.")
        following = _enact(state) if has_passed else _reject(state)
        state.fates = {}
        state.votes_held += 1
        return (result, *following)


def _enact(state: Assembly) -> Steps:
    state.barren_rounds, torn = 0, shares(state).get("tear")
    for space, fate in state.fates.items():
        if isinstance(fate, int):
            state.award(state.lift(space), fate)
        elif fate != "keep":
            (state.world.torn if fate == "tear" else state.discards).append(state.lift(space))
    if not torn:
        return ()
    return (Tell(state.record(f"{state.name(state.floor)} has {listed(torn)} torn up.")),)


def _reject(state: Assembly) -> Steps:
    state.failures += 1
    if state.failures < MOST_FAILURES:
        return (Tell(f"{state.name(state.floor_after(1))} takes The Floor."), Session())
    state.barren_rounds += 1
    state.clear_board()
    return (Tell("After three failures, the cards are discarded."),)
