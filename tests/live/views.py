"""A panel as the browser keeps it. Each request goes to a new Session, as if to another worker process."""

from svmviz.scene import from_dict, to_dict
from tests.live.talk import controls, send


class Shown:
    def __init__(self, name, scene, finish=True, **fields):
        self.name, self.scene, self.finish = name, scene, finish
        self.fields = {"width": 1040, "height": 600} | fields
        self.local = {}
        self.ask()

    def ask(self):
        """With `finish`, send the results of long work back until it is done or has stopped."""
        while True:
            self.controls = controls(self.scene, self.name, local=self.local, **self.fields)
            work = self.find("work")
            if not work or self.local.get("work") == work["value"]:
                return self
            self.local["work"] = work["value"]
            if not self.finish:
                return self

    def find(self, name, kind=None):
        return next((c for c in self.controls if c["name"] == name and kind in (None, c["kind"])), None)

    def set(self, name, value):
        self.local[name] = value
        return self.ask()

    def use(self, name, value=None):
        assert self.find(name), name
        fields = self.fields | {"names": [self.name], "local": self.local, "name": name, "value": value}
        self.reply = send("edit", self.scene, of=self.find(name).get("of"), **fields)
        self.scene = from_dict(to_dict(self.scene) | self.reply.get("changes", {}))
        self.local |= self.reply.get("local", {})
        return self.ask()

    def inner(self, name, **fields):
        """The nested panel of this name."""
        nested = self.find(name, "panel")
        scene = from_dict(nested["start"]["scene"]) if nested["start"] else self.scene
        return Shown(name, scene, **self.fields | {"query": nested["query"]} | fields)

    def text(self, name=None):
        """All the words, or those of one control."""
        chosen = [c for c in self.controls if name in (None, c["name"])]
        prose = ["".join(span["text"] for span in c["value"]) for c in chosen if c["kind"] == "prose"]
        return " ".join(prose + [c["label"] for c in chosen if c["kind"] in ("words", "button", "meter")])

    def columns(self, name):
        table = self.find(name, "data-table")
        return {heading: [row[i]["text"] for row in table["value"]] for i, heading in enumerate(table["headings"])}

    def figures(self, name):
        return self.find(name, "chart")["figures"]


def view(name, scene, **fields):
    """A view as it is on the page Inside."""
    return Shown(f"views.{name}", scene, query={"full": True}, **fields)
