"""Playing on from the past, resigning, handing over a seat, and the hooks on a turn."""

from random import Random

import pytest

from tabletop import Campaign, Match, load_game, make_bot
from tabletop.bots import play_seated_bot
from tabletop.common.errors import BadInput
from tabletop.match import campaigning, catalog, saving, seating, turns, validation
from tabletop.match.log import Log
from tabletop.match.playing_on import PLAYED_ON, play_on_from
from tabletop.match.positions import freeze
from tabletop.match.public import match_of, referee_of
from tabletop.match.referee import Referee
from tabletop.match.secrecy import keeps_secrets
from tabletop.match.terms import agree
from tabletop.playtest.records import record_of
from tabletop.rules import Move
from tabletop.rules.game import kinds_of

GAMES = [game for game in catalog.all_games() if not game.needs_physics]
SECRETIVE = [game for game in GAMES if keeps_secrets(game)]


def begun(game, moves, players=None, **terms):
    game = load_game(game) if isinstance(game, str) else game
    return go_on(Referee.start(agree(game, players, seed=3, physics=False, **terms)), moves)


def go_on(referee, moves):
    rng = Random(1)
    for _ in range(moves):
        if referee.to_move is not None:
            referee.play(rng.choice(referee.legal_moves()))
    return referee


def texts(referee, reader=None, **how):
    return [line.text for line in Log(reader, **how).follow(referee)]


@pytest.mark.parametrize("viewer", [None, 0])
@pytest.mark.parametrize("game", SECRETIVE, ids=lambda game: game.id)
def test_a_game_played_on_holds_only_what_its_player_knew(game, viewer, monkeypatch):
    """Two originals that differ only in their secrets give the very same new game."""
    monkeypatch.setattr("tabletop.match.playing_on.Random", lambda: Random(5))
    monkeypatch.setattr("tabletop.match.playing_on.fresh_seed", lambda: 77)
    bots = [None] + ["random"] * (game.min_players - 1)
    referee = begun(game, 60, bots=bots)
    before = saving.to_bytes(referee)
    for index in range(0, referee.now, 7):
        new = play_on_from(referee, index, viewer)
        other, state = referee.clone(), referee.at(index).seen_by(viewer)
        state.imagine(Random(9))
        other.annotate(index, state=freeze(state))
        assert saving.to_bytes(play_on_from(other, index, viewer)) == saving.to_bytes(new)
        assert (len(new.positions), new.terms.seed) == (1, 77)
        new.roll_all()
        assert texts(go_on(new, 8))
        new.pieces(viewer)
    assert saving.to_bytes(referee) == before


def test_only_a_finished_game_lends_its_coming_draws():
    referee = begun("piles-of-the-dead", 10, players=2)
    new = play_on_from(referee, 4, 0)
    assert new.terms.seed != referee.terms.seed
    assert new.positions[0].move == PLAYED_ON
    assert match_of(new).history == match_of(referee).history[:4]
    seating.resign(referee, 0)
    assert play_on_from(referee, 4, 0).terms.seed == referee.terms.seed
    with pytest.raises(BadInput, match="over by then"):
        play_on_from(referee, referee.now, 0)


def test_the_log_opens_secrets_only_at_the_end():
    referee, log = begun("over-there", 12), Log(0, opens_secrets=True)
    assert [line.text for line in log.follow(referee)] == texts(referee, 0)
    seating.resign(referee, 0)
    opened = [line.text for line in log.follow(referee)]
    assert opened == texts(referee, 0, opens_secrets=True) != texts(referee, 0)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_game_can_be_resigned_to_its_end_and_saved(game):
    referee = begun(game, 5)
    while referee.to_move is not None:
        seating.resign(referee, len(referee.resigned()))
    again = saving.from_bytes(saving.to_bytes(referee))
    is_lost = referee.state.is_team_game or referee.terms.players == 1
    assert again.winners() == ([] if is_lost else [referee.terms.players - 1])
    assert record_of(again, "").ending == "by resignation"
    assert "You resigned." in texts(again, 0)
    list(validation.try_out(again, plays_on=True))


def test_a_seat_that_resigns_among_several_is_played_out_and_cannot_win():
    referee = begun("squares-cubed", 0, 4)
    whole, bot = referee.clone(), make_bot("greedy", 1)
    while whole.to_move is not None:
        whole.play(bot.choose(match_of(whole)))
    winner = whole.winners()[0]
    seating.resign(referee, winner)
    assert referee.terms.bots[winner] == seating.STAND_IN
    assert seating.bots_before_resigning(referee) == (None,) * 4
    with pytest.raises(BadInput, match="has resigned"):
        seating.hand_seat(referee, winner, None)
    for position in whole.positions[referee.now :]:
        if position.by != "chance":
            referee.play(position.move)
    assert referee.state.scores() == whole.state.scores()
    assert referee.winners()
    assert winner not in referee.winners()


def test_resigning_or_playing_on_leaves_a_campaign_as_it_was(tmp_path):
    campaign = Campaign.open(tmp_path / "club.campaign")
    referee = referee_of(Match(load_game("over-there"), physics=False, campaign=campaign))
    assert play_on_from(go_on(referee, 3), 1, None).terms.chapter is None
    assert referee.terms.chapter
    seating.resign(referee, 0)
    campaigning.record_ending(referee)
    assert campaign.results() == []


def test_a_seat_handed_to_a_bot_leaves_the_talks_to_the_people():
    referee = begun("nations-of-the-world", 0, options={"clocks": True})
    seating.hand_seat(referee, 0, "greedy")
    again = saving.from_bytes(saving.to_bytes(referee))
    assert again.terms.bots[0] == "greedy"
    assert texts(again, 0)[-1] == "Your seat was handed to the greedy bot."
    while not go_on(again, 1).question.clock(again.state):
        pass
    assert again.to_move != 0
    seating.hand_seat(again, again.to_move, "easy")
    play_seated_bot(again)
    assert again.position.by is not None


ENDS_TURNS = [game for game in GAMES if any(kind.ends_turn for kind in kinds_of(game))]


@pytest.mark.parametrize("game", ENDS_TURNS, ids=lambda game: game.id)
def test_ending_a_turn_warns_only_while_something_else_can_be_done(game):
    referee, warnings = begun(game, 0), set()
    bot = make_bot("greedy", 1)
    while not warnings and referee.to_move is not None:
        moves = referee.legal_moves()
        for move in moves:
            parsed = referee.question.parse(move)
            if isinstance(parsed, Move) and parsed.ends_turn:
                warning = turns.warning_of(referee, move)
                assert len(moves) > 1 or not warning
                warnings |= {warning} - {""}
        referee.play(bot.choose(match_of(referee)))
    assert warnings


@pytest.mark.parametrize(
    ("goods", "price", "move"),
    [
        ({"wood": 1, "metal": 1}, 5, "pay metal"),
        ({"water": 1, "horse": 1, "metal": 1}, 8, "pay rest"),
        ({"wood": 3, "metal": 1}, 5, ""),
    ],
)
def test_a_price_is_paid_unasked_only_if_there_is_one_way(goods, price, move):
    from games.el_tiroteo.rules.components import GOODS
    from games.el_tiroteo.rules.paying import Pay

    state = begun("el-tiroteo", 12).state
    state.figures[0].goods = [goods.get(name, 0) for name in GOODS]
    ask = Pay(0, 0, price, "your freedom", 1)
    assert len(ask.moves(state)) > 1
    assert ask.automatic(state) == move
