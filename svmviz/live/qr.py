"""The addresses by which others can open the app, and a QR code that leads there."""

import ipaddress
import socket
from typing import Any
from urllib.parse import urlsplit

import segno

from svmviz.errors import SvmVizError
from svmviz.files import to_link
from svmviz.i18n import _
from svmviz.scene import Scene

# Beyond this many characters the squares are too small for a phone in a lecture hall.
_LONGEST = 1400
# Adapters that are named so lead to containers, virtual machines and tunnels, and seldom to the room.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "tailscale")


def qr_code(link: str) -> list[str]:
    """Its rows as text, 1 for dark."""
    if len(link.encode()) > _LONGEST:
        raise SvmVizError(_("This scene is too large for a QR code. Share its link or file, or use fewer points."))
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix]


def invitation(page: str, scene: Scene | None, choice: int, listening: str | None) -> dict[str, Any]:
    """For present mode: the code for one of the page's addresses, with the scene added; or the reason for none."""
    try:
        found = addresses(page, listening)
        rows = qr_code(found[min(choice, len(found) - 1)] + (f"?scene={to_link(scene)}" if scene else ""))
    except SvmVizError as refusal:
        return {"rows": [], "addresses": [], "refusal": str(refusal)}
    return {"rows": rows, "addresses": [address.partition("?")[0] for address in found], "refusal": ""}


def addresses(page: str, listening: str | None) -> list[str]:
    """A page's address as other devices would write it, the likeliest first. `listening` is the server's own."""
    try:
        parts = urlsplit(page)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        raise SvmVizError(_("This is not an address that the app can be opened by.")) from None
    if not (is_loopback(parts.hostname or "") or is_wildcard(parts.hostname)):
        return [page]
    if is_loopback(listening or ""):
        raise SvmVizError(
            _(
                "Only this computer can reach the app, so a link or QR code would not work for others. "
                "Restart it with: svmviz --host 0.0.0.0"
            )
        )
    if not (hosts := own_hosts() if is_wildcard(listening) else [listening]):
        raise SvmVizError(_("This computer is on no network. Join the room's, and others can follow."))
    return [parts._replace(netloc=f"{host}{port}").geturl() for host in hosts]


def own_hosts() -> list[str]:
    """From the adapters themselves: the computer's name may well resolve to 127.0.1.1."""
    import psutil  # The static site does not have it, and never gets here.

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(each.address))
        for name, own in psutil.net_if_addrs().items()
        for each in own
        if name in working and each.family == socket.AF_INET
    ]
    return [str(host) for _virtual, host in sorted(found) if not (host.is_loopback or host.is_link_local)]


def is_wildcard(host: str | None) -> bool:
    return host in (None, "", "0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
