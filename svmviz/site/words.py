"""The sentences that only the static site says. They must be shown without Python, so each page carries them."""

from svmviz.i18n import _


def site_words() -> dict[str, str]:
    """Return them in the current language. The first seven are named after the states in web/hosts/site/solver.js."""
    return {
        "downloading": _("Downloading the solver…"),
        "starting": _("Starting the solver…"),
        "restarting": _("The solver stopped, and is starting again. Your work is kept."),
        "ready": "",
        "download": _(
            "The solver could not be downloaded. Check your connection and try again, or reload the page. "
            "Your work is kept."
        ),
        "crash": _("The solver has stopped. Close other tabs to free memory, and try again. Your work is kept."),
        "unsupported": _(
            "This browser has no WebAssembly, or has it switched off, so nothing can be solved here. "
            "Use a recent Chrome, Edge, Firefox or Safari. Your work is kept."
        ),
        "waiting": _("What you asked for will appear by itself when the solver is ready."),
        "old": _("This browser is too old for this site. Use a recent Chrome, Edge, Firefox or Safari."),
        "file": _(
            "This page was opened as a file, and a browser runs the solver only from a web server. Upload the "
            "site's folder to a web host. To try it here, run `python -m http.server` in that folder, and open the "
            "address that it prints."
        ),
        "killed": _("This was too much for the browser. Undo the last change, or use the installed app."),
        "noLpSolver": _(
            "This strategy needs one more download, which failed. Connect to the internet and reload the page, "
            "or choose another strategy."
        ),
        "retry": _("Try again"),
        "about": _("About this site"),
    }
