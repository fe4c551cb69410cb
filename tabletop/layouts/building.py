"""From a description to its component."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from tabletop import cards
from tabletop.geometry.decomposition import MOST_LOCKED_HULLS, finely_cut
from tabletop.geometry.gaps import worst_gap
from tabletop.geometry.mesh_files import companions
from tabletop.geometry.skins import without_default_grey
from tabletop.geometry.solids import solid_of
from tabletop.inputs.userfiles import UserFile
from tabletop.layouts import shapes
from tabletop.layouts.assemblies import files_in
from tabletop.layouts.bodies import body_of
from tabletop.layouts.descriptions import Description
from tabletop.layouts.dice import numbered
from tabletop.layouts.odd_dice import as_die
from tabletop.layouts.printing import printed
from tabletop.model import Component, Material
from tabletop.model.materials import material
from tabletop.model.shapes import Mesh
from tabletop.tomlfiles import concerning

_LOOKS = ("material", "redefined", "colour", "grams", "front", "back", "faces", "numbered")
_NOTICEABLE = 0.3  # mm
_IVORY = "#f3ede0"


def build(description: Description) -> Component:
    """Kept for next time, until one of its files changes."""
    return _built(description)[0]


def outline_of(description: Description) -> Component:
    """For measuring it. A card's printing is left off, since that is slow and adds no size."""
    shape = description.shape
    return _blank(shape) if isinstance(shape, shapes.Card) else build(description)


@lru_cache(maxsize=256)
def _blank(shape: shapes.Card) -> Component:
    return body_of(shape, [])


def warnings_about(description: Description) -> tuple[str, ...]:
    component, warnings = _built(description)
    warnings += tuple(each for member in description.members for each in warnings_about(member))
    shape = component.parts[0].shape
    is_users = isinstance(description.shape, shapes.Model | shapes.Outline)
    if not (is_users and isinstance(shape, Mesh)) or description.numbered or description.held:
        return warnings
    if description.locked and len((shape := finely_cut(shape)).hulls) < MOST_LOCKED_HULLS:
        return warnings
    if (gap := worst_gap(shape)) <= _NOTICEABLE:
        return warnings
    advice = "" if description.locked else ", unless it is locked"
    return (*warnings, f"to physics its hollows are filled by up to {gap:.1f} mm{advice}")


def files_of(description: Description) -> Iterator[Path]:
    shape = description.shape
    for member in description.members:
        yield from files_of(member)
    if isinstance(shape, shapes.Outline | shapes.Model) and shape.file:
        yield from (shape.file, *companions(UserFile.at(shape.file)))
    if isinstance(shape, shapes.Assembly):
        yield from files_in(shape.component)
    for art in filter(None, (description.front, description.back, *description.faces)):
        yield from (path for path in (art.image, art.font) if isinstance(path, Path))
        yield from cards.files_of(art.card) if art.card else ()


def _built(d: Description) -> tuple[Component, tuple[str, ...]]:
    looks = Description(d.shape, **{key: getattr(d, key) for key in _LOOKS})
    return _build(looks, tuple(map(UserFile.at, files_of(looks))))


@lru_cache(maxsize=2048)
def _build(
    looks: Description, _versions: tuple[UserFile, ...]
) -> tuple[Component, tuple[str, ...]]:
    warnings: list[str] = []
    component = _finished(body_of(looks.shape, warnings), looks)
    if isinstance(looks.shape, shapes.Die):
        with concerning("faces"):
            component = numbered(component, looks, warnings)
    else:
        component = printed(component, looks, warnings)
        with concerning("numbered"):
            component = as_die(component) if looks.numbered else component
    if looks.grams is not None:
        component = _weighing(component, looks.grams)
    return component, tuple(warnings)


def _finished(component: Component, looks: Description) -> Component:
    """Coats keep their own material and colour."""
    redefined: dict[str | Material, Material] = {each.name: each for each in looks.redefined}
    is_usual_die = isinstance(looks.shape, shapes.Die) and looks.material is None
    parts = []
    for part in component.parts:
        made_of = looks.material or part.material
        paint = looks.colour or (_IVORY if is_usual_die else part.paint)
        remade = structs.replace(part, material=redefined.get(made_of, made_of), paint=paint)
        if looks.material and isinstance(looks.shape, shapes.Model):
            remade = structs.replace(remade, shape=without_default_grey(part.shape))
        parts.append(part if part.is_coat else remade)
    return structs.replace(component, parts=tuple(parts))


def _weighing(component: Component, grams: float) -> Component:
    factor, parts = grams / solid_of(component).mass.grams, []
    for part in component.parts:
        usual = material(part.material)
        name = part.material if isinstance(part.material, str) else usual.name
        denser = structs.replace(usual, density=usual.density * factor, name=name)
        parts.append(part if part.is_coat else structs.replace(part, material=denser))
    return structs.replace(component, parts=tuple(parts))
