"""Uploading a spreadsheet through its pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from oracle_review.jobs import services as jobs
from oracle_review.records.models import Record
from oracle_review.workflows import upload_jobs, upload_services
from oracle_review.workflows.models import Upload
from tests.support.team import browser_of, user

HEADER = "diagnosis,medication,lab,exclusion,decision\n"
NEW = HEADER + "no,yes,yes,no,include\nyes,no,yes,no,include\nyes,yes,no,yes,exclude\n"
LOCAL = {"because": "So we decided.", "basis": "local"}
WORK = {
    upload_services.PREVIEW_TASK: upload_jobs.perform_preview,
    upload_services.IMPORT_TASK: upload_jobs.perform_import,
    upload_services.FOLDER_TASK: upload_jobs.perform_folder_import,
    upload_services.EXPIRY_TASK: upload_jobs.perform_expiry,
}


def work():
    """Do here what a worker would."""
    job = Upload.objects.latest("pk").job
    jobs.execute(job.pk, WORK[job.task])


class Importer:
    """Someone at an upload's page."""

    def __init__(self, person, url, content, name="cases.csv", **fields):
        self.client = browser_of(person)
        file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
        self.response = self.client.post(url, {"file": file, **fields})
        self.url = getattr(self.response, "url", "")

    @property
    def page(self):
        return self.client.get(self.url)

    @property
    def report(self):
        return self.page.context["report"]

    @property
    def holds(self):
        return {row.name: row.choice.holds for row in self.page.context["reading"].rows}

    @property
    def faults(self):
        return [(fault["rows"], fault["cause"]) for fault in self.report["faults"]["groups"]]

    def form(self):
        reading = self.page.context["reading"]
        return {each.name: each.value() for each in reading if each.value()} | {"shape": reading.shape}

    def post(self, **changes):
        return self.client.post(
            self.url,
            self.form() | {key.replace("_", "-") if key[1].isdigit() else key: value for key, value in changes.items()},
        )

    def check(self, **changes):
        return self.post(redraw="1", **changes)


def importer(team, content=NEW, **options):
    return Importer(team.engineer, team.url("import"), content, **options)


def founder(content, name="cases.csv"):
    return Importer(user("lead"), "/oracles/new/", content, name, team="alone")


def imported():
    batch = Upload.objects.latest("pk").batch
    return [record.latest.data for record in Record.objects.filter(batch=batch).order_by("pk")]
