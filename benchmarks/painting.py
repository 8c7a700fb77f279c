"""From a key press on a page's main control to the painted result, in Chromium.

Each time stands beside the floor: that of an almost empty Streamlit page.
"""

import sys
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import driving
from ui.topics import TOPICS

HERE = Path(__file__).parent
FLOOR_OPTIONS = (
    "--runner.postScriptGC=false",
    "--browser.gatherUsageStats=false",
    "--server.fileWatcherType=none",
)
PRESSES = 11
READING_MS = 1500  # a look at the page before the first touch, during which its frames arrive

# Resolves with the time from the next key press to the frame after the last change to a result in sight.
_WATCH = """() => { window.painted = new Promise((resolve) => {
  let pressed, quiet;
  addEventListener('keydown', (event) => { pressed = event.timeStamp; }, { capture: true, once: true });
  const results = '.js-plotly-plot, .rc-chart, .stHtml, .rc-written, .stRadio';
  // The server's reply redraws an answer that a frame has already shown.
  const textOf = (part) => part.textContent + part.querySelector('.rc-yours')?.textContent;
  const texts = new Map([...document.querySelectorAll(results)].map((part) => [part, textOf(part)]));
  const isNew = (part) => !part.matches('.stHtml') || texts.get(part) !== textOf(part);
  const paintedAt = new Map();
  const isInSight = ({ top, bottom }) => bottom > 0 && top < innerHeight - 100;
  // A change made in an animation frame's callback is painted in that frame, and any other in the next.
  let isInFrame = false;
  const tick = () => { isInFrame = true; setTimeout(() => { isInFrame = false; }); };
  addEventListener('rc-moved', () => requestAnimationFrame(tick), { capture: true, once: true });
  const afterPaint = (then) => isInFrame ? setTimeout(then) : requestAnimationFrame(() => setTimeout(then));
  const observer = new MutationObserver((changes) => {
    // The launch angle's slider is another control, and catches up with the tabs. A class marks your row.
    const counts = ({ target, attributeName }) =>
      attributeName === 'class' ? target.matches('tr') : !target.closest?.('.rc-scrub');
    const changed = changes.filter(counts).flatMap(({ target, addedNodes }) => [
      (target.closest ? target : target.parentElement)?.closest(results),
      ...[...addedNodes].map((added) => added.matches?.(results) ? added : added.querySelector?.(results)),
    ]);
    const parts = [...new Set(changed.filter(Boolean))];
    if (!parts.length) return;
    const renewed = parts.filter(isNew);
    afterPaint(() => renewed.forEach((part) => paintedAt.set(part, performance.now())));
    for (const part of parts) texts.set(part, textOf(part));
    clearTimeout(quiet);
    const finish = () => {
      const busy = '[data-waiting], .stApp:not([data-test-script-state=notRunning])';
      if (document.querySelector(busy)) return (quiet = setTimeout(finish, 50));
      observer.disconnect();
      const seen = [...paintedAt].filter(([part]) => isInSight(part.getBoundingClientRect()));
      resolve(seen.length ? Math.max(...seen.map(([, at]) => at)) - pressed : NaN);
    };
    quiet = setTimeout(finish, 200);
  });
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ['d', 'class'] };
  observer.observe(document.body, watched);
  setTimeout(() => resolve(NaN), 5000);
}); }"""


@dataclass(frozen=True)
class Case:
    name: str
    link: str
    field: str = ""  # the label of a box to use, in place of the page's first slider
    typed: str = ""  # what to type there, with a new number each time; else its number goes up by one
    picks: Sequence[str] = ()  # or the options to pick there in turn; without `field`, the tabs to open
    tall: bool = False  # a window that holds the whole page, so that the open tab is timed too
    runs: int = 1  # more, for a figure that is near its target or has few presses


def cases() -> list[Case]:
    """The listed views, after the default view of each topic that has none under its title."""
    listed = [Case(**case) for case in tomllib.loads((HERE / "views.toml").read_text("utf-8"))["views"]]
    names = {case.name for case in listed}
    defaults = (Case(topic.title, f"/{topic.address}", runs=5) for topic in TOPICS.values())
    return [*(case for case in defaults if case.name not in names), *listed]


def _make_ready(page: Page, case: Case, turn: int) -> str:
    """Bring the control to where one key changes it, and name that key."""
    if case.picks and case.field:
        page.get_by_role("combobox", name=case.field).click()
        page.get_by_role("combobox", name=case.field).fill(case.picks[turn])
        page.get_by_role("option").first.hover()
        page.wait_for_timeout(200)
        return "Enter"
    if case.picks:
        page.get_by_role("tab", name=case.picks[turn]).focus()
        return "Enter"
    if case.typed:
        page.get_by_role("textbox", name=case.field).first.fill(case.typed.format(20 + turn))
        return "Enter"
    page.get_by_role("spinbutton" if case.field else "slider", name=case.field).first.focus()
    return "ArrowUp"


def _press_ms(page: Page, case: Case, turn: int = 0) -> float:
    key = _make_ready(page, case, turn)
    page.evaluate(_WATCH)
    page.keyboard.press(key)
    return float(page.evaluate("window.painted"))


def _open(browser: Browser, address: str, *, tall: bool = False) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 2400 if tall else 900})
    page.goto(address)
    return page


def _presses(browser: Browser, case: Case, address: str, floor_address: str) -> list[tuple[float, float]]:
    """Each press alternates with one on the floor, so that the machine's load affects both alike.

    Both pages are new, since a browser runs a page's scripts faster the more it has run them.
    """
    with _open(browser, floor_address) as floor, _open(browser, address + case.link, tall=case.tall) as page:
        floor.wait_for_selector(".main-svg", timeout=60_000)
        driving.settle(page)
        page.wait_for_timeout(READING_MS)
        turns = range(len(case.picks) or PRESSES)
        return [(_press_ms(page, case, turn), _press_ms(floor, Case("Floor", ""))) for turn in turns]


def main(only: str = "") -> None:
    timed: dict[str, list[tuple[float, float]]] = {case.name: [] for case in cases() if only in case.name}
    with driving.server(*FLOOR_OPTIONS, script=HERE / "floor.py") as floor, driving.chromium() as browser:
        for run in range(max(case.runs for case in cases())):
            # A new server has seen none of the values.
            with driving.server() as address:
                for case in (case for case in cases() if case.name in timed and run < case.runs):
                    timed[case.name] += _presses(browser, case, address, floor)
    print("| View | ms | Floor, ms | Ratio |\n|---|--:|--:|--:|")
    for name, pairs in timed.items():
        # A press that changes no result has nothing to paint.
        ours, least = np.nanmedian(pairs, axis=0)
        print(f"| {name} | {ours:.0f} | {least:.0f} | {ours / least:.2f}x |")


if __name__ == "__main__":
    main(*sys.argv[1:])
