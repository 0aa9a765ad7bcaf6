"""The picture that goes with the statistics."""

from base64 import b64encode
from io import BytesIO

from handlers.ports import Json
from handlers.work.bench import Bench

_WIDTH, _HEIGHT, _MARGIN = 1080, 600, 40
_TALLEST_BAR, _BASELINE = 380, 530
_INK, _BAR = "#1f2933", "#2f6fb3"


def draw(bench: Bench, title: str, bars: list[tuple[str, int]]) -> Json:
    """A bar chart of (label, count) pairs."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (_WIDTH, _HEIGHT), "white")
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, _MARGIN), title, _INK, font_size=36)
    slot = (_WIDTH - 2 * _MARGIN) / len(bars)
    most = max(1, *(count for _, count in bars))
    for number, (label, count) in enumerate(bars):
        middle = _MARGIN + (number + 0.5) * slot
        top = _BASELINE - _TALLEST_BAR * count / most
        pen.rectangle((middle - 0.36 * slot, top, middle + 0.36 * slot, _BASELINE), _BAR)
        pen.text((middle, top - 8), str(count), _INK, anchor="mb", font_size=22)
        pen.text((middle, _BASELINE + 14), label, _INK, anchor="mt", font_size=22)
    pen.line((_MARGIN, _BASELINE, _WIDTH - _MARGIN, _BASELINE), _INK, 2)
    png = BytesIO()
    image.save(png, "PNG")
    return {"png": b64encode(png.getvalue()).decode()}
