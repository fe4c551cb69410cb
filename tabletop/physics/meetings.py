"""Which of a world's bodies collide. Two do if the mask of either has the other's group."""

from collections.abc import Iterable

from tabletop.model.pieces import TABLE
from tabletop.physics.bullet import Client

PLANE, SLABS = 64, 128  # the two kinds of floor

_PIECES, _FIXED = 1, 2  # Bullet's own
_SLIDING, _HOLED, _WHOLE = 4, 8, 16  # see sliding.py
_JOINED = [1 << n for n in range(8, 31)]  # shared out, so that two joined pieces need not meet
_ANY_JOINED = sum(_JOINED)


class Meetings:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._groups: dict[str, int] = {}
        self._shunned: dict[str, int] = {}

    def set_floor(self, body: int, kind: int) -> None:
        self._set(body, -1, kind, 0)

    def set_loose(self, body: int, floor: int, is_sliding: bool = False) -> None:
        meets = _PIECES | _FIXED | _SLIDING | floor | _WHOLE * is_sliding
        self._set(body, -1, _SLIDING if is_sliding else _PIECES, meets)

    def set_whole(self, body: int) -> None:
        self._set(body, -1, _WHOLE, 0)

    def set_fixed(self, name: str, body: int, is_holed: bool) -> None:
        """One that has neither holes nor joints can keep Bullet's own group and mask."""
        meets = _PIECES | (0 if is_holed else _SLIDING) | self._unshunned(name)
        self._set(body, -1, self._groups.get(name, _HOLED), meets)

    def set_link(self, name: str, body: int, link: int, floor: int) -> None:
        floor &= ~self._shunned[name]
        meets = _PIECES | _FIXED | _SLIDING | floor | self._unshunned(name)
        self._set(body, link, self._groups[name], meets)

    def keep_apart(self, pairs: Iterable[tuple[str, str]]) -> set[str]:
        """In place of any before. Gives the pieces that have then to be set again."""
        self._shunned = dict.fromkeys(self._groups, 0)
        for a, b in (each for pair in pairs for each in (pair, pair[::-1])):
            spare = _JOINED[len(self._groups) % len(_JOINED)]
            group = PLANE | SLABS if b == TABLE else self._groups.setdefault(b, spare)
            self._shunned[a] = self._shunned.get(a, 0) | group
        return self._shunned.keys() - {TABLE}

    def _unshunned(self, name: str) -> int:
        return _ANY_JOINED & ~self._shunned.get(name, 0)

    def _set(self, body: int, link: int, group: int, mask: int) -> None:
        self._client.setCollisionFilterGroupMask(body, link, group, mask)
