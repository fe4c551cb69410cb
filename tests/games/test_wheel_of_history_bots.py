"""How Wheel of History's bots bargain, and how `strong` plans and fights."""

import pytest
from wheel_positions import arranged, at_market, finish_round, new_game

from games.wheel_of_history.bot.futures import FOOD, PURSE, Forecast
from games.wheel_of_history.rules.components import STARTER_ECHOES
from games.wheel_of_history.rules.state import ROUNDS
from tabletop import make_bot
from tabletop.testing import play, state_of


def played_on(match, *bots, rounds=1):
    """The state after so many rounds, or when the last is over."""
    bots, last = [make_bot(name, 0) for name in bots], state_of(match).round + rounds
    while (state := state_of(match)).round < last and state.phase in ("build", "buy", "upkeep"):
        match.play(bots[match.to_move].choose(match))
    return state


def answer_to(items, bob, **fields):
    match = at_market(
        {"row": ["caravan"], "hand": ["old kingdom"], "food": 9}, bob, {}, {}, **fields
    )
    play(match, f"use 0 line 1, trade 1, {items}, propose")
    return make_bot("greedy").choose(match)


def test_a_hungry_bot_pays_a_fair_price_for_food_and_no_more():
    bob = {"row": ["1b 2b 3b"], "food": 0, "gold": 9}
    assert answer_to("give food, give food, ask gold, ask gold", bob) == "accept"
    assert answer_to("give food" + ", ask gold" * 5, bob) == "refuse"


def test_a_bot_keeps_the_gold_for_its_last_monument():
    bob = {"row": ["3d"], "food": 9, "gold": 12}
    items = "give card 1" + ", ask gold" * 5
    assert answer_to(items, bob, round=ROUNDS - 1, first=3) == "refuse"


def test_strong_asks_for_more_than_the_bonus_and_leaves_its_partner_a_gain():
    rival = {"row": ["granary"], "food": 20, "gold": 5}
    match = at_market({"row": ["caravan"], "food": 2}, rival, rival, rival)
    bots = [make_bot("strong"), *[make_bot("greedy")] * 3]
    before = [(realm.food, realm.gold) for realm in state_of(match).realms]
    while state_of(match).phase == "buy":
        match.play(bots[match.to_move].choose(match))
    realms = state_of(match).realms
    assert state_of(match).deeds == {"trades": 1}
    assert realms[0].food > before[0][0]
    assert sorted(now.gold > then[1] for now, then in zip(realms, before, strict=True))[-2]


def test_a_forecast_of_a_round_agrees_with_the_rules():
    match = arranged({"row": ["1a 2b 3a", "1b 2a", "1b"], "food": 4, "gold": 1}, {})
    forecast = Forecast(state_of(match), 0)
    future = forecast.now()
    forecast.play_round(future, 1)
    realm = state_of(finish_round(match)).realms[0]
    assert (future[FOOD, 0], future[PURSE, 0]) == (realm.food, realm.gold) == (12, 5)


def test_strong_saves_its_gold_for_an_empires_cheaper_monuments():
    ann = {"row": ["1a 2a 3a 4a", "2g"], "gold": 65, "food": 30}
    match = arranged(ann, {}, round=ROUNDS - 3, written=list(STARTER_ECHOES))
    state = played_on(match, "strong", "greedy", rounds=3)
    assert any("5c" in card.lines for card in state.cards)
    assert state.realms[0].monuments >= 6


def test_strong_takes_the_first_echo_of_a_colour_before_a_rival_can():
    ann = {"row": ["shrine", "grove"], "gold": 2, "food": 9}
    match = at_market(ann, {"row": ["grove"], "gold": 9})
    assert make_bot("strong").choose(match) == "use 1 line 2"


def test_strong_attacks_the_likeliest_winner():
    ann = {"row": ["1a 2a 3a 4c"], "hand": ["port"], "food": 9}
    rival = {"row": ["2b 2b"], "food": 30}
    match = at_market(ann, rival, {**rival, "monuments": 6}, rival)
    state = played_on(match, "strong", *["greedy"] * 3)
    assert [bool(card.struck) for card in state.cards[2:5]] == [False, True, False]


def test_strong_starts_no_war_that_it_would_lose():
    bob = {"row": ["1a 2a 3a 4a 5a"], "hand": ["port"]}
    match = at_market({"row": ["1a 2a 3a 4c"], "food": 9}, bob)
    assert make_bot("strong").choose(match) == "done"


@pytest.mark.slow
@pytest.mark.parametrize(("players", "least"), [(2, 5), (4, 4)])
def test_strong_beats_greedy(players, least):
    wins = 0
    for seed in range(6):
        match = new_game(players, seed)
        bots = [make_bot("greedy" if seat else "strong", seed) for seat in range(players)]
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        wins += match.winners() == [0]
    assert wins >= least
