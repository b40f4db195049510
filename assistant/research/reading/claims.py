"""What a plaintiff asked for, what the court awarded and what the case cost."""

import re
from collections.abc import Sequence
from decimal import Decimal

from assistant.domain.judgment import Instance, Order, Part
from assistant.domain.table import Cell
from assistant.judgment.figures import PAYS, figures, without_asides, without_bases
from assistant.research.reading.header import plaintiffs
from assistant.research.reading.papers import Paper, found
from assistant.text.numerals import number

_RUNNING = re.compile("利息|罚息|利率|违约金|滞纳金|占用")
_CHANGED = re.compile(
    "(?:变更|增加|放弃|撤回|减少|调整|明确)[^。；]{0,20}(?:请求|诉请)|(?:请求|诉请)[^，。；]{0,6}(?:变更|调整)"
)
_NOT_TO_ADD = re.compile(
    "其中|包括|扣除|已[支给]?付|每|各[^项]|/|即|[×＝=*]|或|否则|按|价值|连带|不[予需应]|无[需须]|诉讼费[^，。；]{0,4}\\d"
)
_ILLEGIBLE = re.compile(r"各案|附表|[*×Xx]+[\d.]*元|[款金费]\d[\d.]*+(?![,，]\d|\s?[元万余倍%年])")
"""A sum that is blanked out, has lost its unit, or is one of many."""
_PRINCIPAL = re.compile(
    r"(?:[归偿返]还|支付|给付)[^，。；（(\d]{0,40}?(?:本金|[借贷]款)(?:余额)?(?:人民币)?(?P<sum>\d[\d,.]*万?)元"
)
_YUAN = r"[\d.,，]*\d\s?元|[一二两三四五六七八九十百千万零]+元(?:[一二三四五六七八九]角)?"


def awarded(paper: Paper) -> Cell:
    judgment = paper.judgment
    if cell := _unreadable(paper):
        return cell
    orders = [order for order in judgment.final_outcome.orders if order.kind != "costs"]
    passages = paper.passages(order.span for order in orders)
    if _counterclaim(paper) or any(order.kind in ("upheld", "set_aside") for order in orders):
        return Cell(None, "有反诉" if _counterclaim(paper) else "二审部分改判，须对照原审主文", passages)
    own = {"原告", *str(plaintiffs(paper).value or "").split("、")}
    payments = [order for order in orders if order.kind == "payment"]
    if not payments:
        refused = _all_refused(orders) and any("元" in span.text for span in judgment.spans(Part.CLAIMS, lower=None))
        return Cell(0, "诉讼请求被驳回", passages) if refused else Cell(None, "主文没有可计的金钱给付", passages)
    running = [o for o in payments if o.total is None and not o.sums and _RUNNING.search(o.span.text)]
    fixed = [order for order in payments if order not in running]
    totals = [order.total or _added(order) for order in fixed]
    unread = any(order.kind == "other" and re.search(f"(?:{PAYS}|扣|抵).*元", order.span.text) for order in orders)
    unread = unread or any(_ILLEGIBLE.search(order.span.text) for order in fixed)
    crossing = len({order.payees for order in fixed}) > 1 or any(own & set(order.payers) for order in fixed)
    if not fixed or None in totals or unread or crossing or len(set(totals)) < len(totals):
        return Cell(None, "给付项目或对象不止一个，或金额待算", passages)
    more = any(
        re.search("[及并和与][^。；]{0,8}(?:利息|违约金)|计[算付]?至|利率", order.span.text) for order in payments
    )
    notes = ["各项相加" * (len(fixed) > 1 or not fixed[0].total), "不含尚待计算的利息等" * bool(running or more)]
    return Cell(float(sum(filter(None, totals))), "；".join(filter(None, notes)), passages)


def principal(paper: Paper) -> Cell:
    if cell := _unreadable(paper):
        return cell
    spans = [order.span for order in paper.judgment.final_outcome.orders if order.kind == "payment"]
    told = [(match, span) for span in spans for match in _PRINCIPAL.finditer(span.text)]
    values = {number(match["sum"]) for match, _ in told}
    if len(told) != 1 or not (value := values.pop()) or _counterclaim(paper):
        return Cell(None, "主文没有写明唯一的本金", paper.passages(spans))
    return Cell(float(value), "", (paper.around(found(*told[0])),))


def claimed(paper: Paper) -> Cell:
    if cell := _unreadable(paper):
        return cell
    judgment = paper.judgment
    spans = [claim.span for claim in judgment.claims]
    if not spans:
        return Cell(None, "未能分出一审的诉讼请求", paper.passages(judgment.spans(Part.CLAIMS)[:1]))
    passages = paper.passages(spans)
    if any(_CHANGED.search(s.span.text) for s in judgment.sections if s.part is not Part.APPENDIX):
        return Cell(None, "诉讼请求有变更", passages)
    items = [without_bases(without_asides(span.text)) for span in spans]
    sums = [figure for item in items for figure in figures(item)]
    if not sums:
        return Cell(None, "诉讼请求没有写明金额", passages)
    clauses = [clause for item in items for clause in re.split("[；。并]|(?<!\\d)，", item) if "元" not in clause]
    unpriced = any(re.search("倍|赔偿|[退返].*款", clause) and not _RUNNING.search(clause) for clause in clauses)
    most, whole = max(figure.yuan for figure in sums), sum(figure.yuan for figure in sums)
    summed = len(sums) > 2 and whole == 2 * most and any(f.is_total and f.yuan == most for f in sums)
    doubtful = (
        unpriced
        or any(map(_ILLEGIBLE.search, items))
        or _NOT_TO_ADD.search("".join(item for item in items if "元" in item))
    )
    repeats = len(sums) > 1 and (any(f.is_total for f in sums) or whole == 2 * most or "倍" in sums[-1].lead[-1:])
    if not summed and (doubtful or repeats):
        return Cell(None, "各项金额不能直接相加", passages)
    notes = ["各项相加" * (len(sums) > 1 and not summed), "不含尚待计算的利息等" * any(map(_RUNNING.search, clauses))]
    return Cell(float(most if summed else whole), "；".join(filter(None, notes)), passages)


def granted(paper: Paper) -> Cell:
    if cell := _unreadable(paper):
        return cell
    judgment = paper.judgment
    orders = [order for order in judgment.final_outcome.orders if order.kind != "costs"]
    passages = paper.passages(order.span for order in orders)
    if _counterclaim(paper) or (judgment.instance is not Instance.FIRST and not judgment.outcome.upholds_all):
        return Cell(None, "有反诉" if _counterclaim(paper) else "二审或再审未全部维持", passages)
    if _all_refused(orders):
        return Cell("驳回", "", passages)
    dismissals = [order for order in orders if order.kind == "dismissal" or "驳回" in order.span.text]
    results = {claim.result for claim in judgment.claims}
    relief = any(order.kind != "dismissal" for order in orders)
    if relief and any(
        re.search("(?:驳回|请求|诉请)[^。]*(?:其[他它余]|部分)|其[他它余][^。]*不予", order.span.text)
        for order in dismissals
    ):
        return Cell("部分支持", "", passages)
    reasons = "".join(span.text for span in judgment.spans(Part.REASONING))
    spotless = not re.search("不予?支持|过高|酌[定情]|调整|部分支持|合理部分|不能支持|难以支持", reasons)
    if relief and not dismissals and (results == {"granted"} or (results == {"granted", None} and spotless)):
        return Cell("全部支持", "", passages)
    return Cell(None, "不能从主文看出", passages)


def fee(paper: Paper) -> Cell:
    """What this court charges, after any halving."""
    for span in paper.judgment.spans(Part.ORDER, Part.NOTICE):
        for match in re.finditer("(?<!一审案件)(?<!原审案件)(?<![一原]审)(?:受理费|诉讼费)[^。；]*", span.text):
            passages = (paper.around(found(match, span)),)
            told = re.split("保全|公告|鉴定|反诉|[负承]担|[合共]计", match[0])[0]
            sums = [figure.yuan for amount in re.findall(_YUAN, told) for figure in figures(amount.lstrip("，"))]
            if not sums:
                return Cell(None, "免收" if "免" in told else "未能读出金额", passages)
            if len(sums) > 1 and "减半" in told and abs(sums[0] - 2 * sums[1]) <= 1:
                return Cell(float(sums[1]), "已减半", passages)
            if re.search("(?<!已)(?<!已依法)减半", told.partition("元")[2]) or len(set(sums)) > 1:
                return Cell(None, "不能确定是否已减半", passages)
            return Cell(float(sums[0]), "已减半" * ("减半" in told), passages)
    return Cell(None, "未载明")


def _unreadable(paper: Paper) -> Cell | None:
    if paper.criminal:
        return Cell(None, "刑事案件，请改问“涉案金额”或“罚金”")
    if not paper.whole:
        return Cell(None, "不是判决全文", paper.passages(paper.judgment.spans(Part.ORDER)))
    return None


def _counterclaim(paper: Paper) -> bool:
    return any("反诉" in span.text for span in paper.judgment.spans(Part.PARTIES, Part.ORDER, lower=None))


def _all_refused(orders: Sequence[Order]) -> bool:
    """驳回起诉 does not reach the claims, and 其他 leaves some that were granted."""
    texts = [order.span.text for order in orders]
    refusal = re.compile("驳回(?![^。]*其[他它余])[^。]*(?:请求|诉请)|不准[^。]*离婚")
    return bool(texts) and all(refusal.search(text) and not re.search("[。；].*元", text) for text in texts)


def _added(order: Order) -> Decimal | None:
    """退还货款…元并赔偿…元, where nothing in the item takes away from the sums or repeats one."""
    plain = not order.every and not _NOT_TO_ADD.search(without_bases(without_asides(order.span.text)))
    whole = sum((part.yuan for part in order.sums), Decimal(0))
    return whole if plain and whole and all(2 * part.yuan != whole for part in order.sums) else None
