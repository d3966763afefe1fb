"""A sample of 1,000 points from a table of 5 MB, against pandas.read_csv of the same bytes."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.common import Row, report, side_by_side
from svmviz import files
from svmviz.scene.limits import MAX_FILE_BYTES


def _tables() -> Iterator[tuple[str, pd.DataFrame, dict[str, str]]]:
    random = np.random.default_rng(0)

    def labelled(numbers: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(numbers).add_prefix("f").assign(kind=random.choice(list("abc"), len(numbers)))

    plain = labelled(random.normal(size=(300_000, 2)).round(4))
    yield "3 columns", plain, {}
    yield (
        "semicolons, decimal commas and gaps",
        plain.mask(random.random(plain.shape) < 0.01),
        {"sep": ";", "decimal": ","},
    )
    yield "all digits of each number", labelled(random.normal(size=(130_000, 2))), {}
    yield "one digit to a cell", labelled(random.integers(10, size=(850_000, 2))), {}
    yield "30 columns", labelled(random.normal(size=(24_000, 29)).round(4)), {}
    yield "785 columns", labelled(random.integers(256, size=(1_900, 784))), {}


def _sampling(name: str, table: pd.DataFrame, dialect: dict[str, str]) -> Row:
    data = table.to_csv(index=False, **dialect).encode()[:MAX_FILE_BYTES].rpartition(b"\n")[0]
    ours, theirs = side_by_side(
        lambda: files.read(data, sample=1000), lambda: pd.read_csv(io.BytesIO(data), **dialect), rounds=5
    )
    measured = f"{ours / theirs:.1f}× ({1000 * ours:,.0f} ms against {1000 * theirs:,.0f} ms)"
    return f"sampling a 5 MB table, against `pandas.read_csv`: {name}", measured, "at most 10×"


def rows() -> list[Row]:
    return [_sampling(*table) for table in _tables()]


if __name__ == "__main__":
    report(rows())
