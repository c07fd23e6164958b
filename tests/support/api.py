"""A script's view of one oracle, through Django's test client."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from oracle_review.accounts.services import issue_token
from oracle_review.jobs.services import execute
from oracle_review.workflows.models import Upload
from oracle_review.workflows.pushing import perform_push
from rules.oracle.files import zipped


class Api:
    def __init__(self, member, scopes=("propose", "run")):
        self.client = Client(headers={"Authorization": f"Bearer {issue_token(member.user, 'ci', scopes)}"})
        self.base = f"/api/v1/oracles/{member.oracle.pk}/"

    def get(self, path, code=200, /, **query):
        return self._checked(self.client.get(self.base + path, query), code)

    def results(self, path, **query):
        return self.get(path, **query)["results"]

    def send(self, method, path, body=None, status=200):
        text = body if isinstance(body, str | bytes) else json.dumps(body or {})
        return self._checked(self.client.generic(method, self.base + path, text, "application/json"), status)

    def upload(self, path, filename, content, status=202, **fields):
        return self._checked(
            self.client.post(self.base + path, {"file": SimpleUploadedFile(filename, content), **fields}), status
        )

    def work_on(self, upload, work):
        """Do here what a worker would."""
        execute(Upload.objects.get(pk=upload["id"]).job_id, work)
        return self.get(f"imports/{upload['id']}/")

    def push(self, folder, **fields):
        files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
        return self.work_on(self.upload("imports/", "folder.zip", zipped(files), **fields), perform_push)

    def _checked(self, response, status):
        assert response.status_code == status, response.content
        return response.json() if response.get("Content-Type") == "application/json" else response.content
