"""What the Jumping page can be set to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from core.capacity.amounts import Character, typical_amounts
from core.rules.jumping import JumpingRule
from core.units import LENGTH
from ui.capacity.settings import Wording
from ui.kit.choices import Choice, Switch
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import Measure, measure
from ui.kit.settings import Setting
from ui.kit.text import amount, decimals_for
from ui.movement.settings import MovementSettings, rule_traits, sexes

JUMPS = {
    "long": "Running long",
    "standing-long": "Standing long",
    "high": "Running high",
    "standing-high": "Standing high",
}
# For each jump, the gap that the page opens on and the slider's end, in metres and in feet.
_GAPS = {
    "long": ((3, 10), (10, 30)),
    "standing-long": ((1.5, 5), (5, 15)),
    "high": ((0.9, 3), (3, 10)),
    "standing-high": ((0.3, 1), (1.5, 5)),
}
_ACROSS = Wording(
    "",
    "jumps",
    "farther than {} of {}",
    "shorter than {} of {}",
    "far",
    "short",
    "jump farther",
    "jump less far",
)
_UP = Wording(
    "", "jumps up", "higher than {} of {}", "lower than {} of {}", "high", "low", "jump higher", "jump lower"
)


@dataclass(frozen=True)
class Gap(Measure):
    """A width means nothing as a height, so it starts afresh."""

    def inherit(self, before: Self, value: float) -> float:
        return super().inherit(before, value) if before.label == self.label else self.default


def _gap(settings: "JumpingSettings") -> Gap:
    default, (metres, feet) = _GAPS[settings.jump]
    usual = measure(
        "Height to clear" if settings.is_upward else "Gap",
        LENGTH,
        settings.units,
        limits_si=(0, 1000),
        default=default,
        step=(0.05, 0.25) if settings.is_upward else (0.1, 0.5),
        slider=((0, metres), (0, feet)),
    )
    return Gap(**vars(usual))


class JumpingSettings(MovementSettings):
    rule_type = JumpingRule
    dimension = LENGTH

    system = your_game(JumpingRule)
    variant = your_variant(JumpingRule)
    compare = compared_games(JumpingRule, "dnd-3.5", "pathfinder-2e", "gurps-4e")
    traits = rule_traits(slider=False)
    jump = Setting(Choice("Jump", JUMPS, "long"))
    gap = Setting(_gap)
    drop = Setting(
        lambda s: measure("Drop if they miss", LENGTH, s.units, limits_si=(0, 3000), default=(10, 30))
    )
    people = sexes()
    readings = Setting(Switch("Show every variant of each rule"))

    @property
    def is_upward(self) -> bool:
        return self.jump.endswith("high")

    @property
    def is_running(self) -> bool:
        return not self.jump.startswith("standing")

    @property
    def sample_id(self) -> str:
        return self.jump.replace("-", "_")

    def formula(self, rule: JumpingRule) -> str:
        return rule.formulas.get(self.sample_id, "")

    @property
    def wording(self) -> Wording:
        manner = "" if self.is_running else "from standing"
        return replace(_UP if self.is_upward else _ACROSS, amount=f"{JUMPS[self.jump]} jump", manner=manner)

    @property
    def decimals(self) -> int:
        return 2 if self.units == "metric" else 1

    @property
    def gap_m(self) -> float:
        return LENGTH.to_si(float(self.gap), self.units)

    @property
    def jumpers(self) -> dict[str, Character]:
        return dict(self.members) if self.is_party else {self.subject: self.traits}

    def _chances(self, gap: float, characters: Sequence[Character]) -> list[float]:
        entry, metres = self.ruled, LENGTH.to_si(gap, self.units)
        return [self.attempt(entry, each).chance(metres) for each in characters] if entry else []

    @cached_property
    def chances(self) -> dict[str, float]:
        """That each of `jumpers` clears the gap. It is empty without a rule."""
        return dict(
            zip(self.jumpers, self._chances(float(self.gap), list(self.jumpers.values())), strict=False)
        )

    @cached_property
    def rulings(self) -> object:
        return self._chances(float(self.gap), [self.traits, *self.members.values()])

    @cached_property
    def gap_text(self) -> str:
        """With enough decimals that the printed gap has the same chances."""
        jumpers = list(self.jumpers.values())
        return amount(
            self.gap, self.unit, decimals_for(float(self.gap), lambda gap: self._chances(gap, jumpers))
        )

    def columns(self, rule: JumpingRule, characters: Sequence[Character]) -> dict[str, list[str]]:
        return {
            f"{JUMPS[key.replace('_', '-')]} ({self.unit})": [
                self.limit_number(each) for each in typical_amounts(rule, characters, formula)
            ]
            for key, formula in rule.formulas.items()
        }
