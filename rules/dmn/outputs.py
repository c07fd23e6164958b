"""Which decision, or which component of one, gives each of the contract's outputs."""

from dataclasses import dataclass

from rules.contract.fields import Field
from rules.dmn.item_types import item_type
from rules.dmn.model import DECISION, Model, Part
from rules.dmn.naming import matching
from rules.errors import InputError, quoted, shorten, within


@dataclass(frozen=True)
class Source:
    decision: Part
    component: str = ""


def output_sources(model: Model, outputs: dict[str, Field], chosen: str) -> dict[str, Source]:
    """With a `chosen` decision, the required outputs are its own, and only worked steps come from those beneath."""
    finals = [model.decision(chosen)] if chosen else model.final_decisions()
    if not model.of_kind(DECISION):
        raise InputError("the model has no decision")
    reachable = [part for part in (model.in_order(finals) if chosen else model.parts) if part.kind == DECISION]
    required = [name for name, field in outputs.items() if not field.optional]
    sources = {}
    for name, field in outputs.items():
        alone = required == [name]
        with within(f"output {quoted(name)}"):
            found = _named(model, name, field, finals)
            if not found and not (chosen and alone):
                found = _named(model, name, field, reachable)
            if not found and alone and len(finals) == 1:
                found = [Source(finals[0])]
            if len(found) == 1:
                sources[name] = found[0]
            elif found or not field.optional:
                among = shorten(", ".join(part.name for part in [each.decision for each in found] or reachable), 200)
                raise InputError(
                    f"{'several decisions or columns have' if found else 'no decision or column has'} this name or "
                    f"label; give the output a label, or choose a decision as in rule.dmn:NAME, from: {among}"
                )
    _check_accounted_for(model, [source for source in sources.values() if source.decision in finals])
    return sources


def _components(model: Model, decision: Part) -> list[str]:
    if decision.columns:
        return decision.columns if len(decision.columns) > 1 else []
    try:
        return list(item_type(model, decision.type_name).components)
    except InputError:  # It is reported if this decision is needed.
        return []


def _named(model: Model, name: str, field: Field, decisions: list[Part]) -> list[Source]:
    wholes = {Source(part): part.names for part in decisions}
    columns = {Source(part): part.columns for part in decisions if len(part.columns) == 1}
    components = {Source(part, each): [each] for part in decisions for each in _components(model, part)}
    structured = {source.decision for source in components}
    if not field.fields and not field.of:
        wholes = {source: names for source, names in wholes.items() if source.decision not in structured}
    names = [name, field.label]
    return matching(names, wholes) or matching(names, columns | components)


def _check_accounted_for(model: Model, sources: list[Source]) -> None:
    """As with any candidate, an output that the contract does not list is a fault."""
    for decision in dict.fromkeys(source.decision for source in sources if Source(source.decision) not in sources):
        for component in _components(model, decision):
            if Source(decision, component) not in sources:
                raise InputError(f"{quoted(component)} is not an output; list it, perhaps as optional", decision.place)
