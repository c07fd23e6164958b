"""Questions about every input at once, for a contract whose inputs are too many to list."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import z3

from rules.audit.reasoning.facts import Fact, Point, Rule, Undecided
from rules.audit.reasoning.guessing import Balance, Guesser
from rules.audit.reasoning.network import Network
from rules.audit.reasoning.replies import Reply, plainest
from rules.audit.reasoning.solving import is_satisfiable, new_solver
from rules.contract.fields import Field
from rules.contract.numbers import is_number
from rules.contract.values import Value, Values, first_violation
from rules.language import tree as t
from rules.language.likeness import in_range, same, to_places
from rules.language.symbols import BeyondSolver
from rules.language.terms import Condition, Held, Terms, both, either, no
from rules.language.truths import Trouble, Truths
from rules.oracle.edits import ITEM

Answer = dict[str, Held]


class Anywhere:
    """Any input that records are checked on, or with a `relation`, any pair that it makes.

    What an edit does to a list is not translated, so the edited list may be any at all.
    """

    def __init__(
        self, network: Network, rules: Sequence[Rule], relation: Rule | None = None, also: Iterable[t.Node] = ()
    ) -> None:
        self.network, self.relation = network, relation
        bounds = [network.rulebook.accepted, *(region for _, region in network.regions)]
        trees = [*bounds, *also, *(tree for rule in [*rules, *filter(None, [relation])] for tree in rule.trees)]
        self.terms = terms = Terms(trees)
        named = {name.rpartition(".")[2] for tree in trees for name in t.names_in(tree)}
        named.update(relation.changes if relation else ())
        self.fields = network.inputs | (relation.claim.extras if relation else {})
        self.names = {name: terms.declare(spec) for name, spec in self.fields.items() if name in named}
        self.sides = [self.names]
        self.solver, self._added = new_solver(terms), 0
        self.is_accepted = self._is_accepted(self.names)
        self.is_checked = self._is_checked(self.names)
        if relation:
            self.is_checked = both(self.is_checked, self.applies(relation), self._change(relation))

    def _is_accepted(self, names: dict[str, Held]) -> Condition:
        accepted = Truths(self.terms, names).truth(self.network.rulebook.accepted)
        return either(accepted.true, accepted.open)

    def _is_checked(self, names: dict[str, Held]) -> Condition:
        regions = (Truths(self.terms, names).truth(region).true for _, region in self.network.regions)
        return both(self._is_accepted(names), no(either(*regions)))

    def _change(self, relation: Rule) -> Condition:
        terms, claim, trouble = self.terms, relation.claim, Trouble()
        after = self.names | {name: terms.declare(self.fields[name]) for name in relation.changes}
        matches, stays = [], []
        for name, tree in (claim.change | {name: t.Literal(value) for name, value in claim.set.items()}).items():
            try:
                new = Truths(terms, self.names).value(tree, trouble)
                matches.append(either(_is(terms, after[name], new), after[name].longer))
                stays.append(both(_is(terms, after[name], self.names[name]), no(after[name].longer)))
            except (BeyondSolver, z3.Z3Exception):
                trouble.add(loose=True)
        self.sides.append(after)
        if claim.edit and claim.edit.list and ITEM not in self.names:
            self.names[ITEM] = terms.declare(self.fields[claim.edit.list].item)
        is_made = both(no(trouble.raises), *matches, bool(claim.edit) or no(both(*stays)))
        return both(either(trouble.loose, is_made), self._is_checked(after))

    def holds(self, tree: t.Node, side: int = 0) -> Condition:
        return Truths(self.terms, self.sides[side]).truth(tree).true

    def applies(self, rule: Rule, side: int = 0) -> Condition:
        return self.holds(rule.claim.when, side)

    def _scene(self, rule: Rule, answers: Sequence[Answer], side: int) -> Truths:
        if not rule.claim.paired:
            return Truths(self.terms, self.sides[side] | answers[side])
        sided = zip(rule.sides, self.sides, answers, strict=True)
        return Truths(
            self.terms, self.names | {pre + n: h for pre, given, own in sided for n, h in (given | own).items()}
        )

    def fails(self, rule: Rule, answers: Sequence[Answer], side: int = 0) -> Condition:
        passes = self._scene(rule, answers, side).truth(rule.claim.then).passes
        return both(rule.claim.paired or self.applies(rule, side), no(passes))

    def any_fails(self, assertions: Sequence[Rule], answers: Sequence[Answer]) -> Condition:
        return either(*(self.fails(rule, answers, side) for rule in assertions for side in range(len(self.sides))))

    def any_answers(self) -> list[Answer]:
        outputs = self.network.outputs
        answers = [{name: self.terms.declare(spec, answer=True) for name, spec in outputs.items()} for _ in self.sides]
        self.require(*(in_range(self.terms, each[name], spec) for each in answers for name, spec in outputs.items()))
        return answers

    def constant(self, reply: Reply) -> Answer:
        return {name: self.terms.constant(value) for name, value in reply.seen.items()}

    def require(self, *conditions: Condition) -> None:
        self.solver.add(*map(self.terms.term, conditions))

    def forbid(self, condition: Condition) -> None:
        self.require(no(condition))

    def example(self) -> tuple[Values, Values] | None:
        """An input and what varies beside it, or None if it is proved that none meets what is required."""
        self.solver.add(*self.terms.constraints[self._added :])
        self._added = len(self.terms.constraints)
        if not is_satisfiable(self.solver):
            return None
        model = self.solver.model()
        if self.terms.preferences and self.solver.check(*self.terms.preferences) == z3.sat:
            model = self.solver.model()
        try:
            values = {
                name: self.terms.read(model, spec, self.names[name]) if name in self.names else plainest(spec)
                for name, spec in self.fields.items()
            }
        except ValueError:
            raise Undecided from None
        given = {name: values.pop(name) for name in self.network.inputs}
        if first_violation(self.fields, given | values) or not self.network.accepts(given):
            raise Undecided
        return given, values

    def found(self) -> list[Point] | None:
        """The example's point, and for a relation the one that it leads to."""
        if (example := self.example()) is None:
            return None
        point = self.network.point(example[0])
        if not self.relation:
            return [point]
        if not (links := self.network.link(self.relation, point, example[1])):
            raise Undecided
        return list(links[0].points)

    def rule_out(self, conflict: Sequence[Fact], points: list[Point]) -> None:
        """Look no more where all the assertions of a conflict apply."""
        places = [(fact.rule, points.index(fact.points[0])) for fact in conflict if len(fact.points) == 1]
        self.require(no(both(*(self.applies(rule, side) for rule, side in places if rule))))

    def rule_out_answers_like(
        self, guesser: Guesser, facts: Sequence[Fact], points: list[Point], replies: dict[Point, Reply]
    ) -> None:
        """Look no more where answers that are worked out in the same way would meet every rule."""
        replies = {point: replies.get(point) or Reply(guesser.outputs, guesser.plain) for point in points}
        constants = [self.constant(replies[point]) for point in points]
        for answers, usable in (self._imitation(guesser, facts, points, replies), (constants, True)):
            fails = self.fails(self.relation, answers) if self.relation else False
            self.require(either(no(usable), fails, self.any_fails(self.network.assertions, answers)))

    def _imitation(
        self, guesser: Guesser, facts: Sequence[Fact], points: list[Point], replies: dict[Point, Reply]
    ) -> tuple[list[Answer], Condition]:
        """Answers for any input, worked out as these were for the example, and where they are within the contract."""
        outputs = self.network.outputs
        answers: list[Answer] = [{} for _ in points]
        sources = [
            (fact, each) for fact in facts if fact.rule for each in guesser.balances(fact.rule) if each.is_direct
        ]
        usable: list[Condition] = []
        left = [(side, name) for side in range(len(points)) for name in outputs]
        while left:
            ready: list[tuple[tuple[bool, Value, int], int, Fact, Balance, Value]] = []
            for fact, balance in sources:
                side, value = (
                    points.index(fact.points[balance.side]),
                    replies[fact.points[balance.side]].seen[balance.output],
                )
                if (side, balance.output) in left and self._can_read(fact, balance, points, answers):
                    for root in balance.root(fact.scene([replies[point] for point in fact.points])):
                        if root == value or (is_number(root) and is_number(value)):
                            gap = 0 if root == value else value - root
                            ready.append(((not balance.binds, abs(gap), len(ready)), side, fact, balance, gap))
            if not ready:
                side, name = left.pop(0)
                answers[side][name] = self.terms.constant(replies[points[side]].seen[name])
                continue
            _, side, fact, balance, gap = min(ready)
            left.remove((side, balance.output))
            assert fact.rule
            scene = self._scene(fact.rule, answers, side)
            answers[side][balance.output] = self._worked_out(scene, balance, gap, outputs[balance.output], usable)
        return answers, both(*usable)

    def _can_read(self, fact: Fact, balance: Balance, points: list[Point], answers: list[Answer]) -> bool:
        sides = zip(fact.rule.sides if fact.rule else (), fact.points, strict=True)
        spec = self.network.outputs[balance.output]
        is_simple = spec.type in ("integer", "number", "date", "boolean") or (spec.type == "text" and not spec.pattern)
        return is_simple and balance.others <= {
            pre + name for pre, point in sides for name in answers[points.index(point)]
        }

    def _worked_out(self, scene: Truths, balance: Balance, gap: Value, spec: Field, usable: list[Condition]) -> Held:
        trouble = Trouble()
        try:
            held = scene.value(balance.tree, trouble)
        except (BeyondSolver, z3.Z3Exception):
            raise Undecided from None
        value = held.value
        if spec.is_numeric and value is not None:
            if not balance.binds:
                value = value + self.terms.constant(gap).value
            value = (
                z3.ToInt(value) if spec.type == "integer" and z3.is_real(value) else to_places(self.terms, value, spec)
            )
        held = replace(held, value=value, stated=True)
        states = either(spec.may_be_unknown or no(held.unknown)), either(spec.may_be_none or no(held.none))
        usable += [no(trouble.raises), no(trouble.loose), *states, in_range(self.terms, held, spec)]
        return held


def _is(terms: Terms, one: Held, other: Held) -> Condition:
    """Whether they are identical, counting unknown as a value like any other."""
    return same(terms, _stated(one), _stated(other), None)[0]


def _stated(held: Held) -> Held:
    value = held.value
    if isinstance(value, dict):
        value = {name: _stated(inner) for name, inner in value.items()}
    elif isinstance(value, list):
        value = [(present, _stated(item)) for present, item in value]
    return replace(held, value=value, stated=True)
