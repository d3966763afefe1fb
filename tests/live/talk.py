"""Speaks to a session as the browser does."""

import json

from svmviz.live.session import Session
from svmviz.scene import from_dict, to_dict


def send(kind, scene, session=None, **fields):
    message = {"id": 7, "kind": kind, "scene": to_dict(scene), **fields}
    reply = json.loads((session or Session()).handle(json.loads(json.dumps(message))))
    assert reply["id"] == 7
    return reply


def frame(scene, session=None, **display):
    return send("frame", scene, session, display={"side": 300} | display)["frame"]


def controls(scene, *names, **fields):
    """Every control, also those inside others."""
    found = send("controls", scene, names=names, **fields)["controls"]
    for each in found:
        found += each.get("controls", [])
    return found


def change(scene, panel, name, value=None, of=None, **fields):
    """The reply to one control's change."""
    return send("edit", scene, names=[panel], name=name, value=value, of=of, **fields)


def edited(scene, *arguments, **fields):
    return from_dict(to_dict(scene) | change(scene, *arguments, **fields)["changes"])
