"""Cuts the rules into the blocks that pages are made of, and says which belong together."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode

from tabletop.common.errors import CheckFailed
from tabletop.common.spelling import plain
from tabletop.rulebook.aids import Aid, split_term
from tabletop.rulebook.album import Data
from tabletop.rulebook.markdown import source_of

_WIDE_PICTURE = 125  # mm
_WIDE_WORDS = 420  # characters that may lead into a wide picture or table
_WIDE_ROW = 110  # characters
_LONGEST_TABLE = 1500  # characters in one block
_MOST_ROWS = 18
_REFERENCES = ("reference", "quick reference", "summary", "rules summary")
_NEVER = 50.0


@dataclass
class Block:
    """The costs are those of `pagination.Measured`."""

    node: Data
    gap: float = 1.1
    """Above it, in ems."""
    is_wide: bool = False
    column_cost: float = 0.0
    page_cost: float = 0.12
    spread_cost: float = 0.0

    def keep_with_last(self, column_cost: float = _NEVER, page_cost: float = _NEVER) -> None:
        self.column_cost = max(self.column_cost, column_cost)
        self.page_cost = max(self.page_cost, page_cost)


def node(kind: str, *parts: Data | str, **details: object) -> Data:
    inner = [node("text", text=part) if isinstance(part, str) else part for part in parts]
    return {"kind": kind, "parts": inner, "text": "", **details}


def as_data(
    tree: SyntaxTreeNode, pictures: Mapping[str, Data], symbol: Callable[[SyntaxTreeNode], str]
) -> Data:
    """`pictures` has each picture's file and proportions by its source, and `symbol` an icon's."""
    parts = [as_data(child, pictures, symbol) for child in tree.children]
    parts = [each for p in parts for each in (p["parts"] if p["kind"] == "inline" else [p])]
    match tree.type:
        case "image":
            picture = pictures[source_of(tree.attrs)]
            if tree.meta["is_in_line"] and picture["symbol"]:
                return node("symbol", file=picture["symbol"], text=tree.content)
            return node("picture", *parts, **picture)
        case "icon":
            return node("symbol", file=symbol(tree), text=tree.info)
        case "heading":
            return node("heading", *parts, level=max(1, int(tree.tag[1]) - 1))
        case "ordered_list":
            return node(tree.type, *parts, start=tree.attrs.get("start", 1), is_keyed=False)
        case "link" if re.match("https?://.|mailto:.", address := str(tree.attrs["href"])):
            return node("link", *parts, address=address[:2000])
        case "link":
            return node("words", *parts)
        case "th" | "td":
            side = str(tree.attrs.get("style", "left")).removeprefix("text-align:")
            return node("cell", *parts, side=side)
        case "table":
            return node("table", *(row for group in parts for row in group["parts"]))
        case "paragraph" if [part["kind"] for part in parts] == ["picture"]:
            return parts[0]
    return node(tree.type, *parts, text="" if tree.children else tree.content)


def words_of(data: Data, symbol: str = "") -> str:
    own = data["text"] if data["kind"] != "symbol" else symbol
    return str(own) + "".join(words_of(part, symbol) for part in data["parts"])


def sections_of(nodes: list[Data]) -> list[list[Data]]:
    """The first may have no heading."""
    starts = [n for n, each in enumerate(nodes) if each.get("level") == 1]
    return [nodes[start:end] for start, end in pairwise((0, *starts, len(nodes))) if start < end]


def is_reference(section: list[Data]) -> bool:
    return plain(words_of(section[0])) in _REFERENCES


def reference_of(aid: Aid, clean: Callable[[str], str]) -> list[Data]:
    """A player aid as a section of the rules."""

    def item(line: str) -> Data:
        term, rest = split_term(clean(line))
        return node("list_item", node("paragraph", node("strong", term), " " * bool(term) + rest))

    nodes = [node("heading", "Quick reference", level=1), node("lead", clean(aid.goal))]
    for section in (each for each in aid.section if not each.screen_only):
        kind = "ordered_list" if section.numbered else "bullet_list"
        nodes.append(node("heading", clean(section.title), level=2))
        nodes.append(node(kind, *map(item, section.lines), start=1, is_keyed=False))
    return nodes


def keyed(section: list[Data], file: Path) -> list[Data]:
    """A numbered list next to a figure with bare call-outs is its key, and so comes after it."""
    nodes, n = list(section), 0
    while n + 1 < len(nodes):
        picture, steps = sorted(nodes[n : n + 2], key=lambda each: each["kind"] != "picture")
        is_pair = picture.get("steps") and steps["kind"] == "ordered_list"
        if is_pair:
            if picture["steps"] >= steps["start"] + len(steps["parts"]):
                fault = f"has a call-out {picture['steps']}, but the list beside it ends sooner"
                raise CheckFailed(f"{file}: the figure {picture['name']!r} {fault}")
            nodes[n : n + 2] = picture, steps | {"is_keyed": True}
        n += 2 if is_pair else 1
    return nodes


def blocks_of(section: list[Data], columns: int) -> list[Block]:
    blocks = [block for each in section for block in _cut(each, columns)]
    for last, block in pairwise(blocks):
        is_short = last.node["kind"] == "paragraph" and len(words_of(last.node)) < _WIDE_WORDS
        last.is_wide |= is_short and block.is_wide  # or the column beside it might stay empty
    for last, block in pairwise(blocks):
        if last.node["kind"] == "heading":
            block.keep_with_last()
            block.gap = 0.9 if last.node["level"] == 1 else 0.75
            last.is_wide = block.is_wide
        elif block.node["kind"] == "picture":
            block.keep_with_last(0.1, 3.0)
        elif last.node["kind"] == "paragraph" and words_of(last.node).endswith(":"):
            block.keep_with_last(1.0, 3.0)
        elif last.node["kind"] == "paragraph" and block.node["kind"] != "paragraph":
            block.keep_with_last(0.0, 0.5 * (block.node["kind"] != "heading"))
        if block.node.get("is_keyed"):
            block.keep_with_last(0.0, 1.5)
            block.spread_cost = _NEVER
        if last.node["kind"] in ("picture", "table", "blockquote"):
            block.gap = max(block.gap, 1.5)
    return blocks


def _cut(data: Data, columns: int) -> Iterator[Block]:
    match data["kind"]:
        case "heading" if data["level"] == 1:
            yield Block(data, 2.0, page_cost=0.0)
        case "heading":
            yield Block(data, 1.6, page_cost=0.06)
        case "lead":
            yield Block(data, is_wide=columns > 1)
        case "picture":
            yield Block(data, 1.3, is_wide=columns > 1 and data["width"] > _WIDE_PICTURE)
        case "bullet_list" | "ordered_list":
            for n, item in enumerate(data["parts"]):
                one = data | {"parts": [item], "start": data.get("start", 1) + n}
                yield Block(one, 0.85, column_cost=0.03, page_cost=0.3) if n else Block(one)
        case "table":
            yield from _cut_table(data, columns)
        case _:
            yield Block(data)


def _cut_table(table: Data, columns: int) -> Iterator[Block]:
    """A long one is repeated under its headings, with the same columns."""
    head, *rows = table["parts"]
    texts = [  # an icon is about as wide as two letters, and keeps to the word after it
        [words_of(cell, "\0").replace("\0 ", "nn.").replace("\0", "nn") for cell in row["parts"]]
        for row in (head, *rows)
    ]
    cells = list(zip(*texts, strict=True))
    samples = [(max(" ".join(each).split(" "), key=len), max(each, key=len)) for each in cells]
    lengths = [len("".join(row)) for row in texts[1:]]
    least = sum(len(word) + 3 for word, _ in samples)
    is_wide = columns > 1 and (least > 56 or sum(lengths) > _WIDE_ROW * len(rows) > 0)
    count = max(1, -(-sum(lengths) // _LONGEST_TABLE), -(-len(rows) // _MOST_ROWS))
    size = max(1, -(-len(rows) // count))
    for start in range(0, max(1, len(rows)), size):
        part = table | {"parts": [head, *rows[start : start + size]], "samples": samples}
        yield Block(part, 1.15, is_wide, page_cost=0.3)
