"""The elements that a lawyer types."""

import re
from collections.abc import Sequence

from assistant.domain.errors import InputError
from assistant.library.elements import Element
from assistant.text.plain import plain

MAX_ELEMENTS, MAX_EXAMPLES, MAX_EXAMPLE = 20, 5, 100


def own_elements(typed: Sequence[str]) -> list[Element]:
    """A line for each: an example, or 名称：例句；例句."""
    lines = list(dict.fromkeys(filter(None, (plain(line) for text in typed for line in text.splitlines()))))
    if len(lines) > MAX_ELEMENTS:
        raise InputError(f"自定义要素最多 {MAX_ELEMENTS} 个。")
    found = []
    for line in lines:
        named = re.match("([^：:，。]{1,20})[：:](.+)", line)
        examples = [part.strip() for part in re.split("[；;]", named[2] if named else line) if part.strip()]
        if not 0 < len(examples) <= MAX_EXAMPLES or not all(2 <= len(example) <= MAX_EXAMPLE for example in examples):
            raise InputError(f"自定义要素“{line[:20]}”应有 1 至 {MAX_EXAMPLES} 个例句，每句 2 至 {MAX_EXAMPLE} 字。")
        found.append(Element(line, named[1].strip() if named else examples[0], tuple(examples)))
    return found
