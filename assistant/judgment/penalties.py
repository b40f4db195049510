"""A penalty, from the words that pass it."""

import re
from decimal import Decimal

from assistant.domain.judgment import Penalty
from assistant.text import quantities
from assistant.text.numerals import integer

PRINCIPAL = "有期徒刑|拘役|管制|无期徒刑|死刑|免[予于除]?(?:刑事)?处[罚分]|无罪|不负刑事责任"
_N = r"[\d零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3}"
_LENGTH = re.compile(
    rf"""[为各：]?(?:(?P<years>{_N}|半)年(?P<half_year>半)?[零又]?)?
    (?:(?P<months>{_N}|半)个?(?P<half_month>半)?月[零又]?)?
    (?:(?P<days>{_N})[日天])?(?P<broken>{_N}个)?""",
    re.VERBOSE,
)
_PROBATION = re.compile(f"缓刑，?(?:缓刑)?(?:考验期限?)?(?=为?(?:{_N}|半)[年个月])|缓期(?:执行)?(?={_N}[年个])")
_OTHERS = re.compile(
    rf"""剥夺政治权利(?:终身|(?:{_N}年)?(?:{_N}个月)?)
    |没收(?:其|个人|全部|部分){{0,3}}财产(?:人民币)?(?:[\d.,，一二两三四五六七八九十百千万亿零]{{1,14}}元)?
    |驱逐出境|限制减刑|终身监禁""",
    re.VERBOSE,
)


def penalty(text: str) -> Penalty:
    """The first that the text passes. A second principal penalty is someone else's, or another count's."""
    principals = list(re.finditer(PRINCIPAL, text))
    first = principals[0] if principals else None
    # 死刑缓期执行二年期满…减为无期徒刑后，终身监禁 is still the one sentence.
    if first and len(principals) > 1 and first[0] != "死刑":
        text = text[: principals[1].start()]
    fine = _fine(text)
    others = tuple(dict.fromkeys(_OTHERS.findall(text)))
    if not first:
        # With the kind of term left out, the fine would pass for the whole penalty.
        return Penalty() if re.search(f"判处{_N}[年个]", text) else Penalty(fine=fine, others=others)
    if first[0] not in ("有期徒刑", "拘役", "管制"):
        return Penalty(_kind(first[0], text), fine=fine, others=others)
    probation = _PROBATION.search(text, first.end())
    on_probation = _months(text, probation.end()) if probation else None
    return Penalty(first[0], _months(text, first.end()), on_probation, fine, others)


def _kind(written: str, text: str) -> str:
    if written == "死刑" and re.search("缓[期刑]", text):
        return "死刑缓期执行"
    return "免予刑事处罚" if written.startswith("免") else written


def _months(text: str, start: int) -> float | None:
    length = _LENGTH.match(text, start)
    if not length or length["broken"]:
        return None
    years, months, days = (
        0.5 if length[part] == "半" else integer(length[part] or "0") or 0 for part in ("years", "months", "days")
    )
    total = 12 * years + 6 * bool(length["half_year"]) + months + 0.5 * bool(length["half_month"]) + days / 30
    return (int(total) if total == int(total) else round(total, 2)) or None


def _fine(text: str) -> Decimal | None:
    for match in re.finditer("罚金[计为共合各：]{0,3}(?:人民币)?各?", text):
        amount = next(quantities.amounts(text[match.end() : match.end() + 24]), None)
        if amount and amount.span.start == 0:
            return amount.yuan
    before = re.search(r"处以?(?:人民币)?([^，。；处]{2,12}元)的?罚金", text)
    return next((amount.yuan for amount in quantities.amounts(before[1])), None) if before else None
