"""The names under which the server answers, and the links that it gives out."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno

from noughts.rules import InvalidOptionError
from noughts.text import brief

LOOPBACK = ("localhost", "127.0.0.1", "::1")
ONLY_HERE = (
    "This link works only on the computer that runs Noughts. For another device on the same "
    "network, stop the server and start it again with --lan."
)
ANOTHER_ADDRESS = (
    "Your seat is at {origin}, so come back to this game by My games, and not by its link. "
    "Next time, open Noughts at {shared}."
)
_HOST = re.compile(r"([\w.-]{1,253}|\[[\w:.]{2,45}\])(:\d{1,5})?")


@dataclass(frozen=True)
class Addresses:
    """`shared` is where other devices find us: the public URL, or our address on the network."""

    shared: str | None = None
    is_on_lan: bool = False

    def allows_host(self, host: str) -> bool:
        """Whether a Host header names us. A stranger's name that points here does not."""
        try:
            name = (_HOST.fullmatch(host) and urlsplit(f"//{host}").hostname) or ""
            if name in LOOPBACK or (self.shared and name == urlsplit(self.shared).hostname):
                return True
            own = socket.gethostname().lower()
            return self.is_on_lan and bool(
                name in (own, f"{own}.local") or ipaddress.ip_address(name)
            )
        except ValueError:
            return False

    def allows_origin(self, origin: str, host: str) -> bool:
        """Whether a page from `origin` is our own."""
        return origin in (f"http://{host}", f"https://{host}", self.shared)

    def sockets(self, host: str) -> list[str]:
        """Where a page that was asked for under one of our names may open its socket.

        A proxy may have replaced the name that the browser used, so the shared one is given too.
        """
        own = [] if host.startswith("[") else [f"ws://{host}", f"wss://{host}"]  # CSP has no IPv6
        shared = [self.shared.replace("http", "ws", 1)] if self.shared else []
        return list(dict.fromkeys(own + shared))

    def invitation(self, table: str, origin: str) -> dict[str, str]:
        """A table's link and its QR code, with a warning if it will let someone down."""
        link = f"{self.shared or origin}/game/{table}"
        code = segno.make(link, micro=False, mask=0).svg_data_uri(light="#fff", omitsize=True)
        warning = "" if self.shared else ONLY_HERE
        if self.shared and origin != self.shared:  # to a browser, that is another site
            warning = ANOTHER_ADDRESS.format(origin=origin, shared=self.shared)
        return {"link": link, "code": code, "warning": warning}


def checked_url(url: str) -> str:
    """A public URL as browsers give it in an Origin header.

    >>> checked_url("HTTPS://Games.example.org:443/")
    'https://games.example.org'
    """
    try:
        parts = urlsplit(url.strip().lower())
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and is_bare and parts.port != 0:
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"
    except ValueError:
        pass
    raise InvalidOptionError(
        f"The public URL is like https://games.example.org, with no path; not {brief(url)}."
    )


def lan_address() -> str:
    """This computer's address on its network. Asking for a route sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # an address that is reserved for examples
            return str(probe.getsockname()[0])
    except OSError:
        raise InvalidOptionError(
            "--lan found no network with a router. If this computer is on one that has none, give "
            "its address too, as in --public-url http://192.168.0.5:8333."
        ) from None
