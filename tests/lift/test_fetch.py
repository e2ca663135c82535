import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.lift.fetch import fetch_document
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.model.documents import Document

pytestmark = pytest.mark.loopback


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(OSError):
            if self.path == "/trickle":
                self.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
                for _ in range(20):
                    self.wfile.write(b"x")
                    time.sleep(0.05)
                return
            target = self.server.redirects.get(self.path)
            self.send_response(302 if target else 404 if self.path == "/gone" else 200)
            if target:
                self.send_header("Location", target)
            if self.path == "/short":
                self.send_header("Content-Length", "100")
            self.end_headers()
            self.wfile.write(self.path.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.redirects = {"/old": "/v2/new", "/loop": "/loop"}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_nothing_is_fetched_by_default(server, tmp_path):
    assert Resolver([tmp_path]).open(server.url + "/a", Document(str(tmp_path / "main"), b"")) is None
    assert server.asked == []


def test_references_are_relative_to_where_the_redirects_ended_and_fetched_once(server):
    base, resolver = fetch_document(server.url + "/old"), Resolver(fetch=True)
    assert resolver.open("a b.xsd#x", base).data == resolver.open("a b.xsd", base).data == b"/v2/a%20b.xsd"
    assert server.asked == ["/old", "/v2/new", "/v2/a%20b.xsd"]


def test_what_was_fetched_never_leads_to_a_local_file(server, tmp_path):
    local = tmp_path / "a.xsd"
    local.write_text("private")
    server.redirects["/out"] = local.as_uri()
    base, resolver = fetch_document(server.url + "/main"), Resolver([tmp_path], fetch=True)
    assert resolver.open(local.as_uri(), base, lambda _: True) is None
    assert resolver.open("/out", base) is None
    assert resolver.open("a.xsd", base, lambda _: True).data == b"/a.xsd"
    assert not resolver.probes and all("only http and https" in warning for warning in resolver.warnings)


@pytest.mark.parametrize(
    ("path", "cause"), [("/gone", "answered 404"), ("/loop", "redirects"), ("/short", "before the end")]
)
def test_a_failure_names_its_cause(server, path, cause):
    with pytest.raises(InputError, match=cause):
        fetch_document(server.url + path)


def test_time_is_limited_even_while_bytes_arrive(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FETCH_SECONDS", 0.2)
    with pytest.raises(LimitError, match="took over"):
        fetch_document(server.url + "/trickle")


@pytest.mark.parametrize(("limit", "value"), [("MAX_FETCHES", 2), ("MAX_FETCH_BYTES", 5)])
def test_one_source_has_one_budget(server, tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    base, resolver = Document(str(tmp_path / "main"), b""), Resolver(fetch=True)
    assert [bool(resolver.open(f"{server.url}/{n}", base)) for n in range(3)] == [True, True, False]
    assert resolver.warnings[0].startswith(f"{server.url}/2 was not loaded")
