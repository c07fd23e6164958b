"""An installation with one of everything that a route can name, in which all that people have typed is hostile.

Each text arrives as it would in use: by a page, the API, an upload, or the reply of a model or a program. The few
of `_fill_what_is_slow_to_reach` are written straight to their columns.
"""

import json
from contextlib import contextmanager
from unittest.mock import patch

from django.urls import resolve, reverse

from oracle_review.accounts.services import issue_sign_in_link
from oracle_review.audit.services import perform_audit, start_audit
from oracle_review.audit.suggesting import perform_suggesting, start_suggesting
from oracle_review.candidates.services import submit
from oracle_review.comparisons.services import start_comparison
from oracle_review.drafting import services as drafting
from oracle_review.drafting.models import Step
from oracle_review.drafting.working import perform_step
from oracle_review.jobs.models import Job
from oracle_review.jobs.services import execute
from oracle_review.oracles.access import member_of
from oracle_review.oracles.services import invite, set_roles
from oracle_review.records.reading import context_of
from oracle_review.records.services import propose_record
from oracle_review.releases.services import make_release
from oracle_review.review import services as review
from oracle_review.runs import held_back
from oracle_review.runs.models import Finding
from oracle_review.runs.services import perform_run, start_run
from oracle_review.signin.passwords import issue_link
from oracle_review.state_runs import services as state_runs
from oracle_review.triage.answering import asked
from oracle_review.workflows.models import Upload
from oracle_review.workflows.services import create_oracle
from rules.gate.report import Failure, LaneResult, Report
from rules.oracle.files import zipped
from rules.state.findings import Finding as Difference
from tests.support import model_server as model
from tests.support.api import Api
from tests.support.drafts import agreed
from tests.support.forms import fields_of, file
from tests.support.hostile import line, name, text
from tests.support.hostile_files import (
    BANDS,
    CITE,
    FAILING,
    HELD_BACK,
    PASSING,
    RULES,
    SOURCE,
    UNSEEN,
    YOUNG,
    case,
    decision_folder,
    record,
    sheet,
    state_folder,
)
from tests.support.places import SHOP
from tests.support.replaying import replayed_for_all
from tests.support.revising import adopt
from tests.support.suite_reports import suite_report
from tests.support.team import ROLES, Team, browser_of, user

PASSWORD = "correct horse battery"
ADDRESS = '"<zq>\\""@example.org'
EVERY_ROLE = ["lead", "reviewer", "engineer"]


class Uploaded(Team):
    """`chief` has every role, and `second` has looked at nothing. `ids` names what routes can ask for."""

    def __init__(self, folder):
        fields = {"file": file(f"{name('folder')}.zip", folder), "team": "colleagues"}
        made = browser_of(user("lead")).post(reverse("new-oracle"), fields)
        assert made.status_code == 302, made.context["form"].errors
        self.lead = member_of(user("lead"), resolve(made.url).kwargs["oracle_id"])
        self.oracle, self.url = self.lead.oracle, self.lead.oracle.url
        for person, roles in ({key: [role] for key, role in ROLES.items()} | {"chief": EVERY_ROLE}).items():
            set_roles(self.lead, user(person), roles)
            setattr(self, person, member_of(user(person), self.oracle.pk))
        self.ids = {"oracle_id": self.oracle.pk}

    def post(self, member, route, *ids, as_drawn=False, **fields):
        """With `as_drawn`, the fields that are not given are sent as the page has them."""
        client, url = browser_of(member), route if route.startswith("/") else self.url(route, *ids)
        reply = client.post(url, (fields_of(client.get(url)) if as_drawn else {}) | fields)
        assert reply.status_code in (200, 302), reply.text[reply.text.find("<main") :]
        return reply

    def pk(self, label):
        return self.record(name(label)).pk


class StateOracle(Uploaded):
    def __init__(self):
        super().__init__(state_folder())
        self.approve_everything()
        make_release(self.lead, text("release"))
        wrong = Difference("wrong_value", name("table"), {"card": text("card")}, name("column"), "a", text("stored"))
        new = Difference("unclassified_column", name("table"), field=name("new"))
        scenario = f"{name('scenario')}/{text('card')}"
        failures = [
            Failure(wrong.kind, text("lost"), "browser", scenario, "join", name("table"), wrong),
            Failure("page", text("page"), "browser", scenario, "join", name("scenario"), None, text("a"), text("b")),
            Failure(new.kind, text("new"), "browser", "", "baseline", name("table"), new),
        ]
        recording = {"recording": {"entered": text("recorded")}}
        report = Report("shop", {}, "sha256:build", failures=failures, warnings=[text("warning")], recording=recording)
        report.lanes.append(LaneResult("browser", [scenario], [], [scenario]))
        self.post(self.engineer, "state-applications", application="shop")
        with patch.object(state_runs, "run_gate", lambda *_, **__: report):
            execute(self.oracle.runs.get().job_id, state_runs.perform_gate)
        self.ids = {"state": self.oracle.pk, "unclassified": self.oracle.records.get(kind="question").pk}
        self.ids |= {"state_run": 1, "gold": self.record(name("gold")).latest_id}


class World(Uploaded):
    def __init__(self, server):
        super().__init__(decision_folder())
        self.approve_everything()
        self._redact()
        make_release(self.lead, "")
        self._add_sources()
        self._hold_back()
        self._run_candidates()
        self._audit()
        self._draft(server)
        self._import_sheets()
        self._dispute()
        self._leave_work_waiting()
        self._add_accounts()
        self.state = StateOracle()
        self._add_neighbours()
        self._fill_what_is_slow_to_reach()
        self.ids |= self.state.ids | {"first": 1, "kind": "question", "owner": self.lead.user.pk}

    def page_of(self, rule):
        """As it is drawn for someone who may use it."""
        return browser_of(user(rule.typical_caller)).get(rule.url(self.ids))

    def _add_neighbours(self):
        """Plain oracles, in which `chief` has every role too. Nothing in `settled` is stale or awaits review."""
        settled = Team()
        set_roles(settled.lead, self.chief.user, EVERY_ROLE)
        settled.approve_everything()
        run, source = settled.run("any_evidence"), settled.oracle.source_revisions.get()
        drafting.start_draft(settled.engineer, source, None, agreed=agreed())
        settled.oracle.drafts.update(number=3)  # So that none of the world's own drafts has its number.
        self.ids |= {"settled": settled.oracle.pk, "settled_run": run.number, "queued_draft": 3}
        # For each oracle another of its kind, with the ids of those things there that other things lie within.
        self.neighbours = {
            "oracle_id": settled.oracle.pk,
            "settled": create_oracle(self.chief.user, "Empty", alone=True).oracle.pk,
            "state": create_oracle(self.chief.user, "Stored", alone=True, kind="state").oracle.pk,
            "run": run.number,
            "candidate_id": run.version.candidate_id,
            "record_id": settled.record("all-evidence").pk,
        } | dict.fromkeys(("source_id", "old_source", "new_id"), source.pk)

    def _fill_what_is_slow_to_reach(self):
        version = submit(self.engineer, "rule.py", PASSING.encode(), "decide", name("authored"), author=line("author"))
        failed = start_run(self.engineer, version)
        Job.objects.filter(pk=failed.job_id).update(status="failed", error=text("error"))
        self.ids["failed_run"] = failed.number
        self.oracle.drafts.update(model=line("model"))
        Step.objects.filter(status="done").update(model=line("model"), notes=[text("note")])
        Step.objects.filter(status="failed").update(fault=text("fault"))

    def _redact(self):
        gone = propose_record(self.engineer, record("gone", "question", asks="What?"))
        page = f"{self.url('redact')}?record={gone.pk}"
        self.post(self.lead, page, as_drawn=True, reason=text("redaction"), understood="on")

    def _add_sources(self):
        """One that was corrected under a record, and one whose correction awaits review."""
        for label in ("corrected", "awaiting"):
            self.post(self.engineer, "sources", file=file(f"{name(label)}.md", RULES), name=name(label))
        old, other = (self.oracle.source_revisions.get(name=name(label)) for label in ("corrected", "awaiting"))
        moved = record("moved", "assertion", source=old.name, when="age == 1", then='advice != "x"')
        self.approve(propose_record(self.engineer, moved).key)
        self.post(self.engineer, "releases", name=text("release"))
        for source in (old, other):
            revised = file(f"{name('revised')}.md", RULES.replace("in all", "in all cases") + text("added"))
            self.post(self.engineer, "revise-source", source.pk, file=revised, how="corrects", note=text("revision"))
        adopted = adopt(self, self.pending(f":source {old.name}"))
        source = self.oracle.source_revisions.get(name=SOURCE)
        start, spare = (source.document.text.index(words) for words in ("The young", "Nothing cites this."))
        end = source.document.text.index("in all.") + len("in all.")
        self.ids |= {
            "source_id": source.pk,
            "old_source": old.pk,
            "new_id": self.oracle.source_revisions.get(revises=old).pk,
        }
        self.ids |= {"change_id": self.pending(f":source {other.name}").pk, "adopted_change": adopted.pk}
        self.ids |= {"start": start, "end": end, "uncited": f"{spare}-{spare + len('Nothing cites this.')}"}
        self.ids["sequence"] = 2

    def _hold_back(self):
        secret = case(HELD_BACK, 77, HELD_BACK, because=HELD_BACK, story=HELD_BACK, tags=[HELD_BACK])
        secret["given"]["remark"] = HELD_BACK
        held = propose_record(self.lead, secret, held_back=True)
        self.approve(held.key)
        self.post(self.lead, "record", held.pk, form="comment", text=f"@engineer @viewer {HELD_BACK}")
        upload = self._upload(self.lead, f"{HELD_BACK}.csv", sheet(78, remark=HELD_BACK), held_back="on")
        self.post(self.lead, "upload", upload.pk, as_drawn=True, because=HELD_BACK, basis="local")
        self.held_back = {"record_id": held.pk, "id": held.key, "upload_id": upload.pk}
        self.held_back["batch_id"] = self.oracle.batches.get(held_back=True).pk

    def _run_candidates(self):
        for label, code in (("passing", PASSING), ("failing", FAILING)):
            program = zipped({f"{name(label)}.py": code.encode()})
            fields = {"function": "decide", "name": name(label), "entry": f"{name(label)}.py"}
            self.post(self.engineer, "candidates", file=file(f"{name(label)}.zip", program), **fields)
            with patch.object(held_back, "SHORTEST_SECONDS", 0.01):
                execute(self.oracle.runs.latest("pk").job_id, perform_run)
        self.versions = [each.latest_version() for each in self.oracle.candidates.order_by("pk")]
        self.compare(*self.versions)
        finding, split = self.oracle.findings.get(record=self.pk("failed")), self.oracle.splits.earliest("pk")
        unseen = self.oracle.findings.get(record=self.pk("unseen"))
        self.held_back["finding_id"] = Finding.with_held_back.get(held_back=True).pk
        self.post(self.engineer, "blame-program", finding.pk, judged=finding.digest, note=text("verdict"))
        for route, item, said in (
            ("finding", finding, text("a")),
            ("split", split, text("b")),
            ("finding", unseen, UNSEEN),
        ):
            self.post(self.engineer, route, item.pk, form="comment", text=f"@lead @second {said}")
        for person in (self.reviewer, self.chief):
            self.post(person, "look-at-split", split.pk)
        self.ids |= {
            "run": 2,
            "comparison": 1,
            "finding_id": finding.pk,
            "digest": finding.digest,
            "split_id": split.pk,
        }
        self.ids |= {"asked": asked(split, context_of(self.oracle)), "candidate_id": self.versions[0].candidate_id}
        self.ids |= {"passing": self.versions[0].pk, "failing": self.versions[1].pk}
        self.unseen = {"record_id": self.pk("unseen"), "id": name("unseen"), "finding_id": unseen.pk}

    def _audit(self):
        candidate = self.versions[0].candidate
        mistake = {"description": text("mistake"), "old": "age < 50", "new": f"age < len({line('new')!r})"}
        self.post(self.engineer, "named-mistakes", candidate.pk, cite=json.dumps(CITE), **mistake)
        self.post(self.engineer, "audits", candidate=candidate.pk, author=text("author"))
        execute(self.oracle.audits.get().job_id, perform_audit)
        execute(start_suggesting(self.engineer, count=1).job_id, perform_suggesting)
        failing = [{"test": text("test"), "message": text("message")}]
        missed = [{"description": text("missed"), "caught_by": ["a"], "caught_by_tests": []}]
        report = suite_report(self.oracle.slug, suite=text("suite"), failing_tests=failing, mistakes=missed)
        self.post(self.engineer, "suite-reports", file=file(f"{name('report')}.json", report))
        self.ids |= {"audit": 1, "suggesting": 1, "suite": 1, "mistake_id": candidate.named_mistakes.get().pk}
        self.ids["test"] = self.oracle.suite_reports.get().data["questions"][0]["id"]

    def _draft(self, server):
        """The model's first reply has a case that is kept and one that is dropped. Its second is an error."""
        given = {"age": 30, "band": BANDS[0], "remark": text("drafted")}
        cases = [
            model.case(quote, given, {"advice": text("advice")}, because=text("why")) for quote in (YOUNG, text("no"))
        ]
        server.replies += [model.proposes(cases=cases), model.fails(400, text("fault"))]
        source = self.oracle.source_revisions.get(pk=self.ids["source_id"])
        for _ in range(2):
            draft = drafting.start_draft(self.engineer, source, None, agreed=agreed())
            while (draft := drafting.drafts_of(self.oracle).get(pk=draft.pk)).job.status == "queued":
                execute(draft.job_id, perform_step)
        self.ids |= {"draft": 1, "failed_draft": 2, "step": self.oracle.drafts.get(number=1).steps.first().pk}

    def _upload(self, member, filename, content, **fields):
        self.post(member, "import", file=file(filename, content), **fields)
        return Upload.objects.latest("pk")

    def _import_sheets(self):
        """One large enough for a sample, and one with bad cells that is still being previewed."""
        self.post(self.lead, "edit-policy", approvals=1, blind="on", sample=10, note=text("policy"))
        self.approve(":policy")
        upload = self._upload(self.engineer, f"{name('cases')}.csv", sheet(*range(31, 42)))
        grounds = {"because": text("because"), "basis": "local", "origin_name": text("origin")}
        self.post(self.engineer, "upload", upload.pk, as_drawn=True, **grounds)
        self.ids |= {"batch_id": self.oracle.batches.latest("pk").pk, "imported": self.pk("row-31")}
        self.ids["upload_id"] = self._upload(self.engineer, f"{name('faulty')}.csv", sheet(45, text("age"))).pk

    def _dispute(self):
        """One case has a dispute that was ruled on and another that is open. `second` has yet to see a third's edit."""
        self.edit(name("unseen"), because=f"{UNSEEN} again")
        review.dissent(self.third, self.looked_at("unseen"), "change", UNSEEN)
        self.post(self.engineer, "record", self.pk("unseen"), form="comment", text=f"@second {UNSEEN}")
        content = {"content": case("disputed", 25, text("advice")), "note": text("proposal")}
        Api(self.engineer).send("POST", "records/", content, 201)
        pk, proposal = self.pk("disputed"), self.pending(name("disputed")).pk
        self.post(self.third, "review", pk, proposal=proposal, do="answer", **{"expect-advice": text("answer")})
        differing = self.pending(name("disputed")).reviews.get()
        self.post(self.lead, "record", pk, dissent=differing.pk, ruling="overrule", reason=text("ruling"))
        self.post(self.third, "review", pk, proposal=proposal, do="change", reason=text("dissent"))
        self.post(self.engineer, "record", pk, form="comment", text=f"@lead {text('comment')}")
        self.post(self.lead, "record", self.pk("question"), form="assignment", owner=self.lead.user.pk)
        for person in (self.reviewer, self.chief):
            for label in ("unseen", "disputed"):
                self.looked_at(label, person)
        self.ids |= {"disputed": pk, "dissent": self.pending(name("disputed")).reviews.latest("pk").pk}
        self.ids |= {"record_id": self.pk("failed"), "id": name("failed"), "held_back": self.held_back["record_id"]}
        self.ids |= {"question": self.pk("question"), "question_id": name("question")}

    def looked_at(self, label, by=None):
        review.look(by or self.third, self.record(name(label)))
        return self.pending(name(label))

    def _leave_work_waiting(self):
        waiting = propose_record(self.engineer, record("waiting", "assertion", when="age == 2", then='advice != "x"'))
        undone = propose_record(self.engineer, record("undone", "assertion", when="age == 3", then='advice != "x"'))
        self.ids |= {"waiting": waiting.pk, "waiting_id": waiting.key, "proposal": waiting.pending_id}
        self.ids["review"] = review.dissent(self.reviewer, undone.pending, "change", text("undone")).pk
        self.edit_field("age", label=text("relabelled"))
        self.ids |= {
            "queued_run": start_run(self.engineer, self.versions[1]).number,
            "queued_comparison": start_comparison(self.engineer, self.versions, 1).number,
            "queued_audit": start_audit(self.engineer, None).number,
            "queued_suggesting": start_suggesting(self.engineer).number,
        }

    def _add_accounts(self):
        self.post(self.lead, reverse("account"), name=text("token"))
        self.post(self.lead, reverse("account"), **{"agent-model": line("agent"), "agent-oracle": self.oracle.pk})
        for person in (getattr(self, each).user for each in ("lead", "chief", *ROLES)):
            person.set_password(PASSWORD)
            person.save()
        self.post(self.lead, reverse("reset-address"), address=ADDRESS, password=PASSWORD)
        self.post(self.lead, reverse("inbox"), address=ADDRESS)
        self.ids |= {
            "token_id": self.lead.user.tokens.earliest("pk").pk,
            "user_id": self.viewer.user.pk,
            "inactive": user("inactive", is_active=False).pk,
            "invitation": invite(self.lead, ["viewer"]),
            "invitation_id": self.oracle.invitations.get().pk,
            "sign_in_link": issue_sign_in_link(None),
            "reset_link": resolve(issue_link(self.third.user, "the server")).kwargs["secret"],
        }


@contextmanager
def the_world(settings, monkeypatch, folder):
    settings.APPLICATIONS = json.dumps({"shop": str(SHOP / "app" / "application.yaml")})
    settings.MAIL_URL, settings.MAIL_FROM = "smtp://127.0.0.1", "oracles@example.org"  # No test's job sends there.
    settings.PUBLIC_URL = "http://testserver"
    with model.model_server() as server:
        for variable, value in server.environment.items():
            monkeypatch.setenv(variable, value)
        world = replayed_for_all(lambda: World(server), folder)
        world.ids["destination"] = agreed()
        yield world
