"""Leaves heaps that have come to rest out of the steps, while others still run.

Bullet wakes a sleeping body when an awake one comes near, with all that it touches. But it waits
two seconds before it lets one sleep, which is longer than most settlings.
"""

import math
from typing import Any

from tabletop.physics import bullet
from tabletop.physics.bullet import CM, Client

_LOOKS_A_SECOND = 10
_SLOW = 0.5  # of the speed that counts as rest
_ROCKING = 60.0 * CM  # a second
_KEPT = 0.4  # of the speed of a rocking body, at each look
_TURNED = 0.02  # in a quaternion, which is about two degrees


class Dozing:
    def __init__(self, client: Client, rest_speed: float) -> None:
        self._client = client
        self._near = _SLOW * rest_speed * CM / _LOOKS_A_SECOND
        self._places: dict[int, Any] = {}
        self._until_look = 1 / _LOOKS_A_SECOND

    def add(self, body: int) -> None:
        self._places[body] = self._client.place(body)

    def remove(self, body: int) -> None:
        self._places.pop(body, None)

    def doze(self, body: int) -> None:
        self._client.changeDynamics(body, -1, activationState=bullet.DOZING)

    def look(self, seconds: float) -> None:
        """After so much time. One that touches a moving body goes on being stepped with it."""
        self._until_look -= seconds
        if self._until_look > seconds / 2:
            return
        self._until_look = 1 / _LOOKS_A_SECOND
        for body, was in self._places.items():
            if (now := self._client.place(body)) != was:
                self._places[body] = now
                moved = math.dist(now[0], was[0])
                if moved < self._near and math.dist(now[1], was[1]) < _TURNED:
                    self.doze(body)
                elif moved < _ROCKING / _LOOKS_A_SECOND:
                    self._calm(body)

    def _calm(self, body: int) -> None:
        """A ball on a hard board meets no resistance to rolling, so it rocks in a nook for ever."""
        velocity, spin = self._client.motion(body)
        if math.hypot(*velocity) < _ROCKING:
            self._client.resetBaseVelocity(
                body, *([_KEPT * v for v in vs] for vs in (velocity, spin))
            )
