"""What the Missiles page can be set to."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, Literal, Self

from core.atmosphere import HIGHEST_M as HIGHEST_AIR_M
from core.missiles.answer import FirearmAnswer, GameAnswer, MissileAnswer, RangeTooLong, answer, game_answer
from core.missiles.grading import USUAL_ARCHER
from core.missiles.launchers import Conditions
from core.missiles.reach import SLACK
from core.missiles.reality import Projectile, reality
from core.missiles.scene import Launcher, Obstacle, Scene
from core.missiles.shooter import Armed, Shooter
from core.missiles.weapons import Armament
from core.rules.base import Trait
from core.rules.games import GameRule, entries
from core.rules.missiles import MissileRule
from core.units import IN_SI, LENGTH, ROAD_SPEED, convert
from ui.kit.caching import cache_ignoring
from ui.kit.choices import Absent, Choice, Switch
from ui.kit.games import compared_games, your_game, your_variant
from ui.kit.measures import Measure, measure
from ui.kit.numbers import Number, round_up
from ui.kit.party import WhoSettings
from ui.kit.settings import Control, Link, Setting
from ui.kit.text import amount, rounded_down
from ui.kit.traits import Traits
from ui.missiles.controls import Ceiling, StatureHeight, WeaponChoice

JUST_A_RANGE = "range"
FARTHEST_M = 5000
SPEEDS = {"real": "The real weapon's", "game": "As fast as your game's range implies"}
OBSTACLES = {"none": "Nothing", "ally": "An ally", "wall": "A wall"}
_OBSTACLE_HEIGHTS = {"ally": (1.8, 6), "wall": (3, 10)}
_REAL = reality()
# Most views do not depend on the distance. The obstacle's default distance does, so it is ignored too.
at_any_distance = cache_ignoring("distance", "obstacle_distance")


def _length(settings: "MissileSettings", label: str, **options: Any) -> Measure:
    return measure(label, LENGTH, settings.units, **options)


def _only(
    wanted: Callable[["MissileSettings"], bool], control: Callable[["MissileSettings"], Control[Any]]
) -> Setting[Any]:
    return Setting(lambda s: control(s) if wanted(s) else Absent())


def _weapon(settings: "MissileSettings") -> Choice[str]:
    listed = settings.entry.rule.weapons if settings.entry else {}
    options = {id: _REAL.weapons[id].name for id in listed}
    options |= {id: f"Real {projectile.name.lower()}" for id, projectile in _REAL.projectiles.items()}
    options[JUST_A_RANGE] = "Just a range"
    usual = "javelin" if "javelin" in listed else next(iter(options))
    twins = {projectile for id in listed if (projectile := _REAL.weapons[id].projectile)}
    return WeaponChoice("Weapon", options, usual, twins=twins)


def _traits(settings: "MissileSettings") -> Traits:
    return settings.traits_for(
        _archers_traits(settings.entry.rule, settings.archer) if settings.entry else {}
    )


@lru_cache(maxsize=64)
def _archers_traits(rule: MissileRule, archer: str) -> dict[str, Trait]:
    usual = rule.traits_of(archer)
    return {
        name: trait.model_copy(update={"default": usual.get(name, trait.default)})
        for name, trait in rule.traits.items()
    }


def _distance(settings: "MissileSettings") -> Measure:
    farthest = max(settings.range_m, settings.armament.game_range_m or 0)
    metric, imperial = ((0, round_up(1.2 * convert(farthest, "m", unit) + 1)) for unit in ("m", "ft"))
    return _length(
        settings, "Distance", limits_si=(0, FARTHEST_M), default=(25, 80), slider=(metric, imperial)
    )


def _ceiling(settings: "MissileSettings") -> Ceiling:
    help = "Measured from the shooter's floor. Leave it blank outdoors."
    return Ceiling(
        **vars(_length(settings, "Ceiling", limits_si=(0, 3000), default=(math.inf,) * 2, help=help))
    )


def _stature(
    settings: "MissileSettings", label: str, point: Literal["launch_ft", "target_ft"]
) -> StatureHeight:
    unit = LENGTH.unit(settings.units)
    presets = {
        each.name: convert(float(getattr(each, point)), "ft", unit) for each in _REAL.statures.values()
    }
    usual = presets[_REAL.statures["human"].name]
    help = "Above their own floor. Pick a creature, or type any height."
    plain = _length(settings, label, limits_si=(0, 100), default=(usual, usual), help=help)
    return StatureHeight(**vars(plain), presets=presets)


def _dive(settings: "MissileSettings") -> Measure:
    # By default the flier is just in range a round before it strikes, as the blog's roc is.
    range_m = settings.armament.shortcut_range_m(settings.drag)
    metric, imperial = (
        max(step * round(0.45 * convert(range_m, "m", unit) / step), step)
        for unit, step in (("m", 1), ("ft", 20))
    )
    return _length(settings, "Dive per round", limits_si=(1, 1500), default=(metric, imperial), step=(5, 10))


class MissileSettings(WhoSettings):
    usual_person = "A typical character"

    system = your_game(MissileRule)
    variant = your_variant(MissileRule)
    compare = compared_games(MissileRule, "dnd-5e", "dnd-3.5", "adnd-1e", "gurps-4e", "pathfinder-2e")
    archer = Setting(
        Choice("Archer", {id: each.name for id, each in _REAL.archery.archers.items()}, USUAL_ARCHER)
    )
    size = Setting(Choice("Target's size", {id: each.name for id, each in _REAL.sizes.items()}, "medium"))
    traits = Setting(_traits)
    weapon = Setting(_weapon)
    range = _only(
        lambda s: s.weapon == JUST_A_RANGE,
        lambda s: _length(
            s,
            "Maximum range",
            limits_si=(1, 3000),
            default=(24, 80),
            step=(5, 10),
            help="On open level ground.",
        ),
    )
    missile = _only(
        lambda s: s.weapon == JUST_A_RANGE,
        lambda _: Choice(
            "Flies like", {id: each.name for id, each in _REAL.projectiles.items()}, "thrown-axe"
        ),
    )
    speed = _only(
        lambda s: s.weapon in _REAL.weapons and not _REAL.is_firearm(s.weapon),
        lambda _: Choice(
            "Launch speed",
            SPEEDS,
            "real",
            help="The second is Joe Nuttall's model: the speed that just carries the game's longest range.",
        ),
    )
    drag = Setting(Switch("Air drag", True))
    distance = Setting(_distance)
    elevation = Setting(
        lambda s: _length(
            s,
            "Target above (+) or below (−)",
            limits_si=(-3000, 3000),
            default=(0, 0),
            slider=((-30, 30), (-100, 100)),
        )
    )
    ceiling = Setting(_ceiling)
    launch_height = Setting(lambda s: _stature(s, "Launch height", "launch_ft"))
    target_height = Setting(lambda s: _stature(s, "Target height", "target_ft"))
    obstacle: Setting[Any] = Setting(Choice("In the way", OBSTACLES, "none"))
    obstacle_distance = _only(
        lambda s: s.obstacle != "none",
        lambda s: _length(
            s, f"Distance to {s.obstacle}", limits_si=(0, FARTHEST_M), default=(s.distance / 2,) * 2
        ),
    )
    obstacle_height = _only(
        lambda s: s.obstacle != "none",
        lambda s: _length(
            s, f"Height of {s.obstacle}", limits_si=(0, 3000), default=_OBSTACLE_HEIGHTS[s.obstacle]
        ),
    )
    wind = Setting(
        lambda s: measure(
            "Tail wind",
            ROAD_SPEED,
            s.units,
            limits_si=(-40, 40),
            default=(0, 0),
            step=(5, 5),
            slider=((-100, 100), (-60, 60)),
            help="A head wind is negative. Wind needs air drag.",
        )
    )
    altitude = Setting(
        lambda s: _length(s, "Altitude", limits_si=(0, HIGHEST_AIR_M), default=(0, 0), step=(500, 1000))
    )
    gravity = Setting(
        Number("Gravity", 1, 0.1, 5, step=0.1, unit="g", help="The Moon has 0.17, and Mars 0.38.")
    )
    whole_reach = Setting(Switch("Zoom out to all that is in reach"))
    dive = Setting(_dive)

    @classmethod
    def from_link(cls, link: Link, **given: Any) -> tuple[Self, list[str]]:
        """A link that gives a range needs no weapon."""
        return super().from_link({"weapon": [JUST_A_RANGE], **link} if "range" in link else link, **given)

    @cached_property
    def entry(self) -> GameRule[MissileRule] | None:
        return self.yours(MissileRule)

    @cached_property
    def every_entry(self) -> list[GameRule[MissileRule]]:
        return list(entries(self.games, MissileRule).values())

    @cached_property
    def armament(self) -> Armament:
        rule = self.entry.rule if self.entry else None
        if self.weapon == JUST_A_RANGE:
            return Armament(self.missile, rule, self.traits, typed_range_m=self.metres(self.range))
        return Armament(self.weapon, rule, self.traits, at_game_speed=self.speed == "game")

    @property
    def projectile(self) -> Projectile:
        return self.armament.projectile

    @cached_property
    def range_m(self) -> float:
        return self.armament.range_m(self.drag)

    @property
    def conditions(self) -> Conditions:
        wind = ROAD_SPEED.to_si(float(self.wind), self.units)
        return Conditions(self.drag, wind, self.metres(self.altitude), self.gravity)

    @cached_property
    def launcher(self) -> Launcher:
        """Raises TooFarError where `answer` is `RangeTooLong`."""
        return self.armament.launcher(self.conditions)

    @cached_property
    def answer(self) -> MissileAnswer | FirearmAnswer | RangeTooLong:
        return answer(self.armament, self.conditions, self.scene, self.size)

    @cached_property
    def party(self) -> dict[str, GameAnswer]:
        """The game's ruling for each member. Empty if it has no rule for the weapon."""
        attacks = {
            name: replace(self.armament, traits=traits).attack(self.size, self.drag, self.scene.headroom_m)
            for name, traits in self.members.items()
        }
        return {name: game_answer(attack, self.scene) for name, attack in attacks.items() if attack}

    @cached_property
    def rulings(self) -> object:
        if isinstance(found := self.answer, RangeTooLong):
            return None
        ruled = (game := found.game) and (game.spoken, game.chance, game.damage_shift)
        if isinstance(found, FirearmAnswer):
            return ruled
        return found.shot.verdict, found.shot.best and found.shot.best[0], ruled

    @cached_property
    def heights(self) -> Scene:
        """The scene without its distances or its obstacle."""
        elevation, launch, target = map(self.metres, (self.elevation, self.launch_height, self.target_height))
        ceiling = self.ceiling if math.isinf(self.ceiling) else self.metres(self.ceiling)
        return Scene(0.0, elevation, launch, target, ceiling)

    @cached_property
    def scene(self) -> Scene:
        scene = replace(self.heights, distance_m=self.metres(self.distance))
        if self.obstacle == "none":
            return scene
        obstacle = Obstacle(
            self.metres(self.obstacle_distance), self.metres(self.obstacle_height), self.obstacle
        )
        return replace(scene, obstacle=obstacle)

    @cached_property
    def shooter(self) -> Shooter:
        return Shooter(self.every_entry, self.entry, self.traits, self.archer, self.size)

    @property
    def shortcuts(self) -> Armed:
        return self.shooter.by_shortcuts(self.armament.shortcut_range_m(self.drag))

    @cached_property
    def unit(self) -> str:
        return LENGTH.unit(self.units)

    def metres(self, length: float) -> float:
        return LENGTH.to_si(float(length), self.units)

    def shown(self, metres: Any) -> Any:
        """Lengths in the reader's unit."""
        return LENGTH.from_si(metres, self.units)

    def length(self, metres: float, decimals: int = 1) -> str:
        shown = round(float(metres) / IN_SI[self.unit], 9)
        return amount(shown, self.unit, _places(shown, decimals))

    def shown_at_most(self, metres: float, decimals: int = 0) -> float:
        """An upper limit in the reader's unit, rounded down, so that typing it back stays within it."""
        shown = float(metres) / IN_SI[self.unit]
        # A solved range of 79.99999 is 80, and the flight allows as much.
        return rounded_down(shown + SLACK * abs(shown), _places(shown, decimals))

    def at_most(self, metres: float, decimals: int = 1) -> str:
        return amount(self.shown_at_most(metres, decimals), self.unit, max(decimals, 2))

    def at_least(self, metres: float, decimals: int = 1) -> str:
        """A lower limit, rounded up."""
        return amount(-self.shown_at_most(-metres, decimals), self.unit, max(decimals, 2))


def _places(shown: float, decimals: int) -> int:
    return max(decimals, 2) if abs(shown) < 1 else decimals
