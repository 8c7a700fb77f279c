"""What the Breath page can be set to."""

from collections.abc import Sequence
from functools import cached_property

from core.breath.drowning import Swim, stage_formulas, swim
from core.capacity.amounts import Character, typical_amounts
from core.rules.breath import BreathRule
from core.units import LENGTH, TIME
from ui.capacity.settings import Wording
from ui.kit.choices import Choice, Switch
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import measure
from ui.kit.settings import Setting
from ui.kit.text import amount, number, rounded_down
from ui.movement.settings import MovementSettings, rule_traits

_WORDING = Wording(
    "Breath held",
    "holds their breath for",
    "longer than {} of {}",
    "less time than {} of {}",
    "long",
    "short",
    "hold their breath longer",
    "run out of breath sooner",
)
_SECONDS_UP_TO = 120


def duration(seconds: float) -> str:
    """Whole seconds, with minutes from two up.

    >>> duration(90).split(), duration(126).split()
    (['90', 's'], ['2', 'min', '6', 's'])
    """
    if seconds < _SECONDS_UP_TO:
        return amount(seconds, "s", 0)
    minutes, rest = divmod(round(seconds), 60)
    return amount(minutes, "min") + (f" {amount(rest, 's')}" if rest else "")


class BreathSettings(MovementSettings):
    rule_type = BreathRule
    dimension = TIME

    system = your_game(BreathRule)
    variant = your_variant(BreathRule)
    compare = compared_games(BreathRule, "dnd-3.5", "pathfinder-2e", "gurps-4e", "savage-worlds")
    traits = rule_traits(slider=True)
    water = Setting(Choice("Real people's water", {"warm": "Warm", "cold": "Cold"}, "warm", style="buttons"))
    length = Setting(
        lambda s: measure(
            "Length of the swim",
            LENGTH,
            s.units,
            limits_si=(0, 10_000),
            default=(30, 100),
            step=(1, 5),
            slider=((0, 150), (0, 500)),
        )
    )
    readings = Setting(Switch("Show every variant of each rule"))

    @property
    def sample_id(self) -> str:
        return self.water

    @property
    def wording(self) -> Wording:
        return _WORDING

    def limit_text(self, value: float) -> str:
        return duration(rounded_down(float(value), 0))

    def real_text(self, value: float) -> str:
        return duration(float(value))

    def swim(self, rule: BreathRule, character: Character) -> Swim | None:
        return swim(rule, character, LENGTH.to_si(float(self.length), self.units))

    @cached_property
    def rulings(self) -> object:
        swimmers = self.traits, *self.members.values()
        return [self.swim(self.entry.rule, each) for each in swimmers] if self.entry else None

    def columns(self, rule: BreathRule, characters: Sequence[Character]) -> dict[str, list[str]]:
        unit = "s" if rule.round_seconds == 1 else "rounds"
        hold, awake, alive = stage_formulas(rule)
        formulas = {"Breath held": hold, **({"Awake": awake} if rule.awake else {}), "Alive": alive}
        return {
            f"{heading} ({unit})": [
                number(rule.from_si(each)) for each in typical_amounts(rule, characters, formula).tolist()
            ]
            for heading, formula in formulas.items()
        }
