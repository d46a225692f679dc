"""Serving a site's files to this computer alone."""

from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from lsq_exact.exact.errors import InputError

_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript"}


def local_server(files: Mapping[str, bytes], port: int) -> ThreadingHTTPServer:
    """A server of these files on the loopback address, not yet serving."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            # Another site's name, pointed at this address, must not let that site read these.
            if name not in files or self.headers["Host"] not in own_names:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(files[name])

        def log_message(self, *words: object) -> None:
            pass

    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise InputError(
            f"Cannot serve on port {port}: {error.strerror}. Stop the other site, or add --port "
            f"{port + 1}; the browser keeps separate progress for each port."
        ) from None
    own_names = [f"{name}:{server.server_port}" for name in ("127.0.0.1", "localhost")]
    return server
