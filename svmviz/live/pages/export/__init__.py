"""The Export dialog, and the Download button of a chart.

Every choice is an edit that the browser remembers. Edits are made in order, so a value that was typed and not entered
is in force before the click on Download that follows it.

Matplotlib is imported only where something is drawn: it is slow to load, and the static site does not have it.
"""

from svmviz.live.pages.export import dialog, listings, preview
from svmviz.live.pages.export.choices import FACTS
from svmviz.live.pages.export.download import downloads
from svmviz.live.pages.export.style import remembered_style

__all__ = ["FACTS", "PANELS", "downloads", "remembered_style"]

PANELS = {
    "dialog": dialog.dialog,
    "preview": preview.preview,
    "latex": listings.latex_listings,
    "code": listings.code_listings,
}
