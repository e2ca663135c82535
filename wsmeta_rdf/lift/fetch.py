"""Downloads, for `--fetch` alone: HTTP and HTTPS, within a budget of time, bytes and requests."""

import queue
import threading
import time
import urllib.request
from http.client import HTTPException, HTTPResponse
from urllib.parse import quote, urldefrag, urljoin

from wsmeta_rdf.errors import InputError, LimitError
from wsmeta_rdf.lift import limits
from wsmeta_rdf.model.documents import Document

_REDIRECTS = (301, 302, 303, 307, 308)
_MAX_REDIRECTS = 10
_HEADERS = {"User-Agent": "wsmeta", "Accept": "application/rdf+xml, text/turtle, application/xml, */*;q=0.8"}
_BY_HAND = "download it and give the file"


def fetch_document(url: str) -> Document:
    """Download one document. Its location is where the redirects ended."""
    return Fetcher().get(url)


class Fetcher:
    """Downloads that share one budget."""

    def __init__(self) -> None:
        self._requests = limits.MAX_FETCHES
        self._bytes = limits.MAX_FETCH_BYTES
        self._seconds = limits.MAX_FETCH_SECONDS

    def get(self, url: str) -> Document:
        if self._requests <= 0:
            raise LimitError(f"more than {limits.MAX_FETCHES} downloads for one source; {_BY_HAND}")
        self._requests -= 1
        deadline = time.monotonic() + self._seconds
        outcome: queue.SimpleQueue[Document | Exception] = queue.SimpleQueue()

        def work() -> None:
            try:
                outcome.put(self._follow(url, deadline))
            except Exception as error:
                outcome.put(error)

        # A thread, because a socket's timeout covers neither a name lookup nor headers that trickle in.
        threading.Thread(target=work, daemon=True).start()
        try:
            result = outcome.get(timeout=max(self._seconds, 0))
            if isinstance(result, Exception):
                raise result
        except (queue.Empty, OSError, HTTPException, ValueError) as error:
            if time.monotonic() >= deadline:
                raise LimitError(f"downloads took over {limits.MAX_FETCH_SECONDS:g} s; {_BY_HAND}") from None
            raise InputError(f"the download failed ({getattr(error, 'reason', error)}); {_BY_HAND}") from None
        finally:
            self._seconds = deadline - time.monotonic()
        return result

    def _follow(self, url: str, deadline: float) -> Document:
        # Not urllib's default opener: that also reads file: and ftp:, and any length of a redirect's body.
        opener = urllib.request.OpenerDirector()
        for handler in (urllib.request.ProxyHandler, urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
            opener.add_handler(handler())
        for _ in range(_MAX_REDIRECTS):
            if not url.lower().startswith(("http://", "https://")):
                raise InputError(f"only http and https addresses are fetched; {_BY_HAND}")
            url = urldefrag(url).url
            request = urllib.request.Request(quote(url, safe="%/:=&?~+!$,;'@()*[]"), headers=_HEADERS)
            with opener.open(request, timeout=_left(deadline)) as response:
                if response.status in _REDIRECTS and "Location" in response.headers:
                    url = urljoin(url, response.headers["Location"])
                elif response.status == 200:
                    return Document(url, self._body(response, deadline))
                else:
                    raise InputError(f"the server answered {response.status}; check the address")
        raise InputError(f"more than {_MAX_REDIRECTS} redirects; check the address")

    def _body(self, response: HTTPResponse, deadline: float) -> bytes:
        chunks = []
        while _left(deadline) and (chunk := response.read1(2**16)):
            self._bytes -= len(chunk)
            if self._bytes < 0:
                raise LimitError(f"downloads came to over {limits.MAX_FETCH_BYTES >> 20} MB; {_BY_HAND}")
            chunks.append(chunk)
        if response.length:
            raise HTTPException("the server stopped before the end")
        return b"".join(chunks)


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds
