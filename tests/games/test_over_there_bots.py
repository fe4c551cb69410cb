"""What the bots and the automatic set-up make of a position."""

import pytest
from msgspec import structs
from over_there_positions import at, battle, given

from games.over_there.bot.evaluation import Judge
from games.over_there.bot.rating import rate_moves
from games.over_there.rules.automatic import deployment
from games.over_there.rules.legacy import Entry
from games.over_there.rules.stars import OptionalStar
from tabletop import make_bot
from tabletop.testing import state_of

QUIET = {"researches": 0}


def first(match, bot="greedy"):
    return make_bot(bot, 1).choose(match)


def face_up(state):
    for unit in state.units:
        unit.is_revealed = True


@pytest.mark.parametrize(
    ("entente", "central", "ground"),
    [
        ("charge d5, guns c5, guns e5", "guns a11", {"stars": "c6 e6"}),
        ("rally d5", "guns a11", {"stars": "d5 d6"}),
        ("scouts d5", "guns d8, guns c8", {"stars": "d5 d8"}),
        (
            "brace d5, riflemen e5, guns b2, guns d1, guns f2",
            "guns d6, guns e6",
            {"stars": "d5 e5 d6 e6", "trenches": "d5 e5"},
        ),
        ("cover d5, guns e5", "guns e9", {"stars": "d5 e5 e9", "trenches": "e9"}),
    ],
)
def test_greedy_uses_each_power(entente, central, ground):
    match, bot = battle(entente, central, options=QUIET, **ground), make_bot("greedy", 1)
    while not state_of(match).turns and "power d5" not in match.history:
        if match.to_move == "chance":
            match.play(match.legal_moves()[0])
        else:
            match.play(bot.choose(match))
    assert "power d5" in match.history


def test_greedy_does_not_drive_a_raider_into_an_empty_city():
    def worth(space):
        state = state_of(battle(f"gunners {space}", "guns b3"))
        return Judge(state, 0).fight(state.units[0], *at(space), state.units[1])

    assert worth("b4") < 0 < worth("a2")


@pytest.mark.parametrize("losses", [0, 5])
@pytest.mark.parametrize(("trenches", "is_added"), [([], False), (at("c6", "d5"), True)])
def test_greedy_adds_stars_where_it_can_hold_them_whatever_the_score(losses, trenches, is_added):
    state = state_of(battle("guns d4", "guns d7"))
    state.war.log = [Entry(1, (0, 30))] * losses
    state.phase, state.ground.stars = "stars", [] if trenches else at("d5")
    for cell in trenches:
        state.ground.entrench(0, cell)
    moves = (ask := OptionalStar(0, 0)).moves(state)
    worths = rate_moves(state, ask, moves)
    assert (moves[worths.index(max(worths))] != "decline") == is_added


@pytest.mark.parametrize(("spoils", "card"), [(False, 1), (True, 0)])
def test_a_worn_veteran_stays_in_the_box_where_its_loss_would_pay_the_enemy(spoils, card):
    state = state_of(battle("guns a1", "guns a11", options={"spoils": spoils}))
    cards = state.cards(0)
    cards[1] = structs.replace(cards[1], corners=1, stickers=("combat", "move", "range"))
    assert deployment(state, 0, [0, 1], at("d5"))[0] == card


def test_strong_clears_a_star_with_its_guns_before_it_moves_in():
    match = battle("guns d4, riflemen c7", "gunners d8", face_up, options=QUIET, stars="d8")
    assert (first(match, "strong"), first(match).split()[0]) == ("attack d4 d8", "move")


def test_strong_takes_no_risk_when_the_scoring_will_win():
    match = battle("riflemen d6", "riflemen d7", given(glory=29), stars="d6 d7")
    assert first(match, "strong") == "pass" != first(match)
