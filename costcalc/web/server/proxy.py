"""Links behind a reverse proxy: `X-Forwarded-Proto`, `-Host` and `-Prefix`, from trusted addresses only."""

import functools
import ipaddress
import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_WORDS = {"": "127.0.0.0/8,::1", "*": "0.0.0.0/0,::/0", "none": ""}
# A proxy may pass on a header that it does not set itself, so even a trusted one's are checked.
_SANE = {
    "HTTP_X_FORWARDED_PROTO": re.compile(r"https?"),
    "HTTP_X_FORWARDED_HOST": re.compile(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?", re.ASCII),
    "HTTP_X_FORWARDED_PREFIX": re.compile(r"(/[\w.~@+-]+)+", re.ASCII),
}


def trusted_proxies() -> list[Network]:
    """Raises `ValueError` for a bad setting."""
    text = os.environ.get("COSTCALC_TRUSTED_PROXIES", "").strip()
    parts = _WORDS.get(text.lower(), text).replace(",", " ").split()
    try:
        return [ipaddress.ip_network(part, strict=False) for part in parts]
    except ValueError:
        raise ValueError(
            f"COSTCALC_TRUSTED_PROXIES is {text!r}. "
            "Set it to addresses or networks, such as 10.0.0.0/8,192.168.1.5, or to * or none."
        ) from None


def behind_proxy(inner: WSGIApplication) -> WSGIApplication:
    networks, forwarded = trusted_proxies(), ProxyFix(inner, x_for=0, x_proto=1, x_host=1, x_prefix=1)

    @functools.lru_cache(maxsize=256)
    def is_trusted(peer: str) -> bool:
        try:
            address = ipaddress.ip_address(peer.removeprefix("::ffff:"))
        except ValueError:
            return False
        return any(address in network for network in networks)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        present = [name for name in _SANE if name in environ]
        if not present or not is_trusted(environ.get("REMOTE_ADDR", "")):
            return inner(environ, start_response)
        for name in present:
            nearest = environ.pop(name).rpartition(",")[2].strip().rstrip("/")
            if _SANE[name].fullmatch(nearest):
                environ[name] = nearest
        return forwarded(environ, start_response)

    return answer
