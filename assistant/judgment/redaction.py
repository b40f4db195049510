"""A judgment's text with its personal details hidden. Analysing that text afresh leaves nothing to leak."""

import re

from assistant.domain.judgment import Judgment
from assistant.text.masking import mask_details
from assistant.text.names import find_names, mask_names

_PLATE = re.compile(
    r"([京津沪渝冀豫云辽黑湘皖鲁新苏浙赣鄂桂甘晋蒙陕吉闽贵粤青藏川宁琼][A-Z])[·-]?[A-Z\d]{4,6}(?![A-Z\d])"
)
_SPACED_NUMBER = re.compile(r"\d{6} \d{4} ?\d{4} ?\d{3}[\dXx]")
_FURTHER = re.compile(
    r"""(?P<cue>(?:地址|联系方式|通行证|又名|曾用名|别名|绰号)(?:号码?)?[为是：“]*+)(?!\[)[^，。；（）”\n]{2,60}
    |(?P<hidden>\[住址已隐去\])，[^，。；（）\n]{0,30}?[路街巷村弄苑][^，。；（）\n]{0,20}?\d[^，。；（）\n]{0,20}""",
    re.VERBOSE,
)
"""More than the library's cases need, since those were published with such details taken out."""
_BODY = re.compile("[司店厂行院局部会所社场府队校馆城处站室厅团]$|中心|超市|[某×*]")


def redacted(judgment: Judgment) -> str:
    """Judges and organisations keep their names, as in a published judgment."""
    listed = [p.name for p in judgment.parties if 2 <= len(p.name) <= 4 or "·" in p.name]
    people = [name for name in listed if not _BODY.search(name) or (len(name) <= 3 and not re.search("[某×*]", name))]
    text = mask_details(
        _SPACED_NUMBER.sub("[号码已隐去]", mask_names(judgment.text, find_names(judgment.text, people)))
    )
    text = _FURTHER.sub(lambda match: match["hidden"] or f"{match['cue']}[已隐去]", text)
    return _PLATE.sub(r"\1×××××", text)
