"""Who may use each route, by each method. A route that is missing here fails `test_routes`.

A role stands for a person in the browser on a page, and for that person's token in the API. `{name}` is one of the
ids of `tests.support.world`. Each write sends what succeeds, so that nothing but the rule is left to refuse it.
"""

import json

from tests.support.hostile import name
from tests.support.hostile_files import BANDS, CITE, FAILING, RULES, case, sheet
from tests.support.route_requests import delete, get, post, put
from tests.support.suite_reports import suite_report
from tests.support.world import PASSWORD

LEAD, REVIEWER, ENGINEER, VIEWER, OPERATOR = ({each} for each in ("lead", "reviewer", "engineer", "viewer", "operator"))
RUNNERS, CLEARED = LEAD | ENGINEER, LEAD | REVIEWER
CONTRIBUTORS = LEAD | REVIEWER | ENGINEER
MEMBERS = CONTRIBUTORS | VIEWER
SIGNED_IN = MEMBERS | OPERATOR | {"outsider"}
# These three tokens belong to someone who has every role.
AGENT, READING_TOKEN, OTHER_ORACLES_TOKEN = {"agent"}, {"reading token"}, {"other oracle's token"}
READERS = MEMBERS | READING_TOKEN
ANY_TOKEN = SIGNED_IN | READING_TOKEN | OTHER_ORACLES_TOKEN
ANYONE = ANY_TOKEN | AGENT | {"anonymous", "deactivated", "wrong door"}

NEW_PASSWORD = "another horse battery"
NEW_ACCOUNT = {"username": "newcomer", "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
NEW_PASSWORDS = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
LOCAL = {"because": "So we decided.", "basis": "local"}
SOURCE_FILE, CODE_FILE = ("more.md", f"{RULES}\nOne more sentence.\n"), ("rule.py", FAILING)
SHEET_FILE, REPORT_FILE = ("more.csv", sheet(46)), ("report.json", suite_report("advice"))
MISTAKE = {"description": "It is out by one.", "old": "age < 50", "new": "age < 51"}
TEXT = {"type": "text"}
PASSAGE = "source_id=old_source ?at={start}-{end}"

OUTSIDE_AN_ORACLE = [
    get(ANYONE, "health sign-in forgotten-password api"),
    get(ANYONE - AGENT - {"deactivated"}, "api-schema"),  # It needs no token, but one that is sent must be good for it.
    get(ANYONE, "sso sso-return sso-join", gives=403),  # No provider is set up. `test_single_sign_on` has one.
    post(ANYONE, "sso-join", gives=403),
    post(ANYONE, "sign-in", username="lead", password=PASSWORD),
    post(ANYONE, "forgotten-password", name="lead"),
    # The secret in the address is the key to these.
    get(ANYONE, "invitation", "secret=invitation"),
    post(ANYONE, "invitation", "secret=invitation", **NEW_ACCOUNT),
    get(ANYONE, "sign-in-link", "secret=sign_in_link"),
    post(ANYONE, "sign-in-link", "secret=sign_in_link", **NEW_ACCOUNT),
    get(ANYONE, "reset-password", "secret=reset_link"),
    post(ANYONE, "reset-password", "secret=reset_link", **NEW_PASSWORDS),
    get(SIGNED_IN, "home inbox all-questions account change-password reset-address new-oracle"),
    get(SIGNED_IN, "sso-connect", gives=403),
    post(SIGNED_IN, "sso-connect", gives=403),
    post(SIGNED_IN, "sign-out", gives=302),
    post(SIGNED_IN, "inbox", address="me@example.org"),
    post(SIGNED_IN, "account", name="A script"),
    post(SIGNED_IN, "change-password", password=PASSWORD, **NEW_PASSWORDS),
    post(SIGNED_IN, "reset-address", password=PASSWORD, address="me@example.org"),
    post(SIGNED_IN, "new-oracle", title="Another", team="alone"),
    post(LEAD, "revoke-token"),  # Its owner.
    get(OPERATOR, "accounts deactivate"),
    post(OPERATOR, "deactivate"),
    post(OPERATOR, "reactivate", "user_id=inactive"),
    post(OPERATOR, "set-operator", operator="yes"),
    post(OPERATOR, "uploaded-code", allow="no"),
    get(ANY_TOKEN | AGENT, "api-token api-oracles"),
    get(ANY_TOKEN, "api-all-figures api-all-figures-csv"),
]

PAGES = [
    # The oracle and its people
    get(MEMBERS, "overview figures-csv people history redactions"),
    get(MEMBERS, "figure-list", "?list=review"),
    post(LEAD, "people", roles="viewer"),
    post(LEAD, "set-roles", roles="engineer"),
    post(LEAD, "withdraw-invitation"),
    get(LEAD, "edit-policy"),
    post(LEAD, "edit-policy", approvals=2, blind="on", note="Two are safer."),
    get(LEAD, "redact", "?record={record_id}"),
    post(LEAD, "redact", "?record={waiting}", as_drawn=True, records="{waiting_id}", reason="Real.", understood="on"),
    # Sources
    get(MEMBERS, "sources source original source-cited source-text source-contents source-pages uncited"),
    get(MEMBERS, "source-page source-picture", "number=first"),
    get(MEMBERS, "source-citers", "?at={start}-{end}"),
    get(MEMBERS, "source-search", "?q=young"),
    post(CONTRIBUTORS, "sources", text="Another source.", name="another"),
    post(REVIEWER, "uncited", at="{uncited}"),
    get(CONTRIBUTORS, "revise-source source-period"),
    post(CONTRIBUTORS, "revise-source", file=SOURCE_FILE, how="corrects", note="It was amended."),
    post(CONTRIBUTORS, "source-period", gives=422, start="2020-01-01", note="So."),  # The contract has no date.
    get(MEMBERS, "source-change change-records"),
    post(REVIEWER, "source-change", do="change", reason="It is a draft."),
    post(CONTRIBUTORS, "source-change", "change_id=adopted_change", gives=302, resume="on"),
    get(MEMBERS, "changed-passage", PASSAGE),
    post(REVIEWER, "changed-passage", PASSAGE, as_drawn=True, do="confirm"),
    get(CONTRIBUTORS, "choose-passage", PASSAGE),
    post(CONTRIBUTORS, "choose-passage", PASSAGE, cites="Nothing cites this."),
    get(CONTRIBUTORS, "counterpart", gives=403),  # No source succeeds another. `test_succession` has one.
    post(CONTRIBUTORS, "counterpart", gives=403),
    # Records
    get(MEMBERS, "records record batch questions"),
    get(CLEARED, "record", "record_id=held_back"),
    get(CONTRIBUTORS, "new-record edit-record end-record edit-contract migration import"),
    post(CONTRIBUTORS, "new-record", as_drawn=True, asks="Is it so?", **LOCAL),
    post(CONTRIBUTORS, "edit-record", as_drawn=True, because="Put another way."),
    post(CONTRIBUTORS, "end-record", action="withdraw", note="It is wrong."),
    post(LEAD | ENGINEER, "retract", "record_id=waiting"),  # A lead, or its writer.
    post(CONTRIBUTORS, "edit-contract", as_drawn=True, accepts="age > 0"),
    post(CONTRIBUTORS, "migration", gives=302, resume="on"),
    post(CONTRIBUTORS, "import", file=SHEET_FILE),
    post(CLEARED, "import", file=SHEET_FILE, held_back="on"),
    get(ENGINEER, "upload upload-problems"),  # Its uploader, as below.
    post(ENGINEER, "upload", as_drawn=True, leave_out="on", **LOCAL),
    post(ENGINEER, "discard-upload"),
    post(CLEARED, "make-visible", "record_id=held_back"),
    # Review and questions
    get(MEMBERS, "desk queue agreement"),
    get(MEMBERS, "review", "record_id=waiting"),
    post(REVIEWER, "review", "record_id=waiting", proposal="{proposal}", do="approve"),
    post(REVIEWER, "look", "record_id=imported"),
    post(REVIEWER, "undo", review="{review}"),
    post(REVIEWER, "batch", do="draw"),
    post(CLEARED, "record", "record_id=disputed", dissent="{dissent}", ruling="overrule", reason="It stands."),
    post(CONTRIBUTORS, "record", form="comment", text="A comment."),
    post(CONTRIBUTORS, "record", "record_id=question", form="assignment", due="2040-01-01"),
    get(CONTRIBUTORS, "answer-question", "record_id=question"),
    post(CONTRIBUTORS, "answer-question", "record_id=question", note="Nothing is required.", unspecified="on"),
    # Releases
    get(MEMBERS, "releases release release-difference download-release exports export-release"),
    get(RUNNERS, "next-release"),
    post(CONTRIBUTORS, "releases", note="They can wait."),
    post(RUNNERS, "releases", "oracle_id=settled", name="Another"),
    # Candidates, runs and triage
    get(MEMBERS, "candidates board candidate grid compare triage finding split"),
    get(RUNNERS, "candidate-code", "number=first"),
    post(RUNNERS, "candidates", file=CODE_FILE, function="decide", name="another"),
    post(RUNNERS, "candidate run-all"),
    get(MEMBERS, "run run-difference record-then evidence download-evidence", "number=run"),
    post(RUNNERS, "cancel-run", "number=queued_run"),
    post(CONTRIBUTORS, "audit-run", "oracle_id=settled number=settled_run"),
    get(MEMBERS, "comparison", "number=comparison"),
    post(RUNNERS, "compare", version=["{passing}", "{failing}"], seed=2),
    post(RUNNERS, "cancel-comparison", "number=queued_comparison"),
    post(CONTRIBUTORS, "finding split", form="comment", text="A comment."),
    post(CONTRIBUTORS, "finding split", form="owner", owner="{owner}"),
    post(CONTRIBUTORS, "blame-program blame-adapter blame-erratum", judged="{digest}", note="It is so."),
    get(CONTRIBUTORS, "blame-oracle blame-source"),
    post(CONTRIBUTORS, "blame-oracle", "?judged={digest}", as_drawn=True, because="Put another way."),
    post(CONTRIBUTORS, "blame-source", "?judged={digest}", as_drawn=True, asks="Is it so?"),
    post(REVIEWER, "split", asked="{asked}", because="So.", local="on", **{"expect-advice": "Rest."}),
    post(CONTRIBUTORS, "split", asked="{asked}", do="unsure", reason="Is it so?"),
    post(REVIEWER, "look-at-split", gives=302),
    # Audits
    get(MEMBERS, "latest-audit audits suggest suite-reports"),
    get(MEMBERS, "audit audit-contradictions audit-inputs audit-sentences audit-mistakes", "number=audit"),
    post(CONTRIBUTORS, "audits", candidate="{candidate_id}", author="Someone"),
    post(CONTRIBUTORS, "audit-release", release="{sequence}", candidate="{candidate_id}"),
    post(REVIEWER, "look-at-audit", "number=audit", gives=302),
    post(CONTRIBUTORS, "cancel-audit", "number=queued_audit"),
    get(MEMBERS, "suggesting", "number=suggesting"),
    post(CONTRIBUTORS, "suggest", count=2),
    post(CONTRIBUTORS, "cancel-suggesting", "number=queued_suggesting"),
    get(RUNNERS, "named-mistakes"),
    post(RUNNERS, "named-mistakes", cite=json.dumps(CITE), **MISTAKE),
    post(RUNNERS, "named-mistakes", remove="{mistake_id}"),
    post(RUNNERS, "suite-reports", file=REPORT_FILE),
    get(MEMBERS, "suite-report", "number=suite"),
    post(LEAD | ENGINEER, "suite-report", "number=suite", test="{test}"),  # And a reviewer with no case to answer.
    # Drafting
    get(MEMBERS, "drafts acceptance start-draft"),
    post(CONTRIBUTORS, "start-draft", "source_id=new_id", as_drawn=True),
    get(MEMBERS, "draft dropped-from-draft", "number=draft"),
    get(MEMBERS, "prompt-of-draft", "number=draft ?step={step}"),
    post(CONTRIBUTORS, "cancel-draft", "oracle_id=settled number=queued_draft"),
    post(CONTRIBUTORS, "resume-draft", "number=failed_draft", destination="{destination}"),
    post(REVIEWER, "look-at-draft", "number=draft"),
    # State oracles
    get(MEMBERS, "state-tables state-applications", "oracle_id=state"),
    get(MEMBERS, "state-gold", "oracle_id=state ?revision={gold}"),
    post(RUNNERS, "state-applications", "oracle_id=state", application="shop"),
    get(CONTRIBUTORS, "state-settle", "oracle_id=state ?question={unclassified}"),
    post(CONTRIBUTORS, "state-settle", "oracle_id=state ?by=exclusion&question={unclassified}", as_drawn=True,
         covered_by="Another test.", **LOCAL),
    get(RUNNERS, "recording", "oracle_id=state number=state_run"),
]  # fmt: skip

API = [
    get(READERS | AGENT, "api-oracle api-contract api-records api-record api-questions"),
    get(READERS, "api-figures api-figures-csv api-people api-agreement api-history api-redactions api-batches"),
    get(READERS, "api-policy api-policy-history api-policy-comments api-contract-history api-contract-comments"),
    get(READERS, "api-record-history api-record-comments"),
    # Sources
    get(READERS | AGENT, "api-sources api-source api-source-text"),
    get(READERS, "api-download-source api-cited api-uncited"),
    get(READERS, "api-source-changes api-source-change api-changed-passages api-affected-records"),
    post(CONTRIBUTORS, "api-sources", file=SOURCE_FILE, name="another"),
    post(CONTRIBUTORS, "api-revise", file=SOURCE_FILE, note="It was amended."),
    post(CONTRIBUTORS, "api-period", gives=400, start="2020-01-01", end=None),  # The contract has no date.
    post(ENGINEER, "api-retract-change"),  # Its writer.
    post(CONTRIBUTORS, "api-resume-change", "change_id=adopted_change", gives=200),
    post(CONTRIBUTORS, "api-changed-passages", "change_id=adopted_change", start="{start}", end="{end}", new_start=0,
         new_end=20),
    # Records
    post(CONTRIBUTORS | AGENT, "api-records", content={"kind": "question", "asks": "Is it so?"}, note="A note."),
    post(CLEARED, "api-records", content=case("another", 5, "Rest.", origin=None), held_back=True),
    put(CONTRIBUTORS, "api-record", content=case("failed", 10, "Rest."), after=1),
    post(CONTRIBUTORS, "api-record-suspend api-record-withdraw", note="It is wrong."),
    post(ENGINEER, "api-record-retract", "id=waiting_id"),  # Its writer, as below.
    post(ENGINEER, "api-contract-retract"),
    put(CONTRIBUTORS, "api-contract", after=2, content={
        "inputs": {"age": {"type": "integer"}, "band": {"type": "choice", "choices": BANDS}, "remark": TEXT},
        "outputs": {"advice": TEXT},
    }),
    post(CONTRIBUTORS, "api-answer", "id=question_id", note="Nothing is required.", unspecified=True),
    get(CONTRIBUTORS, "api-imports"),
    post(CONTRIBUTORS, "api-imports", file=SHEET_FILE),
    get(ENGINEER, "api-import api-import-problems"),  # Its uploader, as below.
    post(ENGINEER, "api-preview-import", decimal="comma"),
    post(ENGINEER, "api-start-import", leave_out=True, **LOCAL),
    delete(ENGINEER, "api-import"),
    # Releases
    get(READERS, "api-releases api-release api-download api-release-changes api-formats"),
    get(READERS, "api-download-export", "?release={sequence}"),
    # Candidates, runs and triage
    get(READERS | AGENT, "api-candidates api-candidate api-versions api-runs api-findings api-finding"),
    get(READERS | AGENT, "api-finding-repair"),
    get(READERS | AGENT, "api-run api-run-records", "number=run"),
    get(READERS, "api-evidence", "number=run"),
    get(READERS, "api-run-difference", "number=run ?against=1"),
    get(RUNNERS, "api-download-version", "number=first"),
    get(RUNNERS, "api-recording", "oracle_id=state number=state_run"),
    post(RUNNERS | AGENT, "api-candidates", file=CODE_FILE, function="decide", name="another"),
    post(RUNNERS | AGENT, "api-runs", candidate=name("passing")),
    post(RUNNERS, "api-cancel-run", "number=queued_run"),
    get(READERS, "api-finding-comments api-comparisons api-splits api-split api-split-comments"),
    get(READERS, "api-comparison", "number=comparison"),
    post(RUNNERS, "api-comparisons", candidates=[name("passing"), name("failing")], seed=2),
    post(RUNNERS, "api-cancel-comparison", "number=queued_comparison"),
    # Audits
    get(READERS, "api-audits api-suggestions api-suites"),
    get(READERS, "api-audit", "number=audit"),
    post(CONTRIBUTORS, "api-audits", candidate=name("passing"), author="Someone"),
    post(CONTRIBUTORS, "api-cancel-audit", "number=queued_audit"),
    get(READERS, "api-suggesting", "number=suggesting"),
    post(CONTRIBUTORS, "api-suggestions", count=2),
    post(CONTRIBUTORS, "api-cancel-suggesting", "number=queued_suggesting"),
    get(RUNNERS, "api-mistakes"),
    post(RUNNERS, "api-mistakes", cites=[CITE], **MISTAKE),
    delete(RUNNERS, "api-mistake"),
    post(RUNNERS, "api-suites", file=REPORT_FILE),
    get(READERS, "api-suite", "number=suite"),
    post(LEAD | ENGINEER, "api-raise-question", "number=suite", id="{test}"),  # And a reviewer with no case to answer.
]  # fmt: skip

RULES_OF_ROUTES = [rule for line in (*OUTSIDE_AN_ORACLE, *PAGES, *API) for rule in line]
