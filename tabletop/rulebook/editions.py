"""What the annotated edition of the rules has, and the players' edition leaves out."""

import re
from pathlib import Path

from tabletop.common.errors import BadInput

_MARKER = re.compile(r"<!--\s*(/?)\s*annotated\s*-->", re.IGNORECASE)
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_FENCE = re.compile(r"\s*(```|~~~)")
_CODE = r"`+[^`]*`+"
_TAG = r"[RG]\d{1,3}[a-z]?"
_CITATION = rf" ?\({_TAG}(?:(?:,|;| and| to) {_TAG})*\)"
_LEADING_TAG = re.compile(rf"^((?:[\s>#*+-]|\d+[.)])*? |)([*_]*){_TAG}[.:](\2 +| +)")
_CELL = re.compile(r"\([A-FH-QS-Z]\d{1,2}\)")


def numbered_lines(text: str, path: Path, is_annotated: bool) -> list[tuple[int, str]]:
    """The lines of one edition, each with its number in the file."""
    # In rules that name a square as "(B2)", "(G7)" is a square too.
    has_tags = bool(re.search(r"\bR\d", text)) and not _CELL.search(text)
    kept, opened, section, is_code = [], 0, 0, False
    for number, line in enumerate(text.split("\n"), start=1):
        is_code ^= bool(_FENCE.match(line))
        if not is_code and (heading := _HEADING.match(line)):
            section = 0 if len(heading[1]) <= section else section
            markers = list(_MARKER.finditer(line))
            if len(markers) == 1 and not markers[0][1] and not line[markers[0].end() :].strip():
                section, line = section or len(heading[1]), line[: markers[0].start()]
        pieces = [line] if is_code else _MARKER.split(line)
        is_whole = len(pieces) == 1 and not (opened and not is_annotated)
        shown = ""
        for index, piece in enumerate(pieces):
            if index % 2 == 0:
                shown += piece if is_annotated or not opened else ""
            elif bool(piece) != bool(opened):
                fault = "closes nothing" if piece else f"follows an open one on line {opened}"
                raise BadInput(f"{path}:{number}: <!-- {piece}annotated --> {fault}")
            else:
                opened = 0 if piece else number
        if is_annotated and (is_whole or shown.strip()):
            kept.append((number, shown))
        elif not is_annotated and not section and (is_whole or shown.strip(" >*+-")):
            kept.append((number, without_tags(shown) if has_tags and not is_code else shown))
    if opened:
        raise BadInput(f"{path}:{opened}: <!-- annotated --> has no <!-- /annotated --> after it")
    return kept


def without_tags(line: str) -> str:
    """Neither a citation such as "(R4, G3)", nor a number such as "**R1.**" at its start."""
    if leading := _LEADING_TAG.match(line):
        still_open = "" if leading[3].strip() else leading[2]  # as in "**R1. Moving.**"
        line = leading[1] + still_open + line[leading.end() :]
    return re.sub(rf"({_CODE})|{_CITATION}", lambda found: found[1] or "", line)
