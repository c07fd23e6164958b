"""The tables of a state oracle, and every row of its gold data."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from oracle_review.oracles.access import Member, member_view
from oracle_review.records.models import Record, Revision
from oracle_review.records.reading import as_written, context_of
from oracle_review.web.pages import paged, posted_id
from rules.oracle.stored.changes import changes_between, row_changes
from rules.oracle.stored.faults import faults_in
from rules.oracle.stored.gaps import gaps_in, unclassified
from rules.oracle.stored.records import GOLD, Excluded, Gold, classification_in, gold_in, those
from rules.oracle.stored.rows import GoldRows, gold_rows


@dataclass(frozen=True)
class Listed:
    name: str
    size: int | None  # None where it is only in the store.
    how: str
    record: Record | None
    exclusions: list[tuple[str, Record]]
    undecided: list[str]


@member_view()
def tables(request: HttpRequest, member: Member) -> HttpResponse:
    context = context_of(member.oracle)
    terms, records = context.rulebook.terms, {term.id: row.record for term, row in context.terms}
    gold, excluded, gaps, listed = gold_in(terms), those(Excluded, terms), list(unclassified(terms)), []
    for name in sorted({*gold, *(each.table for each in excluded)}):
        own = classification_in(terms, name)
        how = "" if own is None else "There before any scenario" if own.baseline else "Filled by scenarios"
        exclusions = [(each.column, records[each.id]) for each in excluded if each.table == name]
        undecided = [gap.column for gap in gaps if gap.table == name]
        size = gold[name].size if name in gold else None
        listed.append(Listed(name, size, how, records[own.id] if own else None, exclusions, undecided))
    problems = [gap.words for gap in gaps_in(terms) if not gap.table] or [each.words for each in faults_in(terms)]
    page = {
        "gold": records[terms[GOLD].id] if gold else None,
        "tables": listed,
        "problems": problems if gold else [],
        "others": [record for record in records.values() if record.kind in ("scenario", "side_effect")],
    }
    return render(request, "stored/tables.html", page)


@dataclass(frozen=True)
class _Rows:
    """For a paginator."""

    rows: GoldRows
    table: str

    def __len__(self) -> int:
        return self.rows.tables[self.table].size

    def __getitem__(self, part: slice) -> list[Any]:
        names = self.rows.tables[self.table].names
        return [self.rows.cells(self.table, row, names) for row in self.rows.between(self.table, part.start, part.stop)]


@member_view()
def gold(request: HttpRequest, member: Member) -> HttpResponse:
    """One table of one revision, or with `changes`, how that differs from the gold data in force."""
    context, query = context_of(member.oracle), request.GET
    terms = context.rulebook.terms
    standing = next((row for term, row in context.terms if term is terms.get(GOLD)), None)
    revisions = Revision.objects.filter(record__oracle=member.oracle, record__kind=Gold.kind)
    revision = get_object_or_404(revisions, pk=posted_id(query["revision"])) if "revision" in query else standing
    if revision is None:
        raise Http404
    shown = terms[GOLD] if revision == standing else as_written(revision)
    assert isinstance(shown, Gold)
    old, name = tuple(gold_in(terms).values()), query.get("table", shown.tables[0].name)
    page = {"revision": revision, "is_standing": revision == standing, "tables": shown.tables, "name": name}
    with gold_rows(shown.tables, terms) as rows:
        if "changes" in query and old:
            change = next((each for each in changes_between(old, shown.tables) if each.name == name), None)
            if change is None:
                raise Http404
            listed = paged(request, change.rows)
            with gold_rows(old, terms) as before:
                page |= {"change": change, "page": listed, "rows": row_changes(name, list(listed), before, rows)}
        elif name in shown.by_name:
            page |= {"columns": shown.by_name[name].names, "page": paged(request, _Rows(rows, name))}
        else:
            raise Http404
        return render(request, "stored/gold.html", page)
