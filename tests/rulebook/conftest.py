import shutil
from pathlib import Path

import pytest
from helpers import SAMPLES
from PIL import Image

FIGURES = """
[figure.bids]
moves = "bid 3, bid 1"
scores = [3, 1]
size = "84 mm"

[figure.unplaced]
caption = "Left over"
size = "84 mm"
"""


@pytest.fixture
def auction(tmp_path):
    folder = Path(shutil.copytree(SAMPLES / "auction", tmp_path / "auction"))
    (folder / "figures.toml").write_text(FIGURES)
    Image.new("RGB", (40, 30), "red").save(folder / "my photo.png")
    return folder


@pytest.fixture
def publish(tabletop, auction, tmp_path):
    def publish(rules, *flags, encoding="utf-8"):
        (auction / "rules.md").write_text(rules, encoding, newline="\r\n")
        return tabletop("rulebook", auction, "-o", tmp_path / "book.pdf", "--dpi", 40, *flags)

    return publish


@pytest.fixture
def printed(publish, tmp_path):
    """The words of each page."""
    from pypdf import PdfReader

    def printed(rules, *flags):
        status, _, errors = publish(rules, *flags)
        assert status == 0, errors
        pages = PdfReader(tmp_path / "book.pdf").pages
        return [" ".join(page.extract_text().split()) for page in pages]

    return printed
