"""The Share dialog: the scene as a link, an iframe, a QR code and a file, and its points as CSV."""

import html
from collections.abc import Iterator
from urllib.parse import urlencode

import segno

from svmviz.errors import SvmVizError
from svmviz.files import points_csv, scene_json, to_link
from svmviz.i18n import _
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, control, group, words
from svmviz.live.launch import launch
from svmviz.live.pages.content import listing, notice, prose
from svmviz.live.qr import addresses, qr_code
from svmviz.scene import Scene

_IFRAME = (
    '<iframe src="{address}" title="{title}" width="100%" height="700" style="border: 0" allowfullscreen></iframe>'
)
_QUIET_ZONE = 4  # white squares around a QR code
_QR_PIXELS = 300


def _dialog(context: Context) -> Iterator[Control]:
    """Yield the Share dialog: the scene's links, or why it has none, and its files."""
    scene = context.shown_scene
    try:
        token = to_link(scene)
    except SvmVizError as refusal:
        yield notice(str(refusal), "warning")
    else:
        yield from _links(context, token)
    yield from _files(scene)


def _links(context: Context, token: str) -> Iterator[Control]:
    """Yield the link, the iframe's code and the QR code. `token` is the whole scene, packed for an address."""
    unreachable = ""
    try:
        roots = addresses(context.root, context.listening)
    except SvmVizError as refusal:  # the links still work on this computer
        roots = [context.root]
        unreachable = str(refusal)
    root = context.local["address"] if context.local.get("address") in roots else roots[0]
    if len(roots) > 1:
        options = {address: address for address in roots}
        yield control(
            "select", "address", _("The address on the classroom's network"), root, options=options, local=True
        )

    view = {"view": context.query["view"]} if "view" in context.query else {}
    link = f"{root}{_path(context.page)}?{urlencode(view | {'scene': token})}"
    yield prose(_("This link holds the whole scene. Nothing is stored on the server."), "about-link")
    yield listing(link, "link", _("Link"), _("Copy link"), testid="link")

    embedded = f"{root}{_path('embed')}?scene={token}"
    frame = _IFRAME.format(address=html.escape(embedded), title=html.escape(context.scene.title or "svmviz"))
    yield prose(_("For a course page or web slides: the live plane alone, as an iframe."), "about-iframe")
    yield listing(frame, "iframe", _("The iframe's code"), _("Copy code"), testid="iframe")
    yield notice(unreachable) if unreachable else _qr_code(embedded)


def _path(page: str) -> str:
    """Return the part of a page's address that follows the first page's."""
    if page == "playground":
        return ""
    return f"{page}/" if launch.static else page


def _qr_code(link: str) -> Control:
    """Return the link's QR code as an image, or a notice if the link is too long for one."""
    try:
        side = len(qr_code(link)) + 2 * _QUIET_ZONE
    except SvmVizError as refusal:
        return notice(str(refusal))
    scale = round(_QR_PIXELS / side)  # whole pixels keep the squares sharp
    image = segno.make_qr(link, error="l").png_data_uri(scale=scale, border=_QUIET_ZONE)
    return control("image", "qr", _("QR code"), image)


def _files(scene: Scene) -> Iterator[Control]:
    """Yield the buttons that download the scene as JSON, and its points as CSV."""

    def scene_file() -> Outcome:
        return Outcome(download=File("scene.json", scene_json(scene).encode()))

    def table() -> Outcome:
        return Outcome(download=File("points.csv", points_csv(scene)))

    buttons = [
        button("scene-file", _("Download the scene file"), scene_file),
        button("points-file", _("Download the points as CSV"), table),
    ]
    yield group("row", "files", buttons)
    yield words(_("The scene file keeps the points, settings and view. Open reads both kinds of file."))


PANELS = {"dialog": _dialog}
