"""The units that a game's own books use."""

from functools import lru_cache
from statistics import mode

from core.rules.games import RULE_TYPES, Game
from core.units import LENGTH, MASS, Units


@lru_cache(maxsize=256)
def own_units(game: Game) -> Units | None:
    """Those of most of its rules. None if no rule has a unit, as in a game with only a skill roll."""
    rules = (rule for topic in RULE_TYPES for rule in getattr(game, topic)[:1])
    units = [unit for rule in rules if (unit := getattr(rule, "unit", None))]
    if not units:
        return None
    return "metric" if mode(unit in (LENGTH.metric, MASS.metric) for unit in units) else "imperial"
