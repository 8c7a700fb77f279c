"""A first visit over a phone's line, with nothing cached: the time to the answer and to the chart, and the bytes.

Each time stands beside that of the floor's first control.
"""

import asyncio
import statistics
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks import driving
from benchmarks.painting import FLOOR_OPTIONS, HERE
from ui.topics import TOPICS

BITS_PER_S = 9e6
ROUND_TRIP_S = 0.060
ROUNDS = 3
LINKS = ("/", *(f"/{topic.address}" for topic in TOPICS.values()), "/dice")

# Notes the first frame in which each part of a page is there.
_WATCH = """const parts = { control: '[data-testid="stSlider"]', answer: '.rc-answer',
  chart: '.main-svg :is(.trace, .shapelayer path)' };
window.shownAt = {};
(function look() {
  for (const [part, selector] of Object.entries(parts)) {
    if (!(part in shownAt) && document.querySelector(selector)) shownAt[part] = performance.now() / 1000;
  }
  requestAnimationFrame(look);
})();"""


class SlowLine:
    """A relay to a server on loopback. Unlike the browser's own throttling, it delays and counts WebSockets too."""

    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.bytes_down = 0
        self._free_at = 0.0

    async def relay(self, browser_in: asyncio.StreamReader, browser_out: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP_S)  # TCP's handshake
        server_in, server_out = await asyncio.open_connection("127.0.0.1", self.server_port)
        await asyncio.gather(
            self._carry(browser_in, server_out, is_down=False),
            self._carry(server_in, browser_out, is_down=True),
        )

    async def _carry(
        self, source: asyncio.StreamReader, target: asyncio.StreamWriter, *, is_down: bool
    ) -> None:
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while packet := await source.read(16_384):
                if is_down:
                    self.bytes_down += len(packet)
                    self._free_at = max(self._free_at, time.monotonic()) + 8 * len(packet) / BITS_PER_S
                    await asyncio.sleep(self._free_at - time.monotonic())
                later(ROUND_TRIP_S / 2, target.write, packet)
        later(ROUND_TRIP_S, target.close)


@contextmanager
def slow_line(server: str) -> Iterator[tuple[str, SlowLine]]:
    """The address that leads to `server` over a slow line."""
    line, port, loop = SlowLine(urlsplit(server).port or 80), driving.free_port(), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.run_coroutine_threadsafe(
        asyncio.start_server(line.relay, "127.0.0.1", port), loop
    ).result()
    try:
        yield f"http://127.0.0.1:{port}", line
    finally:
        loop.call_soon_threadsafe(listening.close)


def first_visit(browser: Browser, server: str, link: str) -> dict[str, float]:
    """The seconds until each part of the page is shown, and the megabytes sent."""
    with slow_line(server) as (address, line), browser.new_page() as page:
        page.add_init_script(_WATCH)
        page.goto(address + link, wait_until="commit")
        page.wait_for_function("window.shownAt?.chart", timeout=60_000, polling=100)
        page.wait_for_load_state("networkidle")
        shown: dict[str, float] = page.evaluate("shownAt")
        return shown | {"megabytes": line.bytes_down / 1e6}


def main(*links: str) -> None:
    links = links or LINKS
    with (
        driving.server(*FLOOR_OPTIONS, script=HERE / "floor.py") as floor,
        driving.server() as server,
        driving.chromium() as browser,
    ):
        views = [(floor, ""), *((server, link) for link in links)]
        # The first round only warms the servers: `cold_start` times that.
        _, *rounds = ([first_visit(browser, *view) for view in views] for _ in range(ROUNDS + 1))
    least, *ours = (
        {part: statistics.median(visit[part] for visit in visits) for part in visits[0]}
        for visits in zip(*rounds, strict=True)
    )
    control_s = least["control"]
    print(
        f"The floor shows its control after {control_s:.2f} s, and sends {least['megabytes']:.2f} MB in all.\n"
    )
    print("| First visit | Answer | Chart | MB |\n|---|--:|--:|--:|")
    for link, shown in zip(links, ours, strict=True):
        answer, chart = (
            f"{shown[part]:.2f} s, {shown[part] / control_s:.2f}x" if part in shown else "none"
            for part in ("answer", "chart")
        )
        print(f"| `{link}` | {answer} | {chart} | {shown['megabytes']:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
