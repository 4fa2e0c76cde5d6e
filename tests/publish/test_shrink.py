from io import BytesIO
from xml.etree import ElementTree

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from tresssim.publish.shrink import shrink_svg, small_png

LINK = "{http://www.w3.org/1999/xlink}href"


def saved(kind):
    figure, file = Figure(), BytesIO()
    ax = figure.add_subplot(title="Blåbær ♠ 1,5 % --> DejaVu")
    ax.plot([1, 3, 2], marker="o")
    figure.savefig(file, format=kind)
    return file.getvalue()


def test_a_png_shrinks_and_looks_the_same():
    whole = saved("png")
    small = small_png(Image.open(BytesIO(whole)).convert("RGB"), 100)
    before, after = (np.array(Image.open(BytesIO(p)).convert("RGB"), int) for p in (whole, small))
    assert len(small) < len(whole) / 2
    assert np.abs(before - after).mean() < 0.5
    assert after[0, 0].tolist() == [255, 255, 255]


def test_an_svg_shrinks_and_keeps_every_letter():
    whole = saved("svg")
    small = shrink_svg(whole)
    before, after = (list(ElementTree.fromstring(svg).iter()) for svg in (whole, small))
    used = [element.get(LINK)[1:] for element in after if element.get(LINK)]
    assert len(small) < 0.7 * len(whole)
    assert len(used) == sum(LINK in element.attrib for element in before)
    assert set(used) <= {element.get("id") for element in after}
