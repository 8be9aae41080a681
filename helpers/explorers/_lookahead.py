"""Draw the frames that are one key press away while the reader looks at the present one."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)
Frame = TypeVar("Frame")

# Long enough for the browser to paint first, and for a drag never to wait on a guess.
PAUSE_SECONDS = 0.06


class Lookahead(Generic[Place, Frame]):
    def __init__(self, draw: Callable[[Place], Frame]) -> None:
        self._draw = draw
        self._ready: dict[Place, Frame] = {}
        self._timer: asyncio.TimerHandle | None = None

    def frame(self, place: Place, likely_next: Sequence[Place]) -> Frame:
        """The frame for this place. Those that may come next are drawn during the next pause."""
        if self._timer:
            self._timer.cancel()
        frame = self._ready[place] if place in self._ready else self._draw(place)
        self._ready = {near: self._ready[near] for near in likely_next if near in self._ready}
        self._ready[place] = frame
        self._draw_later([near for near in likely_next if near not in self._ready], PAUSE_SECONDS)
        return frame

    def _draw_later(self, places: list[Place], delay: float) -> None:
        """One at a time, on the kernel's own event loop, so that a new move gets in between."""

        def draw_first() -> None:
            self._ready[places[0]] = self._draw(places[0])
            self._draw_later(places[1:], 0.005)

        if places:
            with suppress(RuntimeError):  # outside a kernel there is no loop, and no hurry
                self._timer = asyncio.get_running_loop().call_later(delay, draw_first)
