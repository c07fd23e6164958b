"""The candidates as black boxes: their answers, and what sort of answer each is."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from datetime import date
from fractions import Fraction

from rules.audit.mistakes.trying import Variants
from rules.audit.suggesting.accepting import acceptance
from rules.audit.suggesting.writing import writer_for
from rules.candidates.answers import Answer, are_alike
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values, first_violation, show
from rules.errors import InputError
from rules.oracle.oracle import Oracle

FEW, STEPPED = 4, 30


def amount_of(value: Value) -> Value:
    """An output as a number, or None where it has no order."""
    return value.toordinal() if isinstance(value, date) else value if is_number(value) else None


def rough_size(value: Value) -> float:
    """To sort amounts by, since fractions compare slowly."""
    try:
        return float(amount_of(value))
    except OverflowError:
        return math.inf if value > 0 else -math.inf


class Asker:
    """One candidate leads: it alone is asked about the surroundings of an input."""

    def __init__(self, oracle: Oracle, variants: Sequence[Variants], pulse: Callable[[], None]) -> None:
        self.rulebook, self.contract, self.variants, self.pulse = oracle.rulebook, oracle.contract, variants, pulse
        self.accepts, self._leading = acceptance(oracle), 0
        self.amounts: dict[str, list[Value]] = {}  # For each output with many values, those seen, in order.
        self.smallest: dict[str, list[Value]] = {}  # The least of them above zero, and one that is nearly as small.
        self.steps: set[Value] = set()  # The numbers given for outputs that take few values.
        self._write = writer_for(Field("group", fields=self.contract.inputs))
        self._sorts: dict[int, tuple[str, Answer]] = {}
        self._named: dict[str, set[Value]] = {}  # And those that stand for a sort of their own, such as nothing due.
        self._is_smooth: dict[str, bool] = {}
        exact = ("boolean", "choice", "integer", "date", "text")
        self._is_exact = all(spec.type in exact and not spec.optional for spec in self.contract.outputs.values())

    @property
    def lead(self) -> Variants:
        return self.variants[self._leading]

    def accepted(self, points: Iterable[Values]) -> list[Values]:
        return [point for point in points if self.accepts(point)]

    def admits(self, given: Values) -> bool:
        """Whether it keeps to its fields' limits, and is accepted."""
        return not first_violation(self.contract.inputs, given) and self.accepts(given)

    def keys(self, points: Sequence[Values]) -> list[str]:
        return list(map(self._write, points))

    def ask(self, points: Sequence[Values], surely: Container[int] = ()) -> list[Answer | None]:
        """None for an input that is not accepted. Those at the positions in `surely` are known to be."""
        self.pulse()
        accepted = [at in surely or self.accepts(point) for at, point in enumerate(points)]
        wanted = [point for point, is_accepted in zip(points, accepted, strict=True) if is_accepted]
        answers = iter(self.answers(self.lead, self.keys(wanted)))
        return [next(answers) if is_accepted else None for is_accepted in accepted]

    def answers(self, variants: Variants, keys: Sequence[str]) -> list[Answer]:
        answers, session = variants.original(keys), variants.session
        if session.load_error:
            raise InputError(session.load_error, session.candidate.name)
        if session.stopped:
            cause = f"it was stopped after {session.stopped}; `check` shows where, and `suggest` also works without it"
            raise InputError(cause, session.candidate.name)
        return answers

    def choose_lead(self, points: Sequence[Values]) -> None:
        """The candidate with the most varied answers has the most to tell."""
        keys = self.keys(points)

        def variety(variants: Variants) -> int:
            return min(len({str(each.outputs) for each in self.answers(variants, keys) if each.outputs}), FEW)

        self._leading = self.variants.index(max(self.variants, key=variety))

    def useless(self, points: Sequence[Values]) -> Iterator[str]:
        """A warning for each candidate that fails on all of these, and so has nothing to tell."""
        keys = self.keys(points)
        for variants in self.variants if keys else ():
            answers = self.answers(variants, keys)
            if all(each.kind in ("error", "invalid") for each in answers):
                yield f"{variants.session.candidate.name} gave no usable answer to any input: {answers[0].message}"

    def learn(self, answers: Sequence[Answer]) -> None:
        self._sorts.clear()
        for name, spec in self.contract.outputs.items():
            counts = Counter(show(each.outputs[name]) for each in answers if name in each.outputs)
            if spec.is_numeric and len(counts) <= STEPPED:
                self.steps |= {each.outputs[name] for each in answers if name in each.outputs}
            if len(counts) <= FEW or spec.type in ("boolean", "choice"):
                continue
            values = [each.outputs[name] for each in answers if amount_of(each.outputs.get(name)) is not None]
            self.amounts[name] = values = sorted(values, key=rough_size)
            ends = {*values[:1], *values[-1:], *([0] if spec.is_numeric else [])}
            self._named[name] = {value for value in ends if counts[show(value)] > len(values) / 50}
            if len(counts) > STEPPED and spec.is_numeric:  # Such as a flat charge.
                self._named[name] |= {value for value in values if counts[show(value)] > len(values) / 15}
            small = [each for each in values[:: len(values) // 200 + 1] if is_number(each) and each > 0][:10]
            self.smallest[name] = small[:1] + small[-1:]
            is_wide = bool(values) and amount_of(values[-1]) - amount_of(values[0]) > 100  # Unlike a score.
            self._is_smooth[name] = len(counts) > (STEPPED / 2 if is_wide else STEPPED)

    @property
    def has_smooth_output(self) -> bool:
        return any(self._is_smooth.values())

    def sort(self, answer: Answer) -> str:
        """Amounts are of one sort, but for those at which many inputs come to rest."""
        if id(answer) not in self._sorts:
            self._sorts[id(answer)] = self._sort(answer), answer
        return self._sorts[id(answer)][0]

    def _sort(self, answer: Answer) -> str:
        if answer.kind != "outputs":
            return answer.kind
        return "|".join(
            show(value)
            if name not in self.amounts or (amount_of(value) is not None and value in self._named[name])
            else "negative"
            if is_number(value) and value < 0
            else type(value).__name__.replace("Fraction", "int")
            for name, value in answer.outputs.items()
        )

    def differ(self, one: Answer, other: Answer) -> bool:
        if self._is_exact:
            return one.kind != other.kind or one.outputs != other.outputs
        return not are_alike(one, other, self.contract.outputs)

    def way(self, one: Answer, other: Answer) -> int:
        """Whether the other answer is higher or lower, or 0. Choices are mostly listed in some order."""
        for name, spec in self.contract.outputs.items():
            first: Value = one.outputs.get(name)
            second: Value = other.outputs.get(name)
            if first != second:
                if first in spec.choices and second in spec.choices:
                    first, second = spec.choices.index(first), spec.choices.index(second)
                is_ordered = isinstance(first, bool) and isinstance(second, bool)
                if is_ordered or (amount_of(first) is not None and amount_of(second) is not None):
                    return 1 if second > first else -1
        return 0

    def are_apart(self, one: Answer, other: Answer) -> bool:
        """Whether a line must lie between two inputs with these answers. Smooth amounts differ without one."""
        if one.kind != other.kind or one.outputs == other.outputs:
            return one.kind != other.kind
        stepped = (name for name in one.outputs if not self._is_smooth.get(name))
        return any(one.outputs[name] != other.outputs.get(name) for name in stepped) or self.sort(one) != self.sort(
            other
        )

    def jumps(self, behind: Answer | None, here: Answer, ahead: Answer) -> bool:
        """Whether the step ahead crosses a line: it changes the answer, and far more than the step before did."""
        if here.kind != ahead.kind or here.outputs == ahead.outputs:
            return here.kind != ahead.kind
        for name, value in here.outputs.items():
            then, now = amount_of(ahead.outputs.get(name)), amount_of(value)
            if name not in self.amounts or then is None or now is None:
                if value != ahead.outputs.get(name):
                    return True
            elif behind and (before := amount_of(behind.outputs.get(name))) is not None:
                places = self.contract.outputs[name].places or 0
                rounding = Fraction(3, 2 * 10**places) if self._is_smooth[name] and is_number(value) else 0
                rounding = 3 if isinstance(value, date) else rounding  # Months end unevenly.
                if abs(then - now) > 3 * abs(now - before) + rounding:
                    return True
        return False
