"""The example notebook runs in a real kernel, and what it claims is so."""

import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
_RESULTS = "import json; print(json.dumps([both.to_dict('list'), compared['accuracy'].to_dict()]))"


@pytest.mark.slow
def test_the_example_runs_and_agrees_with_scikit_learn(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "playground.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(_RESULTS))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    cells = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    assert not [output.text for outputs in cells for output in outputs if output.get("name") == "stderr"]
    widget, still = cells[0]
    assert "application/vnd.jupyter.widget-view+json" in widget.data
    assert "image/png" in still.data
    both, accuracies = json.loads(cells[-1][0].text)
    # (1, 1) and (3, 2) are the nearest pair: α = 2 / ‖difference‖², w = (−0.8, −0.4).
    assert both["svmviz"] == pytest.approx([0.4, 0, 0, 0.4, 0, 0, 2.2], abs=1e-6)
    assert both["scikit-learn"] == pytest.approx(both["svmviz"], abs=1e-5)
    assert len(accuracies) == 6
    assert min(accuracies.values()) > 0.93
