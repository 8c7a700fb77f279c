"""One limit on the work of many rolls together, for a caller that computes whatever a visitor wrote."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from .limits import CHARACTER_WORK, RESERVE_WORK, Work

# Laying out a roll's values, which its own meter leaves out.
_CALL_WORK = 30_000
_POINT_WORK = 5


class OverAllowanceError(Exception):
    """No one roll is at fault, so this is no `DiceError`, and passes through whatever handles those."""


@dataclass
class _Allowance:
    left: float
    texts: set[str] = field(default_factory=set)


_CURRENT: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def allowance(units: float) -> Iterator[None]:
    """Raises OverAllowanceError once the rolls that this thread computes inside have done so much work."""
    token = _CURRENT.set(_Allowance(units))
    try:
        yield
    finally:
        _CURRENT.reset(token)


def charge(units: float) -> None:
    """Pay for work outside any roll's own meter, if there is an allowance."""
    if shared := _CURRENT.get():
        shared.left -= units
        if shared.left < 0:
            raise OverAllowanceError


@contextmanager
def metered(text: str, points: int, budget: float) -> Iterator[Work]:
    """The meter for one roll, which also draws on any allowance."""
    shared = _CURRENT.get()
    if shared is None:
        yield Work(budget)
        return
    # Parsing is paid for whether or not it was cached, so that the count never depends on earlier visitors.
    charge(_CALL_WORK + _POINT_WORK * points + CHARACTER_WORK * len(text) * (text not in shared.texts))
    shared.texts.add(text)
    short = shared.left < budget
    work = Work(min(budget, shared.left), reserve=min(RESERVE_WORK, max(shared.left - budget, 0)))
    try:
        yield work
    finally:
        shared.left -= work.spent
        if short and work.left < 0:
            raise OverAllowanceError
