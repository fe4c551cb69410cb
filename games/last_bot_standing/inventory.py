"""What is in the box, with the arena and the garages as the league has left them."""

from collections.abc import Iterator

from tabletop import kit
from tabletop.rules import Supply

from . import boards, models, scenery, sheets
from .actions import LAID_BY
from .arena import DEBRIS, DOOR, MOST_OBSTACLES, PRINTED
from .blueprints import BLUEPRINTS
from .layout import COPIES, ROUND_MARKER
from .palette import SEATS, SLATE
from .parts import PARTS, spoken
from .robots import Robot
from .state import Bout, League

_DICE, _TRAPS = 8, 8
_SPARE_SPOTS_AND_WRECKS = 6  # in any one match (G1)


def inventory(state: Bout, league: League) -> Iterator[Supply]:
    for quarter, name in enumerate(("south-west", "south-east", "north-west", "north-east")):
        scorches = tuple(cell for cell in league.scorches if scenery.quarter_of(cell) == quarter)
        yield Supply(f"{name} map sheet", scenery.map_sheet(quarter, scorches), 1, "Map sheets")
    for index, span in enumerate(("a to e", "f to j", "1 to 5", "6 to 10")):
        yield Supply(f"rim, {span}", scenery.rim(index < 2, index % 2), 2, "Rims")
    yield Supply("wall", scenery.wall(), MOST_OBSTACLES)
    yield Supply("door", scenery.door(), PRINTED.count(DOOR))
    yield Supply(
        "wreckage tile", scenery.debris(), league.terrain.count(DEBRIS) + _SPARE_SPOTS_AND_WRECKS
    )
    yield from (Supply(f"{spoken(kind)} trap", scenery.trap(kind), _TRAPS) for kind in LAID_BY)
    yield Supply("die", kit.die(), _DICE)
    yield Supply("dice tray", kit.dice_tray(SLATE))
    yield Supply("key to the dice", boards.dice_key())
    yield Supply("scoreboard", boards.scoreboard(state.live_round, tuple(state.table_of_league())))
    yield Supply("round marker", ROUND_MARKER)
    yield Supply("shop", boards.shop())
    for seat, known in enumerate(SEATS):
        yield Supply(f"{known.name} robot tile", models.robot_tile(seat), 1, "Robot tiles")
    for seat, known in enumerate(SEATS):
        is_seated = seat < len(state.names)
        owner, robot = (
            (state.names[seat], state.robots[seat]) if is_seated else (known.name, Robot())
        )
        yield Supply(
            f"{known.name} robot sheet", sheets.sheet(seat, owner, robot), 1, "Robot sheets"
        )
    yield from (Supply(f"{spoken(p)} tile", sheets.tiles(p), COPIES, "Part tiles") for p in PARTS)
    for model in map(models.loose_model, PARTS):
        yield Supply(model.name, model, COPIES, "Part models")
    yield from (Supply(f"{n} blueprint", boards.blueprint(n), 1, "Blueprints") for n in BLUEPRINTS)
