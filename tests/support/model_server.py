"""An OpenAI-compatible endpoint on loopback, which gives the replies that a test has lined up."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rules.drafting.endpoint import KEY, MODEL, URL, Endpoint

SECRET = "sk-test-0123456789abcdef"


@dataclass
class Response:
    """`body` is JSON data or bytes. One that `stalls` sends its first byte, and no more until the server closes."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    stalls: bool = False


def says(content, finish_reason="stop", **message):
    """A chat completion. `content` is text, or data to be written as JSON."""
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": text, **message}}
    return Response({"id": "chat-1", "object": "chat.completion", "created": 0, "model": "other", "choices": [choice]})


def fails(status, message="It failed.", code=None, retry_after="0.001"):
    """The client tries a 429 or 5xx four times in all, so line up four to make it give up."""
    error = {"message": message, "type": "invalid_request_error", "param": None, "code": code}
    return Response({"error": error}, status, {"Retry-After": retry_after})


def stalls():
    return Response(says("{}").body, stalls=True)


def input_field(name, kind, quote, **more):
    """An input or output, as a model proposes it."""
    plain = {"label": "", "meaning": "", "may_be_unknown": False, "may_be_none": False}
    return {"quote": quote, "name": name, **plain, "type": kind, **more}


def _claim(quote, **claim):
    return {"quote": quote, "because": "The source says so.", "basis": "stated", **claim}


def case(quote, given, expect, **more):
    return _claim(quote, given=given, expect=expect, **more)


def assertion(quote, when, then, **more):
    return _claim(quote, when=when, then=then, **more)


def relation(quote, change, then, when="true"):
    return _claim(quote, when=when, change=[{"input": name, "to": to} for name, to in change.items()], then=then)


def question(quote, asks, covers=""):
    return {"quote": quote, "asks": asks, "covers": covers}


def proposes(**lists):
    """A reply with `inputs` and `outputs`, or with any of `cases`, `assertions`, `relations` and `questions`."""
    return says(lists or {"cases": []})


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        server.heads.append((self.path, {name.lower(): value for name, value in self.headers.items()}))
        reply = server.replies.pop(0) if server.replies else server.otherwise
        reply = reply(request) if callable(reply) else reply
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.close_connection = True
        with suppress(ConnectionError):
            self.send_response(reply.status)
            usual = {"Content-Type": "application/json", "Content-Length": str(len(content)), "Connection": "close"}
            for name, value in (usual | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content[:1] if reply.stalls else content)
            if reply.stalls:
                server.is_closing.wait()

    def log_message(self, *arguments):
        pass


class ModelServer(ThreadingHTTPServer):
    """Add to `replies`: each is a Response, or a function from the request to one. Past those it gives `otherwise`."""

    def __init__(self, replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies, self.otherwise = list(replies), fails(404, "The test lined up no more replies.")
        self.requests, self.heads, self.is_closing = [], [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environment = {URL: self.url, MODEL: "test-model", KEY: SECRET}
        self.endpoint = Endpoint(self.url, "test-model", SECRET)

    @property
    def text_sent(self):
        return "\n".join(message["content"] for request in self.requests for message in request["messages"])


@contextmanager
def model_server(*replies):
    with ModelServer(replies) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.is_closing.set()
            server.shutdown()
