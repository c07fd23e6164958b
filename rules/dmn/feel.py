"""FEEL expressions and unary tests, compiled as they are read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.contract.numbers import read_number
from rules.dmn import operators
from rules.dmn.built_ins import BUILT_INS, temporal
from rules.dmn.item_types import ANY
from rules.dmn.model import beyond
from rules.dmn.naming import field_named
from rules.dmn.operators import compare, logic, truth
from rules.dmn.steps import Steps
from rules.dmn.terms import NULL, Term, derived, listed, merged, noun, opposite, when
from rules.dmn.tokens import Names, Tokens, is_numeral, is_word, string_value
from rules.errors import InputError, quoted, suggest, within
from rules.language import tree as t

_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
_LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2, "**": 3}
_KEYWORDS = frozenset(["and", "or", "then", "else", "in", "between", "instance"])
_CONSTANTS = {"true": truth(t.TRUE), "false": truth(t.Literal(False)), "null": NULL}
_BEYOND = {
    "for": "a “for” loop",
    "some": "“some”",
    "every": "“every”",
    "function": "a function definition",
    "{": "a context",
}


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    call: Callable[[list[Term]], Term]


@dataclass(frozen=True)
class Scope:
    """A value is compiled when it is first named. `otherwise` is asked about any other name."""

    names: Names[Callable[[], Term] | Function] = field(default_factory=Names)
    otherwise: Callable[[str], Term | None] = lambda name: None


def expression(steps: Steps, scope: Scope, text: str) -> Term:
    with _reading(steps, scope, text) as reader:
        return reader.expression()


def unary_tests(steps: Steps, scope: Scope, text: str, subject: Term) -> list[Term]:
    """Whether the subject, which must be shared, passes each of the alternatives in the text."""
    with _reading(steps, scope, text) as reader:
        tokens = reader.tokens
        if tokens.all in ((), ("-",)):
            tokens.take("-")
            return [truth(t.TRUE)]
        if tokens.all[:2] != ("not", "("):
            return reader.tests(subject)
        tokens.position = 2
        tests = reader.tests(subject)
        tokens.expect(")")
        return [operators.negation(logic("or", tests))]


def passes(steps: Steps, scope: Scope, text: str, subject: Term) -> t.Node:
    return operators.is_true(steps, logic("or", unary_tests(steps, scope, text, subject)))


@contextmanager
def _reading(steps: Steps, scope: Scope, text: str) -> Iterator["_Reader"]:
    reader = _Reader(steps, scope, Tokens(text))
    steps.spend(max(len(reader.tokens.all), len(text) // 100) + 1)  # A long comment or string takes time to read too.
    with within(f"in {quoted(' '.join(text.split()))}"):
        yield reader
        reader.tokens.expect("")


@dataclass
class _Reader:
    steps: Steps
    scope: Scope
    tokens: Tokens
    subject: Term | None = None  # What "?" stands for.
    subject_uses: int = 0

    def separated(self, read: Callable[[], Term], separator: str) -> list[Term]:
        parts = [read()]
        while self.tokens.take(separator):
            parts.append(read())
        return parts

    def expression(self) -> Term:
        return logic("or", self.separated(lambda: logic("and", self.separated(self.comparison, "and")), "or"))

    def comparison(self) -> Term:
        left, tokens = self.arithmetic(), self.tokens
        if operator := tokens.take(*_COMPARISONS):
            return compare(self.steps, operator, left, self.arithmetic())
        if tokens.take("between"):
            left, low = self.steps.shared(left), self.arithmetic()
            tokens.expect("and")
            return logic(
                "and", [compare(self.steps, ">=", left, low), compare(self.steps, "<=", left, self.arithmetic())]
            )
        if tokens.take("in"):
            left = self.steps.shared(left)
            if self.at_interval() or not tokens.take("("):
                return self.test(left, self.arithmetic)
            tests = self.separated(lambda: self.test(left, self.arithmetic), ",")
            tokens.expect(")")
            return logic("or", tests)
        if tokens.peek() == "instance":
            raise beyond("“instance of”")
        return left

    def tests(self, subject: Term) -> list[Term]:
        self.subject = subject
        return self.separated(lambda: self.test(subject, self.expression), ",")

    def test(self, subject: Term, read_value: Callable[[], Term]) -> Term:
        tokens, uses = self.tokens, self.subject_uses
        if operator := tokens.take(*_COMPARISONS):
            return compare(self.steps, operator, subject, self.arithmetic())
        if self.at_interval():
            above = compare(self.steps, ">=" if tokens.next() == "[" else ">", subject, self.arithmetic())
            tokens.expect("..")
            high = self.arithmetic()
            below = compare(self.steps, "<=" if tokens.expect("]", ")", "[") == "]" else "<", subject, high)
            return logic("and", [above, below])
        value = read_value()
        if self.subject_uses > uses and subject is self.subject:
            return operators.need(value, "boolean")
        return operators.matches(self.steps, subject, value)

    def at_interval(self) -> bool:
        if self.tokens.peek() not in ("(", "[", "]"):
            return False
        ahead = depth = 0
        while token := self.tokens.peek(ahead := ahead + 1):
            if depth == 0 and token in ("..", ",", ")", "]", "["):
                return token == ".."
            depth += (token == "(") - (token == ")")
        return False

    def arithmetic(self, level: int = 1) -> Term:
        left = self.signed()
        while _LEVELS.get(operator := self.tokens.peek(), 0) >= level:
            self.tokens.next()
            if isinstance(left.tree, t.Arithmetic | t.Conditional | t.Call):  # Keeps a long sum's tree shallow.
                left = self.steps.shared(left)
            left = operators.arithmetic(self.steps, operator, left, self.arithmetic(_LEVELS[operator] + 1))
        return left

    def signed(self) -> Term:
        """In FEEL, a minus sign binds more tightly than a power."""
        with self.steps.deeper():
            if self.tokens.take("-"):
                return operators.negative(self.signed())
            term = self.primary()
        while self.tokens.take("."):
            term = self.member(term)
        if self.tokens.peek() == "[" and self.tokens.peek(1) not in ("", ",", ")", *_KEYWORDS):
            raise beyond("a filter or index")
        return term

    def member(self, holder: Term) -> Term:
        fields, tokens = holder.type.fields, self.tokens
        if holder.kind == ANY:
            tokens.words(_KEYWORDS)
            return NULL
        if not fields:
            raise beyond(f"the property {quoted(tokens.words(_KEYWORDS))} of {noun(holder.kind)}")
        names = Names([*((key, key) for key in fields), *((inner.label, key) for key, inner in fields.items())])
        key = tokens.name_among(names, _KEYWORDS)
        if key is None and (key := field_named(written := tokens.words(_KEYWORDS), fields)) is None:
            raise InputError(f"there is no component {quoted(written)}{suggest(written, names.written)}")
        return holder.member(key)

    def primary(self) -> Term:
        tokens = self.tokens
        if (entry := tokens.name_among(self.scope.names, _KEYWORDS)) is not None:
            if isinstance(entry, Function):
                return self.invocation(entry)
            if tokens.peek() != "(":
                return entry()
            tokens.position -= 1  # A value may share its name with a function.
        token = tokens.peek()
        if token.startswith('"'):
            return derived(t.Literal(string_value(tokens.next())), "text")
        if is_numeral(token):
            return derived(t.Literal(read_number(tokens.next())), "number")
        if token in _CONSTANTS:
            return _CONSTANTS[tokens.next()]
        if token in _BEYOND or self.at_interval():
            raise beyond(_BEYOND.get(token, "a range as a value"))
        if self.subject and tokens.take("?"):
            self.subject_uses += 1
            return self.subject
        if tokens.peek(1).startswith('"') and tokens.take("@"):
            return temporal(string_value(tokens.next()))
        if tokens.take("("):
            inner = self.expression()
            tokens.expect(")")
            return inner
        if tokens.take("["):
            return listed(self.until("]"))
        if tokens.take("if"):
            return self.conditional()
        if not is_word(token):
            raise tokens.unexpected("a value")
        return self.other_name()

    def until(self, closer: str) -> list[Term]:
        parts = [] if self.tokens.peek() == closer else self.separated(self.expression, ",")
        self.tokens.expect(closer)
        return parts

    def conditional(self) -> Term:
        condition = self.steps.named(operators.is_true(self.steps, self.expression()))
        branches = []
        for word, taken in (("then", condition), ("else", opposite(condition))):
            self.tokens.expect(word)
            with self.steps.only_if(taken):
                branches.append(self.expression())
        return merged(when(condition, branches[0].tree, branches[1].tree), branches)

    def other_name(self) -> Term:
        tokens = self.tokens
        joined = tokens.peek(1) == "and" and (tokens.peek(), tokens.peek(2)) in (("date", "time"), ("years", "months"))
        name = tokens.words(() if joined else _KEYWORDS)
        if tokens.take("("):
            if name in ("time", "date and time"):
                raise InputError(f"{quoted(name)} is not supported, since a contract has no time of day")
            if name not in BUILT_INS:
                raise beyond(f"the function {quoted(name)}")
            return BUILT_INS[name](self.steps, self.arguments())
        if (found := self.scope.otherwise(name)) is None:
            raise InputError(f"nothing here is named {quoted(name)}{suggest(name, self.scope.names.written)}")
        return found

    def arguments(self) -> list[Term]:
        ahead = 0
        while is_word(self.tokens.peek(ahead)):
            ahead += 1
        if self.tokens.peek(ahead) == ":":
            raise beyond("naming an argument")
        return self.until(")")

    def invocation(self, function: Function) -> Term:
        self.tokens.expect("(")
        arguments = self.arguments()
        if len(arguments) != len(function.parameters):
            wanted = ", ".join(function.parameters) or "no arguments"
            raise InputError(f"{quoted(function.name)} takes {wanted}, but is given {len(arguments)}")
        return function.call(arguments)
