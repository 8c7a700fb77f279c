"""Streams a control's frames to the browser, outside Streamlit's runs, since a run would hold up the next input.

A page offers a sweep under a key, and assets/frames.js asks for the stops that it lacks.
"""

import asyncio
import threading
import time
import zlib
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

# Given a stop as its box would hold it, a line of JSON, or nothing if it has no frame. "" gives the first line.
Sweep = Callable[[str], bytes]

MOST_STOPS = 400
_MOST_SWEEPS = 2048  # a view offers about six
_REQUEST_CPU_S = 3.0  # past this, the farther stops are left to round trips
_BATCH_S = 0.03
_LONGEST_WAIT_S = 0.25  # so that one costly page cannot stop every sweep

_sweeps: OrderedDict[str, Sweep] = OrderedDict()
# One thread, so that however many visitors ask, they take turns and leave the pages their share.
_worker = ThreadPoolExecutor(1, thread_name_prefix="sweeps")
_change = threading.Condition()
_pages_running = 0


def offer(key: str, sweep: Sweep) -> None:
    """Sweeps with one key must give the same frames, since visitors share them."""
    with _change:
        _sweeps.setdefault(key, sweep)
        _sweeps.move_to_end(key)
        if len(_sweeps) > _MOST_SWEEPS:
            _sweeps.popitem(last=False)


@contextmanager
def pausing_sweeps() -> Iterator[None]:
    """Somebody is waiting for what runs inside, and nobody yet for a frame."""
    global _pages_running
    with _change:
        _pages_running += 1
    try:
        yield
    finally:
        with _change:
            _pages_running -= 1
            _change.notify_all()


@lru_cache(maxsize=1024)
def _line(key: str, stop: str) -> bytes:
    """Raises KeyError if the sweep is no longer on offer."""
    with _change:
        _change.wait_for(lambda: not _pages_running, _LONGEST_WAIT_S)
    return _sweeps[key](stop)


def _next_batch(key: str, stops: deque[str]) -> tuple[bytes, float]:
    """Takes some stops off the queue. Gives their lines, and the processor's time that they took."""
    started, used, lines = time.monotonic(), time.thread_time(), []
    while stops and key in _sweeps and time.monotonic() - started < _BATCH_S:
        lines.append(_line(key, stops.popleft()))
    return b"".join(lines), time.thread_time() - used


async def _batches(key: str, stops: deque[str]) -> AsyncIterator[bytes]:
    left = _REQUEST_CPU_S
    while stops and key in _sweeps and left > 0:
        lines, used = await asyncio.wrap_future(_worker.submit(_next_batch, key, stops))
        left -= used
        yield lines


async def _gzipped(batches: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Flushed after each batch, so that the browser can show the nearest frames at once."""
    packer = zlib.compressobj(1, wbits=31)
    async for batch in batches:
        yield packer.compress(batch) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()


async def frames_response(request: Request) -> Response:
    key, stops = request.query_params.get("sweep", ""), request.query_params.getlist("at")
    if key not in _sweeps:
        return PlainTextResponse("No open page has offered these frames.", 404)
    if len(stops) > MOST_STOPS:
        return PlainTextResponse(f"One request can ask for {MOST_STOPS} stops.", 400)
    body, headers = _batches(key, deque(stops)), {"Cache-Control": "no-store"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers = _gzipped(body), headers | {"Content-Encoding": "gzip"}
    return StreamingResponse(body, 200, headers, "application/x-ndjson")
