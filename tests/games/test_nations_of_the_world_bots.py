"""The bots play with purpose."""

from random import Random

import pytest
from nations_helpers import GAME, asked, begin, carry, draw, hush, propose

from games.nations_of_the_world.bot.coalitions import plan, voter
from games.nations_of_the_world.bot.forecasting import Forecast
from games.nations_of_the_world.bot.foresight import Foresight
from games.nations_of_the_world.bot.outlook import Outlook
from games.nations_of_the_world.rules.legacy import World
from games.nations_of_the_world.rules.proposals import shares
from tabletop import Match, make_bot
from tabletop.match.public import trial_of
from tabletop.testing import play, question_of, state_of

BOARD = "oil oil oil ore food food water water"


def choice(match, name="greedy"):
    return make_bot(name, 1).choose(match)


def drafted(match, name="greedy"):
    hush(match)
    while asked(match) in ("Draft", "Tear"):
        match.play(choice(match, name))
    return shares(state_of(match))


def allies(cards):
    return {fate for fate in cards if isinstance(fate, int)} - {2}


def test_the_floor_buys_a_bare_majority_and_keeps_what_it_values():
    for name in ("greedy", "strong:10"):
        cards = drafted(begin(turn=BOARD), name)
        assert cards[2].count("oil") == 3
        assert len(allies(cards)) == 1


def test_a_broken_promise_raises_the_price_of_a_vote_and_voids_later_promises():
    state = state_of(begin(turn=BOARD))
    honest = voter(Outlook(state, 2), 0).price
    state.nations[0].promise = "aye"
    assert voter(Outlook(state, 2), 0).price < honest
    state.nations[0].broken_promises = 1
    assert voter(Outlook(state, 2), 0).price > honest


def test_a_bot_votes_for_a_good_share_and_against_none():
    for name in ("greedy", "strong:10"):
        fates = "award 4 dunmark, award 5 dunmark, award 6 dunmark"
        world = World()
        world.mats[3].agendas.append("treasury")  # for Opposition, a Nay is worth points
        match = play(hush(propose(begin(turn=BOARD, world=world), fates)), "aye")
        assert choice(match, name) == "aye"
        match = play(hush(propose(begin(turn=BOARD), "award 1 corvane")), "aye")
        assert choice(match, name) == "nay"


def test_a_bot_weighs_an_offer_by_its_mat_and_its_agenda():
    deal = "food food water water ore military oil ore"
    for terms, answer in [
        ("dunmark, give ore, ask oil", "accept"),
        ("dunmark, give military, ask ore", "refuse"),
        ("brevia, give military", "refuse"),
    ]:
        assert choice(play(begin(deal=deal), f"trade {terms}, propose")) == answer


def test_a_conqueror_raids_and_a_pacifist_does_not():
    assert choice(play(begin([8, 0, 1, 3], deal="oil oil military military"), "pass")).startswith(
        "raid"
    )
    match = play(begin([8, 1, 0, 3], deal="oil oil military military"), "pass")
    assert not choice(match).startswith("raid")


def test_bots_in_peoples_seats_deal_against_the_clock_too():
    match = begin([8, 0, 1, 3], deal="oil oil military military", clocks=True)
    while asked(match) != "Draft":
        match.play(match.legal_moves()[0] if match.to_move == "chance" else choice(match))
    assert state_of(match).nations[1].raids == 1


def test_strong_keeps_a_spare_resource_that_greedy_throws_away():
    board = "oil oil oil ore food food tech tech"
    assert "tech" not in drafted(begin([3, 1, 2, 8], turn=board))[2]
    assert drafted(begin([3, 1, 2, 8], turn=board), "strong")[2].count("tech") == 2


def test_a_raider_changes_seats_to_reach_a_richer_victim():
    match = begin(6, deal="money money money money military military money money money money")
    state = state_of(match)
    state.nations[5].hand.cards, state.nations[5].hand.known = ["oil"] * 6, ["oil"] * 6
    for seat in (1, 3):
        state.nations[seat].hand.known = ["money", "money"]
    ask = question_of(match)
    moves = ask.moves(state)
    worths = dict(zip(moves, GAME.rate_moves(state, ask, moves), strict=True))
    assert max(moves, key=worths.get) in ("swap aldoria", "swap estrel")


def test_spare_cards_are_kept_when_the_floor_is_soon_back():
    state = state_of(begin([2, 8, 0, 1]))
    state.board[:8] = ["ore", "water", "water", "food", "food", "tech", "tech", "tech"]
    assert "keep" not in plan(Outlook(state, state.floor)).values()
    state.votes_held = 5  # Istrana, then Corvane, then Istrana again
    assert "keep" in plan(Outlook(state, state.floor)).values()


def test_strong_counts_the_cards_that_have_passed_unseen():
    match = carry(begin(deal="money " * 8, turn=BOARD), "award 1 brevia, award 2 brevia")
    state = state_of(draw(match))
    state.nations[1].hand.known = []  # as after a trade that others did not see
    sight = Foresight(state, 2)
    odds = {kind: sight.odds_of_holding(1, kind, 1) for kind in ("oil", "water")}
    assert odds["oil"] > 2 * odds["water"]  # it scores by both


def test_strong_buys_a_second_military_and_raids_with_it():
    deal = "money money oil oil military money military money"
    match = begin([5, 1, 2, 3], deal=deal, turn=BOARD, shifts=["open-books"])
    while asked(match) not in ("Loot", "Draft"):
        match.play(choice(match, "strong" if match.to_move == 2 else "greedy"))
    assert state_of(match).nations[2].raids == 1


def test_strong_refuses_a_share_that_it_would_better_as_the_last_floor_of_a_round():
    def vote_after(failures):
        state = state_of(play(hush(propose(begin(turn=BOARD), "award 5 dunmark")), "aye"))
        state.failures = failures
        return Forecast(Foresight(state, 3)).best_vote()

    assert (vote_after(1), vote_after(2)) == ("nay", "aye")


def test_strong_plans_alike_whatever_the_hidden_cards_are():
    match, bots = Match(GAME, 4, 3, physics=False), [make_bot("greedy", n) for n in range(4)]
    for turn in range(250):
        if turn % 5 == 0 and turn > 50:
            view = match.view(match.to_move)
            trials = [trial_of(view).imagined(Random(seed)) for seed in range(2)]
            first, second = (
                GAME.plan_moves(t.state, t.steps[0], view.legal_moves()) for t in trials
            )
            assert first == second
        match.play(bots[match.to_move].choose(match))


@pytest.mark.slow
def test_strong_outscores_greedy():
    margins = []
    for seed in range(16):
        match, seat = Match(GAME, 4, seed, physics=False), seed % 4
        bots = [make_bot("strong" if n == seat else "greedy", seed) for n in range(4)]
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        margins.append((4 * match.scores()[seat] - sum(match.scores())) / 3)
    assert sum(margins) / len(margins) > 5


def test_greedy_outscores_random_play():
    own = others = 0
    for seed in range(4):
        match = Match(GAME, 5, seed, physics=False)
        bots = [make_bot("greedy" if seat == seed else "random", seed) for seat in range(5)]
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        own += match.scores()[seed]
        others += (sum(match.scores()) - match.scores()[seed]) / 4
    assert own > 1.5 * others
