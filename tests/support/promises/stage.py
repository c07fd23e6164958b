"""A team with its browsers and tokens, and the taking of one step, after which every promise is checked."""

import json
import traceback
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from django.http import Http404
from django.test import Client

from oracle_review.accounts.services import issue_token
from oracle_review.oracles.access import Member, member_of
from oracle_review.web.refusals import Refused
from rules.errors import InputError
from tests.support.promises import stored, world
from tests.support.promises.invariants import PROMISES
from tests.support.promises.ledger import CONTRACT, POLICY, Ledger
from tests.support.team import ROLES, Team, browser_of, user

OPERATOR = "operator"


@dataclass
class Step:
    """One person does one thing, by a `way`: a service, a page, a token or an agent's token."""

    name: str
    who: str
    way: str
    about: str
    before: stored.Stored
    policy: dict
    after: stored.Stored | None = None
    refusal: str = ""
    changes: list = field(default_factory=list)
    words: list = field(default_factory=list)
    unsaved: bool = False
    parties: set = field(default_factory=set)  # To the dispute that is ruled on.
    shown: set = field(default_factory=set)  # The cases whose reasons reached them.
    hidden: set = field(default_factory=set)  # Those that must not have.
    traces: set = field(default_factory=set)  # The tables that still hold what was redacted.
    candidate: str = ""
    code: bytes = b""
    seed: int = 0
    report: dict | None = None
    again: list = field(default_factory=list)  # Other reports of the same release, candidate and seed.

    def __str__(self):
        return f"{self.who} by {self.way}: {self.name} {self.about}" + f" (refused: {self.refusal})" * bool(
            self.refusal
        )


class Broken(AssertionError):
    """`promises` has the failed assertion of each that was broken, by the last of the `steps`."""

    def __init__(self, promises, steps):
        super().__init__("\n".join([*map(str, steps), *promises.values()]))
        self.promises, self.steps = promises, steps


class Stage:
    def __init__(self, folder):
        self.folder, self.tally, self.log = folder, Counter(), []
        world.write_folder(folder)
        self.team = Team(folder)
        self.oracle, self.url = self.team.oracle, self.team.url
        roles = {"lead": {"lead"}, OPERATOR: set()} | {who: {role} for who, role in ROLES.items()}
        self.users = {OPERATOR: user(OPERATOR, is_operator=True, is_superuser=True, is_staff=True)}
        self.users |= {who: user(who) for who in roles}
        self.members, self.clients, self.tabs, self.away = {}, {}, [], []
        for who in roles:
            self.sign_in(who)
        self.ledger = Ledger(roles, {"approvals": 1, "team_of_one": False, "blind": True})
        self.ledger.write(CONTRACT, "lead", self.ledger.meanings)
        self.ledger.write(POLICY, "lead", self.ledger.policy)
        self.ledger.entries[POLICY].in_force = self.ledger.under_review(POLICY)
        self.ledger.entries[POLICY].proposed = None
        self.now = stored.read(self.oracle)

    def sign_in(self, who):
        person = self.users[who]
        self.clients[who, "page"] = browser_of(person)
        for way, agent in (("token", ""), ("agent", "a-model")):
            self.clients[who, way] = Client(
                headers={"Authorization": f"Bearer {issue_token(person, way, agent=agent)}"}
            )

    def member(self, step):
        """Someone who has lost their place keeps the roles that they had, as in a request that was under way."""
        with suppress(Http404):
            self.members[step.who] = member_of(self.users[step.who], self.oracle.pk)
        member = self.members.get(step.who) or Member(self.users[step.who], self.oracle, frozenset())
        return replace(member, token="token") if step.way == "token" else member

    def page(self, step, url, fields):
        """A form is accepted when it leads on to another of the oracle's pages."""
        response = self.clients[step.who, "page"].post(url, fields)
        self.note_shown(step, response.content)
        if response.status_code != 302 or not response.url.startswith(self.url("overview")):
            raise Refused(f"status {response.status_code}")

    def api(self, step, method, path, body=None):
        client = self.clients[step.who, step.way]
        response = client.generic(method, self.api_url(path), json.dumps(body or {}), "application/json")
        self.note_shown(step, response.content)
        if response.status_code >= 300:
            raise Refused(response.json()["detail"])
        return response.json()

    def api_url(self, path):
        return f"/api/v1/oracles/{self.oracle.pk}/{path}"

    def note_shown(self, step, content):
        reasons = self.ledger.reasons
        step.shown |= {reasons[reason] for reason in world.reasons_in(content) if reason in reasons}

    def hidden_from(self, who):
        if "reviewer" not in self.ledger.roles[who] or not self.ledger.policy["blind"]:
            return set()
        waiting = {key: row for key, row in self.now.records.items() if row.action in ("adopt", "confirm")}
        return {
            key for key, row in waiting.items() if "expect" in row.proposed and (who, key) not in self.now.exposures
        }

    @contextmanager
    def step(self, name, who, way="service", about=""):
        """The block acts, and then tells the ledger. A refusal ends it early, so the ledger hears nothing."""
        step = Step(name, who, way, about, self.now, self.ledger.policy, hidden=self.hidden_from(who))
        self.log.append(step)
        try:
            yield step
        except (Refused, InputError) as refusal:
            step.refusal = str(refusal)
        self.now = step.after = stored.read(self.oracle)
        step.changes = self.ledger.follow(step.before, step.after)
        self.ledger.seen |= {(who, key) for key in step.shown}
        self.tally.update(_happenings(step))
        self._check(step)

    def _check(self, step):
        broken = {}
        for promise in PROMISES:
            try:
                promise(self.ledger, step)
            except (AssertionError, KeyError):  # The ledger lacks a key if the product has what it should not.
                broken[promise] = traceback.format_exc(limit=-1)
        if broken:
            raise Broken(broken, self.log)


def _happenings(step):
    happened = Counter(["steps", f"{step.name} refused" if step.refusal else step.name])
    if step.refusal:
        return happened + Counter([f"{step.who} refused"] * (step.who == OPERATOR) + [f"{step.way} refused"])
    happened[f"by {step.way}"] += 1
    for change in step.changes:
        kind, draft = step.after.row(change.key).kind, change.draft
        what = draft.ending or ("confirmed" if draft is change.replaced else "changed" if change.replaced else "new")
        happened.update([f"took effect: {what}", f"took effect: {kind}"])
        happened["took effect with two approvals"] += change.policy["approvals"] > 1 and len(change.approvers) > 1
        happened["took effect as wording only"] += bool(draft.reworded)
    for key, (_, is_stale) in step.after.in_force.items():
        happened["went stale"] += is_stale and not step.before.row(key).stale
    for word in step.words:
        happened.update([word.verdict, "blind review" if step.after.reviews[word.pk].blind else "sighted review"])
        happened["late review"] += word.is_late
    for pk, (status, _) in step.after.findings.items():
        happened[f"finding {status}"] += step.before.findings.get(pk, ("",))[0] != status
    happened.update([f"verdict {step.report['verdict']}"] if step.report else [])
    for report in step.again:
        happened["drew a sample twice"] += any(entry["failed"] > 1 for entry in report["candidates"][0]["records"])
    happened["read past a hidden case"] += step.name == "read" and bool(step.hidden)
    return +happened
