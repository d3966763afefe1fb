"""Write the real-data presets from the copies that come with scikit-learn.

Run from the project's root: python tools/make_datasets.py
"""

from pathlib import Path

import numpy as np
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.manifold import TSNE

FOLDER = Path(__file__).parent.parent / "svmviz" / "course" / "data"
IMAGES_PER_DIGIT = 30


def write(name: str, points: np.ndarray, labels: np.ndarray) -> None:
    rows = [f"{x:g},{y:g},{label}" for (x, y), label in zip(points.round(2) + 0.0, labels, strict=True)]
    (FOLDER / f"{name}.csv").write_text("\n".join(["x,y,class", *rows, ""]), newline="\n")


def main() -> None:
    iris = load_iris()
    write("iris", iris.data[:, [2, 3]], iris.target_names[iris.target])  # petal length and width

    wine = load_wine()
    write("wine", wine.data[:, [0, 6]], wine.target + 1)  # alcohol and flavanoids

    # No linear projection keeps ten digits apart in two dimensions: LDA goes to nine, and t-SNE on to two.
    pixels, digit = load_digits(return_X_y=True)
    features = LinearDiscriminantAnalysis().fit_transform(pixels, digit)
    kept = np.concatenate([np.flatnonzero(digit == d)[::5][:IMAGES_PER_DIGIT] for d in (*range(1, 10), 0)])
    plane = TSNE(perplexity=60, init="pca", random_state=0).fit_transform(features[kept]).astype(float)
    plane -= plane.mean(axis=0)
    write("digits", plane * 7 / np.abs(plane).max(), digit[kept])


if __name__ == "__main__":
    main()
