"""Several judgments that were pasted or exported into one file."""

import re
from itertools import pairwise

_GAP = r"[^\S\n]*"
_HEADING = re.compile(
    rf"""^[^\n，。]{{2,60}}?法{_GAP}院\s+
    [刑民行执](?:{_GAP}[一-鿿]){{1,12}}?{_GAP}(?:判{_GAP}决|裁{_GAP}定|调{_GAP}解){_GAP}书\s+
    [（(〔\[［]{_GAP}[\d]{{4}}""",
    re.VERBOSE | re.MULTILINE,
)
_SIGNED = re.compile(rf"审{_GAP}判{_GAP}[长员]|书{_GAP}记{_GAP}员")


def unbundled(text: str) -> list[tuple[int | None, str]]:
    """Each with its first line, if there are several. A heading opens another only once the last has been signed."""
    starts = [0]
    for heading in _HEADING.finditer(text):
        if _SIGNED.search(text, starts[-1], heading.start()) and _HEADING.search(text, starts[-1], heading.start()):
            starts.append(heading.start())
    if len(starts) == 1:
        return [(None, text)]
    return [(text.count("\n", 0, start) + 1, text[start:end]) for start, end in pairwise([*starts, len(text)])]
