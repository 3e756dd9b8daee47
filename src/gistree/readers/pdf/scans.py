"""Tells a scanned page of text from a page that is one photograph or drawing."""

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

_HEIGHT = 700
"""Pixels to render a page at, which is enough to part its lines."""
_STRIPS = 6
_LEAST_LINES = 8


def is_one_picture(page: pdfium.PdfPage) -> bool:
    """Whether images cover most of a page."""
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def shows_lines(page: pdfium.PdfPage) -> bool:
    """Whether a page looks like print: light, with thin bands of ink across most of its width.

    Bands are counted in upright strips, since the lines of a scan are never quite level.
    """
    grey = page.render(_HEIGHT / max(page.get_size()), grayscale=True).to_numpy()
    paper = np.median(grey)
    ink = grey.reshape(grey.shape[:2]) < 0.8 * paper
    if paper < 150 or ink.mean() > 0.4:
        return False
    lined = 0
    for strip in np.array_split(ink, _STRIPS, axis=1):
        inked = strip.sum(axis=1) > 0.1 * strip.shape[1]
        edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
        heights = edges[1::2] - edges[::2]
        lined += int(np.sum((heights >= 2) & (heights <= _HEIGHT // 40))) >= _LEAST_LINES
    return lined >= _STRIPS // 2
