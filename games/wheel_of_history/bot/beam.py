"""A beam search over all of a realm's builds, from now to the last round."""

import numpy as np

from ..rules.state import ROUNDS
from .futures import CARDS, KEY, PURSE, ROOT, Builds, Forecast, Futures


def best_root(forecast: Forecast, builds: Builds, roots: Futures, width: int) -> int:
    """Which of these ends of the present round leads to the highest score."""
    futures = roots.copy()
    futures[ROOT] = np.arange(roots.shape[1])
    for round_ in range(forecast.state.round + 1, ROUNDS + 1):
        futures = _likeliest(futures, forecast.outlook(futures, ROUNDS - round_ + 1), width)
        if (futures[ROOT] == futures[ROOT, 0]).all():
            return int(futures[ROOT, 0])
        possible = futures[builds.needs] >= 1
        possible &= futures[PURSE] + builds.changes[PURSE, :, None] >= 0
        possible &= futures[CARDS] + builds.changes[CARDS, :, None] >= 0  # wars use them too
        build, parent = np.nonzero(possible)
        futures = futures.take(parent, axis=1) + builds.changes.take(build, axis=1)
        forecast.play_round(futures, round_)
    return int(futures[ROOT, forecast.final_scores(futures).argmax()])


def _likeliest(futures: Futures, worths: Futures, width: int) -> Futures:
    """Of those that began alike and have built the same things, only the best goes on."""
    order = np.argsort(-worths, kind="stable")[: 4 * width]
    keys = (futures[KEY, order].astype(np.int64) << 32) + futures[ROOT, order].astype(np.int64)
    firsts = np.sort(np.unique(keys, return_index=True)[1])
    return futures.take(order[firsts[:width]], axis=1)
