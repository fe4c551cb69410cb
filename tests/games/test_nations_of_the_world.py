"""The rules of one game, by the numbers in rules.md."""

from collections import Counter
from random import Random

import pytest
from nations_helpers import (
    GAME,
    asked,
    assert_whole,
    award_all,
    begin,
    board,
    carry,
    deadlock,
    defeat,
    draw,
    hand,
    hush,
    news,
    propose,
    vote,
)

from games.nations_of_the_world.rules.components import AGENDAS, PRINTS, RESOURCES, SHIFTS
from games.nations_of_the_world.rules.legacy import World
from tabletop import Match
from tabletop.testing import log_of, play, question_of, refused, state_of

ALDORIA, BREVIA, CORVANE, DUNMARK = range(4)
ARMED = "food food water water military military oil ore"  # Corvane, who starts, can raid
every_count = pytest.mark.parametrize("players", range(4, 10))


def test_the_box():
    assert World().stock() == dict.fromkeys(RESOURCES, 12) | {"money": 20, "military": 12}
    assert [mat.influence for mat in PRINTS] == [1, 1, 3, 2, 2, 1, 3, 2, 3]
    assert World().spare_agendas() == ["treasury", "monopoly", "green", "granary", "envy"]
    assert (len(AGENDAS), len(SHIFTS)) == (14, 12)


def test_the_rules_print_every_sticker_as_the_table_does():
    rules = (GAME.folder / "rules.md").read_text("utf-8")
    assert [text for text in (AGENDAS | SHIFTS).values() if text not in rules] == []


def test_newcomers_choose_free_mats_by_lot_and_may_rename_them():
    match = Match(GAME, physics=False, manual_chance=True)
    assert match.chance_odds() == {f"lot {n}": 0.25 for n in (1, 2, 3, 4)}
    play(match, 'lot 3, mat gavrin, name "東京 Ünï", lot 1')
    assert (match.to_move, len(match.legal_moves())) == (0, 8)
    refused(match, "mat gavrin", "東京 Ünï belongs to Green")
    assert state_of(match).about(2) == "東京 Ünï · Influence 3 · 0 cards"


@every_count
def test_set_up_deals_two_each_and_turns_up_four_more_than_the_nations_or_12_at_a_big_table(
    players,
):
    match = begin(players)
    state = state_of(match)
    assert [len(nation.hand.cards) for nation in state.nations] == [2] * players
    cards = players + 4 if players < 9 else 12
    assert len(state.face_up()) == cards
    assert state.deck_size == 104 - 2 * players - cards
    assert (match.to_move, state.floor, state.window) == (CORVANE, CORVANE, "talks")


@pytest.mark.parametrize(
    ("players", "ayes", "votes", "passes"),
    [
        (7, {2, 6, 0}, 7, True),
        (7, {2, 6}, 6, False),
        (9, {2, 6, 8}, 9, False),
        (9, {2, 6, 8, 0}, 10, True),
    ],
)
def test_check_1_a_proposal_needs_more_than_half_of_all_influence(players, ayes, votes, passes):
    match = vote(propose(begin(players), "award 1 brevia"), ayes)
    assert state_of(match).count("aye") == votes
    assert len(hand(match, BREVIA).split()) == 2 + passes


@pytest.mark.parametrize("outcomes", ["pppppppp", "fpffpfpf"])
def test_check_2_the_floor_goes_down_the_order_and_back(outcomes):
    match, floors = begin(), []
    for outcome in outcomes:
        floors.append(hush(draw(match)).to_move + 1)
        (carry if outcome == "p" else defeat)(match)
    assert floors == [3, 4, 1, 2, 1, 4, 3, 4]


def test_equal_influence_goes_by_mat_and_not_by_seat():
    state = state_of(begin([8, 5, 6, 0]))
    assert [state.word(state.floor_after(n)) for n in range(4)] == [
        "gavrin",
        "istrana",
        "aldoria",
        "faloria",
    ]


def test_check_3_seven_nations_play_nine_rounds():
    match, dealt = begin(7), []
    assert state_of(match).deck_size + 11 == 90
    while state_of(match).stage == "rounds":
        dealt.append(len(board(draw(match)).split()))
        carry(match)
    assert dealt == [11] * 8 + [2]
    assert state_of(match).ending() == "the deck ran out"


def test_check_4_two_barren_rounds_end_the_game():
    match = defeat(defeat(begin()))
    assert len(board(match).split()) == 8
    defeat(match)
    assert (board(match), len(state_of(match).discards)) == ("", 8)
    defeat(defeat(draw(match)))
    reprieved = draw(carry(match.clone()))
    assert state_of(defeat(defeat(defeat(reprieved)))).stage == "rounds"
    assert state_of(defeat(match)).ending() == "two rounds passed nothing"
    assert asked(match) == "Evolve"


def test_after_a_failure_the_next_floor_proposes_at_once_with_one_timer():
    match = defeat(begin())
    assert (asked(match), match.to_move) == ("Draft", DUNMARK)
    play(match, "discard rest, propose")
    assert state_of(match).window == "debate"
    assert asked(play(match, "pass, pass, pass, pass")) == "Vote"


def test_a_passed_proposal_carries_out_every_fate():
    match = begin(deal="food " * 8, turn="oil ore tech timber water water water water")
    carry(match, "award 1 brevia, keep 2, tear 3, confirm, tear 4, spare")
    state = state_of(match)
    assert (hand(match, BREVIA), board(match)) == ("food food oil", "ore")
    assert state.world.torn == ["tech"]
    assert Counter(state.discards) == {"timber": 1, "water": 4}
    assert len(board(draw(match)).split()) == 9


def test_a_failed_proposal_tears_nothing():
    match = vote(propose(begin(), "tear 1, confirm"), ())
    assert (state_of(match).world.torn, state_of(match).fates) == ([], {})


def test_a_draft_has_to_be_whole_and_can_be_amended_three_times():
    match = play(hush(begin()), "award 1 brevia")
    refused(match, "propose", "needs a fate")
    refused(match, "keep 1", "has its fate")
    refused(match, "award 9 brevia", "face-up card")
    refused(match, "award 2 gavrin", "face-up card")
    play(match, "recall 1, keep 1, recall 1, keep 1, recall 1, discard 1")
    refused(match, "recall 1", "already taken back 3")


def test_a_full_board_makes_room_for_one_card_and_is_discarded_at_the_end():
    match = draw(carry(begin(turn="oil"), "keep rest"))
    assert (len(board(match).split()), state_of(match).deck_size) == (13, 96 - 13)
    carry(match, "keep rest")
    assert (asked(match), match.to_move) == ("MakeRoom", ALDORIA)
    draw(play(match, "discard oil"), "tech")
    assert (board(match).split()[0], state_of(match).deck_size) == ("tech", 96 - 14)
    while state_of(match).deck_size:
        draw(carry(match))
    carry(match, "keep rest")
    assert (board(match), len(state_of(match).discards)) == ("", 96)


def test_laps_and_votes_go_clockwise_from_the_floor_as_the_mats_now_sit():
    match = play(begin(), "swap aldoria, accept")
    assert state_of(match).seating == [CORVANE, BREVIA, ALDORIA, DUNMARK]
    propose(match)
    order = [(match.to_move, match.play(move))[0] for move in ["pass"] * 4 + ["aye"] * 4]
    assert order == [CORVANE, BREVIA, ALDORIA, DUNMARK] * 2


def test_a_change_of_seats_needs_consent_and_a_running_timer():
    match = play(begin(), "swap aldoria")
    assert match.to_move == ALDORIA
    assert state_of(play(match, "refuse")).seating == [0, 1, 2, 3]
    refused(hush(match), "swap aldoria", "until a timer runs")
    refused(hush(propose(match)), "trade aldoria", "until a timer runs")


@pytest.mark.parametrize("laps", [1, 2])
def test_a_turn_has_two_actions(laps):
    match, turns = begin(laps=laps), []
    while asked(match) == "Talk":
        turns.append(match.to_move)
        match.play(next(move for move in match.legal_moves() if move.startswith("want")))
    assert turns == [2, 2, 3, 3, 0, 0, 1, 1] * laps


def test_one_cancelled_offer_is_free_and_the_next_costs_an_action():
    match = play(begin(), "trade brevia, cancel, trade brevia, cancel")
    assert match.to_move == CORVANE
    assert play(match, "trade brevia, cancel").to_move == DUNMARK


def test_promises_do_not_bind_but_are_remembered():
    match = play(begin(), "promise aye")
    refused(match, "promise nay", "have promised Aye")
    vote(propose(play(match, "pass, promise nay")), ())
    assert [nation.broken_promises for nation in state_of(match).nations] == [0, 0, 1, 0]
    assert not any(nation.promise for nation in state_of(match).nations)


def test_a_trade_happens_at_once_and_a_gift_is_no_trade():
    match = play(begin(deal=ARMED), "trade brevia, give military, ask water, propose, accept")
    assert (hand(match, CORVANE), hand(match, BREVIA)) == ("water military",) * 2
    play(match, "trade aldoria, give water, propose, accept")
    assert hand(match, ALDORIA) == "food food water"
    assert [nation.partners for nation in state_of(match).nations] == [[], [2], [1], []]


def test_an_offer_is_of_up_to_three_cards_that_are_held():
    match = play(begin(deal=ARMED), "trade brevia")
    refused(match, "give oil", "none of that")
    refused(match, "propose", "not complete")
    refused(play(match, "ask water, ask water, ask water"), "ask oil", "at most 3")
    assert play(match, "propose").legal_moves() == ["refuse"]


def test_check_6_a_raid():
    match = play(begin(deal=ARMED), "raid dunmark")
    assert match.chance_odds() == {"loot oil": 0.5, "loot ore": 0.5}
    play(match, "loot ore")
    assert (hand(match, CORVANE), hand(match, DUNMARK)) == ("ore", "oil military")
    assert state_of(match).discards == ["military"]


def test_check_6_raids_that_are_refused():
    match = begin(deal=ARMED)
    refused(match, "raid aldoria", "next to you")
    refused(hush(match.clone()), "raid brevia", "until a timer runs")
    refused(match, "raid corvane", "another nation")
    assert "raid aldoria" in play(match.clone(), "swap brevia, accept").legal_moves()
    robbed = play(match.clone(), "trade brevia, ask water, ask water, propose, accept")
    refused(robbed, "raid brevia", "Brevia has no cards")
    refused(
        play(match, "trade brevia, give military, propose, accept"), "raid brevia", "2 Military"
    )


def test_check_5_dunmark_scores_23_and_evolves_to_what_it_lacks():
    world = World()
    world.mats[DUNMARK].agendas.append("treasury")
    turn = "ore ore ore food food money money money"
    match = begin(deal="tech " * 6 + "oil military", turn=turn, world=world)
    draw(carry(match, award_all(match, DUNMARK)), "money money")
    deadlock(carry(match, "award 1 dunmark, award 2 dunmark"))
    assert match.scores()[DUNMARK] == 9 + 4 + 2 + 8
    play(match, "skip, skip, skip")
    assert {move.split()[-1] for move in match.legal_moves()} == {"water", "timber", "tech", "skip"}
    refused(match, "evolve 1 oil", "Water or Timber or Tech")
    assert play(match, "evolve 1 water").scores()[DUNMARK] == 23


def scored(agenda, cards, rivals=("", "", ""), shifts=(), **deeds):
    state = state_of(begin(shifts=shifts))
    state.mat(0).agendas.append(agenda)
    for name, value in deeds.items():
        setattr(state.nations[0], name, value)
    return state.breakdown(0, [Counter(held.split()) for held in (cards, *rivals)])


@pytest.mark.parametrize(
    ("agenda", "enough", "too_little"),
    [
        ("diversity", "food water oil ore timber tech", "food water oil ore timber timber money"),
        ("peace", "food", "military"),
        ("arsenal", "military " * 3, "military " * 2),
        ("treasury", "money " * 2, "money"),
        ("monopoly", "oil " * 6, "oil " * 5 + "money " * 6),
        ("green", "timber " * 3, "timber " * 4 + "oil"),
        ("green", "timber " * 3, "timber " * 2),
        ("granary", "food water " * 3, "food food water " * 2),
        ("industry", "oil ore tech " * 2, "oil ore " * 3 + "tech"),
        ("envy", "oil " * 3, "oil " * 2),
    ],
)
def test_agendas_of_cards(agenda, enough, too_little):
    rivals = ("military military", "money food food food", "oil")
    assert scored(agenda, enough, rivals)["the Agenda"] == 8
    assert scored(agenda, too_little, rivals)["the Agenda"] == 0


@pytest.mark.parametrize(
    ("agenda", "deed", "enough", "too_little"),
    [
        ("peace", "raids", 0, 1),
        ("conquest", "raids", 2, 1),
        ("statecraft", "passed", 2, 1),
        ("consensus", "backed", 5, 4),
        ("opposition", "blocked", 4, 3),
        ("commerce", "partners", [1, 2, 3], [1, 2]),
    ],
)
def test_agendas_of_deeds(agenda, deed, enough, too_little):
    assert scored(agenda, "", **{deed: enough})["the Agenda"] == 8
    assert scored(agenda, "", **{deed: too_little})["the Agenda"] == 0


def test_votes_are_credited_to_their_agendas():
    match = vote(propose(begin()), {DUNMARK})
    nations = state_of(vote(propose(match), {CORVANE, ALDORIA})).nations
    assert [(n.passed, n.backed, n.blocked) for n in nations] == [
        (0, 1, 1),
        (0, 0, 1),
        (0, 1, 1),
        (1, 0, 0),
    ]


def test_two_icons_of_a_resource_add_and_money_pairs_up():
    world = World()
    world.mats[DUNMARK].slots[2].append("ore")
    assert begin(world=world, deal="oil " * 6 + "ore food").scores()[DUNMARK] == 3 + 2
    assert sum(scored("envy", "money " * 3 + "military oil", ["oil " * 5] * 3).values()) == 1


def test_check_7_drought():
    assert board(begin(shifts=["drought"], turn="food " * 3 + "oil " * 5)).count("food") == 2
    assert board(begin(shifts=["drought"], turn="oil " * 8)) == ("oil " * 8).strip()


def test_wildfire_and_corruption():
    match = begin(shifts=["wildfire", "corruption"], deal=ARMED, turn="timber money " * 4)
    assert Counter(board(match).split()) == {"timber": 3, "money": 3}
    assert hand(match, CORVANE) == "money military military"


@pytest.mark.parametrize(
    ("players", "shifts", "cards"),
    [
        (4, ["boom"], 10),
        (4, ["recession"], 6),
        (4, ["boom", "recession"], 8),
        (7, ["boom"], 13),
        (8, ["boom"], 13),
    ],
)
def test_boom_and_recession(players, shifts, cards):
    assert len(board(begin(players, shifts=shifts)).split()) == cards


@pytest.mark.parametrize(("shifts", "left"), [(["drought", "boom"], 2), (["boom", "drought"], 1)])
def test_shifts_act_in_the_order_of_their_spaces(shifts, left):
    assert board(begin(shifts=shifts, turn="oil " * 8 + "food food")).count("food") == left


def test_militarization_searches_the_deck():
    match = begin(shifts=["militarization"], turn="oil " + "food " * 7)
    assert (match.to_move, match.legal_moves()) == (CORVANE, ["replace food", "replace oil"])
    state = state_of(play(match, "replace oil"))
    assert (state.board[0], state.discards, state.deck["military"]) == ("military", ["oil"], 11)


def test_a_vain_search_changes_nothing_and_everyone_learns_from_it():
    match = begin(shifts=["militarization"], deal="military " * 5, turn="military " * 7 + "oil")
    assert (asked(match), board(match).split()[-1]) == ("Talk", "oil")
    samples = (match.view(DUNMARK).sample(Random(n)) for n in range(10))
    assert {state_of(sample).deck["military"] for sample in samples} == {0}


def test_foreign_aid_goes_to_the_one_smallest_hand():
    match = begin(shifts=["foreign-aid"], deal="food " * 8)
    assert asked(match) == "Talk"
    draw(carry(match, "award 1 aldoria, award 2 corvane, award 3 dunmark"), "tech oil")
    assert match.to_move == DUNMARK
    assert hand(play(match, "send tech"), BREVIA) == "food food tech"


def test_a_round_whose_cards_all_go_has_no_vote():
    match = begin(shifts=["recession", "drought", "wildfire"], turn="food timber", extra_cards=0)
    assert "No card was left to divide." in news(hush(match))
    assert (state_of(match).round, state_of(match).barren_rounds) == (2, 1)


def test_the_arms_treaty_and_open_borders():
    match = begin(deal=ARMED, shifts=["arms-treaty", "open-borders"])
    refused(match, "raid brevia", "Arms Treaty")
    assert {"raid brevia", "raid aldoria"} <= set(propose(match).legal_moves())


def test_the_scoring_shifts():
    assert scored("envy", "oil oil", shifts=["oil-shock"])["resources"] == 2
    for cards, points in (("tech tech", 5), ("tech", 0)):
        parts = scored("envy", cards, ("", "tech", ""), ["space-race"])
        assert parts["the Space Race"] == points


def clocked(bots=(None, None, None, "greedy"), **options):
    return begin(deal=ARMED, bots=bots, clocks=True, **options)


def test_on_the_clock_bots_act_first_and_then_any_person_without_limit():
    match = clocked(seconds=45)
    assert (asked(match), match.to_move) == ("Talk", DUNMARK)
    ask, state = question_of(play(match, "pass")), state_of(match)
    clock = ask.clock(state)
    assert (clock.seconds, ask.is_private(state)) == (45, False)
    assert match.legal_moves() == ["time up", "pass", "act corvane", "act aldoria", "act brevia"]
    for kind in ("oil", "ore", "tech"):
        match.play("act brevia")
        assert (match.to_move, question_of(match).clock(state)) == (BREVIA, None)
        match.play(f"want {kind}")
    assert question_of(match).clock(state_of(match)) == clock
    assert asked(play(match, "time up")) == "Draft"
    play(match, "discard rest, propose, pass")
    assert question_of(match).clock(state_of(match)).name != clock.name


def test_on_the_clock_people_act_out_of_turn():
    match = play(clocked(), "pass")
    match.play("trade brevia", seat=ALDORIA)
    play(match, "give food, propose, accept")
    match.play("raid brevia", seat=CORVANE)
    play(match, "loot food")
    assert (hand(match, CORVANE), asked(match)) == ("food", "Clocked")
    refused(match, "want oil", "not Gold's turn", seat=DUNMARK)
    refused(match, "act dunmark", "bots acted")
    refused(match, "raid brevia", "2 Military", seat=ALDORIA)
    refused(begin(), "want oil", "not Red's turn", seat=ALDORIA)


def test_the_timers_run_by_default_and_stop_once_everyone_has_passed():
    assert GAME.options().clocks
    match = clocked(bots=None)
    for seat in (CORVANE, DUNMARK, ALDORIA, BREVIA):
        play(match, "want oil, want ore, want tech")
        assert (match.to_move, question_of(match).clock(state_of(match)).seconds) == (seat, 120)
        match.play("pass")
    assert asked(match) == "Draft"


@pytest.mark.parametrize("ending", ["pass", "time up"])
def test_a_lone_person_deals_directly_and_without_limit(ending):
    match = play(clocked(bots=["greedy", "greedy", None, "greedy"]), "pass, pass, pass")
    clock = question_of(match).clock(state_of(match))
    play(match, "want oil, trade brevia, cancel, raid brevia, loot water")
    play(match, "trade brevia, give water, propose, accept, promise aye")
    assert (match.to_move, question_of(match).clock(state_of(match))) == (CORVANE, clock)
    assert asked(play(match, ending)) == "Draft"


def test_bots_alone_use_no_clock():
    assert asked(hush(clocked(bots=["greedy"] * 4))) == "Draft"


@every_count
def test_check_8_holds_through_random_play_under_any_shifts(players):
    rng = Random(players)
    match = begin(players, shifts=list(SHIFTS)[2 * (players - 4) :][:3])
    while match.to_move is not None:
        match.play(rng.choice(match.legal_moves()))
        assert_whole(state_of(match))
    assert state_of(match).votes_held <= 3 * state_of(match).round


@pytest.mark.parametrize("pick", [0, -1])
def test_a_player_who_never_varies_cannot_stall_the_game(pick):
    match = begin()
    for _ in range(5000):
        if match.to_move is not None:
            match.play(match.legal_moves()[pick])
    assert match.to_move is None


@pytest.mark.parametrize(
    ("before", "move", "told"),
    [
        ("", "raid brevia", "Green raided Blue, leaving a Military."),
        ("trade brevia", "give military", "Green began an offer to Blue and offered something."),
    ],
)
def test_others_are_told_of_a_move_in_words(before, move, told):
    match = play(begin(deal=ARMED, turn="oil"), before)
    assert told in log_of(play(match, move), 0)
