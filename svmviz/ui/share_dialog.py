"""The Share dialog: the scene as a link, an iframe, a QR code and a file, and its points as CSV."""

import html
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.files import points_csv, scene_json, to_link
from svmviz.i18n import _
from svmviz.live.qr import addresses, qr_code
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.navigation import PAGES
from svmviz.ui.widgets import refuse

_BOX = "<p><input readonly><button></button></p>"
_IFRAME = (
    '<iframe src="{address}" title="{title}" width="100%" height="700" style="border: 0" allowfullscreen></iframe>'
)
_QUIET_ZONE = 4  # white squares around a QR code
_QR_PIXELS = 340
_HERE = Path(__file__).parent


def show() -> None:
    scene = state.shown_scene()
    try:
        token = to_link(scene)
    except SvmVizError as refusal:
        refuse(refusal)
    else:
        _links(token, scene.title)
    _files(scene)


def _links(token: str, title: str) -> None:
    root, page = _where()
    unreachable = None
    try:
        found = addresses(root, st.get_option("server.address"))
        root = st.selectbox(_("The address for the room's network"), found) if len(found) > 1 else found[0]
    except SvmVizError as refusal:  # the links still work on this computer
        unreachable = refusal
    view = {"view": st.session_state["inside-last"]} if page == "inside" else {}
    embedded = f"{root}embed?scene={token}"
    st.markdown(_("This link holds the whole scene. Nothing is stored on the server."))
    _copyable("link", f"{root}{page}?{urlencode(view | {'scene': token})}", _("Link"), _("Copy link"))
    st.markdown(_("For a course page or web slides: the live plane alone, as an iframe."))
    frame = _IFRAME.format(address=html.escape(embedded), title=html.escape(title or "svmviz"))
    _copyable("iframe", frame, _("The iframe's code"), _("Copy code"))
    try:
        if unreachable:
            raise unreachable
        _qr_code(embedded)
    except SvmVizError as refusal:
        st.container(border=True).text(str(refusal))  # as it is, since it holds a command to copy


def _where() -> tuple[str, str]:
    """The app's address as the browser has it, ending in a slash; and the page's name, "" for the first."""
    address = (st.context.url or "").rstrip("/")
    page = urlsplit(address).path.rpartition("/")[2]
    return (address.removesuffix(page), page) if page in PAGES else (f"{address}/", "")


def _copyable(name: str, text: str, label: str, copy: str) -> None:
    js, css = ((_HERE / f"share_link.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    data = {"name": name, "text": text, "label": label, "copy": copy, "copied": _("Copied")}
    st.components.v2.component("svmviz_share_link", html=_BOX, css=css, js=js)(key=f"share:{name}", data=data)


def _qr_code(link: str) -> None:
    light = np.pad([[square == "0" for square in row] for row in qr_code(link)], _QUIET_ZONE, constant_values=True)
    side = round(_QR_PIXELS / len(light))  # whole pixels keep the squares sharp
    image = np.kron(light, np.full((side, side), 255)).astype(np.uint8)
    with st.container(horizontal_alignment="center"):
        st.image(image, output_format="PNG", alt=_("QR code"))


def _files(scene: Scene) -> None:
    offers = {
        "scene.json": (_("Download the scene file"), scene_json(scene).encode(), "application/json"),
        "points.csv": (_("Download the points as CSV"), points_csv(scene), "text/csv"),
    }
    with st.container(horizontal=True):
        for name, (label, data, media_type) in offers.items():
            st.download_button(
                label, data, name, media_type, on_click="ignore", icon=":material/download:", width="stretch"
            )
    st.caption(_("The scene file keeps the points, settings and view. Open reads both kinds of file."))
