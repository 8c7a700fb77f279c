"""A topic's part of a game's own page: how many of its people can reach each amount."""

from functools import partial
from typing import Any

import numpy as np

from core.capacity.population import Population, RealPeople, population
from core.rules.games import GameRule
from core.units import Units
from ui.capacity.odds import amounts_up_to, draw_real_share
from ui.capacity.settings import CapacitySettings
from ui.kit.charts import Axis, Chart, chance_axis
from ui.kit.topic import GameSection, Review

_ABOUT_RIGHT = 1.2  # the widest ratio of the averages that is not called too much or too little
_ENDS = {"the bottom 5% manage up to": 0.05, "the top 5% start at": 0.95}
_DRAWN_SHARES = np.arange(1, 200) / 200


def _usual_view(model: type[CapacitySettings], units: Units) -> tuple[CapacitySettings, RealPeople]:
    settings, _ = model.from_link({"units": [units]})
    assert settings.real is not None
    return settings, settings.real


def _backdrop(model: type[CapacitySettings], units: Units) -> Chart:
    settings, real = _usual_view(model, units)
    chart = Chart(
        "How many people can do at least this well",
        Axis(settings.wording.amount, settings.unit),
        chance_axis("People who can do at least this well"),
        f"each game's rules. {settings.real_source}",
    )
    draw_real_share(chart, settings, amounts_up_to(float(real.quantile(0.995))), None)
    return chart


def _verdict(settings: CapacitySettings, game: Population, real: RealPeople) -> str:
    wording, average, text = settings.wording, game.average, settings.real_text
    median = float(real.quantile(0.5))
    if (grade := game.grade(real)) is None:
        return game.rule.ungraded_because
    averages = f"an average person {wording.verb} {text(average)}, against {text(median)} in life"
    if grade.letter == "A":
        return f"Close to life: {averages}."
    if not median / _ABOUT_RIGHT <= average <= median * _ABOUT_RIGHT:
        return f"Too {wording.too_much if average > median else wording.too_little}: {averages}."
    ends = {
        words: (float(game.amounts.typical[game.index_at(share)]), float(real.quantile(share)))
        for words, share in _ENDS.items()
    }
    words, (in_game, in_life) = min(ends.items(), key=lambda end: min(end[1]) / max(end[1]))
    return f"Right on average, but {words} {text(in_game)}, against {text(in_life)} in life."


def _review(model: type[CapacitySettings], entry: GameRule[Any], units: Units) -> Review:
    (settings, real), game = _usual_view(model, units), population(entry.rule)
    verdict = _verdict(settings, game, real)
    if not entry.rule.is_comparable:
        return Review(verdict)
    steps = np.union1d([0.0], game.amounts.typical[game.index_at(_DRAWN_SHARES)])
    able = (game.amounts.typical >= steps[:, None]) @ game.shares
    # The curve ends by dropping to nobody.
    return Review(verdict, settings.shown(np.append(steps, steps[-1])), np.append(able, 0), "vh")


def game_section(model: type[CapacitySettings]) -> GameSection:
    return GameSection(partial(_backdrop, model), partial(_review, model))
