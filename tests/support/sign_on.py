"""An OpenID Connect provider on loopback: discovery, keys and the code flow with PKCE. It shares no code with ours."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT_ID, SECRET = "oracle-review", "a-secret"
_FORM = b"<!doctype html><title>Sign on</title><form method=post><label>Who <input name=sub></label><button>Go</button>"
_KEY = rsa.generate_private_key(65537, 2048)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def reply(self, body, status=200, **headers):
        self.send_response(status)
        kind = "text/html" if isinstance(body, bytes) else "application/json"
        for name, value in ({"Content-Type": kind} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def do_GET(self):
        issuer = self.server.issuer
        places = {"authorization_endpoint": "/authorize", "token_endpoint": "/token", "jwks_uri": "/keys"}
        pages = {
            "/.well-known/openid-configuration": {"issuer": issuer} | {key: issuer + at for key, at in places.items()},
            "/keys": {"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(_KEY.public_key(), as_dict=True) | {"kid": "1"}]},
        }
        self.reply(pages.get(self.path, _FORM))

    def do_POST(self):
        posted = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if self.path == "/token":
            return self.give_token(posted)
        asked, code = dict(parse_qsl(urlsplit(self.path).query)), secrets.token_urlsafe()
        self.server.codes[code] = asked | posted
        back = f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"
        return self.reply(b"", 302, Location=back)

    def give_token(self, posted):
        asked, now = self.server.codes.pop(posted["code"], {}), int(time.time())
        proof = base64.urlsafe_b64encode(hashlib.sha256(posted["code_verifier"].encode()).digest()).decode().rstrip("=")
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"{CLIENT_ID}:{SECRET}".encode()).decode():
            return self.reply({"error": "invalid_client"}, 401)
        if (proof, posted["redirect_uri"]) != (asked.get("code_challenge"), asked.get("redirect_uri")):
            return self.reply({"error": "invalid_grant"}, 400)
        claims = {"iss": self.server.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 300, "nonce": asked["nonce"]}
        claims |= {"sub": asked["sub"], "preferred_username": asked["sub"]} | self.server.claims
        token = jwt.encode(claims, self.server.key, "RS256", {"kid": "1"})
        return self.reply({"access_token": secrets.token_urlsafe(), "token_type": "Bearer", "id_token": token})


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer, self.key, self.codes, self.claims = f"http://127.0.0.1:{self.server_port}", _KEY, {}, {}

    def change_key_unannounced(self):
        self.key = rsa.generate_private_key(65537, 2048)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
