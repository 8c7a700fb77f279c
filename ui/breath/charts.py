"""The stages of drowning against time."""

from core.breath.drowning import stages
from core.rules.breath import BreathRule
from core.rules.games import GameRule
from ui.breath.settings import BreathSettings
from ui.capacity.odds import amounts_up_to, draw_real_share
from ui.kit.charts import Axis, Chart, chance_axis
from ui.kit.numbers import round_up

_SHORTEST_AXIS = 100.0  # seconds, which holds the real curve


def stages_chart(settings: BreathSettings, entry: GameRule[BreathRule]) -> Chart:
    rule, colour = entry.rule, entry.game.colour
    lasts = stages(rule, settings.traits)
    top = round_up(max(1.1 * lasts.alive.likely[1], _SHORTEST_AXIS))
    seconds = amounts_up_to(top, lasts.holding, lasts.awake, lasts.alive)
    trouble, death = (settings.limit_text(stage.typical) for stage in (lasts.holding, lasts.alive))
    chart = Chart(
        f"Their breath runs out after {trouble}, and death comes after {'about ' if lasts.alive.rolled else ''}{death}",
        Axis("Time under water", "s", (0, top)),
        chance_axis("Chance of lasting this long"),
        f"{rule.source.book}. {settings.real_source}",
        height=320,
    )
    draw_real_share(chart, settings, seconds, None)
    lines = [
        ("Still holding their breath", lasts.holding, "solid"),
        ("Still awake", lasts.awake, "6px,3px"),
        ("Still alive", lasts.alive, "2px,3px"),
    ]
    for name, stage, dash in lines if rule.awake else lines[::2]:
        reading = settings.limit_text(stage.typical)
        chart.line(
            name,
            seconds,
            stage.chances(seconds),
            colour,
            "yours",
            steps="vh",
            dash=dash,
            reading=reading,
            tag=rule.source.tag,
        )
    return chart
