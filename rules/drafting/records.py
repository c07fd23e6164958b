"""A model proposes the records of one section."""

from dataclasses import replace
from typing import Any

from rules import shapes
from rules.canonical import digest
from rules.drafting.chat import Model
from rules.drafting.prompts import RECORDS, as_text, described_contract
from rules.drafting.quotes import citation_of
from rules.drafting.ranking import ranked
from rules.drafting.replies import Item
from rules.drafting.results import Kept, SectionDraft
from rules.drafting.rounds import Rounds, Unfit, or_else
from rules.drafting.schemas import MAX_TEXT, MOST, UNSTATED, record_forms
from rules.drafting.screening import screen
from rules.drafting.sections import Section
from rules.errors import InputError, quoted, within
from rules.oracle.oracle import Oracle
from rules.oracle.record_reader import read_record

_REQUIRED = {"case": ("given", "expect"), "assertion": ("then",), "relation": ("change", "then"), "question": ("asks",)}
_QUESTION_MARKS = frozenset("?\uff1f\u061f\u037e")  # Also the full-width, Arabic and Greek ones.
# Models often add these, the last two to a question, and they change no meaning.
_IGNORED = ("id", "kind", "title", "name", "because", "basis")


def draft_section(model: Model, oracle: Oracle, source: str, section: Section) -> SectionDraft:
    """Raises ModelFault. The model is shown the section and the contract, and none of the oracle's records.

    Proposals are screened against all of `oracle.records`, so put there what earlier sections kept, and leave out what
    the reader of the result may not learn of. No id that is among them is used again.
    """
    contract, document = oracle.contract, oracle.sources[source]
    origin, forms = RECORDS.origin(model.endpoint.model, document), record_forms(contract)
    known, kept = oracle, list[Kept]()

    def take(item: Item, is_repair: bool) -> None:
        nonlocal known
        with or_else("malformed"):
            keys = list(dict.fromkeys([*forms[item.kind]["properties"], *_IGNORED]))
            raw = shapes.mapping(item.raw, keys, _REQUIRED[item.kind])
            claim, grounds = _claim(item.kind, raw), _grounds(item.kind, raw)
        citation = citation_of(raw.get("quote"), source, document, section)
        with or_else("misfit"):
            data = claim | grounds | {"id": "new", "kind": item.kind, "cites": [citation.to_data()]}
            written = read_record(data, contract, origin).to_data(contract)
            proposal = Kept(written | {"id": _new_id(written, known)}, repaired=is_repair)
            record = proposal.read(contract)
            oracle.rulebook.examine(record)
        kept.append(replace(proposal, contradicts=screen(known, record, model.tick)))
        known = replace(known, records=(*known.records, record), known_digests=None)

    messages = RECORDS.messages(document, section.start, section.end, described_contract(contract))
    rounds = Rounds(model, forms, MOST, take).run(messages)
    best_first = tuple(ranked(oracle, kept, model.tick))
    notes = tuple(dict.fromkeys(rounds.notes))
    return SectionDraft(section, origin, as_text(messages), best_first, tuple(rounds.dropped), notes)


def _short_text(raw: Any) -> str:
    if len(text := shapes.prose(str(raw).lower() if isinstance(raw, bool) else raw)) > MAX_TEXT:
        raise InputError(f"this is longer than the limit of {MAX_TEXT} characters")
    return text


def _grounds(kind: str, raw: dict[str, Any]) -> dict[str, Any]:
    if kind == "question":
        if _QUESTION_MARKS.isdisjoint(shapes.entry(raw, "asks", _short_text, "")):
            raise InputError("put it as a question, with a question mark", "asks")
        return {}
    # Only people make local decisions.
    grounds = shapes.entries(raw, {"because": _short_text, "basis": shapes.one_of(["stated", "interpretation"])})
    if not grounds.get("because"):
        raise InputError("give the reason in one sentence", "because")
    return {"basis": "interpretation"} | grounds


def _claim(kind: str, raw: dict[str, Any]) -> dict[str, Any]:
    texts = shapes.entries(raw, dict.fromkeys(("when", "then", "asks", "covers"), _short_text))
    claim = {key: text for key, text in texts.items() if text and (key, text.lower()) != ("when", "true")}
    if kind == "case":
        with within("expect"):
            expect = {name: value for name, value in shapes.mapping(raw["expect"]).items() if value != UNSTATED}
        if not expect:
            raise Unfit("never_fails", "it expects nothing; where the source gives no answer, ask a question")
        return {"given": raw["given"], "expect": expect}
    if kind == "relation":
        with within("change"):
            claim["change"] = _changes(raw["change"])
    return claim


def _changes(raw: Any) -> dict[str, str]:
    if isinstance(raw, dict) and "input" not in raw:
        return shapes.by_name(_short_text)(raw)
    changes: dict[str, str] = {}
    for each in [raw] if isinstance(raw, dict) else shapes.sequence(raw):
        name = _short_text(shapes.mapping(each, ("input", "to"), ("input", "to"))["input"])
        if name in changes:
            raise InputError(f"{quoted(name)} is changed twice")
        changes[name] = _short_text(each["to"])
    return changes


def _new_id(data: dict[str, Any], oracle: Oracle) -> str:
    """From what it is about and never from its answer, since a reviewer sees an id while answering blind."""
    about = {key: data.get(key) for key in ("given", "when", "change", "asks")}
    stem, taken = f"{data['kind']}-{digest(about)[-8:]}", {record.id for record in oracle.records}
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return stem if stem not in taken else next(each for each in numbered if each not in taken)
