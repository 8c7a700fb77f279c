"""What the Running page can be set to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from core.capacity.amounts import Character, typical_amounts
from core.rules.running import RunningRule
from core.running.chase import Chase, chase
from core.units import LENGTH, ROAD_SPEED
from ui.capacity.settings import Wording
from ui.kit.choices import Absent, Switch
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import measure
from ui.kit.numbers import Number
from ui.kit.settings import Control, Setting
from ui.kit.text import amount, number, rounded_down
from ui.movement.settings import MovementSettings, rule_traits, sexes

_WORDING = Wording(
    "Sprint",
    "sprints at",
    "faster than {} of {}",
    "slower than {} of {}",
    "fast",
    "slow",
    "are faster",
    "are slower",
)
_COUNTS_IN_TENS = 20  # a score whose average is this high is a speed in feet


@dataclass(frozen=True)
class Pursuer(Number):
    """It follows a change of game only to one with the same score."""

    def inherit(self, before: Self, value: float) -> float:
        return super().inherit(before, value) if before.label == self.label else self.default


def _pursuer(settings: "RunningSettings") -> Control[float]:
    if settings.entry is None:
        return Absent(0)
    trait = settings.entry.rule.score_trait
    faster = min(trait.default + (10 if trait.default >= _COUNTS_IN_TENS else 1), trait.max)
    return Pursuer(f"Pursuer's {trait.label}", faster, trait.min, trait.max, whole=True, unit=trait.unit)


class RunningSettings(MovementSettings):
    rule_type = RunningRule
    dimension = ROAD_SPEED

    system = your_game(RunningRule)
    variant = your_variant(RunningRule)
    compare = compared_games(RunningRule, "dnd-3.5", "pathfinder-2e", "gurps-4e", "savage-worlds")
    traits = rule_traits(slider=False)
    pursuer = Setting(_pursuer)
    lead = Setting(
        lambda s: measure(
            "Head start",
            LENGTH,
            s.units,
            limits_si=(0, 10_000),
            default=(20, 60),
            step=(1, 5),
            slider=((0, 150), (0, 500)),
        )
    )
    people = sexes()
    readings = Setting(Switch("Show every variant of each rule"))

    @property
    def sample_id(self) -> str:
        return "sprint"

    @property
    def wording(self) -> Wording:
        return _WORDING

    @property
    def length_unit(self) -> str:
        return LENGTH.unit(self.units)

    @property
    def lead_text(self) -> str:
        return amount(self.lead, self.length_unit, 4)

    def chase(self, rule: RunningRule, quarry: Character, score: int | None = None) -> Chase:
        """By the chosen pursuer, or by one with another `score`."""
        pursuer = {rule.score_name: int(self.pursuer) if score is None else score}
        return chase(rule, quarry, pursuer, LENGTH.to_si(float(self.lead), self.units))

    @cached_property
    def rulings(self) -> object:
        runners = self.traits, *self.members.values()
        return [self.chase(self.entry.rule, each).caught.tolist() for each in runners] if self.entry else None

    def in_a_round(self, rule: RunningRule, speed: float) -> float:
        """The distance in the reader's units, rounded down."""
        return rounded_down(LENGTH.from_si(float(speed) * rule.round_seconds, self.units))

    def columns(self, rule: RunningRule, characters: Sequence[Character]) -> dict[str, list[str]]:
        speeds = typical_amounts(rule, characters, rule.sprint).tolist()
        return {
            f"Flat out, a round ({self.length_unit})": [
                number(self.in_a_round(rule, each)) for each in speeds
            ],
            f"Speed ({self.unit})": [self.limit_number(each) for each in speeds],
            "100 m takes (s)": [number(100 / each, pad=True) if each else "–" for each in speeds],
        }
