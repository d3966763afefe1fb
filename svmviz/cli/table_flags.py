"""The flags that say how a table is read, and where test points come from."""

from svmviz.cli.flag import Flag
from svmviz.files.projection import PROJECTIONS
from svmviz.i18n import N_

SOURCE_HELP = N_(
    "A scene file, a table of points (CSV, text, .xlsx, .xls, .ods, .arff, .tab, .mat, LIBSVM), or a preset: {presets}."
)

TABLE = [
    Flag("--x", "COLUMN", N_("The column for x: its name, or its number from 1.")),
    Flag("--y", "COLUMN", N_("The column for y.")),
    Flag("--label", "COLUMN", N_("The column for the class.")),
    Flag("--weight", "COLUMN", N_("The column for each point's weight.")),
    Flag("--project", PROJECTIONS, N_("In place of x and y, the best pair of columns or a projection: {choices}.")),
    Flag("--sample", "N", N_("Keep at most this many points, in proportion from each class."), type=int),
    Flag("--encoding", "NAME", N_("The text's encoding, such as gbk or big5.")),
    Flag("--decimal", "MARK", N_('"." or ",", to settle numbers such as 1,234.')),
    Flag("--skip-bad-rows", None, N_("Leave out rows with a cell that cannot be read.")),
]
TESTING = [
    Flag("--test", "FILE", N_("A second table, whose points are scored but never trained on.")),
    Flag("--hold-out", "SHARE", N_("Hold out a share of each class, such as 0.3. --seed picks other points.")),
]
