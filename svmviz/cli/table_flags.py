"""The flags that say how a table is read."""

from svmviz.cli.flag import Flag
from svmviz.i18n import N_

SOURCE_HELP = N_("A scene file, a table of points (CSV, TSV, text, .xlsx, LIBSVM), or a preset: {presets}.")

TABLE = [
    Flag("--x", "COLUMN", N_("The column for x: its name, or its number from 1.")),
    Flag("--y", "COLUMN", N_("The column for y.")),
    Flag("--label", "COLUMN", N_("The column for the class.")),
    Flag("--sample", "N", N_("Keep at most this many points, in proportion from each class."), type=int),
    Flag("--decimal", "MARK", N_('"." or ",", to settle numbers such as 1,234.')),
    Flag("--skip-bad-rows", None, N_("Leave out rows that lack a number or a class.")),
]
