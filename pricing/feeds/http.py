"""HTTP for one feed: on its own host only, politely, within limits, and without showing its key."""

import contextlib
import datetime
import email.utils
import logging
import re
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote, quote_plus, urljoin, urlsplit

import requests

from pricing.feeds.fields import FeedError, NotFound, parse_json

_RETRIED = (408, 429, 500, 502, 503, 504)
_REDIRECTS = (301, 302, 303, 307, 308)
_SHORTEST_SECRET = 6  # Blanking anything shorter would garble the prices.


@dataclass(frozen=True, slots=True)
class Limits:
    """What one feed may take."""

    silence_s: float = 15
    total_s: float = 180
    reply_bytes: int = 32_000_000
    pages: int = 60
    attempts: int = 4
    backoff_s: float = 0.5  # doubles with each attempt
    longest_wait_s: float = 65  # Rate limits are mostly by the minute.

    def times(self, size: int) -> "Limits":
        return replace(self, total_s=self.total_s * size, pages=self.pages * size)


class _Passing(FeedError):
    """A fault that another attempt may not meet."""

    def __init__(self, message: str, wait_s: float = 0, *, silent: bool = False) -> None:
        super().__init__(message)
        self.wait_s, self.silent = wait_s, silent


class _Throttled(_Passing):
    """The host says that it gets too many calls."""


def _without_queries(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"\?[^\s\"]+", "?[query]", record.getMessage()), ()
    return True


# The HTTP library logs URLs, and some feeds take their key in the query.
for _name in ("urllib3.connection", "urllib3.connectionpool"):
    logging.getLogger(_name).addFilter(_without_queries)


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """`Client` follows redirects itself; requests would read their bodies without a limit."""


def origin_of(url: str) -> tuple[str, str | None, int]:
    """Scheme, host and port, so that `host:443` equals `host`. Raises `ValueError` for a malformed URL."""
    parts = urlsplit(url)
    # The HTTP library ends the host at a backslash, and this parser does not.
    if "\\" in parts.netloc or parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("not an http or https address")
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)


class Client:
    """`base_url` stands in for `origin`, the feed's real scheme and host. `rate` is calls per seconds."""

    def __init__(
        self,
        origin: str,
        base_url: str,
        limits: Limits,
        *,
        key: str = "",
        rate: tuple[int, float] = (5, 1),
        on_event: Callable[[str], None] = lambda event: None,
    ) -> None:
        self.key = key
        self._origin, self._base_url = origin, base_url.rstrip("/")
        self._limits, self._rate, self._on_event = limits, rate, on_event
        self._deadline = time.monotonic() + limits.total_s
        self._sent_at: list[float] = []
        self._pages = 0
        self._unreachable = ""
        self._secrets = {key, quote(key), quote_plus(key)} if len(key) >= _SHORTEST_SECRET else set()
        self._session = _Session()
        self._session.headers["User-Agent"] = "costcalc"
        self._session.auth = lambda request: request  # Or a .netrc entry would replace the feed's key.

    def close(self) -> None:
        self._session.close()

    def get(self, path: str) -> bytes:
        return self._page(self._base_url + path)

    def json(
        self,
        path: str,
        params: Mapping[str, Any] | None = None,
        *,
        post: Any = None,
        form: Mapping[str, str] | None = None,
        bearer: bool = False,
        headers: Mapping[str, str] | None = None,
    ) -> Any:
        headers = {"Authorization": f"Bearer {self.key}"} if bearer else headers
        url = self._base_url + path
        return parse_json(self._page(url, params=params, json=post, data=form, headers=headers))

    def follow(self, link: str) -> Any:
        """The JSON behind a next-page link."""
        return parse_json(self._page(self._on_own_host(self._base_url + "/", link)))

    def _on_own_host(self, current: str, link: str) -> str:
        with contextlib.suppress(ValueError):
            url = urljoin(current, link)
            if origin_of(url) == origin_of(self._base_url):
                return url
            if origin_of(url) == origin_of(self._origin):  # A mirror passes on the real feed's links.
                parts = urlsplit(url)
                return f"{self._base_url}/{parts.path.lstrip('/')}?{parts.query}"
        raise FeedError("the reply links to another host, which is not followed")

    def _page(self, url: str, **request: Any) -> bytes:
        if self._unreachable:
            raise FeedError(self._unreachable)
        if self._pages >= self._limits.pages:
            raise FeedError(f"it goes on for more than {self._limits.pages} pages")
        self._pages += 1
        self._on_event(f"page {self._pages}")
        body = self._with_retries(url, request)
        for secret in self._secrets:  # Some feeds echo the request.
            body = body.replace(secret.encode(errors="replace"), b"[key]")
        return body

    def _with_retries(self, url: str, request: dict[str, Any]) -> bytes:
        attempt = 0
        while True:
            attempt += 1
            try:
                return self._once(url, request)
            except _Passing as fault:
                # Silence is slow to find out, so it gets one more chance and no more.
                if attempt >= (2 if fault.silent else self._limits.attempts):
                    message = f"{fault} ({attempt} attempts)"
                    self._unreachable = message if fault.silent else ""
                    raise FeedError(message) from None
                if fault.wait_s > self._limits.longest_wait_s:
                    self._unreachable = f"{fault}, and asks to wait {fault.wait_s:,.0f} s; try again later"
                    raise FeedError(self._unreachable) from None
                wait_s = self._pause_s(fault, attempt)
                self._on_event(f"{fault}; trying again in {wait_s:.2g} s")
                self._wait(wait_s)

    def _pause_s(self, fault: _Passing, attempt: int) -> float:
        first_s = self._limits.backoff_s
        if isinstance(fault, _Throttled) and not fault.wait_s:  # A limit by the minute outlasts short pauses.
            calls, period_s = self._rate
            first_s = max(first_s, period_s / calls)
        return max(fault.wait_s, first_s * 2.0 ** (attempt - 1))

    def _wait(self, seconds: float) -> None:
        if time.monotonic() + seconds > self._deadline:
            raise FeedError(f"it takes more than {self._limits.total_s:g} s")
        time.sleep(seconds)

    def _keep_to_rate(self) -> None:
        calls, period_s = self._rate
        due = self._sent_at[-calls] + period_s if len(self._sent_at) >= calls else 0
        self._wait(max(0, due - time.monotonic()))
        self._sent_at.append(time.monotonic())

    def _once(self, url: str, request: dict[str, Any]) -> bytes:
        method = "GET" if request.get("json") is None and request.get("data") is None else "POST"
        for _ in range(4):
            self._keep_to_rate()
            with (
                self._plain_errors(),
                self._session.request(
                    method, url, stream=True, timeout=self._limits.silence_s, **request
                ) as reply,
            ):
                if reply.status_code not in _REDIRECTS:
                    self._check_status(reply)
                    return self._body(reply)
                url = self._on_own_host(url, reply.headers.get("Location", ""))
                request = request | {"params": None}
        raise FeedError("it redirects in circles")

    @contextlib.contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """The library's own messages quote the URL and headers."""
        try:
            yield
        except requests.exceptions.SSLError:
            raise FeedError("no trusted TLS connection could be made") from None
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise _Passing("the reply was cut off") from None
        except (requests.Timeout, requests.ConnectionError) as error:
            if isinstance(error, requests.Timeout) or "timed out" in str(error):
                raise _Passing(
                    f"timed out after {self._limits.silence_s:g} s of silence", silent=True
                ) from None
            raise _Passing("the connection failed") from None
        except (requests.RequestException, ValueError):
            raise FeedError("the request could not be made; check the address and the key") from None

    def _check_status(self, reply: requests.Response) -> None:
        status = reply.status_code
        if status in _RETRIED:
            fault = _Throttled if status == 429 else _Passing
            raise fault(f"it answered HTTP {status}", _retry_after_s(reply.headers.get("Retry-After", "")))
        if status == 404:
            raise NotFound("it answered HTTP 404")
        if status != 200:
            hint = "; check the key" if self.key and status in (401, 403) else ""
            raise FeedError(f"it answered HTTP {status}{hint}")

    def _body(self, reply: requests.Response) -> bytes:
        most = self._limits.reply_bytes
        body = bytearray()
        for chunk in reply.iter_content(65536):
            body += chunk
            self._wait(0)
            if len(body) > most:
                break
        if len(body) <= most and body.startswith(b"\x1f\x8b"):  # Stored gzip, sent without saying so.
            body = _gunzipped(body, most + 1)
        if len(body) > most:
            raise FeedError(f"the reply is larger than {most:,} bytes")
        return bytes(body)


def _gunzipped(body: bytearray, most_bytes: int) -> bytearray:
    stream = zlib.decompressobj(wbits=31)
    with contextlib.suppress(zlib.error):
        plain = stream.decompress(body, most_bytes)
        if stream.eof or len(plain) == most_bytes:
            return bytearray(plain)
    raise _Passing("the reply was cut off")


def _retry_after_s(header: str) -> float:
    """Retry-After holds either seconds or a date."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(header))
    with contextlib.suppress(ValueError, TypeError, OverflowError):
        when = email.utils.parsedate_to_datetime(header)
        return max(0.0, (when - datetime.datetime.now(datetime.UTC)).total_seconds())
    return 0
