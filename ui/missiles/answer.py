"""The Missiles page's answer: the verdict, the flight and your game's ruling."""

import math
from typing import NamedTuple

from markupsafe import Markup
from scipy.constants import foot, pound_force

from core.missiles.arcs import Arc
from core.missiles.launchers import TooFarError
from core.missiles.reality import reality
from core.missiles.rulings import Attack, Ruling
from core.missiles.shortcuts import damage_shift
from core.missiles.shot import ArcName, Shot, solve
from core.rules.games import Entry
from core.rules.missiles import MissileRule
from core.units import convert
from ui import blocks
from ui.blocks import Figure, bold, markup
from ui.missiles.settings import JUST_A_RANGE, MissileSettings
from ui.missiles.words import ARC_NAMES, band_text, character, degrees, fate, speed_text
from ui.text import amount, percent, signed


def _energy_text(settings: MissileSettings, joules: float) -> str:
    return amount(joules, "J") if settings.units == "metric" else amount(joules / foot / pound_force, "ft·lb")


def _why_not(settings: MissileSettings, shot: Shot) -> str:
    scene, length = settings.scene, settings.length
    match shot.verdict:
        case "no headroom":
            roof, hand = length(scene.ceiling_m), length(scene.launch_height_m)
            return f"The ceiling, at {roof}, is below the launch height of {hand}. The shooter must crouch."
        case "above ceiling":
            return f"The target, {length(scene.aim_m)} up, is above the {length(scene.ceiling_m)} ceiling."
        case "too high":
            aim, top = length(scene.aim_m), length(shot.highest_m)
            return f"The target is {aim} up, and even a shot straight up stops at {top}."
        case "too far" if shot.greatest_m is not None:
            by_rule = settings.given_range_m is not None and settings.weapon != JUST_A_RANGE
            too_far = f"The target is {length(scene.distance_m - shot.greatest_m)} too far"
            return too_far + (", at the launch speed that the game's range implies." if by_rule else ".")
        case "too far":
            return "The wind blows every shot back before it gets there."
        case "ceiling":
            cut = f"from {length(shot.open_sky_m or 0)} to {length(shot.greatest_m or 0)}"
            return f"The ceiling is too low: it cuts the range {cut}."
        case "obstacle" if len(shot.arcs) > 1:
            return f"The {settings.obstacle} blocks the low arc, and the high arc {fate(settings, shot.arcs[-1][1])}."
        case "obstacle":
            return f"The {settings.obstacle} blocks the only arc that would get there."
    return "The wind carries every shot at full speed past the target."


def _verdict(settings: MissileSettings, shot: Shot) -> Markup:
    if shot.verdict == "point blank":
        return markup("{} The target is at the launch point, so nothing needs to fly.", bold("Yes."))
    if shot.best is None:
        return markup("{} {}", bold("No."), _why_not(settings, shot))
    name, arc = shot.best
    effort = f"{arc.speed_m_s / settings.launcher.speed_m_s:.0%}"
    how = {
        "high": "but only on the high arc",
        "lob": f"with a soft lob over the {settings.obstacle}, at {effort} of full speed",
    }.get(name, f"at {degrees(arc.angle_deg)}")
    return markup("{} The target is in reach, {}.", bold("Yes."), how)


def _flight(settings: MissileSettings, name: ArcName, arc: Arc) -> Markup:
    """An arc's figures, which end where it does."""
    return markup(
        "The {} {} after {}, at {} with {} of energy. It peaks {} above the {}.",
        ARC_NAMES[name].lower(),
        f"{fate(settings, arc)}," if arc.stopped_by else "strikes",
        bold(amount(arc.time_s, "s", 2)),
        bold(speed_text(settings, arc.impact_m_s)),
        bold(_energy_text(settings, arc.energy_j)),
        bold(settings.length(arc.peak_m)),
        "shooter's floor" if settings.scene.elevation_m else "floor",
    )


def _ruling(settings: MissileSettings, attack: Attack, ruling: Ruling) -> Markup:
    distance = settings.length(ruling.distance_m)
    if attack.unit != settings.unit:
        distance += f" ({amount(convert(ruling.distance_m, 'm', attack.unit), attack.unit)})"
    if not math.isclose(ruling.distance_m, settings.scene.distance_m, abs_tol=0.01):
        distance = f"with the height counted, {distance}"
    where = (" indoors" if attack.indoors else " outdoors") if attack.rule.outdoor_unit else ""
    here = where or " here" * bool(attack.rule.shortcuts)
    if ruling.band is None:
        limit = settings.length(max(ruling.longest_m, 0))
        return markup("{} is {}. The limit{} is {}.", distance, bold("out of range"), here, limit)
    effects = band_text(ruling.band) + ", half damage" * ruling.half_damage
    if attack.rule.shortcuts and (shift := damage_shift(attack, -settings.scene.elevation_m)):
        effects += f", {signed(shift)} damage"
    obstacle = settings.scene.obstacle
    cover = ", before any cover" if obstacle and obstacle.distance_m <= settings.scene.distance_m else ""
    given = character(attack.rule, attack.traits)
    chance = f"{percent(ruling.band.chance)} of attacks hit{cover}" + (f" ({given})" if given else "")
    return markup("{}{} is {}. {}.", distance, where, bold(effects), chance)


def _dissent(entry: Entry[MissileRule], shot: Shot, ruling: Ruling) -> str:
    """For the headline, which alone would give the opposite of the game's answer."""
    if shot.best and not ruling.band:
        return f" But {entry.name} rules it out of range."
    falls_short = shot.verdict in ("too far", "too high", "ceiling")
    return f" But {entry.name} rules it in range." if falls_short and ruling.band else ""


class _GameAnswer(NamedTuple):
    words: Markup
    figures: tuple[Figure, ...] = ()
    dissent: str = ""


def _game(settings: MissileSettings, shot: Shot) -> _GameAnswer:
    entry = settings.entry
    if entry is None:
        return _GameAnswer(markup("{}", blocks.no_rule(settings.game, "missiles", "missile")))
    if settings.weapon == JUST_A_RANGE and not entry.rule.shortcuts:
        return _GameAnswer(
            markup("{} rules by the weapon: choose one to see its ruling.", blocks.game_name(entry))
        )
    weapon = reality().weapons[settings.kind].name if settings.kind else settings.projectile.name
    if (attack := settings.this_attack(entry)) is None:
        return _GameAnswer(markup("{}: we have no range for a {}.", blocks.game_name(entry), weapon.lower()))
    ruling = attack.ruling(settings.scene.distance_m, -settings.scene.elevation_m)
    chance = percent(ruling.band.chance) if ruling.band else "No shot"
    armed = f"range {settings.length(settings.range_m, 0)}" if attack.rule.shortcuts else weapon.lower()
    words = markup("{}, {}: {}", bold(blocks.game_name(entry)), armed, _ruling(settings, attack, ruling))
    label = f"to hit in {entry.name}" + ", on our stand-in dice" * attack.rule.stand_in_dice
    figure = Figure(chance, label if ruling.band else f"in {entry.name}", entry.game.colour)
    return _GameAnswer(words, (figure,), _dissent(entry, shot, ruling))


def show_answer(settings: MissileSettings) -> None:
    shot = solve(settings.launcher, settings.scene)
    lobbed = "lob" in dict(shot.arcs)
    greatest = "None" if shot.greatest_m is None else settings.length(shot.greatest_m)
    where = "at full speed" if lobbed else "at the target's height" if shot.verdict == "too far" else "here"
    figures = [Figure(greatest, f"greatest range {where}")]
    if shot.best:
        figures.append(Figure(degrees(shot.best[1].angle_deg), "launch angle"))
    game = _game(settings, shot)
    flight = _flight(settings, *shot.main) if shot.main else ""
    still = "Wind and altitude change nothing while air drag is off."
    details = blocks.paragraphs(
        game.words, flight, still * bool(not settings.drag and (settings.wind or settings.altitude))
    )
    blocks.answer(
        _verdict(settings, shot) + game.dissent,
        [*figures, *game.figures],
        markup('<div class="rc-details">{}</div>', details),
    )


def show_too_far(settings: MissileSettings, error: TooFarError) -> None:
    wanted, limit = settings.length(error.range_m, 0), settings.length(math.floor(error.limit_m), 0)
    blocks.notice(
        f"Against the drag of a {settings.projectile.name.lower()}, a range of {wanted} needs a launch faster than "
        f"sound. The most that we can model is {limit}. Shorten the range, choose a sleeker missile, or turn drag off."
    )
