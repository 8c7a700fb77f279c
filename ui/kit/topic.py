"""What a topic offers the pages that span topics. docs/adding-a-topic.md walks through it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

import numpy as np
from numpy.typing import ArrayLike

from core.grades import Description, Grade
from core.rules.base import Trait
from core.rules.games import GameRule
from core.units import Units
from ui.kit.answer import Answer
from ui.kit.charts import Chart
from ui.kit.editor import Editor
from ui.kit.games import PageSettings
from ui.kit.numbers import round_up
from ui.kit.panel import Panel
from ui.kit.view import Page


@dataclass(frozen=True)
class ReportColumn:
    """The topic's column of the report card."""

    heading: str
    tab: str  # where the topic's page shows how the grade was earned
    grade: Callable[[GameRule[Any]], Grade | Description]
    # For the card's small print: which games get no letter, as in "a game that lifts only overhead".
    ungraded: str = ""
    # For a column of words and not letters: a sentence on what they mean. Such columns come last.
    meaning: str = ""


@dataclass(frozen=True)
class Review:
    """Why a rule earned its grade, in one sentence, and its curve in the reader's units, if it has one."""

    verdict: str
    x: ArrayLike = ()
    y: ArrayLike = ()
    steps: Literal["hv", "vh"] | None = None


@dataclass(frozen=True)
class GameSection:
    """The topic's part of a game's own page."""

    backdrop: Callable[[Units], Chart]  # a new chart, with its axes and reality
    review: Callable[[GameRule[Any], Units], Review]

    def chart(self, reviews: Sequence[tuple[GameRule[Any], Review]], units: Units) -> Chart | None:
        """The rules' curves over reality, with all but the first dashed. None if no rule has a curve."""
        if not (curves := [(entry, review) for entry, review in reviews if np.size(review.x)]):
            return None
        chart = self.backdrop(units)
        for place, (entry, review) in enumerate(curves):
            chart.game(
                entry, review.x, review.y, yours=True, steps=review.steps, dash="6px,3px" if place else None
            )
        if not chart.x.range:
            # Rounded, so that most games share an axis.
            farthest = max(max(trace["x"]) for trace in chart.traces)
            chart.x = replace(chart.x, range=(0, round_up(farthest)))
        chart.redraw_all_quickly()
        return chart


@dataclass(frozen=True)
class Story:
    """A finding as the front page tells it. All of it is computed from one view of the topic's page."""

    headline: str  # states the finding, and replaces the chart's title
    words: str  # two sentences: what the game says, then what to make of it
    chart: Chart  # a new one, since the front page resizes it


@dataclass(frozen=True)
class ScreenPanel:
    """The topic's panel of the GM screen. The `PageSettings` are the screen's: its units and house rules."""

    title: str
    # Starts the link parameters of the panel's character, since two topics may name a trait alike.
    character: str
    traits: Callable[[PageSettings, GameRule[Any]], Mapping[str, Trait]]
    build: Callable[[PageSettings, GameRule[Any], dict[str, int]], Panel]  # given the values of `traits`
    # Those that start on the screen must together print on two pages. Any other is there for the choosing.
    starts_on: bool = True


@dataclass(frozen=True)
class Topic(Generic[Page]):
    """No field has a default, so that a new topic cannot leave one out by mistake."""

    settings: type[Page]
    answer: Callable[[Page], Answer]  # needs no Streamlit session
    report: ReportColumn
    section: GameSection
    # By their `kind` in data/findings.toml. Each is given a view's settings and its game's rule.
    findings: Mapping[str, Callable[[Page, GameRule[Any]], Story]]
    panel: ScreenPanel | None
    editor: Editor | None  # for a topic that can fit a house rule to reality
