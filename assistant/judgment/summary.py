"""A short brief in the judgment's own words, with each side's words kept apart from the court's."""

import re
from collections.abc import Sequence

from assistant.domain.analysis import Basis, FactsFound
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure
from assistant.text.sentences import sentences
from assistant.text.titles import short_title

_CUE = re.compile(
    r"^基本案情|^裁判理由|^[^。；]{0,80}?(?:诉称|辩称|答辩称|请求|指控|查明|认为|认定|如下|上诉称|提出)(?:[为是]|事实)?[：，]"
)
_NUMBER = re.compile(r"^(?:[一二三四五六七八九十\d]{1,2}[、.．](?!\d{1,2}[^\d年])|（[一二三四五六七八九十\d]）)")
_ASIDE = re.compile("（[^（）]{7,}）")
_HOLDS = re.compile(
    "予以支持|不予支持|应予|应当?(?:承担|支付|偿还|赔偿|返还)|构成|合法有效|违约|不予采|故|因此|从[轻重]|减轻"
)
_GENERAL = re.compile("《|规定|受法律保护|当事人(?:应|对)|举证|缺席|传唤")


def summary(judgment: Judgment, facts: FactsFound | None) -> str:
    criminal, first = judgment.procedure is Procedure.CRIMINAL, judgment.instance in (Instance.FIRST, None)
    claims = [claim.span for claim in judgment.claims] or judgment.spans(Part.CLAIMS)[:1]
    asking = ("公诉机关指控" if criminal else "原告提出诉讼请求") if first else "上诉或申诉理由"
    told = facts and (criminal or not judgment.spans(Part.REASONING))
    found = {Basis.FOUND: "经查明", Basis.LOWER_COURT: "原审查明", Basis.ADOPTED: "法院认定的指控事实"}
    parts = [
        (asking, "" if criminal and first and facts else _opening(claims, 70, whole=bool(judgment.claims))),
        ("辩方意见" if criminal else "被告辩称" if first else "答辩", _opening(judgment.spans(Part.DEFENCE)[:1], 45)),
        (found[facts.basis], _opening(facts.spans, 130)) if facts and told else ("", ""),
        ("原审判决", _orders(judgment.spans(Part.ORDER, lower=True)[-1:], 90)),
        ("法院认为", _holdings(judgment.spans(Part.REASONING), 150)),
        (_grounds(judgment), _orders(judgment.spans(Part.ORDER), 220)),
    ]
    cause = (
        f"本案系{judgment.cause.value}{'案' * (not judgment.cause.value.endswith(('纠纷', '争议')))}。"
        if judgment.cause
        else ""
    )
    return cause + "\n".join(f"{lead}：{text.rstrip('，；。：')}。" for lead, text in parts if text)


def _bare(sentence: str) -> str:
    return _ASIDE.sub("", _NUMBER.sub("", sentence.strip()))


def _opening(spans: Sequence[Span], room: int, *, whole: bool = False) -> str:
    """Whole sentences only: one cut short could lose its 不."""
    text = ""
    for span in spans:
        said = span.text[:1500] if whole else _CUE.sub("", span.text[:1500])
        for sentence in sentences(said):
            bare = _bare(sentence.text)
            if len(text) > room * 0.6 and len(text) + len(bare) > room:
                return text if text.endswith("。") else f"{text.rstrip('，；')}……"
            text += bare + "；" * (whole and sentence.text[-1] not in "；。，")
    return text


def _holdings(reasoning: Sequence[Span], room: int) -> str:
    whole = [
        _bare(_CUE.sub("", s) if s.startswith(("本院", "裁判理由")) else s)
        for span in reasoning
        for s in re.findall("[^。\n]+。”?", span.text)
    ]
    ranked = sorted(
        (i for i, s in enumerate(whole) if 10 < len(s) <= room + 60 and not re.search("焦点[为是：]|是否[^，]*。", s)),
        key=lambda i: (bool(_GENERAL.search(whole[i])), not _HOLDS.search(whole[i]), i),
    )
    chosen: list[int] = []
    for i in ranked[:12]:
        if not chosen or sum(len(whole[j]) for j in (*chosen, i)) <= room:
            chosen.append(i)
    return "".join(whole[i] for i in sorted(chosen))


def _grounds(judgment: Judgment) -> str:
    closing = "".join(span.text for span in judgment.spans(Part.REASONING))[-600:].rpartition("。")[2]
    laws = [
        f"《{short_title(law)}》"
        for law in dict.fromkeys(re.findall("《([^《》]{2,16}法典?|[^《》]{2,12}[通总]则)》", closing))
    ]
    verb = "裁定" if judgment.title and "裁定" in judgment.title.value else "判决"
    verb = "调解协议" if judgment.title and "调解" in judgment.title.value else verb
    return f"依照{'、'.join(laws)}的规定，{verb}" if laws else verb


def _orders(spans: Sequence[Span], room: int) -> str:
    items = [_bare(line) for span in spans for line in span.text.split("\n")]
    kept = [item for item in items if item and not re.match("如果?未|[^，。]{0,8}(?:受理|诉讼|保全)费|（|刑期", item)]
    text = ""
    for item in kept:
        if text and len(text) + len(item) > room:
            return f"{text.rstrip('；')}……"
        text += item.rstrip("。；") + "；"
    return text
