"""Which passages are the facts that the court found."""

import re

from assistant.domain.analysis import Basis, FactsFound
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure

_PROVED = re.compile(
    "足以认定|予以(?:确认|认定)|指控[^。；]{0,40}(?<!不)(?<!不能)成立|事实清楚|与[^。；]{0,12}指控[^。；]{0,8}(?:一致|相同)|证据证实"
)
_REJECTED = re.compile(
    "指控[^。]{0,60}(?:不能?成立|不予支持|有误|纠正|更正)|证据不足|事实不清|(?:[起节笔]|事实|数额)[^。]{0,50}不予(?:认定|确认)"
)
_OVERTURNED = re.compile(
    "事实(?:不清|错误|有误)，[^。]{0,30}(?:发回|纠正|撤销)|发回[^。]{0,20}重|(?:被告人|上诉人)[^，。；]{1,6}无罪[。；]"
)
_CONCLUSION = re.compile(
    "(?<![^。\n])[^。\n]*(?:构成[^，。]{2,20}罪|触犯|追究[^。]{0,20}刑事责任|提请|建议|量刑)[^。\n]*。?"
)


def facts_found(judgment: Judgment) -> FactsFound | None:
    own, lower = judgment.spans(Part.FACTS), judgment.spans(Part.FACTS, lower=True)
    decided = "".join(span.text for span in judgment.spans(Part.REASONING, Part.ORDER, Part.EVIDENCE, Part.FACTS))
    # 另查明 and 与一审一致 add to an account; they are not one.
    told = [
        s
        for s in own
        if not re.match(".{0,4}[另再又还]查", s.text)
        and not re.search("(?:[一原]审|原判|指控)[^。]{0,24}(?:一致|相同|属实|予以确认)", s.text[:70])
    ]
    overturned = _OVERTURNED.search(decided) or (
        "set_aside" in (order.kind for order in judgment.outcome.orders)
        and re.search("认定(?:的|部分)?事实[^。，]{0,6}(?:不清|错误|有误)|证据不足", decided)
    )
    if lower and not any(len(span.text) > len(lower[0].text) / 2 for span in told) and not overturned:
        return FactsFound(Basis.LOWER_COURT, (*lower, *own))
    charged = judgment.spans(Part.CLAIMS)[:1]
    convicted = any(row.counts for row in judgment.outcome.defendants)
    first_criminal = judgment.procedure is Procedure.CRIMINAL and judgment.instance is Instance.FIRST
    if (
        first_criminal
        and charged
        and convicted
        and not told
        and _PROVED.search(decided)
        and not _REJECTED.search(decided)
    ):
        return FactsFound(Basis.ADOPTED, (*_without_conclusions(charged[0]), *own))
    return FactsFound(Basis.FOUND, tuple(own)) if own else None


def _without_conclusions(charge: Span) -> list[Span]:
    """The prosecution's view of the law is not a fact."""
    view = next((m for m in _CONCLUSION.finditer(charge.text[:5000]) if m.start() > 20), None)
    text = charge.text[: view.start()].rstrip("\n") if view else charge.text
    return [Span(charge.start, charge.start + len(text), text)]
