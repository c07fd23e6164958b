"""All that an agent's token may do. A route or method that is not listed here is refused to it."""

from typing import Any

from oracle_review.oracles.access import Member
from oracle_review.web.refusals import Refused
from rules.errors import quoted, within
from rules.oracle.record_reader import read_origin

READS = frozenset(
    f"api-{name}"
    for names in (
        ("token", "oracles", "oracle", "contract"),
        ("sources", "source", "source-text"),
        ("records", "record", "questions"),
        ("candidates", "candidate", "versions"),
        ("runs", "run", "run-records"),
        ("findings", "finding", "finding-repair"),
    )
    for name in names
)
POSTS = frozenset({"api-records", "api-candidates", "api-runs"})
# Each only adds to what is required or asked. The other kinds can free a region, or say whose code is right.
KINDS = ("case", "assertion", "relation", "question")
NOT_FOR_AGENTS = (
    "An agent's token cannot do this. It reads sources, the contract, records and findings, submits candidates, "
    "and proposes new records and questions. If a record looks wrong, raise a question, and a person will decide."
)


def why_not_for_agent(route: str | None, method: str | None) -> str:
    allowed = READS if method in ("GET", "HEAD") else POSTS if method == "POST" else ()
    return "" if route in allowed else NOT_FOR_AGENTS


def as_agents_own(member: Member, content: dict[str, Any]) -> dict[str, Any]:
    """A new record under the agent's name. It may own up to having copied a candidate's answer, but no more."""
    if content["kind"] not in KINDS:
        raise Refused(
            f"An agent can propose a {', '.join(KINDS[:-1])} or {KINDS[-1]}, and no other kind of record. "
            "Raise a question that says what is needed."
        )
    with within("origin"):
        claimed = read_origin(content.get("origin") or {"kind": "model"})
    if claimed.kind not in ("model", "candidate") or claimed.name not in ("", member.agent):
        raise Refused(
            f"What this agent proposes comes from the model {quoted(member.agent)}. Leave `origin` out, "
            "or give it the kind `candidate` and no name, if the answer is a candidate's output."
        )
    return content | {"origin": {"kind": claimed.kind, "name": member.agent}}
