"""Following passages to a new revision. Most tests try for a false `unchanged`, which would keep an approval."""

import random
import textwrap

import pytest

from rules.citation import Citation
from rules.documents.extract import extract
from rules.documents.following import follow, marked, worst
from rules.documents.passages import locate
from tests.support.documents import clause

GUIDE = """# Dosing guide

## Adults

Give 5 mg daily if the weight is ≥ 40 kg. Review after a week.

Do not give it with food.

Refer a patient who has any of these:

- a fever above 39 degrees
- a rash that spreads
  - to the face

| Weight | Dose | Doses a day |
|---|---|---|
| 40 kg | 5 mg | 1 |
| 60 kg | 8 mg | 2 |
| 80 kg | 10 mg | 3 |

## Children

Give 2 mg daily, by mouth.
"""
DOSE, FOOD, RASH, ROW, CHILD = "Give 5 mg daily", "Do not give it", "a rash that spreads", "60 kg | 8 mg", "Give 2 mg"


def followed(old, new, name="guide.md", new_name=None):
    return follow(extract(name, old.encode()), extract(new_name or name, new.encode()))


def fate_of(following, quote, **around):
    passage = locate(Citation("guide", quote, **around), {"guide": following.old})
    return following.passage(passage.start, passage.end)


def edited(before, after, text=GUIDE):
    assert before in text
    return followed(text, text.replace(before, after))


def texts(document, spans):
    return [document.text[start:end] for start, end in spans]


def touched(following):
    """Each block that is not unchanged."""
    fates = [following.passage(block.start, block.end) for block in following.old.blocks]
    return {following.old.text[slice(*fate.old)]: fate.state for fate in fates if fate.state != "unchanged"}


@pytest.mark.parametrize("name", ["rule.md", "rule.txt"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("5 mg", "15 mg"),
        ("5 mg", "-5 mg"),
        ("5 mg", ".5 mg"),
        ("1.5 mg", "15 mg"),
        ("1.5 mg", "1,5 mg"),
        ("1.5 mg", "1. 5 mg"),
        ("10 mg", "1 0 mg"),
        ("5 mg", "5 Mg"),
        ("5 mg", "5 µg"),
        ("≥ 40", "> 40"),
        ("≥ 40", "≤ 40"),
        ("a = b", "a ≠ b"),
        ("2 * 3", "2 3"),
        ("a*b", "ab"),
        ("dose_a", "dosea"),
        ("10⁹ cells", "109 cells"),
        ("10⁹ cells", "10 9 cells"),
        ("x²", "x₂"),
        ("1½ tablets", "11⁄2 tablets"),
        ("5' tall", '5" tall'),
        ("is able", "is not able"),
        ("not able", "notable"),
        ("must re-sign", "must resign"),
        ("MUST", "must"),
        ("a, b and c", "a, b, and c"),
        ("5%", "5"),
        ("résumé", "resume"),
    ],
)
def test_the_smallest_change_of_meaning_is_never_unchanged(name, before, after):
    old, new = (f"The rule is that {words} applies here. Nothing else does." for words in (before, after))
    following = followed(old, new, name)
    assert touched(following) == {old: "changed"}
    assert fate_of(following, "Nothing else does.").state == "context"
    assert texts(following.new, following.added) == [new.removesuffix(" Nothing else does.")]
    assert any(segment.kind != "same" for segment in marked(old, new))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('say "no" or don\'t', "say “no” or don’t"),
        ("aged 50-80", "aged 50–80"),
        ("the first office", "the ﬁrst oﬃce"),
        ("5 mg", "5\u00a0mg"),
        ("5 µg", "5 μg"),
        ("a pack-year", "a pack-\nyear"),
        ("a screening", "a screen-\n  ing"),
        ("a screening", "a screen\u00ading"),
        ("is not given", "is *not* given"),
        ("as RFC 2119 says", "as [RFC 2119](https://example.org/rfc) says"),
        ("is not given", "is\n\tnot   __given__"),
    ],
)
def test_typography_is_no_change(before, after):
    old, new = (f"The rule is that {words} applies here." for words in (before, after))
    following = followed(old, new, "rule.txt")
    assert (touched(following), following.added, following.removed) == ({}, [], [])
    assert {segment.kind for segment in marked(old, new)} == {"same"}


@pytest.mark.parametrize("name", ["rule.md", "rule.txt"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2.5 L of fluid is given.", "3.5 L of fluid is given."),
        ("2.5 Grams are given.", "3.5 Grams are given."),
        ("1 tablet a day.\n\n2 drops a day.\n\n3 puffs a day.", "2 tablet a day.\n\n3 drops a day.\n\n4 puffs a day."),
        ("The least age is\n18. Nobody younger may join.", "The least age is\n21. Nobody younger may join."),
        ("# Guide\n\n## 5 Years and over\n\nGive it.", "# Guide\n\n## 6 Years and over\n\nGive it."),
        ("# 1 Point\n\nNo reply.\n\n# 2 Points\n\nMoans.", "# 2 Point\n\nNo reply.\n\n# 3 Points\n\nMoans."),
        ("# Guide\n\n## Stage 2 disease\n\nGive it.", "# Guide\n\n## Stage 3 disease\n\nGive it."),
        ("Give 5 mU daily", "Give 5 MU daily"),
        ("# Guide\n\n## Version 1\n\nPay 5.", "# Guide\n\n## Version 2\n\nPay 5."),
        ("E. coli is treated.", "B. coli is treated."),
        ("# Guide\n\n## Part B Premiums\n\nPay 5.", "# Guide\n\n## Part D Premiums\n\nPay 5."),
        ("# Guide\n\n## Section 5 exemptions\n\nPay 5.", "# Guide\n\n## Section 6 exemptions\n\nPay 5."),
        ("# Born before 1960\n\nGive it.", "# Born before 1970\n\nGive it."),
        ("# HbA1c above 6.5\n\nGive it.", "# HbA1c above 7.5\n\nGive it."),
        ("# Adults\n\nGive it.", "# Children\n\nGive it."),
        ("```\nif a:\n  b\n  c\n```", "```\nif a:\n  b\nc\n```"),
    ],
)
def test_a_number_that_only_looks_like_a_label_or_an_edition_counts(name, old, new):
    following = followed(old, new, "rule.md" if "```" in old else name)
    assert following.old.text[following.old.blocks[-1].start :] in touched(following)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Guide (draft)", "Guide v2 (draft)"),
        ("Guide 1.0.0-rc.1", "Guide 1.0.0"),
        ("Guide (2013)", "Guide, March 2021"),
        ("Guide", "Guide: 3rd edition"),
        ("Guide\n\nUpdated 1 May 2020", "Guide\n\nUpdated 2 June 2021"),
    ],
)
def test_a_titles_edition_governs_nothing_but_is_listed(old, new):
    following = followed(f"# {old}\n\nBe kind.", f"# {new}\n\nBe kind.")
    assert fate_of(following, "Be kind").state == "unchanged" and len(following.added) == 1


def test_moving_rewrapping_and_renumbering_change_nothing():
    scope, rules = "It is for adults.", "## {}. Rules\n\nAll{}apply:\n\n{}".format
    old = f"# Guide v1.2\n\n## Chapter 1: Scope\n\n{scope}\n\n" + rules(2, " ", "1. Be kind.\n2. Be on time.")
    new = "# Guide v2.0\n\n" + rules(1, "\n", "5. Be on\n   time.\n6. Be kind.") + f"\n\n## Chapter 2: Scope\n\n{scope}"
    for name in ("guide.md", "guide.txt"):
        following = followed(old, new, name)
        assert [fate_of(following, quote).state for quote in ("for adults", "Be kind", "on time")] == ["unchanged"] * 3
        assert texts(following.new, following.added) == ["Guide v2.0"]


@pytest.mark.parametrize(
    ("before", "after", "quote", "change"),
    [
        ("Review after a week", "Review after a month", DOSE, "Other words of its paragraph changed."),
        ("## Adults", "## Older adults", FOOD, "Its heading was “Adults”, and is now “Older adults”."),
        ("## Children", "### Children", CHILD, "It now has the heading “Adults”."),
        ("## Children\n", "", CHILD, "Its heading was “Children”, and is now “Adults”."),
        ("Do not give", "**In pregnancy**\n\nDo not give", FOOD, "It now has the heading “In pregnancy”."),
        ("Do not give", "Only in pregnancy:\n\nDo not give", FOOD, "It now has the lead-in “Only in pregnancy:”."),
        ("any of these", "all of these", RASH, "Its lead-in was “Refer a patient who has any of these:”, and is now"),
        ("a rash that", "a bruise that", "to the face", "Its lead-in was “a rash that spreads”, and is now"),
        ("  - to the face", "- to the face", "to the face", "It no longer has the lead-in “a rash that spreads”."),
        ("Doses a day", "Doses a week", ROW, "Its table header was “Weight | Dose | Doses a day”, and is now"),
        ("8 mg | 2", "8 mg | 4", ROW, "Other words of its row changed."),
        ("| 60 kg", "| In pregnancy | | |\n| 60 kg", ROW, "It now has the row heading “In pregnancy | |”."),
    ],
)
def test_words_that_stand_in_another_context_say_what_changed(before, after, quote, change):
    following = edited(before, after)
    fate = fate_of(following, quote)
    assert (fate.state, following.new.text[slice(*fate.new)]) == ("context", quote)
    assert [each[: len(change)] for each in fate.context_changes] == [change]


def test_changing_one_row_touches_only_that_row():
    assert touched(edited("| 8 mg", "| 9 mg")) == {"60 kg | 8 mg | 2": "changed"}
    assert touched(edited("| 40 kg | 5 mg | 1 |\n", "")) == {"40 kg | 5 mg | 1": "gone"}
    assert touched(edited("| 60 kg | 8 mg | 2 |", "| 60 kg | | 8 mg 2 |")) == {"60 kg | 8 mg | 2": "changed"}
    following = edited("| 60 kg", "| 50 kg | 8 mg | 2 |\n| 60 kg")
    assert (touched(following), texts(following.new, following.added)) == ({}, ["50 kg | 8 mg | 2"])


def table(*rows):
    return "<table>" + "".join(f"<tr><td>{'<td>'.join(row.split(','))}" for row in rows) + "</table>"


def test_an_unmarked_first_row_is_a_header_unless_it_is_like_the_next():
    def after(old, new):
        return list(touched(followed(table(*old), table(*new), "table.html")).values())

    assert after(["Zone,Fee", "A,5"], ["Zone,Refund", "A,5"]) == ["changed", "context"]
    assert after(["Zone,2020", "A,5"], ["Zone,2021", "A,5"]) == ["changed", "context"]
    assert after(["A,5", "B,7"], ["A,6", "B,7"]) == ["changed"]


def test_a_row_stands_under_the_cell_that_spans_it():
    old = "<table><tr><th>Who<th>When<th>Dose<tr><td rowspan=2>Adults<td>Morning<td>5<tr><td>Evening<td>3</table>"
    assert fate_of(followed(old, old.replace("Adults", "Children"), "a.html"), "Evening").state == "context"
    assert fate_of(followed(old, old.replace("<td>5", "<td>6"), "a.html"), "Evening").state == "unchanged"


def test_a_quote_over_several_paragraphs_needs_them_still_side_by_side():
    quote = "Review after a week. Do not give it"
    assert fate_of(edited("Give 2 mg", "Give 3 mg"), quote).state == "unchanged"
    following = edited("Do not give", "Skip the next rule for inpatients.\n\nDo not give")
    fate = fate_of(following, quote)
    assert fate.state == "changed" and "Skip the next rule" in fate.citation("guide").quote
    assert fate_of(following, FOOD).state == "unchanged"


def test_splitting_or_joining_paragraphs_changes_the_context():
    assert fate_of(edited(" Review after", "\n\nReview after"), "Review after a week").state == "context"
    assert fate_of(edited("\n\nDo not give", " Do not give"), FOOD).state == "context"


def test_a_paragraph_that_gains_or_loses_a_twin_is_ambiguous():
    twice = GUIDE.replace("## Children", "Do not give it with food.\n\n## Children")
    following = followed(GUIDE, twice)
    fate = fate_of(following, FOOD)
    assert (fate.state, fate.citation("guide"), texts(following.new, fate.lookalikes)) == (
        "ambiguous",
        None,
        [FOOD] * 2,
    )
    assert texts(following.new, following.added) == ["Do not give it with food."]
    assert fate_of(followed(twice, GUIDE), FOOD, before="a week.").state == "ambiguous"
    assert touched(followed(twice, twice)) == {}


def test_a_copy_under_another_heading_is_new_text_and_the_quote_gains_what_tells_them_apart():
    following = followed(GUIDE, GUIDE + "\nDo not give it with food.\n")
    fate = fate_of(following, FOOD)
    found = locate(fate.citation("guide"), {"guide": following.new})
    assert (fate.state, following.new.section(found.start)) == ("unchanged", "Adults")
    assert [following.new.section(span.start) for span in following.added] == ["Children"]


def test_a_passage_never_slides_onto_a_lookalike():
    old = GUIDE + "\nDo not give it with food.\n"
    for replacement, state in (("Do give it with food.", "changed"), ("", "gone")):
        following = followed(old, old.replace("Do not give it with food.", replacement, 1))
        assert fate_of(following, FOOD, before="a week.").state == state
        assert fate_of(following, FOOD, before="by mouth.").state == "unchanged"
    twice = "Stop after 15 years of use. Start again after 15 years of rest."
    following = edited("15 years of use", "10 years of use", twice)
    assert fate_of(following, "15 years", after="of use").citation("guide").quote == "10 years"
    assert fate_of(following, "15 years", after="of rest").state == "context"


def test_a_reworded_rule_whose_old_words_survive_as_history_is_ambiguous():
    history = "\n## Withdrawn advice\n\nGive 5 mg daily if the weight is ≥ 40 kg. Review after a week.\n"
    following = followed(GUIDE, GUIDE.replace("Give 5 mg", "Give 4 mg") + history)
    fate = fate_of(following, DOSE)
    assert fate.state == "ambiguous"
    assert [following.new.section(span.start) for span in fate.lookalikes] == ["Adults", "Withdrawn advice"]


def test_new_text_is_listed_even_where_no_passage_is_touched():
    following = edited("## Children", "None of this applies in pregnancy.\n\n## Children")
    assert (touched(following), following.removed) == ({}, [])
    assert texts(following.new, following.added) == ["None of this applies in pregnancy."]


def test_an_exception_that_moves_under_another_heading_is_new_there():
    exception = "None of this applies in pregnancy.\n\n"
    following = followed(f"{GUIDE}\n{exception}", GUIDE.replace("Do not give", f"{exception}Do not give"))
    assert texts(following.new, following.added) == [exception.strip()]
    renamed = edited("## Adults", "## Grown-ups")
    assert texts(renamed.new, renamed.added) == ["Grown-ups"]


def test_a_quote_inside_a_word_keeps_its_bounds():
    following = edited("A 30", "# Who\n\nA 30", "A 30 pack-year history counts.")
    assert fate_of(following, "year history").citation("guide").quote == "year history"


def test_line_numbers_down_the_margin_are_no_part_of_the_text():
    def numbered(text, width):
        lines = [line for paragraph in text for line in (*textwrap.wrap(paragraph, width), "")]
        count = iter(range(1, 1000))
        return "\n".join(line and f"{next(count):>3}  {line}" for line in lines)

    clauses = [clause(number) for number in range(4)]
    following = followed(numbered(clauses, 60), numbered(["A new preface.", *clauses], 45), "bill.txt")
    assert touched(following) == {} and len(following.added) == 1


def test_a_text_file_shows_its_headings_by_how_they_are_typed():
    for text in (
        "Adults\nGive 5 mg daily, with a glass of water.\n\nStop after a week.",
        "Adults\n------\nGive it.\n\nStop after a week.",
        "Adults\n\nSee below.\n\nDosing\n\nStop after a week.\n\nChildren\n\nSee below.\n\nDosing\n\nStop at once.",
    ):
        assert fate_of(followed(text, text.replace("Adults", "Infants"), "a.txt"), "a week").state == "context"


def test_any_one_edit_touches_its_own_paragraph_and_no_other():
    generator = random.Random(6)
    for _ in range(60):
        old = [clause(number, generator.randint(5, 40)) for number in range(8)]
        at = generator.randrange(len(old))
        words = old[at].split()
        place = generator.randrange(1, len(words) - 1)
        words[place : place + generator.randint(0, 1)] = [generator.choice(["not", "7", "<", "-"])]
        new = [" ".join(words) if index == at else text for index, text in enumerate(old)]
        generator.shuffle(new)
        wrapped = "\n\n".join(textwrap.fill(text, generator.randint(20, 90)) for text in new)
        assert touched(followed("\n\n".join(old), wrapped, "rules.txt")) == {old[at]: "changed"}


def test_marks_fall_on_the_changed_words_and_keep_both_texts_whole():
    changes = [tuple(each) for each in marked("Ages 55 to 80, if well.", "Ages 50 to 80, if not well.")]
    assert [each for each in changes if each[0] != "same"] == [("replaced", "55", "50"), ("added", "", "not")]
    generator = random.Random(6)
    for _ in range(300):
        old, new = ("".join(generator.choices("ab1. -\n*é", k=generator.randint(0, 25))) for _ in range(2))
        segments = marked(old, new)
        assert ("".join(each.old for each in segments), "".join(each.new for each in segments)) == (old, new)


def test_a_paragraph_of_a_hundred_pages_is_still_marked_word_by_word():
    old = " ".join(clause(number) for number in range(800))
    new = (
        old.replace("Rule 3 says", "Rule 3 denies")
        .replace("Rule 400 says", "Rule 400 never says")
        .replace("790.", "79.")
    )
    assert [each[1:] for each in marked(old, new) if each.kind != "same"] == [
        ("says", "denies"),
        ("", "never"),
        ("790", "79"),
    ]


def test_a_record_takes_the_worst_state_of_its_passages():
    assert [worst(states) for states in ([], ["unchanged", "context"], ["gone", "changed"])] == [
        "unchanged",
        "context",
        "gone",
    ]
