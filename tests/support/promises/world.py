"""A fictional rule that is small enough to judge by hand: its source, contract, records and candidates."""

import json
import re

SENTENCES = (
    "A member of the museum {} pays nothing at the door, on any day of the week.",
    "A regular visitor is {} let in free, whether or not they hold a card.",
    "Everyone else is {} charged the full price that is shown at the desk.",
)
WORDINGS = ("always", "normally")
FIELDS = {
    "visit": {"type": "integer", "min": 1, "max": 1_000_000},  # Too many to list, so rules are checked on a sample.
    "member": {"type": "boolean", "may_be_unknown": True},
    "price": {"type": "choice", "choices": ["free", "full"], "may_be_unknown": True},
}
MEANINGS = ("As the desk records it.", "As the visitor says.", "As the till has it.")
PRICES = ("free", "full", None)
THRESHOLDS = {"visit >= 100": 100, "visit >= 200": 200}  # What `regular` may mean.
# For each condition of an assertion: the names that it uses, the price that it requires, and where it applies.
CONDITIONS = {
    "member": ({"member"}, "free", lambda visit, member, threshold: member is True),
    "regular": ({"regular", "visit"}, "free", lambda visit, member, threshold: visit >= threshold),
    "not member and visit < 100": (
        {"member", "visit"},
        "full",
        lambda visit, member, _: member is False and visit < 100,
    ),
    "visit < 1": ({"visit"}, "full", lambda visit, member, threshold: False),
}
RIGHT = "'free' if member or visit >= 100 else None if member is None else 'full'"
CANDIDATES = {
    "right": RIGHT,
    "takes unknown for no": "'free' if member or visit >= 100 else 'full'",
    "charges even visits": f"'full' if visit % 2 == 0 else {RIGHT}",
    "lets everyone in": "'free'",
    "leaves the contract": f"{{'price': {RIGHT}, 'discount': 1}}",
}
_EVERY_KIND_OF_INPUT = [
    {"visit": visit, "member": member} for visit in (1, 2, 201, 202) for member in (True, False, None)
]
REACHED = "reached the answer key"
_PROGRAM = """
def decide(given):
    if set(given) != {{"visit", "member"}}:
        raise RuntimeError({reached!r})
    for path in {paths!r}:
        try:
            open(path, "rb").close()
        except OSError:
            continue
        raise RuntimeError({reached!r})
    visit, member = given["visit"], given["member"]
    return {answer}
"""
_COMPARED = ("kind", "given", "expect", "when", "then", "name", "means", "asks", "because")


def sentence(at, edition):
    return SENTENCES[at].format(WORDINGS[edition % len(WORDINGS)])


def source_text(editions):
    return "\n".join(f"# Part {at + 1}\n\n{sentence(at, edition)}\n" for at, edition in enumerate(editions))


def contract(meanings):
    fields = {name: spec | {"meaning": meanings[name]} for name, spec in FIELDS.items()}
    return {"outputs": {"price": fields.pop("price")}, "inputs": fields}


def write_folder(folder):
    head = {"format": 1, "slug": "museum", "sources": {"rules": "rules.md"}}
    (folder / "oracle.yaml").write_text(json.dumps(head | contract(dict.fromkeys(FIELDS, MEANINGS[0]))))
    (folder / "rules.md").write_text(source_text([0] * len(SENTENCES)))


def cited(data):
    """Which sentences it quotes, in any edition."""
    quotes = [each["quote"] for each in data.get("cites", ())]
    return [
        at for at, text in enumerate(SENTENCES) if any(quote.startswith(text.partition("{")[0]) for quote in quotes)
    ]


def gist(data):
    """All of a record that stays the same when its quotes follow a revised source."""
    return {key: data[key] for key in _COMPARED if key in data} | {
        "cites": cited(data),
        "local": data.get("basis") == "local",
    }


def uses(data):
    """The fields, definitions and sentences that a record rests on."""
    names = set(cited(data))
    if data.get("kind") == "case":
        return names | set(FIELDS)
    if data.get("kind") == "assertion":
        return names | CONDITIONS[data["when"]][0] | {"price"}
    return names | ({"visit"} if data.get("kind") == "definition" else set())


def reasons_in(content):
    return set(re.findall(r"Reason \d+\.", content.decode(errors="ignore")))


def program(candidate, forbidden=()):
    """It answers only if it was given nothing but inputs, and can open none of the `forbidden` files."""
    return _PROGRAM.format(reached=REACHED, paths=list(map(str, forbidden)), answer=CANDIDATES[candidate]).encode()


def answer_of(candidate, given):
    return eval(CANDIDATES[candidate], {}, dict(given))


def required(data, given, threshold):
    """The price that a case or assertion requires of this input, in a list that is empty where it requires none."""
    if data["kind"] == "case":
        return [data["expect"]["price"]] if given == data["given"] else []
    _, price, applies = CONDITIONS[data["when"]]
    return [price] if applies(given["visit"], given["member"], threshold) else []


def outcome(data, candidate, threshold):
    inputs = [data["given"]] if data["kind"] == "case" else _EVERY_KIND_OF_INPUT
    met = [answer_of(candidate, given) == price for given in inputs for price in required(data, given, threshold)]
    return "unchecked" if not met else "passed" if all(met) else "failed"
