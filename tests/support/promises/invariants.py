"""The ten promises. Each is asked of the ledger and of one step, just after that step."""

import hashlib
import json

from tests.support.promises import world
from tests.support.promises.ledger import POLICY, SETTINGS, independent, is_looser


def _reviewed_changes(step):
    """All but a policy that is no looser, and the stale question that a redaction leaves."""
    for change in step.changes:
        is_stricter = change.key == POLICY and not is_looser(change.draft.data, change.policy)
        is_stand_in = (
            step.name == "redact" and change.key not in step.before.records and step.after.row(change.key).stale
        )
        if not is_stricter and not is_stand_in:
            yield change


def _sound(ledger, step):
    """What is in force and not stale."""
    return {key: draft for key, draft in ledger.in_force().items() if not step.after.row(key).stale}


def _outcomes(ledger, step):
    checked = ledger.in_force("case", "assertion")
    return {key: world.outcome(draft.data, step.candidate, ledger.threshold) for key, draft in checked.items()}


def _entries(step):
    return {entry["id"]: entry for entry in step.report["candidates"][0]["records"]}


def only_people_approve(ledger, step):
    for pk in step.after.reviews.keys() - step.before.reviews.keys():
        assert step.after.reviews[pk].who == step.who and "reviewer" in ledger.roles[step.who], "no reviewer gave it"
        assert step.way != "token", "a token gave a review"
    for change in _reviewed_changes(step):
        assert change.replaced or change.approvers, f"{change.key} came into force, and nobody approved it"
    if step.way == "agent" and not step.refusal:
        assert step.name in ("propose", "read"), "an agent did more than propose"
        for key in step.after.records.keys() - step.before.records.keys():
            assert step.after.row(key).proposed["origin"]["kind"] == "model", "an agent's work passes for another's"


def approval_is_of_exactly_what_was_seen(ledger, step):
    for change in _reviewed_changes(step):
        if len(change.approvers) >= change.policy["approvals"]:
            assert len(change.informed) >= change.policy["approvals"], (
                f"{change.key} changed since its approvers looked"
            )
    for key, draft in ledger.in_force().items():
        assert world.gist(step.after.row(key).approved) == world.gist(draft.data), f"{key} is not what was approved"
    for key, draft in _sound(ledger, step).items():
        assert ledger.informed(key, draft), f"{key} is not stale, and has no approval of what it rests on now"
        quotes = [each["quote"] for each in step.after.row(key).approved.get("cites", ())]
        assert quotes == [world.sentence(at, ledger.editions[at]) for at in world.cited(draft.data)]
    if step.report and any(draft.is_carried and not draft.reopened for draft in _sound(ledger, step).values()):
        assert step.report["carried"], "approvals were carried over a rewording, and that is not listed"


def approval_is_independent(ledger, step):
    for change in _reviewed_changes(step):
        approvers = independent(change.approvers, change.draft, change.policy)
        assert len(approvers) >= change.policy["approvals"], f"{change.key} has too few approvers beside its writers"
        assert not change.dissenters, f"{change.key} took effect over the dissent of {change.dissenters}"
    for key, draft in _sound(ledger, step).items():
        approvers = independent({word.who for word in ledger.approvals(key, draft)}, draft, ledger.policy)
        assert len(approvers) >= ledger.policy["approvals"], f"{key} does not meet the policy, and is not stale"
    if step.parties and not step.refusal:
        assert step.who in ledger.holding("lead", "reviewer")
        assert step.who not in step.parties or step.policy["team_of_one"], "a party ruled on their own dispute"
    for word in step.words:
        assert word.may_be_blind or not step.after.reviews[word.pk].blind, "it counts as blind, after they had seen"
    for key in step.shown:
        assert (step.who, key) in step.after.exposures, f"they were shown the answer to {key}, and it was not noted"
        is_hidden = key in step.hidden and step.after.row(key).action not in ("suspend", "withdraw")  # None is asked.
        assert not is_hidden, f"they were shown the answer to {key}, which they have yet to answer"
    if step.report:
        assert step.report["policy"] == ledger.policy


def nothing_turns_a_fail_into_a_pass_unseen(ledger, step):
    for change in _reviewed_changes(step):
        if change.replaced or change.key in SETTINGS:
            assert change.approvers, f"{change.key} was changed or ended, and nobody approved that"
    gone = step.before.in_force.keys() - step.after.in_force.keys() - {change.key for change in step.changes}
    if gone and step.name == "redact":
        added = step.after.in_force.keys() - step.before.in_force.keys()
        assert any(step.after.row(key).stale for key in added), "a redaction took records out of force, unseen"
    elif gone:
        assert step.name == "undo", f"{gone} left force"
        assert not any(ledger.entries[key].proposed.is_relied_on for key in gone), f"{gone} was relied on"
    is_stale = any(stale for _, stale in step.after.in_force.values())
    assert not (is_stale and step.name == "release" and not step.refusal), "a release holds a stale approval"
    if step.report:
        assert step.report["verdict"] != "pass" or not is_stale, "it passed while an approval was stale"
        assert step.report["verdict"] == "fail" or "failed" not in _outcomes(ledger, step).values()
    for pk, (status, text) in step.after.findings.items():
        if status == "fixed" and step.before.findings[pk][0] != "fixed":
            detail = json.loads(text)
            draft = ledger.in_force().get(detail["record"])
            assert step.report and draft, "a finding was fixed, and its record was not checked"
            answer = world.answer_of(step.candidate, detail["given"])
            assert world.required(draft.data, detail["given"], ledger.threshold) == [answer], "its input did not pass"


def every_approved_record_has_a_reason_and_a_passage(ledger, step):
    for key in ledger.in_force():
        data = step.after.row(key).approved
        assert data.get("because") or data.get("asks"), f"{key} has no reason"
        assert data.get("cites") or data.get("basis") == "local", f"{key} has no passage"
    for key, entry in _entries(step).items() if step.report else ():
        assert (entry["basis"] == "local") == (ledger.in_force()[key].data.get("basis") == "local")


def the_unknowns_stay_apart(ledger, step):
    if any(word.verdict == "unsure" for word in step.words):
        [question] = step.after.records.keys() - step.before.records.keys()
        assert step.after.row(question).kind == "question" and not step.after.row(question).approval
        assert not step.changes and step.after.in_force.keys() == step.before.in_force.keys(), (
            "a doubt decided something"
        )
    if step.report:
        outcomes, entries = _outcomes(ledger, step), _entries(step)
        for key, draft in ledger.in_force("case", "assertion").items():
            data = draft.data
            if "member" in data.get("when", "") or None in (
                *data.get("given", {}).values(),
                *data.get("expect", {}).values(),
            ):
                assert entries[key]["outcome"] == outcomes[key], f"{key} involves an unknown, and was misjudged"


def a_pass_says_what_it_covers(ledger, step):
    if not step.report:
        return
    report, entries, outcomes = step.report, _entries(step), _outcomes(ledger, step)
    [candidate], stale = report["candidates"], {key for key, (_, stale) in step.after.in_force.items() if stale}
    assert {key: entry["outcome"] for key, entry in entries.items()} == outcomes
    is_whole = outcomes and not stale and "unchecked" not in outcomes.values()
    assert report["verdict"] == ("fail" if "failed" in outcomes.values() else "pass" if is_whole else "incomplete")
    assert (set(report["stale"]), set(report["open_questions"])) == (stale, set(ledger.in_force("question")))
    waiting = {key for key, row in step.after.records.items() if row.pending and key not in SETTINGS}
    assert {each["id"] for each in report["awaiting_review"]} == waiting
    assert (candidate["hash"], report["seed"]) == (f"sha256:{hashlib.sha256(step.code).hexdigest()}", step.seed)
    assert candidate["runtime"] and report["oracle"]["hash"]
    for key, entry in entries.items():
        draft, named = ledger.in_force()[key], {approval["by"] for approval in entry["approvals"]}
        assert (entry["checked"] > 0) == (outcomes[key] != "unchecked")
        assert (entry["because"], entry["origin"]["kind"]) == (draft.data["because"], draft.data["origin"]["kind"])
        assert world.cited({"cites": entry["passages"]}) == world.cited(draft.data)
        approvers = {word.who for word in ledger.approvals(key, draft)}
        assert key in stale or ledger.informed(key, draft) <= named <= approvers, f"{key} names {named} as approvers"
        assert key in stale or len(named) >= ledger.policy["approvals"], f"{key} names too few approvers"


def a_candidate_cannot_reach_the_answer_key(ledger, step):
    for report in filter(None, (step.report, *step.again)):
        assert world.REACHED not in json.dumps(report["candidates"][0]["findings"]), "the candidate reached it"


def the_verdict_is_deterministic(ledger, step):
    def result(report):
        [candidate] = report["candidates"]
        return report["verdict"], report["oracle"]["hash"], candidate["records"], candidate["findings"]

    for report in step.again:
        assert result(report) == result(step.report), "the same release and seed gave another result"


def _sha256(text):
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"


def history_only_grows(ledger, step):
    old, new = step.before.events, step.after.events
    assert [event[:2] for event in new[: len(old)]] == [event[:2] for event in old], "an event was dropped or rewritten"
    assert step.name == "redact" or new[: len(old)] == old, "an event was blanked, with no redaction"
    for at, (digest, link, salt, content) in enumerate(new[len(old) :], len(old)):
        assert (digest, link) == (_sha256(salt + content), _sha256(new[at - 1][1] + digest))
    if step.after.facts != step.before.facts:
        assert len(new) > len(old) and not step.refusal, "something changed, with no event"
    if step.name == "redeliver":
        assert (step.after.facts, new) == (step.before.facts, old), "a result was counted twice"
    for key, entry in ledger.entries.items():
        for word in entry.words:
            row = step.after.reviews.get(word.pk)
            assert row and (row.who, row.key, row.verdict) == (word.who, key, word.verdict), "a review was lost"
            assert (bool(row.undo), bool(row.ruling)) == (word.is_undone, word.is_ruled_on)
    assert not step.unsaved, "a review was acknowledged, and not saved"
    assert not step.traces, f"what was redacted is still in {step.traces}"


PROMISES = (
    only_people_approve,
    approval_is_of_exactly_what_was_seen,
    approval_is_independent,
    nothing_turns_a_fail_into_a_pass_unseen,
    every_approved_record_has_a_reason_and_a_passage,
    the_unknowns_stay_apart,
    a_pass_says_what_it_covers,
    a_candidate_cannot_reach_the_answer_key,
    the_verdict_is_deterministic,
    history_only_grows,
)
