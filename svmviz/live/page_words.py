"""The words that web/pages and web/panels show by themselves. The browser fills in the {places}."""

from svmviz.i18n import _


def page_words() -> dict[str, str]:
    """Return the words that the pages' own JavaScript shows, in the current language."""
    return {
        "pages": _("Pages"),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "stop": _("Stop"),
        "working": _("Working…"),
        "moreColumns": _("This table has more columns. Scroll it sideways ↔"),
        "chooseFile": _("Choose a file"),
        "dropFile": _("Or drop it here. Up to {size} MB."),
        "tooLarge": _("This file is over {size} MB. Keep fewer rows or columns."),
        "fromLink": _("From a link"),
    }
