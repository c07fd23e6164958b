"""Forms, as a browser would send them."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile


class FormReader(HTMLParser):
    """What a browser would send, were the page's forms submitted untouched."""

    def __init__(self, page):
        super().__init__()
        self.data, self.open = {}, None
        self.feed(page if isinstance(page, str) else page.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given["type"] not in ("checkbox", "radio", "file") or "checked" in given):
            if given["name"] != "cite" or given.get("value"):
                earlier = values if isinstance(values := self.data.get(given["name"]), list) else []
                self.data[given["name"]] = [*earlier, given.get("value", "on" * ("checked" in given))]
        elif tag in ("select", "textarea"):
            self.open, self.data[given["name"]] = (tag, given["name"]), None if tag == "select" else ""
        elif tag == "option" and self.open and (self.data[self.open[1]] is None or "selected" in given):
            self.data[self.open[1]] = given["value"]

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]] += text.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open


def resubmit(client, url, **changes):
    return client.post(url, FormReader(client.get(url)).data | changes)


def fields_of(page):
    return FormReader(page).data


def file(filename, content):
    return SimpleUploadedFile(filename, content if isinstance(content, bytes) else content.encode())


def in_utf_7(fields):
    """A form can bring a lone surrogate only by naming a character set that has them."""
    parts = (
        f'--part\r\nContent-Disposition: form-data; name="{key}"\r\n\r\n'.encode() + f"{each}".encode("utf-7") + b"\r\n"
        for key, value in fields.items()
        for each in (value if isinstance(value, list) else [value])
    )
    return b"".join(parts) + b"--part--\r\n", "multipart/form-data; boundary=part; charset=utf-7"
