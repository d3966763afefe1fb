"""Every word that the stage's own controls show. The browser fills in the {places}."""

from typing import Any

from svmviz.i18n import _


def words() -> dict[str, Any]:
    """Return the words that the stage shows, in the current language. The browser fills in their {fields}."""
    return {
        "plane": _("The plane. Press ? for the keys."),
        "classes": _("Classes"),
        "tools": _("Tools"),
        "legend": _("Legend"),
        "addClass": _("Add a class"),
        "pickClass": _("Draw with {name}"),
        "tool": {
            "add": [_("Add"), _("Click to add a point, drag a point to move it, drag the plane to pan")],
            "spray": [_("Spray"), _("Drag to spray points")],
            "erase": [_("Erase"), _("Click or drag over points and probes to remove them")],
            "relabel": [_("Relabel"), _("Click or drag over points to give them the chosen class")],
            "probe": [_("Probe"), _("Click to put down a probe, and drag it")],
            "move": [_("Move"), _("Drag points or the plane, adding nothing")],
            "test": [_("Test"), _("Click to add a test point, which is scored but never trained on")],
            "weigh": [_("Weigh"), _("Click a point to double its weight, or drag it up or down")],
            "note": [_("Note"), _("Click to write on the plane, or drag from where an arrow should point")],
        },
        "notes": _("Note"),
        "newNote": _("Note"),
        "weight": _("Weight {weight}"),
        "leftOut": _("Weight 0: this point is left out"),
        "language": _("Language"),
        "stopped": _("The svmviz server does not answer. Your work is safe in this browser until it is back."),
        "more": _("More"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "clear": _("Clear all points"),
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
        "fit": _("Fit the points"),
        "present": _("Present"),
        "leave": _("Leave present mode"),
        "leaveShort": _("Leave"),
        "next": _("Next"),
        "back": _("Back"),
        "qr": _("QR code"),
        "address": _("The address on the classroom's network"),
        "close": _("Close"),
        "keys": _("Keys"),
        "why": _("Why here?"),
        "putProbe": _("Put down a probe"),
        "machine": _("Machine"),
        "says": _("Says"),
        "value": _("Signed functional margin f(x)"),
        "distance": _("Geometric distance |f(x)| / ‖w‖"),
        "distanceShort": _("dist."),
        "votes": _("Votes"),
        "point": _("Point at a machine to see it alone; click to keep it."),
        "alone": _("Showing {name} alone"),
        "showAll": _("Show all"),
        "visit": _("Go there"),
        "shared": _("Apply the tie rule"),
        "sharedHelp": _("Colour the no-man's-land by the class that the tie rule picks"),
        "solving": _("Solving…"),
        "offline": _("No live connection: the picture follows when you let go."),
        "diagram": _("The machines as a diagram, with the probe's path lit"),
        "tooMany": _("A scene holds at most {count} of these. Erase some first."),
        "at": {
            "cursor": _("Cursor at {place}"),
            "points": _("Point of {name} at {place}"),
            "test": _("Test point of {name} at {place}"),
            "probes": _("Probe at {place}"),
            "lines": _("End of a line at {place}"),
            "annotations": _("Note at {place}"),
            "tips": _("Tip of an arrow at {place}"),
        },
        "removed": _("Removed"),
        "shortcuts": [
            ["← ↑ → ↓", _("Move the cursor, or what is selected; with Shift, in small steps")],
            ["Enter", _("Add a point at the cursor")],
            ["P, T, A", _("Put a probe, a test point or a note at the cursor")],
            ["N, Shift+N", _("Select the next or the previous point or probe")],
            ["Delete", _("Remove what is selected; so does a right click")],
            ["Esc", _("Select nothing")],
            ["1 … 9, 0, [, ]", _("Choose the class to draw with")],
            ["L", _("Give the selected point that class")],
            ["W, Shift+W", _("Double or halve its weight")],
            ["+, −, F", _("Zoom in, zoom out, fit; or use the wheel, or pinch")],
            ["Ctrl+Z, Ctrl+Y", _("Undo, redo")],
            ["→ ←, PgDn PgUp", _("In present mode: forward and back")],
            ["?", _("This list")],
        ],
        "shelf": _shelf(),
        "lecture": _lecture(),
    }


def _shelf() -> dict[str, str]:
    """Return the words of the dialog My scenes."""
    return {
        "title": _("My scenes"),
        "name": _("A name for the current scene"),
        "save": _("Save"),
        "unnamed": _("Unnamed scene"),
        "empty": _("Nothing here yet. Save a scene above; edited work also comes here before anything replaces it."),
        "where": _(
            "These are kept in this browser alone. svmviz asks it to keep them for good, but Safari may still erase "
            "them after seven days without a visit. Download all to keep a copy."
        ),
        "nameTaken": _("Another scene has that name, so this one is saved as {name}."),
        "panels": _("Panels: {count}"),
        "unstored": _("No room: kept only until this page closes"),
        "restoring": _("Restoring…"),
        "noRoom": _(
            "This browser's storage has no room for {count} more. They can be opened until this page closes. "
            "Keep your file, or delete other scenes to make room."
        ),
        "tooLarge": _("This file is larger than {size} MB, which is too large to restore."),
        "about": _("Points: {count} · {when}"),
        "otherTab": _("From another tab · Points: {count} · {when}"),
        "open": _("Open {name}"),
        "rename": _("Rename {name}"),
        "newName": _("New name"),
        "delete": _("Delete {name}"),
        "deleted": _("Deleted {name}."),
        "undelete": _("Undo delete"),
        "download": _("Download all"),
        "toLecture": _("Add {name} to the lecture"),
        "restore": _("Restore from a file"),
        "restored": _("Restored {count} of {total}."),
        "notOurs": _("This is not a file of scenes that this svmviz can read. Choose one made by Download all."),
        "shelved": _("Your earlier work is kept in My scenes."),
        "goBack": _("Go back to it"),
        "unsaved": _("This browser's storage is full or switched off, so your work will be lost when the page closes."),
        "downloadScene": _("Download the scene"),
    }


def _lecture() -> dict[str, str]:
    """Return the words of the editor of lectures."""
    return {
        "heading": _("Make a lecture"),
        "which": _("Lecture"),
        "new": _("A new lecture"),
        "untitled": _("Untitled lecture"),
        "title": _("The lecture's title"),
        "empty": _("Press + on a scene above to add it."),
        "addCurrent": _("Add the current scene"),
        "added": _("Added as slide {number}."),
        "present": _("Present the lecture"),
        "file": _("Download the lesson file"),
        "pdf": _("Download the slides"),
        "delete": _("Delete the lecture"),
        "open": _("Edit a lesson file"),
        "tooLarge": _("This file is too large for a lesson. Choose another."),
        "slideTitle": _("Title of slide {number}"),
        "caption": _("Caption of slide {number}"),
        "staged": _("Reveal in stages"),
        "use": _("Open the scene of slide {number}"),
        "up": _("Move slide {number} up"),
        "down": _("Move slide {number} down"),
        "swap": _("Put the current scene on slide {number}"),
        "clear": _("Remove slide {number}"),
    }
