import math
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec import structs

from tabletop import load_game
from tabletop.common import resources
from tabletop.common.errors import BadInput
from tabletop.layouts import Layout, shapes
from tabletop.layouts.descriptions import Art, Description, resized
from tabletop.layouts.groups import members_of
from tabletop.match import catalog
from tabletop.match.referee import Referee
from tabletop.match.terms import agree
from tabletop.model import Pose
from tabletop.sandbox import dealing, decks, files, handling, tools, wording
from tabletop.sandbox.game_cards import position_of
from tabletop.sandbox.palette import palette
from tabletop.sandbox.player import Player
from tabletop.sandbox.table import Sandbox, middle_of
from tabletop.sandbox.things import FLIP, item_of

SIZES = [(12, 16, 0.1), (44, 63, 0.3), (63, 88, 0.3), (100, 150, 0.4), (210, 297, 0.1), (45, 45, 2)]
TOOL = {tool.name: tool for tool in tools.TOOLS}


def at_table(*descriptions):
    return Player(Sandbox(files.open_layout(Layout(descriptions)).tableau, seed=1))


def cards(size, numbers, x=0.0, jitter=0.0):
    rng, made = Random(0), []
    for level, n in enumerate(numbers):
        east, north = (rng.uniform(-1, 1) * jitter * size[0] for _ in range(2))
        pose = Pose.at(x + east, north, (level + 0.5) * size[2]).turned(
            rng.uniform(-500, 500) * jitter
        )
        made.append(Description(shapes.Card(*size), str(n), front=Art(title=str(n)), pose=pose))
    return made


def order(deck):
    return [int(card.name) for card in decks.cards_of(deck)]


def only(player):
    [thing] = player.sandbox.things.values()
    return thing


def put(player, name, x=0, y=0):
    player.lift_copy(palette()[name], (x, y))
    player.carry.move_to((x, y))
    player.set_down()
    return player.selected[0].id if player.selected else None


def use(player, tool, *names):
    return TOOL[tool].use(player, player.sandbox.among(names))


def everything(sandbox):
    held = [item for thing in sandbox.things.values() for item in thing.items + thing.contents]
    held += [item for hand in sandbox.hands for item in hand]
    return Counter(name for item in held for name in names_in(item))


def names_in(item):
    members = map(item_of, members_of(item.description))
    return [name for member in members for name in names_in(member)] or [item.name]


@pytest.fixture
def harbour():
    return Player(
        Sandbox(files.open_file(resources.seed("prototypes/harbour.csv")).tableau, seed=1)
    )


@pytest.mark.parametrize("size", SIZES, ids=str)
class TestADeckKeepsItsOrder:
    def test_when_it_is_dropped(self, size):
        player = at_table(*cards(size, range(30)))
        deck = only(player)
        player.sandbox.put(
            deck.at(deck.pose.moved(z=300).turned(15, "x")), (100, 0, -200), (0, 0, 3)
        )
        assert player.sandbox.settle()
        landed = only(player)
        assert [int(card.name) for card in landed.items] == list(range(30))
        assert landed.extent[0][2] == pytest.approx(0, abs=0.03)

    def test_when_a_file_stacks_it_askew(self, size):
        player = at_table(*cards(size, range(52), jitter=0.05))
        assert player.sandbox.settle()
        assert order(only(player)) == list(range(52))

    @pytest.mark.parametrize("thrown", [False, True])
    def test_when_it_lands_askew_on_another(self, size, thrown):
        player = at_table(*cards(size, range(10)), *cards(size, range(10, 14), x=size[1] + 20))
        player.lift(next(t.id for t in player.sandbox.things.values() if len(t.items) == 4))
        player.carry.turn(Pose().turned(40))
        player.carry.move_to((0.15 * size[0], 0))
        player.throw((0, 5)) if thrown else player.set_down()
        assert player.sandbox.settle()
        assert order(only(player)) == list(range(14))

    def test_when_it_is_flipped_and_drawn(self, size):
        player = at_table(*cards(size, range(5)))
        deck = only(player).id
        use(player, "Flip", deck)
        assert order(only(player)) == [4, 3, 2, 1, 0]
        assert all(card.is_down for card in decks.cards_of(only(player)))
        tools.draw_tool(9).use(player, [only(player)])
        assert [card.name for card in player.sandbox.hands[0]] == list("01234")
        assert not player.sandbox.things


@pytest.mark.parametrize("side", [Pose(), FLIP])
def test_a_card_comes_off_a_rack_flat_and_the_same_way_round(side):
    leaning = Pose.at(0, 0, 50).turned(40, "x") @ side
    player = at_table(Description(shapes.Card(), pose=leaning, held=True))
    player.lift(only(player).id)
    player.set_down()
    assert only(player).pose.angle_to(side) < 0.01


def test_a_fan_stays_a_fan():
    fan = [
        structs.replace(c, pose=c.pose.moved(14 * n))
        for n, c in enumerate(cards(SIZES[2], range(3)))
    ]
    assert len(at_table(*fan).sandbox.things) == 3


def test_shuffling_is_even():
    player, tops = at_table(*cards(SIZES[2], range(3))), Counter()
    for _ in range(600):
        dealing.shuffle(player.sandbox, only(player))
        tops[tuple(order(only(player)))] += 1
    assert len(tops) == 6
    assert all(65 < times < 135 for times in tops.values())


def test_dealing_goes_round_the_seats_until_the_deck_runs_out():
    player = at_table(*cards(SIZES[2], range(7)))
    player.sandbox.seat(3)
    assert tools.DEALS[2].use(player, [only(player)]) == "There were only 7 left."
    assert ["".join(card.name for card in hand) for hand in player.sandbox.hands] == [
        "630",
        "52",
        "41",
    ]
    player.sandbox.seat(1)
    assert len(player.sandbox.hands) == 3


def test_a_face_down_card_is_not_named():
    [card] = cards(SIZES[2], [7])
    assert wording.name_of(only(at_table(card))) == "7"
    assert (
        wording.name_of(only(at_table(structs.replace(card, pose=card.pose @ FLIP)))) == "Face down"
    )


def test_a_bag_takes_what_is_dropped_on_it_and_gives_it_back_at_random():
    player = at_table()
    bag = put(player, "Bag")
    for name in ("Cube", "Disc", "Pawn"):
        put(player, name)
    assert wording.name_of(only(player)) == "Bag: 3 pieces inside"
    drawn = Counter()
    for _ in range(60):
        player.lift(bag, whole=False)
        drawn[player.carry.things[0].items[0].name] += 1
        player.put_back()
    assert min(drawn[name] for name in ("Cube", "Disc", "Pawn")) > 8


def test_rolled_dice_show_every_face():
    player = at_table()
    dice, seen = [put(player, "d6", 80 * n - 280) for n in range(8)], set()
    for _ in range(4):
        use(player, "Roll", *dice)
        assert player.sandbox.settle()
        seen |= {die.shown for die in player.sandbox.among(dice)}
    assert seen >= set("123456")


def test_nothing_is_thrown_or_tilted_off_the_table():
    player = at_table()
    for name in ("Marble", "Card", "d20"):
        player.lift_copy(palette()[name], (0, 0))
        player.throw((90_000, 40_000))
    player.tilt((-45, 0))
    player.sandbox.settle(3)
    for thing in player.sandbox.things.values():
        (west, _, _), (_, north, _) = thing.extent
        assert -451 < west < -300
        assert -300 < north < 301


def test_what_stands_on_a_piece_is_carried_with_it():
    player = at_table()
    tray, die, aside = put(player, "Tray"), put(player, "d6", 20), put(player, "Cube", 90)
    player.lift(tray)
    player.carry.move_to((-200, 50))
    player.set_down()
    assert player.sandbox.settle()
    middles = [middle_of([player.sandbox.things[name]]) for name in (die, aside)]
    assert middles == [pytest.approx((-180, 50, 13), abs=0.1), pytest.approx((90, 0, 8), abs=0.1)]


def test_snapping_finds_the_grid_or_the_piece_beneath():
    player = at_table()
    player.set_grid("square", 25)
    put(player, "Disc", 58, -31)
    upper = put(player, "Disc", 44, -20)
    assert middle_of([player.sandbox.things[upper]]) == pytest.approx((50, -25, 7.5), abs=0.05)


def test_stacking_puts_the_widest_lowest():
    player = at_table()
    names = [put(player, name, x) for name, x in (("Cube", 0), ("Block", 100), ("Disc", 200))]
    use(player, "Stack", *names)
    assert player.sandbox.settle()
    lows = [thing.extent[0][2] for thing in player.sandbox.among(names)]
    assert lows == pytest.approx([20, 0, 15], abs=0.1)


def test_a_locked_piece_stays_put_even_in_the_air():
    player = at_table()
    foot, cube = put(player, "Cube"), put(player, "Cube")
    use(player, "Lock", cube)
    use(player, "Delete", foot)
    player.bump(900)
    assert player.sandbox.settle()
    assert only(player).pose.position == pytest.approx((0, 0, 24), abs=0.05)
    for deed in (lambda: player.lift(cube), lambda: use(player, "Delete", cube)):
        with pytest.raises(BadInput, match="locked"):
            deed()
    use(player, "Unlock", cube)
    assert player.sandbox.settle()
    assert only(player).pose.position[2] == pytest.approx(8, abs=0.05)


def test_editing_changes_the_mass_and_lifts_what_is_on_top():
    player = at_table()
    cube, disc = put(player, "Cube"), put(player, "Disc")

    def edit(change):
        with player.doing("edit"):
            thing = player.sandbox.things[cube]
            handling.edit(player.sandbox, [thing], lambda i: item_of(change(i.description)))

    edit(lambda each: structs.replace(resized(each, height="1 in"), material="steel"))
    assert player.sandbox.things[cube].grams == pytest.approx(16 * 16 * 25.4 * 7.85e-3, rel=0.02)
    assert player.sandbox.things[disc].extent[0][2] == pytest.approx(25.4, abs=0.05)
    before = dict(player.sandbox.things)
    with pytest.raises(BadInput, match="has to be from"):
        edit(lambda each: resized(each, height=-1))
    assert player.sandbox.things == before


def test_undo_goes_back_to_the_middle_of_a_fall():
    player = at_table(Description(shapes.Box(), pose=Pose.at(0, 0, 500)))
    player.sandbox.settle(0.1)
    falling = player.sandbox.tableau()
    use(player, "Delete", only(player).id)
    player.undo()
    assert player.sandbox.tableau() == falling
    assert player.sandbox.live.body(only(player).id).velocity[2] == pytest.approx(-981, rel=0.01)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_no_run_of_tools_loses_a_piece_and_undo_reverses_it_all(harbour, seed, tmp_path):
    player, sandbox, rng = harbour, harbour.sandbox, Random(seed)
    sandbox.settle()
    start, stock = sandbox.tableau(), everything(sandbox)
    conserving = [
        t for t in (*tools.TOOLS, tools.DEALS[0]) if t.name not in ("Delete", "Duplicate")
    ]
    for _ in range(50):
        chosen = rng.sample(list(sandbox.things.values()), rng.randint(1, 2))
        with suppress(BadInput):
            if rng.random() < 0.6:
                rng.choice(conserving).use(player, chosen)
            else:
                hand = sandbox.hands[0]
                player.lift_from_hand(0, (0, 0)) if hand else player.lift(
                    chosen[0].id, rng.random() < 0.5
                )
                player.carry.move_to(middle_of(chosen[-1:])[:2])
                player.throw((500, 300)) if rng.random() < 0.2 else player.set_down()
        sandbox.settle(0.05)
        assert everything(sandbox) == stock
        assert min(thing.extent[0][2] for thing in sandbox.things.values()) > -1

    sandbox.settle(3)
    files.save(sandbox.tableau(), files.Opened(), tmp_path / "saved.toml")
    reopened = Sandbox(files.open_file(tmp_path / "saved.toml").tableau)
    assert everything(reopened) == stock
    assert [[c.name for c in h] for h in reopened.hands] == [
        [c.name for c in h] for h in sandbox.hands
    ]

    while sandbox.undoable:
        player.undo()
    assert set(sandbox.things.values()) == set(start.things)


def test_a_saved_table_opens_as_it_was(harbour, tmp_path):
    def contents(tableau):
        return sorted(
            (
                [round(v, 1) + 0 for v in middle_of([t])],
                [(c.name, c.is_down, c.count) for c in decks.cards_of(t)],
                [item.name for item in t.contents],
                t.mobility,
            )
            for t in tableau.things
        )

    things = list(harbour.sandbox.things.values())
    for tool in ("Shuffle", "Add one", "Turn up"):
        TOOL[tool].use(harbour, harbour.sandbox.among(t.id for t in things))
    use(harbour, "Lock", *(t.id for t in things if t.is_deck))
    harbour.sandbox.settle()
    tableau = harbour.sandbox.tableau()
    files.save(tableau, files.Opened(), tmp_path / "saved.toml")
    assert contents(files.open_file(tmp_path / "saved.toml").tableau) == contents(tableau)


@pytest.mark.parametrize("game", catalog.game_ids())
@pytest.mark.slow
def test_a_position_of_every_game_opens_and_stands(game):
    referee = Referee.start(agree(load_game(game)))
    referee.play(referee.legal_moves()[0])
    layout = position_of(referee, 0)
    sandbox = Sandbox(files.open_layout(layout).tableau)
    before = dict(sandbox.things)
    assert sum(len(thing.items) for thing in before.values()) == len(layout.pieces)
    sandbox.settle(0.3)
    for name, thing in sandbox.things.items():
        assert math.dist(thing.pose.position, before[name].pose.position) < 2, thing.items[0].name


def test_a_mistyped_command_is_refused_before_any_window(tabletop, tmp_path):
    (tmp_path / "notes.docx").write_text("x")
    (tmp_path / "cut.png").write_bytes(b"\x89PNG")
    for arguments, words in (
        ([tmp_path / "none.toml"], "cannot read it"),
        ([tmp_path / "notes.docx"], "opens files that end in .toml, .csv"),
        ([tmp_path / "cut.png"], "cannot read it as a PNG or JPEG"),
        (["stapl"], "stapel"),
        (["stapel", "--seat", "7"], "--seat has to be from 0 to 1"),
        (["--moves", "x"], "--moves is for opening a game"),
        (["--players", "9"], "seats 1 to 8 players"),
    ):
        status, _, errors = tabletop("sandbox", *arguments)
        assert (status, words in errors) == (2, True), errors
