"""A real mail server, on loopback."""

import email.policy
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller


class Postbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def postbox_at(port):
    server = Controller(postbox := Postbox(), hostname="127.0.0.1", port=port)
    server.start()
    try:
        yield postbox
    finally:
        server.stop()
