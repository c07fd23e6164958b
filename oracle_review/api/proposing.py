"""Records, the contract and the policy, with what a token may propose for them. None of it puts anything in force."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracle_review.api.agents import as_agents_own
from oracle_review.api.fields import Data, Sent, Shown, optional_text, whole_number
from oracle_review.api.parsing import ExactJSONParser
from oracle_review.api.records import RecordList, RecordSerializer, RecordView
from oracle_review.oracles.access import Member
from oracle_review.records import gate, services
from oracle_review.records.footing import why_it_must_wait
from oracle_review.records.models import CONTRACT, POLICY, Action, Record, claim_of
from oracle_review.records.reading import context_of, setting
from oracle_review.web.refusals import Refused
from rules import shapes
from rules.errors import InputError, quoted, within
from rules.oracle.contract import CONTRACT_KEYS, read_contract
from rules.oracle.record_reader import KINDS, read_record
from rules.oracle.records import STATE_KINDS


class _ProposalSerializer(Sent):
    content = Data(help_text="As a folder would hold it. Without an `id`, it is given one.")
    note = optional_text(shapes.MAX_TEXT, "For its reviewers.")


class NewRecordSerializer(_ProposalSerializer):
    held_back = serializers.BooleanField(
        default=False,
        help_text="Hide a case from engineers and every token. For a lead's or reviewer's token.",
    )


class HeldBackSerializer(Shown):
    name = serializers.CharField(help_text="What the history calls it. No token can read it back.")


class EditSerializer(_ProposalSerializer):
    content = Data(help_text="The whole of it, as a folder would hold it.")
    after = whole_number("The `latest_revision` that was edited. If there has been another since, this is refused.")


class ContractEditSerializer(EditSerializer):
    content = Data(help_text="`inputs`, `outputs`, and any other key of a folder's contract.")
    after = whole_number("The `latest_revision` that was edited. Leave it out for the first contract.", default=0)


class EndingSerializer(Sent):
    note = serializers.CharField(max_length=shapes.MAX_TEXT, help_text="Why.")


def origin_by_token(member: Member) -> dict[str, str]:
    """A script's answer is not known to be its owner's."""
    return {"kind": "import", "name": member.name}


def _revision_id(record: Record | None, number: int) -> int | None:
    if record is None or record.latest is None:
        return None
    if record.latest.number != number:
        raise Refused(f"Its latest revision is {record.latest.number}. Read that, and name it as `after`.")
    return record.latest_id


class Records(RecordList):
    """Records of every state, the oldest first. Reading a case's answer is noted, as it is on a page."""

    writing_needs, parser_classes = "propose", [ExactJSONParser]

    @extend_schema(request=NewRecordSerializer, responses={201: RecordSerializer, 202: HeldBackSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Propose a record of any kind, or with an agent's token a case, assertion, relation or question."""
        sent = self.sent(NewRecordSerializer)
        data = dict(sent["content"])
        data["kind"] = shapes.entry(
            shapes.mapping(data, required=["kind"]), "kind", shapes.one_of([*KINDS, *STATE_KINDS]), ""
        )
        if self.member.agent:
            data = as_agents_own(self.member, data)
        data["origin"] = data.get("origin") or origin_by_token(self.member)
        if sent["held_back"] and data["kind"] != "case":
            raise InputError("only a case can be held back", "held_back")
        record = services.propose_record(self.member, data, note=sent["note"], held_back=sent["held_back"])
        return self.reply(record, 202, HeldBackSerializer) if record.held_back else self.reply(record, 201)


class OneRecord(RecordView, generics.RetrieveAPIView):
    """One record, by its id."""

    writing_needs, parser_classes = "propose", [ExactJSONParser]

    @extend_schema(request=EditSerializer)
    def put(self, request: Request, **route: Any) -> Response:
        """Propose an edit. What is in force stays so until reviewers approve."""
        member, record, sent = self.member, self.get_object(), self.sent(EditSerializer)
        if not gate.may_see(member, record):
            raise Refused(gate.ANSWER_FIRST)
        after, before = _revision_id(record, sent["after"]), services.edited_revision(record).data
        fixed = {"id": record.key, "kind": record.kind}
        data = fixed | {"origin": before.get("origin")} | sent["content"]
        for key, value in fixed.items():
            if data[key] != value:
                raise InputError(f"an edit cannot change this from {quoted(value)}; propose a new record", key)
        contract = context_of(member.oracle).rulebook.contract
        edited = read_record(data, contract).to_data(contract)
        if edited.get("origin") == before.get("origin") and claim_of(edited) != claim_of(before):
            data["origin"] = origin_by_token(member)  # Whoever changes the expectation is its origin.
        return self.reply(services.propose_record(member, data, record, after=after, note=sent["note"]))


class _Ending(RecordView):
    writing_needs = "propose"

    def propose(self, action: Action) -> Response:
        record, note = self.get_object(), self.sent(EndingSerializer)["note"]
        return self.reply(services.propose_ending(self.member, record, action, note))


class Suspend(_Ending):
    @extend_schema(request=EndingSerializer)
    def post(self, request: Request, **route: Any) -> Response:
        """Propose to suspend an approved record. Once reviewers approve, every release lists it as suspended."""
        return self.propose(Action.SUSPEND)


class Withdraw(_Ending):
    @extend_schema(request=EndingSerializer)
    def post(self, request: Request, **route: Any) -> Response:
        """Propose to withdraw an approved record. It stays in force until reviewers approve."""
        return self.propose(Action.WITHDRAW)


class Retract(RecordView):
    writing_needs = "propose"

    @extend_schema(request=None)
    def post(self, request: Request, **route: Any) -> Response:
        """Take back a proposal that the token's owner made."""
        services.retract(self.member, self.get_object())
        return self.reply(self.get_object())


class ContractSerializer(RecordSerializer):
    must_wait = serializers.SerializerMethodField(
        help_text="Why what is pending cannot be approved yet. A migration of the records is given in the browser."
    )

    def get_must_wait(self, record: Record) -> str:
        return why_it_must_wait(record.pending) if record.pending else ""


class Contract(RecordView, generics.RetrieveAPIView):
    """The contract, which is reviewed like a record."""

    serializer_class = ContractSerializer
    kind, writing_needs, parser_classes = CONTRACT, "propose", [ExactJSONParser]

    @extend_schema(request=ContractEditSerializer)
    def put(self, request: Request, **route: Any) -> Response:
        """Propose the contract, or a change to it."""
        sent = self.sent(ContractEditSerializer)
        after = _revision_id(setting(self.member.oracle, CONTRACT), sent["after"])
        with within("content"):
            contract = read_contract(shapes.mapping(sent["content"], CONTRACT_KEYS))
        services.propose_contract(self.member, contract, after=after, note=sent["note"])
        return self.reply(self.get_object())


class Policy(RecordView, generics.RetrieveAPIView):
    """How records are approved. Only a lead, in the browser, can change it."""

    kind = POLICY
