"""The chance of reaching each amount, beside the share of real people who can."""

import numpy as np

from core.arrays import FloatArray
from core.capacity.amounts import Attempt
from ui.capacity.settings import CapacitySettings
from ui.capacity.words import share_text
from ui.kit.charts import Chart


def amounts_up_to(top: float, *attempts: Attempt) -> FloatArray:
    """Enough for a smooth real curve, and each at which a chance steps down."""
    steps = (attempt.outcomes[attempt.outcomes < top] for attempt in attempts)
    return np.unique(np.concatenate([np.linspace(0, top, 101), *steps]))


def draw_real_share(chart: Chart, settings: CapacitySettings, amounts: FloatArray, at: float | None) -> None:
    """The real people who can reach each amount. The legend reads the curve `at` one."""
    if (real := settings.real) is None:
        return
    able = 1 - real.share_below(amounts)
    chart.line(
        f"Real {settings.real_name}",
        settings.shown(amounts),
        able,
        weight="reality",
        reading="" if at is None else share_text(1 - float(real.share_below(at))),
        tag=settings.real_tag,
        texts=[share_text(share) for share in able.tolist()],
    )
