import pytest

ROLLS = (17, 2, 9, 20, 6, 13, 4, 18)
LOW = (6,) * 6 + (5,) * 4 + (2,) * 6 + (3,) * 4  # 24 of 80 are 11 or more
TWENTIES = (4,) * 9 + (3,) * 10 + (14,)


def counts(tally):
    return f"entry=counts&sides={len(tally)}&counts={','.join(map(str, tally))}"


@pytest.mark.parametrize(
    ("query", "says"),
    [
        (
            counts(TWENTIES),
            "This die shows 20 too often. In 80 rolls, 20 came up 14 times, against 4 expected.",
        ),
        (counts(TWENTIES) + "&face=20", "This die looks lucky and shows 20 too often."),
        (counts(LOW), "This die looks unlucky. It rolled 11–20 in 24 of 80 rolls."),
        (counts(LOW) + "&face=20", "This die rolls low. In 80 rolls, 1–10 came up 56 times, against 40"),
        (counts(LOW) + "&good=low", "This die looks lucky."),
        (counts((0, 14, 14, 10, 11, 11)), "This die shows 1 too seldom."),
        (counts((27, 13) * 5), "This die’s faces look uneven."),
        ("entry=totals&good-rolls=24&total=80", "This die looks unlucky."),
    ],
)
def test_the_verdict_says_what_is_odd(open_page, query, says):
    text = open_page(f"/dice?tab=lucky&{query}").text
    assert says in text
    assert "no clear bias" not in text


def test_an_even_die_is_not_accused(open_page):
    text = open_page(f"/dice?tab=lucky&{counts((4, 5, 3, 4) * 5)}").text
    assert "No good evidence that this die is lucky." in text
    assert "no clear bias" in text


def test_the_chosen_column_belongs_to_the_sheet(open_page):
    page = open_page("/dice?tab=lucky&entry=rolls")

    def paste(rows):
        page.enter("dice-rolls", "\n".join(f"{left},{right}" for left, right in rows))
        return page.run().text

    def choose(column):
        page.enter("Column to read", column)
        return page.run().text

    first = [(1, roll) for roll in ROLLS]
    assert "Which column holds the rolls?" in paste(first)
    assert "in 4 of 8 rolls" in choose("2")
    assert "in 5 of 9 rolls" in paste([*first, (2, 19)])
    assert "Which column holds the rolls?" in paste((roll, 3) for roll in ROLLS)
    assert "in 4 of 8 rolls" in choose("1")
    assert "Which column holds the rolls?" in paste([("Red", "Blue"), *zip(ROLLS, ROLLS[::-1], strict=True)])
