"""Making a chart's files small enough to publish, with no change that shows."""

import re
from io import BytesIO

import numpy as np
from PIL import Image

_COLOURS = 128  # a chart has a few inks, and their blends with the paper


def small_png(full: Image.Image, dpi: float) -> bytes:
    few_colours = full.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    # The paper's colour, as in the corner, is averaged with its near neighbours: put it back.
    palette = np.reshape(few_colours.getpalette() or [], (-1, 3))
    palette[np.asarray(few_colours.crop((0, 0, 1, 1)))[0, 0]] = full.getpixel((0, 0))
    few_colours.putpalette(palette.ravel().tolist())
    file = BytesIO()
    few_colours.save(file, "png", dpi=(dpi, dpi))
    return file.getvalue()


def shrink_svg(svg: bytes) -> bytes:
    """Most of the file is letters: their outlines, and one element for each use of one."""
    text = re.sub(r"<!--.*?-->|<metadata>.*?</metadata>", "", svg.decode(), flags=re.DOTALL)
    glyphs = dict.fromkeys(re.findall(r'<path id="(DejaVu[^"]*)"', text))
    short = {name: f"g{number}" for number, name in enumerate(glyphs)}
    text = re.sub(r'DejaVu[^"]*(?=")', lambda name: short.get(name[0], name[0]), text)
    # Letters stand 100 units tall before they are scaled, so a whole unit is fine enough.
    text = re.sub(
        r'(href="#g\d+") transform="translate\((\S+) 0\)"',
        lambda use: f'{use[1]} x="{float(use[2]):.0f}"',
        text,
    )
    text = re.sub(r' d="([^"]*)" transform="scale\(0\.015625\)"', _coarser_outline, text)
    text = re.sub(r'<g id="[^"]*"/>|(?<=<g) id="[^"]*"', "", text)
    text = re.sub(r' d="([^"]*)"', lambda path: f' d="{_short_path(path[1])}"', text)
    return re.sub(r">\s+<", "><", text).encode()


def _coarser_outline(glyph: re.Match[str]) -> str:
    """From 6,400 steps in a letter's height to 800."""
    outline = re.sub(r"-?[\d.]+", lambda number: f"{float(number[0]) / 8:z.0f}", glyph[1])
    return f' d="{outline}" transform="scale(.125)"'


def _short_path(path: str) -> str:
    """
    >>> _short_path("M 1.23456 2 L 3 -4 z")
    'M1.23 2L3 -4z'
    """
    return re.sub(r"\s*([A-Za-z])\s*", r"\1", re.sub(r"(\.\d\d)\d+", r"\1", path))
