"""Frames: a page's answer and chart at each value of a control, which assets/live.js shows with no round trip."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from core.campaign.campaign import Campaign
from core.dice import DiceError
from ui.host import sweeps
from ui.host.scripts import run_script
from ui.kit import saved_views
from ui.kit.answer import Answer
from ui.kit.charts import Chart
from ui.kit.choices import Choice
from ui.kit.games import PageSettings
from ui.kit.settings import Control
from ui.kit.storage import storage

Page = TypeVar("Page", bound=PageSettings)
Frame = dict[str, Any]


def patch(old: Any, new: Any) -> Any:
    """What turns `old` into `new`: the changed parts by their keys, or a list that holds a replacement.

    >>> patch({"x": [1, 2], "marks": [{"at": 1}, {"at": 2}]}, {"x": [1, 2], "marks": [{"at": 1}, {"at": 3}]})
    {'marks': {1: {'at': [3]}}}
    """
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return {key: patch(old[key], part) for key, part in new.items() if part != old[key]}
    if _is_records(old) and _is_records(new) and len(old) == len(new):
        return patch(dict(enumerate(old)), dict(enumerate(new)))
    return [new]


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


@dataclass(frozen=True)
class AnswerDrawing(Generic[Page]):
    """What a page with one answer makes of its settings."""

    answer: Callable[[Page], Answer]
    chart: Callable[[Page], Chart | None] | None

    def frame(self, settings: Page) -> Frame:
        chart = self.chart(settings) if self.chart else None
        return {"answer": str(self.answer(settings).html), "chart": chart and chart.content("")}


@dataclass(frozen=True)
class OwnDrawing(Generic[Page]):
    """For a page whose own script shows its frames."""

    frame: Callable[[Page], Frame | None]


Drawing = AnswerDrawing[Page] | OwnDrawing[Page]


@dataclass(frozen=True, eq=False)
class Sweep(ABC, Generic[Page]):
    """A view, with the setting `name` free to move."""

    settings: Page
    drawing: Drawing[Page]
    name: str
    control: Control[Any]

    @property
    @abstractmethod
    def identity(self) -> object:
        """All else that the frames depend on."""

    @abstractmethod
    def settings_at(self, value: Any) -> Page: ...

    def base(self) -> Frame | None:
        """The frame that the others are sent as changes to."""
        return None

    @property
    def key(self) -> str:
        code = [each and each.__code__ for each in vars(self.drawing).values()]
        known = type(self.settings), self.name, code, self.identity
        return hashlib.sha256(repr(known).encode()).hexdigest()[:32]

    def frame(self, value: Any) -> Frame | None:
        """None where the rule cannot be worked out. The page says why, once the control stops there."""
        try:
            return self.drawing.frame(self.settings_at(value))
        except DiceError:
            return None

    def line(self, stop: str) -> bytes:
        """`FrameLine` in assets/messages.d.ts."""
        if not stop:
            return _json_line([None, patch(None, _base(self))])
        try:
            value = self.control.parse(stop)
        except ValueError:
            return b""
        frame = self.frame(value)
        return _json_line([value, patch(_base(self), frame)]) if frame else b""


@dataclass(frozen=True, eq=False)
class NumberSweep(Sweep[Page]):
    part: str  # of a setting that holds several numbers

    @property
    def identity(self) -> object:
        """The same wherever the number stands, and wherever it moves the defaults of other settings."""
        controls, values = self.settings.controls, self.settings.values | self._change(self.control.default)
        return self.part, {name: value for name, value in values.items() if value != controls[name].default}

    def _change(self, value: float) -> dict[str, Any]:
        return {self.name: self.settings.values[self.name] | {self.part: value} if self.part else value}

    def settings_at(self, value: float) -> Page:
        return self.settings.changed(**self._change(value))

    def base(self) -> Frame | None:
        """Most of a chart stays as it is while a number moves."""
        return self.frame(self.control.default)


@dataclass(frozen=True, eq=False)
class ChoiceSweep(Sweep[Page]):
    """A choice such as another game brings back what the campaign holds for it."""

    page: str
    campaign: Campaign

    @property
    def identity(self) -> object:
        return self.settings.values, dict(self.campaign.entries)

    def settings_at(self, value: str) -> Page:
        return saved_views.changed(self.page, self.settings, {self.name: value}, self.campaign)


@lru_cache(maxsize=16)
def _base(sweep: Sweep[Any]) -> Frame | None:
    return sweep.base()


def _json_line(content: Any) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def offer_frames(page: str, settings: Page, names: Sequence[str], drawing: Drawing[Page]) -> None:
    """The first of the numbers that has a slider is the page's main one."""
    settings, offered = settings.uncached(), {}

    def offer(sweep: Sweep[Page], value: object, part: str = "") -> None:
        sweeps.offer(key := sweep.key, sweep.line)
        offered["-".join(filter(None, (page, sweep.name, part)))] = {"sweep": key, "value": value}

    numbers = [
        (name, *each)
        for name in names
        for each in settings.controls[name].numbers(settings.values[name]).items()
    ]
    for name, part, number in sorted(numbers, key=lambda each: not each[2].slider):
        value = settings.values[name]
        offer(NumberSweep(settings, drawing, name, number, part), value[part] if part else value, part)
    for name in names:
        if isinstance(choice := settings.controls[name], Choice):
            offer(
                ChoiceSweep(settings, drawing, name, choice, page, storage().campaign), settings.values[name]
            )
    run_script("live", offered, key="live")
