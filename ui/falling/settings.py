"""What the Falling page can be set to."""

from functools import cached_property

from core.atmosphere import HIGHEST_M as HIGHEST_AIR_M
from core.falling import reality
from core.falling.answer import FallAnswer, Impact, PartyRisk, fall_answer, impact, party_risk
from core.falling.curves import death_at
from core.falling.fates import HIGHEST_M, Fall, damage, outcome
from core.rules.base import default_values
from core.rules.falling import Age, FallingRule, Surface
from core.rules.games import GameRule
from core.units import LENGTH, MASS, Floats
from ui.kit.choices import Choice, Switch
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import measure
from ui.kit.numbers import Number
from ui.kit.party import WhoSettings
from ui.kit.settings import Setting
from ui.kit.text import amount, decimals_for, number, rounded_up

SURFACES: dict[Surface, str] = {
    "hard": "Hard ground",
    "grass": "Grass",
    "soft": "Mud or sand",
    "water": "Deep water",
}
AGES: dict[Age, str] = {"adult": "Adult", "elderly": "Elderly", "child": "Child or acrobat"}
Case = tuple[GameRule[FallingRule], Fall]


class FallingSettings(WhoSettings):
    system = your_game(FallingRule)
    variant = your_variant(FallingRule)
    compare = compared_games(FallingRule, "gurps-4e", "shadowrun-5e", "coc-7e", "savage-worlds")
    height = Setting(
        lambda s: measure(
            "Height", LENGTH, s.units, limits_si=(0, HIGHEST_M), default=(10, 30), slider=((0, 40), (0, 150))
        )
    )
    traits = Setting(lambda s: s.traits_for(s.entry.rule.victim if s.entry else {}))
    surface = Setting(Choice[Surface]("Lands on", SURFACES, "hard"))
    age = Setting(Choice[Age]("Age", AGES, "adult"))
    unaided = Setting(
        Switch("Nobody helps", help="Also counts those who bleed out or fail their death saves.")
    )
    readings = Setting(Switch("Show every variant of each rule"))
    chance = Setting(Number("Chance", 25, 0, 100, unit="%", slider=(0, 100)))
    drops = Setting(Number("Knocks out at least", 50, 0, 100, step=5, unit="%"))
    kills = Setting(Number("Kills at most", 5, 0, 100, unit="%"))
    posture = Setting(
        lambda s: Choice(
            "Posture", {id: posture.label for id, posture in reality.figures().postures.items()}, "spread"
        )
    )
    mass = Setting(lambda s: measure("Mass", MASS, s.units, limits_si=(1, 1000), default=(70, 154)))
    altitude = Setting(
        lambda s: measure(
            "Altitude", LENGTH, s.units, limits_si=(0, HIGHEST_AIR_M), default=(0, 0), step=(500, 1000)
        )
    )

    @cached_property
    def entry(self) -> GameRule[FallingRule] | None:
        return self.yours(FallingRule)

    @property
    def height_m(self) -> float:
        return LENGTH.to_si(float(self.height), self.units)

    @cached_property
    def top_m(self) -> float:
        """The end of the height slider, where the charts end too."""
        slider = self.controls["height"]
        assert isinstance(slider, Number)
        return LENGTH.to_si(float(slider.span(self.height)[1]), self.units)

    @cached_property
    def height_text(self) -> str:
        """The chosen height, with enough decimals that the printed height gets the same ruling."""

        def ruling(height: float) -> object:
            if self.entry is None:
                return None
            at = self.entry.rule, LENGTH.to_si(height, self.units)
            return [outcome(*at, fall) for fall in self.falls], damage(*at, self.your_fall).mean

        return amount(self.height, self.unit, decimals_for(float(self.height), ruling))

    @cached_property
    def average_fall(self) -> Fall:
        return Fall(surface=self.surface, age=self.age, unaided=self.unaided)

    @cached_property
    def your_fall(self) -> Fall:
        is_usual = self.traits == default_values(self.rule_traits)
        return self.average_fall if is_usual else self.average_fall.of(self.traits)

    @cached_property
    def party(self) -> dict[str, Fall]:
        return {name: self.average_fall.of(traits) for name, traits in self.members.items()}

    @property
    def falls(self) -> tuple[Fall, ...]:
        """One for each victim whom the answer is about."""
        return tuple(self.party.values()) if self.is_party else (self.your_fall,)

    @cached_property
    def risk(self) -> PartyRisk:
        assert self.entry, "only a game with a rule puts anybody at risk"
        return party_risk(self.entry.rule, self.height_m, self.falls)

    @cached_property
    def cases(self) -> list[Case]:
        """Your character in your game, then an average person in each of the others."""
        yours = [(self.entry, self.your_fall)] if self.entry else []
        return yours + [(entry, self.average_fall) for entry in self.others(FallingRule)]

    @cached_property
    def deaths(self) -> list[float]:
        """Each case's chance of death from the chosen height."""
        return [death_at(entry.rule, self.top_m, fall, self.height_m) for entry, fall in self.cases]

    @cached_property
    def result(self) -> FallAnswer:
        return fall_answer(self.entry.rule if self.entry else None, self.height_m, self.your_fall)

    @cached_property
    def rulings(self) -> object:
        if self.entry is None or (ruling := self.result.ruling) is None:
            return None
        party = [outcome(self.entry.rule, self.height_m, fall) for fall in self.party.values()]
        return damage(self.entry.rule, self.height_m, self.your_fall).mean, ruling.outcome, party

    @cached_property
    def impact(self) -> Impact:
        mass_kg = MASS.to_si(float(self.mass), self.units)
        return impact(self.height_m, self.posture, mass_kg, LENGTH.to_si(float(self.altitude), self.units))

    @property
    def chance_text(self) -> str:
        """The chance that a pit must reach, such as “a chance of 25% or more”."""
        if self.chance == 0:
            return "any chance"
        wanted = f"a chance of {number(self.chance, 9)}%"
        return f"{wanted} or more" if self.chance < 100 else wanted

    @property
    def unit(self) -> str:
        return LENGTH.unit(self.units)

    def shown(self, metres: Floats) -> Floats:
        return LENGTH.from_si(metres, self.units)

    def first_height(self, metres: float) -> float:
        """A threshold in the reader's units, rounded up so that the printed height still reaches it."""
        return rounded_up(self.shown(metres))

    def length(self, metres: float, decimals: int = 1) -> str:
        return amount(self.shown(metres), self.unit, decimals)
