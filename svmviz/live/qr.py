"""The addresses by which others can open the app, and a QR code that leads there."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

import segno

from svmviz.errors import SvmVizError
from svmviz.files import to_link
from svmviz.i18n import _
from svmviz.live.launch import launch
from svmviz.scene import Scene

# Beyond this many characters the squares are too small for a phone in a lecture hall.
_LONGEST = 1400
# Adapters that are named so lead to containers, virtual machines and tunnels, and seldom to the room.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "tailscale")


def qr_code(link: str) -> list[str]:
    """Return the rows of a link's QR code as text, with 1 for a dark square."""
    if len(link.encode()) > _LONGEST:
        raise SvmVizError(_("This scene is too large for a QR code. Share its link or file, or use fewer points."))
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix]


def invitation(page: str, scene: Scene | None, choice: int, listening: str | None) -> dict[str, Any]:
    """Return the QR code for present mode, or the reason why there is none.

    It leads to the page's address number `choice`, with the scene added if one is given.
    """
    try:
        found = addresses(page, listening)
        link = found[min(choice, len(found) - 1)]
        if scene:
            link += f"?scene={to_link(scene)}"
        rows = qr_code(link)
    except SvmVizError as refusal:
        return {"rows": [], "addresses": [], "refusal": str(refusal)}
    return {"rows": rows, "addresses": [address.partition("?")[0] for address in found], "refusal": ""}


def addresses(page: str, listening: str | None) -> list[str]:
    """Return the page's addresses for other devices, the likeliest first. The server listens on `listening`."""
    try:
        parts = urlsplit(page)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        raise SvmVizError(_("This is not an address that the app can be opened by.")) from None
    if not (is_loopback(parts.hostname or "") or is_wildcard(parts.hostname)):
        return [page]
    if launch.static:
        raise SvmVizError(
            _(
                "Only this computer can reach this address. "
                "Upload the site to a web host, and the link and QR code will work for others."
            )
        )
    if is_loopback(listening or ""):
        raise SvmVizError(
            _(
                "Only this computer can reach the app, so a link or QR code would not work for others. "
                "Restart it with: svmviz --host 0.0.0.0"
            )
        )
    hosts = own_hosts() if is_wildcard(listening) else [str(listening)]
    if not hosts:
        raise SvmVizError(
            _("This computer is on no network. Join the classroom's network, so that others can open the link.")
        )
    return [parts._replace(netloc=f"{host}{port}").geturl() for host in hosts]


def own_hosts() -> list[str]:
    """Return this computer's addresses on its networks, those of real adapters first.

    They are read from the adapters, since the computer's name may resolve to 127.0.1.1.
    """
    import psutil  # The static site does not have it, and never gets here.

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for adapter, entries in psutil.net_if_addrs().items():
        is_virtual = adapter.lower().startswith(_VIRTUAL)
        for entry in entries:
            if adapter in working and entry.family == socket.AF_INET:
                found.append((is_virtual, ipaddress.ip_address(entry.address)))
    return [str(host) for _virtual, host in sorted(found) if not (host.is_loopback or host.is_link_local)]


def is_wildcard(host: str | None) -> bool:
    return host in (None, "", "0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
