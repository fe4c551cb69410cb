from random import Random

import pytest

from tabletop.rulebook.imposing import sides_of
from tabletop.rulebook.pagination import SCALES, Measured, paginate

HEIGHT = 250


def text(height, **more):
    return Measured([height] * len(SCALES), 3, **more)


def order_of(pagination):
    return [[n for band in page.bands for each in band for n in each] for page in pagination.pages]


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_every_block_is_set_once_in_order_and_no_page_runs_over(columns):
    rng = Random(columns)
    for _ in range(4):
        blocks = [
            Measured([tall * scale for scale in SCALES], 3, is_wide=rng.random() < 0.3)
            if (tall := rng.uniform(5, 90)) > 70
            else text(tall / 2)
            for _ in range(rng.randrange(1, 50))
        ]
        found = paginate(blocks, HEIGHT, columns)
        assert [n for page in order_of(found) for n in page] == list(range(len(blocks)))
        for page in found.pages:
            bands = (
                max(sum(blocks[n].heights[page.scale] + 3 for n in each) for each in band)
                for band in page.bands
            )
            assert sum(bands) - 3 <= HEIGHT + 1e-6


def test_a_little_too_much_for_two_pages_leaves_no_page_nearly_empty():
    pages = paginate([text(22)] * 41, HEIGHT, 2).pages
    assert (len(pages), min(page.height for page in pages) > 0.6 * HEIGHT) == (3, True)


def test_a_figure_stays_on_the_page_of_its_text():
    blocks = [text(120), text(20), text(110, page_cost=3), text(20)]
    assert order_of(paginate(blocks, HEIGHT, 1)) == [[0], [1, 2, 3]]


def test_steps_may_face_their_picture_but_never_lie_overleaf():
    pair = [text(170), text(100, page_cost=1.5, spread_cost=50)]
    assert order_of(paginate([text(100), text(100), *pair], HEIGHT, 1)) == [[0], [1], [2], [3]]


def test_a_booklet_spreads_out_rather_than_end_in_blank_pages():
    blocks = [text(22)] * 48
    assert len(paginate(blocks, HEIGHT, 1).pages) == 5
    assert len(paginate(blocks, HEIGHT, 1, in_fours_with=2).pages) == 6


def test_imposed_sheets_fold_into_order():
    assert sides_of(8) == [(7, 0), (1, 6), (5, 2), (3, 4)]
