"""Real things to set beside a game's lift, all from the cited figures in data/reality/lifting.toml."""

from collections.abc import Sequence
from functools import cache

from core.lifting.reality import Percentiles, Sex, figures


def _at(table: Percentiles, sex: Sex, percentile: float) -> float:
    return table.kg[sex][table.percentiles.index(percentile)]


@cache
def landmarks(*, overhead: bool) -> tuple[tuple[float, str], ...]:
    """Weights in kg with their feats, lightest first. An overhead lift gets body weights, but no deadlifts."""
    real = figures()
    man = _at(real.bodies, "men", 50)
    found = [
        (_at(real.bodies, "women", 5), "lift a light woman"),
        (_at(real.bodies, "women", 50), "lift an average woman"),
        (man, "lift an average man"),
        (2 * man, "lift two men"),
    ]
    if overhead:
        found.append((_at(real.bodies, "men", 95), "lift a heavy man"))
    else:
        found += [
            (_at(real.lifters, "women", 50), "match a typical female powerlifter"),
            (_at(real.lifters, "men", 50), "match a typical male powerlifter"),
            (real.records["women"].kg, "match the women's record"),
            (real.records["men"].kg, "match the men's record"),
        ]
    return tuple(sorted(found))


def equivalent(kg: float, *, overhead: bool) -> str:
    """The heaviest landmark that a lift reaches or, far past them all, a whole multiple.

    >>> equivalent(90, overhead=False), equivalent(1100, overhead=False), equivalent(270, overhead=True)
    ('lift an average man', 'lift 2 × the record', 'lift 3 men')
    """
    real = figures()
    if overhead and (men := kg // _at(real.bodies, "men", 50)) > 2:
        return f"lift {men:,.0f} men"
    if not overhead and (records := kg // real.records["men"].kg) > 1:
        return f"lift {records:,.0f} × the record"
    return next((name for weight, name in reversed(landmarks(overhead=overhead)) if weight <= kg), "")


def first_equivalents(lifts_kg: Sequence[float], *, overhead: bool) -> list[str]:
    """Each lift's equivalent, left blank where the lift before it had the same."""
    names = [equivalent(kg, overhead=overhead) for kg in lifts_kg]
    return [name if name != before else "" for before, name in zip(["", *names], names, strict=False)]
