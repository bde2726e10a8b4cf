"""A map in a notebook. Text takes the page's colour, so that it reads on any theme."""

from html import escape

import numpy as np
from numpy.typing import NDArray

_COLOURS = {"aligned": "#1a7f4b", "uncertain": "#a86400", "failed": "#c03535"}


def _text(text: str) -> str:
    """A label may hold bytes that are not UTF-8."""
    return escape(text.encode("utf-8", "replace").decode())


def _curve_svg(name: str, curve: NDArray[np.float64]) -> str:
    left, right, top, bottom = 56, 270, 28, 118
    shown = curve[np.linspace(0, len(curve) - 1, min(len(curve), 400)).astype(int)]
    low, high = curve.min(axis=0), curve.max(axis=0)
    shares = (shown - low) / np.where(high > low, high - low, 1)
    points = " ".join(f"{left + x * (right - left):.1f},{bottom - y * (bottom - top):.1f}" for x, y in shares)
    marks = [
        (left - 6, top + 4, "end", f"{high[1]:.3g}"),
        (left - 6, bottom + 2, "end", f"{low[1]:.3g}"),
        (left, bottom + 16, "start", f"{low[0]:,.0f}"),
        ((left + right) // 2, bottom + 16, "middle", "step"),
        (right, bottom + 16, "end", f"{high[0]:,.0f}"),
    ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="280" height="142" role="img" fill="currentColor" '
        f'font-size="11"><text x="{left}" y="14" font-size="12" font-weight="600">{_text(name)}</text>'
        f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="currentColor" stroke-opacity="0.3"/>'
        f'<polyline points="{points}" fill="none" stroke="#3b82d6" stroke-width="1.5" stroke-linejoin="round"/>'
        + "".join(
            f'<text x="{x}" y="{y}" text-anchor="{side}" fill-opacity="0.7">{mark}</text>' for x, y, side, mark in marks
        )
        + "</svg>"
    )


def verdict_html(verdict: str, facts: list[str], lines: list[str], curves: dict[str, NDArray[np.float64]]) -> str:
    """The verdict with the facts beside it, and below it the lines of text and the curves."""
    finite = {name: curve[np.isfinite(curve[:, 1])] for name, curve in curves.items()}
    return (
        '<div style="font-family:sans-serif;line-height:1.5;max-width:880px">'
        f'<span style="background:{_COLOURS[verdict]};color:#fff;border-radius:4px;padding:2px 8px;'
        f'font-weight:600">{verdict}</span> <span style="opacity:0.7">{_text(" · ".join(facts))}</span>'
        + "".join(f'<p style="margin:6px 0">{_text(line)}</p>' for line in lines if line)
        + "".join(_curve_svg(name, curve) for name, curve in finite.items() if len(curve) > 1)
        + "</div>"
    )
