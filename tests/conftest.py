import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks import data
from tests.samples import Folder
from wsmeta_rdf import KnowledgeBase

os.environ["WSMETA_ENCODER"] = "none"  # Or the first test to learn would download it.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_network(request, monkeypatch):
    """Real files name remote hosts. A test marked `loopback` may reach 127.0.0.1; no test may reach more."""
    allowed = {"127.0.0.1"} if request.node.get_closest_marker("loopback") else set()
    connect, getaddrinfo = socket.socket.connect, socket.getaddrinfo

    def check(host):
        if host not in allowed:
            pytest.fail(f"tried to reach {host}")

    def guarded_connect(self, address):
        if self.family != socket.AF_UNIX:
            check(address[0])
        return connect(self, address)

    def guarded_getaddrinfo(host, *args, **kwargs):
        check(host)
        return getaddrinfo(host, *args, **kwargs)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_getaddrinfo)


@pytest.fixture(scope="session")
def dataset():
    """`dataset("tel8")` is the folder of a public set; the test skips where the data is absent."""

    def find(name):
        try:
            return data.dataset(name)
        except FileNotFoundError as error:
            pytest.skip(str(error))

    return find


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working folder. `home.write(name, text)` puts a file there."""
    folder = Folder(tmp_path / "home")
    folder.path.mkdir()
    monkeypatch.chdir(folder.path)
    monkeypatch.delenv("WSMETA_KB", raising=False)
    return folder


@pytest.fixture
def kb(home):
    return KnowledgeBase()
