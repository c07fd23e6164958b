"""A visitor to the demo who needs no browser."""

import json
import re
import urllib.parse
import urllib.request
from functools import cached_property
from http.cookiejar import CookieJar

from tests.support.server import fetch, wait_for


class DemoSession:
    def __init__(self, server):
        self.server, self.cookies = server, CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )
        self.path = re.search(r"/oracles/[0-9a-f-]{36}/", self.opener.open(server.link).read().decode())[0]

    def page(self, path=""):
        return self.opener.open(self.server.url + self.path + path).read().decode()

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        return self.opener.open(self.server.url + path, urllib.parse.urlencode(fields).encode()).read().decode()

    @cached_property
    def authorization(self):
        self.post("/demo/switch/", account="engineer")
        return {"Authorization": "Bearer " + re.search(r"orv_[\w-]+", self.post("/account/", name="tests"))[0]}

    def submit(self, name, code):
        parts = {'function"': "decide", 'name"': name, 'file"; filename="rule.py"': code}
        body = "".join(
            f'--edge\r\nContent-Disposition: form-data; name="{key}\r\n\r\n{value}\r\n' for key, value in parts.items()
        )
        headers = self.authorization | {"Content-Type": "multipart/form-data; boundary=edge"}
        status, reply = fetch(
            f"{self.server.url}/api/v1{self.path}candidates/", f"{body}--edge--\r\n".encode(), headers
        )
        assert status == 202, reply
        return json.loads(reply)

    def poll(self, run):
        return json.loads(fetch(run["url"], headers=self.authorization)[1])

    def finished(self, run):
        wait_for(lambda: self.poll(run)["status"] in ("done", "failed"), "the run to end")
        return self.poll(run)
