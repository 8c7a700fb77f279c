"""From starting the server to its first painted chart, beside the floor; and its memory after every page."""

import compileall
import statistics
import time

from playwright.sync_api import Browser

from benchmarks import driving
from benchmarks.crowd import resident_mb
from benchmarks.painting import FLOOR_OPTIONS, HERE, cases

ROUNDS = 5
LINKS = ("/", "/falling", "/lifting", "/skills", "/point-buy", "/missiles", "/dice")


def _first_chart_s(browser: Browser, link: str | None) -> float:
    port = driving.free_port()
    floor = driving.streamlit_command(port, *FLOOR_OPTIONS, script=HERE / "floor.py")
    with browser.new_page() as page:
        started = time.perf_counter()
        with driving.running(driving.streamlit_command(port) if link else floor, port):
            page.goto(f"http://127.0.0.1:{port}{link or ''}", wait_until="commit")
            page.wait_for_function("document.querySelector('.main-svg .trace')", timeout=60_000)
            return time.perf_counter() - started


def main() -> None:
    # As after an installation or any earlier start. The floor's code, being Streamlit's, is compiled already.
    for package in ("core", "pages", "ui"):
        compileall.compile_dir(driving.ROOT / package, quiet=1)
    with driving.chromium() as browser:
        rounds = [[_first_chart_s(browser, link) for link in (None, *LINKS)] for _ in range(ROUNDS)]
        floor, *ours = map(statistics.median, zip(*rounds, strict=True))
        print(f"| First request | s | Ratio |\n|---|--:|--:|\n| The floor | {floor:.2f} | |")
        for link, seconds in zip(LINKS, ours, strict=True):
            print(f"| `{link}` | {seconds:.2f} | {seconds / floor:.2f}x |")
        port = driving.free_port()
        with driving.running(driving.streamlit_command(port), port) as server, browser.new_page() as page:
            for link in ("/", "/screen", "/sources", *(case.link for case in cases())):
                page.goto(f"http://127.0.0.1:{port}{link}")
                driving.settle(page)
            print(f"\nAfter every page and tab, the server holds {resident_mb(server.pid):.0f} MB.")


if __name__ == "__main__":
    main()
