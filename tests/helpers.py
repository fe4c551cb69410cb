from concurrent.futures import Executor, Future
from contextlib import nullcontext
from pathlib import Path

import pytest

from tabletop.conformance.playing import facts as facts
from tabletop.workers import batches

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"


def mostly_slow(cases, *quick):
    """For `parametrize`: the usual run takes the quick cases, and the slow run all the others."""
    assert set(quick) <= set(cases)
    return [c if c in quick else pytest.param(c, marks=pytest.mark.slow) for c in cases]


def perft(match, depth):
    if depth == 1:
        return len(match.legal_moves())
    total = 0
    for move in match.legal_moves():
        after = match.clone()
        after.play(move)
        total += perft(after, depth - 1)
    return total


class InThisProcess(Executor):
    def submit(self, job):
        (future := Future()).set_result(job())
        return future


def play_in_this_process(monkeypatch):
    """Spares a batch the start of a worker."""
    monkeypatch.setattr(batches, "executor", lambda *_: nullcontext(InThisProcess()))


def bodies_in(mesh):
    """Its separate solids. trimesh would count them with SciPy, which is hidden from it."""
    from scipy.sparse import coo_array, csgraph

    joined = coo_array(([1] * len(mesh.edges), mesh.edges.T), (len(mesh.vertices),) * 2)
    return csgraph.connected_components(joined)[0]
