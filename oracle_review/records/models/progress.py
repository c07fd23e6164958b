"""How far an approved change to a source or the contract has been applied to the records."""

import json

from django.db import models

from oracle_review.history.models import AppendOnly
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.records.models.records import Proposal
from oracle_review.sources.models import SourceRevision
from rules.oracle.changing.migration import Migration


class Sweep(models.Model):
    """How far the records that cite a source have been marked, since a change to it was adopted. See `adopting`."""

    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="sweeps")
    proposal = models.OneToOneField(Proposal, models.PROTECT, related_name="sweep")
    source = models.ForeignKey(SourceRevision, models.PROTECT, related_name="+", db_index=False)
    reached = models.PositiveBigIntegerField(default=0)  # A record's id.
    is_done = models.BooleanField(default=False)
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="+")


class Reopening(AppendOnly):
    """The first change to a source that undid this approval."""

    approval = models.OneToOneField(Proposal, models.PROTECT, primary_key=True, related_name="reopening")
    sweep = models.ForeignKey(Sweep, models.PROTECT, related_name="reopenings")


class Migrating(models.Model):
    """The migration that is approved along with a change to the contract, and how far it has got. See `migrating`."""

    proposal = models.OneToOneField(Proposal, models.PROTECT, primary_key=True, related_name="migrating")
    content = models.TextField()
    # Once it is approved: the ids of the contract's and definitions' revisions that it started from.
    before = models.JSONField(null=True)
    reached = models.PositiveBigIntegerField(default=0)  # A case's id.
    is_under_way = models.BooleanField(default=False)
    job = models.OneToOneField(Job, models.PROTECT, null=True, related_name="+")

    @property
    def migration(self) -> Migration:
        return Migration(**json.loads(self.content))
