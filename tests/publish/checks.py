"""Checks that the charts and wording of both games share."""

from itertools import combinations
from string import Formatter

from matplotlib.text import Text

from tresssim.publish.figure import chart_figure
from tresssim.publish.themes import LEGIBLE, contrast
from tresssim.publish.typesetting import SMALL, chart_style
from tresssim.text.language import LANGUAGES, read_wording


def layout_faults(chart, **look):
    return figure_faults(chart_figure(chart, **look))


def figure_faults(figure):
    """Texts that are clipped, overlap, are too small for a phone or hard to see on the paper."""
    ax = figure.axes[0]
    texts = [ax.title, *ax.texts, ax.xaxis.label, ax.yaxis.label]
    with chart_style():
        for axis in (ax.xaxis, ax.yaxis):
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
            texts += [label for at, label in ticks if low <= at <= high]
        figure.draw_without_rendering()
        shown = [text for text in texts if text.get_text() and text.get_visible()]
        boxes = [
            (text.get_text(), Text.get_window_extent(text).padded(-0.6 * figure.dpi / 72))
            for text in shown
        ]
    faults = [f"small: {text.get_text()}" for text in shown if text.get_size() < SMALL - 0.5]
    faults += [
        f"clipped: {text}" for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4
    ]
    faults += [f"cut: {text}" for text, _ in boxes if "…" in text]
    paper = figure.get_facecolor()
    faults += [f"faint: {t.get_text()}" for t in shown if contrast(t.get_color(), paper) < LEGIBLE]
    pairs = combinations(boxes, 2)
    return faults + [f"overlap: {a} / {b}" for (a, one), (b, other) in pairs if one.overlaps(other)]


def placeholders(folder):
    """For each language, the keys of its wording and the values that each sentence takes."""
    return [
        {
            key: {name for _, name, _, _ in Formatter().parse(sentence) if name}
            for key, sentence in read_wording(folder, lang).items()
        }
        for lang in LANGUAGES
    ]
