"""Who did what to whom, as SVG: those who act on the left, and an arrow to each on the right."""

from collections.abc import Callable, Sequence

WIDTH, BOX, ROW, NAME = 400, 116, 40, 9
"""NAME characters fit a line of a box."""
MOST = 24


def picture(links: Sequence[Sequence[str]], literal: Callable[[str], str]) -> str:
    """Each arrow has a row of its own, so that no label lies on another."""
    labels: dict[str, dict[str, list[str]]] = {}
    for head, label, tail in links:
        labels.setdefault(head, {}).setdefault(tail, []).append(label)

    def box(name: str, x: int, middle: float, kind: str) -> str:
        shown = name if len(name) <= 2 * NAME else f"{name[: 2 * NAME - 1]}…"
        lines = [shown[start : start + NAME] for start in range(0, len(shown), NAME)]
        text = "".join(
            f'<text x="{x + BOX / 2}" y="{middle + 4 + 14 * (row - (len(lines) - 1) / 2)}">{literal(line)}</text>'
            for row, line in enumerate(lines)
        )
        return f'<rect class="{kind}" x="{x}" y="{middle - 17}" width="{BOX}" height="34" rx="6"></rect>{text}'

    shapes, rows, tip = [], 0, WIDTH - BOX - 1
    for head, tails in labels.items():
        if not (drawn := list(tails.items())[: MOST - rows]):
            break
        middle = ROW * (rows + len(drawn) / 2)
        shapes.append(box(head, 1, middle, "mf-head"))
        for tail, said in drawn:
            y, rows = ROW * (rows + 0.5), rows + 1
            label = "、".join(said)
            label = label if len(label) < 17 else f"{label[:15]}…"
            bend = f"M{BOX + 1} {middle} C{BOX + 18} {middle} {BOX + 6} {y} {BOX + 26} {y}"
            shapes += [
                f'<path d="{bend} H{tip} l-7 -4 m7 4 l-7 4"></path>',
                f'<text class="mf-arrow" x="{WIDTH / 2 + 8}" y="{y - 5}">{literal(label)}</text>',
                box(tail, tip, y, "mf-tail"),
            ]
    left = sum(map(len, labels.values())) - rows
    more = f'<p class="mf-small">另有{left}组关系没有画出，导出的文件里有。</p>' if left else ""
    # The chat strips a viewBox, so page.css scales the picture.
    svg = f'<svg role="img" aria-label="关系图" width="{WIDTH}" height="{ROW * rows}">{"".join(shapes)}</svg>'
    return f'<div class="mf-picture">{svg}</div>{more}'
