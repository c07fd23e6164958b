from django.db import transaction
from django.utils.text import slugify

from oracle_review.accounts.models import User
from oracle_review.oracles.access import Member
from oracle_review.oracles.models import Role
from oracle_review.oracles.services import found_oracle
from oracle_review.records.importing import import_records
from oracle_review.records.services import propose_contract, set_policy, set_state_contract
from oracle_review.sources.services import add_source
from rules import shapes
from rules.oracle.contract import DECISION
from rules.oracle.oracle import Oracle
from rules.oracle.standing import Policy


@transaction.atomic
def create_oracle(user: User, title: str, *, alone: bool, slug: str = "", kind: str = DECISION) -> Member:
    """Someone who works alone holds every role, and their releases say that they approved their own records."""
    title = shapes.prose(title)
    slug = slug or slugify(title)[:60].strip("_-") or "oracle"
    member = found_oracle(user, slug, title, [Role.REVIEWER, Role.ENGINEER] if alone else [], kind)
    set_policy(member, Policy(team_of_one=alone))
    if member.oracle.is_state:
        set_state_contract(member)
    return member


@transaction.atomic
def create_from(user: User, oracle: Oracle, *, alone: bool, title: str = "") -> Member:
    """The oracle with its sources and contract, ready for its records."""
    member = create_oracle(user, title or oracle.title, alone=alone, slug=oracle.slug, kind=oracle.contract.kind)
    for name, document in oracle.sources.items():
        add_source(
            member,
            name,
            document,
            oracle.originals.get(name, document.text.encode()),
            oracle.rulebook.periods.get(name),
        )
    if not member.oracle.is_state:
        propose_contract(member, oracle.contract, rulebook=oracle.rulebook)
    return member


@transaction.atomic
def import_oracle(user: User, oracle: Oracle, *, alone: bool, title: str = "") -> Member:
    """Everything arrives as a proposal, even from a release. All of it is stored, or none."""
    member = create_from(user, oracle, alone=alone, title=title)
    import_records(member, oracle.rulebook, oracle.records, f"The folder {oracle.slug}")
    return member
