"""What a game leaves to the next."""

import msgspec
import pytest
from nations_helpers import GAME, NAMES, asked, assert_whole, begin, carry, deadlock, draw

from games.nations_of_the_world.rules.legacy import World
from tabletop import Campaign, IllegalMove, Match, make_bot
from tabletop.match.campaigning import bequest
from tabletop.match.public import referee_of
from tabletop.testing import play, state_of

# With mats 4, 3, 2 and 1 in that order of seats, Corvane wins and Aldoria comes last.
LOPSIDED = "ore military oil oil timber military military military"


def ended(**terms):
    return deadlock(begin([3, 2, 1, 0], deal=LOPSIDED, **{"agenda_points": 0} | terms))


def left_by(match):
    return msgspec.json.decode(bequest(referee_of(match)), type=World)


def finish(match):
    bot = make_bot("greedy", 1)
    while match.to_move is not None:
        match.play(bot.choose(match))
    return match


def test_the_stickers_go_on_in_order_and_last():
    match, order = ended(), []
    assert state_of(match).winners() == [1]
    moves = "evolve 1 oil, skip, skip, evolve 3 tech, adopt envy, pick boom, pick drought"
    for move in moves.split(", "):
        order.append(state_of(match).word(match.to_move)[0])
        match.play(move)
    assert "".join(order) == "abcdacc"
    with pytest.raises(IllegalMove, match="winner's two"):
        match.play("stick wildfire 1")
    assert match.to_move == 3
    world = left_by(play(match, "stick drought 2"))
    assert (world.mats[0].slots[0], world.mats[3].slots[2]) == (["food", "oil"], ["food", "tech"])
    assert world.mats[0].agendas == ["conquest", "envy"]
    assert "conquest" in world.spare_agendas()
    assert "envy" not in world.spare_agendas()
    assert world.shifts == [[], ["drought"], []]
    assert world.annals == ["Corvane, 6"]
    assert world.mats[4:] == World().mats[4:]
    assert state_of(match).chronicle()[-1] == "Global Shift: Drought begins."


def test_ties_stand_but_stickers_go_to_the_lower_influence_and_then_the_lower_mat():
    match = deadlock(begin([8, 3, 5, 0], deal="military " * 8, agenda_points=0))
    assert state_of(match).winners() == [0, 1, 2, 3]
    assert play(match, "skip, skip, skip, skip").to_move == 3
    assert play(match, "skip").to_move == 3
    match = deadlock(
        begin([2, 3, 5, 6], deal="oil money ore money " + "money water " * 2, agenda_points=0)
    )
    assert state_of(match).winners() == [0, 1]
    assert play(match, "skip, skip, skip, skip").to_move == 2
    assert play(match, "skip").to_move == 1


def test_a_shift_cannot_show_twice_and_returns_once_covered():
    match = play(ended(shifts=["oil-shock"]), "skip, " * 5 + "pick boom")
    assert len(match.legal_moves()) == 10
    for shift in ("oil-shock", "boom"):
        with pytest.raises(IllegalMove, match="neither on the board nor picked"):
            match.play(f"pick {shift}")
    scores = match.scores()
    world = left_by(play(match, "pick drought, stick boom 1"))
    assert (world.active_shifts(), "oil-shock" in world.spare_shifts()) == (["boom"], True)
    assert match.scores() == scores


@pytest.mark.parametrize(("torn", "found"), [(2, 0), (5, 3)])
def test_torn_cards_stay_gone_but_discoveries_keep_seventy(torn, found):
    match = begin(world=World(torn=["money"] * 20 + ["oil"] * 12))
    assert state_of(match).deck_size == 72 - 16
    carry(match, ", ".join(f"tear {n + 1}, confirm" for n in range(torn)))
    play(deadlock(draw(match)), "skip, " * 5 + "pick boom, pick drought, stick boom 1")
    play(match, "discover oil, " * found)
    assert match.to_move is None
    assert_whole(state_of(match))
    assert (sum(left_by(match).stock().values()), left_by(match).stock()["oil"]) == (70, found)


def test_a_newcomer_takes_an_absent_players_mat_only_when_no_other_is_free(tmp_path):
    def sit(*names):
        return Match(GAME, names=names, physics=False, campaign=Campaign.open(tmp_path / "c"))

    first = state_of(finish(sit(*"ABCDEFGH")))
    match = sit("C", "New", "A", "Newer", "B")
    mats = {nation.player: nation.mat for nation in first.nations}
    assert [state_of(match).nations[seat].mat for seat in (0, 2, 4)] == [mats[p] for p in "CAB"]
    [unowned] = match.legal_moves()
    play(match, f"{unowned}, skip")
    assert match.legal_moves() == [
        f"mat {first.word(s)}" for s in sorted(range(3, 8), key=lambda s: first.nations[s].mat)
    ]
    seat = match.to_move
    play(match, f"mat {first.word(3)}, skip")
    mat = state_of(match).mat(seat)
    assert (mat.slots, mat.owner) == (first.mat(3).slots, match.names[seat])
    assert state_of(match).total_influence < 18


@pytest.mark.slow
def test_ten_games_reloaded_leave_their_history_on_the_table(tmp_path):
    world, mats = World(), {}
    for number, players in enumerate([4, 5, 6, 7, 8, 9, 4, 6, 5, 4]):
        match = Match(GAME, players, number, physics=False, campaign=Campaign.open(tmp_path / "c"))
        assert state_of(match).world == world
        assert (asked(match) == "TakeMat") == (players > len(mats))
        before, state = world, state_of(finish(match))
        world = left_by(match)
        assert_whole(state)
        for name, nation in zip(NAMES, state.nations, strict=False):
            assert mats.setdefault(name, nation.mat) == nation.mat
        for absent in set(range(9)) - {nation.mat for nation in state.nations}:
            assert world.mats[absent] == before.mats[absent]
    assert (len(world.annals), sum(map(len, world.shifts))) == (10, 10)
    assert world.torn
    assert any(len(mat.agendas) > 1 for mat in world.mats)
    worn = {
        p.id: p for p in referee_of(begin([mats[n] for n in NAMES[:4]], world=world)).pieces(None)
    }
    new = {p.id: p for p in referee_of(begin([mats[n] for n in NAMES[:4]])).pieces(None)}
    assert sum(name.startswith("shift") for name in worn) == 3
    assert any(name.startswith("covered") for name in worn)
    for name in ("annals", "torn list", *(name for name in new if name.startswith("mat"))):
        assert worn[name] != new[name], name


def test_a_mat_that_was_stored_without_its_points_scores_as_it_did():
    stored = msgspec.to_builtins(World())
    for mat in stored["mats"]:
        del mat["points"]
    old = msgspec.convert(stored, World)
    assert old.icons(0) == [("food", 4), ("tech", 3), ("ore", 2), ("water", 2)]
    assert World().icons(0) == [("food", 4), ("tech", 4), ("ore", 3), ("water", 3)]
    assert [len(old.icons(n)) for n in range(9)] == [len(mat.slots) for mat in old.mats]
