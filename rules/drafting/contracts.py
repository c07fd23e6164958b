"""A model proposes the contract, a section at a time."""

from typing import Any

from rules import shapes
from rules.contract.fields import read_field, read_fields, read_name
from rules.documents.document import Document
from rules.drafting.chat import Model
from rules.drafting.prompts import CONTRACT, as_text, described
from rules.drafting.quotes import citation_of
from rules.drafting.replies import Item
from rules.drafting.results import ContractDraft
from rules.drafting.rounds import Rounds, Unfit, or_else
from rules.drafting.schemas import MOST_FIELDS, field_form
from rules.drafting.sections import Section
from rules.errors import InputError, quoted, within

_COMMON = ("label", "meaning", "may_be_unknown", "may_be_none")
# No tolerance, pattern or optional output: each would loosen every record, and is for a person to add.
_OPTIONS = {
    "boolean": (),
    "text": (),
    "date": (),
    "choice": ("choices",),
    "integer": ("unit", "min", "max"),
    "number": ("unit", "min", "max"),
    "list": (),
}


def add_to_contract(
    model: Model, source: str, document: Document, section: Section, so_far: ContractDraft | None = None
) -> ContractDraft:
    """Call it for each section in turn, and then `contract()` on the last result. Raises ModelFault."""
    so_far = so_far or ContractDraft()
    sides = {"input": dict(so_far.inputs), "output": dict(so_far.outputs)}
    named: set[str] = set()

    def take(item: Item, is_repair: bool) -> None:
        fields = sides[item.kind]
        with or_else("malformed"):
            name = read_name(shapes.mapping(item.raw, required=["name"])["name"])
            data = _field_data(item.raw)
            spec = read_field(data)
        citation = citation_of(item.raw.get("quote"), source, document, section)
        if name in named or any(name in others for others in sides.values() if others is not fields):
            raise Unfit("duplicate", f"another field is named {quoted(name)}")
        if spec.type == "choice" and len(spec.choices) < 2 and name not in fields:
            raise Unfit("malformed", "a choice needs at least two choices")
        if spec.min is not None and spec.min == spec.max:
            raise Unfit("malformed", "its minimum and maximum allow only one value")
        if name in fields:
            fields[name] = _with_more_choices(fields[name], spec.choices, name)
        elif len(fields) >= MOST_FIELDS[item.kind]:
            raise Unfit("too_many", f"a drafted contract has at most {MOST_FIELDS[item.kind]} {item.kind}s")
        else:
            fields[name] = spec.to_data() | {"cites": [citation.to_data()]}
        named.add(name)

    shown = {f"{kind}s": described(read_fields(fields)) for kind, fields in sides.items() if fields}
    messages = CONTRACT.messages(document, section.start, section.end, shown)
    rounds = Rounds(model, dict.fromkeys(sides, field_form()), MOST_FIELDS, take).run(messages)
    return ContractDraft(
        sides["input"],
        sides["output"],
        CONTRACT.origin(model.endpoint.model, document),
        (*so_far.prompts, as_text(messages)),
        (*so_far.dropped, *rounds.dropped),
        tuple(dict.fromkeys([*so_far.notes, *rounds.notes])),
    )


def _field_data(raw: Any, *, inside_a_list: bool = False) -> dict[str, Any]:
    types = [name for name in _OPTIONS if not inside_a_list or name != "list"]
    kind = shapes.entry(shapes.mapping(raw, required=["type"]), "type", shapes.one_of(types), "")
    data = {"type": kind} | {key: raw[key] for key in (*_COMMON, *_OPTIONS[kind]) if raw.get(key) not in (None, "")}
    if kind == "list":
        with within("fields"):
            parts = shapes.each(lambda part: shapes.mapping(part, required=["name"]))(raw.get("fields"))
            fields = [_field_data(part, inside_a_list=True) | {"name": part["name"]} for part in parts]
        data["of"] = {"type": "group", "fields": fields}
    return data


def _with_more_choices(earlier: dict[str, Any], choices: tuple[str, ...], name: str) -> dict[str, Any]:
    """A later section may add to a choice. It changes nothing else that an earlier one settled."""
    known = earlier.get("choices", [])
    if not known or not (new := [choice for choice in choices if choice not in known]):
        raise Unfit("duplicate", f"the contract already has {quoted(name)}")
    try:
        return read_field(earlier | {"choices": [*known, *new]}).to_data()
    except InputError as error:
        raise Unfit("malformed", str(error)) from None
