"""A criminal order, as a row for each defendant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from assistant.domain.facts import Span
from assistant.domain.judgment import Count, Defendant, Outcome, Party, Penalty
from assistant.judgment.figures import LONGEST
from assistant.judgment.mentions import MOST_PARTIES
from assistant.judgment.penalties import PRINCIPAL, penalty

_ROLE = "(?:[原一]审)?(?:被告人|被告单位|上诉人|上诉单位|申诉人|被告)_*+"
_LETTER = r"[^\W\d_A-Za-z]"
"""For a pattern that is compiled for each judgment: the range 一-鿿 takes a millisecond to compile."""
_NAMED_CHARGE = "(?:[一-鿿、]|（边）){2,45}?(?<!犯)罪(?![犯名])"
_CHARGE = re.compile(
    rf"""(?:(?<![侵罪主从累])犯(?![罪有])|犯有|构成
        |(?<![予处])以(?=[^，。；]{{2,46}}罪_*，?(?:分别|各|依法)?(?:判|改判|对|免|单处|处)))
    (?P<charges>{_NAMED_CHARGE}(?:_*[、和]{_NAMED_CHARGE}){{0,8}})""",
    re.VERBOSE,
)
_SENTENCED_FOR = re.compile("以[^，。；]{2,46}罪_*，?(?:分别|各|依法)?(?:判处|改判|判决|对)$")
_AFTER_A_SUBJECT = (
    rf"_*[，：]?(?:均|各|的行为|因?又)?(?:犯(?!罪)|构成"
    rf"|以[^，。；]{{2,46}}罪|判处|改判|决定执行|单处|罚金(?![已于限的部])|{PRINCIPAL})"
)
_COMBINED = re.compile(
    f"决定(?:对其)?(?:合并)?(?:执行|判处|(?={PRINCIPAL}))|(?:合并|并罚，?|[，；]应?|实际)执行(?={PRINCIPAL})"
)
_ASIDE = re.compile("（(?!边）)[^（）]{0,400}）")
_RECKONING = re.compile("(?<!总和)(?<!合)(?:刑期|缓刑考验期限?)，?[从自][^。；]*|判决执行以?前[^。；]*")
_EARLIER = re.compile(
    rf"""(?<=[，；。_])(?:并?与|连同|加上|加原|合并(?!执行)|总和|[原前](?:因|所)?[犯判罪])
    (?:(?!{_COMBINED.pattern}|[；。](?:又|现)?犯|[，；。](?:又|现)犯).){{0,400}}""",
    re.VERBOSE,
)
_NOT_THE_SENTENCE = re.compile(
    "[，；。](?:并?责令|继续|依法追缴|追缴|[对其]?违法所得|禁止|赔偿|退赔)|。(?!_*(?:并处|缓刑|宣告|罚金|附加|剥夺))"
)
_AFTER_REVOCATION = re.compile(
    f"[，；。](?=改判|维持|{_ROLE}|以[^，。；]{{2,46}}罪|并?与|连同|决定|犯|宣告[^缓]|数罪|合并)"
)
_AFTER_QUOTATION = re.compile("改判|[，；。](?=维持|上诉人|上诉单位)|”[，；。]?(?=被告人|原审被告人|上诉人)")


@dataclass(frozen=True)
class _Statement:
    """What one stretch of the order says of one defendant."""

    name: str
    span: Span
    counts: tuple[Count, ...]
    whole: Penalty | None
    """Passed for all counts together, or with no count named."""
    upheld: bool


def convictions(items: Sequence[Span], listed: Sequence[Party]) -> tuple[Defendant, ...]:
    accused = {p.name for p in listed[:MOST_PARTIES] if re.search("被告|上诉|申诉", p.role) and not p.represents}
    known = "|".join(map(re.escape, sorted(filter(None, accused), key=lambda name: (-len(name), name)))) or "(?!)"
    said: dict[str, list[_Statement]] = {}
    for item in items:
        if len(item.text) > LONGEST:
            continue
        live = _live(item.text, known)
        statements = list(_statements(item, live, known))
        if not statements and said and (whole := _combined(live)):
            # The revoked probation and the combined term may be an item of their own.
            named = [name for name in re.findall(known, item.text) if name in said]
            statements = [_Statement(named[0] if named else next(reversed(said)), item, (), whole, upheld=False)]
        for statement in statements:
            said.setdefault(statement.name, []).append(statement)
    return tuple(_row(statements) for statements in said.values())


def with_those_upheld(own: Outcome, below: Outcome) -> Outcome:
    """An appeal that changes one sentence may uphold the others, and the conviction, without repeating them."""
    upheld = "".join(order.span.text for order in own.orders if order.kind == "upheld")
    if not upheld or (own.upholds_all and not own.defendants):
        return own
    earlier = {row.name: row for row in below.defendants[:MOST_PARTIES]}
    changed = "".join(o.span.text for o in own.orders if o.kind == "set_aside")
    fine_stands = bool(re.search("罚金|附加刑", upheld)) and not re.search("罚金|附加刑", changed)
    rows = [_with_upheld(row, earlier.pop(row.name, None), fine_stands=fine_stands) for row in own.defendants]
    remitted = any(re.search("发回|重新审[判理]", order.span.text) for order in own.orders)
    untouched = [row for name, row in earlier.items() if name not in changed and not remitted]
    return replace(own, defendants=(*rows, *untouched))


def _with_upheld(row: Defendant, earlier: Defendant | None, *, fine_stands: bool) -> Defendant:
    if not earlier or row.penalty.kind in ("无罪", "不负刑事责任", "免予刑事处罚"):
        return row
    if fine_stands and not row.penalty.fine:
        row = replace(row, penalty=replace(row.penalty, fine=earlier.penalty.fine))
    if row.counts or len(earlier.counts) != 1:
        return row
    return replace(row, counts=(replace(earlier.counts[0], penalty=row.penalty),))


def _blanked(match: re.Match[str]) -> str:
    return "_" * len(match[0])


def _live(text: str, known: str) -> str:
    """The item with asides, revoked sentences and earlier convictions blanked out, so that places stay as they are."""
    text = text.replace("\n", "_")
    for _ in range(2):
        text = _ASIDE.sub(lambda match: match[0] if _in_a_name(match, known) else _blanked(match), text)
    text = _RECKONING.sub(_blanked, text)
    while revoked := re.search("撤销|不予?核准", text):
        end = _end_of_revocation(text, revoked.end())
        text = text[: revoked.start()] + "_" * (end - revoked.start()) + text[end:]
    return _EARLIER.sub(_blanked, text)


def _in_a_name(bracket: re.Match[str], known: str) -> bool:
    runs_on = re.match("[一-鿿]{0,12}有限", bracket.string[bracket.end() : bracket.end() + 14])
    return "被告" not in bracket[0] and (re.escape(bracket[0]) in known or bool(runs_on and len(bracket[0]) < 8))


def _end_of_revocation(text: str, start: int) -> int:
    plain = _AFTER_REVOCATION.search(text, start)
    end = plain.start() if plain else len(text)
    quotation = re.search("即|：|“", text[start:end])
    if not quotation:
        return end
    of_probation = "缓刑" in text[start : start + quotation.start()]
    after = (re.compile("[；。]|，(?=与|决定)") if of_probation else _AFTER_QUOTATION).search(text, start)
    return after.start() if after else len(text)


@lru_cache(maxsize=4)
def _subject_pattern(known: str) -> re.Pattern[str]:
    """One name or several. Each is atomic, since a long list could otherwise be divided in very many ways."""
    person = rf"(?:{_ROLE})?(?:{known})|{_ROLE}(?:(?!判处|被告|上诉)[^，。；：、的犯_“]){{2,30}}?"
    ends = rf"(?=、|和(?:{_ROLE}|{known})|{_AFTER_A_SUBJECT})"
    another = rf"(?>[、和](?:{person}|{_LETTER}(?:{_LETTER}|[\d×]){{1,3}}?){ends})"
    return re.compile(rf"(?>(?:{person}){ends}){another}{{0,12}}+(?={_AFTER_A_SUBJECT})")


def _statements(item: Span, live: str, known: str) -> Iterator[_Statement]:
    subjects = list(_subject_pattern(known).finditer(live))
    starts = [_start(live, subject) for subject in subjects]
    upheld = "维持" in live[:12] and "改判" not in live
    shared: tuple[Count, ...] = ()
    for subject, (start, end) in zip(subjects, pairwise([*starts, len(live)]), strict=True):
        span, text = _part(item, start, end), live[start:end]
        names = _names(subject[0], known)
        counts, whole = tuple(_counts(span, text)), _combined(text)
        if counts and whole is None and re.search("并罚|合并", span.text):
            whole = Penalty()
        if not counts and whole is None:
            whole = _passed(live[subject.end() : end])
            # 以盗窃罪判处甲…，判处乙… names the charge once.
            if shared and whole.kind not in ("无罪", "不负刑事责任"):
                counts, whole = tuple(replace(count, penalty=whole, span=span) for count in shared), None
        elif len(counts) == 1:
            shared = counts if text.startswith("以") else ()
        if len(names) > 1 and re.search(r"分别判处[^。；]*[年月元][、和]", text):
            counts, whole = tuple(replace(count, penalty=Penalty()) for count in counts), None
        if counts or whole != Penalty():
            yield from (_Statement(name, span, counts, whole, upheld) for name in names)


def _start(live: str, subject: re.Match[str]) -> int:
    charged = _SENTENCED_FOR.search(live, max(0, subject.start() - 60), subject.start())
    return charged.start() if charged else subject.start()


def _names(subject: str, known: str) -> list[str]:
    found = re.finditer(rf"[、和]?(?:{_ROLE}){{0,2}}((?:{known})(?=[、和]|$)|[^、]+)", subject)
    return [match[1] for match in found]


def _part(item: Span, start: int, end: int) -> Span:
    return Span(item.start + start, item.start + end, item.text[start:end])


def _passed(text: str) -> Penalty:
    varied = re.split("改判为|变更为|改为", text)[-1]
    return penalty(_NOT_THE_SENTENCE.split(varied)[0])


def _combined(text: str) -> Penalty | None:
    found = list(_COMBINED.finditer(text))
    return _passed(text[found[-1].end() :]) if found else None


def _counts(span: Span, text: str) -> Iterator[Count]:
    combined = _COMBINED.search(text)
    stop = combined.start() if combined else len(text)
    found = list(_CHARGE.finditer(text, 0, stop))
    for match, (start, end) in zip(found, pairwise([*(m.start() for m in found), stop]), strict=True):
        charges = re.split("(?<=[^犯]罪)_*[、和]犯?", match["charges"])
        passed = _passed(text[match.end() : end]) if len(charges) == 1 else Penalty()
        length = len(_NOT_THE_SENTENCE.split(text[start:end])[0].rstrip("_，；。"))
        for charge in charges:
            name = f"以{charge}" if charge.startswith("危险方法") else charge
            yield Count(name, passed, _part(span, start, start + length))


def _row(statements: Sequence[_Statement]) -> Defendant:
    counts: dict[str, Count] = {}
    standing: set[str] = set()
    for statement in statements:
        for count in statement.counts:
            only_named = count.penalty == Penalty() and count.charge in counts
            if count.charge in standing or only_named:
                count = replace(count, penalty=_completed(count.penalty, counts[count.charge].penalty))
            counts[count.charge] = count
            standing |= {count.charge} if statement.upheld else set()
    passing = [s for s in statements if s.whole or any(count.penalty != Penalty() for count in s.counts)]
    last = (passing or statements)[-1]
    whole = last.whole
    if len(counts) == 1:
        (only,) = counts.values()
        if whole and not only.penalty.kind:
            only = replace(only, penalty=(whole := _completed(whole, only.penalty)))
        return Defendant(last.name, (only,), whole or only.penalty, last.span)
    return Defendant(last.name, tuple(counts.values()), whole or Penalty(), last.span)


def _completed(new: Penalty, upheld: Penalty) -> Penalty:
    """An appeal may uphold the fine and change the term, or the other way round."""
    principal = new if new.kind else upheld
    return replace(principal, fine=new.fine or upheld.fine, others=new.others or upheld.others)
