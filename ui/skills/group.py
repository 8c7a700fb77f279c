"""The whole party's check, in words and as a chart."""

from core.rules.games import GameRule
from core.rules.skills import Goal, SkillRule
from core.skills.answer import spoken_ruling
from core.skills.groups import GROUP, group_chance, member_chances, needed
from core.skills.phrases import phrase
from ui.kit.answer import Answer, Members
from ui.kit.blocks import bold, markup
from ui.kit.charts import Chart, chance_axis
from ui.kit.text import percent
from ui.skills.charts import curve_finding, label_curves, rule_source, trait_axis
from ui.skills.settings import SkillSettings

SUCCEEDS: dict[Goal, str] = {
    "everyone": "everyone succeeds",
    "half": "at least half succeed",
    "anyone": "somebody succeeds",
}


def _chances(settings: SkillSettings, rule: SkillRule) -> dict[str, float]:
    column = member_chances(rule, list(settings.members.values()), [settings.difficulty])[:, 0]
    return dict(zip(settings.members, column.tolist(), strict=True))


def group_answer(settings: SkillSettings, entry: GameRule[SkillRule]) -> Answer:
    rule, goal, chances = entry.rule, settings.goal, _chances(settings, entry.rule)
    task = phrase(rule.difficulty, settings.difficulty)
    ruling = f"All roll at {task}; {needed(goal, len(chances))} of {len(chances)} must succeed."
    if len(chances) == 1:
        ruling = spoken_ruling(rule, settings.case).words
    own = rule.group if rule.group and rule.group.needs == goal else None
    sentence = markup(
        "{}: {} {} of the time.{}",
        bold(entry.name),
        SUCCEEDS[goal],
        bold(percent(group_chance(list(chances.values()), goal))),
        " That is the game's own rule for a group." if own else "",
    )
    return Answer(
        sentence,
        members=Members("Each one's own chance", {name: percent(chance) for name, chance in chances.items()}),
        tags=list(
            dict.fromkeys(
                [
                    *map(rule.tag_for, settings.members.values()),
                    "partly unverified" if own and own.unverified else "",
                ]
            )
        ),
        ruling=ruling,
    )


def group_chart(settings: SkillSettings, entry: GameRule[SkillRule]) -> Chart:
    rule, table, colour = entry.rule, settings.group_table, entry.game.colour
    x, goal = table.difficulties, SUCCEEDS[settings.goal]
    chart = Chart(
        curve_finding(f"The chance that {goal}", rule.difficulty, x, table.row(GROUP)),
        trait_axis(rule.difficulty, x, "harder"),
        chance_axis("Chance of success"),
        rule_source(entry),
        height=350,
    )
    rows = dict(zip(settings.members, member_chances(rule, list(settings.members.values()), x), strict=True))
    for name, row in rows.items():
        chart.add(name, x, row, mode="lines", line={"color": "@muted/60", "width": 1.2})
    chance = float(table.success[table.cell(GROUP, settings.difficulty)])
    chart.line(goal.capitalize(), x, table.row(GROUP), colour, "yours", reading=percent(chance))
    chart.key("Each of them alone", "muted/60", "line", width=1.2, dash="solid")
    label_curves(chart, "muted", x, rows)
    chart.mark(x=settings.difficulty, label=phrase(rule.difficulty, settings.difficulty))
    chart.dot(settings.difficulty, chance, colour)
    return chart
