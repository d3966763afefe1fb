import asyncio

import pytest


@pytest.fixture
def no_event_loop():
    """After a browser test, Playwright's loop counts as running in the main thread, and asyncio.run would refuse."""
    playwrights = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(playwrights)
