"""Colours. Yellow belongs to ambiguity alone, and nothing depends on colour: each class has its own marker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from svmviz.picture.style.markers import CLASS_OUTLINES

# The first three stay apart under all common kinds of colour blindness (Okabe and Ito's green, red and blue).
_COLOURS = (
    "#009E73", "#D55E00", "#0072B2", "#CC79A7", "#6B4FBB", "#8C5A3C", "#1FB5D6", "#C2255C", "#5C940D", "#66707A",
    "#F0856B", "#1B3F8F", "#9C36B5", "#0B6E69", "#A11D1D", "#7C9CF5", "#4F5D2F", "#E256C8", "#52C79B", "#A98F7D",
)  # fmt: skip


@lru_cache(maxsize=4096)
def blend(colour: str, towards: str, share: float) -> str:
    """Return the colour moved this share of the way towards another."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(towards[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


@dataclass(frozen=True)
class Palette:
    background: str
    ink: str
    colours: tuple[str, ...]  # for the classes, by the indices in Scene.colours
    ambiguous: str
    ambiguous_hatch: str
    positive: str  # the arrow from a probe to a boundary on whose positive side it lies
    negative: str
    accent: str  # the user's own lines, a lit path, disagreement
    patterns: tuple[str, ...] = ("",) * len(_COLOURS)  # of each class's region, where tints are not enough
    fading: float = 0.7  # how far faint lines and patterns go from the ink towards the background
    paleness: float = 0.84  # how far a region's tint goes from its class's colour towards the background
    monochrome: bool = False  # every class is drawn in ink, whatever colour was chosen for it
    markers: tuple[str, ...] = tuple(CLASS_OUTLINES)  # by the indices in Scene.markers
    font: float | None = None  # the size of labels, in pixels; None lets it follow the size of the picture
    marker_size: float | None = None  # likewise of the points, which then also shrink in a crowd
    line_scale: float = 1.0  # a factor on the width of all lines
    widths: tuple[tuple[str, float], ...] = ()  # the lines of these roles are this many pixels wide instead

    def styled(self, colours: Sequence[str] = (), markers: Sequence[str] = ()) -> "Palette":
        """Return a palette whose first colours and markers are these. After them come its own that are still free."""
        adopted = tuple(map(self.adopt, colours))
        return replace(self, colours=_followed_by(adopted, self.colours), markers=_followed_by(markers, self.markers))

    def adopt(self, colour: str) -> str:
        """Return how this palette shows a colour that was chosen for white paper."""
        if self.monochrome:
            return self.ink
        too_dark = lightness(self.background) < 0.5 and lightness(colour) < 0.35
        return blend(colour, "#ffffff", share=0.4) if too_dark else colour

    def shows_up(self, colour: str) -> bool:
        """Return whether a mark of this colour can be seen without an outline."""
        return abs(lightness(colour) - lightness(self.background)) > 0.15

    def tint(self, colour: str) -> str:
        return blend(colour, self.background, self.paleness)

    def width(self, role: str, usual: float) -> float:
        return dict(self.widths).get(role, usual * self.line_scale)

    @property
    def muted(self) -> str:
        return blend(self.ink, self.background, share=0.35)

    @property
    def faint(self) -> str:
        return blend(self.ink, self.background, self.fading)

    @property
    def neutral(self) -> str:
        """The tint of a side that holds several classes."""
        return blend(self.ink, self.background, share=0.93)


def lightness(colour: str) -> float:
    """Return a number from 0 for black to 1 for white, as a grey printer would show it."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _followed_by(first: Sequence[str], usual: tuple[str, ...]) -> tuple[str, ...]:
    taken = {look.lower() for look in first}
    return (*first, *(look for look in usual if look.lower() not in taken), *usual)[: len(usual)]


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
        ambiguous="#5a5016",
        ambiguous_hatch="#d9c235",
        positive="#ff8595",
        negative="#9db8ff",
        accent="#cfa2ff",
        paleness=0.76,
    ),
    # A photocopier turns every grey into black or white, so shapes and patterns carry all the meaning.
    "grey": Palette(
        background="#ffffff",
        ink="#000000",
        colours=("#000000",) * len(_COLOURS),
        ambiguous="#e2e2e2",
        ambiguous_hatch="#000000",
        positive="#000000",
        negative="#000000",
        accent="#000000",
        patterns=_PATTERNS,
        fading=0.3,
        paleness=1.0,
        monochrome=True,
    ),
}

PaletteChoice = str | Palette  # a key of PALETTES, or a palette of the user's own style


def palette_of(choice: PaletteChoice) -> Palette:
    return PALETTES[choice] if isinstance(choice, str) else choice
