"""A migration in plain words, for the reviewer who is asked to approve it."""

from collections.abc import Iterator

from rules.contract.values import read_value
from rules.language.words import value_words
from rules.oracle.changing.migration import Migration, levels, lost_choices
from rules.oracle.contract import Contract


def migration_words(old: Contract, new: Contract, migration: Migration) -> Iterator[str]:
    for level in levels(old, new, migration):
        for was, now in level.pairs:
            if was.path in migration.renamed:
                retitled = f"“{was.title}” becomes “{now.title}”, which programs call {now.name}."
                yield retitled if was.title != now.title else f"Programs now call “{now.title}” {now.name}."
            for choice in lost_choices(was, now):
                successor = migration.choice(was.path, choice)
                fate = "is gone" if successor == choice else f"becomes “{successor}”"
                yield f"In “{now.title}”, the choice “{choice}” {fate}."
            if was.path in migration.same_meaning:
                yield f"“{now.title}” means what it did, so the change needs no new review of its records."
        for place in level.removed:
            yield f"“{place.title}” is removed from every case."
        for place in level.added if level.is_input else ():
            if place.path in migration.filled:
                value = value_words(place.spec, read_value(place.spec, migration.filled[place.path]))
                yield f"Every existing case gets “{place.title}”: {value}."
            else:
                yield f"Existing cases get no “{place.title}”. Each is suspended until someone fills it in."
    if migration.refuse_outside:
        yield "A case that the contract no longer accepts must from now on be refused."
