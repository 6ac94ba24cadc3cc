"""A loopback HTTP server for the fake services to build on."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: object = ""  # text is sent as HTML, bytes as they are, anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    daemon_threads = True


class FakeServer:
    """Override `respond`, or fill `routes` with replies or functions by path. Use in `with`."""

    def __init__(self, routes=None):
        self.routes = dict(routes or {})
        self.requests = []

    def respond(self, request):
        """The reply, or None to drop the connection."""
        route = self.routes.get(request.path, Reply("Not found", 404))
        reply = route(request) if callable(route) else route
        return reply if reply is None or isinstance(reply, Reply) else Reply(reply)

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


def _handler(fake):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self):
            with suppress(ConnectionError):
                super().handle()

        def answer(self):
            url = urlsplit(self.path)
            length = int(self.headers.get("content-length", 0))
            if len(body := self.rfile.read(length)) < length:
                raise ConnectionError("the client died while sending")
            query = dict(parse_qsl(url.query, keep_blank_values=True))
            request = Request(self.command, unquote(url.path), query, self.headers, body)
            fake.requests.append(request)
            reply = fake.respond(request)
            if reply is None:
                self.close_connection = True
                return
            content, kind = _encoded(reply.body)
            headers = {"content-type": kind, "content-length": len(content)}
            headers.update((name.lower(), value) for name, value in reply.headers.items())
            self.send_response(reply.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = answer

        def log_message(self, *_):
            pass

    return Handler


def _encoded(body):
    if isinstance(body, bytes):
        return body, "application/octet-stream"
    if isinstance(body, str):
        return body.encode(), "text/html; charset=utf-8"
    return json.dumps(body).encode(), "application/json"
