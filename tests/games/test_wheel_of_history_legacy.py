"""What lasts from one game of Wheel of History to the next."""

from collections import Counter

import pytest
from wheel_positions import new_game, played_out

from games.wheel_of_history.rules.components import STARTER_ECHOES
from tabletop import Campaign, Match
from tabletop.match.public import referee_of
from tabletop.testing import state_of


@pytest.fixture
def sit(tmp_path):
    """Seats these people at the campaign's next game, read afresh from its file."""

    def sit_(*names, seed=0, **terms):
        campaign = Campaign.open(tmp_path / "club.campaign")
        return new_game(names=list(names), seed=seed, campaign=campaign, **terms)

    return sit_


def taken(match, seat):
    state = state_of(match)
    realm = state.realms[seat]
    return [[state.cards[card] for card in pile] for pile in (realm.keepers, realm.drafted)]


def at_the_start(match):
    referee_of(match).go_to(0)
    return state_of(match)


def test_two_return_and_one_is_new(sit):  # R2, R3, Check 1
    first = played_out(sit("Ann", "Bob"))
    match = sit("Cy", "Bob", "Ann", manual_chance=True)
    state = state_of(match)
    assert len(state.deck) == 36
    for seat, was in ((1, 1), (2, 0)):
        keepers, drafted = taken(first, was)
        assert [state.cards[card] for card in state.realms[seat].hand] == keepers
        assert set(drafted) <= {state.cards[card] for card in state.deck}
    while match.legal_moves()[0].startswith("draw"):
        match.play(match.legal_moves()[0])
    assert (len(match.history), len(state.deck)) == (16, 20)
    assert [(len(r.hand), r.food, r.gold, r.monuments) for r in state.realms] == [(8, 3, 2, 0)] * 3
    assert state.echo_deck == state_of(first).written != []


def test_an_absent_players_cards_wait(sit):
    first = played_out(sit("Ann", "Bob", "Cy"))
    second = played_out(sit("Ann", "Bob", seed=1))
    keepers, drafted = taken(first, 2)
    assert set(keepers + drafted).isdisjoint(state_of(second).cards)
    assert at_the_start(sit("Cy", "Ann")).cards[:16] == keepers + drafted


def test_a_table_of_newcomers_leaves_the_saved_echoes_waiting(sit):
    saved = state_of(played_out(sit("Ann", "Bob"))).written
    strangers = sit("Cy", "Dee", seed=1)
    assert at_the_start(strangers.clone()).echo_deck == list(STARTER_ECHOES)
    more = state_of(played_out(strangers)).written
    assert saved
    assert at_the_start(sit("Ann", "Eve")).echo_deck == saved + more


def test_unheard_echoes_are_razed(sit):  # R14
    played_out(sit("Ann", "Bob", "Cy", "Dee", "Eve", "Flo"))
    played_out(sit("Gus", "Hal"))
    state = state_of(played_out(sit("Ann", "Bob")))
    assert state.echo_deck
    assert any(line.startswith("Echoes razed unheard") for line in state.chronicle())
    assert at_the_start(sit("Ann", "Bob")).echo_deck == state.written


@pytest.mark.parametrize(("players", "games"), [(2, 10), (3, 10), (4, 3), (5, 2), (6, 2)])
@pytest.mark.slow
def test_a_campaign_carries_every_card_and_no_razed_one(sit, tmp_path, players, games):
    names, kept, echoes, razed = "ABCDEF"[:players], None, list(STARTER_ECHOES), set()
    for number in range(1, games + 1):
        match = sit(*names, seed=number)
        start = at_the_start(match.clone())
        assert (start.number, start.echo_deck) == (number, echoes)
        assert kept is None or Counter(start.cards) == kept
        assert razed.isdisjoint(start.cards)
        match.save(tmp_path / "save")
        state = state_of(match := played_out(Match.load(tmp_path / "save"), seed=number))
        kept = Counter(c for seat in range(players) for pile in taken(match, seat) for c in pile)
        assert kept.total() == 16 * players
        echoes = state.written
        razed |= {state.cards[card] for card in state.razed}
        assert all(state.cards[card].name in state.chronicle()[0] for card in state.razed)
    results = Campaign.open(tmp_path / "club.campaign").results()
    assert (len(results), results[-1].winners) == (games, match.winners())
    assert len({card.game for card in kept if card.author}) > games / 2


@pytest.mark.slow
def test_bots_fill_the_echo_deck_and_write_most_of_the_sheet(sit):
    states = [state_of(played_out(sit(*"ABCD", seed=n), seed=n)) for n in range(5)]
    assert sum(len(state.echoes) for state in states) >= 0.9 * 15 * len(states)
    written = {card.lines[-1] for state in states for card in state.cards if card.author}
    assert {"1e", "4c", "5a"} <= written
    assert len(written) >= 20


def test_struck_lines_last(sit):
    first = played_out(sit("Ann", "Bob", "Cy", "Dee"), "random", seed=3)
    struck = {card for seat in range(4) for pile in taken(first, seat) for card in pile}
    struck = {card for card in struck if card.struck}
    assert struck
    assert struck <= set(at_the_start(sit("Ann", "Bob", "Cy", "Dee")).cards)
