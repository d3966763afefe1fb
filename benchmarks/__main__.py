"""Runs every benchmark, each in a fresh process and one at a time, and prints one Markdown table."""

import os
import subprocess
import sys

PARTS = [
    "regions",
    "solver",
    "classifier",
    "tables",
    "frames",
    "drag",
    "pages",
    "compare",
    "embed",
    "notebook",
    "site",
    "scale",
    "fairness",
    "classroom",
]

if __name__ == "__main__":
    print("| work | measured | target |\n|---|---|---|", flush=True)
    for name in PARTS:
        # One BLAS thread on both sides of each comparison, as in the app.
        subprocess.run(
            [sys.executable, "-m", f"benchmarks.{name}"], env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, check=True
        )
