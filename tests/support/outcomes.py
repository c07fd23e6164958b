"""Sending a request, seeing what it wrote, and undoing it."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.cookies import SimpleCookie

from django.db import connection, transaction

from tests.support.traces import unpacked

# Written in passing, by reading too: who has seen what, where they have got to, and what is cached.
BOOKKEEPING = {"django_session", "records_exposure", "review_glimpse", "review_desk", "dashboards_tally"}
_IN_PASSING = re.compile(r'UPDATE ("history_chain"|"inbox_notice"|"accounts_token" SET "last_used")')
_WRITE = re.compile(r'(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)')


@dataclass
class Outcome:
    reply: object
    content: bytes
    changed: set  # Tables.
    noted: object

    @property
    def status(self):
        return self.reply.status_code

    @cached_property
    def text(self):
        """With all that a zip holds."""
        return b"\n".join(unpacked(self.content)).decode(errors="replace")

    def __str__(self):
        said = re.findall(r'Not saved.*|class="errorlist.*', self.text, re.S) or re.findall("<h1.*", self.text, re.S)
        words = " ".join(re.sub(r"<[^>]*>", " ", said[0] if said else self.text).split())
        return f"{self.status} {self.reply.get('Location', '')} changed {sorted(self.changed)}: {words[:300]}"


@contextmanager
def _tables_changed():
    """By statements that were not rolled back."""
    written = []

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("ROLLBACK TO "):
            del written[written.index(sql.removeprefix("ROLLBACK TO ")) + 1 :]
        elif sql.startswith("SAVEPOINT"):
            written.append(sql)
        elif (found := _WRITE.match(sql)) and not _IN_PASSING.match(sql):
            # SQLite counts the rows of a statement that returns some only once they are fetched.
            written.extend([found[1]] if context["cursor"].rowcount or "RETURNING" in sql else [])
        return result

    changed = set()
    with connection.execute_wrapper(watch):
        yield changed
    changed |= {each for each in written if not each.startswith("SAVEPOINT")} - BOOKKEEPING


def send(ask, *arguments, noting=lambda: None, **options):
    """Then undo it, in the database and in the client. `noting` is asked before that."""
    client = getattr(ask, "func", ask).__self__
    cookies, client.raise_request_exception = SimpleCookie(client.cookies.output(header="", sep=";")), False
    with transaction.atomic():
        with _tables_changed() as changed:
            reply = ask(*arguments, **options)
            content = reply.getvalue()
        outcome = Outcome(reply, content, changed, noting())
        transaction.set_rollback(True)
    client.cookies = cookies
    return outcome
