"""An audit as JSON data. Beside each finding are words for a reviewer, who never sees an expression."""

from typing import Any

from rules.audit.audit import Audit
from rules.audit.contradictions import Contradiction, Step
from rules.audit.idle import ADDS_NOTHING, NEVER_APPLIES, Idle
from rules.audit.space import Region, Space
from rules.checking.summary import some_of
from rules.contract.fields import Field
from rules.contract.values import Values, values_to_data
from rules.documents.passages import Passage
from rules.language.words import condition_words, value_words
from rules.oracle.oracle import Oracle
from rules.oracle.records import Case
from rules.oracle.sentences import record_words
from rules.version import __version__
from rules.wording import counted

Data = dict[str, Any]


def audit_to_data(audit: Audit) -> Data:
    oracle, found, origins = audit.oracle, audit.contradictions, audit.independence
    uncited = [_sentence(oracle, passage) for source in audit.sources for passage in source.uncited]
    idle = [_idle(each) for each in audit.idle.found]
    return {
        "verdict": audit.verdict,
        "incomplete_because": audit.incomplete_because,
        "oracle": {"slug": oracle.slug, "title": oracle.title, "hash": oracle.hash},
        "seed": audit.seed,
        "version": __version__,
        "contradictions": [contradiction_to_data(oracle, each) for each in found.found],
        "consistency": {"proved": found.complete, "limits": [*found.limits], "inputs_examined": found.examined},
        "optional_conflicts": [contradiction_to_data(oracle, each) for each in audit.optional_conflicts],
        "vacuous": [each["id"] for each in idle if each["reason"] != ADDS_NOTHING],
        "redundant": [each["id"] for each in idle if each["reason"] == ADDS_NOTHING],
        "idle": idle,
        "idle_unexamined": audit.idle.unexamined,
        "constant_answer": _constant(audit),
        "inputs": _space(oracle, audit.space),
        "uncited": [each["text"] for each in uncited],
        "uncited_passages": uncited,
        "sources": [
            {"source": each.source, "cited": each.cited, "no_requirement": each.set_aside, "uncited": len(each.uncited)}
            for each in audit.sources
        ],
        "independence": {
            "expectations": origins.total,
            "by_origin": origins.by_kind,
            "origins": [{"kind": each.kind, "name": each.name, "count": n} for each, n in origins.origins.items()],
            "blind": origins.blind,
            "by_sample": origins.by_sample,
            "warnings": [*origins.warnings],
        },
        **(audit.mistakes.to_data() if audit.mistakes else {"mistakes": []}),
    }


def _facts(fields: dict[str, Field], values: Values) -> list[list[str]]:
    return [[spec.title(name), value_words(spec, values[name])] for name, spec in fields.items() if name in values]


def _in_a_line(facts: list[list[str]]) -> str:
    return "; ".join(f"{title}: {words}" for title, words in facts)


def contradiction_to_data(oracle: Oracle, contradiction: Contradiction) -> Data:
    """Its `steps` show what cases expect, so whoever is to answer one blind must not see them."""
    inputs, records = oracle.contract.inputs, contradiction.records
    these = "all of these" if records[2:] else "both of these" if records[1:] else "this"
    return {
        "records": records,
        "given": values_to_data(inputs, contradiction.given),
        "facts": _facts(inputs, contradiction.given),
        "words": f"No program could satisfy {these}.",
        "shown_by": contradiction.shown_by,
        "steps": [_step(oracle, step) for step in contradiction.steps],
    }


def _step(oracle: Oracle, step: Step) -> Data:
    record, contract = step.record, oracle.contract
    if isinstance(record, Case):
        wanted = [
            f"{contract.outputs[n].title(n)}: {each.words(contract.outputs[n])}" for n, each in record.expect.items()
        ]
        says = [("Expects", wanted or ["the input is refused"])]
    else:
        says = record_words(record, oracle.rulebook)
    changed = {name: value for name, value in (step.after or {}).items() if value != step.given[name]}
    return {
        "record": record.id,
        "kind": record.kind,
        "given": values_to_data(contract.inputs, step.given),
        "given_after": step.after and values_to_data(contract.inputs, step.after),
        "facts": _facts(contract.inputs, step.given),
        "changed": _facts(contract.inputs, changed),
        "says": [[label, [*map(str, lines)]] for label, lines in says],
    }


def _idle(idle: Idle) -> Data:
    if idle.reason == ADDS_NOTHING:
        words = f"It adds nothing to {some_of(idle.implied_by, len(idle.implied_by))}"
    else:
        words = "It applies to no input" if idle.reason == NEVER_APPLIES else "No answer could fail it"
    return {
        "id": idle.record.id,
        "kind": idle.record.kind,
        "reason": idle.reason,
        "implied_by": [*idle.implied_by],
        "proved": idle.proved,
        "words": words + ("." if idle.proved else ", as far as a sample of inputs shows."),
    }


def _constant(audit: Audit) -> Data:
    answer, proved, outputs = audit.constant.answer, audit.constant.proved, audit.oracle.contract.outputs
    if answer is None:
        words = (
            "No constant answer would pass." if proved else "No constant answer was found to pass, which is no proof."
        )
    else:
        where = "" if proved else " on every input that was tried"
        words = f"A program that always answers “{_in_a_line(_facts(outputs, answer))}” would pass{where}."
    return {"answer": None if answer is None else values_to_data(outputs, answer), "proved": proved, "words": words}


def _space(oracle: Oracle, space: Space) -> Data:
    if space.is_listed:
        words = f"Counted over all {counted(space.total, 'accepted input')}."
    else:
        words = f"An estimate from a sample of {counted(space.total, 'input')}, since they are too many to list."
    words += "" if space.is_sure else " Some that are counted as undecided may be decided."
    words += " A region may hold cases, and other decided inputs that the sample lacks." * (
        bool(space.regions) and not space.is_listed
    )
    regions = [_region(oracle, region) for region in space.regions]
    return {"total": space.total, **space.counts, "exact": space.exact, "words": words, "undecided_regions": regions}


def _region(oracle: Oracle, region: Region) -> Data:
    inputs, scope = oracle.contract.inputs, oracle.rulebook.scope
    lines = [str(line) for condition in region.conditions for line in condition_words(condition, scope)]
    return {
        "when": lines or ["the input is not that of a case"],
        "inputs": region.inputs,
        "given": values_to_data(inputs, region.example),
        "facts": _facts(inputs, region.example),
    }


def _sentence(oracle: Oracle, passage: Passage) -> Data:
    document, start, end = oracle.sources[passage.source], passage.start, passage.end
    text = " ".join(document.text[start:end].split())
    return {"source": passage.source, "start": start, "end": end, "section": document.section(start), "text": text}
