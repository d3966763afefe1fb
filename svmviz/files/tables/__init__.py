"""Tables as people save them: rows, then the header, the columns, and at last the points."""
