"""The site's limits. They are lower than the app's, since Python in a browser has no fast library for matrices."""

from svmviz.errors import SvmVizError
from svmviz.i18n import _
from svmviz.multiclass.rule import STRATEGIES
from svmviz.scene import Scene

MAX_POINTS = 2000
MAX_JOINT_SIZE = 900  # points × classes, for a strategy that solves one programme for all classes


def check_size(scene: Scene) -> None:
    """Refuse a scene that would take a browser too long to train."""
    count = len(scene.points)
    limit = MAX_POINTS
    if STRATEGIES[scene.settings.strategy].joint:
        limit = MAX_JOINT_SIZE // max(len(scene.classes), 2)
    if count > limit:
        message = _(
            "On this site, this strategy takes up to {limit} points, and there are {count}. "
            "Use fewer points, or download the scene from Share and open it in the installed app."
        )
        raise SvmVizError(message.format(limit=limit, count=count))
