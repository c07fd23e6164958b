"""A server's report, which comes as JSON, in the words that `check` prints. A test holds the two alike."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle_review.cli.printing import MARKS, MAX_SHOWN, STYLES, print_gaps, unchecked_ending
from oracle_review.cli.terminal import Terminal
from rules.checking.explaining import BROKEN, Lines, expected
from rules.checking.held_back import HeldBackOutcome
from rules.contract.values import read_values, show_values
from rules.oracle.contract import Contract, read_contract
from rules.oracle.record_reader import read_origin, read_record
from rules.oracle.records import REFUSED, Case
from rules.oracle.standing import Carried, read_approval, read_policy
from rules.wording import counted

Data = dict[str, Any]


def _extent(entry: Data) -> str:
    chosen = "all there are" if entry["exhaustive"] else "sampled"
    chosen += ", with some boundaries not searched for" if entry["search_cut_short"] else ""
    skipped = ", ".join(f"{count:,} {why}" for why, count in entry["skipped_because"].items())
    noun = "pair" if entry["kind"] == "relation" else "input"
    return f"{counted(entry['checked'], noun)} ({chosen}{f'; skipped {skipped}' if skipped else ''})"


def _approvers(entry: Data) -> list[str]:
    return [read_approval(approval).words() for approval in entry["approvals"]]


def _grounds(entry: Data) -> Lines:
    lines = [("because", entry["because"])] if entry["because"] else []
    lines += [("source", "“{quote}” ({source}: {section})".format(**each)) for each in entry["passages"]]
    basis = {"interpretation": "; an interpretation", "local": "; a local decision"}.get(entry["basis"], "")
    lines.append(("origin", f"{read_origin(entry['origin'])}{basis}"))
    return lines + ([("approved", ", ".join(_approvers(entry)))] if entry["approvals"] else [])


def _held_back(candidate: Data) -> HeldBackOutcome | None:
    return HeldBackOutcome.from_data(candidate["held_back"]) if "held_back" in candidate else None


@dataclass
class ReportPrinter:
    """`claim_of` gives the content of the record behind an entry, or nothing if that cannot be had."""

    out: Terminal
    report: Data
    contract_data: Data
    claim_of: Callable[[Data], Data]

    @cached_property
    def contract(self) -> Contract:
        return read_contract(self.contract_data)

    def print(self, run: Data) -> None:
        out, report, oracle = self.out, self.report, self.report["oracle"]
        [candidate], verdict = report["candidates"], report["verdict"]
        out.line((oracle["title"], "bold"), "  ", (f"{oracle['slug']} · as approved, in run {run['number']}", "dim"))
        out.labelled(
            [("hash", oracle["hash"]), ("policy", read_policy(report["policy"]).words()), ("page", run["page"])]
        )
        out.labelled([("carried", Carried(each["why"], each["records"]).words()) for each in report.get("carried", ())])
        out.line()
        facts = " · ".join(filter(None, [candidate["runtime"], candidate["hash"][:19]]))
        out.line((verdict.upper(), STYLES[verdict]), "  ", (candidate["name"], "bold"), "  ", (facts, "dim"))
        if unloaded := [finding for finding in candidate["findings"] if finding["record"] is None]:
            out.line("  ", MARKS["failed"], f" {unloaded[0]['message']}")
        else:
            self._outcomes(candidate)
        self._origins(candidate["records"])
        self._open()
        out.line()
        verb = {"pass": "passed", "fail": "failed"}.get(verdict, verdict)
        ending = f"; {counted(len(report['questions']), 'question')} open" if report["questions"] else ""
        ending += unchecked_ending(_held_back(candidate))
        out.line((verdict.upper(), STYLES[verdict]), f"  1 candidate: 1 {verb}{ending}")

    def _outcomes(self, candidate: Data) -> None:
        out, entries = self.out, sorted(candidate["records"], key=lambda entry: entry["kind"] == Case.kind)
        if tally := Counter(entry["outcome"] for entry in entries if entry["kind"] == Case.kind):
            worst = next(outcome for outcome in ("failed", "unchecked", "passed") if tally[outcome])
            out.line("  ", MARKS[worst], f" {tally['passed']:,} of {counted(tally.total(), 'case')} passed")
        for entry in entries:
            if entry["kind"] != Case.kind and entry["outcome"] == "passed":
                out.line(
                    "  ", MARKS["passed"], f" {entry['kind']} {entry['id']} ", (f"held on {_extent(entry)}", "dim")
                )
        for outcome in ("unchecked", "failed"):
            faulty = [entry for entry in entries if entry["outcome"] == outcome]
            for entry in faulty[:MAX_SHOWN]:
                self._problem(entry, [each for each in candidate["findings"] if each["record"] == entry["id"]])
            if faulty[MAX_SHOWN:]:
                out.line((f"  … and {len(faulty) - MAX_SHOWN:,} more {outcome}; --json lists them all", "dim"))
        print_gaps(out, _held_back(candidate), candidate["incomplete_because"])

    def _problem(self, entry: Data, findings: list[Data]) -> None:
        out, mark, title = self.out, MARKS[entry["outcome"]], (f"{entry['kind']} {entry['id']}", "bold")
        if entry.get("hidden"):
            out.line("  ", mark, " ", title, " is not shown, since the token's owner has yet to answer it")
            return
        if entry["outcome"] == "unchecked":
            out.line("  ", mark, " ", title, f" is unchecked: {entry.get('why_unchecked', '')}")
            return
        is_case = entry["kind"] == Case.kind
        out.line()
        out.line("  ", mark, " ", title, "" if is_case else f" failed on {entry['failed']:,} of {_extent(entry)}")
        claim = {} if is_case else self.claim_of(entry)
        labels = {"covers": "covers", "when": "when", "then": "requires"}
        out.labelled([(label, claim[key]) for key, label in labels.items() if key in claim], 4)
        for finding in findings:
            out.labelled(self._finding(finding, is_case), 4)
        out.labelled(_grounds(entry), 4)

    def _answer(self, finding: Data, key: str) -> str:
        def words(answer: Any) -> str:
            if answer is None or answer == REFUSED:
                return BROKEN.get(answer or finding["kind"], "no answer")
            return show_values(read_values(self.contract.outputs, answer, outside=True))

        return ", and then ".join(words(finding[each]) for each in (key, f"{key}_again") if each in finding)

    def _finding(self, finding: Data, is_case: bool) -> Lines:
        given = read_values(self.contract.inputs, finding["given"], outside=True)
        lines = [("given", show_values(given))]
        if is_case:
            case = read_record(
                {"id": "a", "kind": Case.kind, "like": "a", "expect": finding["expected"]}, self.contract
            )
            assert isinstance(case, Case)
            lines.append(("expected", expected(case)))
        if "expected_from" in finding and finding["expected"]:
            supplier = f", which came from the reference {finding['expected_from']}"
            lines.append(("expected", self._answer(finding, "expected") + supplier))
        lines.append(("got", self._answer(finding, "actual")))
        if "given_after" in finding:
            after = read_values(self.contract.inputs, finding["given_after"], outside=True)
            changed = {name: value for name, value in after.items() if value != given[name]}
            lines += [("changed", show_values(changed)), ("then got", self._answer(finding, "actual_after"))]
        return lines + ([("problem", finding["message"])] if finding["message"] else [])

    def _origins(self, entries: list[Data]) -> None:
        tallies: dict[str, Counter[str]] = {label: Counter() for label in ("sources", "origins", "basis", "approved")}
        alike: dict[str, list[Data]] = {}
        for entry in entries:
            if not entry.get("hidden"):
                alike.setdefault(repr([entry[key] for key in ("passages", "origin", "basis", "approvals")]), []).append(
                    entry
                )
        for entry, *rest in alike.values():
            sources = sorted({passage["source"] for passage in entry["passages"]}) or ["no passage"]
            words = (sources, [str(read_origin(entry["origin"]))], [entry["basis"]], _approvers(entry))
            for tally, names in zip(tallies.values(), words, strict=True):
                tally.update(dict.fromkeys(names, 1 + len(rest)))
        self.out.line()
        self.out.line((f"Where the {counted(len(entries), 'record')} came from", "bold"))
        for label, tally in tallies.items():
            self.out.labelled([(label, ", ".join(f"{name}: {n:,}" for name, n in tally.items()))] if tally else [])
        running = f"Oracle Review {self.report['version']}, seed {self.report['seed']}"
        self.out.labelled([("run", running), ("confined", self.report["confinement"])])

    def _open(self) -> None:
        report, waiting = self.report, self.report["awaiting_review"]
        lines = [("question", f"{each['id']}: {each['asks']}") for each in report["questions"]]
        lines += [("left free", f"{each['id']}: where {each['covers']}") for each in report["unspecified"]]
        lines += [("suspended", f"{each['id']}: {each['text']}") for each in report["suspensions"]]
        lines += [("disputed", ", ".join(report["disputed"]))] if report["disputed"] else []
        lines += [("proposed", f"{each['id']}: {each['text']}") for each in waiting if each["kind"] == "question"]
        if waiting:
            lines.append(("waiting", f"{counted(len(waiting), 'proposal')} not yet approved, and so not checked"))
        if lines:
            self.out.line()
            self.out.line(("What nobody has decided", "bold"))
            self.out.labelled(lines)
