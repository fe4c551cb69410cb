"""Positions of Nations of the World, reached by real moves. Seat n holds the nth mat named."""

import dataclasses
from collections import Counter

import msgspec

from games.nations_of_the_world import GAME
from games.nations_of_the_world.rules.components import PRINTS
from games.nations_of_the_world.rules.legacy import World
from tabletop import Match
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.rules.telling import in_words
from tabletop.testing import play, question_of, state_of

NAMES = [seat.name for seat in GAME.seats]


def asked(match):
    return type(question_of(match)).__name__


def news(match):
    return [in_words(line, match.names) for p in referee_of(match).played() for line in p.news]


def begin(
    mats=4, deal="", turn="", shifts=(), world=None, physics=False, bots=None, **options
) -> Match:
    """Round one, up to its first question. Cards not named are the most plentiful in the deck.

    Nations take turns unless `clocks` is given, so that a test knows who acts next.
    """
    mats = range(mats) if isinstance(mats, int) else mats
    world = world or World()
    for name, mat in zip(NAMES, mats, strict=False):
        world.mats[mat].owner = name
    for layers, shift in zip(world.shifts, shifts, strict=False):
        layers.append(shift)
    terms = agree(GAME, len(mats), 0, {"clocks": False} | options, physics, bots=bots)
    terms = dataclasses.replace(terms, legacy=msgspec.json.encode(world))
    match = match_of(Referee.start(terms, manual_chance=True))
    draw(match, deal, "deal")
    return draw(match, turn)


def draw(match, kinds="", verb="turn"):
    kinds = kinds.split()
    while match.to_move == "chance" and match.legal_moves()[0].startswith(verb):
        odds = match.chance_odds()
        match.play(f"{verb} {kinds.pop(0)}" if kinds else max(odds, key=odds.get))
    return match


def hush(match):
    """Everyone passes until the timer has run out."""
    while asked(match) == "Talk":
        match.play("pass")
    return match


def propose(match, fates=""):
    """The cards left out are discarded."""
    play(hush(match), fates)
    if "discard rest" in match.legal_moves():
        match.play("discard rest")
    return play(match, "propose")


def vote(match, ayes):
    hush(match)
    while asked(match) == "Vote":
        match.play("aye" if match.to_move in ayes else "nay")
    return match


def carry(match, fates=""):
    return vote(propose(match, fates), range(9))


def defeat(match):
    return vote(propose(match), ())


def deadlock(match):
    """Ends the game with the hands as they are."""
    while state_of(match).stage == "rounds":
        defeat(draw(match))
    return match


def award_all(match, seat):
    word = state_of(match).word(seat)
    return ", ".join(f"award {space + 1} {word}" for space in state_of(match).face_up())


def hand(match, seat):
    return " ".join(state_of(match).nations[seat].hand.cards)


def board(match):
    return " ".join(state_of(match).face_up().values())


def assert_whole(state):
    """Check 8."""
    held = [kind for nation in state.nations for kind in nation.hand.cards]
    loose = [*state.board, state.fetched, *held, *state.discards]
    cards = Counter(state.deck) + Counter(filter(None, loose))
    assert cards == +Counter(state.world.stock())
    assert cards.total() + len(state.world.torn) == 104 + len(state.world.discoveries)
    assert sum(state.deck.values()) == state.deck_size
    assert len(set(state.world.active_shifts())) == len(state.world.active_shifts()) <= 3
    assert [len(mat.slots) for mat in state.world.mats] == [len(p.icons) for p in PRINTS]
