"""Stored records as lines that cite the sources as they are now, for a snapshot or a search of many."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

from oracle_review.oracles.models import Oracle
from oracle_review.records.quoting import cites_in, with_cites
from oracle_review.records.reading import Context
from oracle_review.sources.lineage import Place, owing
from rules.canonical import canonical
from rules.errors import InputError
from rules.oracle import oracle as engine
from rules.oracle.line_reader import LineReader
from rules.oracle.rulebook import Rulebook


class Requoter:
    """It notes which records are stale through a source, and which replaced revisions they still quote."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.displaced: list[str] = []
        self._quoted: set[str] = set()
        self._note("the contract", context.owed(context.contract))

    def _note(self, name: str, owed: list[Place]) -> None:
        if owed:
            self.displaced.append(name)
            self._quoted.update(place.source.former_name for place in owed if place.is_replaced)

    def line(self, key: str, content: str, era: int | None) -> str:
        data = json.loads(content)
        if not (cites := cites_in(data).get("")):
            return content
        trail = self.context.lineage.trail(cites, era, timeless=data["kind"] == "definition")
        self._note(key, owing(trail.now))
        return content if trail.cites == cites else canonical(with_cites(data, {"": trail.cites}))

    def note_cases_outside_their_periods(self, lines: Iterable[bytes]) -> None:
        rulebook = self.context.rulebook
        records = map(LineReader(rulebook.contract).read, (line.decode() for line in lines))
        self.displaced += [record.id for record in records if rulebook.is_outside_its_period(record)]

    def rulebook(self) -> Rulebook:
        """With each replaced revision that is still quoted, as one more source."""
        now = self.context.rulebook
        sources = {name: now.sources[name] for name in [*now.sources, *sorted(self._quoted)]}
        return Rulebook(now.contract, now.definitions.values(), sources, now.periods)


def oracle_from(
    oracle: Oracle, context: Context, contents: Sequence[tuple[str, int | None]]
) -> tuple[engine.Oracle, int]:
    """Of these revisions' contents, each with its era, and how many were left out for not fitting."""
    rulebook, requoter = context.rulebook, Requoter(context)
    reader, records = LineReader(rulebook.contract), []
    for line, written_in in contents:
        with suppress(InputError):
            record = reader.read(line if written_in == context.lineage.era else requoter.line("", line, written_in))
            if not rulebook.is_plainly_sound(record):
                rulebook.examine(record)
            records.append(record)
    whole = engine.Oracle(oracle.slug, oracle.title, rulebook, (*rulebook.definitions.values(), *records))
    return whole, len(contents) - len(records)
