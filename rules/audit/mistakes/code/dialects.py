"""How each language writes the few things that mistakes are made of. `{0}` is the expression that is wrapped."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Dialect:
    true: str
    false: str
    operators: dict[str, str]
    known_or: str = ""  # With `{1}` in place of unknown.
    folded: str = ""
    recased: dict[str, str] = field(default_factory=dict)  # By the way of misreading.
    no_match: str = ""  # The label of a branch that is never taken.
    as_text: str = ""
    roundings: dict[str, str] = field(default_factory=dict)  # To the multiple of 1 / `{1}`.
    mark: tuple[str, str] = ("", "")  # Around an expression, to note that place `{0}` was reached.


# Each wrapper leaves a value of any other type alone, since types are only guessed.
_PYTHON_ROUNDING = "(lambda v: ({0} if {{1}} == 1 else type(v)({0}) / {{1}}) if hasattr(v, 'real') else v)({{0}})"
_PYTHON_RECASING = "(lambda v: v.{}() if isinstance(v, str) else v)({{0}})"
PYTHON = Dialect(
    "True",
    "False",
    {"and": "and", "or": "or"},
    known_or="(lambda v: {1} if v is None else v)({0})",
    folded="(lambda v: v.lower() if isinstance(v, str) else [e.lower() if isinstance(e, str) else e for e in v]"
    " if isinstance(v, (list, tuple, set, frozenset, dict)) else v)({0})",
    recased={"case": _PYTHON_RECASING.format("lower"), "capitals": _PYTHON_RECASING.format("upper")},
    no_match="b'never'",
    as_text="(lambda v: '%.15g' % v if isinstance(v, float) else str(v))({0})",
    roundings={
        "down": _PYTHON_ROUNDING.format("__import__('math').floor(v * {1})"),
        "up": _PYTHON_ROUNDING.format("__import__('math').ceil(v * {1})"),
        "nearest": _PYTHON_ROUNDING.format("__import__('math').floor(v * {1} * 2 + 1) // 2"),
        "even": _PYTHON_ROUNDING.format("round(v * {1})"),
    },
    mark=("(__reached__({0}) or (", "))"),
)
_JAVASCRIPT_ROUNDING = "((v) => (typeof v === 'number' ? {}(v * {{1}}) / {{1}} : v))({{0}})"
_JAVASCRIPT_RECASING = "((v) => (typeof v === 'string' ? v.to{}Case() : v))({{0}})"
JAVASCRIPT = Dialect(
    "true",
    "false",
    {"and": "&&", "or": "||"},
    known_or="(({0}) ?? {1})",
    folded="((f, v) => (Array.isArray(v) ? v.map(f) : v instanceof Set ? new Set([...v].map(f)) : f(v)))"
    "((e) => (typeof e === 'string' ? e.toLowerCase() : e), {0})",
    recased={"case": _JAVASCRIPT_RECASING.format("Lower"), "capitals": _JAVASCRIPT_RECASING.format("Upper")},
    no_match="(NaN)",
    as_text="String({0})",
    roundings={
        "down": _JAVASCRIPT_ROUNDING.format("Math.floor"),
        "up": _JAVASCRIPT_ROUNDING.format("Math.ceil"),
        "nearest": _JAVASCRIPT_ROUNDING.format("Math.round"),
        "even": _JAVASCRIPT_ROUNDING.format(
            "((x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)))"
        ),
    },
    mark=("__reached__({0})((", "))"),
)
FEEL = Dialect("true", "false", {"and": "and", "or": "or"})


def of_form(form: str) -> Dialect:
    return PYTHON if form == "python" else JAVASCRIPT
