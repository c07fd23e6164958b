"""Steps that propose."""

from oracle_review.records import services as records
from oracle_review.records.importing import import_records
from oracle_review.records.reading import context_of
from oracle_review.revisions.services import propose_correction
from oracle_review.sources.services import sources_of
from rules.documents.extract import extract
from rules.oracle.changing.migration import Migration
from rules.oracle.contract import read_contract
from rules.oracle.record_reader import read_record
from tests.support.promises import world
from tests.support.promises.ledger import CONTRACT, SETTINGS, SOURCE


def someone(stage, dice, *roles):
    """Mostly one who holds such a role."""
    able = stage.ledger.holding(*roles or ("lead", "reviewer", "engineer"))
    return dice.choice(able if able and dice.random() < 0.93 else list(stage.users))


def reason(stage):
    return f"Reason {next(stage.ledger.serials)}."


def passage(stage, dice):
    at = dice.randrange(len(world.SENTENCES))
    return {"cites": [{"source": "rules", "quote": world.sentence(at, stage.ledger.editions[at])}]}


def grounds(stage, dice):
    return {"because": reason(stage)} | (passage(stage, dice) if dice.random() < 0.8 else {"basis": "local"})


def _case(stage, dice, member):
    visit = next(stage.ledger.serials) + dice.choice([0, 0, 0, 1000])
    given = {
        "visit": visit % 99 + 1 if member is None else visit,
        "member": member,
    }  # Low, so that the unknown matters.
    price = world.answer_of("right", given) if dice.random() < 0.95 else dice.choice(world.PRICES)
    return {"kind": "case", "given": given, "expect": {"price": price}}


def _assertion(when):
    return {"kind": "assertion", "when": when, "then": f'price == "{world.CONDITIONS[when][1]}"'}


def _definition(means):
    return {"kind": "definition", "name": "regular", "means": means}


def _propose(stage, dice, who, way, data):
    key = f"{data['kind']}-{next(stage.ledger.serials)}-of-ours"
    origin = {"kind": dice.choice(["person", "model", "candidate"]) if way == "service" else "import"}
    sent = data | {"id": key} | ({} if way in ("token", "agent") else {"origin": origin})
    with stage.step("propose", who, way, key) as step:
        if way == "import":
            rulebook = context_of(stage.oracle).rulebook
            import_records(stage.member(step), rulebook, [read_record(sent, rulebook.contract)], "cases.csv")
        elif way == "service":
            records.propose_record(stage.member(step), sent)
        else:
            stage.api(step, "POST", "records/", {"content": sent})
        stage.ledger.write(key, who, data | {"origin": {"kind": "model"} if way == "agent" else origin})
    return key


def write_the_first_records(stage, dice):
    cases = [_case(stage, dice, member) for member in (False, None)]
    for data in (_definition("visit >= 100"), *cases, _assertion("regular"), {"kind": "question", "asks": "Who pays?"}):
        _propose(stage, dice, "engineer", "service", data | grounds(stage, dice))


def _propose_in_some_way(stage, dice, data):
    data |= grounds(stage, dice)
    for lacking in ("expect", "because", "cites"):
        if dice.random() < 0.2:
            data.pop(lacking, None)
    return _propose(stage, dice, someone(stage, dice), dice.choice(["service", "token", "agent", "import"]), data)


def propose_a_case(stage, dice):
    return _propose_in_some_way(stage, dice, _case(stage, dice, dice.choice([True, False, None])))


def propose(stage, dice):
    for _ in range(2):
        case = _case(stage, dice, dice.choice([True, False, None]))
        [when] = dice.choices(list(world.CONDITIONS), [4, 2, 4, 2])
        question = {"kind": "question", "asks": f"What of group {next(stage.ledger.serials)}?"}
        [data] = dice.choices([case, _assertion(when), question], [6, 2, 1])
        _propose_in_some_way(stage, dice, data)


def _with_present_quotes(stage, data):
    cites = [{"source": "rules", "quote": world.sentence(at, stage.ledger.editions[at])} for at in world.cited(data)]
    return data | ({"cites": cites} if cites else {})


def edit_record(stage, dice, key, changes=None):
    draft, who = stage.ledger.content_of(key), someone(stage, dice)
    if draft is None:
        return
    data = _with_present_quotes(stage, draft.data) | (changes or {"because": reason(stage)})
    if not changes and "expect" in data and dice.random() < 0.3:
        data["expect"] = {"price": dice.choice([world.answer_of("right", data["given"]), *world.PRICES])}
    with stage.step("edit", who, dice.choice(["service", "service", "token", "token", "agent"]), key) as step:
        record = stage.team.record(key)
        if step.way == "service":
            records.propose_record(stage.member(step), data, record, after=record.latest_id, selected=True)
        else:
            sent = stage.api(step, "PUT", f"records/{key}/", {"content": data, "after": record.latest.number})
            data["origin"] = sent["pending"]["content"].get("origin", {"kind": "import"})
        stage.ledger.write(key, who, data)


def _live(stage):
    return [key for key, row in stage.now.records.items() if key not in SETTINGS and (row.approval or row.pending)]


def edit(stage, dice):
    if keys := _live(stage):
        edit_record(stage, dice, dice.choice(keys))


def change_the_definition(stage, dice):
    for key in (key for key in _live(stage) if stage.now.row(key).kind == "definition"):
        others = [means for means in world.THRESHOLDS if means != stage.ledger.content_of(key).data["means"]]
        return edit_record(stage, dice, key, {"means": dice.choice(others)})
    return _propose(stage, dice, someone(stage, dice), "service", _definition("visit >= 100") | grounds(stage, dice))


def end(stage, dice):
    if not (drafts := stage.ledger.in_force()):
        return
    key, action, who = dice.choice(list(drafts)), dice.choice(["suspend", "withdraw"]), someone(stage, dice)
    with stage.step("end", who, dice.choice(["page", "page", "token", "token", "agent"]), key) as step:
        if step.way == "page":
            stage.page(step, stage.url("end-record", stage.now.row(key).pk), {"action": action, "note": "Outdated."})
        else:
            stage.api(step, "POST", f"records/{key}/{action}/", {"note": "Outdated."})
        stage.ledger.write(key, who, {}, ending=action)


def retract(stage, dice):
    if keys := [key for key, entry in stage.ledger.entries.items() if entry.proposed and key != CONTRACT]:
        key = dice.choice(keys)
        with stage.step("retract", dice.choice([stage.ledger.under_review(key).author, "lead"]), "page", key) as step:
            stage.page(step, stage.url("retract", stage.now.row(key).pk), {})


def answer_a_question(stage, dice):
    if not (questions := list(stage.ledger.in_force("question"))):
        return
    key, who, others = dice.choice(questions), someone(stage, dice), list(stage.ledger.in_force("case", "assertion"))
    outcome = {"records": [dice.choice(others)]} if others and dice.random() < 0.5 else {"unspecified": True}
    with stage.step("answer a question", who, "token", key) as step:
        stage.api(step, "POST", f"questions/{key}/answer/", {"note": "The curator says so."} | outcome)
        stage.ledger.write(key, who, {}, ending="answer")


def change_the_contract(stage, dice):
    who, name, ledger = someone(stage, dice), dice.choice(list(world.FIELDS)), stage.ledger
    meanings = ledger.meanings | {name: dice.choice([each for each in world.MEANINGS if each != ledger.meanings[name]])}
    with stage.step("change the contract", who, about=name) as step:
        contract = read_contract(world.contract(meanings))
        records.propose_contract(stage.member(step), contract, after=stage.team.record(CONTRACT).latest_id)
        ledger.write(CONTRACT, who, meanings)
    if not step.refusal and dice.random() < 0.4:
        with stage.step("call it wording only", who, about=name) as step:
            records.propose_migration(
                stage.member(step), step.before.row(CONTRACT).pending, Migration(same_meaning=[name])
            )
            ledger.write(CONTRACT, who, meanings, reworded=(name,))


def revise_the_source(stage, dice):
    who, changed = someone(stage, dice), dice.randrange(len(world.SENTENCES))
    text = world.source_text([stage.ledger.editions[at] + (at == changed) for at in range(len(world.SENTENCES))])
    with stage.step("revise the source", who, about=str(changed)) as step:
        source = sources_of(stage.oracle)["rules"]
        propose_correction(stage.member(step), source, extract(source.filename, text.encode()), text.encode())
        stage.ledger.write(SOURCE, who, {"sentence": changed, "serial": next(stage.ledger.serials)})
