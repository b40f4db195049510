"""One form for the many ways of typing the same message."""

import re
import unicodedata
from functools import cache

from opencc import OpenCC

_CHINESE_PUNCTUATION = re.compile(r"([，；：？！（）…①-⑳])")


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


def plain(text: str) -> str:
    """Simplified characters, half-width digits and letters, single spaces, and nothing invisible."""
    visible = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    parts = _CHINESE_PUNCTUATION.split(visible)
    parts[::2] = (unicodedata.normalize("NFKC", part) for part in parts[::2])
    return simplified(" ".join("".join(parts).split()))


def simplified(text: str) -> str:
    # Taiwan writes the particle 着 as 著, which t2s leaves alone because of words such as 著作.
    return re.sub(r"(?<![显土名巨原专编论卓昭合所])著(?![作名述称录书])", "着", _simplifier().convert(text))
