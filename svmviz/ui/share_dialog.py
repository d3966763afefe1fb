"""The Share dialog: the scene as a link, a QR code and a file, and its points as CSV."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import streamlit as st

from svmviz.errors import SvmVizError
from svmviz.files import points_csv, scene_json, to_link
from svmviz.i18n import _
from svmviz.live.qr import addresses, qr_code
from svmviz.scene import Scene
from svmviz.ui import state
from svmviz.ui.widgets import refuse

_LINK = '<p><input readonly data-testid="link"><button></button></p>'
_QUIET_ZONE = 4  # white squares around a QR code
_QR_PIXELS = 340
_HERE = Path(__file__).parent


def show() -> None:
    scene, parts = state.shown_scene(), urlsplit(st.context.url or "")
    address = parts._replace(path=parts.path or "/").geturl()
    try:
        _link(address, to_link(scene))
    except SvmVizError as refusal:
        refuse(refusal)
    else:
        _qr_code(address, scene)
    _files(scene)


def _link(address: str, token: str) -> None:
    with suppress(SvmVizError):  # the link still works on this computer, and the QR code's place says why only there
        address = addresses(address, st.get_option("server.address"))[0]
    st.markdown(_("This link holds the whole scene. Nothing is stored on the server."))
    js, css = ((_HERE / f"share_link.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    data = {"link": f"{address}?scene={token}", "label": _("Link"), "copy": _("Copy link"), "copied": _("Copied")}
    st.components.v2.component("svmviz_share_link", html=_LINK, css=css, js=js)(key="share:link", data=data)


def _qr_code(address: str, scene: Scene) -> None:
    try:
        rows = qr_code(f"{addresses(address, st.get_option('server.address'))[0]}?scene={to_link(scene)}")
    except SvmVizError as refusal:
        st.container(border=True).text(str(refusal))  # as it is, since it holds a command to copy
        return
    light = np.pad([[square == "0" for square in row] for row in rows], _QUIET_ZONE, constant_values=True)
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
