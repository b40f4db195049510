"""What the account of the proceedings says the case is about, and which decision is under review."""

import re
from collections.abc import Sequence

from assistant.domain.facts import Span
from assistant.domain.judgment import Party, Stated
from assistant.judgment.heading import CASE_NUMBER, written_number

_READ = 4000
_LABELLED = re.compile("案由：([一-鿿、]{2,30}?(?:纠纷|争议|(?=。)))")
_END = re.compile(
    r"(?:(?<=纠纷)|(?<=争议))(?:等|系列|共)?[一二两三四五六七八九十\d]{0,3}案|一案|，(?:于[^，。]{5,12})?向本院提起行政诉讼"
)
_BEFORE_THE_CAUSE = re.compile(
    r"""[，。；：”》号]|（(?:[^（）]|（[^（）]*）){5,}）|（(?:以下|下称|简称|反诉)[^（）]*）|[某×]+[甲乙丙丁\d]?|作出的?
    |(?:有限|责任|股份|[分支总])公司|[分支]行|营业[厅部]|[分门]店|[原被]告人?|上诉人|申请人|第三人""",
    re.VERBOSE,
)
_FILLER = re.compile("(?:等人?|之?间的?|因|为(?=..+纠纷)|关于|的|以?及|、|）|不服|要求|所?作出的?|提起的?|发生的?)*")
_COMMON = re.compile(
    """(?:(?:房屋|分期付款|信息网络)?买卖|(?:金融|小额)?借款|(?:房屋|融资|车辆|建筑设备|土地)?租赁
        |(?:物业|法律|电信|餐饮|医疗|网络)?服务|(?:财产|人身|责任|保证)?保险|商品房[预销]售|建设工程(?:施工|分包)?
        |装饰装修|网络购物|劳[动务]|承揽|委托|居间|中介|运输|保证|合伙|赠与|土地承包)合同纠纷$
    |(?:民间借贷|离婚后财产|离婚|(?:法定|遗嘱)?继承|[抚赡]养费?|机动车交通事故责任|提供劳务者受害责任|医疗损害责任
        |产品责任|侵权责任|生命权、(?:健康权、身体权|身体权、健康权)|名誉权|追偿权|不当得利|信用卡|追索劳动报酬
        |股权转让|财产损害赔偿|排除妨害|返还原物)纠纷$
    |劳动争议(?:纠纷)?$|(?:行政(?:处罚|许可|强制|登记|确认|赔偿|复议|协议)|政府信息公开|不履行法定职责)$""",
    re.VERBOSE,
)
_CHARGE = re.compile("(?<![罪侵主从])犯(?!罪)([一-鿿、]{2,60}?罪)(?=[，。；一暨并于及和向的]|、?(?:原审)?被告)")


def cause(proceedings: Span, listed: Sequence[Party]) -> Stated[str] | None:
    """What stands between the last party's name and 一案."""
    text = proceedings.text[:_READ]
    if labelled := _LABELLED.search(text):
        return _stated(proceedings, *labelled.span(1))
    if not (end := _END.search(text)):
        return None
    before = text[: end.start()]
    names = {name for party in listed for name in (party.name, *party.aliases)}
    after_name = max((before.rfind(name) + len(name) for name in names if name in before), default=0)
    mark = max(_BEFORE_THE_CAUSE.finditer(before), key=lambda match: match.end(), default=None)
    start = max(after_name, mark.end() if mark else 0)
    # After a role or a comma there may be a name that is not in the list, and nothing shows where it ends.
    unlisted = start > after_name and before[start - 1] in "告人，。；：某×"
    another = before[start:].startswith(("、", "及", "与", "诉", "和")) or not start
    filler = _FILLER.match(before, start)
    start = filler.end() if filler else start
    name = before[start:]
    doubtful = not re.fullmatch("[一-鿿、（）]{2,30}", name) or re.search("[店厂局]|中心|公司(?=.{2,}合同)", name)
    if unlisted or another or doubtful:
        common = _COMMON.search(before, max(0, len(before) - 30))
        return _stated(proceedings, *common.span()) if common else None
    return _stated(proceedings, start, len(before))


def charges_brought(proceedings: Span) -> Stated[str] | None:
    found = list(_CHARGE.finditer(proceedings.text[:_READ].partition("。")[0] + "。"))
    if not found:
        return None
    names = dict.fromkeys(name for match in found for name in re.split("(?<=罪)、", match[1]))
    return Stated("、".join(names), _stated(proceedings, found[0].start(1), found[-1].end(1)).span)


def reviewed_number(text: str, proceedings: Sequence[Span], own: str | None) -> Stated[str] | None:
    """The number that follows 不服, or else the latest decision's. An order for a retrial is not a decision."""
    decisions = []
    for span in proceedings:
        for match in CASE_NUMBER.finditer(text, span.start, min(span.end, span.start + _READ)):
            number = written_number(match)
            if number.value == own or not re.search("[初终再重]", match[0]):
                continue
            if re.search("不服[^，。]*$", text[max(span.start, match.start() - 60) : match.start()]):
                return number
            decisions.append(number)
    return decisions[-1] if decisions else None


def _stated(within: Span, start: int, end: int) -> Stated[str]:
    name = within.text[start:end]
    return Stated(name, Span(within.start + start, within.start + end, name))
