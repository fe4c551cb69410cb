"""Counter-offers, and taking an item back, in each game that trades."""

import pytest
from gods_worlds import Scene
from nations_helpers import begin, hand
from wheel_positions import at_market

from tabletop import Match, make_bot
from tabletop.match.public import referee_of
from tabletop.match.trading import trade_of
from tabletop.testing import log_of, play, refused, state_of

BREVIA, CORVANE, DUNMARK = 1, 2, 3
ARMED = "food food water water military military oil ore"


def trade(match):
    referee = referee_of(match)
    return trade_of(referee, referee.seen_by(match.to_move))


def sides(trade):
    return [[(item.words, item.copies) for item in trade.offered(own)] for own in (True, False)]


def nations():
    return play(begin(deal=ARMED), "trade brevia, give military, ask water, ask water, propose")


def wheel():
    ann = {"row": ["caravan"], "hand": ["farm", "mine"], "food": 9}
    match = at_market(ann, {}, {"hand": ["port"], "gold": 2})
    return play(match, "use 0 line 1, trade 2, give card 1, ask gold, ask gold, propose")


def gods():
    match = Scene().hero("solon", "1c4").owning(gold=1, stone=1).match()
    play(match, "swap")
    if match.legal_moves()[0].startswith("with"):
        match.play(match.legal_moves()[0])
    return play(match, "give gold, propose")


def test_a_counter_offer_changes_sides_and_costs_no_action():
    match = nations()
    assert match.legal_moves() == ["accept", "refuse"]
    play(match, "counter water for military + military")
    assert match.to_move == CORVANE
    assert sides(trade(match)) == [[("Military", 2)], [("Water", 1)]]
    play(match, "accept")
    assert (hand(match, CORVANE), hand(match, BREVIA)) == ("water", "water military military")
    assert play(match, "want oil").to_move == DUNMARK


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("counter oil for military", "none of that"),
        ("counter nothing for nothing", "not complete"),
        ("counter water for oil + oil + oil + oil", "at most 3"),
        ("counter water for moon", "cannot ask"),
    ],
)
def test_a_counter_offer_keeps_the_rules_of_an_offer(move, reason):
    refused(nations(), move, reason)


def test_a_change_of_seats_cannot_be_countered():
    match = play(begin(), "swap aldoria")
    assert trade(match) is None
    refused(match, "counter nothing for food", "accepted or refused")


def test_others_learn_nothing_of_secret_haggling():
    def haggled(taken_back, wanted):
        match = play(begin(deal=ARMED), "trade brevia, give military, ask water, ask oil")
        return play(match, f"remove asked {taken_back}, propose, counter water for {wanted}")

    one, other = haggled("oil", "food"), haggled("water", "ore")
    assert one.view(DUNMARK).to_dict() == other.view(DUNMARK).to_dict()
    assert log_of(one, DUNMARK) == log_of(other, DUNMARK)
    assert "counter-offer of Water for Food" in " ".join(log_of(one, CORVANE))


def test_an_item_can_be_taken_back():
    match = play(begin(deal=ARMED), "trade brevia, give military, ask water, ask water")
    [water] = trade(match).offered(False)
    assert state_of(play(match, water.move)).offer.asked == ["water"]
    refused(match, "remove given water", "not part of the offer")


def test_a_draft_starts_from_the_offer_and_leaves_the_game_alone():
    match = wheel()
    draft = trade(match).countered().after("remove given gold").after("ask food")
    assert draft.move == "counter gold for card + food"
    assert state_of(match).offer.asked == ["gold", "gold"]
    play(match, f"{draft.move}, accept, give card 2")
    ann, _, cy = state_of(match).realms
    assert (ann.hand, cy.hand, cy.gold) == ([1], [3, 2], 3)


@pytest.mark.parametrize("offered", [nations, wheel, gods])
def test_a_bot_answers_a_counter_offer_and_the_save_opens(offered, tmp_path):
    match = offered()
    answerer = match.to_move
    match.play(trade(match).countered().move)
    assert match.to_move != answerer
    match.save(tmp_path / "game.tabletop")
    again = Match.load(tmp_path / "game.tabletop")
    assert make_bot("greedy").choose(again) in ("accept", "refuse")
