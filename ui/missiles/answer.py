"""The Missiles page's answer in words: the verdict, the flight and your game's ruling."""

import math
from dataclasses import replace

from markupsafe import Markup
from scipy.constants import foot, pound_force

from core.missiles.answer import Dissent, FirearmAnswer, GameAnswer, MissileAnswer, RangeTooLong, return_shot
from core.missiles.cover import Cover
from core.missiles.reality import reality
from core.missiles.shot import Shot
from core.rules.wording import addressed_to
from core.units import convert
from ui.kit import blocks
from ui.kit.answer import Answer, Figure, Members
from ui.kit.blocks import bold, markup
from ui.kit.text import amount, capital, decimals_for, percent, signed
from ui.missiles.settings import MissileSettings
from ui.missiles.words import ARC_NAMES, band_text, cover_text, degrees, fate, speed_text

_DISSENTS: dict[Dissent, str] = {
    "in range": "rules it in range",
    "out of range": "rules it out of range",
    "total cover": "allows no attack on a target in total cover",
}


class _DetailedAnswer(Answer):
    """Its notes hold the range band and the flight, so they are set as body text and not as small print."""

    @property
    def html(self) -> Markup:
        plain = Answer(self.sentence, self.figures, tags=self.tags, ruling=self.ruling, members=self.members)
        opened = Markup(str(plain.html).removesuffix("</div>"))
        return markup('{}<div class="rc-details">{}</div></div>', opened, blocks.paragraphs(*self.notes))


def answer(settings: MissileSettings) -> Answer:
    found = settings.answer
    if isinstance(found, RangeTooLong):
        return Answer(_range_too_long(settings, found))
    if isinstance(found, FirearmAnswer):
        return _firearm(settings, found.game)
    headline = _verdict(settings, found)
    if settings.entry and found.dissent:
        headline += f" But {settings.entry.name} {_DISSENTS[found.dissent]}."
    ruling, game_figures = _game(settings, found.game)
    details = [ruling, _shooting_back(settings, found)]
    if not settings.drag and (settings.wind or settings.altitude):
        details.append("Wind and altitude change nothing while air drag is off.")
    words, small_print = found.game.spoken if found.game else ("", "")
    figures = _flight_figures(settings, found.shot) + game_figures
    notes = [*filter(None, [small_print]), *details]
    return _with_party(
        settings, _DetailedAnswer(headline, figures, notes=notes, tags=_own_tags(found.game), ruling=words)
    )


def _firearm(settings: MissileSettings, game: GameAnswer | None) -> Answer:
    sentence, figures = _game(settings, game)
    words, small_print = game.spoken if game else ("", "")
    no_flight = "This is the game's answer alone: we model no flight near the speed of sound, and so none for a bullet."
    return _with_party(
        settings,
        Answer(sentence, figures, notes=[small_print, no_flight], tags=_own_tags(game), ruling=words),
    )


def party_chances(settings: MissileSettings) -> Members:
    chances = {
        name: "no shot" if each.chance is None else percent(each.chance)
        for name, each in settings.party.items()
    }
    return Members("Chance to hit", chances)


def _with_party(settings: MissileSettings, first: Answer) -> Answer:
    """The first member's answer, with everyone's chances. The ruling has their name, unless it is everyone's."""
    if not (settings.is_party and settings.party):
        return first
    is_shared = all(each.spoken.words == first.ruling for each in settings.party.values())
    ruling = first.ruling if is_shared else addressed_to(settings.character_name, first.ruling)
    return replace(first, ruling=ruling, members=party_chances(settings))


def _shooting_back(settings: MissileSettings, found: MissileAnswer) -> Markup:
    back = return_shot(found, settings.size, settings.drag)
    words = markup(
        "With the same weapon, the target {} shoot back", bold("can" if back.reaches else "cannot")
    )
    if settings.entry and back.allowed not in (None, back.reaches):
        ruling = "allows the attack" if back.allowed else "allows no such attack"
        return markup("{} in reality, but {} {}.", words, settings.entry.name, ruling)
    return words + "."


def _own_tags(game: GameAnswer | None) -> list[str]:
    """For an unconfirmed weapon or trait. A tag on the whole rule stands beside the game's name."""
    if game is None or game.attack.rule.source.tag:
        return []
    return [game.attack.rule.tag_for_shot(game.attack.weapon, game.attack.traits)]


def _range_too_long(settings: MissileSettings, found: RangeTooLong) -> str:
    wanted, limit = settings.at_least(found.range_m, 0), settings.at_most(math.floor(found.limit_m), 0)
    return (
        f"Against the drag of a {settings.projectile.name.lower()}, a range of {wanted} needs a launch faster than "
        f"sound. The most that we can model is {limit}. Shorten the range, choose a sleeker missile, or turn drag off."
    )


def _energy_text(settings: MissileSettings, joules: float) -> str:
    return amount(joules, "J") if settings.units == "metric" else amount(joules / foot / pound_force, "ft·lb")


def _for_what(settings: MissileSettings) -> str:
    """The words after a verdict on range that say which launch speed it assumes."""
    armament = settings.armament
    return {
        "real": f" for a real {armament.name.lower()}",
        "game": " for the launch speed that the game's range implies",
        "typed": "",
    }[armament.speed_source]


def _why_not(settings: MissileSettings, found: MissileAnswer) -> str:
    scene, shot, needed = found.scene, found.shot, found.ceiling_needed_m
    at_most, at_least, for_what = settings.at_most, settings.at_least, _for_what(settings)
    match shot.verdict:
        case "no headroom":
            roof, hand = at_most(scene.ceiling_m, 2), at_least(scene.launch_height_m, 2)
            return f"The ceiling, at {roof}, is below the launch height of {hand}. The shooter must crouch."
        case "above ceiling":
            return (
                f"The target, {at_least(scene.aim_m)} up, is above the {at_most(scene.ceiling_m, 2)} ceiling."
            )
        case "too high":
            aim, top = at_least(scene.aim_m), at_most(shot.highest_m)
            return f"The target, {aim} up, is too high{for_what}: even a shot straight up stops at {top}."
        case "too far" if shot.greatest_m is not None:
            excess = settings.distance - settings.shown_at_most(shot.greatest_m, 1)
            return f"The target is {at_least(settings.metres(excess))} too far{for_what}."
        case "too far":
            return "The wind blows every shot back before it gets there."
        case "ceiling":
            cut = f"from {at_most(shot.open_sky_m or 0)} to {at_most(shot.greatest_m or 0)}"
            remedy = f" A ceiling of {at_least(needed)} would do." if needed else ""
            return f"The ceiling is too low{for_what}: it cuts the range {cut}.{remedy}"
        case "obstacle" if len(shot.arcs) > 1:
            return f"The {settings.obstacle} blocks the low arc, and the high arc {fate(settings, shot.arcs[-1][1])}."
        case "obstacle":
            return f"The {settings.obstacle} blocks the only arc that would get there."
    return "The wind carries every shot at full speed past the target."


def _verdict(settings: MissileSettings, found: MissileAnswer) -> Markup:
    shot = found.shot
    if shot.verdict == "point blank":
        return markup("{} The target is at the launch point, so nothing needs to fly.", bold("Yes."))
    if shot.best is None:
        return markup("{} {}", bold("No."), _why_not(settings, found))
    name, arc = shot.best
    effort = f"{arc.speed_m_s / settings.launcher.speed_m_s:.0%}"
    how = {
        "high": "but only on the high arc",
        "lob": f"with a soft lob over the {settings.obstacle}, at {effort} of full speed",
    }.get(name, f"at {degrees(arc.angle_deg)}")
    return markup("{} The target is in reach{}, {}.", bold("Yes."), _for_what(settings), how)


def _flight_figures(settings: MissileSettings, shot: Shot) -> list[Figure]:
    figures = []
    if shot.verdict == "too high":
        figures.append(Figure(settings.at_most(shot.highest_m), "greatest height"))
    elif shot.greatest_m is not None:
        where = "at the target's height" if shot.verdict == "too far" else "by the physics"
        label = "greatest range at full speed" if "lob" in dict(shot.arcs) else f"greatest range {where}"
        figures.append(Figure(settings.at_most(shot.greatest_m), label))
    return figures


def flight_text(settings: MissileSettings, shot: Shot) -> str:
    """The launch speed, and the main arc's time, speed, energy and peak, up to where it stops."""
    if (main := shot.main) is None:
        return ""
    name, arc = main
    basis = settings.projectile.basis["speed"] if settings.armament.speed_source == "real" else ""
    return markup(
        "Full speed is {}{}. The {} {} after {}, at {} with {} of energy. It peaks {} above the {}.",
        speed_text(settings, settings.launcher.speed_m_s),
        blocks.tag(basis),
        ARC_NAMES[name].lower(),
        f"{fate(settings, arc)}," if arc.stopped_by else "strikes",
        bold(amount(arc.time_s, "s", 2)),
        bold(speed_text(settings, arc.impact_m_s)),
        bold(_energy_text(settings, arc.energy_j)),
        bold(settings.length(arc.peak_m)),
        "shooter's floor" if settings.scene.elevation_m else "floor",
    )


def _cover(cover: Cover, game_name: str) -> Markup:
    kind, hidden = cover.obstruction.kind, cover.obstruction.hidden
    if cover.degree:
        return markup("the {} gives {}.", kind, bold(cover_text(cover.degree)))
    if cover.status == "no rule":
        return markup("the {} changes nothing: {} has no rule for such cover.", kind, game_name)
    if cover.status == "unconfirmed":
        return markup(
            "the {} is not counted: we have not confirmed a rule for such cover in {}.", kind, game_name
        )
    return markup(
        "the {} hides {}% of the target, which gives no cover here.", kind, math.floor(100 * hidden)
    )


def _game_distance(settings: MissileSettings, game: GameAnswer) -> str:
    """The distance as the game measures it, never rounded into another band."""
    metres, unit = game.ruling.distance_m, game.attack.unit
    as_typed = math.isclose(metres, settings.scene.distance_m, abs_tol=0.01)

    def band(shown: float) -> object:
        distance_m = settings.metres(shown)
        return game.attack.band_at(distance_m) if distance_m <= game.ruling.longest_m else None

    text = settings.length(metres, decimals_for(settings.shown(metres), band))
    if unit != settings.unit:
        text += f" ({amount(convert(metres, 'm', unit), unit)})"
    return text if as_typed else f"with the height counted, {text}"


def _ruling(settings: MissileSettings, game: GameAnswer, game_name: str) -> Markup:
    attack, ruling = game.attack, game.ruling
    if game.cover and game.barred:
        return _cover(game.cover, game_name)
    distance, where = _game_distance(settings, game), ""
    if attack.rule.outdoor_unit:
        where = " indoors" if attack.indoors else " outdoors"
    if ruling.band is None:
        here = " here" if attack.rule.shortcuts else ""
        limit = settings.at_most(max(ruling.longest_m, 0))
        return markup("{} is {}. The limit{} is {}.", distance, bold("out of range"), where or here, limit)
    effects = [band_text(ruling.band)]
    if ruling.half_damage:
        effects.append("half damage")
    if game.damage_shift:
        effects.append(f"{signed(game.damage_shift)} damage")
    sentences: list[str] = [markup("{}{} is {}.", distance, where, bold(", ".join(effects)))]
    if game.cover:
        sentences.append(capital(_cover(game.cover, game_name)))
    return blocks.joined(sentences, " ")


def _game(settings: MissileSettings, game: GameAnswer | None) -> tuple[str, list[Figure]]:
    entry, armament = settings.entry, settings.armament
    if entry is None:
        return blocks.no_rule(settings.game, "missiles", "missile"), []
    name = blocks.game_name(entry)
    weapon = (reality().weapons[armament.kind].name if armament.kind else armament.name).lower()
    if game is None and armament.speed_source == "typed":
        return markup("{} rules by the weapon: choose one to see its ruling.", name), []
    if game is None:
        return markup("{}: we have no range for a {}.", name, weapon), []
    armed = weapon if game.attack.range_m is None else f"range {settings.at_most(game.attack.range_m, 0)}"
    words = markup("{}, {}: {}", bold(name), armed, _ruling(settings, game, entry.name))
    if game.chance is None:
        return words, [Figure("No shot", f"in {entry.name}", entry.game.colour)]
    label = f"for {settings.character_name} to hit" if settings.character_name else f"to hit in {entry.name}"
    if game.cover and game.cover.status == "unconfirmed":
        label += ", before any cover"
    if entry.rule.stand_in_dice:
        label += ", on our stand-in dice"
    return words, [Figure(percent(game.chance), label, entry.game.colour)]
