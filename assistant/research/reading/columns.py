"""What the user typed, as the questions that become a table's columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.domain.errors import InputError
from assistant.domain.table import Column, Measure
from assistant.extraction.asking import is_polar
from assistant.judgment.own_elements import own_elements
from assistant.library.elements import SENTENCING, Element, elements
from assistant.research.reading.catalogue import Rule, rule_for
from assistant.text.plain import plain

MOST, LONGEST = 20, 80
_LONGEST_LINE = 2000
_CHECK = "模型会读错，使用前请对照出处核对"
_OPEN = re.compile("多少|多[久长大重]|几|谁|哪|何|什么|啥|怎")
_MONEY = re.compile(
    "多少(?:钱|元)|(?:[金数总]额|价[格款值]|本金|[^消花浪收]费|工资|货款|赔偿金|违约金)(?:[是为有共]*多少)?$"
)
_UNIT = re.compile(r"[（(](?:万?元|个?月|年|克|人|%|mg/100ml)[）)]$")
_NUMBERED = re.compile(r"^(?:\d{1,2}[、)）]|\d{1,2}\.(?!\d)|[-*•] )\s*")
_LEADS_IN = re.compile("^(?:如果?|若|在|对于?|关于|根据|除)|(?:[后时前中]|期间|的话)$|了")
_GOES_ON = re.compile("还是|或者|以及|并且|且|但")


@dataclass(frozen=True)
class Question:
    column: Column
    rule: Rule | None = None
    element: Element | None = None
    group: str | None = None
    """Of a trained element. The user's own has none."""

    @property
    def needs_model(self) -> bool:
        return self.rule is None


def asked(typed: Sequence[str]) -> list[Question]:
    found: dict[object, Question] = {}
    for line in (line for text in typed for line in text.splitlines()):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"一行最多 {_LONGEST_LINE} 字，请每行写一个问题。")
        for question in _questions(_NUMBERED.sub("", plain(line))):
            if all(question.column.name != other.column.name for other in found.values()):
                found.setdefault(re.sub("是否|有无|有没有|情节|[是为]?多少|吗", "", question.column.name), question)
            if len(found) > MOST:
                raise InputError(f"一次最多提 {MOST} 个问题。")
    if not found:
        raise InputError("请写下要阅读的问题或要素，例如：涉案金额、是否自首、刑期。")
    return list(found.values())


def _questions(line: str) -> Iterator[Question]:
    named = re.match(r"([^：:，,。、；;？?]{1,20})[：:](?!\d)(?=.*\w)", line)
    if named and re.search(r"\w", named[1]):
        (element,) = own_elements([line])
        method = f"按例句由模型比对最相近的几句，找到的为“是”，其余留空；{_CHECK}。"
        yield Question(Column(element.name, Measure.FLAG, "", method), element=element)
        return
    for sentence in re.split("[？?。]", line):
        for text in _listed(sentence.strip(" ！!：:")):
            if len(text) > LONGEST:
                raise InputError(f"问题“{text[:20]}…”超过了 {LONGEST} 字，请写得短一些。")
            yield _question(text)


def _listed(text: str) -> list[str]:
    if len(text) <= LONGEST and _rule(text):
        return [text]
    parts = re.split(r"((?:[，、；;\s]|(?<!\d),|,(?!\d))+)", text)
    items = parts[:1]
    for left, mark, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if left and right and _one_question(left, mark, right):
            items[-1] += mark.replace(",", "，") + right
        else:
            items.append(right)
    return [item for item in items if re.search(r"[^\W_]", item)]


def _one_question(left: str, mark: str, right: str) -> bool:
    """Whether the mark falls inside a question, as against between two."""
    if re.search("[；;]", mark):
        return False
    if _GOES_ON.match(right) or (not _stands(left) and (_LEADS_IN.search(left) or len(left) > 10)):
        return True
    if "、" not in mark or _known(right):
        return False
    if _is_a_question(right):
        subject = not _stands(left) or (left in ("原告", "被告") and right.startswith(("原告", "被告", "第三人")))
        return subject and not right.startswith(("是否", "有无", "有没有"))
    return _is_a_question(left) and not _known(left)


def _is_a_question(text: str) -> bool:
    return is_polar(text) or bool(_OPEN.search(text))


def _known(text: str) -> bool:
    return len(text) <= LONGEST and bool(_rule(text) or _trained(text))


def _stands(text: str) -> bool:
    return _is_a_question(text) or _known(text)


def _rule(text: str) -> Rule | None:
    return rule_for(_UNIT.sub("", text))


def _trained(text: str) -> tuple[str, Element] | None:
    """借款金额 is an element's name, but whoever types it wants the sum."""
    polar = is_polar(text)
    if not polar and _MONEY.search(text) and not text.startswith(("支付", "不支付", "按月")):
        return None
    name = re.sub("^(?:是否|有无|有没有)|吗$", "", text)
    named = (
        (group, element)
        for group, own in elements().items()
        for element in own
        if group != SENTENCING and element.name.removeprefix("有") == re.sub("^有", "", name)
    )
    return next(named, None)


def _question(text: str) -> Question:
    name = _UNIT.sub("", text) or text
    if rule := _rule(text):
        return Question(Column(name, rule.measure, rule.unit, f"按规则读取：{rule.method}。"), rule)
    if trained := _trained(text):
        method = f"由要素模型在法院认定的内容中查找，找到的为“是”，其余留空；{_CHECK}。"
        return Question(Column(text, Measure.FLAG, "", method), element=trained[1], group=trained[0])
    method = f"由阅读模型从最相近的几句中作答，没有把握的留空；{_CHECK}。"
    if is_polar(text) and not _OPEN.search(text):
        return Question(Column(text, Measure.FLAG, "", method))
    if _MONEY.search(name):
        return Question(Column(name, Measure.NUMBER, "元", method))
    return Question(Column(text, Measure.TEXT, "", method))
