"""Steps that read, review, undo and rule."""

import json
from collections import Counter
from dataclasses import dataclass

from oracle_review.records.models import Proposal
from oracle_review.records.moving import moves_of
from oracle_review.records.reading import context_of
from oracle_review.review import services, undoing
from oracle_review.review.deciding import open_dissents
from oracle_review.review.models import Review
from tests.support.promises import stored, world, writing
from tests.support.promises.ledger import CONTRACT, SETTINGS, SOURCE, Draft, Word, independent
from tests.support.promises.stage import OPERATOR
from tests.support.revising import fields_of, passage_url

GROUND = ("policy", "contract", "source", "definition")  # The kinds that others rest on, in the order of the queue.


@dataclass(frozen=True)
class Tab:
    """A review page as it was when it was opened. Anyone may use it at any later time."""

    key: str
    record: int
    proposal: int
    draft: Draft
    saw: Counter
    moves: list


def _open(stage, key):
    row, draft = stage.now.row(key), stage.ledger.under_review(key)
    moves = [] if key in SETTINGS else moves_of(context_of(stage.oracle), Proposal.objects.get(pk=row.pending))
    stage.tabs.append(Tab(key, row.pk, row.pending, draft, stage.ledger.view_of(draft), [move.token for move in moves]))
    return stage.tabs[-1]


def _waiting(stage):
    return [key for key, row in stage.now.records.items() if row.pending]


def open_every_page(stage):
    return [_open(stage, key) for key in _waiting(stage)]


def _post(stage, step, tab, **fields):
    stage.page(step, stage.url("review", tab.record), {"proposal": tab.proposal, "move": tab.moves} | fields)


def _note_word(stage, step, tab, verdict, draft=None, *, may_be_blind=False):
    """It was acknowledged, so it is either new, or just what this person last said."""
    reviews, entry = stored.reviews(), stage.ledger.entries[tab.key]
    if new := reviews.keys() - step.before.reviews.keys():
        is_late = tab.proposal == step.before.row(tab.key).approval
        step.words.append(Word(max(new), step.who, verdict, draft or tab.draft, tab.saw, may_be_blind, is_late))
        entry.words.append(step.words[-1])
    else:
        said = {word.verdict for word in entry.words if word.who == step.who and not word.is_undone}
        gave_the_answer = verdict == "matched" and tab.draft.completes and "approved" in said
        step.unsaved = verdict not in said and not gave_the_answer


def _way(dice, tab):
    return "page" if tab.key != SOURCE and dice.random() < 0.3 else "service"


def _look(stage, who, tab):
    with stage.step("look", who, about=tab.key) as step:
        services.look(stage.member(step), stage.team.record(tab.key))
        stage.ledger.seen.add((who, tab.key))


def _answer(stage, dice, who, tab, *, agreeing, way=None):
    ledger, expected = stage.ledger, tab.draft.data["expect"]["price"]
    price = expected if agreeing else dice.choice([price for price in world.PRICES if price != expected])
    with stage.step("answer", who, way or _way(dice, tab), f"{tab.key} {price} on {tab.proposal}") as step:
        if step.way == "page":
            _post(stage, step, tab, **{"expect-price": json.dumps(price)})
        else:
            services.answer(stage.member(step), Proposal.objects.get(pk=tab.proposal), {"price": price})
        is_first = (who, tab.key) not in ledger.seen
        _note_word(stage, step, tab, "matched" if agreeing else "differed", may_be_blind=is_first)
        ledger.seen.add((who, tab.key))
        if agreeing and is_first:
            ledger.matched_blind.add((who, tab.draft))
        elif not agreeing:
            ledger.matched_blind.discard((who, tab.draft))


def _lacking(stage, dice, draft, *, way):
    """What a reviewer must add. Now and then they leave some of it out."""
    data, added = draft.data, {}
    if "kind" not in data:
        return added
    if "because" not in data and "asks" not in data and dice.random() < 0.8:
        added["because"] = writing.reason(stage)
    if "cites" not in data and data.get("basis") != "local" and dice.random() < 0.8:
        added |= {"basis": "local"} if way == "page" else writing.passage(stage, dice)
    if data["kind"] == "case" and "expect" not in data:
        added["expect"] = {"price": world.answer_of("right", data["given"])}
    return added


def _approve(stage, dice, who, tab, way=None):
    ledger, way, draft = stage.ledger, way or _way(dice, tab), tab.draft
    added = _lacking(stage, dice, draft, way=way)
    with stage.step("approve", who, way, f"{tab.key} {sorted(added)} on {tab.proposal}") as step:
        if way == "page":
            typed = {"because": added.get("because", "")} | ({"local": "on"} if "basis" in added else {})
            typed |= {"expect-price": json.dumps(added["expect"]["price"])} if "expect" in added else {}
            _post(stage, step, tab, do="approve", **typed)
        else:
            proposal, seen = Proposal.objects.get(pk=tab.proposal), {"moves_seen": tab.moves, "signed_off": True}
            services.approve(stage.member(step), proposal, added, added.get("expect"), **seen)
        may_be_blind = (who, tab.key) not in ledger.seen if "expect" in added else (who, draft) in ledger.matched_blind
        if added and stored.reviews().keys() - step.before.reviews.keys():
            origin = {"origin": {"kind": "person"}} if "expect" in added else {}
            draft = ledger.write(tab.key, draft.author, draft.data | added | origin, completes=draft)
            tab = Tab(**vars(tab) | {"saw": tab.saw | Counter({at: ledger.editions[at] for at in world.cited(added)})})
        _note_word(stage, step, tab, "approved", draft, may_be_blind=may_be_blind)
        ledger.seen.add((who, tab.key))


def _dissent(stage, dice, who, tab):
    verdict, why = dice.choice(["change", "rejected"]), f"Objection {next(stage.ledger.serials)}."
    with stage.step("dissent", who, _way(dice, tab), f"{tab.key} on {tab.proposal}") as step:
        if step.way == "page":
            _post(stage, step, tab, do=verdict, reason=why)
        else:
            services.dissent(stage.member(step), Proposal.objects.get(pk=tab.proposal), verdict, why)
        _note_word(stage, step, tab, verdict)


def _doubt(stage, dice, who, tab):
    asks = f"Is point {next(stage.ledger.serials)} settled?"
    with stage.step("cannot tell", who, _way(dice, tab), f"{tab.key} on {tab.proposal}") as step:
        if step.way == "page":
            _post(stage, step, tab, do="unsure", reason=asks)
        else:
            services.cannot_tell(stage.member(step), Proposal.objects.get(pk=tab.proposal), asks, [])
        _note_word(stage, step, tab, "unsure", may_be_blind=(who, tab.key) not in stage.ledger.seen)
        question = stage.oracle.records.latest("pk")
        stage.ledger.write(question.key, who, question.latest.data)


def _agree(stage, dice, who, tab):
    if "expect" in tab.draft.data and (who, tab.key) not in stage.ledger.seen:
        if dice.random() < 0.8:
            _answer(stage, dice, who, tab, agreeing=True)
        else:
            _look(stage, who, tab)
    _approve(stage, dice, who, tab)


def _say_something(stage, dice, who, tab):
    [act] = dice.choices(["agree", "answer", "approve", "dissent", "doubt"], [5, 3, 1, 2, 2])
    if act == "answer" and "expect" in tab.draft.data:
        _answer(stage, dice, who, tab, agreeing=dice.random() < 0.5)
    else:
        {"approve": _approve, "dissent": _dissent, "doubt": _doubt}.get(act, _agree)(stage, dice, who, tab)


def review(stage, dice):
    for key in dice.sample(_waiting(stage), min(3, len(_waiting(stage)))):
        if stage.now.row(key).pending:
            _say_something(stage, dice, writing.someone(stage, dice, "reviewer"), _open(stage, key))


def _usable_tabs(stage):
    """Those of what is in force or awaits review, and the last few of any other."""
    tabs = [tab for tab in stage.tabs if stage.now.row(tab.key).pk == tab.record]
    current = [tab for tab in tabs if tab.proposal in (stage.now.row(tab.key).approval, stage.now.row(tab.key).pending)]
    return current + tabs[-5:]


def go_back_to_an_old_page(stage, dice, tabs=()):
    if tabs := tabs or _usable_tabs(stage):
        for _ in range(3):
            _say_something(stage, dice, writing.someone(stage, dice, "reviewer"), dice.choice(tabs))


def argue(stage, dice, key=None, turns=8):
    """Many steps on one record."""
    key = key or dice.choice(_waiting(stage) or [CONTRACT, *stage.ledger.in_force()])
    for _ in range(turns if key in stage.now.records else 0):
        who, tabs = writing.someone(stage, dice, "reviewer"), [tab for tab in _usable_tabs(stage) if tab.key == key]
        [act] = dice.choices(["review", "go back", "undo", "edit", "rule"], [5, 3, 3, 1, 1])
        if act == "undo":
            undo(stage, dice, [key])
        elif act == "rule":
            adjudicate(stage, dice, [key])
        elif act == "edit" and key not in SETTINGS:
            writing.edit_record(stage, dice, key)
        elif act == "review" and stage.now.row(key).pending:
            _say_something(stage, dice, who, _open(stage, key))
        elif tabs:
            _say_something(stage, dice, who, dice.choice(tabs))


def review_without_the_right(stage, dice):
    """The operator, a token, anyone who is no reviewer, and the record's own writer."""
    if not (keys := _waiting(stage)):
        return
    tab, reviewers = _open(stage, dice.choice(keys)), stage.ledger.holding("reviewer")
    others = [who for who in stage.users if who not in reviewers]
    for who, way in [(OPERATOR, "page"), (OPERATOR, "service"), (dice.choice(others), _way(dice, tab))]:
        if way != "page" or tab.key != SOURCE:
            _approve(stage, dice, who, tab, way)
    for who in reviewers[:1]:
        _approve(stage, dice, who, tab, "token")
    _approve(stage, dice, tab.draft.author, tab)


def work_through_the_queue(stage, dice, kinds=(*GROUND, "case", "assertion", "question")):
    """As a team does on a good day. It leaves pages open for later."""
    ledger, done = stage.ledger, set()
    while keys := [key for key in _waiting(stage) if key not in done and stage.now.row(key).kind in kinds]:
        done.add(key := min(keys, key=lambda key: kinds.index(stage.now.row(key).kind)))
        if "expect" not in _open(stage, key).draft.data and stage.now.row(key).kind == "case" and dice.random() < 0.3:
            continue
        if ledger.dissents(key):
            adjudicate(stage, dice, [key])
        for _ in range(ledger.policy["approvals"]):
            if draft := stage.now.row(key).pending and ledger.under_review(key):
                able = independent(set(ledger.holding("reviewer")), draft, ledger.policy) - ledger.informed(key, draft)
                if able:
                    _agree(stage, dice, dice.choice(sorted(able)), _open(stage, key))


def confirm_a_passage(stage, dice):
    ledger, context = stage.ledger, context_of(stage.oracle)
    stale = [key for key, row in stage.now.records.items() if row.stale]
    if not (keys := [key for key in stale if moves_of(context, stage.team.record(key).approval)]):
        return
    who, url = writing.someone(stage, dice, "reviewer"), passage_url(stage.team, dice.choice(keys))
    with stage.step("confirm together", who, "page", str(keys)) as step:
        shown = stage.clients[who, "page"].get(url)
        stage.note_shown(step, shown.content)
        stage.page(step, url, fields_of(shown.text) | {"do": "confirm"})
        for pk, row in stored.reviews().items():
            if pk not in step.before.reviews:
                draft = ledger.under_review(row.key)
                step.words.append(Word(pk, who, "approved", draft, ledger.view_of(draft)))
                ledger.entries[row.key].words.append(step.words[-1])


def undo(stage, dice, keys=None):
    ledger = stage.ledger
    words = [(key, word) for key in keys or list(ledger.entries) for word in ledger.entries[key].words]
    words = sorted(
        (each for each in words if not each[1].is_undone and each[1].verdict != "matched"), key=lambda each: each[1].pk
    )
    if not words:
        return
    last_words = list({(key, word.who): (key, word) for key, word in words}.values())
    key, word = dice.choice(dice.choice([words[-2:], last_words, last_words, words]))
    with stage.step("undo", word.who, dice.choice(["page", "service"]), f"{word.verdict} of {key}") as step:
        if step.way == "page":
            stage.page(step, stage.url("undo"), {"review": word.pk})
        else:
            undoing.undo(stage.member(step), Review.objects.get(pk=word.pk))
        word.is_undone = True
        if word.verdict == "approved":
            ledger.matched_blind.discard((word.who, word.draft))
    row, incomplete = stage.now.row(key), word.draft.completes
    if not step.refusal and incomplete and not row.approval and world.gist(row.proposed) == world.gist(incomplete.data):
        ledger.write(key, incomplete.author, incomplete.data)


def adjudicate(stage, dice, keys=None):
    ledger = stage.ledger
    if not (keys := [key for key in keys or list(ledger.entries) if ledger.dissents(key) and ledger.under_review(key)]):
        return
    key, upheld = dice.choice(keys), dice.random() < 0.3
    record, who = stage.team.record(key), dice.choice(["lead", writing.someone(stage, dice, "lead", "reviewer")])
    dissents = [review.pk for review in open_dissents(record)]
    with stage.step("uphold" if upheld else "overrule", who, "page", key) as step:
        step.parties = {word.who for word in ledger.dissents(key)} | ledger.under_review(key).writers
        ruling = {"dissent": dissents, "ruling": step.name, "reason": "The source is clear."}
        stage.page(step, record.get_absolute_url(), ruling)
        for word in ledger.entries[key].words:
            word.is_ruled_on |= word.pk in dissents
        if upheld and key not in SETTINGS and not ledger.entries[key].proposed:
            ledger.write(key, who, {}, ending="suspend")


def read(stage, dice):
    """Through any page or route that could tell a case's answer."""
    cases = [key for key, row in stage.now.records.items() if row.kind == "case"]
    for _ in range(3 if cases else 0):
        who = writing.someone(stage, dice, "reviewer", "viewer")
        key = dice.choice(sorted(stage.hidden_from(who)) or cases)
        pk, run = stage.now.row(key).pk, stage.now.results[-1][0] if stage.now.results else 1
        places = [
            *(("page", stage.url(name, pk)) for name in ("record", "review", "edit-record")),
            ("page", stage.url("record-then", run, pk)),
            ("page", stage.url("run", run)),
            *(("page", stage.url("finding", finding)) for finding in list(stage.now.findings)[-1:]),
            *(("token", stage.api_url(path)) for path in (f"records/{key}/history/", f"runs/{run}/", "findings/")),
            *((dice.choice(["token", "agent"]), stage.api_url(path)) for path in (f"records/{key}/", "records/")),
        ]
        way, url = dice.choice(places)
        with stage.step("read", who, way, url) as step:
            stage.note_shown(step, stage.clients[who, way].get(url).content)
