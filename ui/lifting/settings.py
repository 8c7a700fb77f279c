"""What the Lifting page can be set to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from core.campaign.characters import CHARACTER_PREFIX
from core.capacity.amounts import NOISE, Attempt
from core.capacity.population import population
from core.dice import DiceError
from core.lifting.answer import LiftAnswer, lift_answer, matching_scores
from core.lifting.lifts import alone, together
from core.lifting.reality import Era, People, Who, figures
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from core.units import MASS
from ui.capacity.settings import CapacitySettings, Wording
from ui.kit.choices import Absent, Choice, Switch, Text
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import measure
from ui.kit.numbers import Number
from ui.kit.settings import Control, Setting
from ui.kit.text import amount, decimals_for, number, quoted, rounded_down

PEOPLE: dict[Who, str] = {
    "adults": "Adults",
    "men": "Men",
    "women": "Women",
    "lifters": "Competitive lifters",
    "male-lifters": "Male competitive lifters",
    "female-lifters": "Female competitive lifters",
}
OVERHEAD = "▲ overhead"
_WORDING = Wording(
    "Heaviest lift",
    "lifts",
    "more than {} of {} can lift",
    "less than {} of {} can lift",
    "strong",
    "weak",
    "are stronger",
    "are weaker",
)


@dataclass(frozen=True)
class ScoreRoll(Text):
    """Blank means the game's own roll, shown as the placeholder. It is kept only if a new game's roll is the same."""

    def inherit(self, before: Self, value: str) -> str:
        return value if before.placeholder == self.placeholder else ""


def _roll(settings: "LiftingSettings") -> ScoreRoll:
    return ScoreRoll(
        "Roll for scores",
        placeholder=settings.entry.rule.scores if settings.entry else "",
        help="How Strength is spread over your game's people, such as 3d6, or 4d6kh3 for the best three of four.",
    )


def _training(settings: "LiftingSettings") -> Number:
    usual = round(100 * People(settings.people, settings.era).share_who_train, 1)
    return Number("Share who train", usual, 0, 100, unit="%", slider=(0, 100))


def _carried(settings: "LiftingSettings") -> Control[str]:
    if len(settings.pc) < 2:
        return Absent("")
    names = {CHARACTER_PREFIX + name: name for name in settings.characters}
    return Choice("Who needs carrying?", names, list(names)[-1])


def _weight(label: str, heaviest_kg: float, default: tuple[float, float]) -> Setting[float]:
    return Setting(
        lambda s: measure(
            label,
            MASS,
            s.units,
            limits_si=(0, heaviest_kg),
            default=default,
            step=(5, 10),
            slider=((0, 300), (0, 600)),
        )
    )


class LiftingSettings(CapacitySettings):
    rule_type = LiftingRule
    dimension = MASS

    system = your_game(LiftingRule)
    variant = your_variant(LiftingRule)
    compare = compared_games(LiftingRule, "dnd-3.5", "gurps-4e", "savage-worlds", "shadowrun-5e")
    traits = Setting(lambda s: s.traits_for(s.entry.rule.character if s.entry else {}, sliders=("strength",)))
    roll = Setting(_roll)
    people = Setting(Choice[Who]("Real people", PEOPLE, "adults"))
    era = Setting(
        lambda s: Choice[Era]("Figures from", {id: era.label for id, era in figures().eras.items()}, "today")
    )
    training = Setting(_training)
    linear = Setting(Switch("Linear scale", help="On the usual scale, equal gaps are equal ratios."))
    readings = Setting(Switch("Show every variant of each rule"))
    weight = _weight("Weight to lift", 1e6, (100, 200))
    deadlift = _weight("I deadlift", 1000, (140, 300))
    carried = Setting(_carried)

    @cached_property
    def entry(self) -> GameRule[LiftingRule] | None:
        return self.yours(LiftingRule)

    @cached_property
    def real(self) -> People:
        usual = People(self.people, self.era)
        unmoved = usual.compete or self.training == self.controls["training"].default
        return usual if unmoved else usual.with_share_who_train(self.training / 100)

    @cached_property
    def result(self) -> LiftAnswer:
        return lift_answer(self.entry.rule if self.entry else None, self.traits, self.real)

    @cached_property
    def rulings(self) -> object:
        if self.entry is None:
            return None
        rule, party = self.entry.rule, list(self.party.values())
        attempts = [*(alone(rule, each) for each in (self.traits, *party)), together(rule, party)]
        scores = matching_scores(self.population(self.entry), self.deadlift_kg, self.real)
        return [attempt.chance(self.weight_kg) for attempt in attempts], scores

    @property
    def real_name(self) -> str:
        return PEOPLE[self.people].lower()

    @property
    def wording(self) -> Wording:
        return _WORDING

    @property
    def real_tag(self) -> str:
        return "measured" if self.real.compete else "model"

    @property
    def real_source(self) -> str:
        source = (
            "OpenPowerlifting, 2024"
            if self.real.compete
            else "a model, from body weights and strength standards"
        )
        return f"Reality is the deadlift: {source}."

    @property
    def record(self) -> tuple[str, float]:
        sex = next(iter(self.real.sexes))
        return f"{sex.capitalize()}'s record", figures().records[sex].kg

    def caveats(self, entry: GameRule[LiftingRule]) -> list[str]:
        return [OVERHEAD if entry.rule.overhead_only else "", "unofficial" if entry.rule.unofficial else ""]

    @property
    def model_controls(self) -> tuple[str, ...]:
        """The model's controls. Competitive lifters are measured, so they have none."""
        return () if self.real.compete else ("era", "training")

    @cached_property
    def roll_fault(self) -> str:
        """Why the visitor's roll for scores cannot be used. Empty if it can."""
        try:
            if self.entry:
                population(self.entry.rule, self.roll.strip())
        except DiceError as error:
            return (
                f"The roll {quoted(self.roll)} cannot be used, so the usual scores are shown. {error.message}"
            )
        return ""

    def own_roll(self, entry: GameRule[LiftingRule]) -> str:
        """The visitor's roll for scores, if it works and this is their game."""
        return self.roll.strip() if entry == self.entry and not self.roll_fault else ""

    @property
    def party(self) -> dict[str, dict[str, int]]:
        """Each member's traits, or else your character's."""
        return self.members or {"Your character": self.traits}

    @property
    def weight_kg(self) -> float:
        return MASS.to_si(float(self.weight), self.units)

    @property
    def deadlift_kg(self) -> float:
        return MASS.to_si(float(self.deadlift), self.units)

    def _weight_decimals(self, attempts: Sequence[Attempt]) -> int:
        def chances(weight: float) -> list[float]:
            return [attempt.chance(MASS.to_si(weight, self.units)) for attempt in attempts]

        return decimals_for(float(self.weight), chances)

    def weight_text(self, *attempts: Attempt) -> str:
        """The weight to lift, with enough decimals that the printed weight gives these attempts the same chances."""
        return amount(self.weight, self.unit, self._weight_decimals(attempts))

    def _rounded_limit(self, attempt: Attempt) -> tuple[float, int]:
        """The typical lift rounded down, and its decimals.

        One decimal is usual. It takes more if the limit would otherwise print below a chosen weight that it lifts.
        """
        limit = self.shown(attempt.typical)
        between = rounded_down(limit) < self.weight <= limit * (1 + NOISE)
        decimals = self._weight_decimals([attempt]) if between else 1
        return rounded_down(limit, decimals), decimals

    def attempt_number(self, attempt: Attempt) -> str:
        return number(*self._rounded_limit(attempt))

    def attempt_text(self, attempt: Attempt) -> str:
        limit, decimals = self._rounded_limit(attempt)
        return amount(limit, self.unit, decimals)
