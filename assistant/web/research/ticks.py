"""A tick box beside each of a list of cases or clusters. Gradio's own group takes no rich text."""

from collections.abc import Sequence
from typing import TypeVar

from assistant.consultation.wording import Line
from assistant.web.html import as_html

Item = TypeVar("Item")


def with_tick(place: int, lines: list[Line], *, checked: bool = False) -> str:
    box = f'<input type="checkbox" value="{place}" aria-label="选择第{place + 1}项"{" checked" * checked}>'
    return f'<div class="mf-ticked">{box}{as_html(lines)}</div>'


def read_ticks(elem_id: str) -> str:
    """A script that puts the ticked places, as they stand on the page, in place of a handler's first input."""
    boxes = f'[...document.querySelectorAll("#{elem_id} .mf-ticked > input:checked")]'
    return f"(ticks, ...rest) => [{boxes}.map(box => box.value).join(), ...rest]"


def ticked(ticks: str | None, items: Sequence[Item]) -> list[Item]:
    places = set((ticks or "").split(","))
    return [item for place, item in enumerate(items) if str(place) in places]
