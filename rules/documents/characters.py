"""Characters whose meaning lies in their font or position, turned into ones that keep it in plain text."""

import re
import unicodedata

_LEVEL = "0123456789+-−–=()"
_RAISED = str.maketrans(_LEVEL, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_LEVEL, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# The Symbol font, in which older documents write ≥ and µ, from code 0x20 and from code 0xA1.
_SYMBOL = {
    **dict(
        enumerate(
            " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x20
        )
    ),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA1)),
}
_SYMBOL_FONT = _SYMBOL | {0xF000 + code: character for code, character in _SYMBOL.items()}
_PRIVATE_SYMBOLS = {code: character for code, character in _SYMBOL_FONT.items() if code >= 0xF000}
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


def raised(text: str) -> str:
    """So that 10⁹ is not read as 109."""
    return text.translate(_RAISED)


def lowered(text: str) -> str:
    return text.translate(_LOWERED)


def from_symbol_font(text: str, *, private_only: bool = False) -> str:
    return text.translate(_PRIVATE_SYMBOLS if private_only else _SYMBOL_FONT)


def clean(text: str) -> str:
    return text if text.isascii() and text.isprintable() else _cleaned(text)


def _cleaned(text: str) -> str:
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text).translate(_LIGATURES))


def tidy_lines(text: str) -> str:
    """Single spaces, and no empty lines."""
    return "\n".join(filter(None, (" ".join(line.split()) for line in clean(text).split("\n"))))
