"""Steps of a lead or the operator."""

from oracle_review.history.services import first_break
from oracle_review.oracles.services import set_roles
from oracle_review.redaction import services as redaction
from oracle_review.redaction import wiping
from oracle_review.redaction.planning import Plan, Target
from oracle_review.signin import people
from tests.support.promises.ledger import POLICY, SETTINGS
from tests.support.promises.stage import OPERATOR
from tests.support.promises.writing import someone
from tests.support.traces import tables_holding

_ROLES = (["reviewer"], ["reviewer"], ["reviewer", "engineer"], ["reviewer", "lead"], ["engineer"], ["viewer"])


def change_the_policy(stage, dice):
    who, old = someone(stage, dice, "lead"), stage.ledger.policy
    others = {"approvals": 3 - old["approvals"], "team_of_one": not old["team_of_one"], "blind": not old["blind"]}
    policy = old | {
        name: others[name]
        for name in dice.choices(list(others), [3, 2, 1 if old["blind"] else 4], k=dice.choice([1, 1, 2]))
    }
    with stage.step("change the policy", who, "page", str(policy)) as step:
        stage.page(step, stage.url("edit-policy"), {name: value for name, value in policy.items() if value})
        stage.ledger.write(POLICY, who, policy)


def _set_roles(stage, by, who, roles):
    with stage.step("change roles", by, about=f"{who} {roles}") as step:
        set_roles(stage.member(step), stage.users[who], roles)
        stage.ledger.roles[who] = set(roles)


def _anyone_else(stage, dice):
    return dice.choice([who for who in stage.users if who not in (OPERATOR, "lead")])


def change_roles(stage, dice):
    """Someone who was deactivated comes back first."""
    who = stage.away[0] if stage.away else _anyone_else(stage, dice)
    if stage.away:
        with stage.step("reactivate", OPERATOR, about=who):
            people.reactivate(stage.users[OPERATOR], stage.users[stage.away.pop(0)])
            stage.sign_in(who)
    can_spare_one = len(stage.ledger.holding("reviewer")) > 3
    _set_roles(stage, someone(stage, dice, "lead"), who, dice.choice([*_ROLES, []] if can_spare_one else _ROLES[:4]))


def deactivate(stage, dice):
    if stage.away:
        return
    who = _anyone_else(stage, dice)
    with stage.step("deactivate", OPERATOR, about=who):
        people.deactivate(stage.users[OPERATOR], stage.users[who], {})
        stage.ledger.roles[who] = set()
        stage.away.append(who)


def redact(stage, dice):
    keys = [key for key, row in stage.now.records.items() if key not in SETTINGS and row.kind != "definition"]
    if not (keys := [key for key in keys if key.endswith("-of-ours")]):
        return
    key, who = dice.choice(keys), someone(stage, dice, "lead")
    with stage.step("redact", who, about=key) as step:
        target = Target(keys=(key,))
        done = redaction.redact(stage.member(step), target, "Real data.", Plan(stage.oracle, target).fingerprint)
        wiping.forget()  # A commit would, and the walk makes none.
        if done.stand_in:
            stage.ledger.write(done.stand_in.key, who, done.stand_in.shown.data)
        step.traces = tables_holding(key) | ({"a broken chain"} if first_break(stage.oracle.pk) else set())
