"""Levers that come from running other programs: a candidate's planted mistakes, and the other candidates."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from rules.audit.mistakes.mistake import KINDS, Edit, Mistake
from rules.audit.mistakes.trying import Variants
from rules.audit.suggesting import weights
from rules.audit.suggesting.asking import Asker
from rules.audit.suggesting.clues import Clues
from rules.audit.suggesting.levers import Lever, Levers
from rules.audit.suggesting.reading.scanned import ScannedCode, Step
from rules.audit.suggesting.usage import Usage
from rules.checking.constants import constants_in_code
from rules.contract.numbers import is_number

MAX_PLANTED_IN = 3
SAMPLE, MAX_STEPS = 60, 14
RARE, USUAL = 6, 45  # In how many of the sample a mistake shows.
_WEIGHED_APART = ("boundary", "and_or", "dropped", "constant", "as_text", "rounding")


def _kind(mistake: Mistake, code: ScannedCode, clues: Clues) -> str:
    """A constant for which the source gives no grounds is doubtful, above all if the source has one near it."""
    if mistake.kind == "boundary" and mistake.edits and _is_contrary(mistake.edits[0], code, clues):
        return "contrary boundary"
    if mistake.kind != "constant" or not mistake.edits:
        return "planted" if mistake.kind in KINDS and mistake.kind not in _WEIGHED_APART else mistake.kind
    edit = mistake.edits[0]
    texts = (code.files[edit.file][edit.start : edit.end].decode(errors="replace"), edit.new)
    found = [each for text in texts for each in constants_in_code({edit.file: text}) if is_number(each)]
    if len(found) != 2 or not clues.is_unstated(found[0]):
        if not clues.has_figures:
            return "constant"
        is_seen = any(found[0] in line for scale in clues.scales.values() for line in scale.lines) if found else True
        return "" if is_seen else "stated"  # A line that shows from outside is a lever already.
    old, new = map(abs, found)
    return (
        "replaced"
        if any(old <= 2 * form <= 4 * old and (form > old) == (new > old) for form in clues.missing)
        else "unstated"
    )


def _is_contrary(edit: Edit, code: ScannedCode, clues: Clues) -> bool:
    """Whether code has `> 4` for "four or more", or the like, whatever it is that is compared."""
    sign, number = code.compared_at(edit)
    return bool(sign) and clues.cuts_at(number) - {0} == {-1 if sign in (">", "<=") else 1}


class Planted:
    def __init__(
        self,
        asker: Asker,
        codes: Sequence[ScannedCode],
        clues: Clues,
        usage: Usage,
        lever: Levers,
        starts: Sequence[str],
    ) -> None:
        self.asker, self.lever = asker, lever
        self._levers: list[tuple[Variants, list[Lever]]] = []
        self._steps: dict[Lever, int] = {}  # Those that drop a step of the leading candidate, and how often each shows.
        for number, (variants, code) in enumerate(zip(asker.variants[:MAX_PLANTED_IN], codes, strict=False)):
            kinds = [_kind(mistake, code, clues) for mistake in variants.mistakes]
            counted = [at for at, kind in enumerate(kinds) if kind in ("stated", "dropped")]
            times = list(map(len, variants.differences(starts[:SAMPLE], counted)))
            kinds = ["" if kind == "stated" and times[at] > RARE else kind for at, kind in enumerate(kinds)]
            levers = []
            for at, (kind, mistake) in enumerate(zip(kinds, variants.mistakes, strict=True)):
                step = code.step_of(mistake) if kind in weights.JOINT else Step(())
                values = tuple(each for each in step.constants if each not in (0, 1))
                levers.append(lever(kind, None, (number, at), "planted", 1, values, usage.named_in(step)))
            self._levers.append((variants, levers))
            if variants is asker.lead:
                self._steps = {levers[at]: times[at] for at in counted if kinds[at] == "dropped" and times[at] < USUAL}

    def pulled(self, keys: Sequence[str], is_wanted: Callable[[Lever], bool]) -> list[list[Lever]]:
        """For each of these requests."""
        found: list[list[Lever]] = [[] for _ in keys]
        for variants, levers in self._levers if keys else []:
            wanted = [at for at, lever in enumerate(levers) if lever.kind and is_wanted(lever)]
            tried = zip(levers, variants.mistakes, variants.differences(keys, wanted), strict=True)
            for lever, mistake, differences in tried:
                for position, answer in differences.items():
                    # A rewrite that cannot run is no reading of the source.
                    if answer.kind == "outputs" or mistake.kind in KINDS:
                        found[position].append(lever)
        for levers in found:
            levers += self._together(levers)
        for position, lever in self._splits(keys):
            found[position].append(lever)
        return found

    def _together(self, levers: Sequence[Lever]) -> list[Lever]:
        """Two steps that are each right may be wrongly combined, which shows only where both bear on the answer."""
        rarest = sorted((each for each in levers if each in self._steps), key=self._steps.__getitem__)[:MAX_STEPS]
        return [self.lever("together", None, pair) for pair in combinations(rarest, 2)]

    def _splits(self, keys: Sequence[str]) -> Iterator[tuple[int, Lever]]:
        """Where candidates differ, one of them is surely wrong."""
        asker = self.asker
        columns = [asker.answers(variants, keys) for variants in asker.variants] if len(asker.variants) > 1 else []
        for position, row in enumerate(zip(*columns, strict=True)):
            for one, answer in enumerate(row):
                for other in (at for at in range(one) if asker.differ(row[at], answer)):
                    sorts = asker.sort(answer), asker.sort(row[other])
                    yield position, self.lever("split", None, (one, other), "split")
                    yield position, self.lever("split", None, (one, other, sorts), "split", 0.1)
