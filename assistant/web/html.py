"""Composed lines as HTML. Gradio reads Markdown in a message, so every character that could be markup is an entity."""

import re
from itertools import groupby
from pathlib import Path

from assistant.consultation.figures import FAINT, FIELD, LABEL, OFF, ON
from assistant.consultation.wording import Line, Mark
from assistant.web.picture import picture

_CLASSES = {
    Mark.ALERT: "alert",
    Mark.LEAD: "lead",
    Mark.TEXT: "text",
    Mark.CHOICE: "choice",
    Mark.SOURCE: "source",
    Mark.SMALL: "small",
}
_OUTSIDE_GRADIO = """body { max-width: 860px; margin: 0 auto; padding: 12px; font-family: system-ui, sans-serif;
--color-accent: #2563eb; --border-color-primary: #cbd5e1; --body-text-color-subdued: #64748b; }"""


def literal(text: str) -> str:
    """Left alone, 3~5年，6~8年 reads as 35年，68年, and an image named in a message is fetched."""
    return "<br>".join(
        re.sub(r"[!-/:-@\[-`{-~]", lambda match: f"&#{ord(match[0])};", line) for line in text.splitlines()
    )


def as_html(lines: list[Line]) -> str:
    """One line long, because a blank line would end the HTML block and hand the rest to Markdown."""
    parts: list[str] = []
    for mark, run in groupby(lines, lambda line: line.mark):
        written = [line.text for line in run]
        texts = [_highlighted(literal(text)) for text in written]
        paragraphs = "".join(f"<p>{text}</p>" for text in texts)
        if mark is Mark.QUOTE:
            parts.append(f"<blockquote>{paragraphs}</blockquote>")
        elif mark is Mark.ITEM:
            parts.append(f"<ul>{''.join(f'<li>{text}</li>' for text in texts)}</ul>")
        elif mark is Mark.HEADING:
            parts += (f"<h3>{text}</h3>" for text in texts)
        elif mark is Mark.FOLD:
            # Only the last of a run has lines to open to.
            parts += [*(f"<p>{text}</p>" for text in texts[:-1]), f"<summary>{texts[-1]}</summary>"]
        elif mark is Mark.FOLDED:
            parts[-1] = f'<details>{parts[-1]}<div class="folded">{paragraphs}</div></details>'
        elif mark is Mark.PASSAGE:
            parts.append(paragraphs)
        elif mark is Mark.LINK:
            parts.append(picture([text.split(FIELD) for text in written], literal))
        elif mark is Mark.ROW:
            parts.append(as_table([text.split(FIELD) for text in texts]))
        elif mark is Mark.BAR:
            parts.append(f'<div class="mf-plot">{"".join(_bar(*text.split()) for text in written)}</div>')
        elif mark in _CLASSES:
            parts += (f'<p class="mf-{_CLASSES[mark]}">{text}</p>' for text in texts)
    return f'<div class="mf-answer">{"".join(parts)}</div>'


def said(error: Exception | str) -> str:
    return as_html([Line(Mark.LEAD, str(error))])


def with_plots(lines: list[Line], plots: list[str]) -> str:
    """For gr.HTML, not for a message: the plots are escaped as XML only."""
    return f'{as_html(lines)}<div class="mf-plots">{"".join(plots)}</div>'


def as_page(title: str, body: str) -> str:
    """A file that opens in any browser, and fetches nothing."""
    style = _OUTSIDE_GRADIO + Path(__file__).with_name("page.css").read_text("utf-8")
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{literal(title)}</title>'
    return f'<!doctype html><html lang="zh-CN">{head}<style>{style}</style><h2>{literal(title)}</h2>{body}</html>'


def as_table(rows: list[list[str]]) -> str:
    """From cells that are HTML already. The first row is the heading."""
    tags = ["th", *["td"] * (len(rows) - 1)]
    lines = ("".join(f"<{tag}>{cell}</{tag}>" for cell in row) for tag, row in zip(tags, rows, strict=True))
    return f'<div class="mf-table"><table>{"".join(f"<tr>{line}</tr>" for line in lines)}</table></div>'


def _highlighted(html: str) -> str:
    html = re.sub(f"{LABEL}([^{OFF}]*)", r"<sup>\1</sup>", html)
    return html.replace(ON, "<mark>").replace(FAINT, '<mark class="mf-faint">').replace(OFF, "</mark>")


def _bar(label: str, count: str, length: str) -> str:
    bar = f'<span class="mf-bar" style="width: {int(length)}%"></span>'
    return f"<span>{literal(label)}</span><span>{bar}</span><span>{int(count)}件</span>"
