"""How large a scene may be."""

MAX_CLASSES = 20
MAX_POINTS = 5_000
MAX_FILE_BYTES = 5_000_000
MAX_PROBES = 8
MAX_LINES = 8
MAX_PANELS = 9
MAX_COMPONENTS = 40  # of a population
MAX_ANNOTATIONS = 20
MAX_NAME_LENGTH = 100
MAX_TEXT_LENGTH = 500
# Beyond this, a weight is as good as a hard margin for that point.
MAX_WEIGHT = 1e12
# Squares and areas of coordinates must still fit in a double.
MAX_COORDINATE = 1e100
