"""Inside the machine: one view of the scene at a time. A view's name is its address, as in /inside?view=gram."""

from collections.abc import Iterator

from svmviz.i18n import N_, _
from svmviz.live.controls.kinds import Address, Context, Control, Outcome, control, group
from svmviz.live.pages.content import prose
from svmviz.live.pages.export import FACTS
from svmviz.live.pages.structure import digest, panel, remembering, slot, stage, with_sidebar
from svmviz.live.pages.views import VIEWS, InsideView, beat
from svmviz.live.pages.views.subject import Subject, is_wide, with_subject
from svmviz.multiclass.plan import machine_names
from svmviz.scene import Scene

_BEAT = InsideView(
    N_("Beat the SVM"),
    N_("Drag the two handles until the empty street around your line is as wide as you can make it."),
    beat.show,
)
# The game comes third in the menu. It is not among the views, because it cannot stand beside a lesson.
MENU = {"formulas": VIEWS["formulas"], "points": VIEWS["points"], "beat": _BEAT} | VIEWS
_VIEWS_WITH_A_STAGE = ("formulas", "beat", "network")  # A stage has a Present button of its own.

NETWORK_SLOT = "inside:network"
_LAST_VIEW = "tab:inside:view"
_NETWORK_PROBE = "tab:inside:probe"
_FULL = {"full": True}
_FORMULA_LAYERS = ["points", "boundaries", "labels", "regions", "margins", "support", "width", "legend"]
_NETWORK_LAYERS = ["points", "boundaries", "regions", "support", "probes", "legend"]


def _page(context: Context) -> Iterator[Control]:
    """Yield the menu and the chosen view. Nothing here trains, so the page's frame is there at once."""
    name = _chosen_view(context)
    parts = [_menu(context, name), _header(name), _body(context, name)]
    view = group("presentable", "inside", parts, _(MENU[name].title), disabled=name in _VIEWS_WITH_A_STAGE)
    content = [view, remembering({_LAST_VIEW: name})]
    yield with_sidebar(context._replace(query={**context.query, "view": name}), content)


def _chosen_view(context: Context) -> str:
    """Return the name of the view to show.

    The address decides. Without a view in it, the page opens where it was left.
    """
    wanted = context.query.get("view", context.memory.get(_LAST_VIEW))
    return str(wanted) if str(wanted) in MENU else next(iter(MENU))


def _menu(context: Context, chosen: str) -> Control:
    """Return the menu of views: a row of buttons, or a drop-down list on a phone."""

    def go(name: str) -> Outcome:
        return Outcome(go=Address("inside", {"view": name}))

    options = {name: _(view.title) for name, view in MENU.items()}
    kind = "select" if context.narrow else "choice"
    return control(kind, "view", "", chosen, go, options=options, spoken=_("View"), look="view-menu")


def _header(name: str) -> Control:
    """Return the hint, and those controls of the main scene that the view does not bring itself."""
    if name == "beat":
        names = ["focus"]  # The game has an Undo of its own, and no use for C.
    elif name == "formulas":
        names = ["focus", "history"]  # Its plane has the sliders.
    else:
        names = ["focus", "tuning", "history"]
    controls = [prose(_(MENU[name].hint), "hint"), panel(names, name="inside-controls", look="row")]
    return group("row", "inside-header", controls, look="view-tools")


def _body(context: Context, name: str) -> Control:
    """Return the nested panel that shows the view with this name."""
    if name == "formulas":
        return panel("inside.formulas")
    if name == "beat":
        return panel("inside.challenge")
    if name == "network":
        return panel("inside.network_copy", remembers=[_NETWORK_PROBE])
    return panel(f"views.{name}", query=_FULL, remembers=FACTS)


def _formulas(context: Context) -> Iterator[Control]:
    """Yield the formulas beside the live plane that they follow."""
    scene = context.scene
    names = list(machine_names(scene).values())
    shown: dict[str, object] = {"layers": _FORMULA_LAYERS, "lines": []}
    if names:
        shown["focus"] = scene.focus if scene.focus in names else names[0]
    presented = {"title": _("Formulas"), "beside": ["views.formulas"], "staged": False}
    plane = stage(side=False, history=False, tools=("add", "erase", "move"), show=shown, presented=presented)
    yield group(
        "split" if is_wide(context) else "column", "figures", [plane, panel("views.formulas", query=_FULL, share=1)]
    )


def _challenge(context: Context) -> Iterator[Control]:
    return with_subject(context, beat.show)


def _network_copy(context: Context) -> Iterator[Control]:
    """Yield the network on a copy of the scene, so that its probe never gets into the user's."""

    def show(subject: Subject) -> Iterator[Control]:
        """Yield the panel of the machine's network. It works on a copy of the scene that has one probe."""
        if subject.model.joint:
            yield from subject.not_for_joint()
            return
        scene = subject.scene
        middle = scene.points[subject.machine.indices].mean(axis=0, keepdims=True)
        probes = scene.probes[:1] if len(scene.probes) else middle
        copy = scene.replace(probes=probes, layers=_NETWORK_LAYERS, lines=(), panels=(), focus=subject.machine.name)
        origin = digest(copy)
        # A change of C starts the copy again. While the points are the same, the probe stays where it was put.
        match context.memory.get(_NETWORK_PROBE):
            case {"points": points, "probes": probes, "view": view} if points == _points_digest(scene):
                copy = copy.replace(probes=probes, view=view)
        yield panel("inside.network", start=slot(NETWORK_SLOT, copy, origin))

    return with_subject(context, show)


def _network(context: Context) -> Iterator[Control]:
    """Yield the plane with the probe, and the diagram. The context's scene is the copy."""
    scene = context.scene
    shown = {"focus": scene.focus}  # A focus that is given like this cannot be cleared from the plane.
    plane = stage(
        share=2,
        side=False,
        history=False,
        notes=False,
        tools=("probe",),
        sliders=(),
        one_probe=True,
        show=shown,
        presented={"title": _("Network"), "beside": ["views.network"], "staged": False, "controls": ()},
    )
    diagram = panel("views.network", query=_FULL, remembers=FACTS, share=3)
    yield group("split" if is_wide(context) else "column", "figures", [plane, diagram])
    if len(scene.probes):
        fact = {"points": _points_digest(scene), "probes": scene.probes[:1].tolist(), "view": list(scene.view)}
        yield remembering({_NETWORK_PROBE: fact})


def _points_digest(scene: Scene) -> str:
    return digest(Scene(scene.points, scene.labels))


PANELS = {
    "page": _page,
    "formulas": _formulas,
    "challenge": _challenge,
    "beat": beat.game,
    "board": beat.board,
    "network_copy": _network_copy,
    "network": _network,
}
