"""A game's rules.md and figures, as a PDF, a web page and a page for the window."""
