"""What the words around a sum make of it: the value of goods, money taken, or something beside the offence."""

import re

from assistant.judgment.sums import Told

_VALUED = re.compile(
    "价值|[鉴认]定价|估价|价格(?:[为是]|认定|鉴定|[共合总]计|人民币|$)|总价|(?:鉴定|评估)为|折合|值人民币"
)
TAKES = re.compile(
    "[盗窃骗抢劫夺偷扒][取得走窃去]|抢劫|诈骗|被[盗骗抢]|骗了|侵[占吞]|挪用|贪污|收受|索[取得]|[勒诈]得|[盗冒][刷领]|套取|截留|敲诈|勒索|××被害人|××.{0,12}[内中]的|套现"
)
_GONE = re.compile("[盗窃骗抢劫夺偷扒拿][取得走]|[据占]为己有|非法占有|侵吞|截留")
_HOLDS = re.compile("[内中里](?:共?[装放]?有|装|含)")
DRAWN = re.compile("取[款现出]|提[取现]|转走")
_PAID = re.compile("[汇转打存][款账入至给到]|[交付][给付与予]|支付|[交给]了")
_BESIDE = re.compile(
    "[损毁砸]坏|损毁|被[砸毁]|修[复理]|维修|好处费|剩余|余款|[卖售]得|作案工具|购买毒品|购[买入进]?价|原价|重置价"
)
_RESOLD = re.compile("[卖售][给予与掉出至]|出售|[转销变]卖|销售|卖了|抵押给|典当|收购|销赃")


def valued(row: Told) -> bool:
    listed = re.search(r"(?:价值|价格)[^，。；]{0,6}分别[^，。；]*$", row.before)
    return bool(listed or _VALUED.search(re.split("元|现金", row.lead)[-1] or "-"))


def taken(row: Told) -> bool:
    if re.search("欲|企图|准备|要求|承诺|[谎声]称|约定", row.lead) and not re.search("骗[取得]", row.lead):
        return False
    held = _HOLDS.search(row.before[-45:]) and not re.search("[卡折户]内", row.lead)
    runs_on = re.search("(?:^|[、及和内])(?:现金|人民币|[共合]计|计)+$", row.lead) and TAKES.search(row.before)
    cash = re.search("(?:包|抽屉|柜)[内中里]的?(?:现金|人民币)*$", row.lead)
    seized = TAKES.search(row.lead) or _GONE.search(row.tail) or DRAWN.search(row.clause)
    return bool(valued(row) or seized or held or runs_on or cash or _handed_over(row))


def _handed_over(row: Told) -> bool:
    """By the victim: the accused is not who pays, and the sentence names one or the other."""
    payer = re.match("[^将向给把]*", row.lead)
    by_accused = payer and re.search("被告人(?!.{1,6}(?:要求|指[示定]|提供))", payer[0])
    to_accused = re.search("[给向至到入]了?被告人", row.clause) or re.match("[随后致使最终]*被害人", row.lead)
    return bool(_PAID.search(row.clause) and to_accused and not by_accused)


def beside(row: Told) -> bool:
    """Damage done on the way, a resale, a share, a pretext, or a unit price whose product follows."""
    if row.rate:
        return bool(re.search("[共合总]计?[^，。；]{0,8}\\d元", row.after) or re.search("租|薪|工资|费", row.clause))
    if (
        re.search("(?:不含|支付|交纳)[^，。；]{0,8}(?:手续费|租金|租车费)(?:人民币)?$", row.lead)
        and "被害人" not in row.lead
    ):
        return True
    resold = _RESOLD.search(row.clause) and not valued(row) and not re.search("骗[取得]", row.lead)
    pretext = re.match("[^，。；元]{0,8}为[由名]", row.after)
    fetched = re.fullmatch("[共获]?得款?(?:人民币|现金)?", row.lead) and _RESOLD.search(row.before)
    share = re.match("的?好处费", row.after) and not re.search("骗|收受|索", row.lead)
    return bool(resold or fetched or pretext or share or _BESIDE.search(TAKES.split(row.lead)[-1]))
