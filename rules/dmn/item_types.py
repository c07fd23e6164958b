"""The types that a model declares: FEEL's own, and item definitions."""

from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element

from rules.dmn.model import Model, beyond, text_of
from rules.errors import InputError, quoted, suggest

MAX_DEPTH = 15
MAX_PARTS = 2_000
ANY, DAYS, MONTHS = "anything", "duration in days", "duration in months"
_BUILT_IN = {
    **dict.fromkeys(["", "any"], ANY),
    **dict.fromkeys(["number", "integer", "int", "long", "double", "decimal"], "number"),
    **dict.fromkeys(["days and time duration", "daytimeduration"], DAYS),
    **dict.fromkeys(["years and months duration", "yearmonthduration"], MONTHS),
    "string": "text",
    "boolean": "boolean",
    "date": "date",
}
_WITH_TIME = ("time", "date and time", "datetime")


@dataclass(frozen=True)
class ItemType:
    """`kind` is named as a contract's types are. Each of `allowed` is a unary test that its values must pass."""

    kind: str
    allowed: tuple[str, ...] = ()
    of: "ItemType | None" = None
    components: dict[str, "ItemType"] = field(default_factory=dict)


def item_type(model: Model, name: str) -> ItemType:
    """Each is read once, since thousands of decisions may name one of thousands of parts."""
    if name not in model.types_read:
        try:
            model.types_read[name] = _Reader(model).named(name, 0)
        except InputError as error:
            model.types_read[name] = error.problems
    if not isinstance(found := model.types_read[name], ItemType):
        raise InputError(found)
    return found


@dataclass
class _Reader:
    model: Model
    parts: int = 0

    def named(self, written: str, depth: int) -> ItemType:
        definitions, bare = self.model.item_definitions, written.strip().rpartition(":")[2]
        for name in filter(None, (written, bare)):
            if name in definitions and not written.startswith("feel:"):
                return self.defined(definitions[name], depth + 1)
        if bare.lower() in _BUILT_IN:
            return ItemType(_BUILT_IN[bare.lower()])
        if bare.lower() in ("list", "context"):
            return ItemType("list", of=ItemType(ANY)) if bare.lower() == "list" else ItemType(ANY)
        if bare.lower() in _WITH_TIME:
            raise InputError(f"the type {quoted(bare)} is not supported, since a contract has no time of day")
        raise InputError(f"there is no type {quoted(written)}{suggest(bare, definitions)}")

    def defined(self, definition: Element, depth: int) -> ItemType:
        self.parts += 1
        if depth > MAX_DEPTH or self.parts > MAX_PARTS:
            raise InputError(
                f"the type {quoted(definition.get('name'))} holds itself, "
                f"or is past the limit of {MAX_DEPTH} levels or {MAX_PARTS:,} parts"
            )
        if definition.find("functionItem") is not None:
            raise beyond("a function type")
        components = {
            inner.get("name", ""): self.defined(inner, depth + 1) for inner in definition.iterfind("itemComponent")
        }
        base = definition.findtext("typeRef") or definition.get("typeRef", "")
        found = ItemType("group", components=components) if components else self.named(base.strip(), depth)
        found = _limited(found, definition.find("allowedValues"))
        if definition.get("isCollection") in ("true", "1"):
            found = ItemType("list", of=found)
        return _limited(found, definition.find("typeConstraint"))


def _limited(found: ItemType, tests: Element | None) -> ItemType:
    return replace(found, allowed=(*found.allowed, text)) if (text := text_of(tests)) else found
