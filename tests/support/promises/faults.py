"""For each promise, a fault to plant in the product, and the complaint that it must draw."""

import time
from dataclasses import replace

from oracle_review.accounts.models import Scope
from oracle_review.candidates import services as candidates
from oracle_review.history.services import Log
from oracle_review.oracles.access import ACTIONS
from oracle_review.records.reading import Context, policy_of
from oracle_review.releases import standing
from oracle_review.review import deciding, services
from rules.checking import check, parts
from rules.checking.plan import Planner
from tests.support.promises import invariants


def a_token_may_review(patch):
    roles, words, _ = ACTIONS["review"]
    patch.setitem(ACTIONS, "review", (roles, words, Scope.PROPOSE))


def an_approval_rests_on_no_field_or_definition(patch):
    footing = Context.footing

    def without_uses(self, examined, *others, **options):
        return footing(self, replace(examined, uses=frozenset()), *others, **options)

    patch.setattr(Context, "footing", without_uses)


def a_writer_may_approve(patch):
    for module in (deciding, services):
        patch.setattr(module, "policy_of", lambda oracle: replace(policy_of(oracle), team_of_one=True))


def a_stale_approval_does_not_hold_up_a_pass(patch):
    patch.setattr(check, "standing_doubts", lambda *_, **__: [])


def an_approval_needs_no_grounds(patch):
    patch.setattr(deciding, "grounds_lacking", lambda data: [])


def an_unknown_input_is_sent_as_no(patch):
    requests_for = parts.requests_for
    patch.setattr(parts, "requests_for", lambda *each: [text.replace("null", "false") for text in requests_for(*each)])


def a_report_names_no_approver(patch):
    patch.setattr(standing, "approvals_among", lambda reviews: [])


def the_server_does_not_confine(patch):
    options = replace(candidates.server_options(), confined=False)
    patch.setattr(candidates, "server_options", lambda: options)


def inputs_depend_on_the_time_zone(patch):
    def in_this_zone(oracle, seed):
        return Planner(oracle, seed + time.timezone)

    patch.setattr(check, "Planner", in_this_zone)


def an_undo_writes_no_event(patch):
    note = Log.note

    def unless_it_is_an_undo(self, kind, *others, **details):
        if not kind.startswith("undid"):
            note(self, kind, *others, **details)

    patch.setattr(Log, "note", unless_it_is_an_undo)


FAULTS = {
    invariants.only_people_approve: (a_token_may_review, "a token gave a review"),
    invariants.approval_is_of_exactly_what_was_seen: (an_approval_rests_on_no_field_or_definition, "is not stale"),
    invariants.approval_is_independent: (a_writer_may_approve, "too few approvers beside its writers"),
    invariants.nothing_turns_a_fail_into_a_pass_unseen: (a_stale_approval_does_not_hold_up_a_pass, "it passed while"),
    invariants.every_approved_record_has_a_reason_and_a_passage: (an_approval_needs_no_grounds, "has no"),
    invariants.the_unknowns_stay_apart: (an_unknown_input_is_sent_as_no, "involves an unknown"),
    invariants.a_pass_says_what_it_covers: (a_report_names_no_approver, "as approvers"),
    invariants.a_candidate_cannot_reach_the_answer_key: (the_server_does_not_confine, "the candidate reached it"),
    invariants.the_verdict_is_deterministic: (inputs_depend_on_the_time_zone, "another result"),
    invariants.history_only_grows: (an_undo_writes_no_event, "with no event"),
}
