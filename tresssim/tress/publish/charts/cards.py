"""Contracts and hands as playing cards, on a chart or as SVG for a page. Lengths are in points."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import inf
from typing import Any, Literal, NamedTuple

from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, ScaledTranslation, blended_transform_factory

from tresssim.publish.canvas import FOR_NUMBER, Canvas
from tresssim.publish.typesetting import FONT, SMALL, TEXT, height_of, text_width, wrap
from tresssim.tress.model.cards import JOKER, RANKS, SUIT_SIGNS, Card, rank_of, suit_of
from tresssim.tress.model.contracts import Contract
from tresssim.tress.model.examples import example, pattern
from tresssim.tress.model.rules import Rules, is_wild

WIDE, TALL, STEP = 14, 21, 11  # a card, and how much of it shows under the next
GAP = 4.5  # between melds, and between lines
_RANK_SIZE, _SUIT_SIZE = 9.5, 10.5
_RANK_LINE, _SUIT_LINE = 9.5, 18.5  # baselines, from the card's top
_SVG_SCALE = 1.5  # pixels to a point
_SIDE_BY_SIDE = 140  # the least room for marks at which names stand beside their cards
# Cards look the same on any paper, so none of these is a colour of a theme.
_WHITE, _YELLOW, _EDGE, _BLACK, _RED = "#fffefc", "#ffe28a", "#8b939c", "#17191c", "#c4161c"


class Face(NamedTuple):
    """A card as it is drawn: yellow if it is wild, and as an outline if it is missing."""

    rank: str
    suit: str
    look: Literal["plain", "wild", "missing"] = "plain"


Spread = Sequence[Sequence[Face]]  # groups of cards, such as melds


class _Placed(NamedTuple):
    face: Face
    left: float
    top: float
    shown: float  # the width that the next card leaves in view


def face_of(card: Card, rules: Rules) -> Face:
    if card == JOKER:
        return Face("JK", "★", "wild")
    look: Literal["plain", "wild"] = "wild" if is_wild(card, rules) else "plain"
    return Face(RANKS[rank_of(card)], SUIT_SIGNS[suit_of(card)], look)


def contract_cards(contract: Contract, rules: Rules) -> Spread:
    """Give an example of the contract. One that cannot be held is drawn as missing cards."""
    if melds := example(contract, rules):
        return [[face_of(card, rules) for card in meld.cards] for meld in melds]
    return [
        [face_of(card, rules)._replace(look="missing") for card in meld.cards]
        for meld in pattern(contract)
    ]


def contract_svg(contract: Contract, rules: Rules) -> str:
    """Draw an example of the contract as inline SVG, which has no words and no ids."""
    return cards_svg(contract_cards(contract, rules))


def cards_svg(spread: Spread, room: float = 240) -> str:
    """Draw cards as inline SVG that shrinks to fit. Screen readers skip it, so name it nearby."""
    width, height = (side + 1 for side in extent(spread, room))
    parts = []
    for face, left, top, shown in _placed(spread, room):
        dashes = ' stroke-dasharray="2 1.5"' if face.look == "missing" else ""
        squeezed = f' textLength="{STEP - 2}" lengthAdjust="spacingAndGlyphs"'
        middle = f'x="{left + shown / 2:g}"'
        parts += [
            f'<rect x="{left:g}" y="{top:g}" width="{WIDE}" height="{TALL}" rx="2" '
            f'fill="{_fill(face)}" stroke="{_EDGE}" stroke-width=".6"{dashes}/>',
            f'<g fill="{_ink(face, "currentColor")}"><text {middle} y="{top + _RANK_LINE:g}" '
            f'font-weight="700"{squeezed if len(face.rank) > 1 else ""}>{face.rank}</text>',
            # The selector keeps a phone from drawing the suit as an emoji.
            f'<text {middle} y="{top + _SUIT_LINE:g}">{face.suit}&#xfe0e;</text></g>',
        ]
    return (
        f'<svg class="cards" aria-hidden="true" viewBox="-.5 -.5 {width:g} {height:g}" '
        f'width="{_SVG_SCALE * width:g}" height="{_SVG_SCALE * height:g}" '
        f'style="max-width:100%;height:auto" font-family="Arial,sans-serif" '
        f'font-size="{_RANK_SIZE}" text-anchor="middle">{"".join(parts)}</svg>'
    )


def extent(spread: Spread, room: float) -> tuple[float, float]:
    """Measure the width and height of cards that are laid out in lines no wider than `room`."""
    placed = _placed(spread, room)
    return max(each.left for each in placed) + WIDE, max(each.top for each in placed) + TALL


def card_rows(
    canvas: Canvas,
    names: Sequence[str],
    spreads: Sequence[Spread],
    numbers: Sequence[object] = (),
    part: float = 0.6,
) -> None:
    """Name rows 0, 1, 2 … with their cards, which take at most `part` of the width.

    A name stands above its cards on a phone, and beside them where there is room. Axes that are
    too low for cards get the names alone.
    """
    room, numbered = part * canvas.width, FOR_NUMBER if len(numbers) else 0
    widths, heights = zip(*(extent(spread, room) for spread in spreads), strict=True)
    indent, above, size = numbered + max(map(text_width, names)) + 10, 0.0, TEXT
    labels, left = names, indent + max(widths) + 10
    if canvas.width - left < _SIDE_BY_SIDE:
        indent, size = 0, SMALL + 0.5
        labels = [wrap(name, room - numbered, size) for name in names]
        left = max(*widths, *(numbered + text_width(label, size) for label in labels)) + 10
        above = max(height_of(label, size) for label in labels)
    row = above + max(heights) + (6 if above else 4)
    if row * len(names) > canvas.tallest:
        canvas.name_rows(names, numbers=numbers)
        return
    canvas.ax.set(yticks=[], ylim=(len(names) - 0.5, -0.5))
    canvas.height, canvas.squeeze, canvas.left = row * len(names), 1, left
    top = (max(heights) - above) / 2
    rise, side = (top + 0.5, "bottom") if above else (0, "center")
    for at, label in enumerate(labels):
        canvas.beside(label, at, (numbered - left, rise), size=size, va=side)
    for at, number in enumerate(numbers):
        canvas.beside(str(number), at, (-left, rise), size=size, va=side, color=canvas.theme.muted)
    draw_cards(canvas, spreads, indent - left, top, room)


def draw_cards(
    canvas: Canvas,
    spreads: Sequence[Spread],
    left: float,
    top: float,
    room: float,
    first: float = 0,
) -> None:
    """Draw a spread in each row, from so many points right of the plot's edge and above the row."""
    # Equal shapes go together, so that each is drawn, and written to a file, only once.
    marks: dict[tuple[Any, ...], list[tuple[float, float]]] = defaultdict(list)
    for at, spread in enumerate(spreads):
        for order, (face, x, down, shown) in enumerate(_placed(spread, room)):
            ink, y = _ink(face, canvas.theme.muted), top - down
            marks[order, "", y, _fill(face)].append((left + x, first + at))
            for text, line in ((face.rank, _RANK_LINE), (face.suit, _SUIT_LINE)):
                if text:
                    marks[inf, text, y - line, ink].append((left + x + shown / 2, first + at))
    ax = canvas.ax
    points = Affine2D().scale(1 / 72) + ax.figure.figure.dpi_scale_trans
    from_edge = points + ScaledTranslation(0, 0, ax.transAxes)  # type: ignore[arg-type]
    look: dict[str, Any] = {"clip_on": False, "in_layout": False, "zorder": 5, "snap": False}
    look["offset_transform"] = blended_transform_factory(from_edge, ax.transData)
    for (_, text, y, colour), offsets in sorted(marks.items()):
        shape = (_glyph(text) if text else _outline()).transformed(Affine2D().translate(0, y))
        drawn = PathCollection([shape], offsets=offsets, facecolors=colour, **look)
        drawn.set(transform=points, edgecolor="none" if text else _EDGE, linewidth=0.6)
        drawn.set_linestyle((0, (3, 2.5)) if colour == "none" else "solid")
        ax.add_collection(drawn, autolim=False)


def _placed(spread: Spread, room: float) -> list[_Placed]:
    """Lay groups out in lines. The cards of one overlap, but a missing card is shown whole."""
    placed: list[_Placed] = []
    left = top = 0.0
    for group in spread:
        looks = [face.look for face in group]
        steps = [WIDE if "missing" in looks[at : at + 2] else STEP for at in range(len(group) - 1)]
        if left and left + sum(steps) + WIDE > room:
            left, top = 0, top + TALL + GAP
        for face, step in zip(group, [*steps, WIDE], strict=True):
            if left + WIDE > room:
                left, top = 0, top + TALL + GAP
            placed.append(_Placed(face, left, top, step))
            left += step
        left += GAP
    return placed


def _fill(face: Face) -> str:
    return {"plain": _WHITE, "wild": _YELLOW, "missing": "none"}[face.look]


def _ink(face: Face, if_missing: str) -> str:
    if face.look == "missing":
        return if_missing
    return _RED if face.suit in ("♥", "♦") else _BLACK


@cache
def _outline() -> Path:
    return BoxStyle.Round(pad=0, rounding_size=2)(0, -TALL, WIDE, TALL, 1)


@cache
def _glyph(text: str) -> Path:
    """Outline a rank or a suit, centred and no wider than a card shows."""
    is_rank = text.isalnum()
    font = FontProperties(family=FONT, weight="bold" if is_rank else "normal")
    path = TextPath((0, 0), text, size=_RANK_SIZE if is_rank else _SUIT_SIZE, prop=font)
    box = path.get_extents()
    narrowed = min((STEP - 2) / box.width, 0.9)
    # The tails of J and Q would touch the suit.
    fitted = Affine2D().translate(-box.x0 - box.width / 2, -box.y0)
    return path.transformed(fitted.scale(narrowed, box.y1 / box.height))
