"""Conditions as rows of subject, verb and value, in groups of which all, any or none must hold."""

import json
from contextlib import suppress

from oracle_review.records.building.amounts import TYPED, Amounts, amount_options, literal_box, loop_variable, typed_box
from oracle_review.records.building.parts import Option, Part, remover, run, said, stack
from oracle_review.records.building.subjects import MOVEMENT, Built, Setting
from rules.contract.fields import Field
from rules.language import tree as t
from rules.language.nouns import item_noun
from rules.language.scope import Codes, Table
from rules.language.typed import BOOLEAN, NUMBER, TEXT
from rules.language.verbs import COMPARISONS, DATE_COMPARISONS, OUTCOMES, state_words
from rules.language.words import GAP

GROUP = "@group"
_JOINS = [Option("and", "All of these"), Option("or", "At least one of these"), Option("none", "None of these")]
_LISTED = {"in": "listed in", "not in": "not listed in"}
_QUANTIFIERS = {"some": "has at least one {} where", "every": "has, for every {}", "no": "has no {} where"}


def group(
    setting: Setting, name: str, label: str, at_first: int = 1, adding: str = "Add a condition"
) -> tuple[Part, t.Node | None]:
    """A row in which nothing is chosen says nothing, and nor does a group of such rows."""
    sheet, lines, trees = setting.sheet, [], []
    rows = sheet.rows(name, at_first=at_first)
    for number, row in enumerate(rows, 1):
        title = f"{label} {number}"
        parts, tree = condition(setting, row, title)
        lines.append(run(run(*parts), remover(row, title), style="row"))
        trees += [tree] if tree else []
    join = sheet.select(f"{name}-join", f"{label}, how many must hold", _JOINS, "and")
    is_joined = len(rows) > 1 or join.value != "and" or name.endswith("-group")
    adder = sheet.adder(name, rows, "Add a condition" if rows else adding, f"to {label}")
    part = Part("group", name, label, parts=[*([run(join)] if is_joined else []), *lines, adder])
    part.style = "within" if rows else ""  # Until it has a row, it is only a button.
    if not trees:
        return part, None
    joined = t.Logic("and" if join.value == "and" else "or", tuple(trees)) if trees[1:] else trees[0]
    return part, t.Not(joined) if join.value == "none" else joined


amounts = Amounts(group)


def condition(setting: Setting, name: str, label: str) -> tuple[list[Part], t.Node | None]:
    sheet = setting.sheet
    others = [Option(GROUP, "A group of conditions", "More")] if setting.has_room else []
    listed = [*amount_options(setting, None), *others, Option(TYPED, "A typed expression", "More")]
    select = sheet.select(name, f"{label}: what", listed)
    if not select.value:
        return (sheet.stranded(name, select.label, listed), GAP) if sheet[name] else ([select], None)
    if select.value == GROUP:
        part, tree = group(setting.deeper(), f"{name}-group", f"{label}, group", 2)
        return [select, part], tree
    if select.value == TYPED:
        typed = typed_box(setting, name, f"{label}: expression", BOOLEAN)
        return [select, *typed.parts], typed.tree
    subject = amounts.picked(setting, select, None)
    spec, moves = subject.spec or NUMBER, select.value.startswith(MOVEMENT)
    verbs = _outcomes(spec) if moves else _verbs(setting, select.value, spec, sheet[f"{name}-verb"])
    verb = sheet.select(f"{name}-verb", f"{label}: test", verbs)
    if not verb.value:
        sheet.fault(verb, "choose one")
        return [*subject.parts, verb], GAP
    rest = (_movement if moves else _test)(setting, name, label, verb.value, subject._replace(spec=spec))
    if spec.may_be_none and not moves and verb.value in ("<", "<=", ">", ">=", "between", "@some", "@every", "@no"):
        rest.parts.append(said("It may not apply, so rule that out in a row above this one.", "hint"))
    return [*subject.parts, verb, *rest.parts], rest.tree


def _outcomes(spec: Field) -> list[Option]:
    return [Option(key, words) for key, outcome in OUTCOMES.items() if (words := outcome.words_for(spec))]


def _verbs(setting: Setting, key: str, spec: Field, picked: str) -> list[Option]:
    verbs: dict[str, str] = {}
    if spec.type == "boolean":
        # Where it may not apply, only a comparison is safe. A stored record keeps whichever way it was written.
        compared = spec.may_be_none
        yes = picked if picked in ("yes", "=yes") else "=yes" if compared else "yes"
        no = picked if picked in ("no", "=no") else "=no" if compared else "no"
        verbs = {yes: "is true", no: "is false", "==": "is the same as", "!=": "is not the same as"}
    elif spec.of:
        if setting.has_room and key in setting.subjects:
            noun = item_noun(spec, setting.subjects[key].label)
            verbs = {f"@{name}": words.format(noun) for name, words in _QUANTIFIERS.items()}
        verbs |= {} if spec.of.of or spec.of.fields else {"contains": "contains", "lacks": "does not contain"}
    elif spec.is_numeric or spec.type == "date":
        verbs = (COMPARISONS if spec.is_numeric else DATE_COMPARISONS) | {"between": "is between"}
    elif not spec.fields:
        verbs = {"==": "is", "!=": "is not"}
    if spec.type not in ("boolean", "list", "group"):
        verbs |= {"in": "is one of", "not in": "is none of"}
    if spec.type == "text":
        verbs |= {"starts": "starts with", "contains": "contains", "lacks": "does not contain"}
    listed = [Option(value, words) for value, words in verbs.items()]
    for name, term in setting.scope.terms.items():
        if isinstance(term, Codes | Table) and spec.type in ("text", "choice", "integer"):
            title, heading = name.replace("_", " "), "Code sets and tables"
            listed += [Option(f"{way}:{name}", f"is {words} “{title}”", heading) for way, words in _LISTED.items()]
    # What is worked out from other fields is unknown if they are.
    is_derived = key not in setting.subjects or setting.subjects[key].heading == "Terms"
    for state, arises in (("unknown", spec.may_be_unknown or is_derived), ("none", spec.may_be_none)):
        for negated in (False, True) if arises else ():
            words = state_words(spec, state, negated)
            listed.append(Option(f"is{' not' * negated}:{state}", words, "Missing information"))
    return listed


def _movement(setting: Setting, name: str, label: str, verb: str, subject: Built) -> Built:
    outcome = OUTCOMES[verb]
    if not outcome.sign:
        return Built([], outcome.tree(subject.tree, None))
    by = amounts.pick(setting, f"{name}-to", f"{label}: value", NUMBER if outcome.sign == "*" else subject.spec)
    return Built(by.parts, outcome.tree(subject.tree, by.tree))


def _test(setting: Setting, name: str, label: str, verb: str, subject: Built) -> Built:
    left, spec = subject.tree, subject.spec
    assert spec is not None
    way, _, target = verb.partition(":")
    if verb in ("yes", "no"):
        return Built([], left if verb == "yes" else t.Not(left))
    if verb in ("=yes", "=no"):
        return Built([], t.Compare("==", left, t.Literal(verb == "=yes")))
    if way in ("is", "is not"):
        return Built([], t.IsState(left, target, way == "is not"))
    if way in ("in", "not in"):
        items = Built([], t.Name(target)) if target else _one_of(setting, f"{name}-among", f"{label}: value", spec)
        return Built(items.parts, t.Compare(way, left, items.tree))
    if verb.startswith("@"):
        return _quantified(setting, name, label, verb[1:])
    if verb == "between":
        low, high = (amounts.pick(setting, f"{name}-{end}", f"{label}: {end}", spec) for end in ("from", "to"))
        tree = t.Chain((t.Compare("<=", low.tree, left), t.Compare("<=", left, high.tree)))
        return Built([run(*low.parts), run(said("and"), *high.parts, said("inclusive"))], tree)
    right = amounts.pick(setting, f"{name}-to", f"{label}: value", spec.of or (TEXT if verb == "starts" else spec))
    parts = right.parts if len(right.parts) == 1 else [run(*right.parts)]
    if verb == "starts":
        return Built(parts, t.Call("starts_with", (left, right.tree)))
    if verb in ("contains", "lacks"):
        return Built(parts, t.Compare("in" if verb == "contains" else "not in", right.tree, left))
    return Built(parts, t.Compare(verb, left, right.tree))


def _one_of(setting: Setting, name: str, label: str, spec: Field) -> Built:
    sheet = setting.sheet
    if spec.choices:
        order = Part("hidden", f"{name}-order", value=sheet[f"{name}-order"])
        stored = []
        with suppress(ValueError, TypeError):
            stored = [choice for choice in json.loads(order.value) if choice in spec.choices]
        ticks = [
            Part("check", f"{name}.{at}", choice, unit=json.dumps(choice)) for at, choice in enumerate(spec.choices)
        ]
        for tick in ticks:
            is_ticked = sheet[tick.name] == tick.unit or (bool(sheet[f"{name}-stored"]) and tick.label in stored)
            tick.value = "on" if is_ticked else ""
        ticked = [tick.label for tick in ticks if tick.value]
        items: list[t.Node] = [t.Literal(each) for each in dict.fromkeys([*stored, *ticked]) if each in ticked]
        lines = [run(order, *ticks)]
    else:
        rows = sheet.rows(name, at_first=2)
        boxes = [literal_box(setting, row, f"{label} {number}", spec) for number, row in enumerate(rows, 1)]
        each = [run(*box.parts, remover(row, box.parts[0].label)) for row, box in zip(rows, boxes, strict=True)]
        items, lines = [box.tree for box in boxes], [run(*each, sheet.adder(name, rows, "Add a value", f"to {label}"))]
    part = Part("group", name, label, parts=lines)
    if not items:
        sheet.fault(part, "give at least one")
    return Built([part], t.Items(tuple(items or [GAP])))


def _quantified(setting: Setting, name: str, label: str, quantity: str) -> Built:
    listed = setting.subjects[setting.sheet[name]]
    variable, kept = loop_variable(setting, name, listed)
    inner, only = setting.with_item(variable, listed).deeper(), None
    part, test = group(inner, f"{name}-where", f"{label}, where")
    lines = [kept, part]
    if test is None:
        setting.sheet.fault(part, "add a condition on the items")
    if quantity == "every":
        some, only = group(inner, f"{name}-only", f"{label}, only", 0, "Ask it only of those where…")
        lines += [said("asked only of those where"), some] if some.style else [some]
    loop = t.Comprehension(test or GAP, (t.Loop(variable, listed.node, only),))
    call = t.Call("all" if quantity == "every" else "any", (loop,))
    return Built([stack(*lines)], t.Not(call) if quantity == "no" else call)
