"""Hands a rulebook to Typst as JSON data, so that nothing in it is ever read as markup.

Typst measures the blocks, `pagination` shares them out, and Typst then sets each where it is told.
"""

import json
import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import typst

from tabletop.common import resources
from tabletop.common.errors import BadInput
from tabletop.faces.fitting import POINT
from tabletop.inputs.textfiles import MEGABYTE, read_text
from tabletop.rulebook.album import Data
from tabletop.rulebook.blocks import Block, blocks_of, node, words_of
from tabletop.rulebook.book import Book
from tabletop.rulebook.pagination import SCALES, Measured, Page, Pagination, paginate
from tabletop.rulebook.papers import GUTTER, BookPaper
from tabletop.rulebook.typefaces import shipped_folders
from tabletop.workers.processes import run_apart

LONG_BOOK = 6
"""Pages between the covers, from which a book has contents."""
TEMPLATE_SECONDS = 120

_TEXT_SIZES = {10.5: 0.0, 10.0: 0.1, 11.0: 0.1, 9.5: 0.3, 11.5: 0.3}
"""In points, each with its cost for a page."""
_REFERENCE_SIZES = (13.0, 12.0, 11.0, 10.0, 9.0, 8.0)
_GOOD_ENOUGH = 0.25  # for a page
_MOST_TUNED = 600  # blocks, past which one size of text is tried


@dataclass(frozen=True)
class Printing:
    paper: BookPaper
    bleed: float = 0.0
    is_booklet: bool = False
    template: Path | None = None


def typeset(book: Book, printing: Printing) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        job = partial(_typeset, book, printing, Path(scratch))
        try:
            result = run_apart(job, TEMPLATE_SECONDS) if printing.template else job()
        except (TimeoutError, ChildProcessError) as error:
            is_slow = isinstance(error, TimeoutError)
            fault = f"takes over {TEMPLATE_SECONDS} s" if is_slow else "made Typst stop"
            raise BadInput(f"{printing.template}: the template {fault}") from None
    if isinstance(result, BadInput):
        raise result
    return result


def _typeset(book: Book, printing: Printing, folder: Path) -> bytes | BadInput:
    """An error is returned, since this may be in another process."""
    try:
        return _Typesetter(book, printing, folder).pdf()
    except BadInput as error:
        return error
    except typst.TypstError as error:
        line = re.search(r"template\.typ:(\d+)", error.diagnostic)
        place = f"{printing.template}:{line[1]}" if line else printing.template or "the rulebook"
        return BadInput(f"{place}: it cannot be typeset: {error.message.splitlines()[0]}")


class _Typesetter:
    def __init__(self, book: Book, printing: Printing, folder: Path) -> None:
        self._book, self._printing, self._folder = book, printing, folder
        self._paper = printing.paper
        shutil.copytree(resources.asset("rulebook"), folder, dirs_exist_ok=True)
        if printing.template:
            _copy_template(printing.template, folder)
        for name, data in book.files.items():
            (folder / name).write_bytes(data)
        own = (file.path.parent for face in book.typefaces.values() for file in face.files)
        folders = dict.fromkeys((*own, *shipped_folders()))
        self._fonts = typst.Fonts(font_paths=[str(each) for each in folders])

    def pdf(self) -> bytes:
        book, columns = self._book, self._paper.columns
        back = blocks_of(book.reference, columns)
        for block in back:  # whose lists are short, and are read at a glance
            block.keep_with_last(0.6 * (block.node["kind"] != "heading"), 0.0)
        back_size, back_pages = self._fit_reference(back)
        others = 1 + max(len(back_pages), self._printing.is_booklet)
        opening = blocks_of(book.opening, columns)
        body = [block for section in book.sections for block in blocks_of(section, columns)]
        credits = " \u00b7 ".join((*book.front["credits"], book.front["credit"]))
        body.append(Block(node("credits", credits), 1.6, columns > 1, page_cost=50.0))
        size, pages = self._fit_body(opening + body, others)
        titles = [words_of(b.node) for b in body + back if b.node.get("level") == 1]
        if len(pages) >= LONG_BOOK and 3 < len(titles) <= 60:
            contents = node("contents", titles=titles, columns=columns + 1)
            opening.append(Block(contents, 1.4, is_wide=columns > 1))
            size, pages = self._fit_body(opening + body, others)
        self._write(
            pages=[self._page(page, opening + body, size) for page in pages],
            back=[self._page(page, back, back_size) for page in back_pages],
        )
        return self._compiler("main.typ").compile()  # type: ignore[return-value]

    def _fit_body(self, blocks: list[Block], others: int) -> tuple[float, list[Page]]:
        tried: list[tuple[float, float, list[Page]]] = []
        for size, cost in _TEXT_SIZES.items():
            size -= 1.0 if self._paper.text_width < 100 else 0.5 * (self._paper.columns == 1)
            found = self._paginate(blocks, size, others if self._printing.is_booklet else None)
            tried.append((found.cost + cost * len(found.pages) ** 0.5, size, found.pages))
            if found.cost <= _GOOD_ENOUGH * len(found.pages) or len(blocks) > _MOST_TUNED:
                break
        return min(tried, key=lambda each: each[0])[1:]

    def _fit_reference(self, blocks: list[Block]) -> tuple[float, list[Page]]:
        """In the largest text that leaves it on one page, if any does."""
        for size in _REFERENCE_SIZES if blocks else ():
            if len(pages := self._paginate(blocks, size, None).pages) == 1:
                return size, pages
        return 10.0, self._paginate(blocks, 10.0, None).pages if blocks else []

    def _paginate(self, blocks: list[Block], size: float, others: int | None) -> Pagination:
        self._write(size=size, blocks=[_placed(block, self._paper) for block in blocks])
        compiler = self._compiler("measure.typ")
        compiler.compile()  # whose errors have lines, as a query's do not
        heights = json.loads(compiler.query("<heights>", "value", one=True))
        measured = [
            Measured(
                each * (len(SCALES) // len(each)),
                block.gap * size * POINT,
                block.is_wide,
                block.column_cost,
                block.page_cost,
                block.spread_cost,
            )
            for block, each in zip(blocks, heights, strict=True)
        ]
        return paginate(measured, self._paper.text_height - 0.5, self._paper.columns, others)

    def _page(self, page: Page, blocks: list[Block], size: float) -> Data:
        def column(indices: range) -> list[Data]:
            return [_placed(blocks[n], self._paper) for n in indices]

        return {
            "size": size,
            "scale": SCALES[page.scale],
            "spare": self._paper.text_height - 0.5 - page.height,
            "bands": [[column(each) for each in band] for band in page.bands],
        }

    def _write(self, **more: object) -> None:
        paper = self._paper
        sizes = ("width", "height", "margin", "foot", "text_width", "text_height", "columns")
        data = self._book.front | {
            "paper": {name: getattr(paper, name) for name in sizes} | {"gutter": GUTTER},
            "bleed": self._printing.bleed,
            "is_booklet": self._printing.is_booklet,
            "scales": SCALES,
        }
        (self._folder / "book.json").write_text(json.dumps(data | more), "utf-8")

    def _compiler(self, name: str) -> typst.Compiler:
        return typst.Compiler(str(self._folder / name), str(self._folder), self._fonts)


def _placed(block: Block, paper: BookPaper) -> Data:
    width = paper.text_width if block.is_wide else paper.column_width
    return {"node": block.node, "gap": block.gap, "width": width}


def _copy_template(template: Path, folder: Path) -> None:
    """With the files beside it that it names, which are all that it can read."""
    text = read_text(template, MEGABYTE)
    (folder / "template.typ").write_text(text, "utf-8")
    home = template.parent.resolve()
    for name in re.findall(r'"([^"\n\0]{1,200})"', text):
        path = Path(os.path.realpath(home / name))
        if os.path.isfile(path) and path.is_relative_to(home):
            copy = folder / path.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if not copy.exists():
                shutil.copy(path, copy)
