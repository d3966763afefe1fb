"""Sets the user's text: fonts, mathematics and TeX."""
