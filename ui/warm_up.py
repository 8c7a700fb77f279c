"""Loads SciPy, the rules and the page asked for while the first visitor's browser is still loading Streamlit."""

import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from ui.sitemap import page_script


def _load() -> None:
    import_module("scipy.special")
    from core.rules.games import printed_games

    printed_games()
    # All this lives as long as the server, and a full collection would hold up every visitor while it walked it.
    gc.freeze()


_LOADING = threading.Thread(target=_load, daemon=True)


def wait_until_warm() -> None:
    """Wait for the warm-up, so that an early visitor does not repeat its work."""
    if _LOADING.is_alive():
        _LOADING.join()


def is_warm() -> bool:
    return not _LOADING.is_alive()


def warm_page(address: str) -> None:
    wait_until_warm()
    page_script(address)


@asynccontextmanager
async def warm_up(_app: object) -> AsyncIterator[None]:
    _LOADING.start()
    yield
