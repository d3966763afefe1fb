"""A QR code that lets the class open what the lecturer is showing."""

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


def qr_code(address: str, scene: Scene | None, listening: str | None) -> dict[str, Any]:
    """Rows of the code as text, 1 for dark; or no rows and the reason."""
    try:
        link = reachable(address, listening) + (f"?scene={to_link(scene)}" if scene else "")
        if len(link.encode()) > _LONGEST:
            raise SvmVizError(_("This scene is too large for a QR code. Share its link or file, or use fewer points."))
    except SvmVizError as refusal:
        return {"rows": [], "text": str(refusal)}
    rows = ["".join(map(str, row)) for row in segno.make_qr(link, error="l").matrix]
    return {"rows": rows, "text": link.partition("?")[0]}


def reachable(address: str, listening: str | None) -> str:
    """The address as another device would write it, given the one that the server listens on."""
    try:
        parts = urlsplit(address)
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        raise SvmVizError(_("This is not an address that the app can be opened by.")) from None
    if not _only_here(parts.hostname or ""):
        return address
    if _only_here(listening or "0.0.0.0", wildcard=False):
        raise SvmVizError(
            _(
                "Only this computer can reach the app, so a link or QR code would not work for others. "
                "Restart it with: svmviz --host 0.0.0.0"
            )
        )
    try:
        own = next(found for found in socket.gethostbyname_ex(socket.gethostname())[2] if not _only_here(found))
    except (OSError, StopIteration):
        raise SvmVizError(
            _("Open the app by this computer's network address instead of localhost, and others can follow.")
        ) from None
    return parts._replace(netloc=own + port).geturl()


def _only_here(host: str, wildcard: bool = True) -> bool:
    """`wildcard` is the answer for 0.0.0.0, which a server listens on for all but a browser finds only here."""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return wildcard if number.is_unspecified else number.is_loopback
