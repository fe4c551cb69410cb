"""Last 'Bot Standing: attacks, damage, walls and raids."""

import pytest
from lastbot_positions import arena, robot_of, square, until_turn_of

from games.last_bot_standing.rules.board import GRID
from tabletop.testing import arrange, play, refused, state_of

GUNNER = "e5 north wheels optical projectile"
DUMMY = "e6 south wheels optical"


def armed(weapon, *others, **squares):
    return arena(f"e5 north wheels optical {weapon.removeprefix('ram')}", *others, **squares)


def attacks(match):
    return sorted(move[7:] for move in match.legal_moves() if move.startswith("attack"))


@pytest.mark.parametrize(
    ("weapon", "damage"), [("projectile", (4, 3, 1)), ("laser", (1, 0, 0)), ("ram", (2, 1, 0))]
)
def test_damage_to_terrain(weapon, damage):  # R13, G4, G5, Check 2
    for kind, hp, dealt in zip("D#%", (2, 4, 2), damage, strict=True):
        match = play(armed(weapon, e6=kind), f"attack {weapon} e6")
        after = (square(match, "e6"), state_of(match).dents.get(GRID.named("e6"), 0))
        assert after == ((".", 0) if dealt >= hp else (kind, dealt))


def test_a_saw_fells_a_wall_and_damage_adds_up():  # R7, Check 2
    assert square(play(armed("saw", e6="#"), "attack saw e6"), "e6") == "."
    match = until_turn_of(play(arena(GUNNER, e6="#"), "attack projectile e6"), 0)
    assert square(play(match, "attack ram e6"), "e6") == "."
    assert state_of(match).scorches == [GRID.named("e6")]


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [("projectile", 4), ("laser", 6), ("claws", 1), ("saw", 1), ("flamethrower", 3)],
)
def test_ranges(weapon, reach):  # R7
    shooter = f"e1 north wheels optical {weapon}"
    assert f"{weapon} e{1 + reach}" in attacks(arena(shooter, **{f"e{1 + reach}": "#"}))
    refused(arena(shooter, **{f"e{2 + reach}": "#"}), f"attack {weapon} e{2 + reach}", "range")


@pytest.mark.parametrize("blocker", "#D%")
def test_terrain_blocks_sight(blocker):  # G6
    refused(arena(GUNNER, "e8 south optical", e7=blocker), "attack projectile e8", "line of sight")


def test_fire_is_straight_ahead_unless_there_is_a_turret():  # R9, R13, G7
    others = ("e7 north optical", "e8 north optical", "a1 north optical")
    squares = {"d5": "#", "g6": "#", "j10": "#"}
    match = arena(GUNNER, *others, **squares)
    assert attacks(match) == ["projectile e7"]
    refused(match, "attack projectile d5", "straight ahead")
    refused(match, "attack projectile e6", "nothing")
    match = arena(f"{GUNNER} turret", *others, **squares)
    assert attacks(match) == ["projectile a1", "projectile d5", "projectile e7", "projectile g6"]
    refused(match, "attack projectile j10", "5 squares away")


@pytest.mark.parametrize(
    ("target", "blockers"), [("g6", {"f5", "f6"}), ("h6", {"f5", "g6"}), ("g7", {"f6"})]
)
def test_a_turret_is_blocked_by_the_squares_that_its_line_crosses(target, blockers):  # G7
    def is_blocked(name):
        match = arena(f"{GUNNER} turret", f"{target} north optical", **{name: "#"})
        return f"projectile {target}" not in attacks(match)

    assert set(filter(is_blocked, {"e6", "f5", "f6", "f7", "g5", "g6"} - {target})) == blockers


def test_a_robot_in_a_door_is_the_target_and_its_wreck_ends_the_door():
    match = arena(GUNNER, "e7 south light-chassis=9 optical", e7="D")
    assert square(play(match, "attack projectile e7, roll 6"), "e7") == "%"


@pytest.mark.parametrize(
    ("weapon", "target", "damage"),
    [
        ("projectile", "medium-chassis physical-shield", 3),  # Check 3
        ("projectile", "medium-chassis energy-shield", 4),
        ("claws", "physical-shield", 5),
        ("saw", "heavy-chassis physical-shield", 7),
        ("laser", "energy-shield", 1),
        ("laser", "physical-shield", 2),
        ("flamethrower", "energy-shield", 5),
        ("ram", "physical-shield energy-shield", 3),
    ],
)
def test_def(weapon, target, damage):  # R8, R13, G4
    match = armed(weapon, f"e6 south {target}")
    before = match.scores()[1]
    assert before - play(match, f"attack {weapon} e6, roll 6").scores()[1] == damage


def test_an_unpowered_shield_or_cloak_does_nothing():  # G3
    match = arena("e5 north physical-shield cloak", "e6 south wheels optical projectile")
    play(match, "power off cloak, power off physical-shield, end, attack projectile e5, roll 6")
    assert match.scores()[0] == 5


def test_excess_damage_goes_to_the_chassis():  # G8, Check 3
    match = play(arena(GUNNER, DUMMY), "attack projectile e6, roll 3")
    assert ("optical" in robot_of(match, 1).parts, match.scores()[1]) == (False, 9)


@pytest.mark.parametrize(
    ("face", "parts"),
    [
        (1, ["heavy-chassis", "light-battery"]),
        (3, ["optical", "thermal"]),
        (4, ["laser", "saw"]),
        (5, ["energy-shield", "cloak"]),
        (6, ["turret", "betty"]),
    ],
)
def test_the_attacker_picks_within_the_location(face, parts):  # R14, G8
    target = "e6 south heavy-chassis optical thermal laser saw energy-shield cloak turret betty"
    match = play(arena(GUNNER, target), f"attack ram e6, roll {face}")
    assert (match.to_move, match.legal_moves()) == (0, [f"hit {part}" for part in parts])
    refused(match, "hit wheels", "R14")
    assert robot_of(play(match, f"hit {parts[1]}"), 1).hp(parts[1]) == 2


def test_without_a_battery_a_robot_can_only_ram():  # G5, G8
    match = arena(GUNNER, f"{DUMMY} saw")
    play(match, "attack projectile e6, roll 1, hit light-battery, end")
    assert match.legal_moves() == ["attack ram e5", "end"]
    refused(match, "power on saw", "Without a battery")


def test_cloaks():  # R6, R8, G5, Check 5
    cloaked = f"{DUMMY} cloak"
    refused(arena(GUNNER, cloaked), "attack projectile e6", "cloaked")
    assert attacks(arena(GUNNER, cloaked)) == ["ram e6"]
    assert "projectile e6" in attacks(arena("e5 north thermal projectile", cloaked))


@pytest.mark.parametrize(
    ("weapon", "sensor", "face", "sight"),
    [
        ("flamethrower", "thermal", 4, [False, True]),  # Check 5
        ("flamethrower", "thermal", 1, [False, False]),
        ("laser", "optical", 3, [False, True]),
        ("laser", "optical", 4, [True, True]),
    ],
)
def test_sensors_are_put_out(weapon, sensor, face, sight):  # R6, R7, G7
    match = armed(weapon, f"e6 south wheels {sensor} saw")
    play(match, f"attack {weapon} e6, roll 6, roll {face}")
    assert ["saw e5" in attacks(until_turn_of(match, 1)) for _ in sight] == sight


def test_side_effects_need_no_damage():  # G7
    match = armed("laser", f"{DUMMY} medium-chassis energy-shield")
    assert "move blind" in play(match, "attack laser e6, roll 3, end").legal_moves()
    assert match.scores()[1] == 12


@pytest.mark.parametrize(("face", "moves"), [(1, [False, True]), (2, [True, True])])
def test_claws_pin(face, moves):  # R7
    match = play(armed("claws", DUMMY), f"attack claws e6, roll 6, roll {face}")
    assert ["go e7" in until_turn_of(match, 1).legal_moves() for _ in moves] == moves


def test_ammunition():  # R7, R9, G4, Check 7
    robot = robot_of(arena("e5 north heavy-battery projectile flamethrower betty sprayer ammo-box"))
    assert [robot.shots(part) for part in list(robot.parts)[2:]] == [40, 12, None, 4, 8]
    match = arena(GUNNER, e6="%")
    robot_of(match).parts["projectile"].spent = 19
    until_turn_of(play(arrange(match), "attack projectile e6"), 0)
    refused(match, "attack projectile e6", "empty")


def wrecked(raider, wreck):
    """Ann has just rammed Bob to pieces."""
    match = arena(f"e5 north {raider}", f"e6 south light-chassis=9 {wreck}")
    return play(match, "attack ram e6, roll 1, hit light-chassis")


def test_a_wreck_yields_one_component_with_its_damage():  # G8, G11
    match = play(wrecked("wheels turret", "saw=3 laser"), "raid e6")
    assert match.legal_moves() == ["take laser", "take saw", "leave"]
    play(match, "take saw")
    assert (robot_of(match).hp("saw"), square(match, "e6"), robot_of(match, 1).parts) == (
        1,
        ".",
        {},
    )
    assert "power on saw" in until_turn_of(match, 0).legal_moves()


@pytest.mark.parametrize(
    ("raider", "part", "choices", "after"),
    [
        ("wheels optical claws", "saw", "wheels optical claws", "optical claws saw"),
        ("wheels claws", "hover", "", "hover claws"),
        ("wheels claws=2", "claws", "", "wheels claws"),
        (
            "quadruped optical claws turret",
            "saw",
            "optical claws turret",
            "quadruped claws saw turret",
        ),
    ],
)
def test_salvage_has_to_fit(raider, part, choices, after):  # G3, G11
    match = play(wrecked(raider, part), f"raid e6, take {part}")
    if choices:
        assert match.legal_moves() == [f"jettison {old}" for old in choices.split()]
        match.play(match.legal_moves()[0])
    assert (list(robot_of(match).parts)[2:], robot_of(match).hp("claws")) == (after.split(), 4)


@pytest.mark.parametrize(
    ("face", "find"), list(enumerate(["", "", "ammo-box", "turret", "claws", "physical-shield"], 1))
)
def test_plain_debris_is_rolled_for(face, find):  # G11
    refused(arena(GUNNER, d5="%"), "raid d5", "claws or a working accessory")
    match = play(arena("e5 north wheels sprayer", d5="%"), f"raid d5, roll {face}")
    if find:
        match.play(f"take {find}")
    assert (square(match, "d5"), len(robot_of(match).parts)) == (".", 4 + bool(find))


def test_claws_move_one_wall_and_a_saw_cuts_one():  # R15, G12
    match = arena("b1 north wheels optical claws", b2="#", c1="#")
    refused(match, "lift c1", "ahead")
    refused(match, "cut b2", "no saw")
    refused(match, "build b2", "not carrying")
    until_turn_of(play(match, "lift b2, turn right"), 0)
    refused(match, "lift c1", "one wall")
    refused(play(match, "turn left, turn left"), "build a1", "start spot")
    assert square(play(match, "go b2, build a2"), "a2") == "#"
    assert (square(match, "b2"), robot_of(match).has_wall) == (".", False)
    match = play(arena("e5 north saw", e6="#"), "cut e6")
    assert (square(match, "e6"), robot_of(match).has_wall) == (".", False)
