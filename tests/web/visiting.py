"""A web host that labels files wrongly, and a student at a browser."""

import json
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

NODE_MODULES = Path(__file__).with_name("node_modules")
PATIENCE_MS = 120_000


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return {".html": "text/html", ".js": "text/javascript"}.get(Path(path).suffix, "text/plain")

    def do_GET(self):
        path, host = Path(self.translate_path(self.path)), self.server
        size = path.stat().st_size if path.is_file() else 0
        if size > 1_000_000:
            host.big_files_flow.wait()
        if host.is_down or (size > 1_000_000 and host.refuses_big_files):
            return self.connection.close()
        host.sent[self.path] = size
        return super().do_GET()

    def log_message(self, *words):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder on loopback, and can be made slow, faulty or unreachable."""

    is_down = refuses_big_files = False

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent, self.big_files_flow = {}, Event()
        self.big_files_flow.set()
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *exception):
        self.big_files_flow.set()
        self.shutdown()
        self.server_close()


class Visit:
    """`page` is the tab, and `frame` is where the tutor is in it."""

    def __init__(self, page):
        self.page = self.frame = page
        self.errors, self.addresses = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)
        page.on("request", lambda request: self.addresses.append(request.url[:100]))

    @staticmethod
    @contextmanager
    def new(chromium):
        size = {"width": 1100, "height": 800}
        with chromium.new_context(viewport=size, reduced_motion="reduce") as device:
            device.set_default_timeout(PATIENCE_MS)
            yield (visit := Visit(device.new_page()))
        assert visit.errors == []
        own = "http://127.0.0.1:", "blob:", "data:", "file:"
        assert [each for each in visit.addresses if not each.startswith(own)] == []

    def _heard(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def open(self, address):
        self.page.goto(address)
        self.wait_until_live()

    def reload(self):
        self.page.reload()
        self.wait_until_live()

    def go(self, route):
        moved = """route => {
            document.querySelector('main').dataset.state = '';
            if (location.hash === route) dispatchEvent(new Event('hashchange'));
            location.hash = route;
        }"""
        self.frame.evaluate(moved, route)
        self.wait_until_live()

    def wait_until_live(self):
        self.frame.wait_for_selector("main[data-state=live]")

    def wait_for_reply(self):
        self.frame.wait_for_selector("[aria-busy]", state="detached")

    def text(self, selector="main"):
        return " ".join(self.frame.locator(selector).last.inner_text().split())

    def has(self, selector):
        return self.frame.locator(selector).count() > 0

    def spilling(self):
        """Whatever sticks out of the screen's width, or out of its figure."""
        return self.frame.evaluate("""() => [...document.querySelectorAll('html, figure')]
            .filter(each => each.scrollWidth > each.clientWidth + 1
                || (each.localName === 'figure' && each.scrollHeight > each.clientHeight + 1))
            .map(each => each.outerHTML.slice(0, 80))""")

    def press(self, name):
        self.frame.get_by_role("button", name=name, exact=True).last.click()
        self.wait_for_reply()

    def read_on(self):
        while self.has(".pause-form"):
            self.frame.press("#prompt .primary", "Enter")
            self.wait_for_reply()

    def answer(self, line):
        """Gives a terminal's line, by the button for it if there is one."""
        self.read_on()
        if line.isalpha() and self.has(button := f"#prompt button[value={line}]"):
            self.frame.press(button, "Enter")
        else:
            self.frame.fill("#prompt [name=entry] >> nth=0", line)
            self.frame.press("#prompt .primary", "Enter")
        self.wait_for_reply()

    def report(self, name, folder):
        """Downloads the report, and returns its path and its fields."""
        self.read_on()
        self.frame.fill(".end [name=student]", name)
        with self.page.expect_download() as download:
            self.frame.press(".end [name=student]", "Enter")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path, json.loads(path.read_text(encoding="utf-8"))
