"""Small random changes to a sound sample: to its tree, its cells, its tokens or its bytes."""

import json
import re
from copy import deepcopy
from xml.dom import minidom

NUMERALS = [
    *["0", "-1", "1", "2", "-0", "0.5", "1e3", "1e999", "1e-999", "00", "1_0", "0x1f", "nan", "inf", "²", "٣", "1,5"],
    *["10000", "2147483648", "-2147483649", "9" * 20, "9" * 399, "9" * 401, "9" * 4299, "9" * 4400, "0." + "3" * 390],
]
WORDS = [
    *["", " ", "\n", "\t", "none", "unknown", "null", "true", "refused", "empty", "<<", "item 1", "item ²", "é", "İ"],
    *["0001-01-01", "9999-12-31", "2023-02-29", "0000-00-00", "31/12/99", "\0", "\ud800", "\u202e", "\x85", "😀"],
    *[
        "..",
        "../x",
        "/",
        "a" * 300,
        "a." * 150,
        "{",
        "{a}",
        "[",
        "[[]]",
        '"',
        "'",
        "\\",
        "%",
        "%s",
        "(",
        "(?P<a>",
        "a|",
    ],
]
SCALARS = NUMERALS + WORDS
SHAPES = [None, True, False, 0, -1, 10**500, [], {}, [[]], [{}], [None], {"none": []}, {"": ""}, {"name": ["a"]}]
_TOKEN = re.compile(r"""\s+|"[^"\n]*"|'[^'\n]*'|[0-9][0-9.]*|\w+|[<>=!]=|\*\*|//|\.\.|.""", re.DOTALL)


def few(random):
    """Mostly once, since the first fault in a file hides the rest."""
    return range(random.choice([1, 1, 1, 2, 2, 4]))


def changed_bytes(random, content):
    content = bytearray(content)
    for _ in few(random):
        at, span = random.randint(0, len(content)), random.choice([1, 1, 2, 4, 30])
        elsewhere = random.randint(0, len(content))
        options = [b"", bytes(span), b"\xff" * span, random.randbytes(span), content[elsewhere : elsewhere + span]]
        if random.random() < 0.05:
            del content[at:]
        else:
            content[at : at + random.choice([span, span, span, 0])] = random.choice(options)
    return bytes(content)


def changed_tokens(random, text, vocabulary=()):
    tokens = _TOKEN.findall(text) or [""]
    for _ in few(random):
        at = random.choice([at for at, token in enumerate(tokens) if token.strip()] or [0])
        fitting = NUMERALS if tokens[at][:1].isdigit() else vocabulary or tokens
        other = random.choice(random.choice([fitting, fitting, tokens, SCALARS]))
        if tokens[at][:1] in ("'", '"') and random.random() < 0.7:
            tokens[at] = tokens[at][0] + random.choice(SCALARS) + tokens[at][0]
        else:
            tokens[at] = random.choice([other, other, other, "", f"{tokens[at]} {other} ", tokens[at] * 2])
    return "".join(tokens)


def changed_text(random, text, vocabulary=()):
    return random.choice(SCALARS) if random.random() < 0.4 else changed_tokens(random, text, vocabulary)


def _slots(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else ():
        yield holder, key
        yield from _slots(holder[key])


def changed_tree(random, data, vocabulary=()):
    """Of lists and mappings, as YAML and JSON hold them."""
    root = [json.loads(json.dumps(data))]
    for _ in few(random):
        slots = list(_slots(root))
        (holder, key), (donor, donor_key) = random.choice(slots), random.choice(slots)
        value, graft = holder[key], deepcopy(donor[donor_key])
        match random.randrange(9):
            case 0 if holder is not root:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[random.choice([str(donor_key), random.choice(SCALARS)])] = holder.pop(key)
            case 2 if isinstance(holder, dict):
                holder[random.choice([str(donor_key), *vocabulary[:1], *random.choices(vocabulary or [""])])] = graft
            case 1 | 2:
                holder.append(deepcopy(value))
            case 3:
                holder[key] = graft
            case 4:
                holder[key] = random.choice([[value], {str(key): value}, deepcopy(random.choice(SHAPES))])
            case _ if isinstance(value, str):
                holder[key] = changed_text(random, value, vocabulary)
            case _:
                holder[key] = deepcopy(random.choice(SHAPES + SCALARS[:10]))
    return root[0]


def changed_cells(random, rows, vocabulary=()):
    rows = [list(row) for row in rows]
    for _ in few(random):
        row = random.choice(rows)
        at = random.randrange(len(row))
        match random.randrange(10):
            case 0:
                rows.insert(random.randint(0, len(rows)), random.choice([list(row), [""], ["Total", "3"], ["(mg)"]]))
            case 1:
                row[at:] = [""] * random.choice([1, 3])
            case 2:
                row.insert(at, random.choice(random.choice(rows)))
            case 3 | 4 | 5 if vocabulary:
                row[at] = random.choice(vocabulary)
            case _:
                row[at] = changed_text(random, row[at], vocabulary)
    return rows


def encoded(text):
    return text.encode(errors="surrogatepass")


def changed_xml(random, content, vocabulary=()):
    document = minidom.parseString(content)
    for _ in few(random):
        elements = document.getElementsByTagName("*")
        element, donor = random.choice(elements), random.choice(elements)
        texts = [node for each in elements for node in each.childNodes if node.nodeType == node.TEXT_NODE]
        attributes = [node for each in elements for node in each.attributes.values() if "xmlns" not in node.name]
        match random.randrange(9):
            case 0 if element is not document.documentElement:
                element.parentNode.removeChild(element)
            case 1:
                element.appendChild(donor.cloneNode(deep=True))
            case 2:
                element.tagName = donor.tagName
            case 3 if attributes:
                gone = random.choice(attributes)
                gone.ownerElement.removeAttribute(gone.name)
            case 4 | 5 | 6 if attributes:
                chosen = random.choice(attributes)
                other = random.choice([random.choice(attributes).value, *random.choices(vocabulary or SCALARS)])
                chosen.value = random.choice([other, changed_text(random, chosen.value)])
            case _ if texts:
                node = random.choice(texts)
                node.data = changed_text(random, node.data, vocabulary)
    return encoded(document.toxml())
