"""The release's number. The build reads it from here, so a copy that is not installed knows it too."""

VERSION = "1.0.0"
