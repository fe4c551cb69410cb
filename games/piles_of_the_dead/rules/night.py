"""The round of days and nights: dusk, the steps of a night turn, dawn and the end (R3, R4, R13)."""

from collections import Counter

from tabletop.rules import Action, Dice, Draw, Pause, Steps, Tell, counted

from .attacks import Attack
from .board import FAR_END, FOOT, cell_at, is_body, rank_of
from .components import ANCHORS, TIERS, arrivals, card_name, nights_for, zombies_in
from .day import Job, idle
from .defence import Order, ready
from .paths import walks
from .state import LONGEST_OVERTIME, PilesOfTheDead, Survivor, lanes_in_words
from .walking import March


class Day(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        if waiting := idle(state):
            return (*Job(state.take_turn(waiting)).unless_forced(state), self)
        return (Pause(), Dusk())


class Dusk(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        lure = [Tell(f"The board had {state.lure()}.")] if state.piles_of_bodies() else []
        state.deck = state.tonight()
        state.is_night = True
        state.overtime = 0
        state.dice = Dice()
        zombies = counted(zombies_in(state.deck, state.players), "zombie")
        cards = counted(sum(state.deck), "card")
        news = Tell(f"Night fell, with {zombies} to come on {cards}.")
        return (Tell.heading(f"Night {state.night}"), *lure, news, Pause(), NightTurn())


class NightTurn(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.next_seat = state.lead
        for survivor in state.survivors:
            survivor.has_acted = False
        rest = (LineUp(), March(), LineUp(), Attack(), Defence())
        if any(state.deck):
            return (Spawn(), *rest)
        state.overtime += 1
        return rest


class Spawn(Draw[PilesOfTheDead, int], frozen=True):
    verb = "card"

    def source(self, state: PilesOfTheDead) -> list[int]:
        return [card for card in range(len(TIERS) * ANCHORS) if card not in state.drawn]

    def choices(self, state: PilesOfTheDead) -> dict[int, float]:
        """As if the night's cards had been dealt from the full tiers and shuffled (G7)."""
        tiers = {card: card // ANCHORS for card in self.source(state)}
        unseen = Counter(tiers.values())
        return {card: state.deck[tier] / unseen[tier] for card, tier in tiers.items()}

    def name(self, state: PilesOfTheDead, card: int) -> str:
        return card_name(card)

    def drawn(self, state: PilesOfTheDead, card: int) -> Steps:
        state.deck[card // ANCHORS] -= 1
        state.drawn.append(card)
        lanes = arrivals(card, state.players)[: state.box.zombies]
        for lane in lanes:
            state.spawned += 1
            state.box.zombies -= 1
            state.stacks[cell_at(lane, FAR_END)].append(state.spawned)
        news = f"{counted(len(lanes), 'zombie')} into {lanes_in_words(lanes)}"
        if not lanes:
            news = "no zombies, since the box had no tiles left"
        return (Tell(f"A {TIERS[card // ANCHORS].title()} card brought {news}."), Pause())

    def why_not(self, state: PilesOfTheDead, move: str) -> str:
        return f"Name a card that may still come tonight, as in {next(iter(self.weights(state)))}."


class LineUp(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        state.queue = state.zombies()
        return ()


class Defence(Action[PilesOfTheDead], frozen=True):
    """Asks each defender in turn, and then ends the turn, the night or the game."""

    def run(self, state: PilesOfTheDead) -> Steps:
        if not state.guards():
            state.outcome = "defenders killed"
            return (Tell.major("The last defender fell, and the camp was lost."),)
        if state.is_beaten_off():
            return (Dawn(),)
        if is_stranded_for_good(state):
            state.outcome = "overrun"
            return (
                Tell.major("No gun could reach a zombie in the street, so the camp was overrun."),
            )
        if waiting := ready(state):
            return (*Order(state.take_turn(waiting)).unless_forced(state), self)
        if state.overtime >= LONGEST_OVERTIME:
            state.outcome = "overrun"
            return (
                Tell.major(
                    f"Zombies outlasted the deck by {state.overtime} turns, and overran the camp."
                ),
            )
        return (Pause(), NightTurn())


def is_stranded_for_good(state: PilesOfTheDead) -> bool:
    """Whether G15's turns are bound to run out, so that playing them would change nothing."""
    if any(state.deck) or any(each.is_armed for each in state.survivors):
        return False
    zombies = state.zombies()
    stacks = state.stacks
    far = [(cell, tile) for cell, tile in zombies if rank_of(cell) > FOOT]
    if any(is_body(above) for c, tile in far for above in stacks[c][stacks[c].index(tile) :]):
        return True
    return far == zombies and all(walks(stacks, state.lanes, (), c, t) == [(c,)] for c, t in far)


class Dawn(Action[PilesOfTheDead], frozen=True):
    def run(self, state: PilesOfTheDead) -> Steps:
        if state.night == nights_for(state.difficulty):
            state.outcome = "survived"
            return (Tell.major("The sun rose on the last of the dead. The camp had survived!"),)
        for survivor in state.survivors:
            state.box.ammo += survivor.is_armed
            if survivor.plank is not None:
                state.supplies.planks.append(survivor.plank)
        state.survivors = [Survivor(survivor.number) for survivor in state.survivors]
        state.night += 1
        state.is_night = False
        state.drawn = []
        state.dice = Dice()
        state.next_seat = state.lead
        return (
            Tell.major("The last zombie fell."),
            Tell.heading(f"Day {state.night}"),
            Pause(),
            Day(),
        )
