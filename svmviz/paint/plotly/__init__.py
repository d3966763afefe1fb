"""Turns Charts into the JSON that Plotly's JavaScript draws. It does not need Plotly's Python package."""
