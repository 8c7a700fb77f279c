"""A control for a number, typed or dragged."""

import math
import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from itertools import count

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from core.delimited import is_number
from ui.host.widgets import Binding, RefusalError, run_input
from ui.kit.settings import Control
from ui.kit.text import MINUS, capital, number, rounded_down, rounded_up

_THOUSANDS_MARK = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MOST_STOPS = 200  # about as many as a finger can tell apart
_FINITE = TypeAdapter(FiniteFloat)


def with_point(text: str) -> str:
    """A typed number with its commas read.

    >>> with_point("4,5"), with_point("1,000"), with_point("0,125")
    ('4.5', '1000', '0.125')
    """
    digits = text.strip()
    if not is_number(digits):
        return text
    return (digits if digits.startswith("0") else _THOUSANDS_MARK.sub("", digits)).replace(",", ".")


def round_up(value: float) -> float:
    """The next of 1, 1.5, 2, 3, 4, 6 and 10 times a power of ten: a good end for an axis or a slider.

    >>> round_up(41), round_up(200)
    (60.0, 200.0)
    """
    power = 10.0 ** math.floor(math.log10(value))
    return next(lead * power for lead in (1, 1.5, 2, 3, 4, 6, 10) if lead * power >= value)


@dataclass(frozen=True)
class Number(Control[float]):
    """A number from `low` to `high`, typed or, given `slider`, dragged too.

    `slider` is the part of the range worth dragging over. It grows to hold a value typed beyond it.
    """

    label: str
    default: float
    low: float
    high: float
    _: KW_ONLY
    step: float = 1
    whole: bool = False
    unit: str = ""
    slider: tuple[float, float] | None = None
    help: str | None = None

    def parse(self, text: str) -> float:
        low, high = number(rounded_up(self.low, 4), 4), number(rounded_down(self.high, 4), 4)
        expected = f"it must be a {'whole number' if self.whole else 'number'} from {low} to {high}"
        try:
            value = _FINITE.validate_python(text.replace(MINUS, "-"))
        except ValidationError:
            raise ValueError(expected) from None
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(f"{expected} {self.unit}".strip())
        return int(value) if self.whole else value

    def format(self, value: float) -> str:
        return f"{value:.12g}"

    def span(self, value: float) -> tuple[float, float]:
        """The slider's ends when it holds `value`."""
        start, end = self.slider or (self.low, self.high)
        start = start if value >= start else max(self.low, -round_up(-value) if value < 0 else 0)
        return start, end if value <= end else min(self.high, round_up(value) if value > 0 else 0)

    def numbers(self, value: float) -> Mapping[str, "Number"]:
        return {"": self}

    def stride(self, value: float) -> float:
        """How far apart a drag's stops are: the step, or on a long slider a round multiple of it."""
        start, end = self.span(value)
        strides = (self.step * lead * 10.0**power for power in count() for lead in (1, 2, 5))
        return next(stride for stride in strides if (end - start) / stride <= _MOST_STOPS)

    def draw(self, value: float, binding: Binding) -> None:
        self.draw_box(value, binding)

    def draw_box(self, value: float | None, binding: Binding, *, blank: str = "") -> None:
        """Given `blank`, the box may be empty. It then shows that text, and holds None."""

        def on_input(text: str) -> None:
            try:
                typed = None if blank and not text.strip() else self.parse(with_point(text))
            except ValueError as error:
                raise RefusalError(f"{capital(str(error))}.") from None
            binding.commit(typed)

        label = f"{self.label} ({self.unit})" if self.unit else self.label
        content: dict[str, object] = {
            "label": label,
            "help": self.help,
            "placeholder": blank,
            "lines": 1,
            "text": "" if value is None else f"{value:.{12 if self.whole else 6}g}",
            "value": value,
            "unit": self.unit,
            "low": self.low,
            "high": self.high,
            "step": self.step,
        }
        if self.slider and value is not None:
            content |= {"span": self.span(value), "stride": self.stride(value)}
        kind = "slide" if "span" in content else "number"
        run_input(
            "slider", content, on_input, key=binding.key, kind=kind, meaning=label, holds=content["text"]
        )
