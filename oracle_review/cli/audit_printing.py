"""What `audit` prints for a person, from the same data as its JSON."""

from collections.abc import Iterator
from typing import Any

from oracle_review.cli.terminal import Terminal
from rules.checking.summary import some_of
from rules.wording import counted

MAX_SHOWN, MAX_STEPS = 20, 8
_HEADINGS = {
    "decided": "decided",
    "in_question": "under a question",
    "unspecified": "unspecified",
    "undecided": "undecided",
}
_ORIGINS = {
    "person": "a person",
    "model": "a model",
    "import": "an import",
    "reference": "a reference",
    "candidate": "a candidate's output",
}


def print_audit(out: Terminal, data: dict[str, Any]) -> None:
    out.line((data["oracle"]["title"], "bold"), "  ", (data["oracle"]["slug"], "dim"))
    out.labelled([("hash", data["oracle"]["hash"])])
    for section in (_consistency, _idle, _inputs, _uncited, _independence):
        out.line()
        section(out, data)
    for reason in data["incomplete_because"]:
        out.line(("incomplete: ", "yellow"), reason)


def _some(out: Terminal, items: list[Any], most: int = MAX_SHOWN) -> Iterator[Any]:
    yield from items[:most]
    if items[most:]:
        out.line((f"  … and {len(items) - most:,} more; --json lists them all", "dim"))


def _facts(facts: list[list[str]]) -> str:
    return "; ".join(f"{title}: {words}" for title, words in facts)


def _consistency(out: Terminal, data: dict[str, Any]) -> None:
    found, search = data["contradictions"], data["consistency"]
    if found:
        verdict = (counted(len(found), "contradiction"), "red")
    elif search["proved"]:
        verdict = ("Yes, proved", "green")
    else:
        verdict = (
            f"No contradiction was found in {counted(search['inputs_examined'], 'input')}, which is no proof",
            "yellow",
        )
    out.line(("Is it consistent? ", "bold"), verdict)
    out.labelled([("sampled", limit) for limit in search["limits"]])
    for contradiction in _some(out, found):
        _contradiction(out, contradiction, ("✗", "red"))
    if data["optional_conflicts"]:
        out.line("  These can be met together only by leaving an optional output out:")
    for conflict in _some(out, data["optional_conflicts"]):
        _contradiction(out, conflict, ("!", "yellow"))


def _contradiction(out: Terminal, contradiction: dict[str, Any], mark: tuple[str, str]) -> None:
    out.line("  ", mark, " ", ", ".join(contradiction["records"]))
    shown: list[Any] = []
    for step in _some(out, contradiction["steps"], MAX_STEPS):
        lines = [] if step["given"] in shown else [("given", _facts(step["facts"]))]
        shown = [step["given"], step["given_after"]]
        says = "; ".join(f"{label.lower()} {', and '.join(parts)}" for label, parts in step["says"])
        lines.append((step["kind"], f"{step['record']}: {says}"))
        out.labelled(lines + ([("giving", _facts(step["changed"]))] if step["changed"] else []), 6)


def _idle(out: Terminal, data: dict[str, Any]) -> None:
    out.line(("Does every record do some work?", "bold"))
    for idle in _some(out, data["idle"]):
        out.line("  ", ("!", "yellow"), f" {idle['id']}: {idle['words']}")
    if data["idle_unexamined"]:
        out.line(f"  For {counted(data['idle_unexamined'], 'record')}, this is not known.")
    elif not data["idle"]:
        out.line("  No record was found that never applies, never fails or adds nothing.")
    constant = data["constant_answer"]
    out.line("  ", ("" if constant["answer"] is None else "! ", "yellow"), constant["words"])


def _inputs(out: Terminal, data: dict[str, Any]) -> None:
    inputs = data["inputs"]
    out.line(("What does it leave open? ", "bold"), inputs["words"])
    for status, heading in _HEADINGS.items():
        out.line(f"  {inputs[status]:>7,}  {inputs[status] / max(inputs['total'], 1):>6.1%}  {heading}")
    for region in inputs["undecided_regions"]:
        out.labelled([("undecided", f"where {', and '.join(region['when'])} ({counted(region['inputs'], 'input')})")])


def _uncited(out: Terminal, data: dict[str, Any]) -> None:
    total = sum(source["cited"] + source["no_requirement"] + source["uncited"] for source in data["sources"])
    out.line(("What does no record cite? ", "bold"), f"{len(data['uncited']):,} of {counted(total, 'sentence')}")
    for each in _some(out, data["uncited_passages"]):
        out.labelled([("uncited", "“{text}” ({source}: {section})".format(**each))])


def _independence(out: Terminal, data: dict[str, Any]) -> None:
    origins = data["independence"]
    out.line(("How independent is it? ", "bold"), counted(origins["expectations"], "expectation"))
    parts = [f"{count:,} from {_ORIGINS[kind]}" for kind, count in origins["by_origin"].items() if count]
    blind = "not known for a draft" if origins["blind"] is None else f"{origins['blind']:,} answered blind"
    blind += f"; {origins['by_sample']:,} more approved by sample" if origins["by_sample"] else ""
    names = [f"{each['name']} ({each['count']:,})" for each in origins["origins"] if each["name"]]
    named = [("named", some_of(names, len(names)))] if names else []
    out.labelled([("origin", ", ".join(parts) or "none"), *named, ("blind", blind)])
    out.labelled([("warning", warning) for warning in origins["warnings"]])
