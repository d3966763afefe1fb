"""From a scene to a file: figures, slides, sheets, LaTeX and scripts."""
