"""A coding agent, as the SDK's client, against a real server and worker."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from oracle_review.cli.main import parser
from oracle_review.cli.mcp_server import AgentServer
from oracle_review.cli.remote_server import TOKEN
from tests.support import held_back
from tests.support.places import COHORT, ROOT
from tests.support.server import COMMAND, Server

RIGHT, WRONG = ((COHORT / "candidates" / f"{name}.py").read_text() for name in ("any_evidence", "restrictive"))
CITES = [{"source": "protocol", "quote": "A patient with none of the three is not included."}]
NOTHING = dict.fromkeys(("diagnosis", "medication", "lab", "exclusion"), False)
_FILL = """
import json
from oracle_review.accounts.services import issue_token
from tests.support.held_back import add_cases
from tests.support.places import TICKETS
from tests.support.team import Team

tickets = Team(TICKETS)
tickets.approve(":contract")
add_cases(tickets, 3, 4, held_back=False)
add_cases(tickets, 7317, 8643, 9154)
team = Team()
team.approve_everything()
owner = team.lead.user  # Who may see the held-back cases in a browser.
print(json.dumps({"script": issue_token(owner, "ci"), "agent": issue_token(owner, "mine", agent="small-model")}))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, migrated):
    folder = tmp_path_factory.mktemp("agent")
    (folder / "home").mkdir(mode=0o700)
    shutil.copy(migrated, folder / "home")
    served = Server(folder, {"ORACLE_REVIEW_UPLOADED_CODE": "allow", "ORACLE_REVIEW_HELD_BACK_RUNS": "2"})
    settings = served.environment | {"DJANGO_SETTINGS_MODULE": "oracle_review.settings"}
    command = [sys.executable, ROOT / "manage.py", "shell", "-v", "0", "-c", _FILL]
    served.secrets = json.loads(subprocess.check_output(command, env=settings, cwd=ROOT).splitlines()[-1])
    try:
        yield served.start()
    finally:
        served.stop()


class Agent:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def call(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text

    def submit(self, code, name="rule", **more):
        return self.call("submit_candidate", name=name, file="rule.py", function="decide", code=code, **more)


@contextmanager
def connected(to):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(to)) as client:
        yield Agent(portal, client)


@pytest.fixture
def in_process(server, monkeypatch):
    def connect(*options, token="agent", oracle="cohort"):
        monkeypatch.setenv(TOKEN, server.secrets.get(token, token))
        words = ["mcp", "--server", server.url, "--oracle", oracle, *map(str, options)]
        return connected(AgentServer(parser(words).parse_args(words)))

    return connect


def test_an_agent_submits_fails_reads_the_finding_repairs_and_passes(server):
    words = [*COMMAND[1:], "mcp", "--server", server.url, "--oracle", "cohort"]
    process = StdioServerParameters(command=COMMAND[0], args=words, env={TOKEN: server.secrets["agent"]})
    with connected(process) as agent:
        assert "Do not settle an open question silently" in agent.client.instructions
        tools = agent.portal.call(agent.client.list_tools).tools
        assert len(tools) == 10 and all(tool.description and tool.output_schema for tool in tools)
        about = agent.call("read_contract")
        assert [each["name"] for each in about["contract"]["inputs"]] == list(NOTHING)
        assert agent.call("read_source", name=about["sources"][0]["name"])["text"].endswith("whatever the evidence.")

        failed = agent.submit(WRONG)
        assert (failed["verdict"], failed["open_finding_count"]) == ("fail", 2)
        number = next(each["id"] for each in failed["findings"] if each["record"] == "diagnosis-alone")
        finding = agent.call("read_finding", id=number)
        assert [finding["detail"][key] for key in ("given", "expected", "actual")] == [
            NOTHING | {"diagnosis": True},
            {"decision": "include"},
            {"decision": "exclude"},
        ]
        assert "Qualifying diagnosis: Yes" in finding["in_words"][0]
        assert finding["because"].startswith("One kind of evidence is enough") and finding["basis"] == "stated"
        assert "exclusion-not-checked" in [each["id"] for each in finding["open_questions"]]
        [passage] = finding["passages"]
        assert passage["quote"] == "No kind needs the support of another." and "at least one" in passage["before"]
        again = agent.call("read_source", name=passage["source"], start=passage["start"], length=len(passage["quote"]))
        assert (again["text"], again["next_start"]) == (passage["quote"], passage["start"] + len(passage["quote"]))

        # Neither a question, another candidate's pass, nor another way of failing closes it.
        asked = agent.call("raise_question", asks="Is a diagnosis alone really enough?", covers="diagnosis")
        assert (asked["in_force"], asked["content"]["origin"]) == (False, {"kind": "model", "name": "small-model"})
        assert agent.submit(RIGHT, name="another")["verdict"] == "pass"
        assert agent.submit(WRONG.replace("if diagnosis", "if 1 / medication and diagnosis"))["verdict"] == "fail"
        finding = agent.call("read_finding", id=number)
        assert finding["status"] == "open" and "ZeroDivisionError" in finding["detail"]["message"]
        assert finding["open_questions"][0]["id"] == asked["id"] and finding["open_questions"][0]["covers_this_input"]

        [unloaded] = agent.submit("def decide(:")["findings"]
        assert "line 1: SyntaxError" in unloaded["detail"]["message"]

        passed = agent.submit(RIGHT)
        assert (passed["verdict"], passed["version"]) == ("pass", 4)
        assert agent.call("list_findings", candidate="rule")["count"] == 0
        assert "later run" in agent.call("read_run", number=failed["number"])["next_step"]
        assert "says nothing about the open questions" in passed["next_step"] and passed["open_questions"]
        assert agent.call("read_finding", id=number)["status"] == "fixed"


def test_held_back_cases_reach_an_agent_only_as_counts_by_passage_until_their_runs_are_used_up(in_process, server):
    with in_process(oracle="tickets") as agent:
        early = agent.submit("def decide(visit):\n    return 'full'\n")
        assert (early["held_back"]["checked"], early["held_back_runs"]) == (False, {"allowed": 2, "left": 2})
        fitted = agent.submit(held_back.MEMORISED.replace("'full'", "{4: 'full', 9154: 'full'}[visit]"))
        assert (fitted["verdict"], fitted["findings"], fitted["held_back"]["only_these_failed"]) == ("fail", [], True)
        assert fitted["held_back"]["by_passage"] == [{"source": "rules", "quote": held_back.THIRD, "failed": 2}]
        assert all(words in fitted["next_step"] for words in ("fails 2 of 3 held-back", "flagged", "1 of 2 runs"))

        seen = [fitted, agent.call("read_contract"), agent.call("list_records"), agent.call("list_findings")]
        assert (seen[2]["count"], seen[3]["count"]) == (2, 0)
        assert not re.search("7317|8643|9154", re.sub(r'"page": "[^"]*"', "", json.dumps(seen)))
        with closing(sqlite3.connect(server.folder / "home" / "oracle-review.sqlite3", timeout=60)) as database:
            for_reviewers = database.execute("SELECT id FROM runs_finding WHERE held_back").fetchall()
        assert ["list_findings" in agent.refusal("read_finding", id=number) for [number] in for_reviewers] == [True] * 2

        assert agent.submit(held_back.RIGHT)["verdict"] == "pass"
        late = agent.submit(held_back.RIGHT + "# Again.\n")
        assert (late["verdict"], late["held_back_runs"]["left"]) == ("incomplete", 0)
        assert f"will not help before {late['held_back']['try_again_at']}" in late["next_step"]


def test_proposals_wait_for_people_and_long_lists_come_by_page(in_process):
    with in_process() as agent:
        claim = {"given": NOTHING, "expect": {"decision": "exclude"}}
        made = [
            agent.call("propose_record", kind="case", claim=claim, because="None. " * 1000, cites=CITES)
            for _ in range(21)
        ]
        assert not any(each["in_force"] or each["shortened"] for each in made)
        first = agent.call("list_records", kind="case")
        last = agent.call("list_records", kind="case", page=first["next_page"])
        assert first["shortened"] and len(json.dumps(first, ensure_ascii=False)) <= 40_000
        assert (len(first["records"]), last["next_page"], last["records"][-1]["id"]) == (20, None, made[-1]["id"])
        assert agent.call("read_record", id=made[0]["id"]) == made[0]


def test_each_refusal_says_what_to_do(in_process):
    rule = {"kind": "assertion", "because": "So it says.", "claim": {"then": "decision == 'exclude'"}}
    with in_process() as agent:
        for tool, arguments, words in (
            ("read_source", {"name": "protocl"}, "“protocol”"),
            ("read_source", {"name": "protocol", "length": 10**6}, "30000"),
            ("read_record", {"id": "no/such?one"}, "No record has that id"),
            ("read_finding", {"id": 10**6}, "list_findings"),
            ("read_run", {"number": 10**6}, "submit_candidate"),
            ("read_record", {"id": "two\nlines"}, "id: "),
            ("list_records", {"page": 99}, "page"),
            ("list_records", {"kind": "cases"}, "“case”"),
            ("list_records", {"words": "\0"}, "words: it holds a NUL"),
            ("list_findings", {"candidate": "nobody"}, "read_contract lists them"),
            ("raise_question", {"asks": "Why?", "cover": "lab"}, "“covers”"),
            ("raise_question", {"asks": "Why?", "covers": "labs"}, "“lab”"),
            ("propose_record", rule, "raise_question"),
            ("propose_record", rule | {"cites": [{"source": "protocol", "quote": "Made up."}]}, "Made up"),
            ("propose_record", rule | {"cites": CITES, "claim": {"origin": {"kind": "person"}}}, "Leave `origin` out"),
            ("submit_candidate", {"name": "a", "file": "rule.py", "function": "decide"}, "reads no file"),
            ("submit_candidate", {"name": "a", "file": "rule.py", "code": RIGHT}, "name the function"),
        ):
            assert words in agent.refusal(tool, **arguments)
    for token, words in (("script", "not an agent's token"), ("orv_unknown", "revoked"), ("", "set this to a token")):
        with in_process(token=token) as agent:
            assert words in agent.refusal("read_contract")


def test_code_in_the_chosen_folder_is_submitted_by_path_with_what_it_imports(in_process, tmp_path):
    (tmp_path / "logic.py").write_text(RIGHT)
    (tmp_path / "rule.py").write_text("from logic import decide\n")
    with in_process("--folder", tmp_path) as agent:
        sent = {"name": "by-path", "function": "decide"}
        started = agent.call("submit_candidate", file="rule.py", wait=0, **sent)
        assert agent.call("read_run", number=started["number"])["verdict"] == "pass"
        assert "must be within" in agent.refusal("submit_candidate", file="../rule.py", **sent)
