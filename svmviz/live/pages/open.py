"""The Open dialog. A table or a scene file is read and shown, and it replaces the scene only when that is confirmed."""

import base64
from collections.abc import Iterator

import numpy as np

from svmviz.errors import SvmVizError
from svmviz.files import BetterPair, Caution, Imported
from svmviz.i18n import _, ngettext
from svmviz.live.controls.kinds import Context, Control, File, Outcome, button, control, group, open_scene, words
from svmviz.live.launch import launch
from svmviz.live.pages.content import notice, picture, prose
from svmviz.live.pages.open_choices import choices
from svmviz.live.pages.open_draft import CHOICES, Draft
from svmviz.numerals import whole
from svmviz.picture.plane import draw
from svmviz.registry import SETTINGS
from svmviz.scene import Scene
from svmviz.scene.scale_advice import why_standardize

# A table takes these settings over from the scene before it. The other settings belong to the old points.
_KEPT_SETTINGS = ("strategy", "ties", "kernel", "degree", "coef0", "C")
_EXAMPLE = "x,y,class\n1.5,2,A\n-1,0.5,B"
_PREVIEW_HEIGHT = 300  # pixels; with this, the dialog fits a window that is 768 high


def dialog(context: Context) -> Iterator[Control]:
    """Yield the source and the choices on the left, and the preview on the right."""
    draft = Draft.of(context.local)
    left = list(_source(context, draft))
    if draft is None:
        hint = _("Each row of a table is a point: two or more numbers, and a class. You will see them here first.")
        right = [notice(hint)]
    else:
        left += choices(draft)
        result = draft.read()
        if isinstance(result, SvmVizError):
            right = [notice(str(result), "warning", name="refusal", testid="open-refusal")]
        else:
            right = [_scatter(context, result.scene), _summary(result), _confirmation(context, draft, result)]
    yield group("split", "open", [group("column", "choices", left), group("column", "preview", right)])


def _source(context: Context, draft: Draft | None) -> Iterator[Control]:
    """Yield the choice between a file and pasted text, and the input for the one that is chosen."""
    source = "paste" if context.local.get("source") == "paste" else "file"
    no_choices = dict.fromkeys(CHOICES)  # those made for one table must not carry over to another

    def switch_to(other: str) -> Outcome:
        return Outcome() if other == source else Outcome(local=no_choices | {"source": other})

    def take_file(file: File) -> Outcome:
        upload = {"name": file.name, "base64": base64.b64encode(file.data).decode()}
        return Outcome(local=no_choices | {"file": upload})

    def take_text(text: str) -> Outcome:
        return Outcome(local=no_choices | {"text": text})

    titles = {"file": _("Upload a file"), "paste": _("Paste text")}
    yield control("choice", "source", "", source, switch_to, options=titles, spoken=_("Where the points come from"))
    if source == "paste":
        label = _("Rows of x, y and a class, such as cells copied from a spreadsheet; or a scene file's text.")
        yield control(
            "textarea", "text", label, context.local.get("text", ""), take_text, lines=4, placeholder=_EXAMPLE
        )
        # The text is sent when its box loses the focus, which a click on this button brings about.
        yield button("read", _("Read the text"), lambda: Outcome(focus="confirm"), look="compact")
        return
    if not launch.static:
        label = _("A scene file, or a table: CSV, text, .xlsx, .xls, .ods, .arff, .tab, .mat or LIBSVM.")
    else:
        label = _("A scene file, or a table: CSV, text, .arff, .tab or LIBSVM. Spreadsheets need the installed app.")
    yield control("file", "file", label, draft.name if draft else "", take_file)


def _scatter(context: Context, scene: Scene) -> Control:
    """Return the points alone, as they will lie on the plane."""
    width = context.width if context.narrow else context.width / 2 - 16
    size = (max(width, 100), _PREVIEW_HEIGHT)
    bare = scene.replace(layers=["points", "test", "legend"], title="", credit="")
    bare = bare.replace(view=bare.view.filling(*size, bare.aspect))
    drawn = draw(bare, None, size, "dark" if context.palette == "dark" else "light")
    return picture(drawn, "scatter", _("The points that were read"), testid="open-preview")


def _summary(imported: Imported) -> Control:
    """Return the counts of the points and classes that were read, and the notes on how they were read."""
    scene = imported.scene
    point_count = len(scene.points)
    class_count = len(scene.classes)
    test_count = len(scene.test_points)
    size = _("{points} in {classes}").format(
        points=ngettext("{count} point", "{count} points", point_count).format(count=whole(point_count)),
        classes=ngettext("{count} class", "{count} classes", class_count).format(count=class_count),
    )
    if test_count:
        size += " · " + ngettext("{count} test point", "{count} test points", test_count).format(
            count=whole(test_count)
        )
    class_sizes = zip(scene.classes, np.bincount(scene.codes, minlength=class_count), strict=True)
    lines = [prose(size, "size", look="strong")]
    lines.append(prose(" · ".join(f"{label}: {whole(count)}" for label, count in class_sizes), "class-sizes"))

    # The first note names the columns that were taken. It goes last, since the menus show them too.
    notes = [note for note in (*imported.notes[1:], *imported.notes[:1]) if not isinstance(note, BetterPair)]
    cautions = [note for note in notes if isinstance(note, Caution)]
    if cautions:
        lines.append(notice("\n".join(cautions), "warning", name="cautions"))
    lines += [words(note, "note") for note in notes if not isinstance(note, Caution)]
    return group("column", "open-summary", lines)


def _confirmation(context: Context, draft: Draft, imported: Imported) -> Control:
    """Return the button that opens what was read. A table with awkward scales also gets a switch to standardize."""
    is_table = bool(imported.columns)
    reason = why_standardize(imported.scene.points) if is_table else None
    standardize = reason is not None and context.local.get("standardize") is not False

    def confirm() -> Outcome:
        scene = _with_settings_of(context.scene, imported.scene, standardize) if is_table else imported.scene
        forgotten = dict.fromkeys(context.local)
        return open_scene(scene, draft.name or _("Pasted text"), only_copy=True, local=forgotten, close=True)

    label = _("Use these points") if is_table else _("Open this scene")
    controls = [button("confirm", label, confirm, look="primary")]
    if reason:
        label = _("Standardize, as these scales call for")
        explanation = f"{reason} {_(SETTINGS['standardize'].help)}"
        controls.append(control("switch", "standardize", label, standardize, local=True, help=explanation))
    return group("row", "confirmation", controls, look="middle")


def _with_settings_of(old: Scene, table: Scene, standardize: bool) -> Scene:
    """Return a table's points under the strategy and the kernel in use. γ and the view are worked out anew."""
    kept = {name: getattr(old.settings, name) for name in _KEPT_SETTINGS}
    return table.replace(**kept, standardize=standardize, gamma="scale", view=None)


PANELS = {"dialog": dialog}
