import tomllib
from pathlib import Path

import pytest
from helpers import mostly_slow
from PIL import Image
from pypdf import PdfReader
from pypdfium2 import PdfDocument, PdfImage

from tabletop import figures, load_game, outputs
from tabletop.app.rules_page import RulesPage
from tabletop.match import catalog
from tabletop.rulebook.markdown import RulesText

MARKUP = r'#panic("no") $x^2$ <b>bold</b> @ref \ = // #include "book.json"'


def test_a_strangers_rules_are_typeset_and_their_text_stays_text(publish, tmp_path):
    rules = (
        f"# Auction\n\nBid high.\n\n## Bidding\n\n`{MARKUP}`\n\n#panic() $x$ <b>b</b> @ref\n\n"
        "![North wins](figures/bids.png)\n\n3. Third\n   - ![Mine](<my photo.png>)\n\n"
        "> Quoted\n\n| Bid | Worth |\n|---|---|\n| 1 | |\n\n---\n\n##\n"
    )
    assert publish(rules, "--paper", "Letter", encoding="utf-16")[:2] == (0, "")
    book = PdfReader(tmp_path / "book.pdf")
    text = " ".join(" ".join(page.extract_text() for page in book.pages).split())
    assert tuple(book.pages[0].mediabox)[2:] == (612, 792)
    assert sum(len(page.images) for page in book.pages) == 5
    for words in ("#panic() $x$ <b>b</b> @ref", '#panic("no")', "North wins", "3.", "Left over"):
        assert words in text
    first = (tmp_path / "book.pdf").read_bytes()
    assert publish(rules, "--paper", "letter") == (0, "", "")
    assert (tmp_path / "book.pdf").read_bytes() == first


def test_pasted_rules_read_like_typed_ones(auction):
    pasted = (
        "#\u00a0Cafe\u0301\n\n1.\u00a0\x1b[32mMove\u00a0it\x1b[0m 12\u00a0mm ![](My%20Photo.PNG)"
    )
    (auction / "Rules.MD").write_text(pasted, "utf-8")
    rules_text = RulesText(load_game(auction))
    assert [node.type for node in rules_text.tree.children] == ["heading", "ordered_list"]
    texts = [node.content for node in rules_text.tree.walk() if node.type == "text"]
    assert texts == ["Caf\u00e9", "Move it 12\u00a0mm "]
    assert [rules_text.file_of(s).name for s, _ in rules_text.pictures()] == ["my photo.png"]


def test_a_false_claim_fails_and_leaves_the_earlier_book(publish, auction, tmp_path):
    outputs.write(book := tmp_path / "book.pdf", b"%PDF startxref", outputs.kinds.RULEBOOK)
    earlier = book.read_bytes()
    file = auction / "figures.toml"
    file.write_text(file.read_text().replace("[3, 1]", "[1, 3]"))
    status, _, error = publish("# Auction")
    assert (status, "'bids'" in error, book.read_bytes()) == (1, True, earlier)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ("# A\n\n![](figures/bid.png)", "rules.md:3: figures/bid.png is neither"),
        ("![](../outside.png)", "is neither"),
        ("![](rules.md)", "cannot use it as a picture"),
        ("> " * 30 + "deep", "nested too deeply"),
        ("*a " * 300 + "b" + " c*" * 300, "nested too deeply"),
        ("x" * 1_000_001, "limit of 1 MB"),
        ("[" * 900_000, "limit of 30,000 marks"),
        (" \n", "the file is empty"),
    ],
    ids=[
        "missing",
        "outside",
        "no picture",
        "deep quotes",
        "deep emphasis",
        "large",
        "slow",
        "empty",
    ],
)
def test_bad_rules_are_refused(publish, tmp_path, rules, complaint):
    Image.new("RGB", (4, 4)).save(tmp_path / "outside.png")
    status, _, error = publish(rules)
    assert (status, complaint in error) == (2, True), error


@pytest.mark.parametrize("game_id", mostly_slow(catalog.game_ids(), "stapel", "over-there"))
def test_every_game_has_illustrated_rules_whose_claims_hold(game_id, qtbot):
    game = load_game(game_id)
    file, rules_text = game.folder / "figures.toml", RulesText(game)
    shown = {Path(source).stem: rules_text.file_of(source) for source, _ in rules_text.pictures()}
    assert set(figures.check(file, shown)) == set(shown)
    assert ("setup" in shown, len(shown) >= 4, all(shown.values())) == (True, True, True)
    examples = [tomllib.loads(file.read_text("utf-8"))["figure"][name] for name in shown]
    assert any("cross" in mark for figure in examples for mark in figure.get("marks", ()))
    page = RulesPage(game)
    qtbot.addWidget(page)
    page.show()
    html = page.toHtml()
    assert html.count("<img ") - html.count('<img src="icon:') == len(shown)


@pytest.mark.parametrize(
    "table",
    ["| |\n|-|", "| | |\n|-|-|\n| | |", "| word " * 40 + "|\n" + "|-" * 40 + "|"],
    ids=["no rows", "no words", "no room"],
)
def test_tables_with_nothing_to_share_out_are_typeset(publish, table):
    assert publish(f"# Auction\n\n## Table\n\n{table}\n")[:2] == (0, "")


def test_a_small_picture_among_words_is_as_tall_as_they_are(publish, auction, tmp_path):
    dot = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
    (auction / "dot.svg").write_text(dot)
    rules = "# A\n\n## B\n\nPay ![](<my photo.png>) or ![](dot.svg) \U0001f511.\n\n![Dot](dot.svg)"
    assert publish(rules)[0] == 0
    page = PdfDocument(tmp_path / "book.pdf")[1]
    boxes = [each.get_bounds() for each in page.get_objects() if isinstance(each, PdfImage)]
    heights = sorted(top - bottom for _, bottom, _, top in boxes)
    assert heights[:2] == pytest.approx([11, 11], abs=0.5)
    assert heights[2] > 50


def test_a_character_that_no_font_has_is_named_with_its_line(publish, tmp_path):
    status, _, errors = publish("# A\n\nFine.\n\nNot \U0010fffd.")
    assert (status, (tmp_path / "book.pdf").exists()) == (1, False)
    assert "rules.md:5: no font has a glyph for U+10FFFD" in errors
