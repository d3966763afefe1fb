"""The views inside one machine. Each is one file with a `show(subject)`, and one row of VIEWS."""
