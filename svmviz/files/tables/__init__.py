"""Tables as people save them: each kind of file becomes a Table, and its chosen columns become points."""
