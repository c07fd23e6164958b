"""A coding agent's tools, each a few requests to the API. Their docstrings are what the agent reads."""

from argparse import Namespace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import Field

from oracle_review.cli import mcp_results as results
from oracle_review.cli.mcp_results import Data
from oracle_review.cli.remote_packing import Submission, submission_within
from oracle_review.cli.remote_server import TOKEN, Server
from rules.canonical import present
from rules.errors import InputError, quoted, suggest, within
from rules.oracle.record_reader import read_id
from rules.wording import counted

PAGE_SIZE, MAX_QUESTIONS, MAX_TEXT = 20, 50, 30_000
USUAL_WAIT = 40  # Clients commonly give up on a tool after a minute.

Name = Annotated[str, Field(min_length=1, max_length=200)]
PageNumber = Annotated[int, Field(ge=1)]
Wait = Annotated[float, Field(ge=0, le=600, description="Seconds to wait for the verdict.")]
Cites = Annotated[list[dict[str, str]] | None, Field(description="Each has a `source` and an exact `quote` from it.")]


def _paging(reply: Data, page: int) -> Data:
    return {"count": reply["count"], "next_page": page + 1 if reply["next"] else None}


def _next_step(run: Data, findings: int, questions: int) -> str:
    held_back = run["held_back"] or {}
    if run["status"] in ("queued", "running"):
        return f"It has not ended. Call read_run with number {run['number']}, and do not submit it again."
    if run["verdict"] is None:
        return f"It gave no verdict. {run['error'] or 'Someone cancelled it.'}"
    if held_back.get("try_again_at"):
        return (
            "It passes the visible records, but this is no pass: the held-back cases were not checked, since their "
            f"runs are used up. Submitting again will not help before {held_back['try_again_at']}. "
            "Tell the person you work for."
        )
    if run["verdict"] == "incomplete":
        return "Nothing failed, but this is no pass. Tell the person you work for what incomplete_because says."
    if held_back.get("only_these_failed"):
        runs = run["summary"]["held_back_runs"]
        return (
            f"It passes the visible records but fails {held_back['failed']:,} of "
            f"{counted(held_back['total'], 'held-back case')}, and is flagged for that. You will get no finding for "
            "them. Read the passages in held_back again, and repair the rule that they state. Do not probe: the "
            f"oracle has {runs['left']:,} of {counted(runs['allowed'], 'run')} of them left, which others need too."
        )
    if run["verdict"] == "fail":
        reading = "Call read_finding for each finding, repair the code, and submit it again under the same name."
        return reading if findings else "A later run has replaced its findings. list_findings has those now open."
    caveat = " The pass says nothing about the open questions: tell the person you work for what the code does there."
    return "It passes." + caveat * bool(questions)


class Tools:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments

    @cached_property
    def _server(self) -> Server:
        """Reached at the first call, since a client shows a tool's error to the agent, and may hide one at start-up."""
        server = Server(self._arguments)
        if not server.get("/token/").get("agent"):
            cause = "this is not an agent's token, so what you write would not carry your name"
            raise InputError(f"{cause}; ask for one from “A token for a coding agent” on the account page", TOKEN)
        return server

    def _sources(self) -> dict[str, Data]:
        return {each["name"]: each for each in self._server.all_of("sources/") if each["current"]}

    def _questions(self) -> Data:
        reply = self._server.get("questions/", unresolved="true", page_size=MAX_QUESTIONS)
        questions = [each["content"] | {"approved": each["in_force"]} for each in reply["results"]]
        return {"open_questions": questions, "open_question_count": reply["count"]}

    def read_contract(self) -> results.Contract:
        """Start here: the decision's inputs and outputs, its sources, and its open questions.

        A candidate is a function that takes the inputs by name. It returns a mapping of the outputs, or the bare value
        where there is only one. Unknown is None or null, and must never be read as no or zero. To refuse an input,
        raise ValueError (RangeError in JavaScript).
        """
        names = [each["name"] for each in self._server.get("candidates/")["results"]]
        lists: Data = {"sources": list(self._sources().values()), "candidates": names}
        return results.Contract(**self._server.get("") | lists | self._questions()).fitted()

    def read_source(
        self,
        name: Name,
        start: Annotated[int, Field(ge=0, description="In characters.")] = 0,
        length: Annotated[int, Field(ge=1, le=MAX_TEXT)] = 12_000,
    ) -> results.SourceText:
        """Read part of a source, the document that the code must follow. Go on from next_start."""
        if name not in (sources := self._sources()):
            raise InputError(f"there is no source {quoted(name)}{suggest(name, sources)}", "name")
        part = self._server.get(f"sources/{int(sources[name]['id'])}/text/", start=start, end=start + length)
        more = {"next_start": part["end"] if part["end"] < part["length"] else None, "notices": part["notices"][:20]}
        return results.SourceText(**part | more)

    def list_records(
        self,
        kind: Annotated[str, Field(description="Such as case, assertion, relation, definition or question.")] = "",
        words: Annotated[str, Field(max_length=200, description="Part of an id, or of what a record says.")] = "",
        page: PageNumber = 1,
    ) -> results.Records:
        """List the visible records, 20 to a page, whether in force or only proposed."""
        reply = self._server.get("records/", **present(kind=kind, words=words), page=page, page_size=PAGE_SIZE)
        return results.Records(records=reply["results"], **_paging(reply, page)).fitted()

    def read_record(self, id: Name) -> results.OneRecord:
        """Read one record whole, such as a long definition, or see whether your proposal has been approved."""
        with within("id"):
            path = f"records/{quote(read_id(id), safe='')}/"
        return results.OneRecord(**self._server.get(path)).fitted()

    def submit_candidate(
        self,
        name: Annotated[Name, Field(description="Keep it the same for every repair, or its findings stay open.")],
        file: Annotated[Name, Field(description="Such as rule.py. It ends in .py, .js, .cjs, .mjs, .sql or .dmn.")],
        function: Annotated[str, Field(max_length=200, description="The one to call. SQL and DMN need none.")] = "",
        code: Annotated[str | None, Field(max_length=5_000_000, description="The file's whole text.")] = None,
        wait: Wait = USUAL_WAIT,
    ) -> results.Run:
        """Submit code, run it against the approved records, and get the verdict with the first findings.

        Send its text as `code`. If this server was started with --folder, you may leave `code` out and give as `file`
        a path in that folder; the files that it imports go with it. It runs confined, with no network.
        """
        if code is not None:
            sent = Submission({"function": function}, (PurePosixPath(file).name, code.encode(errors="replace")))
        elif self._arguments.folder:
            sent = submission_within(self._arguments.folder, file, function)
        else:
            raise InputError("send the file's text; without --folder, this server reads no file", "code")
        started = self._server.post("candidates/", sent.fields | {"name": name}, sent.file)
        return self.read_run(int(started["number"]), wait)

    def read_run(self, number: PageNumber, wait: Wait = USUAL_WAIT) -> results.Run:
        """Get a run's verdict, waiting for it if it is still under way."""
        path = f"runs/{number}/?report=false"
        run = self._server.wait_for(path, wait, f"Run {number}") or self._server.get(f"runs/{number}/", report="false")
        parts = self._questions() | (run["summary"] or {})
        if run["verdict"]:
            # Only its own: beside a failure to load, those of earlier runs would mislead.
            found = self._server.get("findings/", last_run=number, status="open", page_size=PAGE_SIZE)
            parts |= {"findings": found["results"], "open_finding_count": found["count"]}
        if held_back := run["held_back"]:
            parts["held_back"] = held_back | {"by_passage": held_back["by_passage"][:PAGE_SIZE]}
        parts["next_step"] = _next_step(run, parts.get("open_finding_count", 0), parts["open_question_count"])
        return results.Run(**run | parts).fitted()

    def list_findings(
        self,
        candidate: Annotated[str, Field(max_length=200, description="Its name. Blank lists those of all.")] = "",
        status: Literal["open", "fixed", "unchecked"] = "open",
        page: PageNumber = 1,
    ) -> results.Findings:
        """List findings, 20 to a page. One is fixed only when its own input passes in a run of the same candidate."""
        reply = self._server.get("findings/", candidate=candidate, status=status, page=page, page_size=PAGE_SIZE)
        if candidate and not reply["count"] and not self._server.get("candidates/", name=candidate)["count"]:
            raise InputError(f"there is no candidate {quoted(candidate)}; read_contract lists them", "candidate")
        return results.Findings(findings=reply["results"], **_paging(reply, page)).fitted()

    def read_finding(self, id: PageNumber) -> results.Finding:
        """Get all that a repair needs.

        That is the inputs, what was expected and what came, any error's text, the record in words with its reason and
        basis, its passages with the text around them, and the open questions.
        """
        repair = self._server.get(f"findings/{id}/repair/")
        content = (repair["finding"]["revision"] or {}).get("content")
        parts = {
            "content": content,
            "because": (content or {}).get("because", ""),
            "basis": content and content.get("basis", "stated"),
            "open_questions": [each["content"] | each for each in repair["open_questions"]],
        }
        return results.Finding(**repair["finding"] | repair | parts).fitted()

    def propose_record(
        self,
        kind: Literal["case", "assertion", "relation"],
        claim: Annotated[dict[str, Any], Field(description="The keys of its kind. Write decimals as strings.")],
        because: Annotated[str, Field(min_length=1, description="The reason, for a reviewer who does not program.")],
        cites: Cites = None,
        basis: Literal["stated", "interpretation", "local"] = "stated",
        from_candidate: Annotated[bool, Field(description="True if the answer is what some code gave.")] = False,
    ) -> results.OneRecord:
        """Propose a new record. It carries your name, and counts for nothing until people approve it.

        Work the answer out from the source, and cite it. Only a `local` decision needs no passage. The claim of
        - a case: {"given": {every input: value}, "expect": {output: value}}. Without `expect`, a reviewer answers.
        - an assertion: {"when": "age >= 65 and not smoker", "then": "risk == 'low'"}
        - a relation: {"when": "age < 90", "change": {"age": "age + 1"}, "then": "after.score >= before.score"}
        Expressions are a subset of Python's, with `true`, `false` and `x is unknown`.
        """
        if not cites and basis != "local":
            raise InputError("quote the passage that it rests on; if there is none, use raise_question", "cites")
        origin = {"kind": "candidate"} if from_candidate else None
        return self._propose(claim | present(kind=kind, because=because, cites=cites, basis=basis, origin=origin))

    def raise_question(
        self,
        asks: Annotated[str, Field(min_length=1, description="One question, for someone who does not program.")],
        covers: Annotated[str, Field(description="An expression for the inputs in doubt, such as `age < 18`.")] = "",
        about: Annotated[str, Field(description="Or else the name of the input whose meaning is unclear.")] = "",
        cites: Cites = None,
    ) -> results.OneRecord:
        """Ask the oracle's people, where the source is silent or unclear, or a record seems wrong.

        Look at the open questions first, so as not to ask twice. A question takes no record out of force.
        """
        return self._propose(present(kind="question", asks=asks, covers=covers, about=about, cites=cites))

    def _propose(self, content: Data) -> results.OneRecord:
        return results.OneRecord(**self._server.post_json("records/", {"content": content})).fitted()
