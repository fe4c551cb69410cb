"""Layouts that say where a prototype's pieces lie, and leave what they are to its sheets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from tabletop.common.spelling import plain, shown
from tabletop.layouts import Layout, shapes
from tabletop.layouts.descriptions import Description
from tabletop.layouts.reading import layout_with_rows
from tabletop.prototypes.matching import SavedRow, matched
from tabletop.prototypes.piles import bottom_of, piles_of, restacked
from tabletop.prototypes.reading import Prototype
from tabletop.prototypes.setting_out import Group, PieceNames, extent_of, set_out
from tabletop.prototypes.stock import Stock
from tabletop.tomlfiles import Node, read

_GONE = "\0"
"""Starts the key of a row that the sheet no longer has."""
_APART = 30.0  # mm between the table as it was saved and what is new


def arranged(root: Node, prototype: Prototype, is_setup: bool) -> Layout:
    """The layout, brought up to date with the sheets. A set-up gains all that it does not place."""
    listed = root.get("rows")
    saved = read(listed, dict[str, SavedRow]) if listed else {}
    notes: list[str] = []
    found = matched(saved, prototype.stock, notes)

    def find_row(node: Node) -> Description:
        if (key := read(node, str)) not in saved:  # as in a file that someone typed
            with node.blamed():
                return prototype.named(key).description
        if key in found:
            return found[key].description
        # It stands in until the pile that it lay in is known. It may have been a bag.
        return Description(shapes.Card(), key, bag=True, row=_GONE + key)

    layout = layout_with_rows(root.without("prototype", "rows"), find_row)
    table = _Revision(layout, prototype, {new.key: saved[key] for key, new in found.items()}, notes)
    placed = sum(bool(one.row) for one in layout.singles.values())
    is_whole = 2 * placed > sum(row.count for row in saved.values()) > 0
    table.drop_gone(saved)
    table.recount(may_add=is_setup or is_whole)
    pieces, called = table.finished({new.key: key for key, new in found.items()})
    notes = [f"{root.source.name}: {note}" for note in notes]
    return replace(layout, descriptions=tuple(pieces), called=called, notes=tuple(notes))


class _Revision:
    def __init__(
        self, layout: Layout, prototype: Prototype, was: Mapping[str, SavedRow], notes: list[str]
    ) -> None:
        self._stock = {each.key: each for each in prototype.stock}
        self._was = was
        self._notes = notes
        self._order = {name: n for n, name in enumerate(layout.singles)}
        self._names = PieceNames(layout.singles)
        self._piles = piles_of(
            structs.replace(one, bag=False) if one.row.startswith(_GONE) else one
            for one in layout.singles.values()
        )
        self._floors = [bottom_of(pile[0]) for pile in self._piles]
        self._changed = {n for n, pile in enumerate(self._piles) if any(map(self._is_edited, pile))}
        self._homeless: list[tuple[Stock, Group]] = []

    def _is_edited(self, one: Description) -> bool:
        """Its thickness may have changed."""
        was = self._was.get(one.row)
        return was is not None and was.cells != SavedRow.of(self._stock[one.row]).cells

    def _pieces(self) -> list[Description]:
        return [one for pile in self._piles for one in pile]

    def _remove(self, names: set[str]) -> None:
        for n, pile in enumerate(self._piles):
            if any(one.name in names for one in pile):
                pile[:] = [one for one in pile if one.name not in names]
                self._changed.add(n)

    def drop_gone(self, saved: Mapping[str, SavedRow]) -> None:
        gone = [one for one in self._pieces() if one.row.startswith(_GONE)]
        self._remove({one.name for one in gone})
        if names := [shown(saved[key[1:]].name) for key in dict.fromkeys(o.row for o in gone)]:
            listed = ", ".join(names[:8]) + (f" and {len(names) - 8} more" if names[8:] else "")
            self._notes.append(f"no longer in the sheet, and so left out: {listed}.")

    def recount(self, may_add: bool) -> None:
        """Copies come and go in their deck or bag, so that those placed by hand stay."""
        copies: dict[str, list[tuple[bool, str]]] = {key: [] for key in self._stock}
        for pile in self._piles:
            for one in (one for one in pile if one.row):
                copies[one.row].append((len(pile) > 1 or one.inside is not None, one.name))
        homes = {plain(each.bag or each.deck) for each in self._stock.values()}
        unwanted, wanted = set[str](), Counter[str]()
        for key, stock in self._stock.items():
            was, placed = self._was.get(key), sorted(copies[key], key=lambda each: each[0])
            if was is None:
                count = stock.count
            elif stock.count > was.count:
                count = len(placed) + stock.count - was.count
            else:
                count = min(len(placed), stock.count + max(0, len(placed) - was.count))
            kept = placed[:count]
            has_moved = was and plain(was.home) in homes - {plain(stock.bag or stock.deck)}
            if has_moved and may_add:
                kept = [(is_away, name) for is_away, name in kept if not is_away]
            unwanted |= {name for _, name in placed} - {name for _, name in kept}
            wanted[key] = count - len(kept) if may_add else 0
            if was is None and len(placed) > count:
                self._notes.append(f"the sheet has only {count} of {shown(stock.name)}.")
        self._remove(unwanted)
        self._add(+wanted)

    def _add(self, wanted: Counter[str]) -> None:
        bags: dict[str, str] = {}
        decks: dict[object, Counter[int]] = {}
        for n, pile in enumerate(self._piles):
            for one in (one for one in pile if one.row):
                stock = self._stock[one.row]
                if one.bag:
                    bags.setdefault(plain(stock.name), one.name)
                elif one.is_on_table and len(pile) > 1:
                    decks.setdefault(_pile_key(stock), Counter())[n] += 1
        for key, count in wanted.items():
            stock = self._stock[key]
            copies = self._names.copies(stock, count)
            if bag := bags.get(plain(stock.bag)):
                self._piles += [[structs.replace(one, inside=bag)] for one in copies]
            elif not stock.bag and (piles := decks.get(_pile_key(stock))):
                n = piles.most_common(1)[0][0]
                pose = self._piles[n][0].pose
                self._piles[n][:0] = [structs.replace(one, pose=pose) for one in copies]
                self._changed.add(n)
            else:
                self._homeless.append((stock, copies))

    def finished(
        self, old_keys: Mapping[str, str]
    ) -> tuple[list[Description], dict[str, tuple[str, ...]]]:
        """The pieces, and their ids by what they and their decks used to be called."""
        for n in self._changed:
            self._piles[n] = restacked(self._piles[n], self._floors[n])
        pieces = sorted(self._pieces(), key=lambda one: self._order.get(one.name, -1))
        names = {one.name for one in pieces}
        spilt = [one for one in pieces if one.inside is not None and one.inside not in names]
        for one in spilt:  # from a bag that is gone
            loose = structs.replace(one, inside=None)
            stock = self._stock.get(one.row) or Stock(one.name, 1, loose, {})
            self._homeless.append((stock, [loose]))
        pieces = [one for one in pieces if one.inside is None or one.inside in names]
        pieces += _south_of(pieces, set_out(self._homeless)) if self._homeless else []
        ids: dict[str, str] = {}
        called: dict[str, tuple[str, ...]] = {}
        for one in pieces:
            if (was := self._was.get(one.row)) and was.name != one.label:
                is_typed = not one.name.startswith(old_keys[one.row]) and one.name in self._order
                is_kept = is_typed or one.name not in self._order
                ids[one.name] = one.name if is_kept else self._names.next_for(self._stock[one.row])
                called[one.name] = (ids[one.name],)
                if was.name != one.name:
                    called[was.name] = (*called.get(was.name, ()), ids[one.name])
        for one in pieces:
            if (was := self._was.get(one.row)) and was.home and self._stock[one.row].deck:
                called[was.home] = (*called.get(was.home, ()), ids.get(one.name, one.name))
        return [
            structs.replace(
                one,
                name=ids.get(one.name, one.name),
                inside=ids.get(one.inside or "", one.inside),
                joints=tuple(structs.replace(j, to=ids.get(j.to, j.to)) for j in one.joints),
            )
            for one in pieces
        ], called


def _pile_key(stock: Stock) -> object:
    return (plain(stock.deck), stock.description.shape) if stock.deck else stock.key


def _south_of(pieces: Group, added: Group) -> Group:
    if not any(one.is_on_table for one in pieces):
        return added
    (west, south, _), (east, _, _) = extent_of(pieces).tolist()
    shift = ((west + east) / 2, south - _APART - float(extent_of(added)[1, 1]))
    return [structs.replace(one, pose=one.pose.moved(*shift)) for one in added]
