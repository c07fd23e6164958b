"""What one input would show: the levers that move its answer, and the traits that it has beside them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from operator import itemgetter
from typing import TypeAlias

from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.closeness import Closeness
from rules.audit.suggesting.habits import Habits
from rules.audit.suggesting.levers import NO_REASON, Lever, Levers, Pulled, item_of
from rules.audit.suggesting.limits import Limits
from rules.audit.suggesting.lists import ORDER
from rules.audit.suggesting.overrides import Overrides
from rules.audit.suggesting.probing import Probed
from rules.audit.suggesting.scales import Scale
from rules.audit.suggesting.traits import Trait, Traits
from rules.comparing.slots import Path, is_known
from rules.contract.numbers import is_number
from rules.contract.values import Value

Shown: TypeAlias = dict[Lever, tuple[Trait, ...]]
MAX_PAIRED = 14


class Examiner:
    def __init__(self, closeness: Closeness, asker: Asker, ignored: set[Scale], habits: Habits) -> None:
        self.habits, clues = habits, closeness.clues
        self.clues, self.asker, self.traits, self.lever = clues, asker, Traits(clues, ignored), Levers()
        self.limits = Limits(clues, self.lever)
        self._overrides = Overrides(asker.contract, closeness, self.traits, self.lever)
        self._swaps: dict[tuple[Scale, Trait, Trait, bool], Lever] = {}

    def shown(self, probed: Probed, more: Iterable[Lever]) -> Shown:
        """A lever in an item of a list is seen beside that item's own traits too."""
        by_item = self.traits.by_item(probed.given, probed.values, probed.counting)
        whole = by_item.pop((), [])
        whole += [trait.of_some_item[item in probed.counting] for item, traits in by_item.items() for trait in traits]
        items: dict[Lever, set[Path]] = defaultdict(set)
        sources = self._swapped, self._held, self._unusual, self._mixed_up, self.limits.pulled, self._lists
        for source in (*sources, self._outputs, self._overrides.pulled):
            for lever, item in source(probed):
                items[lever].add(item)
        everywhere = tuple(dict.fromkeys(whole))
        found = dict.fromkeys(more, everywhere)
        for lever, its in items.items():
            own = [trait for item in sorted(its) if item for trait in by_item.get(item, ())]
            found[lever] = everywhere + tuple(dict.fromkeys(own)) if own else everywhere
        return found

    def _swapped(self, probed: Probed) -> Pulled:
        lever, of = self.lever, self.traits.of
        for slot, swaps in groupby(probed.swaps, key=itemgetter(0)):
            scale, value, item = self.clues.scale(slot), slot.read(probed.given), item_of(slot)
            held = None if scale.is_date and is_known(value) else of(scale, value)[0]
            for trait in of(scale, value) if scale.is_amount and not scale.lines else ():
                if trait.kind == "far":
                    yield lever("beyond", scale, trait, trait.reason, trait.share), item
            values = held.values if held else ()
            for _, (other, way), then, _ in swaps:
                yield lever("test", scale, way or held, values=() if way else values), item
                yield lever("path", scale, (held, way, probed.sort, then), values=values), item
                if held and not (scale.is_date and is_known(other)) and (taken := of(scale, other)[0]) is not held:
                    key = scale, held, taken, scale.is_on_the_fence(value)
                    if (swap := self._swaps.get(key)) is None:
                        swap = self._swaps[key] = self._swap(scale, value, held, taken)
                    yield swap, item

    def _held(self, probed: Probed) -> Pulled:
        """Levers that need no change of value to be seen."""
        lever, of = self.lever, self.traits.of
        for slot, scale, value in () if probed.is_numb else probed.values[:MAX_PAIRED]:
            if not scale.is_date and len(slot.path) == 1:
                first, *others = of(scale, value)
                for trait in (first, *(each for each in others if each.kind == "far")):
                    yield lever("present", scale, trait, trait.reason, values=trait.values), ()

    def _unusual(self, probed: Probed) -> Pulled:
        lever, gaps = self.lever, []
        for slot in self.habits.reversals(probed):
            scale = self.clues.scale(slot)
            held = self.traits.of(scale, slot.read(probed.given))[0]
            yield lever("reversal", scale, held, values=held.values), item_of(slot)
        for slot, scale, value in probed.values:
            if slot.path in probed.live and not is_known(value):
                gaps.append(scale)
            elif value == 0 and scale.is_amount and scale.options:
                others = {other for its, (other, _), *_ in probed.swaps if its == slot}
                if scale.step in others and not others.issuperset(scale.options):
                    yield lever("zero as none", scale, "", "low"), item_of(slot)
        if gaps[1:]:
            yield lever("gaps", None, probed.sort), ()

    def _mixed_up(self, probed: Probed) -> Pulled:
        for one, other in probed.mix_ups:
            kind = "ignored mix-up" if other in self.traits.ignored else "mix-up"
            yield self.lever(kind, one, other, ("mix-up", one.title, other.title)), ()

    def _swap(self, scale: Scale, value: Value, held: Trait, taken: Trait) -> Lever:
        """Values of one class should perhaps be treated as those of another are."""
        kind, share = "choice swap" if len(scale.spec.choices) > 2 else "swap", 1.0
        if not is_known(value):
            kind = "merged state" if self.habits.merges(scale, value) else "state swap"
        elif held.kind == "spelling":
            kind = "spelling swap"
        elif held.kind == "zone":
            sureness = max((scale.lacking.get(mark, 0) for mark in scale.marks_around(value)), default=0)
            kind, share = (
                ("suspect swap", sureness) if sureness and not scale.is_on_the_fence(value) else ("zone swap", 1)
            )
        elif held.kind == "lacking" or value in self.traits.one_sided[scale]:
            kind, share = "suspect swap", 1 if held.kind == "lacking" else 0.25 * held.share
        reason = held.reason if kind == "suspect swap" else NO_REASON  # That a value decides would hint at the answer.
        name = held if kind in ("suspect swap", "state swap", "merged state", "spelling swap") else (held, taken)
        return self.lever(kind, scale, name, reason, share, held.values)

    def _lists(self, probed: Probed) -> Pulled:
        for scale, name in probed.rereadings:
            kind = name.partition(" ")[0]
            yield self.lever("order" if kind == ORDER else "reread", scale, name, kind), ()
        for scale, then in probed.poolings:
            yield self.lever("pooled", scale, (probed.sort, then), "sum"), ()
        for item, scale in probed.counting.items():
            yield self.lever("item", scale, "", "choice"), item
            yield self.lever("item", scale, probed.sort, "choice", 0.5), item
        for item, scale in probed.doubling.items():
            # Where no item is needed for the answer, one more that changes it shows a limit on their number or sum.
            yield self.lever("one more", scale, (probed.sort, item in probed.counting), "repeats"), item
            if item not in probed.counting:
                alike = sum(each not in probed.counting for each in probed.doubling)
                yield self.lever("one more", scale, (probed.sort, "alike", alike), "repeats"), item
        for _, scale, length in () if probed.is_numb else probed.values:
            if scale.is_length and scale not in probed.counting.values():
                yield self.lever("empty", scale, (length > 0, probed.sort), "choice"), ()
        for scale, count in Counter(probed.counting.values()).items():
            yield from ((self.lever("busy", scale, least, "several"), ()) for least in range(3, min(count, 6) + 1))
        yield from self._kinds_of_item(probed)

    def _kinds_of_item(self, probed: Probed) -> Pulled:
        """What one item leaves behind, such as a count or an allowance, shows only in a later one."""
        columns = defaultdict(list)
        for slot, scale, value in probed.values if probed.counting else []:
            if scale.spec.type in ("boolean", "choice") and (item := item_of(slot)):
                columns[scale].append((value, item in probed.counting))
                if item in probed.counting:
                    yield self.lever("item", scale, value, "matters", 0.5), item
        is_ordered = any(name.startswith(ORDER) for _, name in probed.rereadings)
        for scale, column in columns.items():
            for value, count in Counter(value for value, counts in column if counts).items():
                for least in range(2, min(count, 3) + 1):
                    yield self.lever("many", scale, (value, least), "repeats"), ()
            for (first, _), (then, counts) in pairwise(column) if is_ordered else ():
                if counts and first != then:
                    yield self.lever("sequence", scale, (first, then), "order"), ()

    def _outputs(self, probed: Probed) -> Pulled:
        """Another rule may override the answer, or a cap or floor be missing. No reason says which way it lies."""
        lever, sort = self.lever, probed.sort
        is_numb = probed.is_numb
        yield lever("sort", None, (sort, is_numb), share=0.15 if is_numb else 1), ()
        for name, said in () if is_numb else probed.answer.outputs.items():
            if name not in self.asker.amounts:
                yield lever("says", None, (name, said)), ()
        if probed.answer.kind != "outputs" or "negative" in sort:
            yield lever("broken" if probed.answer.kind != "outputs" else "negative", None, sort), ()
        for name, seen in self.asker.amounts.items():
            value: Value = probed.answer.outputs.get(name)
            if not is_number(value) or not seen:
                continue
            highs = [part for part in (4, 20, 200) if value >= seen[-1 - len(seen) // part]]
            lows = [-part for part, low in enumerate(self.asker.smallest[name]) if 0 < value <= low]
            yield from ((lever("extreme", None, (name, part)), ()) for part in highs + lows)
            yield from ((lever("uncapped", None, (name, part)), ()) for part in highs if self.clues.lacks_a_cap)
            for figure in self.clues.spare[:8]:
                if value and value != figure and seen[0] <= figure <= seen[-1]:
                    yield lever("spare", None, (name, figure, value > figure)), ()
