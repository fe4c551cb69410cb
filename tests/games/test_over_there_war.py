"""Set-ups, benefits, and the campaign."""

import dataclasses
import json
from collections import Counter

import pytest
from helpers import SAMPLES
from msgspec import structs
from over_there_positions import GAME, at, battle, ends, given, spaces

from games.over_there.rules.armistice import redrawn
from games.over_there.rules.components import CORNERS, TECHS, Card
from games.over_there.rules.legacy import Entry, War
from games.over_there.rules.stars import OfferStars, Star, sites
from tabletop import Campaign, Match, make_bot
from tabletop.common.errors import BadInput
from tabletop.match.campaigning import bequest
from tabletop.match.positions import freeze
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.testing import play, played, refused, state_of

BRIEFED = "roll 5, roll 2, objective stars, objective wounds"
DEALT = f"{BRIEFED}, deal 0 1 2 3 18 19 24 30, deal 0 1 2 3 4 18 24 30"


def later(war, **options):
    terms = agree(GAME, options=options, physics=False)
    terms = dataclasses.replace(terms, legacy=freeze(war), number=2)
    return play(match_of(Referee.start(terms, manual_chance=True)), BRIEFED)


def won(entente="guns d5", central="guns d9", **rest):
    return battle(entente, central, given(glory=30), **rest)


def left_by(match):
    war = War()
    state_of(match).bequeath(war)
    return war


@pytest.mark.parametrize("seed", range(3))
def test_check_1_the_first_set_up(seed):
    match, bot = Match(GAME, seed=seed, physics=False), make_bot("random", seed)
    while state_of(match).phase != "battle":
        assert "decline" not in match.legal_moves()
        match.play(bot.choose(match))
    state = state_of(match)
    assert [unit.side for unit in state.units] == [state.first, 1 - state.first] * 8
    assert not any(unit.is_revealed or state.card(unit).is_leader for unit in state.units)
    assert max(int(s[1:]) for s in spaces(match, 0)) < 6 < min(int(s[1:]) for s in spaces(match, 1))
    for side, army in enumerate(state.armies):
        assert Counter(state.cards(side)[n].is_leader for n in army.deck) == {True: 3, False: 21}
    assert len(set(state.ground.stars)) == 4


def test_a_tied_roll_is_made_again_and_deals_have_true_odds():
    match = played("over-there", "roll 3, roll 3, roll 1, roll 2, objective city, objective city")
    all_riflemen = 43758 / 30260340  # 18 choose 8, of 36 choose 8
    assert match.chance_odds()["deal 0 1 2 3 4 5 6 7"] == pytest.approx(all_riflemen)
    assert state_of(match).first == 1


def test_the_second_player_has_a_head_start_only_by_the_house_rule():
    assert played("over-there", "roll 5, roll 2").scores() == [0, 0]
    assert played("over-there", "roll 5, roll 2", options={"head_start": 3}).scores() == [0, 3]
    assert played("over-there", "roll 2, roll 5", options={"head_start": 3}).scores() == [3, 0]


def test_a_save_from_the_first_rules_keeps_them():
    state = state_of(Match.load(SAMPLES / "format-1/over-there.tabletop"))
    assert (state.options.researches, state.options.most_stars, state.head_start) == (1, 4, 3)
    assert (state.has_replacements, state.has_bare_stars) == (True, True)


def test_dig_in_is_the_first_tech_of_the_war():
    match, bot = Match(GAME, seed=1, physics=False), make_bot("greedy")
    while not any(nation.researched for nation in state_of(match).war.nations):
        match.play(bot.choose(match))
    assert [move for move in match.history if move.startswith("tech")] == ["tech dig-in"]


def test_a_unit_may_start_on_a_star_unless_the_house_rule_forbids_it():
    war = War()
    war.ground.stars = at("d5")
    assert "place 0 d5" in later(war).legal_moves()
    refused(later(war, bare_stars=True), "place 0 d5", "G13")
    assert "d5" not in spaces(play(later(war, bare_stars=True), "auto, auto"), 0)


def test_units_start_behind_the_line():
    refused(played("over-there", DEALT), "place 0 d6", "Armistice")
    war = War()
    war.ground.line = (8, 4, 6, 6, 6, 6, 6)
    assert {"a7", "a8", "b3", "b4"} & ends(later(war), "place 0") == {"a7", "b3"}


def test_stars_go_two_ahead_of_each_army_and_later_may_be_declined():
    def lined_up(war, **options):
        match = later(war, **options)
        for card, column in enumerate("abcdefg"):
            play(match, f"place {card} {column}4, place {card} {column}8")
        return play(match, "place 7 d5, place 7 d9, auto, auto")

    match = lined_up(War())
    assert ends(match, "star") == {"a6", "b6", "c6", "d7", "e6", "f6", "g6"}
    assert ends(play(match, "star a6"), "star") == {f"{column}6" for column in "bcdefg"}
    assert "decline" not in match.legal_moves()
    assert state_of(play(match, "star b6, decline")).ground.stars == at("a6", "b6")
    war = War()
    war.ground.stars = at("a3", "b3", "c3")
    assert state_of(play(lined_up(war, most_stars=4), "star a6")).phase == "battle"
    war.ground.stars = at(*(f"{column}{row}" for column in "abcdefg" for row in (3, 9)))
    assert state_of(play(lined_up(war), "star a6")).phase == "stars"


def test_a_star_goes_on_an_empty_space_ahead_of_the_whole_army():
    state = state_of(battle("guns d5, guns a2", "guns c6, guns g11"))
    assert sites(state, 0) == at("e6", "d7")


def test_later_stars_come_in_pairs():
    def offered(stars):
        state = state_of(battle("guns d5", "guns d7", stars=stars))
        return [move for step in OfferStars(0).run(state) for move in step.moves(state)]

    assert offered("") == ["star c6", "star e6", "decline"]
    assert offered("c6") == []


def test_a_star_that_has_to_be_placed_need_only_be_ahead_of_its_nearest_unit():
    state = state_of(battle("guns d5, guns a2", "guns d9", stars="c6 e6 d7"))
    assert Star(0, 0).moves(state) == ["star b3", "star a4"]


def test_later_armies_are_chosen_and_leaders_are_issued_if_short():
    war = War()
    cards = war.nations[0].cards
    cards[36] = structs.replace(cards[36], corners=3)
    cards[39:] = [structs.replace(card, is_destroyed=True) for card in cards[39:]]
    match = later(war)
    refused(match, "place 37 a1", "fresh leader")
    refused(match, "place 40 a1", "not yours")
    play(match, "place 36 a1, auto, auto, enlist 37, enlist 38, release 37, enlist 46, enlist 37")
    assert state_of(match).cards(0)[46].is_fresh
    refused(play(match, "auto, enlist 36, enlist 37, enlist 38"), "enlist 39", "3 leaders")
    assert state_of(match).armies[0].reserves == 24


@pytest.mark.parametrize(
    ("entente", "central", "line"),
    [
        (
            "guns a6, guns a2, guns c4",
            "guns a8, guns c6, guns g9",
            (7, 6, 5, 5, 5, 5, 5),
        ),  # check 6
        ("guns b4, guns f7", "guns b5, guns f8", (5, 5, 6, 6, 6, 7, 7)),
        ("guns d1", "guns d3", (4,) * 7),
        ("guns d1", "guns e3", (6,) * 7),
    ],
)
def test_check_6_the_line_is_redrawn(entente, central, line):
    assert redrawn(state_of(battle(entente, central))) == line
    assert left_by(play(won(entente, central), "benefit line")).ground.line == line


def test_the_loser_takes_a_different_benefit():
    match = play(won(), "benefit trenches")
    refused(match, "benefit trenches", "different")
    war = left_by(play(match, "benefit tech, tech recon"))
    assert war.ground.trenches == at(*(f"{column}5" for column in "abcdefg"))
    assert war.ground.hostile == ([], war.ground.trenches)
    assert (war.nations[1].researched, war.log) == (["recon"], [Entry(0, (30, 0))])
    assert match.winners() == [0]


def test_three_different_units_are_upgraded_on_the_board_or_in_reserve():
    match = play(won(), "benefit upgrades, upgrade 30 range")
    refused(match, "upgrade 30 move", "not due")
    refused(match, "upgrade 20 move", "not due")
    assert play(match, "upgrade 1 move, upgrade 2 combat").to_move == 1
    assert [n for n, card in enumerate(left_by(match).nations[0].cards) if card.stickers] == [
        1,
        2,
        30,
    ]


def test_razing_needs_a_captured_star_or_a_city_that_is_not_the_last():
    refused(won(stars="a1"), "benefit raze", "G10")
    match = play(won("guns c4, guns b10", stars="c4"), "benefit raze")
    ground = left_by(play(match.clone(), "raze c4")).ground
    assert (ground.stars, ground.ruins, ground.is_forest(*at("c4"))) == ([], at("c4"), False)
    state = state_of(play(match, "raze b10"))
    assert (state.ground.cities(1), state.worth(0, *at("b10"))) == (at("d11", "f10"), 0)


def test_holding_every_enemy_city_ends_the_war():
    match = won("guns b10, guns f10", ruins="d11")
    assert match.to_move is None
    assert "Entente won it by taking every city" in left_by(match).conclusion()
    assert left_by(won("guns b10, guns f10")).conclusion() == ""


@pytest.mark.parametrize(
    ("wins", "glory", "words"),
    [(9, 99, "Central Powers won it by 11 games to 9"), (10, 31, "Entente won"), (10, 30, "drawn")],
)
def test_twenty_games_end_the_war(wins, glory, words):
    log = [Entry(0, (glory, 0))] * wins + [Entry(1, (0, 30))] * (20 - wins)
    assert (words in War(log=log).conclusion(), War(log=log[1:]).conclusion()) == (True, "")


def test_the_last_tech_brings_the_next_era_for_both_at_the_next_set_up():
    early = [name for name, tech in TECHS.items() if tech.era == 0]
    match = play(battle("guns d5", "guns d9", techs=(early[1:], [])), "research, tech dig-in")
    assert len(state_of(match).tech_deck(1)) == 6
    assert [len(state_of(later(left_by(match))).tech_deck(side)) for side in (0, 1)] == [6, 12]


def test_a_lost_leader_is_destroyed_and_a_survivor_may_be_renamed():
    match = battle("scouts d6, guns d5", "rally d7 1", given(1, glory=25))
    play(match, 'attack d6 d7, roll 6 1, roll 1 1, benefit line, benefit trenches, name "Tommy"')
    war = left_by(match)
    assert war.nations[0].cards[39].title == "Tommy"
    assert 40 not in state_of(later(war)).in_box(1)
    assert "Central Maj. Vogt fell at d7." in state_of(match).chronicle()


@pytest.mark.parametrize("replacements", [False, True])
def test_a_lost_soldier_stays_torn_unless_it_is_replaced(replacements):
    def veterans(state):
        state.armies[1].glory = 25
        state.stick(1, 0, "move")

    match = battle(
        "riflemen d6 3",
        "riflemen d7 1, riflemen a9 1",
        veterans,
        options={"replacements": replacements},
    )
    war = left_by(play(match, "attack d6 d7, roll 6 1, roll 6 1, benefit line, benefit trenches"))
    lost = Card("riflemen") if replacements else Card("riflemen", corners=1, stickers=("move",))
    assert war.nations[1].cards[:2] == [lost, Card("riflemen", corners=1)]
    assert war.nations[0].cards[0].corners == 2
    assert state_of(match).cards(1)[0] == Card("riflemen", corners=1, stickers=("move",))


@pytest.mark.slow
def test_check_7_bots_fight_a_whole_war_reloading_it_between_games(tmp_path):
    path, before, bot = tmp_path / "war.campaign", War(), make_bot("greedy", 4)
    while not before.conclusion():
        number = len(before.log)
        names = [f"Ann {number}", "Bo"]  # a newcomer takes over the Entente every time
        match = Match(GAME, seed=number, physics=False, names=names, campaign=Campaign.open(path))
        assert state_of(match).war == before
        while match.to_move is not None:
            match.play(bot.choose(match))
        war, state = left_by(match), state_of(match)
        assert freeze(war) == bequest(referee_of(match))
        assert len(set(state.benefits)) == (0 if war.conclusion() else 2)
        for old, nation in zip(before.nations, war.nations, strict=True):
            assert sum(not card.is_leader and not card.is_destroyed for card in nation.cards) == 36
            assert sorted(nation.tech_deck(2) + nation.researched + nation.scrapped) == sorted(
                TECHS
            )
            for was, card in zip(old.cards, nation.cards, strict=False):
                assert 1 <= card.corners <= was.corners <= CORNERS
                assert card.stickers[: len(was.stickers)] == was.stickers
                assert len(card.stickers) <= card.design.slots
        assert set(before.ground.trenches) <= set(war.ground.trenches)
        before = war
    assert (before.name, before.era, len(before.log)) == ("The Great War", 2, 20)
    with pytest.raises(BadInput, match="The war is over"):
        Match(GAME, campaign=Campaign.open(path))


@pytest.mark.slow
def test_a_playtest_stops_at_the_end_of_the_war(tabletop):
    flags = ("-n", 1, "--games-per-campaign", 22, "--gap-games", 0, "--jobs", 1, "--json")
    assert json.loads(tabletop("playtest", "over-there", *flags)[1])["games"] <= 20
