"""How the time grows at ten times the usual dice, skills and recorded rolls."""

import random
from collections.abc import Callable
from functools import partial

from benchmarks.pointbuy import random_request
from benchmarks.timing import uncached_ms
from core.dice import evaluate
from core.dice_tools.face_counts import read_rolls
from core.pointbuy.plan import plan
from core.rules.games import entries, printed_games
from core.rules.pointbuy import PointBuyRule

Job = Callable[[], object]


def _roll(text: str) -> Callable[[int], Job]:
    return lambda dice: partial(evaluate, text, n=dice)


def _skills(count: int) -> Job:
    entry = entries(printed_games(), PointBuyRule)["gurps-4e"]
    return partial(plan, random_request(entry, "best", count, 250, seed=7))


def _recorded(count: int) -> Job:
    text = "\n".join(map(str, random.Random(count).choices(range(1, 21), k=count)))
    return lambda: read_rolls(text, 20)


# Each job with its usual size, and the growth that the job itself calls for.
JOBS: dict[str, tuple[Callable[[int], Job], int, str]] = {
    "Add n d6": (_roll("(n)d6"), 30, "100x: ten times the outcomes, each summed over ten times the terms"),
    "Count hits on n d10": (_roll("(n)d10cs>=8"), 30, "100x, likewise"),
    "Keep 5 of n d10": (_roll("(n)d10kh5"), 30, "10x"),
    "Best build for n skills": (_skills, 20, "10x"),
    "Read n recorded rolls": (_recorded, 2000, "10x"),
}


def main() -> None:
    print("| Job | n | ms | At 10n, ms | Growth | The job needs |\n|---|--:|--:|--:|--:|---|")
    for name, (job, size, needs) in JOBS.items():
        usual, large = uncached_ms(job(size)), uncached_ms(job(10 * size))
        print(f"| {name} | {size:,} | {usual:.2f} | {large:.2f} | {large / usual:.1f}x | {needs} |")
