"""Divides a judgment into its parts. It has no line breaks, so a wrapped file divides as a clean one does."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from assistant.domain.judgment import Instance, Part, Party
from assistant.judgment.body import Cut, follow
from assistant.judgment.heading import Heading
from assistant.judgment.signature import Signature, signatures

_DECIDED = re.compile(
    r"(?:(?:判决|裁定|判处)[如以]下[：；，。]?|如下(?:判决|裁定)：?|(?<=[，、定])(?:缺席)?(?:判决|裁定)：)(?:[判裁][决判]结果)?"
)
_AGREED = re.compile("(?:如下|以下)(?:调解|和解|一致)?(?:协议|意见)[：，]?|协议(?:内容)?如下[：，]?")
_UNANNOUNCED = re.compile(
    r"决定如下：?|(?<=规定)[：，](?=一、|驳回|被告)|(?=驳回原告[^，。；]{0,40}请求。(?:本案|案件)+受理费)"
)
_NOTICE = re.compile(
    r"""(?:当事人|双方)?(?:如果?|若)?(?:当事人|[原被]告人?)?(?:不服(?:本|上述)(?:民事|刑事)?(?:判决|裁定)|对本(?:判决|裁定)不服)
    |如不服(?:该|此)?(?:判决|裁定)|本(?:判决|裁定|案)书?(?:为|是|系|即为|实行一审)终审
    |本(?:裁定|调解)书?(?:送达后|自|一经|经双方|经各方|立即|与判决)|[上以][述上]协议，?(?:符合|不违反|系|是|内容)""",
    re.VERBOSE,
)
_REVIEWED = re.compile(
    "维持|撤销[^。；]{0,60}(?:判决|裁定|原判|调解书)|变更[^。；]{0,60}判决|改判|发回|指令|提审|再审|[上抗申]诉|核准|终审"
)
_VIEW = re.compile("(?:本院|合议庭)(?:经?(?:再审|二审|审查|审理|复核)后?)*认为")
_ANOTHER_COURT = re.compile(
    "(?:(?:[一二原]审|该|人民)法?院(?:依法|据此|遂)?|号(?:民事|刑事|行政)?(?:判决|裁定)书?[，、]?(?:并|其中)?)$"
)
_GROUNDS = re.compile("(?:综上(?:所述)?，|据此，)?(?:本院)?(?:依照|依据|根据|按照)[^。]*$")
_GROUNDS_ALONE = re.compile(f"。{_GROUNDS.pattern}")
_FOOTER = re.compile(
    "(?:公告)?一、本裁判文书库|(?<=[。）])(?:附：?(?:本案)?(?:相关)?法律条文|责任编辑|[上下]一篇|版权所有|©|分享到)"
)


def divide(text: str, head: Heading, start: int, instance: Instance, listed: Sequence[Party]) -> list[Cut]:
    """`start` is where the list of parties ends."""
    signature = _signature(text, start)
    end = signature.start if signature else _footer(text, start)
    mediated = bool(head.title and "调解" in head.title.value)
    styles = (_AGREED, _DECIDED) if mediated else (_DECIDED, _UNANNOUNCED, _AGREED) if signature else (_DECIDED,)
    cuts = [Cut(0, Part.HEADING), Cut(head.end, Part.PARTIES)]
    mark = _announcement(text, start, end, styles)
    body = [cut for cut in follow(text, start, mark.end(), instance, listed) if cut.start < mark.end()] if mark else []
    lead = text[max(start, mark.start() - 400) : mark.start()] if mark else ""
    if mark and (signature or mediated or _is_own(lead, text[mark.end() : end], body, instance)):
        cuts += [*_with_reasoning(text, body, mark.start()), *_operative(text, mark, end)]
    else:
        cuts += follow(text, start, end, instance, listed)
    if signature:
        cuts.append(Cut(signature.start, Part.SIGNATURE))
    cuts.append(Cut(signature.end if signature else end, Part.APPENDIX))
    return _merged([cut for cut in cuts if cut.start < len(text)])


def _merged(cuts: Sequence[Cut]) -> list[Cut]:
    """Of two cuts at one place, the later counts."""
    last = {cut.start: cut for cut in cuts}
    return [next(run) for _, run in groupby(sorted(last.values()), lambda cut: (cut.part, cut.lower))]


def _footer(text: str, start: int) -> int:
    footer = _FOOTER.search(text, max(start, len(text) - 3000))
    return footer.start() if footer else len(text)


def _signature(text: str, start: int) -> Signature | None:
    """The first after an order: a page may go on to another judgment."""
    found = list(signatures(text, start))
    order = _DECIDED.search(text, start)
    return next((one for one in found if order and one.start >= order.end()), found[-1] if found else None)


def _announcement(text: str, start: int, end: int, patterns: Sequence[re.Pattern[str]]) -> re.Match[str] | None:
    """The words that announce the last order. No reasoning comes after a court's own."""
    for pattern in patterns:
        mark = max(pattern.finditer(text, start, end), key=lambda match: match.end(), default=None)
        if mark and not _VIEW.search(text, mark.end(), end):
            return mark
    return None


def _is_own(lead: str, order: str, body: Sequence[Cut], instance: Instance) -> bool:
    """In a document that is cut short, the last order may be the one under appeal, or another case's."""
    if not body or body[-1].lower or _ANOTHER_COURT.search(lead):
        return False
    reasoned = body[-1].part is Part.REASONING
    if instance is Instance.FIRST:
        return reasoned or bool(_GROUNDS_ALONE.search(lead) or _NOTICE.search(order))
    if re.search("如不服本|宣判后|上诉(?:称|提出|请求：)|申请再审称", order):
        return False
    follows_the_retelling = len(body) > 1 and body[-2].lower and body[-2].part is not Part.ORDER
    return reasoned and (bool(_REVIEWED.search(order)) or not follows_the_retelling)


def _with_reasoning(text: str, body: list[Cut], end: int) -> list[Cut]:
    """Where no sentence opens the reasoning, it starts in the middle of one, or at the provisions that are applied."""
    if not body or body[-1][1:] == (Part.REASONING, False):
        return body
    view = _VIEW.search(text, _merged(body)[-1].start, end)
    grounds = view or _GROUNDS.search(text, max(body[-1].start, end - 1000), end)
    if not grounds:
        return body
    return [*(cut for cut in body if cut.start < grounds.start()), Cut(grounds.start(), Part.REASONING)]


def _operative(text: str, mark: re.Match[str], end: int) -> Iterator[Cut]:
    yield Cut(mark.end(), Part.ORDER)
    if notice := _NOTICE.search(text, mark.end(), end):
        yield Cut(notice.start(), Part.NOTICE)
