import socket
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks import data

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
