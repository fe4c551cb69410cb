import re
import shutil

import pytest
from helpers import SAMPLES

from tabletop import BadInput, load_game
from tabletop.app.rules_page import RulesPage
from tabletop.common.resources import seed
from tabletop.match import catalog
from tabletop.prototypes import read_prototype
from tabletop.rulebook.editions import numbered_lines
from tabletop.rulebook.markdown import RulesText

RULES = """# Game
- **R1.** Move (R1, G2), then `(R3)`.<!-- annotated --> We read it so.<!-- /annotated --> Stop.
- **R2. Jumping.** Jump (R2 to R4).
- <!-- annotated -->Ours.<!-- /annotated -->
<!-- Annotated -->
Why.
<!-- /annotated -->
## Notation <!-- annotated -->
### More
Type it.
## End (G1)"""


def edition(text, is_annotated=False):
    return numbered_lines(text, "rules.md", is_annotated)


def words(rules_text):
    return "".join(node.content for node in rules_text.tree.walk() if node.type == "text")


def test_the_players_edition_has_no_tags_or_notes_and_keeps_its_line_numbers():
    assert edition(RULES) == [
        (1, "# Game"),
        (2, "- Move, then `(R3)`. Stop."),
        (3, "- **Jumping.** Jump."),
        (11, "## End"),
    ]


def test_the_annotated_edition_has_everything_but_the_markers():
    text = "\n".join(line for _, line in edition(RULES, True))
    assert "<!--" not in text
    for kept in ("**R1.** Move (R1, G2)", "We read it so.", "Why.", "## Notation", "Type it."):
        assert kept in text


@pytest.mark.parametrize(
    "text", ["From (B2) to (G7), or (R1).", "Go to the corner (G7).", "```\nR1. (R2)\n```"]
)
def test_what_only_looks_like_a_tag_stays(text):
    assert "\n".join(line for _, line in edition(text)) == text


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a\n<!-- annotated -->\nb", ":2: <!-- annotated --> has no"),
        ("a\n\nb <!-- /annotated -->", ":3: <!-- /annotated --> closes nothing"),
        ("<!-- annotated -->\n<!-- annotated -->", ":2: <!-- annotated --> follows"),
    ],
)
def test_markers_that_do_not_pair_are_refused(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        edition(text)


def test_the_flag_chooses_the_edition(printed):
    players, annotated = (" ".join(printed(RULES, *flag)) for flag in ((), ["--annotated"]))
    assert ["Type it" in players, "R1" in players, "Jump" in players] == [False, False, True]
    assert ["Type it" in annotated, "R1" in annotated] == [True, True]


def test_numbers_follow_a_prototypes_sheet(tmp_path):
    folder = shutil.copytree(seed("prototypes/starter"), tmp_path / "lanterns")
    (folder / "rules.md").write_text("{{sheet: paper lantern, COST}} of {{ Count: Weather }}")
    assert words(RulesText(read_prototype(folder))) == "2 of 7"
    sheet = folder / "cards.csv"
    sheet.write_text(sheet.read_text().replace("Lanterns,Street,2,", "Lanterns,Street,9,", 1))
    assert words(RulesText(read_prototype(folder))) == "9 of 7"


@pytest.fixture
def filled(tmp_path):
    folder = shutil.copytree(SAMPLES / "auction", tmp_path / "auction")
    with (folder / "__init__.py").open("a") as code:
        code.write(
            "\nimport dataclasses\nfrom tabletop.rules import Options\n"
            "class Own(Options, frozen=True):\n    most_bids: int = 7\n"
            "GAME = dataclasses.replace(GAME, options=Own)\nFEES = {'late': (1, 2.5)}\n"
        )
    (folder / "lots.csv").write_text("Price;Name\n4;Vase\n*5* <b>;Rug\n1;Cup\n2;Cup\n")

    def filled(text):
        (folder / "rules.md").write_text(text)
        return RulesText(load_game(folder))

    return filled


def test_numbers_follow_a_games_options_code_and_sheet_and_stay_text(filled):
    text = "{{option: Most bids}} {{code: FEES.late.1}} {{sheet: Rug, price}} {{x}} \\{{code: y}}"
    assert words(filled(text)) == "7 2.5 *5* <b> {{x}} {{code: y}}"


@pytest.mark.parametrize(
    ("wanted", "complaint"),
    [
        ("option: most_bid", "did you mean 'most_bids'"),
        ("code: FEE", "did you mean 'FEES'"),
        ("code: FEES", "not one number"),
        ("code: GAME.__class__", "field"),
        ("sheet: Vase", "a row's name and a heading"),
        ("sheet: Cup, Price", "is 1 in one row and 2 in another"),
    ],
)
def test_a_number_that_the_game_lacks_is_named_with_its_line(filled, wanted, complaint):
    with pytest.raises(BadInput, match=rf"rules.md:4: .*{complaint}"):
        filled(f"# A\n\nOne\nand {{{{{wanted}}}}}")


def test_icons_stand_in_the_line_in_the_window_and_other_colons_stay(filled, qtbot):
    rules_text = filled("Pay 2 :coin: at 12:30:45, a:star:b or :no-such-thing:")
    assert [node.info for node in rules_text.tree.walk() if node.type == "icon"] == ["coin"]
    assert words(rules_text) == "Pay 2  at 12:30:45, a:star:b or :no-such-thing:"
    qtbot.addWidget(page := RulesPage(load_game(rules_text.path.parent)))
    page.show()
    assert page.toHtml().count("<img ") == 1


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_no_shipped_players_edition_has_tags(game_id):
    text = words(RulesText(load_game(game_id), is_annotated=False))
    assert not re.findall(r".{0,30}\([RG]\d.{0,30}", text)


@pytest.mark.parametrize("game_id", catalog.game_ids())
def test_no_shipped_players_edition_has_remarks_or_notation(game_id):
    rules_text = RulesText(load_game(game_id), is_annotated=False)
    assert not re.findall(r"(?i)designer|ruling|window|click|dialog", words(rules_text))
    assert not [node.content for node in rules_text.tree.walk() if node.type == "code_inline"]
