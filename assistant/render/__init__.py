"""Blocks as HTML and as Markdown. The two terminal renderers are `cli/render.py` and `tui/render.py`."""
