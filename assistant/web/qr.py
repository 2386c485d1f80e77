"""An address as a QR code in text."""

from itertools import zip_longest

import segno

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_MARGIN = 2


def qr_lines(url: str) -> list[str]:
    """Two rows of the code in each line. They must be drawn black on white, whatever the theme."""
    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=_MARGIN)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_BLOCKS[halves] for halves in zip(*pair, strict=True)) for pair in pairs]
