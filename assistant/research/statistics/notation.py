"""Figures as the text and the plots both write them. Rounding never turns "some" into "none" or "all"."""

import math


def figure(value: float) -> str:
    """Two decimals, or three significant digits below one."""
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(value)))
    if not -7 < power < 13:
        return f"{value / 10.0**power:.2f}×10^{power}"
    return f"{value:,.{max(2, 2 - power)}f}".rstrip("0").rstrip(".")


def ratio(value: float) -> str:
    """An odds ratio, with the digits that it takes to tell it from 1."""
    if 0 < abs(value - 1) < 0.1:
        return f"{value:.{min(8, 1 - math.floor(math.log10(abs(value - 1))))}f}"
    return figure(value)


def share(value: float) -> str:
    if 0 < value < 0.001:
        return "不足0.1%"
    if 0.999 < value < 1:
        return "超过99.9%"
    return f"{value:.1%}".replace(".0%", "%")


def compact(value: float, digits: int = 10) -> str:
    """For an axis: 3000, 1.5万, 2亿."""
    size, unit = (1e8, "亿") if abs(value) >= 1e8 else (1e4, "万") if abs(value) >= 1e4 else (1, "")
    return f"{float(f'{value / size:.{digits}g}') + 0.0:.10g}{unit}"
