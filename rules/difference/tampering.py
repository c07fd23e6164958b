"""What to say of an oracle that does not meet its pin."""

from rules.checking.summary import some_of
from rules.difference.difference import Opened, between
from rules.errors import InputError, Problem
from rules.oracle.opening import Pin
from rules.wording import counted

MOST_NAMED = 20


def refusal(pin: Pin, found: Opened, baseline: Opened | None) -> InputError:
    """A pin is too short to say which record changed. A `baseline` can, and is believed only if it meets the pin."""
    lines = [f"the pin does not match: {mismatch}" for mismatch in pin.mismatches(*found)]
    if baseline and (fault := next(pin.mismatches(*baseline), "")):
        lines.append(f"the baseline does not meet the pin either, so it cannot show what changed: {fault}")
    elif baseline:
        return InputError(map(Problem, lines + _changes(baseline, found)))
    lines += _what_it_says(found)
    if not baseline:
        lines.append("to have each change named, add --baseline with a copy of the release that you pinned")
    return InputError(map(Problem, lines))


def _changes(baseline: Opened, found: Opened) -> list[str]:
    changes = between(baseline, found).changes
    lines = [f"since the baseline, {change}" for change in changes[:MOST_NAMED]]
    if changes[MOST_NAMED:]:
        lines.append(f"and {len(changes) - MOST_NAMED:,} more changes, which `oracle-review diff` lists")
    return lines


def _what_it_says(found: Opened) -> list[str]:
    """Nothing vouches for any of this, but it shows an honest mix-up, and a careless forgery."""
    oracle, release = found
    size = counted(len(oracle.records), "record")
    if release is None:
        return [f"it is a draft of {oracle.slug}, with {size}"]
    lines = [f"it calls itself release {release.sequence} of {oracle.slug}, made {release.created}, with {size}"]
    approvals = release.standing.approvals
    clues = {
        "its manifest has approvals of records that it lacks": [key for key in approvals if key not in oracle.digests],
        "its manifest has no approval of": [key for key in oracle.digests if not approvals.get(key)],
        "it lists as suspended": [mention.id for mention in release.standing.suspensions],
    }
    return lines + [f"{clue}: {some_of(ids, len(ids))}" for clue, ids in clues.items() if ids]
