"""The first look at a rule: a spread of inputs to start from, with every sort of answer among them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random

from rules.audit.suggesting.asking import Asker, rough_size
from rules.audit.suggesting.chasing import Chaser
from rules.audit.suggesting.drafting import Drafter
from rules.audit.suggesting.lines import Crossing, learn_marks
from rules.audit.suggesting.mending import Mender
from rules.audit.suggesting.openness import Openness
from rules.audit.suggesting.probing import MAX_OPTIONS
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.sizing import learn_sizes
from rules.audit.suggesting.tallies import on_tallies
from rules.candidates.answers import Answer
from rules.comparing.slots import is_known
from rules.contract.numbers import is_number, numeral
from rules.contract.values import Value, Values
from rules.language.bind import bind
from rules.language.parse import parse

DRAWN, MORE_DRAWS, BASES, ONE_WIDE_IN = 500, 11, 30, 8
SIZINGS, SIZED_FROM = 2, 12
STARTS, BY_MISTAKES, FOR_MISTAKES, SOLVED, RARE_PAIRS = 80, 200, 40, 30, 30


class Survey:
    def __init__(self, asker: Asker, drafter: Drafter, openness: Openness, random: Random) -> None:
        self.asker, self.drafter, self.openness, self.random = asker, drafter, openness, random
        self.seen: list[tuple[Values, Answer]] = []
        self._crossings: list[Crossing] = []
        self.mender = Mender(asker.rulebook.accepted, drafter.clues, random)

    def _usable(self, points: Sequence[Values]) -> list[Values]:
        return [point for point in points if self.asker.admits(point) and not self.openness.is_shut_out(point)]

    def _ask(self, points: Sequence[Values]) -> None:
        answers = self.asker.ask(points)
        self.seen += [(point, answer) for point, answer in zip(points, answers, strict=True) if answer]

    def _draws(self, count: int) -> list[Values]:
        found: list[Values] = []
        for _ in range(6):
            wide = (at % ONE_WIDE_IN == 1 for at in range(count - len(found)))
            found += self._usable([self.mender.mended(self.drafter.drawn(wide=each)) for each in wide])
            if 2 * len(found) > count:
                break
        return found

    def spread(self, known: Sequence[Values]) -> list[Values]:
        """It asks no candidate."""
        found = self._usable([self.drafter.ordinary(), *known]) + self._draws(DRAWN)
        return found + self._usable(self._solved()) if len(found) < 30 and self.asker.contract.accepts else found

    def look(self, known: Sequence[Values]) -> None:
        asker, first = self.asker, self.spread(known)
        asker.choose_lead(first)
        self._ask_until_varied(first)
        for _ in range(SIZINGS):
            if not learn_sizes(asker, self.drafter, self.dealt(SIZED_FROM)):
                break
            self.seen.clear()
            self._ask_until_varied(self.spread(known))
        self._learn_sorts()
        self._crossings = learn_marks(self.drafter.clues, asker, self.dealt(BASES), self.random)
        rare = self.dealt(60)
        self._ask(self._draws(DRAWN // 2) + self._usable([self._remixed(given) for given in rare for _ in range(6)]))
        self._learn_sorts()

    def _learn_sorts(self) -> None:
        """Each input counts once, or an amount that is merely drawn often would pass for a flat charge."""
        keys = self.asker.keys([given for given, _ in self.seen])
        self.asker.learn([answer for _, answer in dict(zip(keys, self.seen, strict=True)).values()])

    def _ask_until_varied(self, first: Sequence[Values]) -> None:
        """Go on drawing while all answers are alike, as they are where a rule has many conditions."""
        self._ask(first)
        for _ in range(MORE_DRAWS):
            if len({str(answer.outputs) for _, answer in self.seen if answer.outputs}) > 1:
                break
            self._ask(self._draws(DRAWN))
            self._ask(
                self._usable([self._remixed(given) for given in self._near_misses(self._latest()) for _ in range(8)])
            )

    def _solved(self) -> list[Values]:
        """Inputs from the solver, where `accepts` lets few through by chance."""
        from rules.checking.search import Search  # The solver is slow to import.

        clues, accepted = self.drafter.clues, self.asker.rulebook.accepted
        search = Search(clues.inputs, [accepted], self.asker.accepts, clues.pools.constants, str(self.random.random()))
        amounts = [scale for scale in clues.scales.values() if scale.is_amount and len(scale.slot.path) == 1]
        wishes = [f"{scale.name} == {numeral(value)}" for scale in amounts for value in scale.levels]
        for wish in self.drafter.some(wishes, SOLVED):
            search.solved(bind(parse(wish), self.asker.rulebook.scope))
        return search.run(100, [accepted], max_goals=20)

    def _remixed(self, given: Values) -> Values:
        other = self.drafter.drawn()
        return given | {name: other[name] for name in self.drafter.some(list(given), 2)}

    def _near_misses(self, points: Sequence[Values], more: Sequence[Values] = ()) -> list[Values]:
        """For each planted mistake, an input on which it would change the answer. `more` are for the hard ones."""
        lead, keys = self.asker.lead, self.asker.keys
        if not points:
            return []
        differences = lead.differences(keys(points))
        unseen = [at for at, found in enumerate(differences) if not found]
        later = lead.differences(keys(more), unseen)
        rare = [more[min(found)] for found in later if found]
        if more:
            shows = [[*one, *(len(points) + at for at in other)] for one, other in zip(differences, later, strict=True)]
            unseen = [at for at in unseen if not later[at] and at not in lead.load_errors]
            rare += self._usable(Chaser(lead, self.asker, self.drafter).found(unseen, [*points, *more], shows))
        scarce = sorted(filter(None, differences), key=len)
        return rare[: 2 * FOR_MISTAKES] + [points[at] for at in islice(dict.fromkeys(map(min, scarce)), FOR_MISTAKES)]

    def _latest(self) -> list[Values]:
        return [given for given, _ in self.seen[-BY_MISTAKES:]]

    def _on_lines(self) -> tuple[list[Values], list[Values]]:
        """Inputs on either side of a line: two for each line and pair of sorts, and all that were found."""
        distinct, every, sort = {}, [], self.asker.sort
        for each in self._crossings:
            ends = each.ends
            mark = each.low[0] if (each.low[0], each.high[0]) in each.scale.lines else None
            distinct[each.scale, mark, sort(each.low[1]), sort(each.high[1])] = ends
            every += ends
        return list(chain.from_iterable(distinct.values()))[:STARTS], every

    def dealt(self, count: int) -> list[Values]:
        """Inputs of each sort in turn, the rarest sort first."""
        by_sort = defaultdict(list)
        for given, answer in self.seen:
            by_sort[self.asker.sort(answer)].append(given)
        return list(islice(filter(None, chain.from_iterable(zip_longest(*sorted(by_sort.values(), key=len)))), count))

    def _extremes(self) -> list[Values]:
        """Inputs with the least and greatest amounts as answers, and those with one other value each."""
        ends, centres = [], []
        for name in self.asker.amounts:
            known = [(answer.outputs[name], given) for given, answer in self.seen if name in answer.outputs]
            ordered = sorted((each for each in known if is_number(each[0])), key=lambda each: rough_size(each[0]))
            above_zero = [given for amount, given in ordered if amount]
            ends += above_zero[:3] + above_zero[-3:]
            centres += [given for _, given in ordered[:1] + ordered[-1:]] * (not self.asker.has_smooth_output)
        put = self.drafter.clues.pools.put
        near = [
            put(given, slot, other)
            for given in centres
            for slot, scale, value in self.drafter.clues.values_in(given)
            for other in [*scale.options[:MAX_OPTIONS], *[scale.low, scale.high] * scale.is_amount]
            if other != value
        ]
        return ends + self._usable(self.drafter.some(near, STARTS))

    def _rare_pairs(self, taken: Sequence[Values]) -> Iterator[Values]:
        """Inputs in which a value comes with a sort of answer that it has in none of those `taken`."""

        def pairs(given: Values, answer: Answer) -> set[tuple[Scale, Value, str]]:
            held, sort = self.drafter.clues.values_in(given), self.asker.sort(answer)
            return {
                (scale, scale.zone(value) if scale.is_amount and is_known(value) else value, sort)
                for _, scale, value in held
                if scale.is_amount or value in scale.options
            }

        answers = zip(taken, self.asker.ask(taken), strict=True)
        met = {pair for given, answer in answers if answer for pair in pairs(given, answer)}
        for given, answer in self.seen[-3 * DRAWN :]:
            if not (its := pairs(given, answer)) <= met:
                met |= its
                yield given

    def starts(self) -> list[Values]:
        distinct, on_lines = self._on_lines()
        earlier = [given for given, _ in self.seen[:-BY_MISTAKES][-3 * DRAWN :]]
        tallies = on_tallies(self.drafter.clues, self.asker, self.dealt(BASES), self.random)
        near_misses = self._near_misses(on_lines + self._latest(), earlier)
        found = [*self.dealt(STARTS), *self._extremes(), *distinct, *self._usable(tallies)[:STARTS], *near_misses]
        return [*found, *islice(self._rare_pairs(found), RARE_PAIRS)]
