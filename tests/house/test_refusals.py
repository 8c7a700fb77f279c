import random
import re

import pytest

from core.house import files
from core.house.faults import RuleError
from core.house.forms import Form
from core.house.games import fault_in, house_game
from core.house.topics import TOPICS
from core.rules.files import DATA
from core.rules.games import printed_games, topic_entries
from ui.kit.blocks import pedigree
from ui.topics import TOPICS as LISTED_TOPICS


def trait(name, low=1, high=9, more=""):
    return f'{name} = {{ label = "T", default = {max(low, 1)}, min = {low}, max = {high}{more} }}'


# Each formula marks with ‸ the place that its error must point at.
@pytest.mark.parametrize(
    ("topic", "lines", "says"),
    [
        ("falling", ['dead = "3d6 < height +‸"'], ""),
        ("falling", ['dead = "3d6 < ‸heigth"'], "unknown name “heigth”"),
        ("falling", ['damage = "2 + ‸lookup(height, {3: d6})"', 'dead = "damage > 9"'], "table starts at 3"),
        (
            "falling",
            ['dead = "d6 > 9 ‸/ hp"', trait("victim.hp", 0)],
            "divide by zero. That happens with hp = 0",
        ),
        ("falling", ['dead = "if water then 1 ‸/ height else 0"'], "with water = 1"),
        ("falling", ["""dead = 'if height > 9 then ‸"dead" else "fine"'"""], "words in quotes"),
        ("lifting", ['base = "strength"', 'lift = "base + ‸lookup(strength, {8: 50})"'], "table starts at 8"),
        ("skills", ['roll = "d6 > ‸lookup(skill, {1: 2})"'], "table starts at 1"),
        ("skills", ['roll = "d6 > skill"', 'contest = "d6 ‸/ skill"'], "divide by zero"),
    ],
)
def test_an_error_points_at_its_place(rule_file, topic, lines, says):
    key, formula = re.fullmatch(r"(\w+) = .(.*).", next(line for line in lines if "‸" in line)).groups()
    fault = fault_in(rule_file(topic, *lines).replace("‸", ""))
    assert (fault.key, fault.text, fault.position) == (
        f"{topic}.0.{key}",
        formula.replace("‸", ""),
        formula.index("‸"),
    )
    assert says in fault.cause


@pytest.mark.parametrize(
    ("topic", "lines", "says"),
    [
        (
            "falling",
            ['damage = "(floor(height))d6"', 'dead = "damage > 9"'],
            "“Damage”: This rolls 3,000 dice",
        ),
        ("falling", ['dead = "(min(floor(height * 9), 300))d100kh50 > 9999"'], "too much work"),
        ("falling", ['dead = "(hp)d100 < height"', trait("victim.hp", 1, 1000)], "with hp = 1000"),
        (
            "falling",
            ['dead = "1 / (a - b + 14) > 1"', trait("victim.a", -5), trait("victim.b", -5)],
            "a = -5, b = 9",
        ),
        ("falling", ['dead = "0"', trait("victim.tab")], "links already use"),
        ("falling", ['dead = "0"', trait("victim.HP")], "small letters"),
        ("falling", ['dead = "0"', trait("victim.hp", 1, 10**12)], "between −1,000 and 1,000"),
        (
            "falling",
            ['dead = "0"', trait("victim.hp", 1, 2, ', names = { 1 = "a", 7 = "b" }')],
            "name every value",
        ),
        ("falling", ['daed = "0"'], "In the falling rule, under “daed”: A rule has no such part"),
        ("falling", ['dead = "0"', "[[missiles]]", "x = 1"], "A rule has no such part"),
        ("falling", ['dead = "0"', "victim.hp = 3"], "under the trait “hp”: This must be a table"),
        ("falling", ['dead = "0"', trait("victim.hp", 1, 2.5)], "“hp”, “max”: This must be a whole number"),
        ("lifting", ['lift = "0"'], "must be above 0"),
        ("lifting", ['lift = "18 - strength"'], "at Strength 18 it is 0"),
        ("lifting", ['lift = "strength - 9"'], "below 0"),
        ("lifting", ['lift = "10^strength"'], "cannot be over"),
        ("lifting", ['lift = "99 - 20 * size"', trait("traits.size")], "with size = 9"),
        (
            "lifting",
            [
                'base = "d6"',
                'lift = "base"',
                'drag = "base"',
                'carry = "1"',
                *(f'loads.a{n} = "1"' for n in range(6)),
            ],
            "8 weights",
        ),
        ("skills", ['roll = "(skill * 300)d100 > difficulty"'], "work"),
        ("skills", ['roll = "d6 > luck"', trait("traits.luck", 1, 900)], "at most 201"),
    ],
)
def test_a_rule_that_cannot_be_computed_is_refused_with_its_cause(rule_file, topic, lines, says):
    said = str(fault_in(rule_file(topic, *lines)))
    assert says in said
    assert not re.search(r"`|\w\.\d+[.:]", said)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('name = "Ours"\n[[falling]]\ndead = 3d6\n', "In line 3: There is more after the value"),
        ('name = "Ours"\n[[falling]]\ndead = d6\n', "In line 3: This value cannot be read. Put text and"),
        ('name = "Ours\nformat = 1\n', "In line 1: A quote is never closed"),
        ('name = "Ours"\nname = "Mine"\n', "In line 2: This is given twice"),
        ('name = "Ours"\n[[falling]\n', "In line 2: This heading's brackets are not closed"),
        ("name Ours\n", "In line 1: An = is missing"),
        ("name = “Ours”\n", "In line 1: This has a curly quote"),
        ('name = "Ours”\nformat = 1\n', "In line 1: This has a curly quote"),
        ('name\u00a0= "Ours"\n', "In line 1: This has a no-break space"),
        ('name = "Our “best” rule" x\n', "In line 1: There is more after the value"),
        ('name = "Ours"', "It has no [[falling]]"),
        ('name = "Ours"\n[falling]\ndead = "0"', "two pairs of brackets"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("x = " + "9" * 5000, "too long"),
        ("#" * 32_001, "over 32,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_rule_says_why(text, says):
    assert says in str(fault_in(text))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "lines"),
    [
        ("falling", ['dead = "d100 * 1.1 + d10 / 7 < height"', trait("victim.a")]),
        ("skills", ['roll = "d6 > 1"', 'contest = "d90000 + skill"']),
    ],
)
def test_rules_that_pass_alone_are_too_much_work_together(rule_file, topic, lines):
    head, _, rule = rule_file(topic, *lines).partition("\n")
    six = "".join(f'{rule}id = "v{number}"\nname = "v{number}"\n' for number in range(6))
    assert fault_in(f"{head}\n{rule}") is None
    for again in ("", "# with whatever the first try has cached"):
        assert "curves are too much work" in str(fault_in(f"{head}\n{six}{again}", new=True))


@pytest.mark.slow
@pytest.mark.parametrize("game", ["savage-worlds", "coc-7e", "gurps-3e"])
def test_the_heaviest_printed_files_can_be_uploaded_whole(game):
    text, _ = files.read_upload((DATA / "systems" / f"{game}.toml").read_bytes())
    assert fault_in(text) is None


def test_a_file_cannot_pass_itself_off_as_a_printed_rule(rule_file):
    claim = '{ book = "SRD 5.1", checked = "source", via = ["the publisher"] }'
    game = house_game(
        rule_file("falling", 'dead = "0"', 'blog_grade = "A"', name="d&d\\u200b 5E", source=claim)
    )
    rule = game.falling[0]
    assert game.name.endswith(" (house)")
    assert (rule.source.tag, rule.blog_grade) == ("house rule", "")
    assert pedigree(rule.source) == "Adapted from SRD 5.1. A house rule."


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_every_printed_rule_can_be_started_from(topic):
    for entry in topic_entries(printed_games(), topic).values():
        draft = files.draft_of(entry)
        text = files.finish(files.with_needed_rules(draft, "", entry.game), "Ours")
        assert fault_in(text) is None, entry.key
        assert Form.of(draft, topic), entry.key
        report = LISTED_TOPICS[topic].load().report
        copy = topic_entries([house_game(text)], topic)["house-1"]
        assert report.grade(copy) == report.grade(entry), entry.key


@pytest.mark.slow
def test_damaged_files_give_a_rule_or_a_reason_and_never_a_crash():
    chooser = random.Random(7)
    samples = [files.finish(files.blank_draft(topic, False), "Ours") for topic in TOPICS]
    samples.append((DATA / "notes" / "house-rules.toml").read_text("utf-8"))
    values = [
        '""',
        "[]",
        "{}",
        "[1]",
        "[{}]",
        "{ a = 1 }",
        "{ 1 = [] }",
        "-1",
        "0",
        "1.5",
        "nan",
        "true",
        "2020-01-01",
        '"d0"',
        '"1/0"',
        "9" * 30,
    ]
    scraps = [*"\"'[]{}=.,\n\\#\0é d0-9", "\ufeff", "[[lifting]]", "[[skills]]", "victim = 1\n"]
    accepted = 0
    for _ in range(1500):
        lines = chooser.choice(samples).split("\n")
        at = chooser.randrange(len(lines))
        cut = chooser.randint(0, len(lines[at]))
        lines[at] = chooser.choice(
            [
                "",
                f"{lines[at].partition(' = ')[0].strip('[]').split('.')[-1]} = {chooser.choice(values)}",
                lines[at][:cut] + chooser.choice(scraps) + lines[at][cut + chooser.randint(0, 2) :],
            ]
        )
        text, _ = files.read_upload("\n".join(lines).encode())
        for topic in TOPICS:
            if form := Form.of(text, topic):
                assert Form.of(form.with_traits(form.trait_rows), topic)
        try:
            fault = fault_in(text) and fault_in(files.finish(text, "Ours"))
        except RuleError as error:
            fault = error
        assert fault is None or fault.cause
        accepted += fault is None
    assert 100 < accepted < 1000
