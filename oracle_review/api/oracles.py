"""Oracles, their people, and how often those agree."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import generics, serializers

from oracle_review.accounts.models import Scope
from oracle_review.api.fields import Shown, text_filter
from oracle_review.api.views import TokenView
from oracle_review.oracles.access import oracles_within_reach
from oracle_review.oracles.models import Oracle
from oracle_review.records.models import CONTRACT
from oracle_review.records.reading import setting
from oracle_review.review.agreement import agreement_in


class TokenSerializer(Shown):
    name = serializers.CharField()
    owner = serializers.CharField(source="user.username")
    scopes = serializers.ListField(child=serializers.ChoiceField(Scope.choices))
    oracles = serializers.ListField(
        child=serializers.UUIDField(), source="oracle_ids", allow_null=True, help_text="Null is all of its owner's."
    )
    agent = serializers.CharField(allow_blank=True, help_text="If it is an agent's token, the name of the model.")
    expires = serializers.DateTimeField(allow_null=True)


class ThisToken(TokenView, generics.RetrieveAPIView):
    """What the token that asks may do, and until when."""

    serializer_class = TokenSerializer

    def get_object(self) -> Any:
        return self.token


class OracleSerializer(Shown):
    id = serializers.UUIDField()
    slug = serializers.CharField()
    title = serializers.CharField()
    kind = serializers.CharField(help_text="decision or state.")
    contract = serializers.SerializerMethodField(help_text="The approved contract, or null.")

    def get_contract(self, oracle: Oracle) -> dict[str, Any] | None:
        record = setting(oracle, CONTRACT)
        return record.shown.data if record and record.approval else None


class OracleFilters(serializers.Serializer):
    slug = text_filter("Several oracles may share one.")


class Oracles(TokenView, generics.ListAPIView):
    """The oracles that the token may read."""

    serializer_class, filters = OracleSerializer, OracleFilters

    def get_queryset(self) -> QuerySet:
        return oracles_within_reach(self.token).filter(**self.lookups(slug="slug"))


class OneOracle(TokenView, generics.RetrieveAPIView):
    """One oracle, with its contract."""

    serializer_class = OracleSerializer

    def get_object(self) -> Any:
        return self.member.oracle


class PersonSerializer(Shown):
    name = serializers.CharField()
    roles = serializers.ListField(child=serializers.CharField())


class People(TokenView, generics.ListAPIView):
    """Its members, with their roles."""

    serializer_class = PersonSerializer

    def get_queryset(self) -> Any:
        people: dict[str, list[str]] = {}
        for name, role in sorted(self.member.oracle.grants.values_list("user__username", "role")):
            people.setdefault(name, []).append(role)
        return [{"name": name, "roles": roles} for name, roles in people.items()]


class AgreementSerializer(Shown):
    who = serializers.CharField(help_text="Two reviewers, or one who is set against the answers that were proposed.")
    agreed = serializers.IntegerField()
    of = serializers.IntegerField()
    kappa = serializers.CharField(allow_blank=True, help_text="For two reviewers: Cohen's, or why it is not given.")


class Agreement(TokenView, generics.ListAPIView):
    """How often first answers that were given blind agree."""

    serializer_class = AgreementSerializer

    def get_queryset(self) -> Any:
        between, with_proposed = agreement_in(self.member)
        return between + with_proposed
