"""A loopback server, and a guard that fails any test here that reaches for another host."""

import hashlib
import http.server
import socket
import threading
import time

import pytest

LOOPBACK = "127.0.0.1"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    def guarded(function, host_of):
        def call(*args, **kwargs):
            if (host := host_of(*args)) != LOOPBACK:
                # Not an Exception, so no retry loop swallows it.
                pytest.fail(f"the test reached for {host}")
            return function(*args, **kwargs)

        return call

    def peer(connection, address):
        return LOOPBACK if connection.family == socket.AF_UNIX else address[0]

    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda host, *_: host))
    monkeypatch.setattr(socket.socket, "connect", guarded(socket.socket.connect, peer))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "*")


@pytest.fixture(autouse=True)
def cache(monkeypatch, tmp_path):
    """The folder that stands for ~/.cache/paddle."""
    import paddle.dataset.common
    import paddle.utils.download

    folder = tmp_path / "cache"
    monkeypatch.setattr(paddle.dataset.common, "DATA_HOME", str(folder / "dataset"))
    monkeypatch.setattr(paddle.utils.download, "WEIGHTS_HOME", str(folder / "hapi/weights"))
    monkeypatch.setenv("PADDLE_HOME", str(folder))
    return folder


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        body = self.server.files.get(self.path.partition("?")[0])
        if isinstance(fault, int) or body is None:
            return self.send_error(fault or 404)
        self.send_response(302 if fault == "redirect" else 200)
        if fault == "redirect":
            self.send_header("Location", f"{self.path}?moved")
        if fault != "no length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:2])
        time.sleep(0.3 if fault == "slow" else 0)
        self.wfile.write({"cut": b"", "garbled": bytes(len(body) - 2)}.get(fault, body[2:]))

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    """Each entry of `faults` spoils one answer."""

    def __init__(self):
        super().__init__((LOOPBACK, 0), Handler)
        self.files, self.requests, self.faults = {}, [], []
        self.url = f"http://{LOOPBACK}:{self.server_port}"

    def offer(self, name, content):
        """The file's URL and checksum."""
        self.files[f"/{name}"] = content
        return f"{self.url}/{name}", hashlib.md5(content).hexdigest()

    def handle_error(self, *_):
        pass  # a client that hangs up is part of some tests


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("PADDLE_JAX_OFFLINE")
    monkeypatch.setattr("paddle_jax.utils._transfer.SECONDS_BETWEEN_ATTEMPTS", 0)
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield running
        running.shutdown()
