"""Uses the pages as web/pages/app.js does: with an address, a memory, slots and nested panels, but no browser."""

import base64
import json

from svmviz.course.presets import DEFAULT, preset
from svmviz.live.pages import PAGES
from svmviz.live.session import Session
from svmviz.scene import from_dict, to_dict

_CLOSED = ("dialog",)


class Visitor:
    def __init__(self, page, scene=None, memory=None, language="en", listening="localhost", fields=None, **query):
        self.session = Session(listening)
        self.page, self.query, self.language, self.fields = page, query, language, fields or {}
        self.memory = dict(memory or {})
        self.slots = {"main": to_dict(scene or preset(DEFAULT))}
        self.locals, self.opened = {}, set()
        self.said, self.download = "", None
        self.draw()

    def _ask(self, kind, panel, **more):
        beginnings = tuple(panel["remembers"])
        message = {
            "kind": kind,
            "language": self.language,
            "scene": self.slots[panel["slot"]],
            "names": panel["names"],
            "local": self.locals.get(panel["key"], {}),
            "page": self.page,
            "query": panel["query"],
            "memory": {name: fact for name, fact in self.memory.items() if name.startswith(beginnings)},
        }
        return json.loads(self.session.handle(json.loads(json.dumps(message | self.fields | more))))

    def draw(self):
        """Until nothing changes any more."""
        for _round in range(5):
            before = self.page, self.query, dict(self.memory)
            self.controls = []
            remembers = PAGES[self.page].remembers
            self._show({"names": [f"{self.page}.page"], "query": self.query, "remembers": remembers}, "main")
            for control in self.controls:
                if control["kind"] == "effect":
                    self._carry_out(control["value"])
            if before == (self.page, self.query, self.memory):
                return self
        raise AssertionError("The page keeps changing.")

    def _show(self, panel, slot):
        if start := panel.get("start"):
            slot = start["slot"]
            self.slots.setdefault(slot, start["scene"])
        panel = panel | {"slot": slot, "key": str((panel["names"], panel.get("of")))}
        reply = self._ask("controls", panel)
        assert "error" not in reply, reply
        self._collect(reply["controls"], panel)

    def _collect(self, controls, panel):
        for control in controls:
            self.controls.append(control | {"panel": panel})
            if control["kind"] == "panel":
                self._show(control, panel["slot"])
            elif control["kind"] not in _CLOSED or control["name"] in self.opened:
                self._collect(control.get("controls", []), panel)

    def _carry_out(self, effects):
        if start := effects.get("forget"):
            self.memory = {name: fact for name, fact in self.memory.items() if not name.startswith(start)}
            self.slots = {name: scene for name, scene in self.slots.items() if not name.startswith(start)}
        self.memory = {
            name: fact for name, fact in (self.memory | effects.get("remember", {})).items() if fact is not None
        }
        if go := effects.get("go"):
            self.page, self.query = go["page"], go["query"]
        if file := effects.get("download"):
            self.download = file["name"], base64.b64decode(file["base64"])

    def all(self, name=None, kind=None):
        return [each for each in self.controls if name in (None, each["name"]) and kind in (None, each["kind"])]

    def __getitem__(self, name):
        """The innermost control of this name."""
        found = self.all(name)
        assert found, f"no {name} among {[each['name'] for each in self.controls]}"
        return found[-1]

    def open(self, dialog):
        self.opened.add(dialog)
        return self.draw()

    def use(self, name, value=None):
        control = self[name]
        panel = control["panel"]
        local = self.locals.setdefault(panel["key"], {})
        if "go" in control:
            self._carry_out(control)
        elif control.get("local"):
            local[name] = value
        else:
            reply = self._ask("edit", panel, name=name, of=control.get("of"), value=value)
            self.said = reply.get("error", reply.get("note", ""))
            self.slots[panel["slot"]] |= reply.get("changes", {})
            local |= reply.get("local", {})
            self._carry_out(reply)
        return self.draw()

    def click(self, *names):
        for name in names:
            self.use(name)
        return self

    def upload(self, name, file_name, data):
        return self.use(name, {"name": file_name, "base64": base64.b64encode(data).decode()})

    @property
    def stage(self):
        return self["stage"]["stage"]

    @property
    def scene(self):
        """The one on the stage."""
        return from_dict(self.slots[self["stage"]["panel"]["slot"]])

    @scene.setter
    def scene(self, new):
        self.slots[self["stage"]["panel"]["slot"]] = to_dict(new)
        self.draw()

    @property
    def text(self):
        pieces = []
        for control in self.controls:
            pieces.append(control["label"])
            if control["kind"] == "prose":
                pieces.append("".join(span["text"] for span in control["value"]))
            elif control["kind"] == "data-table":
                pieces += [cell["text"] for row in control["value"] for cell in row]
        return " ".join(pieces).replace("\N{NO-BREAK SPACE}", " ")
