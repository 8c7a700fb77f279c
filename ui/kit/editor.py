"""What a topic offers the House rules page. Its side in `core` is `HouseTopic`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from core.arrays import FloatArray
from core.grades import Description, Grade
from core.house.offers import COMMON_DICE, MOST_DICE, Kit, Offer
from core.house.topics import house_topic
from core.rules.games import GameRule
from ui.host.widgets import Binding, bound
from ui.kit.charts import Chart
from ui.kit.choices import Choice, Choices
from ui.kit.games import PageSettings, your_game, your_variant
from ui.kit.numbers import Number
from ui.kit.settings import Setting
from ui.kit.text import number

TopicPage = TypeVar("TopicPage", bound=PageSettings)

HEROISM = {"grim": 0.5, "gritty": 0.75, "real": 1.0, "heroic": 1.5, "epic": 2.0}
TWISTS = {"plain": "None", "simple": "One", "any": "Two"}
DICE_ROWS = (("dice",), ("twists", "most"))  # the controls of a fit that chooses dice


@dataclass(frozen=True)
class Dice(Choices):
    """Every die stays in sight, to be switched on or off with one tap."""

    def draw(self, value: tuple[str, ...], binding: Binding) -> None:
        st.pills(
            self.label,
            list(self.options),
            selection_mode="multi",
            default=list(value),
            **bound(binding, list(value), convert=tuple),
        )


class FitSettings(PageSettings):
    """The settings of House rules that every fit can read. A topic's own are in `values`."""

    topic: Setting[str]
    kind: Setting[str]
    system = Setting(lambda s: your_game(house_topic(s.topic).rule).control(s))
    variant = Setting(lambda s: your_variant(house_topic(s.topic).rule).control(s))
    dice = Setting(
        Dice(
            "Dice you own",
            {f"d{sides}": f"d{sides}" for sides in COMMON_DICE},
            tuple(f"d{sides}" for sides in COMMON_DICE),
        )
    )
    most = Setting(Number("Most dice in a roll", 4, 1, MOST_DICE, whole=True))
    twists = Setting(
        Choice(
            "Complications allowed",
            TWISTS,
            "any",
            style="buttons",
            help="A complication is one more thing to remember: a number to add, a multiplier, a die to drop, "
            "dice that roll again, or a few more rows in a table.",
        )
    )
    world = Setting(
        Choice(
            "Your world, from harsh to heroic",
            {id: id.capitalize() for id in HEROISM},
            "real",
            style="buttons",
        )
    )

    @cached_property
    def original(self) -> GameRule[Any] | None:
        return self.yours(house_topic(self.topic).rule)

    @property
    def heroism(self) -> float:
        return HEROISM[self.world]

    @property
    def kit(self) -> Kit:
        sides = tuple(sides for sides in COMMON_DICE if f"d{sides}" in self.dice)
        return Kit(sides, int(self.most), list(TWISTS).index(self.twists))


@dataclass(frozen=True)
class Preview:
    """The rule being made, if it can be read, and the text of its file."""

    settings: FitSettings
    own: GameRule[Any] | None
    text: str

    @property
    def rules(self) -> list[GameRule[Any]]:
        """The rule being made and the original, where they exist."""
        return [entry for entry in (self.own, self.settings.original) if entry]

    def as_on(self, page: type[TopicPage], **changes: Any) -> TopicPage:
        """A topic page's settings, with the rule being made as your game, and the original beside it."""
        here = self.settings
        there = page.from_link({})[0].changed(house=here.house, units=here.units, **changes)
        if self.own is None:
            return there.changed(system=here.system).changed(variant=here.variant, compare=())
        chosen = there.changed(house=(*here.house, self.text), system=self.own.key)
        return chosen.changed(compare=(here.original.key,) if here.original else ())

    def draw_target(self, chart: Chart, x: FloatArray, y: FloatArray) -> None:
        """Draw the fit's target, unless it is reality, which the chart has already."""
        if self.settings.world != "real":
            chart.line(f"Your {self.settings.world} target", x, y, "ink", dash="2px,3px")


def gap_in_points(gap: float) -> str:
    return f"{number(gap, pad=True)} percentage points"


@dataclass(frozen=True)
class Editor:
    """`EDITOR` in ui/<topic>/editor.py."""

    kinds: Mapping[str, str]  # the label of each kind of rule that it fits
    settings: Mapping[str, Setting[Any]]  # the fit's own, under names that no other topic's has
    rows: Callable[[FitSettings], Sequence[Sequence[str]]]  # the fit's controls, by their settings' names
    offers: Callable[[FitSettings], tuple[Offer, ...]]
    target: Callable[[FitSettings], str]  # completes "The aim: …"
    grade: Callable[[FitSettings, Any], Grade | Description]  # of a rule
    gap_text: Callable[[float], str]
    cut_offs: str  # the notes that hold the grades' cut-offs
    chart: Callable[[Preview], Chart]
    ungraded: str = ""  # why a rule can lack a grade, after its name
    world_moves_target: bool = True  # whether a grim or heroic fit aims away from what is graded
