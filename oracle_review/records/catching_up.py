"""Where an edit starts, for a record that was left behind by one or more migrations."""

from contextlib import suppress

from oracle_review.records.models import Migrating, Revision
from oracle_review.records.quoting import Data
from oracle_review.records.reading import context_before, contract_in
from rules.errors import InputError
from rules.oracle.changing.rewriting import Rewriter
from rules.oracle.record_reader import read_record


def caught_up(revision: Revision, data: Data) -> Data:
    """With its fields and choices renamed as they have been since, as far as it can be read. Nothing is filled in."""
    assert revision.contract is not None
    since = Migrating.objects.filter(
        proposal__record=revision.contract.record_id,
        proposal__revision__number__gt=revision.contract.number,
        before__isnull=False,
    )
    with suppress(InputError):
        for row in since.order_by("proposal"):
            old = context_before(row).rulebook
            rewriter = Rewriter(old, contract_in(row.proposal.revision), row.migration, as_draft=True)
            data = rewriter.data(read_record(data, old.contract))
    return data
