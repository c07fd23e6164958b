"""Word's equations on one line. Their letters alone would turn a/b into ab."""

from typing import Any

from rules.documents.word.package import attribute, child, name_of

_FORMS = {
    "f": ("{}/{}", "num", "den"),
    "sSup": ("{}^{}", "e", "sup"),
    "sSub": ("{}_{}", "e", "sub"),
    "sSubSup": ("{}_{}^{}", "e", "sub", "sup"),
    "rad": ("{}√{}", "deg", "e"),
}


def linear(element: Any) -> str:
    name = "" if element is None else name_of(element)
    if name in ("", "del", "moveFrom") or name.endswith("Pr"):
        return ""
    if name == "t":
        return element.text or ""
    if name in _FORMS:
        form, *parts = _FORMS[name]
        return form.format(*(_grouped(linear(child(element, part))) for part in parts))
    if name == "d":
        inside = _sign(element, "sepChr", ", ").join(map(linear, element.iterchildren("{*}e")))
        return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    if name == "nary":
        bounds = " to ".join(filter(None, (linear(child(element, part)) for part in ("sub", "sup"))))
        return f"{_sign(element, 'chr', '∫')}{_grouped(bounds)} {linear(child(element, 'e'))}"
    return ("; " if name in ("eqArr", "m", "mr") else "").join(filter(None, map(linear, element)))


def _sign(element: Any, name: str, default: str) -> str:
    chosen = child(element, f"{name_of(element)}Pr", name)
    return default if chosen is None else attribute(chosen)


def _grouped(text: str) -> str:
    return text if not text or text.isalpha() or text.replace(".", "").isdigit() else f"({text})"
