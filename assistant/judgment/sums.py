"""The sums that a criminal court names, each in its sentence, and where its incidents start."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from assistant.domain.analysis import Analysis
from assistant.domain.facts import Span
from assistant.domain.judgment import Part
from assistant.judgment.passages import courts_words
from assistant.text import quantities

_ASIDE = re.compile(
    "退(?![休伍役耕])|赔|供[述认]|谅解|罚|发还|返还|归还|还款|偿还|销赃|变卖|[获牟盈赢得]利|分[得给]|获得?赃款|(?<![盗窃骗抢])得[赃款]"
    "|追[回缴还]|扣押|[查缴起]获|搜[出缴]|挥霍|用于"
)
_TOTAL = re.compile("(?:[共合总累]计|总[价金数]?[值额价]|数额|金额|(?<!公)共(?!同))[^，。；\\d]{0,16}$")
_RATE = re.compile("每[次件台部个条包克吨人月天斤米套盒箱瓶只根块张辆组]|单价|(?<!某)[各均](?![种类的])[^，。；]{0,6}$")
_DATED = re.compile(
    r"\d+月(?:\d+日|[份间初底上中下，]|左右|的?[一某][天日])|[同次当]日|[同当]月\d+日|同样的?(?:方[式法]|手段)"
    r"|\d年[^，。]{0,5}(?:[一某][天日]|[春夏秋冬初底])|^\s*\d{4}年"
)
_NUMBERED = re.compile(
    r"(?:^|[：；])\s*(?:\d\d?[、.．](?:(?!\d)|(?=20\d\d年))|[（(][\d一二三四五六七八九十]{1,3}[）)]|第.{1,2}起)"
)
_AFTERMATH = re.compile("抓获|投案|到案|传唤|退[赔还缴]|赔偿|案发后|发还")
_FOREIGN = re.compile("(?:[美港日欧韩台澳][元币金]|澳门[元币])(?:现金)?约?$")
_THOUSANDS = re.compile(r"(?<![\d某.，A-Za-z])(\d{1,3})，$")
_TAKES = re.compile("[盗窃骗抢劫偷][取得走]")
_EVIDENCE = re.compile("(?:上述|以上|[针对]其指控).{0,40}(?:证据|证实|为证)|证据(?:如下|有|：)")
_RESUMES = re.compile(r"\s*(?:综上|另查|本院认为|公诉机关认为|[^，。]{0,4}审理查明|\W?\w{1,3}\W{1,2}20\d\d年\d+月)")


@dataclass(frozen=True)
class Told:
    span: Span
    sentence: Span
    yuan: Decimal

    @property
    def before(self) -> str:
        return self.sentence.text[: self.span.start - self.sentence.start]

    @property
    def after(self) -> str:
        return self.sentence.text[self.span.end - self.sentence.start :]

    @property
    def lead(self) -> str:
        """Its own clause, up to it."""
        return re.split("[，,；]", self.before)[-1]

    @property
    def tail(self) -> str:
        return re.split("[，,；]", self.after)[0]

    @property
    def clause(self) -> str:
        return self.lead + self.tail

    @property
    def rough(self) -> bool:
        near = re.search("(?:约|[^附]近)[为有]?(?:价值|现金|人民币)*$", self.before) or self.after.startswith("左右")
        return bool(near or re.search("[余多]", self.span.text))

    @property
    def gathers(self) -> bool:
        """It is worded as a total, though perhaps of one incident only."""
        return bool(_TOTAL.search(self.before)) and not self.rate

    @property
    def rate(self) -> bool:
        return bool(_RATE.search(self.lead.rpartition("元")[2]) or re.match("[/／]|每|一[斤吨克米]", self.after))

    @property
    def aside(self) -> bool:
        """Repaid, seized or got for the goods, or a statute's threshold. A taking told after such a word stands."""
        lead = re.split("骗[取得]|[盗窃][取得走]", self.lead)[-1]
        if re.fullmatch(r"(?:被害人)?.某{1,2}[甲乙丙\d]?(?:人民币)?", self.lead):  # A list of victims runs on.
            lead = re.split("骗[取得]|[盗窃][取得走]|；", self.before)[-1]
        follows = re.match("以[上下]|[^，。；]{0,8}(?:[已被]+扣押|发还|退[还赔缴回]|销赃)", self.after)
        spent = re.match("[已被]?(?:全部)?(?:挥霍|花[光掉用])", self.after) and "将" in self.lead
        return bool(
            _ASIDE.search(lead) or spent or (follows and "价值" not in lead[-8:]) or self.before.endswith("不满")
        )

    def garbled(self, text: str) -> bool:
        """Split at a comma, given a stray 万, or run into a masked name: 王某15000元 may be 王某1's 5000."""
        if re.search(r"[\dl][，,、.．]$", self.before) or re.match(r"0\d|\d{5,}万", self.span.text):
            return True
        if not self.before.endswith("某") or not self.span.text[0].isdigit():
            return False
        name = re.escape(self.before[-2:])
        return bool(
            re.search(rf"{name}{self.span.text[0]}(?![\d.,，]*[余万元])", text) or not re.search(rf"{name}\D", text)
        )


def account(analysis: Analysis) -> list[Span]:
    """The court's sentences before its order, without the witnesses that an excerpt leaves among the facts."""
    kept: list[Span] = []
    quoting = False
    for sentence, section in courts_words(analysis):
        quoting = quoting and section.part is not Part.REASONING and not _RESUMES.match(sentence.text)
        if section.part is not Part.REASONING and _EVIDENCE.search(sentence.text):
            quoting = quoting or bool(kept and any("元" in one.text for one in kept))
        if section.part is not Part.ORDER and not quoting:
            kept.append(sentence)
    return kept


def sums(sentences: Sequence[Span]) -> Iterator[Told]:
    for one in sentences:
        for amount in quantities.amounts(one.text) if "元" in one.text else ():
            start, end, yuan = amount.span.start, amount.span.end, amount.yuan
            if not amount.span.text.endswith("元") or _FOREIGN.search(one.text, max(0, start - 5), start):
                continue
            if re.match("的?[美港日欧韩台澳][元币金]", one.text[end : end + 3]):
                continue
            # In a chat 4，700元 may be two sums. A court gives each its 元.
            if re.fullmatch("[1-9]00元", amount.span.text) and (head := _THOUSANDS.search(one.text, 0, start)):
                start, yuan = head.start(), yuan + 1000 * int(head[1])
            yield Told(Span(one.start + start, one.start + end, one.text[start:end]), one, yuan)


def incidents(analysis: Analysis, sentences: Sequence[Span]) -> list[int]:
    """Where each sentence of the facts starts that dates or numbers an event, other than the arrest."""
    return [
        one.start
        for one in sentences
        if analysis.finds(one)
        and (_DATED.search(one.text) or _NUMBERED.search(one.text))
        and not re.search("鉴定|认证|认定", one.text[:40])
        and (not _AFTERMATH.search(one.text) or _TAKES.search(_AFTERMATH.split(one.text)[0]))
    ]
