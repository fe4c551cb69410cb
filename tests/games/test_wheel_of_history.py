"""The rules of one game of Wheel of History."""

import re

import pytest
from wheel_positions import (
    arranged,
    asked,
    at_market,
    finish_round,
    new_game,
    news,
    played_out,
)

from games.wheel_of_history import GAME
from games.wheel_of_history.rules.components import DESIGNS, EFFECTS
from games.wheel_of_history.rules.echoes import PRIZES
from games.wheel_of_history.rules.sheet import COLOURS, SHEET, codes_up_to
from games.wheel_of_history.rules.state import ROUNDS
from tabletop import IllegalMove, make_bot
from tabletop.testing import log_of, play, question_of, refused, state_of

every_count = pytest.mark.parametrize("players", range(2, 7))


def stores(match, seat=0):
    realm = state_of(match).realms[seat]
    return realm.food, realm.gold, realm.monuments


@every_count
def test_newcomers_bring_twelve_starter_cards_and_hold_eight(players):  # R2, R3, G1, Check 1
    match = new_game(players, manual_chance=True)
    while asked(match)[0] != "TurnEcho":
        match.play(match.legal_moves()[-1])
    state = state_of(match)
    assert len(state.cards) == len({card.name for card in state.cards}) == 12 * players
    assert [len(realm.hand) for realm in state.realms] == [8] * players
    assert len(state.deck) == 4 * players
    assert sorted(echo.effect for echo in state.echo_deck) == sorted(EFFECTS)
    assert {(realm.food, realm.gold, len(realm.row)) for realm in state.realms} == {(3, 2, 0)}
    assert match.history[-1] == f"first {players - 1}"


def test_six_newcomers_use_up_one_starter_deck():  # G4
    state = state_of(new_game(6))
    assert sorted(card.design for card in state.cards) == sorted([*DESIGNS] * 6)
    assert sorted(map(len, DESIGNS.values())) == [1] * 4 + [2] * 4 + [3] * 3 + [4]
    assert state.starters() == dict.fromkeys(DESIGNS, 6)


@every_count
def test_the_phases_go_clockwise_and_the_lead_moves_on(players):  # R4 to R9, G1
    match = arranged(*[{"row": ["market"], "food": 99}] * players, first=1)
    for first in (1, 2):
        order = [(first + step) % players for step in range(players)]
        for question, move in (("Build", "pass"), ("Buy", "done"), ("Upkeep", "pay")):
            for seat in order:
                assert asked(match) == (question, seat)
                match.play(move)


def test_founding_a_farm_ends_the_first_round_on_five_food():  # R10, Check 2
    match = play(arranged({}, {}), "found")
    assert match.legal_moves() == [f"write 1{letter}" for letter in "abcde"]
    refused(match, "write 2a", "level 2")
    play(match, 'write 1a, name "Ünï 東京", pass, pay')
    [card] = state_of(match).cards
    assert (card.name, card.level, card.lines, card.author) == ("Ünï 東京", 1, ("1a",), "Ann")
    assert (state_of(match).round, stores(match)) == (2, (5, 2, 0))


@pytest.mark.parametrize("name", ["", " ", "x" * 25, "a\tb"])
def test_a_name_has_to_be_writable(name):
    match = play(arranged({}, {}), "found, write 1b")
    with pytest.raises(IllegalMove):
        match.play(f'name "{name}"')


def test_playing_is_free_and_is_the_only_build():  # R6, G2
    match = arranged({"hand": ["old kingdom", "farm"]}, {"hand": ["mine"]})
    refused(match, "play 2", "in your hand")
    match.play("play 0")
    assert (state_of(match).realms[0].row, stores(match)) == ([0], (3, 2, 0))
    assert asked(match) == ("Build", 1)


def test_upgrading_a_village():  # R11, G3, Check 3
    match = play(arranged({"row": ["granary"], "gold": 5}, {}), "upgrade 0")
    assert len(match.legal_moves()) == 18
    refused(match, "write 4a", "level 4")
    state = state_of(play(match, "write 2a"))
    [city] = (state.cards[card] for card in state.realms[0].row)
    assert (city.name, city.level, city.lines) == ("Granary", 3, ("1a", "2a", "2a"))
    assert (city.author, city.design, state.razed, state.discards) == ("Ann", "", [0], [])
    assert stores(match) == (3, 1, 0)


@pytest.mark.parametrize(("level", "cost", "upkeep"), [(1, 2, 1), (2, 4, 2), (3, 6, 4), (4, 9, 8)])
def test_what_each_level_costs(level, cost, upkeep):  # G2
    row = [" ".join(["1c"] * level)]
    refused(arranged({"row": row, "gold": cost - 1}, {}), "upgrade 0", f"costs {cost} gold")
    assert stores(play(arranged({"row": row, "gold": cost}, {}), "upgrade 0"))[1] == 0
    assert stores(finish_round(arranged({"row": row, "food": 30}, {})))[0] == 30 - upkeep


def test_an_empire_is_the_top():
    match = arranged({"row": ["1b 1b 1b 1b 1b"], "gold": 99, "food": 30}, {"row": ["farm"]})
    refused(match, "upgrade 0", "empire")
    refused(match, "upgrade 1", "of your own")
    assert stores(finish_round(match))[0] == 15


def test_the_upkeep_of_nations_and_empires_is_an_option():
    match = new_game(options={"nation_upkeep": 6, "empire_upkeep": 9})
    assert state_of(match).upkeeps == (1, 2, 4, 6, 9)


@pytest.mark.parametrize(
    ("code", "food", "gold", "cards"),
    [
        *[("1a", 3, 0, 0), ("2a", 5, 0, 0), ("3a", 7, 0, 0), ("5a", 14, 0, 0)],
        *[("1b", 0, 1, 0), ("2b", 0, 2, 0), ("3b", 0, 3, 0), ("4a", 0, 4, 0), ("5b", 0, 6, 0)],
        *[("2c", 0, 0, 1), ("4b", 0, 0, 3), ("1d", 0, 0, 0)],
    ],
)
def test_what_each_line_produces(code, food, gold, cards):  # R7, G3
    match = at_market({"row": [code]}, {}, deck=["farm"] * 3)
    while match.to_move == "chance":
        match.play(match.legal_moves()[0])
    assert stores(match) == (3 + food, 2 + gold, 0)
    assert len(state_of(match).realms[0].hand) == cards


@pytest.mark.parametrize(
    ("code", "change", "then"),
    [
        *[("1c", (-2, 1, 0), "Buy"), ("1d", (8, -2, 0), "Upkeep"), ("3c", (-6, 6, 0), "Upkeep")],
        *[("2g", (0, -14, 1), "Upkeep"), ("3d", (0, -12, 1), "Upkeep")],
        *[("4d", (-20, 0, 1), "Upkeep"), ("5c", (0, -30, 3), "Upkeep")],
        *[("1e", (-1, 0, 0), "MakeOffer"), ("2d", (0, -4, 0), "Attack")],
        *[("4c", (0, -1, 0), "Attack"), ("5d", (0, -2, 0), "ChooseEffect")],
        *[(code, (0, -3, 0), "ChooseEffect") for code in ("2e", "2f", "3e", "3f", "4e")],
    ],
)
def test_what_each_line_buys(code, change, then):  # R8, G3
    match = at_market({"row": [code], "food": 50, "gold": 50}, {"row": ["farm", "farm"]})
    match.play("use 0 line 1")
    assert stores(match) == (50 + change[0], 50 + change[1], change[2])
    assert asked(match) == (then, 0)


def test_the_rules_page_gives_the_sheets_prices():
    page = (GAME.folder / "rules.md").read_text("utf-8")
    assert [len(codes_up_to(level)) for level in range(1, 6)] == [5, 12, 18, 23, 27]
    for code, ability in SHEET.items():
        [row] = re.findall(rf"^\| {code[0]} \|.*", page, re.MULTILINE)
        assert str(ability).removeprefix("+") in row


def test_each_line_is_bought_once_a_round():  # G3
    match = at_market({"row": ["3c 3c 1a 2g"], "food": 30}, {"row": ["farm"]})
    match.play("use 0 line 1")
    refused(match, "use 0 line 1", "only once")
    refused(match, "use 0 line 3", "by itself")
    refused(match, "use 0 line 4", "costs 14 gold, and you have 8")
    refused(match, "use 1 line 1", "your own")
    assert match.legal_moves() == ["use 0 line 2", "done"]
    assert "use 0 line 1" in play(finish_round(match), "pass, pass").legal_moves()


def test_the_designers_market_beats_a_mine_since_it_is_used_three_times():  # R8, G3
    match = at_market({"row": ["1c 1d"], "food": 30}, {})
    assert stores(play(match, ", ".join(["use 0 line 1"] * 3))) == (24, 5, 0)
    refused(match, "use 0 line 1", "only 3 times")


def test_no_line_is_outdone_by_one_that_is_free():  # G3
    for code, ability in SHEET.items():
        free = [SHEET[other] for other in codes_up_to(int(code[0])) if not SHEET[other].price]
        for good in ("food", "gold") if ability.price else ():
            if gained := getattr(ability, good) * ability.uses:
                assert gained > max(getattr(other, good) for other in free), code


def test_each_level_can_grow_more_food_than_it_adds_to_the_upkeep():  # G2
    upkeeps = (0, *state_of(new_game()).upkeeps)
    for level in range(1, 6):
        grown = max(SHEET[code].food for code in codes_up_to(level) if not SHEET[code].price)
        assert grown > upkeeps[level] - upkeeps[level - 1]


def test_an_empty_deck_is_remade_from_the_discards():  # G2
    match = at_market({"row": ["4b 2c"]}, {}, deck=["farm"], discards=["mine"])
    play(match, "draw 1, draw 2")
    state = state_of(match)
    assert (state.realms[0].hand, state.deck, state.discards) == ([1, 2], [], [])
    assert asked(match) == ("Upkeep", 0)


def test_five_food_cannot_keep_a_city_and_a_village():  # R9, Check 6
    match = at_market({"row": ["1b 1b 1b", "1b 1b"], "food": 5}, {})
    refused(match, "pay", "Upkeep is 6 food and you have 5")
    state = state_of(play(match, "drop 1, pay"))
    assert (state.realms[0].row, state.discards, state.razed, stores(match)[0]) == ([0], [1], [], 1)


def test_a_province_may_be_let_go_by_choice():  # G9
    match = play(at_market({"row": ["farm"]}, {}), "drop 0")
    assert (state_of(match).discards, stores(match)[0]) == ([0], 6)


def heard(effect, *seats, **others):
    return play(arranged(*seats, echoes=[effect], **others), f"echo 0 {effect}")


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ("famine", [(0, 5, 0), (4, 4, 2), (0, 0, 2)]),  # Check 5
        ("harvest", [(6, 5, 0), (11, 4, 2), (4, 0, 2)]),
        ("gold rush", [(2, 8, 0), (7, 7, 2), (0, 3, 2)]),
        ("tithe", [(2, 3, 0), (7, 2, 2), (0, 0, 2)]),
        ("alms", [(2, 9, 0), (7, 4, 2), (0, 0, 2)]),
        ("earthquake", [(2, 5, 0), (7, 4, 1), (0, 0, 1)]),
        ("dynasty", [(2, 5, 1), (7, 4, 3), (0, 0, 2)]),
    ],
)
def test_echoes_that_act_at_once(effect, after):  # R5, G5
    match = heard(
        effect,
        {"food": 2, "gold": 5, "row": ["fort"]},
        {"food": 7, "gold": 4, "monuments": 2, "row": ["farm", "grove"]},
        {"food": 0, "gold": 0, "monuments": 2, "row": ["farm"], "hand": ["port"]},
    )
    assert [stores(match, seat) for seat in range(3)] == after
    assert state_of(match).in_force == state_of(match).echo_deck == []


@pytest.mark.parametrize("effect", ["earthquake", "dynasty"])
def test_monuments_stay_at_nothing_on_an_empty_table(effect):
    assert heard(effect, {}, {}).scores() == [0, 0]


def test_migration_and_dark_age():
    match = heard("migration", {}, {}, deck=["farm"] * 5)
    play(match, "draw 4, draw 0, draw 1, draw 2")
    assert [realm.hand for realm in state_of(match).realms] == [[4, 0], [1, 2]]
    match = heard("dark age", {"hand": ["farm", "mine"]}, {})
    assert match.chance_odds() == {"lose 0": 0.5, "lose 1": 0.5}
    assert (state_of(play(match, "lose 1")).discards, asked(match)) == ([1], ("Build", 0))


def test_peace_lasts_one_round():  # R12, Check 5
    match = at_market({"row": ["fort", "market"], "gold": 9}, {"row": ["farm"]}, echo="peace")
    refused(match, "use 0 line 2", "Peace")
    assert "use 0 line 2" in play(finish_round(match), "pass, pass").legal_moves()


def test_a_crusade_is_free():
    match = at_market({"row": ["fort"], "gold": 0}, {"row": ["farm", "farm"]}, echo="crusade")
    assert (asked(play(match, "use 0 line 2")), stores(match)[1]) == (("Attack", 0), 0)


@pytest.mark.parametrize(("effect", "first"), [("mild winter", 13), ("blight", 8)])
def test_echoes_that_change_a_rounds_food(effect, first):
    match = finish_round(heard(effect, {"row": ["granary", "farm"], "food": 3}, {}))
    assert stores(match)[0] == first
    assert stores(finish_round(match))[0] == first + 8


def test_a_renaissance_makes_upgrades_cheaper():
    match = heard("renaissance", {"row": ["farm"], "gold": 0}, {})
    assert stores(play(match.clone(), "upgrade 0"))[1] == 0
    refused(play(finish_round(match), "pass"), "upgrade 0", "costs 2")


def test_a_golden_age_lasts_two_rounds():
    match = heard("golden age", {"row": ["3d"], "gold": 50, "food": 9}, {})
    for gold in (39, 28, 16):
        assert stores(play(match, "pass, pass, use 0 line 1"))[1] == gold
        finish_round(match)


@pytest.mark.parametrize(
    ("code", "effects"),
    [
        ("2e", ["famine", "peace", "crusade"]),
        ("2f", ["harvest", "mild winter", "blight"]),
        ("3e", ["gold rush", "tithe", "alms"]),
        ("3f", ["migration", "renaissance", "dark age"]),
        ("4e", ["golden age", "earthquake", "dynasty"]),
        ("5d", list(EFFECTS)),
    ],
)
def test_an_echo_is_of_the_colour_paid_for(code, effects):  # R12
    match = play(at_market({"row": [code], "gold": 3}, {}), "use 0 line 1")
    assert match.legal_moves() == [f"write {effect}" for effect in effects]


def test_echoes_wait_for_the_next_game_and_a_colours_first_three_earn_monuments():  # G6
    match, scores = at_market({"row": ["2e 2e 2e"] * 2, "gold": 18, "food": 9}, {}), []
    for n in range(6):
        play(match, f"use {n // 3} line {n % 3 + 1}")
        refused(match, "write harvest", "green")
        scores.append(play(match, f'write famine, name "Want {n}"').scores()[0])
    state = state_of(finish_round(match))
    assert scores == [2, 3, 4, 4, 4, 4]
    assert (len(state.written), state.echo_deck, asked(match)[0]) == (6, [], "Build")


def test_the_table_shares_each_colours_monuments():  # G6
    match = at_market({"row": ["2e"], "gold": 3}, {"row": ["5d 5d"], "gold": 4})
    play(match, 'use 0 line 1, write famine, name "A", use 1 line 1, write peace, name "B"')
    assert match.scores() == [2, 1]
    assert play(match, 'use 1 line 2, write alms, name "C"').scores() == [2, 3]
    assert len(PRIZES) * len(COLOURS) == ROUNDS


def at_war(defence=("fort", "temple")):
    """A city, card 0, with a settlement and a village in hand, attacks a village, card 3."""
    ann = {"row": ["1b 2d 3a"], "hand": ["farm", "grove"], "gold": 4}
    return play(at_market(ann, {"row": ["granary"], "hand": defence, "gold": 4}), "use 0 line 2")


def test_a_tied_war_costs_both_a_line():  # R13, G7, Check 4
    match = play(at_war(), "commit 1, commit 4")
    assert match.legal_moves() == [f"strike 0 line {n}" for n in (1, 2, 3)]
    state = state_of(play(match, "strike 0 line 3, strike 3 line 1"))
    assert (state.cards[0].struck, state.cards[3].struck, state.discards) == ((2,), (0,), [1, 4])
    assert [realm.hand for realm in state.realms] == [[2], [5]]
    assert "(level 3, card 1), and Bob\u2019s Granary had 4 (level 2, card 2)." in news(match)[-3]


@pytest.mark.parametrize(
    ("moves", "struck"),
    [
        ("commit 1, commit 5, strike 0 line 1", [(0,), ()]),
        ("commit 2, commit 4, strike 3 line 2", [(), (1,)]),
    ],
)
def test_only_the_lower_total_loses(moves, struck):  # Check 4
    state = state_of(play(at_war(), moves))
    assert ([state.cards[n].struck for n in (0, 3)], state.war) == (struck, None)


@pytest.mark.parametrize(
    ("moves", "gold"),
    [
        ("commit 2, commit 4, strike 3 line 2", [5, 4]),
        ("commit 1, commit 5, strike 0 line 1", [1, 4]),
        ("commit 1, commit 4, strike 0 line 3, strike 3 line 1", [1, 4]),
    ],
)
def test_only_an_attacker_who_wins_plunders(moves, gold):  # G12
    assert [realm.gold for realm in state_of(play(at_war(), moves)).realms] == gold


def test_an_empty_hand_adds_nothing_and_a_full_one_has_to_play():  # G7
    match = at_war(defence=[])
    refused(match, "pass", "have to commit")
    assert asked(play(match, "commit 1")) == ("Strike", 1)
    assert "had 2 (level 2, card 0)" in news(match)[-1]


def test_a_struck_line_is_dead_and_is_not_copied():  # G7
    match = finish_round(play(at_war(), "commit 2, commit 4, strike 3 line 2"))
    food = stores(match, 1)[0]
    assert stores(finish_round(match.clone()), 1)[0] == food + 3 - 2
    city = state_of(play(match, "upgrade 3, write 1b")).cards[-1]
    assert (city.level, city.lines, city.struck) == (3, ("1a", "1b"), ())


def test_a_province_with_no_lines_stays_eats_and_cannot_be_attacked():  # G7
    ann = {"row": ["4c 4c 4c"], "gold": 9, "food": 9}
    match = at_market(ann, {"row": ["mine"]}, {"row": ["mine", "mine"]})
    play(match, "use 0 line 1")
    refused(match, "attack 0", "rival")
    play(match, "attack 1, use 0 line 2")
    refused(match, "attack 1", "no ability left")
    finish_round(play(match, "attack 2"))
    assert (state_of(match).realms[1].row, stores(match, 1)[0]) == ([1], 2)


def test_a_struck_line_cannot_be_bought():
    match = play(at_market({"row": ["4c 1c 1c"]}, {"row": ["old kingdom"]}), "use 0 line 1")
    refused(play(match, "strike 0 line 2"), "use 0 line 2", "struck out")


def test_war_needs_someone_to_attack():
    refused(at_market({"row": ["fort", "market"], "gold": 9}, {}), "use 0 line 2", "No rival")


def test_others_are_told_each_move_of_a_war_but_not_the_card():
    match = at_war()
    told = []
    for move in ("commit 1", "commit 4", "strike 0 line 3"):
        told.append(question_of(match).tell(state_of(match), move))
        match.play(move)
    assert told[:2] == ["laid a card face down for the war"] * 2
    assert "1b 2d 3a lost the line +7 food for ever." in log_of(match)


def trading():
    ann = {"row": ["caravan"], "hand": ["farm", "mine"], "food": 9}
    match = at_market(ann, {}, {"hand": ["port", "fort", "grove"], "gold": 1})
    return play(match, "use 0 line 1, trade 2")


def test_an_accepted_trade_pays_both_sides():  # G8
    match = play(trading(), "give food, give food, give card 1, ask gold, ask card, ask card")
    refused(match, "ask gold", "cannot ask")
    refused(match, "give card 0", "none of that")
    play(match, "propose, accept, give card 5, give card 3")
    assert [stores(match, seat) for seat in (0, 2)] == [(6, 5, 0), (5, 2, 0)]
    assert [realm.hand for realm in state_of(match).realms] == [[2, 5, 3], [], [4, 1]]


@pytest.mark.parametrize("ending", ["propose, refuse", "cancel"])
def test_a_trade_that_falls_through_costs_only_its_line(ending):
    match = play(trading(), ", ".join(["give food"] * 5))
    refused(match, "give gold", "at most 5")
    assert asked(play(match, ending)) == ("Upkeep", 0)
    assert [stores(match, seat) for seat in (0, 2)] == [(8, 2, 0), (3, 1, 0)]


@pytest.mark.parametrize(
    ("bob", "winners"),
    [
        ({"monuments": 3, "gold": 0}, [1]),
        ({"monuments": 2, "gold": 1, "food": 9}, [0]),
        ({"monuments": 2, "food": 4}, [1]),
        ({"monuments": 2}, [0, 1]),
    ],
)
def test_ties_go_to_gold_and_then_food(bob, winners):  # R14, G9
    match = played_out_by_chance(at_market({"monuments": 2}, bob, round=ROUNDS - 1))
    assert match.winners() == winners


def played_out_by_chance(match):
    while match.to_move == "chance":
        match.play(match.legal_moves()[0])
    return match


def test_keepers_and_the_draft_go_clockwise_from_last_place():  # R14, G10
    seats = [{"monuments": n, "row": ["farm"], "hand": ["mine"] * 5} for n in (2, 1, 3)]
    match = finish_round(arranged(*seats, deck=["port"] * 29, discards=["fort"], round=ROUNDS - 1))
    assert match.legal_moves() == [*(f"keep {card}" for card in range(6, 12)), "auto"]
    refused(match, "keep 0", "your own")
    play(match, "keep 6, keep 11, keep 7, keep 8, auto, auto")
    assert len(match.legal_moves()) == 36 + 1
    for seat, card in ((1, 47), (2, 9), (0, 18)):
        assert asked(match) == ("Draft", seat)
        match.play(f"draft {card}")
    refused(match, "draft 47", "still spread out")
    assert asked(play(match, "auto, auto, draft 10")) == ("Draft", 0)
    realms = state_of(play(match, "auto")).realms
    assert match.to_move is None
    assert realms[1].keepers == [6, 11, 7, 8]
    assert [len(realm.drafted) for realm in realms] == [12] * 3


def test_a_shortfall_is_filled_from_the_starter_deck():  # G10, Check 7
    match = new_game()
    while (state := state_of(match)).phase != "keepers":
        legal = match.legal_moves()
        wanted = ["found" if len(state.cards) < 29 else "pass", "done", "pay", legal[0]]
        match.play(next(move for move in wanted if move in legal))
    assert (state.round, len(state.cards)) == (15, 29)
    state = state_of(played_out(match))
    assert [(len(realm.keepers), len(realm.drafted)) for realm in state.realms] == [(4, 12)] * 2
    assert sum(move.startswith("starter") for move in match.history) == 3
    assert state.razed == []


def test_too_few_keepers_are_made_up_and_what_nobody_picks_is_razed():  # R14, G10
    match = arranged({"hand": ["port"]}, {}, deck=["farm"] * 24 + ["2g"], round=ROUNDS - 1)
    state = state_of(played_out_by_chance(play(match, "pass, pass, auto, auto")))
    assert [(len(realm.keepers), len(realm.drafted)) for realm in state.realms] == [(4, 12)] * 2
    assert (state.realms[0].keepers[0], state.razed) == (0, [25])


@every_count
@pytest.mark.parametrize("name", ["random", "greedy"])
def test_no_province_is_ever_lost_doubled_or_overwritten(players, name):  # G11, Check 8
    match, bot, razed = new_game(players, seed=players), make_bot(name, 1), set()
    while match.to_move is not None:
        state = state_of(match)
        piles = [state.deck, state.discards, [n for n in state.spread if n is not None]]
        piles += [pile for r in state.realms for pile in (r.row, r.hand, r.keepers, r.drafted)]
        piles += [state.war.cards] if state.war and state.war.is_shown else []
        cards = [card for pile in piles for card in pile if card is not None]
        razed |= set(state.razed)
        assert len(cards) == len(set(cards)) == 12 * players + state.deeds.get("founded", 0)
        assert razed.isdisjoint(cards)
        assert all(len(card.lines) <= card.level for card in state.cards)
        assert min(min(state.standing(seat)) for seat in range(players)) >= 0
        match.play(bot.choose(match))
    assert (state_of(match).round, len(state_of(match).echoes)) == (15, 15)


def test_greedy_beats_random_play():  # G11
    for seed in range(6):
        match, bots = new_game(seed=seed), [make_bot("greedy", seed), make_bot("random", seed)]
        while match.to_move is not None:
            match.play(bots[match.to_move].choose(match))
        assert match.winners() == [0]


def test_a_bot_that_gives_up_echoes_writes_none():
    match, bots = new_game(), [make_bot("greedy+never echoes"), make_bot("greedy")]
    while match.to_move is not None:
        match.play(bots[match.to_move].choose(match))
    assert {echo.author for echo in state_of(match).written} == {"Bob"}


def test_strong_finds_lines_to_spend_its_gold_on():
    ann = {"row": ["1a 2b", "1a 2b 3b", "1a 2b 3b"], "gold": 30, "food": 20}
    match, bot = arranged(ann, {}, round=ROUNDS - 4), make_bot("strong")
    while match.to_move != "chance":
        match.play(bot.choose(match))
    assert match.scores()[0] >= 5


@pytest.mark.parametrize("name", ["greedy", "strong:40"])
def test_bots_change_food_into_the_gold_that_a_last_monument_needs(name):
    ann = {"row": ["3c", "3d"], "gold": 9, "food": 6}
    match, bot = at_market(ann, {}, round=ROUNDS - 1), make_bot(name, 0)
    for _ in range(2):
        match.play(bot.choose(match))
    assert match.scores() == [1, 0]


@pytest.mark.parametrize(("items", "answer"), [("give food", "accept"), ("ask card", "refuse")])
def test_bots_take_a_gift_but_will_not_be_robbed(items, answer):
    match = play(trading(), f"{items}, {items}, {items}, propose")
    assert make_bot("greedy").choose(match) == answer


def test_bots_strike_a_bargain_when_one_has_a_caravan():
    match, bot = at_market({"row": ["caravan", "granary"], "food": 20}, {}), make_bot("greedy")
    while state_of(match).round == 1:
        match.play(bot.choose(match))
    assert state_of(match).deeds == {"trades": 1}
