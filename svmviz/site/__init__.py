"""The static site: its builder, and the Python that runs only in the visitor's browser."""
