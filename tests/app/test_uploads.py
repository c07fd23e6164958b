from datetime import timedelta

import pytest
from django.utils import timezone

from oracle_review.history.models import Event
from oracle_review.jobs import services as jobs
from oracle_review.jobs.models import Job
from oracle_review.oracles.models import Oracle
from oracle_review.oracles.services import set_roles
from oracle_review.records.models import Record
from oracle_review.records.reading import context_of
from oracle_review.workflows import upload_jobs, upload_services
from oracle_review.workflows.models import Upload, UploadFile
from rules.oracle.files import zipped
from rules.oracle.opening import open_oracle
from tests.support.places import COHORT, EVERY_FEATURE, SHARED, needs_shared, zip_of
from tests.support.team import browser_of, user
from tests.support.uploads import HEADER, LOCAL, NEW, WORK, founder, imported, importer, work
from tests.support.workbooks import Page, xlsx


def test_a_preview_stores_nothing_and_an_import_gives_every_row_its_grounds(team):
    before, visit = Event.objects.count(), importer(team)
    assert (visit.report["new"], Event.objects.count()) == (3, before)
    assert list(visit.post().context["form"].errors) == ["because", "cites"]
    quote = team.record("diagnosis-alone").latest.data["cites"][0]["quote"]
    assert visit.post(because="Two kinds.", cites=quote, origin_kind="model", origin_name="m").status_code == 302
    assert [case["expect"]["decision"] for case in imported()] == ["include", "include", "exclude"]
    assert {(case["because"], case["cites"][0]["quote"], case["origin"]["kind"]) for case in imported()} == {
        ("Two kinds.", quote, "model")
    }
    assert Upload.objects.get().batch.is_whole and not UploadFile.objects.exists()


def test_a_repeat_changes_nothing_and_a_conflict_is_shown(team):
    first = importer(team)
    form = first.form() | LOCAL
    assert [first.client.post(first.url, form).status_code for _ in range(2)] == [302, 302]
    before, again = Event.objects.count(), importer(team, NEW.replace("yes,exclude", "yes,include"))
    assert (again.report["new"], again.report["repeats"]) == (0, 2)
    assert "expects another answer" in again.page.content.decode()
    assert "nothing new" in again.post(**LOCAL).context["form"].non_field_errors()[0]
    assert Event.objects.count() == before


def test_the_list_of_problems_holds_no_formula_even_if_it_is_split_at_semicolons(team):
    visit = importer(team, NEW + "no;=1+1,no,no,no,exclude\n")
    assert "no;'=1+1" in visit.client.get(visit.url + "problems/").text


def test_every_bad_cell_is_listed_and_its_row_is_left_out_only_by_choice(team):
    visit = importer(team, NEW + "".join(f"maybe{number},no,no,no,exlcude\n" for number in range(250)))
    assert (visit.report["bad_rows"], visit.report["faults"]["count"]) == (250, 500)
    assert "did you mean “exclude”" in visit.faults[1][1]
    listing = visit.client.get(visit.url + "problems/").content.decode().splitlines()
    assert len(listing) == 501 and listing[-1].startswith("254,column “decision”")
    assert list(visit.post(**LOCAL).context["form"].errors) == ["leave_out"]
    visit.post(leave_out="on", **LOCAL)
    assert len(imported()) == 3


def test_the_sheet_the_mapping_and_the_values_can_be_corrected(team):
    rows = [
        ["Dx", "Rx", "Test", "Out", "Verdict"],
        ["no", "yes", "yes", "NA", "IN"],
        ["yes", "yes", "no", "yes", "exclude"],
    ]
    visit = importer(team, xlsx(Page([["About", "this file"]], "About"), Page(rows, "Data")))
    assert "no column holds the input diagnosis" in visit.report["obstacles"][0]
    visit.check(sheet="Data")
    visit.check(**{f"c{at}_holds": f"field:{name}" for at, name in enumerate(HEADER.strip().split(","))})
    assert [rows for rows, _ in visit.faults] == [["2"], ["2"]]
    visit.check(c4_translate="on", blanks="NA")
    assert visit.faults == [(["2"], "“IN” is not among this column's listed values; expected one of: exclude")]
    visit.check(c4_value_0="include")
    visit.post(**LOCAL)
    assert [(case["given"]["exclusion"], case["expect"]["decision"]) for case in imported()] == [
        (None, "include"),
        (True, "exclude"),
    ]


def test_a_corrected_file_is_read_as_the_last_was_and_another_is_not(team):
    rows = HEADER.replace("decision", "Verdict") + "no,yes,yes,no,IN\n"
    first = importer(team, rows)
    for change in ({"c4_holds": "field:decision"}, {"c4_translate": "on"}, {"c4_value_0": "include"}, LOCAL):
        first.post(**change)
    second = importer(team, rows + "yes,no,yes,no,IN\nyes,yes,no,yes,OUT\n")
    assert [second.report[key] for key in ("borrowed_from", "repeats", "new", "bad_rows")] == ["cases.csv", 1, 1, 1]
    second.check(c4_value_1="exclude", dates="day-first")
    assert second.report["new"] == 2
    third = importer(team)
    assert "borrowed_from" not in third.report and "dates" not in third.form()


def test_only_what_was_previewed_is_imported(team):
    visit = importer(team)
    assert "preview has changed" in visit.post(last_row="3", **LOCAL).context["notice"]
    form = visit.form() | LOCAL
    team.edit_field("lab", meaning="Recent.")
    assert "preview has changed" in visit.client.post(visit.url, form).context["notice"]
    assert "out of date" in visit.client.post(visit.url, form).context["notice"]
    assert Upload.objects.get().batch is None
    visit.post(**LOCAL)
    assert len(imported()) == 2


def test_a_new_oracle_gets_its_contract_from_the_columns(db):
    rows = "Code;Seen;Weight;Weight unit;Smoker;Expected;Comment\n007;03/04/2026;70,5;kg;Y;treat;\n"
    visit = founder(rows + "008;05/04/2026;80;kg;;Treat;Twice\n009;05/04/2026;11;st;N;wait;\n", "Dose rules.csv")
    assert list(visit.holds.values()) == ["input", "input", "input", "unit:Weight", "input", "output", "note"]
    assert "day or the month" in visit.faults[0][1] and "`" not in visit.faults[0][1]
    visit.check(dates="day-first")
    assert visit.faults == [(["4"], "the unit “st” has no conversion; the listed units are kg")]
    assert "write it like 2.5" in visit.check(c3_times_0="6,35").content.decode()
    visit.check(c3_times_0="6.35029318")
    visit.post(**LOCAL)
    oracle = Oracle.objects.get(title="Dose rules")
    fields = context_of(oracle).rulebook.contract.fields
    assert [field.type for field in fields.values()] == ["text", "date", "number", "boolean", "choice"]
    assert (fields["weight"].unit, fields["expected"].choices) == ("kg", ("treat", "wait"))
    assert [case["given"]["smoker"] for case in imported()] == [True, None, False]
    assert imported()[2]["given"] == {"code": "009", "seen": "2026-04-05", "weight": "69.85322498", "smoker": False}
    assert imported()[2]["notes"] == {"Weight, as written": "11 st"}


def test_rows_that_contradict_each_other_are_pointed_out(db):
    assert "rows 2 and 4 have the same inputs" in founder("id,a,b\nx,1,yes\ny,2,no\nz,1,no").report["warnings"][0]


def test_a_heading_with_a_line_break_can_have_a_column_of_units(db):
    visit = founder('"Body\nweight",In,Dose\n70,kg,5\n2000,g,1\n80,kg,6')
    visit.check(c1_holds="unit:Body\r\nweight")
    visit.check(c1_divide_0="1000")
    assert visit.report["cases"][0] == {
        "title": "Body weight",
        "is_output": False,
        "values": ["70 kg", "2 kg", "80 kg"],
    }


def test_a_misspelt_choice_in_a_new_contract_is_pointed_out(db):
    assert "“exlcude” and “exclude”" in founder("a,b\n1,exclude\n2,exlcude\n3,include").report["warnings"][0]


@pytest.mark.parametrize("content", [b"%PDF-1.7", zipped({"word/document.xml": b""})], ids=["PDF", "Word"])
def test_a_file_of_another_kind_leaves_nothing(db, content):
    assert "cases.csv: this is a" in founder(content).response.content.decode()
    assert not Oracle.objects.exists() and not Upload.objects.exists()


def test_only_its_uploader_can_open_an_upload(team):
    visit, other = importer(team), browser_of(team.lead)
    statuses = [other.get(visit.url), other.get(visit.url + "problems/"), other.post(visit.url + "discard/")]
    assert [response.status_code for response in statuses] == [403] * 3
    assert b"cases.csv" not in other.get(team.url("import")).content
    assert b"cases.csv" in visit.client.get(team.url("import")).content
    visit.client.post(visit.url + "discard/")
    assert not UploadFile.objects.exists() and not Job.objects.exists()


def test_a_files_text_stays_text_in_its_preview(db):
    markup = "'><img src=x>"
    visit = founder(xlsx(Page([[markup, "b"], [markup, markup]], markup[1:]), Page([["x"]])), "<img src=x>.xlsx")
    page = visit.check(c0_translate="on", c1_type="integer").content
    assert b"<img src=x>" not in page and page.count(b"&lt;img src=x&gt;") > 6


def test_an_abandoned_upload_is_deleted_when_it_is_due(team, monkeypatch):
    importer(team)
    monkeypatch.setattr(jobs, "publish", lambda job: jobs.execute(job.pk, WORK[job.task]))
    for days, kept in ((6, True), (8, False)):
        with monkeypatch.context() as later:
            later.setattr(timezone, "now", lambda moment=timezone.now() + timedelta(days=days): moment)  # noqa: B008
            jobs.sweep()
        assert UploadFile.objects.exists() is kept


def test_a_preview_that_has_been_replaced_stores_nothing(team, large):
    visit = importer(team)
    assert b"Waiting for a worker" in visit.page.content
    slow = jobs.claim(Upload.objects.get().job_id)
    upload_services.preview(team.engineer, Upload.objects.get(), upload_services.Choices(last_row=2))
    work()
    with pytest.raises(upload_services.Refused):
        upload_jobs.perform_preview(slow)
    assert visit.report["new"] == 1


def cut_short(monkeypatch):
    """The worker stops after its first transaction, and the sweeper takes the job back."""
    store, calls = upload_jobs.store, []
    with monkeypatch.context() as patch:
        patch.setattr(upload_jobs, "store", lambda *given: 1 / 0 if calls else calls.append(1) or store(*given))
        work()
    jobs.sweep()


def test_an_import_that_is_cut_short_goes_on_without_doubling(team, large, monkeypatch):
    visit = importer(team)
    work()
    visit.post(**LOCAL)
    cut_short(monkeypatch)
    assert len(imported()) == 2 and not Upload.objects.get().batch.is_whole
    work()
    assert (len(imported()), visit.report["new"], visit.report["repeats"]) == (3, 3, 0)


def test_an_import_that_stops_says_why_and_can_be_finished(team, large):
    visit = importer(team)
    work()
    visit.post(**LOCAL)
    set_roles(team.lead, team.engineer.user, ["viewer"])
    work()
    set_roles(team.lead, team.engineer.user, ["engineer"])
    assert b"can propose a change" in visit.page.content
    visit.client.post(visit.url)
    work()
    visit.post(**LOCAL)
    work()
    assert len(imported()) == 3 and team.oracle.batches.count() == 2


def test_a_large_zip_is_imported_by_a_worker_once(db, large, monkeypatch):
    visit = founder(zip_of(EVERY_FEATURE.parent, EVERY_FEATURE.name), "folder.zip")
    assert not Oracle.objects.exists() and browser_of(user("other")).get(visit.url).status_code == 404
    cut_short(monkeypatch)
    work()
    assert visit.page.url == Oracle.objects.get().url("overview")
    digests = {record.key: record.latest.digest for record in Record.objects.exclude(batch=None)}
    assert digests == open_oracle(EVERY_FEATURE)[0].digests


def test_a_large_zip_with_a_fault_names_it_and_stores_nothing(db, large):
    visit = founder(zipped({"oracle.yaml": (COHORT / "oracle.yaml").read_bytes(), "protocol.md": b"Other."}), "o.zip")
    work()
    assert "oracle.yaml, line 28" in visit.page.content.decode() and not Oracle.objects.exists()


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_the_blank_template_maps_every_column(team, kind):
    visit = importer(team, browser_of(team.engineer).get(team.url("import"), {"template": kind}).content)
    assert list(visit.holds.values()) == [
        "id",
        *(f"field:{name}" for name in HEADER.strip().split(",")),
        "because",
        "quote",
    ]


@needs_shared
@pytest.mark.parametrize(
    ("file", "new", "bad_rows", "types"),
    [
        ("medcalc-bench/gcs.csv", 20, 0, "choice choice choice integer"),
        ("medcalc-bench/curb-65.csv", 16, 4, "integer integer integer number integer boolean integer"),
        ("medcalc-bench/cha2ds2-vasc.csv", 20, 0, "choice integer" + " boolean" * 7 + " integer"),
        ("xlsx/deaths.xlsx", 10, 0, "text choice integer boolean date date"),
        ("xlsx/geometry.xlsx", 3, 0, "choice choice choice"),
        ("xlsx/unnamed-duplicated-columns.xlsx", 2, 0, "integer choice number choice"),
    ],
)
def test_other_peoples_tables_propose_their_contracts(db, file, new, bad_rows, types):
    report = founder((SHARED / "data" / file).read_bytes(), "table.xlsx").report
    fields = report["proposed"]["inputs"] + report["proposed"]["outputs"]
    assert (report["new"], report["bad_rows"], [field["type"] for field in fields]) == (new, bad_rows, types.split())


def test_a_proposed_output_can_be_renamed_and_may_be_unknown(db):
    importer = founder("age,answer_v1\n40,1\n70,2\n", "scores.csv")
    [output] = importer.check(c1_label="Score", c1_unknown="on").context["report"]["proposed"]["outputs"]
    assert (output["name"], output["label"], output["may_be_unknown"]) == ("answer_v1", "Score", True)


def test_a_redraw_that_the_import_overtakes_is_no_error(team, monkeypatch):
    visit, preview = importer(team), upload_services.preview
    form = visit.form()

    def overtaken(member, upload, choices):
        upload_services.start_import(member, upload, LOCAL)
        preview(member, upload, choices)

    monkeypatch.setattr(upload_services, "preview", overtaken)
    late = visit.client.post(visit.url, form | {"redraw": "1"}, headers={"HX-Request": "true"})
    assert (late.status_code, late.headers.get("HX-Refresh")) == (200, "true")
    work()
    assert len(imported()) == 3
