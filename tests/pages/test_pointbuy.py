from urllib.parse import parse_qs, quote

import pytest

from core.pointbuy.rolled import rolled_costs
from ui.pointbuy.answer import answer
from ui.pointbuy.charts import budget_chart, rolled_chart
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.solving import solve

MIXED = (
    "system=gurps-3e&goal=cheapest&floor=7&skill=Sword:DX/A:14&skill=Knife:DX/E:13&skill=Bow:DX/H:13"
    "&skill=Lore:IQ/A:13&skill=Law:IQ/H:14&skill=Surgery:IQ/VH:12"
)
SKILL_GAMES = ["gurps-3e", "gurps-4e", "heavy-gear", "shadowrun-4e", "savage-worlds", "new-wod"]
SCORE_GAMES = ["dnd-5e", "dnd-3.5", "dnd-4e", "pathfinder-1e"]


def words(page):
    return page.text.replace(" ,", ",").replace(" .", ".")


@pytest.mark.parametrize(
    ("query", "says"),
    [
        (MIXED, "target for 72 points, with DX 12 and IQ 9."),
        (MIXED + "&budget=60", "12 points are missing"),
        # DX 8 gives back 40, and an Easy skill at DX costs 1.
        ("system=gurps-4e&budget=150&floor=8&skill=A:DX/E:8", "Left over. 189 points. "),
        # Half of 400 BP.
        ("system=shadowrun-4e&goal=best&budget=400", "85 of the 400 BP. Attributes may take only 5 BP more."),
        (
            "system=shadowrun-4e&goal=best&budget=400",
            "legal only if the budget itself rises to 410, which lets attributes take 205.",
        ),
        # Agility d8 takes 2 steps from d4, and the skill 3 from nothing.
        ("system=savage-worlds&skill=A:AGI/S:d8", "target for 2 attribute points and 3 skill points"),
        (
            "system=savage-worlds&skill=A:AGI/S:d8",
            "3 of the 5 attribute points and 9 of the 12 skill points.",
        ),
        # Ten attributes at 0 cost 10 of the 30, and a simple skill at 2 costs 4.
        ("system=heavy-gear&floor=0&skill=A:AGI/S:2", "4 of 60 points on skills, with 20 carried over"),
        (MIXED + "&limit=DX:14::13", "DX is locked at 13, which overrules its floor of 14."),
        (MIXED + "&limit=DX:9:11:13", "DX is locked at 13, which overrules its ceiling of 11."),
        (
            "system=dnd-5e&ability=STR:10&ability=CHA:8&ability=CON:5&origin=mountain-dwarf",
            "STR 16, DEX 10, CON 16, INT 10, WIS 10, CHA 14.",
        ),
        # From d6 to d12 takes 6 points, however they are split between the skill and Agility.
        (
            "system=savage-worlds&budget=2&skill=A:AGI/S:d6",
            "The next 5 skill points and the leftover should buy",
        ),
        (MIXED + "&limit=DX:::13&limit=ST:12", "target for 93 points, with DX 13 and IQ 9."),
        (MIXED + "&limit=IQ:14:12", "IQ cannot be at least 14 and at most 12"),
        (MIXED + "&skill=Axe", "Row 7, “Axe”, is not counted yet: it has no attribute and no difficulty"),
        (MIXED + "&skill=Axe:XX/A:3", "“Axe”, is not counted yet: this game has no attribute “XX”"),
        (MIXED + "&skill=Axe:DX/A:", "You have set no target for “Axe” yet"),
        (MIXED + "&skill=Axe:DX/A:99%25", "“Axe” cannot reach 99% at any price"),
        (MIXED + "&cost=attribute:7:1 x", "“x” is not a number"),
        ("system=gurps-3e&floor=7" + "&skill=A:IQ/A:13" * 15, "A tie. It is just as cheap with IQ 13"),
        ("system=gurps-3e" + "&skill=A:IQ/A:16" * 4, "Going below 8 would save 6 points, with IQ 1"),
        (
            "system=gurps-4e&skill=A:DX/E:10&floor=10&cost=easy:0:-3,2",
            "house costs: each skill listed reaches its target for −3 points",
        ),
        ("system=gurps-4e&goal=best&floor=10&budget=8&skill=A:DX/A:", "8 points buy 74.1% success"),
        # 3d6 is 12 or under 160 times in 216.
        ("system=gurps-4e&floor=10&skill=A:DX/A:12*0", "74.1% average chance of success"),
        ("system=gurps-4e&skill=", "Add a skill"),
        ("system=gurps-4e" + "&skill=A:DX/A:12" * 201, "201 skills, and the limit is 200"),
        ("system=gurps-3e&tab=taxonomy", "GURPS 4e Less than the last. On a hard task, an uneven amount"),
        ("system=gurps-3e&floor=3" + "&skill=A:IQ/A:16" * 4, "52 points, with IQ 3"),
        ("system=fate", "no point-buy rule for Fate"),
        ("system=heavy-gear&tab=value", "AGI +2 0.81 0.30 0.23 0.26"),
        (
            "system=dnd-5e&goal=price&str=15&dex=15&con=15&int=8&wis=8&cha=9",
            "costs 28 points, 1 over the budget",
        ),
        ("system=dnd-5e&origin=race&ability=STR:5:18", "STR cannot reach 18"),
        ("system=pathfinder-1e&origin=human&budget=17&ability=INT:1", "INT 20"),
    ],
    ids=lambda text: text[-30:],
)
def test_answers(open_page, query, says):
    assert says in words(open_page(f"/point-buy?{query}")).replace(" :", ":")


@pytest.mark.parametrize("game", SKILL_GAMES + SCORE_GAMES)
def test_every_game_opens_on_an_answer_in_every_tab(open_page, game):
    page = open_page(f"/point-buy?system={game}&goal=best")
    visit = page.app.session_state["visit"]
    for tab in page.settings.controls["tab"].options:
        visit.settings = visit.settings.changed(tab=tab)
        assert "rc-notice" not in page.run().html
        assert "best" in page.text
        assert "cannot be built" not in page.text


def test_a_new_budget_moves_only_the_marks_of_its_charts():
    def drawn(budget):
        skills, _ = PointBuySettings.from_link({"goal": ["best"], "budget": [budget]})
        scores, _ = PointBuySettings.from_link({"system": ["dnd-5e"], "budget": [budget[1:]]})
        result, rolled = solve(skills), rolled_costs(scores.rule, "4d6kh3")
        return budget_chart(skills, result.request, result.plan), rolled_chart(scores, rolled, "", None)

    for one, other in zip(drawn("120"), drawn("127"), strict=True):
        assert (one.traces, one.x, one.y) == (other.traces, other.x, other.y)
        assert one.shapes != other.shapes


@pytest.mark.parametrize(
    ("query", "says", "figures"),
    [
        # An Average skill at DX + 2 costs 8, and 3d6 is 12 or under 160 times in 216.
        (
            "system=gurps-4e&floor=10&skill=A:DX/A:12",
            "GURPS 4e: each skill listed reaches its target for 8 points, with DX 10.",
            ["0", "8", "74.1%"],
        ),
        (
            "system=fate&floor=10&skill=A:DX/A:12",
            "GURPS 4e: each skill listed reaches its target for 8 points",
            ["0", "8"],
        ),
        # A 15 costs 9 and gives +2; an 8 is free and gives −1.
        (
            "system=dnd-5e&goal=price&str=15&dex=15&con=15&int=8&wis=8&cha=8",
            "this array costs 27 points, just the budget.",
            ["27", "+3"],
        ),
        ("system=gurps-4e&skill=", "this cannot be built as it stands.", []),
    ],
)
def test_the_answer_needs_no_session(query, says, figures):
    found = answer(PointBuySettings.from_link(parse_qs(query, keep_blank_values=True))[0])
    assert says in found.text
    assert [figure.value for figure in found.figures][: len(figures)] == figures


def test_a_name_stays_text(open_page):
    name = "<img src=x> **Épée**: $1$"
    page = open_page(f"/point-buy?skill={quote(name)}:DX/A:14")
    assert "<img" not in page.html
    assert name in page.text


def test_a_blogs_character_brings_its_game_and_floor(open_page):
    page = open_page("/point-buy?system=new-wod")
    page.app.button(key="point-buy-example-gurps-3e 1").click()
    assert "52 points, with IQ 3" in words(page.run())


def test_a_cost_is_restored(open_page):
    page = open_page("/point-buy?system=gurps-4e&floor=10&skill=A:DX/E:10&tab=costs&cost=easy:0:7, 8:4")
    assert "for 7 points" in page.run().text
    assert page.settings.to_link()["cost"] == ["easy:0:7, 8:4"]
    page.press("Back to the printed costs")
    assert "for 1 point" in page.run().text
    assert "cost" not in page.settings.to_link()


@pytest.mark.parametrize("rows", [3, 200])
def test_a_link_gives_back_the_same_settings(rows):
    skills = [f'Lore: "É" {number}*/:IQ/A-trained:75%*2.5' for number in range(rows)]
    link = {
        "skill": skills,
        "limit": ["DX:::12"],
        "cost": ["iq:10:0:15"],
        "sell-back": ["on"],
        "difficulty": ["-2"],
    }
    settings, notices = PointBuySettings.from_link(link)
    again, more_notices = PointBuySettings.from_link(settings.to_link())
    assert (again.values, notices + more_notices) == (settings.values, [])
    assert again.skill[2] == ('Lore: "É" 2*/', "IQ", "A-trained", "75%", 2.5)
    assert ("skills" in settings.to_link()) == (rows == 200)


def test_the_users_rows_survive_a_visit_to_another_game():
    settings, _ = PointBuySettings.from_link({"skill": ["Sword:DX/A:14"]})
    back = settings.changed(system="new-wod").changed(system="dnd-5e").changed(system="gurps-3e")
    assert back.skill == (("Sword", "DX", "A", "14", 1),)


def test_a_build_over_the_budget_is_not_called_met_nor_given_more_to_buy(open_page):
    # An Average skill at DX + 2 costs 8.
    link = "/point-buy?system=gurps-4e&floor=10&skill=A:DX/A:12&budget="
    over = words(open_page(link + "7"))
    assert "the budget is too small. The skills' targets take 8 points" in over
    assert "Over budget. 1 point is missing." in over
    assert "The next 5 points" not in over
    assert "each skill listed reaches its target for 8 points" in words(open_page(link + "8"))


def test_restoring_the_costs_keeps_the_budget_and_can_be_undone(open_page):
    page = open_page("/point-buy?system=gurps-4e&budget=75&tab=costs&cost=easy:0:7, 8:4")
    page.press("Back to the printed costs")
    assert page.run().settings.budget == 75
    page.app.button(key="undo").click()
    assert page.run().settings.to_link()["cost"] == ["easy:0:7, 8:4"]


def test_an_example_says_that_it_changed_your_game_and_can_be_undone(open_page):
    page = open_page("/point-buy?system=gurps-4e&budget=75&limit=ST:::12")
    before = page.settings.to_link()
    page.app.button(key="point-buy-example-gurps-3e 1").click()
    assert "Your game is now GURPS 3e." in page.run().text
    page.app.button(key="undo").click()
    assert page.run().settings.to_link() == before
