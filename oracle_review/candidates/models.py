from django.db import models

from oracle_review.accounts.models import User
from oracle_review.history.models import AppendOnly
from oracle_review.oracles.models import Oracle


class Candidate(models.Model):
    oracle = models.ForeignKey(Oracle, models.PROTECT, related_name="candidates")
    name = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["oracle", "name"], name="one_candidate_of_each_name")]

    def latest_version(self) -> "Version":
        return self.versions.defer("code").latest("number")


class Version(AppendOnly):
    """A file, a zip with its `entry`, a `command`, a `url`, or for a state oracle an `application`.

    Commands, environments and applications go by the operator's names. An application's build is named by each run.
    A `bundled` version came with the product, and runs even where uploaded code may not.
    """

    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    filename = models.CharField(max_length=200)
    function = models.CharField(max_length=200)
    entry = models.CharField(max_length=1000, default="")
    environment = models.CharField(max_length=200, default="")
    command = models.CharField(max_length=200, default="")
    url = models.CharField(max_length=2000, default="")
    application = models.CharField(max_length=200, default="")
    code = models.BinaryField()
    digest = models.CharField(max_length=71)
    bundled = models.BooleanField(default=False)
    uploaded_by = models.ForeignKey(User, models.PROTECT)
    author = models.CharField(max_length=200, default="")  # The model that wrote it, where that is known.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "number"], name="one_version_of_each_number")]

    def models_behind(self) -> list[str]:
        """Those that wrote this version or an earlier one, since an edit keeps most of what they wrote."""
        so_far = self.candidate.versions.filter(number__lte=self.number).exclude(author="")
        return sorted(set(so_far.values_list("author", flat=True)))

    @property
    def is_package(self) -> bool:
        return self.filename.lower().endswith(".zip") and not self.command


class CodeDecision(AppendOnly):
    """An operator's word on whether uploaded code may run. The latest one stands."""

    allowed = models.BooleanField()
    only_confined = models.BooleanField(default=False)
    operator = models.ForeignKey(User, models.PROTECT)
