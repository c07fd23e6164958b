"""A walk: each of its moves once a round, in an order and with choices that depend on the seed alone.

Hypothesis is not used. It draws on the constants of whichever modules are loaded, so even with a seed, what it tries
depends on the tests that ran before.
"""

from random import Random

from tests.support.promises import managing, reviewing, running, writing
from tests.support.promises.stage import Stage
from tests.support.shelves import assert_shelves_are_true


def _shake_the_ground(stage, dice):
    """What records rest on is changed under open pages, and then used while they are stale."""
    writing.propose(stage, dice)
    tabs = reviewing.open_every_page(stage)
    change = dice.choice([writing.change_the_contract, writing.change_the_definition, writing.revise_the_source])
    change(stage, dice)
    reviewing.work_through_the_queue(stage, dice, reviewing.GROUND)
    reviewing.go_back_to_an_old_page(stage, dice, tabs)
    running.run_one(stage, dice, "right")
    running.release(stage, dice)
    reviewing.confirm_a_passage(stage, dice)


def _catch_up_and_release(stage, dice):
    reviewing.work_through_the_queue(stage, dice)
    running.release(stage, dice)
    running.run_one(stage, dice, "right")


def _argue_over_a_new_case(stage, dice):
    reviewing.argue(stage, dice, writing.propose_a_case(stage, dice), turns=20)


MOVES = {
    "everything": (
        writing.propose,
        writing.edit,
        writing.end,
        writing.retract,
        writing.answer_a_question,
        writing.change_the_contract,
        writing.change_the_definition,
        writing.revise_the_source,
        reviewing.read,
        reviewing.review,
        reviewing.argue,
        reviewing.go_back_to_an_old_page,
        reviewing.review_without_the_right,
        reviewing.confirm_a_passage,
        reviewing.adjudicate,
        reviewing.undo,
        managing.change_the_policy,
        managing.change_roles,
        managing.deactivate,
        managing.redact,
        running.run,
        running.triage,
        _shake_the_ground,
        _catch_up_and_release,
    ),
    # Most faults need several people to cross on one record, which a walk over everything seldom has them do.
    "disputes": (_argue_over_a_new_case, _argue_over_a_new_case, reviewing.argue, managing.change_the_policy),
}
SHORT_WALKS = {"everything": (2, 3), "disputes": (0, 3)}  # The seed and rounds of those that CI takes.


def walk(folder, about, seed, rounds):
    """It gives a tally of what happened, or raises `Broken`."""
    stage, dice, moves = Stage(folder), Random(f"{about} {seed}"), MOVES[about]
    writing.write_the_first_records(stage, dice)
    reviewing.work_through_the_queue(stage, dice)  # So that enough is in force for any move to come first.
    for _ in range(rounds):
        for move in dice.sample(moves, len(moves)):
            move(stage, dice)
        assert_shelves_are_true()
    running.run_one(stage, dice, "right")  # Some promises can be judged only by a report.
    return stage.tally
