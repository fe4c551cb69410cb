import re
import shutil
from html.parser import HTMLParser

import pytest
from helpers import SAMPLES
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from tabletop import BadInput
from tabletop.common.resources import asset, seed
from tabletop.rulebook.papers import BookPaper, paper_of
from tabletop.rulebook.settings import read_settings

SHORT = "# A\n\nOpening.\n\n## Play\n\nBid."
LONG = "# A\n\n" + "".join(f"## Part{n}\n\n" + f"{'Bid high. ' * 50}\n\n" * 4 for n in range(7))
MM = 72 / 25.4


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        ("A5", (148, 210)),
        ("a5 landscape", (210, 148)),
        ("US Letter", (215.9, 279.4)),
        ("210x210 mm", (210, 210)),
        ("180 x 240", (180, 240)),
        ("21,5 \u00d7 28 cm", (215, 280)),
        ("8x8 in", (203.2, 203.2)),
    ],
)
def test_paper_is_read_as_people_type_it(typed, sides):
    paper = paper_of(typed)
    assert (paper.width, paper.height) == pytest.approx(sides)


@pytest.mark.parametrize("typed", ["a9", "210 mm", "21x21", "900x900 px", "1x1 m", ""])
def test_other_paper_is_refused(typed):
    with pytest.raises(BadInput, match="paper"):
        paper_of(typed)


def test_a_booklet_with_bleed_has_its_boxes_ink_to_the_edge_and_pages_in_fours(printed, tmp_path):
    pages = printed(SHORT, "--paper", "210x210 mm", "--bleed", 3, "--booklet")
    assert len(pages) == 4
    for page in PdfReader(tmp_path / "book.pdf").pages:
        assert list(page.trimbox) == pytest.approx([3 * MM, 3 * MM, 213 * MM, 213 * MM], abs=0.01)
        assert list(page.bleedbox) == pytest.approx([0, 0, 216 * MM, 216 * MM], abs=0.01)
    cover = PdfDocument(tmp_path / "book.pdf")[0].render().to_pil().convert("L")
    corners = [(x, y) for x in (1, cover.width - 2) for y in (1, cover.height - 2)]
    assert max(map(cover.getpixel, corners)) < 250


def test_a_long_book_has_true_contents_and_is_imposed_in_folding_order(printed, tmp_path):
    pages = printed(rules := LONG + "## Summary\n\nLast.", "--paper", "a5", "--booklet")
    listed = re.findall(r"(Part\d)[ .]+(\d+)", pages[1])
    assert (len(listed), len(pages) % 4, "Last." in pages[-1]) == (7, 0, True)
    assert all(title.lower() in pages[int(number) - 1].lower() for title, number in listed)
    sides = printed(rules, "--paper", "a5", "--impose", "a4")
    size = PdfReader(tmp_path / "book.pdf").pages[0].mediabox.upper_right
    assert (2 * len(sides), size) == (len(pages), pytest.approx((297 * MM, 210 * MM)))
    squeezed = [[each.replace(" ", "") for each in texts] for texts in (pages, sides)]
    assert squeezed[1][:2] == [squeezed[0][-1] + squeezed[0][0], squeezed[0][1] + squeezed[0][-2]]


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a6", "a4", "a3 landscape"])
def test_blocks_longer_than_a_page_lose_no_word(printed, paper):
    rows = "".join(f"| w{n} | x |\n" for n in range(3000, 3120))
    words = " ".join(f"w{n}" for n in range(3000))
    pages = printed(
        f"# A\n\n## B\n\n{words}\n\n| a | b |\n|-|-|\n{rows}", "--paper", paper, "--booklet"
    )
    assert re.findall(r"w(\d+)", " ".join(pages)) == [str(n) for n in range(3120)]
    assert len(pages) % 4 == 0


def test_steps_are_the_key_to_their_picture(printed, publish, auction):
    marks = '[{ callout = "*", number = 3 }]'
    figure = f'[figure.setup]\nmoves = "bid 3, bid 1"\nsize = "84 mm"\nmarks = {marks}'
    (auction / "figures.toml").write_text(figure)
    rules = "# A\n\n## Setting up\n\n1. One\n2. Two\n{}\n![Ready](figures/setup.png)"
    assert "Ready 1 One 2 Two 3 Three" in " ".join(printed(rules.format("3. Three\n")))
    status, _, errors = publish(rules.format(""))
    assert (status, "'setup' has a call-out 3" in errors) == (1, True)


def test_a_theme_gives_the_cover_its_facts_and_the_book_its_font(printed, auction, tmp_path):
    shutil.copy(SAMPLES / "rulebook-1/rulebook.toml", auction)
    shutil.copy(asset("fonts/Rye-Regular.ttf"), auction / "Mine.ttf")
    cover = printed(SHORT)[0]
    for words in ("Ages 8+", "20\u201340 minutes", "A sample of the format"):
        assert words in cover
    page = PdfReader(tmp_path / "book.pdf").pages[1]
    fonts = [font["/BaseFont"] for font in page["/Resources"]["/Font"].values()]
    assert (any("Rye" in font for font in fonts), page.mediabox.width) == (
        True,
        pytest.approx(148 * MM),
    )
    assert read_settings(auction).paper == BookPaper(148, 210)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('heading_font = "Oswold"', "did you mean 'Oswald'"),
        ('text_font = "../outside.ttf"', "no file"),
        ('accent = "reed"', "did you mean 'red'"),
        ('ornament = "nothing at all"', "no icon or picture"),
    ],
)
def test_a_fault_in_a_theme_is_named_with_its_line(publish, auction, tmp_path, line, complaint):
    shutil.copy(asset("fonts/Rye-Regular.ttf"), tmp_path / "outside.ttf")
    (auction / "rulebook.toml").write_text(f"[theme]\n{line}")
    status, _, errors = publish(SHORT)
    assert (status, "rulebook.toml:2" in errors, complaint in errors) == (2, True, True), errors


@pytest.mark.slow
def test_a_users_template_restyles_the_book_and_its_faults_have_lines(printed, publish, auction):
    (auction / "rulebook.toml").write_text('[theme]\ntemplate = "own.typ"')
    (auction / "own.typ").write_text(
        "#let template(book, body) = {\n"
        '  show heading: it => [Chapter #it.body #image("my photo.png", width: 1em)]\n  body\n}'
    )
    assert "chapter play" in " ".join(printed(SHORT)).lower()
    (auction / "own.typ").write_text("\n#let template(book, body) = missing")
    status, _, errors = publish(SHORT)
    assert (status, "own.typ:2: " in errors, "missing" in errors) == (2, True, True)


def test_a_prototypes_template_does_not_run_unasked(tabletop, tmp_path):
    folder = shutil.copytree(seed("prototypes/starter"), tmp_path / "lanterns")
    (folder / "rulebook.toml").write_text('[theme]\ntemplate = "own.typ"')
    (folder / "own.typ").write_text('#panic("ran")')
    status, _, errors = tabletop("rulebook", folder, "-o", tmp_path / "book.pdf")
    assert (status, "--template" in errors, "ran" in errors.split()) == (2, True, False)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name == "src" or name[:2] == "on"]

    def handle_data(self, data):
        self.text += data


def test_the_web_page_needs_nothing_else_and_users_text_stays_text(tabletop, auction, tmp_path):
    hostile = "<script>alert(1)</script> {{ 7 * 7 }}"
    rules = f'# A\n\n## {hostile} (R1)\n\n![" onload="x](figures/bids.png)'
    rules += "\n\n:coin:\n\n| a |\n|-|\n| b |"
    (auction / "rules.md").write_text(rules)
    command = ("rulebook", auction, "-o", file := tmp_path / "book.html", "--dpi", 40)
    assert tabletop(*command)[0] == 0
    page = Page(text := file.read_text("utf-8"))
    assert (hostile in page.text, "R1)" in page.text) == (True, False)
    assert {"script", "link", "table", "figure"} & page.tags == {"table", "figure"}
    assert {each[:5] for each in page.sources + re.findall(r"url\((.*?)\)", text)} == {"data:"}
    assert (tabletop(*command)[0], file.read_text("utf-8")) == (0, text)
    file.write_text(text.replace("<title>", "<title>Mine"), "utf-8")
    assert tabletop(*command)[0] == 2
