"""How a source is cut into sections for a model."""

from itertools import pairwise
from random import Random

import pytest

from rules.documents.extract import extract
from rules.drafting.sections import sections_left, sections_of, span_named, text_of
from rules.errors import InputError
from tests.support.drafting import (
    AGE,
    UNWELL,
    lung_check,
)

DOCUMENT = lung_check().sources["rule"]


@pytest.mark.parametrize("size", [200, 700, 5000])
def test_sections_cover_a_long_source_once_and_each_fits(size):
    random = Random(size)
    parts = [random.choice([f"## Part {n}", f"{AGE} " * random.randint(1, 20), "x" * 900]) for n in range(60)]
    document = extract("long.md", "\n\n".join(parts).encode())
    sections = sections_of(document, size)
    assert all(each.end - each.start <= size for each in sections)
    assert all(one.end <= other.start for one, other in pairwise(sections))
    assert "".join("".join(document.text[each.start : each.end] for each in sections).split()) == "".join(
        document.text.split()
    )
    done, span = sections[1::2], (0, len(document.text))
    assert sections_left(document, size, span, done) == sections[::2]
    assert sections_left(document, size, span, sections) == []


def test_a_section_that_starts_inside_a_table_is_shown_its_head():
    rows = "".join(f"| {age} | {age * 3} |\n" for age in range(100))
    document = extract("table.md", f"| Age | Dose |\n|---|---|\n{rows}".encode())
    last = sections_of(document, 200)[-1]
    assert last.start > 0 and text_of(document, last.start, last.end).startswith("Age | Dose")


def test_a_section_is_chosen_by_its_number_or_words():
    assert span_named(DOCUMENT, "2") == span_named(DOCUMENT, " FITNESS ") != span_named(DOCUMENT, "1.")
    assert DOCUMENT.text[slice(*span_named(DOCUMENT, "2"))].endswith(UNWELL)
    for words, message in (("e", "fits 3 headings"), ("2. Fitnes check", "did you mean")):
        with pytest.raises(InputError, match=message):
            span_named(DOCUMENT, words)


def test_too_many_sections_are_refused_before_any_is_sent():
    with pytest.raises(InputError, match="limit of 500 sections"):
        sections_of(extract("long.txt", b"word " * 30_000), 200)
