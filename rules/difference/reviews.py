"""Changes in what a release says of itself, and of how its records were reviewed."""

from collections.abc import Iterator

from rules.difference.changes import Change, Effect, Notes
from rules.oracle.release import Release
from rules.oracle.standing import Approval, Standing


def identity_changes(old: Release | None, new: Release | None) -> Iterator[Change]:
    if old and not new:
        yield Change(Effect.WEAKER, "release", "", "it is now a draft, which nobody has signed or approved")
    if not old or not new:
        return
    if old.oracle_id != new.oracle_id:
        yield Change(Effect.WEAKER, "release", "", f"it is of another oracle, {new.oracle_id}")
    elif new.sequence < old.sequence:
        yield Change(Effect.WEAKER, "release", "", f"it is an older one, {new.sequence} in place of {old.sequence}")
    if old.key not in new.keys:
        yield Change(Effect.UNCLEAR, "release", "", f"it is signed by {new.key}, which the other's key did not endorse")
    elif old.key != new.key:
        yield Change(Effect.NEUTRAL, "release", "", f"it is signed by {new.key}, which the other's key endorsed")


def standing_changes(old: Standing, new: Standing, is_one_contract: bool) -> Iterator[Change]:
    if old.policy != new.policy:
        is_looser = new.policy.is_looser_than(old.policy)
        yield Change(
            Effect.WEAKER if is_looser else Effect.STRONGER,
            "policy",
            "",
            "loosened" if is_looser else "tightened",
            lambda: ([("Policy", [old.policy.words()])], [("Policy", [new.policy.words()])]),
        )
    if old.held_back != new.held_back:
        was, now = (each.held_back.cases if each.held_back else 0 for each in (old, new))
        # Even more of them may hide one that was changed or withdrawn.
        words = f"its held-back cases have changed: it had {was:,}, and has {now:,}"
        yield Change(Effect.UNCLEAR if was else Effect.STRONGER, "release", "", words)
    earlier = {each.why: each.records for each in old.carried}
    for each in new.carried:
        if each.records > earlier.get(each.why, 0):
            yield Change(Effect.UNCLEAR, "release", "", f"it has {each.words()}")
    for effect, words in approval_notes(old.contract_approvals, new.contract_approvals):
        if is_one_contract or effect != Effect.NEUTRAL:
            yield Change(effect, "contract", "", words)


def approval_notes(was: tuple[Approval, ...], now: tuple[Approval, ...]) -> Notes:
    """A new record has no earlier approvals."""
    if was == now:
        return []
    if any(each.sample for each in now) and not any(each.sample for each in was):
        return [(Effect.WEAKER if was else Effect.UNCLEAR, "it is approved by sample, and nobody reviewed it singly")]
    if not was:
        return []
    losses = {
        "it has fewer approvals": len(now) < len(was),
        "it has fewer independent approvals": sum(not each.own for each in now) < sum(not each.own for each in was),
        "it has fewer blind answers": sum(each.blind for each in now) < sum(each.blind for each in was),
    }
    if lost := next((words for words, holds in losses.items() if holds), ""):
        return [(Effect.UNCLEAR, lost)]
    return [(Effect.NEUTRAL, "its approvals changed")]


def doubt_notes(old: Standing, new: Standing) -> dict[str, Notes]:
    """By record."""
    notes: dict[str, Notes] = {}
    for state in ("stale", "disputed"):
        was, now = set(getattr(old, state)), set(getattr(new, state))
        for key in was ^ now:
            notes.setdefault(key, []).append((Effect.UNCLEAR, f"it is {'now' if key in now else 'no longer'} {state}"))
    return notes
