"""Writes a try as an experiment for the lab, and sees whether the lab gets the hand's result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from tabletop import outputs
from tabletop.geometry.solids import solid_of
from tabletop.lab import read_experiment
from tabletop.lab.experiment import central_trial
from tabletop.lab.reading import FORMAT
from tabletop.layouts.descriptions import Description
from tabletop.layouts.shapes import Assembly
from tabletop.layouts.writing import layout_bytes
from tabletop.sandbox import files, guides, rim, tries
from tabletop.sandbox.files import Opened
from tabletop.sandbox.table import Tableau
from tabletop.sandbox.things import Item, Thing
from tabletop.sandbox.tries import Try
from tabletop.sandbox.zones import Drawn
from tabletop.tomlfiles.writing import table

HANDS = {"A practised hand": 0.4, "An ordinary hand": 1.0, "A careless hand": 2.0}
"""Each one's errors, against those below."""

_ERRORS: dict[str, dict[str, float]] = {
    "flick": {"spread": 0.15, "aim": 3},
    "throw": {"spread": 0.3, "aim": 5, "scatter": 2},
    "drop": {"scatter": 2, "wobble": 5},
    "spin": {"spread": 0.3},
    "push": {"spread": 0.05, "aim": 2},
}
_SENT = 10.0  # mm
_AGREES, _LEAST_GAP = 0.05, 2.0  # of the way that it went, and mm


@dataclass(frozen=True)
class Plan:
    tried: Try
    zones: Sequence[Drawn] = ()
    trials: int = 1000
    hand: float = 1.0


def errors_of(plan: Plan) -> str:
    wording = {"spread": "\u00b1{:.0%} in strength", "aim": "\u00b1{:.2g}\u00b0 in aim"}
    wording |= {"scatter": "\u00b1{:.2g} mm in place", "wobble": "up to {:.2g}\u00b0 off level"}
    errors = _ERRORS[plan.tried.deed].items()
    return ", ".join(wording[key].format(size * plan.hand) for key, size in errors)


def measures_of(plan: Plan) -> list[dict[str, Any]]:
    """What one would want to know, going by what was done, and to what."""
    tried = plan.tried
    things = [thing for thing in tried.start.things if thing.id in tried.names]
    whats = ["ends in"] if plan.zones else []
    if tried.deed == "push":
        whats += ["force"]
    elif tried.deed == "spin":
        whats += ["heading", "time"]
    elif tried.deed != "flick" and all(thing.component.faces for thing in things):
        whats += ["face up"]
    else:
        whats += ["moved"]
    measures: list[dict[str, Any]] = [{"what": what} for what in whats]
    others = [t for t in tried.start.things if t not in things and t.piece.mobility == "loose"]
    if not all(thing.joints for thing in things):
        is_stacked = any(thing.extent[0][2] > 1 and not thing.joints for thing in others)
        return measures + [{"what": "fell", "piece": "others"}] * is_stacked
    if not (sent := _sent_off(tried)):
        return measures
    theirs = [{"what": what, "piece": sent} for what in ("ends in", "moved")[not plan.zones :]]
    return theirs + [measure for measure in measures if measure["what"] in ("force", "heading")]


def _sent_off(tried: Try) -> list[str]:
    """By a catapult or a plunger. They matter, and not where its arm stops wobbling."""
    things = tried.start.things
    if not all(thing.joints for thing in things if thing.id in tried.names):
        return []
    ends = ((thing, tried.ended.get(thing.id, thing.pose)) for thing in things if not thing.joints)
    return [t.id for t, end in ends if math.dist(end.position, t.pose.position) > _SENT]


def layout_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem} layout.toml")


def write(plan: Plan, source: Opened, path: Path) -> None:
    """The experiment, and beside it the table as the try began."""
    tried = plan.tried
    layout, names = files.as_layout(_for_the_lab(tried), source)
    whom = " and ".join(names[name] for name in tried.names[:2])
    title = f"{tried.deed.capitalize()} {whom if len(tried.names) < 3 else 'a handful'}"
    head = {"format": FORMAT, "title": title, "layout": layout_beside(path).name}
    actions = [
        action
        | {"piece": names[action["piece"]]}
        | {key: round(size * plan.hand, 3) for key, size in _ERRORS[tried.deed].items()}
        for action in tried.actions
    ]
    if any(tilt := tried.start.tilt):
        east, north = (math.tan(math.radians(degrees)) for degrees in tilt)
        angle = round(math.degrees(math.atan(math.hypot(east, north))), 3)
        actions.insert(0, {"do": "tilt", "angle": angle, "towards": tries.bearing(east, north)})
    measures = measures_of(plan)
    for measure in (each for each in measures if isinstance(each.get("piece"), list)):
        measure["piece"] = [names[name] for name in measure["piece"]]
    lists = {
        "action": actions,
        "zone": [z.keys() for z in plan.zones],
        "measure": measures,
    }
    tables = [table(head | {"trials": plan.trials})]
    tables += [table(item, key, is_item=True) for key, items in lists.items() for item in items]
    beside = layout_beside(path)
    written = {
        path: ("\n".join(tables).encode(), outputs.kinds.TYPED),
        beside: (layout_bytes(layout, beside), outputs.kinds.LAYOUT),
    }
    outputs.write_all(written, {})


def gap_of(plan: Plan, source: Opened, path: Path) -> tuple[float, float]:
    """How many mm from the try the central trial ends, and how far the try went."""
    tried, names = plan.tried, files.as_layout(_for_the_lab(plan.tried), source)[1]
    ends = central_trial(read_experiment(path))
    gaps, ways = [0.0], [0.0]
    compared = _sent_off(tried) or tried.ended
    for thing in (t for t in tried.start.things if t.id in compared and names[t.id] in ends):
        by_hand, in_lab = tried.ended[thing.id], ends[names[thing.id]]
        solid, joint = solid_of(thing.component), guides.leading_joint(thing)
        if joint or (tried.deed == "spin" and thing.id in tried.names):
            gaps.append(solid.distance(by_hand, in_lab))
            reach = math.dist(*solid.corners[::7]) / 2
            ways.append(reach * max(tried.turned, math.radians(thing.pose.angle_to(by_hand))))
        else:
            gaps.append(math.dist(by_hand.position, in_lab.position))
        ways.append(math.dist(by_hand.position, thing.pose.position))
    return max(gaps), max(ways)


def prepare(plan: Plan, source: Opened, path: Path) -> str:
    """Writes the experiment, and says how its central trial compares with the try."""
    write(plan, source, path)
    gap, way = gap_of(plan, source, path)
    said = f"Wrote {path.name}, and the lab is running its {plan.trials:,} trials."
    if not plan.tried.ended or plan.tried.actions[0].get("start") == "random":
        return said
    said += f" With no scatter, the lab's {plan.tried.deed} ends {gap:.1f} mm from yours."
    if gap <= max(_LEAST_GAP, _AGREES * way):
        return said
    if plan.tried.deed == "push":
        return f"{said} The lab pushes straight and steadily, and tumbling magnifies any change."
    return f"{said} Collisions magnify the least difference, so go by the odds."


def _for_the_lab(tried: Try) -> Tableau:
    """The lab has no decks, runs of cards, hands or rim. It gets the sides that the try met."""
    things = [_as_one_piece(thing) for thing in tried.start.things]
    for wall in rim.walls(tried.start.size):
        if wall.id in tried.reached:
            item = Item(Description(Assembly(wall.component), wall.id), wall.component)
            things.append(Thing(wall.id, (item,), wall.pose, "fixed"))
    return Tableau(tuple(things))


def _as_one_piece(thing: Thing) -> Thing:
    items = thing.items
    if thing.is_deck:
        items = (Item(Description(Assembly(thing.component), "deck"), thing.component),)
    mobility = thing.piece.mobility
    return structs.replace(thing, items=items, mobility=mobility, contents=(), is_overlapped=False)
