"""Colours. Yellow belongs to ambiguity alone, and nothing depends on colour: each class has its own marker."""

from dataclasses import dataclass
from functools import cache

from svmviz.picture.markers import CLASS_OUTLINES

# The first three stay apart under all common kinds of colour blindness (Okabe and Ito's green, red and blue).
_COLOURS = (
    "#009E73", "#D55E00", "#0072B2", "#CC79A7", "#6B4FBB", "#8C5A3C", "#1FB5D6", "#C2255C", "#5C940D", "#66707A",
    "#F0856B", "#1B3F8F", "#9C36B5", "#0B6E69", "#A11D1D", "#7C9CF5", "#4F5D2F", "#E256C8", "#52C79B", "#A98F7D",
)  # fmt: skip


@cache
def blend(colour: str, towards: str, share: float) -> str:
    """The colour moved this share of the way towards another."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


@dataclass(frozen=True)
class Palette:
    background: str
    ink: str
    colours: tuple[str, ...]  # of each class's points
    tints: tuple[str, ...]  # of each class's region
    ambiguous: str
    ambiguous_hatch: str
    positive: str  # the arrow from a probe to a boundary on whose positive side it lies
    negative: str
    accent: str  # the user's own lines, a lit path, disagreement
    patterns: tuple[str, ...] = ("",) * len(_COLOURS)  # of each class's region, where tints are not enough
    fading: float = 0.7  # how far faint lines and patterns go from the ink towards the background

    @property
    def muted(self) -> str:
        return blend(self.ink, self.background, 0.35)

    @property
    def faint(self) -> str:
        return blend(self.ink, self.background, self.fading)

    @property
    def neutral(self) -> str:
        """The tint of a side that holds several classes."""
        return blend(self.ink, self.background, 0.93)


def marker_of(code: int) -> str:
    return list(CLASS_OUTLINES)[code]


_PATTERNS = (
    "", ":", "=", "|", "`", "-", "!", "-|", "'", "|:", "-:", "`:", "-!", "|=", "`-", "`|", "'-", "'|", "-|:", "`-|",
)  # fmt: skip
_NIGHT = "#12161c"
_NIGHT_COLOURS = tuple(blend(colour, "#ffffff", 0.2 if k < 3 else 0.3) for k, colour in enumerate(_COLOURS))

PALETTES = {
    "light": Palette(
        background="#ffffff",
        ink="#1f2933",
        colours=_COLOURS,
        tints=tuple(blend(colour, "#ffffff", 0.84) for colour in _COLOURS),
        ambiguous="#fcf0a0",
        ambiguous_hatch="#cdb21c",
        positive="#c81e3c",
        negative="#2446c8",
        accent="#7a30c0",
    ),
    "dark": Palette(
        background=_NIGHT,
        ink="#e9edf2",
        colours=_NIGHT_COLOURS,
        tints=tuple(blend(colour, _NIGHT, 0.76) for colour in _NIGHT_COLOURS),
        ambiguous="#5a5016",
        ambiguous_hatch="#d9c235",
        positive="#ff8595",
        negative="#9db8ff",
        accent="#cfa2ff",
    ),
    # A photocopier turns every grey into black or white, so shapes and patterns carry all the meaning.
    "grey": Palette(
        background="#ffffff",
        ink="#000000",
        colours=("#000000",) * len(_COLOURS),
        tints=("#ffffff",) * len(_COLOURS),
        ambiguous="#e2e2e2",
        ambiguous_hatch="#000000",
        positive="#000000",
        negative="#000000",
        accent="#000000",
        patterns=_PATTERNS,
        fading=0.3,
    ),
}
