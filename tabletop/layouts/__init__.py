"""Layouts: small TOML files of pieces, materials and poses."""

from tabletop.layouts.layout import Layout
from tabletop.layouts.reading import layout_from, read_layout
from tabletop.layouts.writing import write_layout

__all__ = ["Layout", "layout_from", "read_layout", "write_layout"]
