import asyncio
from contextlib import asynccontextmanager

import pytest

from tui.app import JianwenApp


class User:
    """Presses real keys, and sees only what is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.pilot.press(*text)

    async def settle(self):
        async with asyncio.timeout(180):
            await self.pilot.pause()
            while self.app.work:
                await self.pilot.pause(0.02)
            await self.pilot.pause()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def prose(self):
        """With wrapped lines joined."""
        return " ".join(self.screen.replace("│", "").split())

    @property
    def current_line(self):
        return next(line for line in self.screen.split("\n") if line.startswith("▶"))

    @property
    def highlighted(self):
        return "".join(
            part.text for strip in self.strips[1:-1] for part in strip if part.style and part.style.underline
        )

    async def go_down_to(self, text):
        for _ in range(200):
            if text in self.current_line:
                return
            await self.pilot.press("down")
        raise AssertionError(f"no row has {text}")


@pytest.fixture
def using(corpus):
    @asynccontextmanager
    async def using(opened, size=(80, 24)):
        async with JianwenApp(opened, corpus if opened.is_samples else opened).run_test(size=size) as pilot:
            user = User(pilot)
            await user.settle()
            yield user

    return using
