"""Outside identity providers on loopback: a stand-in for Steam, and a real OpenID provider."""

import base64
import fcntl
import hashlib
import json
import secrets
import shutil
import subprocess
import tempfile
import threading
import time
import urllib.request
from contextlib import ExitStack, closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from .paths import BUILD, ROOT
from .waiting import PATIENCE_S
from .world import World

CLIENT_ID = "game"


class Steam(ThreadingHTTPServer):
    """ISteamUserAuth/AuthenticateUserTicket, as Valve's documentation describes it.

    `trouble`, if set, is called for the (status, body) of each answer. `asked` has each ticket.
    """

    APP_ID, IDENTITY, LENDER = "480", "a game & its server", "76561197960287930"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _SteamHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = secrets.token_hex(16).upper()
        self.asked = []
        self.trouble = None
        self._users = {}
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        """Stops it."""
        self.shutdown()
        self.server_close()

    @staticmethod
    def new_user():
        """A Steam id."""
        return str(76561198000000000 + secrets.randbelow(10**9))

    def ticket(self, user=None):
        """A good ticket of that user, or of a new one. Everyone borrows the game from LENDER."""
        ticket = secrets.token_hex(240)
        self._users[ticket] = user or self.new_user()
        return ticket

    def answer(self, path, query):
        """The status and the body."""
        if path.rstrip("/") != "/ISteamUserAuth/AuthenticateUserTicket/v1":
            return 404, "<html>Not Found</html>"
        if query.get("key") != self.key:
            return 403, "<html>Forbidden</html>"
        self.asked.append(query["ticket"])
        if self.trouble:
            return self.trouble()
        user = self._users.get(query["ticket"])
        if not user or (query.get("appid"), query.get("identity")) != (self.APP_ID, self.IDENTITY):
            response = {"error": {"errorcode": 101, "errordesc": "Invalid ticket"}}
        else:
            params = {"result": "OK", "steamid": user, "ownersteamid": self.LENDER}
            response = {"params": params | {"vacbanned": False, "publisherbanned": False}}
        return 200, json.dumps({"response": response})


class _SteamHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        status, body = self.server.answer(url.path, dict(parse_qsl(url.query)))
        if status is None:
            return  # which hangs up
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def base64url(data):
    """As JOSE has it, with no padding."""
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _install_provider():
    """Into the build folder, once for each version of the lock file. Gives the script."""
    source, target = ROOT / "tests/system/oidc_provider", BUILD / "oidc_provider"
    target.mkdir(exist_ok=True)
    with open(target / "installed", "a+") as installed:
        fcntl.flock(installed, fcntl.LOCK_EX)
        installed.seek(0)
        version = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(source.glob("p*")))))
        if installed.read() != version.hexdigest():
            shutil.copytree(source, target, dirs_exist_ok=True)
            command = [
                "npm",
                "ci",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--loglevel=error",
            ]
            subprocess.run(command, cwd=target, check=True, timeout=5 * PATIENCE_S)
            installed.truncate(0)
            installed.write(version.hexdigest())
    return target / "provider.mjs"


def _openssl(*arguments, data=b""):
    command = ["openssl", *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


class Issuer:
    """The npm package oidc-provider. It begins with the RSA key "first"."""

    def __init__(self, folder):
        self._folder = folder
        self.make_key("first")
        self._process = subprocess.Popen(
            ["node", _install_provider(), folder, "first"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.url = next(line for line in self._process.stdout if line.startswith("http")).strip()

    def close(self):
        """Stops it, if it runs."""
        self._process.stdin.close()
        self._process.wait(PATIENCE_S)

    def make_key(self, name, elliptic=False):
        """A private key, which it does not publish until `rotate`."""
        kind = ["EC", "-pkeyopt", "ec_paramgen_curve:P-256"] if elliptic else ["RSA"]
        _openssl("genpkey", "-algorithm", *kind, "-out", self._folder / f"{name}.pem")

    def public_key(self, name):
        """In PEM."""
        return _openssl("pkey", "-pubout", "-in", self._folder / f"{name}.pem")

    @staticmethod
    def _browser():
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        opener = urllib.request.build_opener(*handlers)

        def visit(url, **form):
            with opener.open(url, urlencode(form).encode() or None, PATIENCE_S) as response:
                return response.url, response.read()

        return visit

    def rotate(self, name):
        """From now on it signs with that key, and publishes no other."""
        self._browser()(f"{self.url}/test/rotate?{name}")

    def fetches(self):
        """How often its keys have been asked for."""
        return int(self._browser()(f"{self.url}/test/fetches")[1])

    def id_token(self, login=None, client_id=CLIENT_ID):
        """Signs in as a game would, by the authorization code flow with PKCE."""
        visit, verifier = self._browser(), secrets.token_hex(32)
        client = {"client_id": client_id, "redirect_uri": f"{self.url}/test/done"}
        query = client | {
            "response_type": "code",
            "scope": "openid",
            "code_challenge": base64url(hashlib.sha256(verifier.encode()).digest()),
            "code_challenge_method": "S256",
        }
        url, _ = visit(f"{self.url}/auth?{urlencode(query)}")
        url, _ = visit(url, prompt="login", login=login or secrets.token_hex(8))
        url, _ = visit(url, prompt="consent")
        grant = {"code": dict(parse_qsl(urlsplit(url).query))["code"], "code_verifier": verifier}
        _, tokens = visit(f"{self.url}/token", grant_type="authorization_code", **client, **grant)
        return json.loads(tokens)["id_token"]

    def craft(self, header=None, key="first", sign=None, **claims):
        """A token that is good but for what is given. None leaves a member out."""
        claims = {
            "iss": self.url,
            "sub": "ada",
            "aud": CLIENT_ID,
            "exp": time.time() + 600,
        } | claims
        parts = {"alg": "RS256", "kid": "first"} | (header or {}), claims
        kept = ({name: each for name, each in part.items() if each is not None} for part in parts)
        text = ".".join(base64url(json.dumps(part).encode()) for part in kept)
        if sign:
            return f"{text}.{base64url(sign(text.encode()))}"
        pem = self._folder / f"{key}.pem"
        return f"{text}.{base64url(_openssl('dgst', '-sha256', '-sign', pem, data=text.encode()))}"


@contextmanager
def world_with_providers():
    """A running world, whose `steam` and `issuer` are the providers that it takes."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="paddock-")))
        steam = stack.enter_context(closing(Steam()))
        issuer = stack.enter_context(closing(Issuer(folder)))
        (folder / "steam-key").write_text(steam.key + "\n")
        flags = {
            "steam-url": steam.url,
            "steam-app-id": steam.APP_ID,
            "steam-key-file": folder / "steam-key",
            "steam-identity": steam.IDENTITY,
            "oidc-issuers": f"{issuer.url} {CLIENT_ID}, {issuer.url} launcher",
            "log-level": "debug",
        }
        world = World(folder, *(f"--{name}={value}" for name, value in flags.items()))
        world.steam, world.issuer = steam, issuer
        stack.enter_context(closing(world)).start()
        yield world
