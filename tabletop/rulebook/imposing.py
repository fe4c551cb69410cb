"""Sets a booklet's pages two to a side, in the order that folds into a book."""

import io

import pypdf
from pypdf.generic import NameObject

from tabletop.rulebook.papers import BookPaper

_POINTS_A_MM = 72 / 25.4


def sides_of(pages: int) -> list[tuple[int, int]]:
    """The left and right page of each side, from 0: the front of a sheet, and then its back."""
    pairs = [(pages - 1 - n, n) for n in range(pages // 2)]
    return [pair if n % 2 == 0 else (pair[1], pair[0]) for n, pair in enumerate(pairs)]


def imposed(booklet: bytes, sheet: BookPaper) -> bytes:
    """Pages that are too large for half a sheet are reduced."""
    source, writer = pypdf.PdfReader(io.BytesIO(booklet)), pypdf.PdfWriter()
    width, height = (float(side) for side in source.pages[0].mediabox.upper_right)
    short, long = sorted(side * _POINTS_A_MM for side in (sheet.width, sheet.height))
    scale = min(1.0, long / 2 / width, short / height)
    for pair in sides_of(len(source.pages)):
        side = writer.add_blank_page(long, short)
        for left, number in zip((long / 2 - scale * width, long / 2), pair, strict=True):
            page = source.pages[number]
            page.pop("/Annots", None)  # links would lead to pages that are no longer there
            placing = (scale, 0, 0, scale, left, (short - scale * height) / 2)
            side.merge_transformed_page(page, placing)
        side.compress_content_streams()
    writer.add_metadata(dict(source.metadata or {}))
    writer.create_viewer_preferences()[NameObject("/Duplex")] = NameObject("/DuplexFlipShortEdge")
    writer.write(stream := io.BytesIO())
    return stream.getvalue()
