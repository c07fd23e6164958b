"""Steps that run candidates, triage their findings, and release."""

import os
import time
from contextlib import contextmanager
from unittest import mock

from django.conf import settings

import oracle_review
from oracle_review.candidates.services import submit
from oracle_review.jobs.services import execute
from oracle_review.releases.services import make_release
from oracle_review.runs.models import Finding, Run
from oracle_review.runs.services import perform_run, start_run
from oracle_review.triage.models import Blame
from oracle_review.triage.services import judge
from rules.candidates.confinement.support import support
from tests.support.promises import world
from tests.support.promises.writing import someone
from tests.support.traces import unpacked

_ZONES = ("<+14>-14", "<-11>11")
_TELLS_SAMPLES_APART = "charges even visits"  # By how often it fails a rule.


def _release_file():
    """It lies in the tests' own data folder, beside the database."""
    path = settings.HOME / "release-of-the-museum.zip"
    path.touch()
    return path


def _rely_on_what_is_in_force(stage):
    for draft in stage.ledger.in_force().values():
        draft.is_relied_on = True


def _run(stage, step, name, candidate, seed):
    step.candidate, step.seed = candidate, seed
    step.code = world.program(candidate, [_release_file()] if support().abi else [])
    version = submit(stage.member(step), "rule.py", step.code, "decide", name)
    started = start_run(stage.member(step), version, seed)
    execute(started.job_id, perform_run)
    step.report = Run.objects.get(pk=started.pk).result.report
    _rely_on_what_is_in_force(stage)
    return started


def run_one(stage, dice, candidate):
    with stage.step("run", someone(stage, dice, "lead", "engineer"), about=candidate) as step:
        started = _run(stage, step, "rule", candidate, dice.randrange(3))
    if not step.refusal:
        with stage.step("redeliver", step.who):
            execute(started.job_id, perform_run)


def run(stage, dice):
    """Two wrong versions of one candidate, so that some findings are fixed and others stay."""
    for candidate in dice.sample([name for name in world.CANDIDATES if name != "right"], 2):
        run_one(stage, dice, candidate)
        triage(stage, dice)


def triage(stage, dice):
    if findings := [pk for pk, (status, _) in stage.now.findings.items() if status == "open"]:
        finding = Finding.objects.get(pk=dice.choice(findings))
        with stage.step("triage", someone(stage, dice), about=str(finding.pk)) as step:
            judge(stage.member(step), finding, finding.digest, dice.choice(Blame.values), "So it seems.")


@contextmanager
def _in_zone(zone):
    try:
        with mock.patch.dict(os.environ, TZ=zone):
            time.tzset()
            yield
    finally:
        time.tzset()


def release(stage, dice):
    """Then it is downloaded, and the server's run of it is held against a check offline, in another time zone."""
    with stage.step("release", someone(stage, dice, "lead", "engineer")) as step:
        made = make_release(stage.member(step), "")
        _rely_on_what_is_in_force(stage)
    if step.refusal:
        return
    reader = someone(stage, dice)
    with stage.step("download", reader, "page") as download:
        download.hidden = set()  # To fetch a release is to choose to see it.
        for part in unpacked(
            stage.clients[reader, "page"].get(stage.url("download-release", made.sequence)).getvalue()
        ):
            stage.note_shown(download, part)
    _release_file().write_bytes(bytes(made.content))
    with stage.step("check the release", step.who) as step:
        # A new name, since the server also tries again the inputs of a candidate's earlier findings.
        _run(stage, step, f"rule-{len(stage.log)}", _TELLS_SAMPLES_APART, dice.randrange(3))
        (stage.folder / "candidate").mkdir(exist_ok=True)
        (stage.folder / "candidate" / "rule.py").write_bytes(step.code)
        with _in_zone(dice.choice(_ZONES)):
            oracle = oracle_review.load(_release_file(), oracle_review.Pin(hash=made.snapshot.hash))
            checked = oracle_review.check(oracle, f"{stage.folder}/candidate/rule.py:decide", seed=step.seed)
        step.again.append(checked.to_data())
