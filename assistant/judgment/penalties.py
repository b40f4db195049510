"""A criminal order, as a row for each defendant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from assistant.domain.facts import Span
from assistant.domain.judgment import Count, Defendant, Party, Penalty
from assistant.library.charges import current_name
from assistant.text import quantities
from assistant.text.numerals import integer

_N = r"[\d零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾]{1,3}"
_LENGTH = rf"为?(?=[\d半零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾])(?:({_N}|半)年(半)?[零又]?)?(?:({_N})个?(半)?月[零又]?)?(?:({_N})[日天])?"
_TERM = re.compile(rf"(有期徒刑|拘役|管制){_LENGTH}")
_PROBATION = re.compile(rf"(?:缓刑(?:考验期限?)?|缓期(?=.年执行)){_LENGTH}")
_OTHERS = re.compile(
    r"剥夺政治权利[^，。；（]{2,6}|没收(?:个人|其)?(?:全部)?(?:个人)?财产(?:人民币)?(?:[^，。；（]{1,12}元)?|驱逐出境|限制减刑|终身监禁"
)
_ROLE = "(?:原审)?(?:被告人|被告单位|上诉人|上诉单位)(?:（[^（）]{2,12}）)?"
_CHARGE = r"(?P<charge>(?:[一-鿿、]|（[一-鿿]{1,4}）){2,45}?罪)(?![所分收])(?:（[一-鿿]{2,4}）)?"
_COUNT = re.compile(
    rf"(?<![原前因曾侵])(?<!前所)(?:犯|(?:^|(?<=[，；。：、]))以){_CHARGE}(?=[，、：]?(?:[，被]|判|免|单处|处|改判|分别|依法|对))"
)
_COMBINED = re.compile("决定(?:合并)?执行|合并执行|并罚，?执行")
_ASIDE = re.compile(
    r"（(?:刑期|缓刑|罚金|已|限|即|拘役|管制|于|上述|所处|自|从|有期)[^（）]*(?:（[^（）]*）[^（）]*)*）?|(?:刑期|缓刑考验期限?)，?[从自][^。]*"
)


def months_of(match: re.Match[str]) -> float | None:
    years, half_year, months, half_month, days = match.groups()[-5:]
    whole = 6 if years == "半" else 12 * (integer(years or "0") or 0)
    total = whole + 6 * bool(half_year) + (integer(months or "0") or 0)
    rest = 0.5 * bool(half_month) + round((integer(days or "0") or 0) / 30, 2)
    return (total + rest if rest else total) or None


def penalty(text: str) -> Penalty:
    text = _ASIDE.sub("", text)
    others = tuple(dict.fromkeys(_OTHERS.findall(text)))
    fine = _fine(text)
    if fixed := re.search("死刑|无期徒刑|免[予于除](?:刑事)?处[罚分]|无罪|不负刑事责任", text):
        reprieved = fixed[0] == "死刑" and "缓期" in text
        kind = "死刑缓期执行" if reprieved else "免予刑事处罚" if fixed[0][0] == "免" else fixed[0]
        return Penalty(kind, fine=fine, others=others)
    term, probation = _TERM.search(text), _PROBATION.search(text)
    return Penalty(term and term[1], term and months_of(term), probation and months_of(probation), fine, others)


def _fine(text: str) -> Decimal | None:
    for match in re.finditer("罚金", text):
        after = text[match.end() : match.end() + 24]
        amount = next(quantities.amounts(after), None)
        if amount and re.fullmatch("[计为共合：]*(?:人民币)?", after[: amount.span.start]):
            return amount.yuan
    before = re.search(r"处(?:人民币)?([^，。；处]{2,12}元)的?罚金", text)
    return next((amount.yuan for amount in quantities.amounts(before[1])), None) if before else None


def defendants(items: Sequence[Span], listed: Sequence[Party]) -> tuple[Defendant, ...]:
    names = sorted(
        {p.name for p in listed if re.search("被告|上诉|罪犯|申诉", p.role) and not p.represents},
        key=lambda n: (-len(n), n),
    )
    known = "|".join(map(re.escape, names)) or "(?!)"
    subject = re.compile(
        rf"(?:{_ROLE})?(?P<known>{known})(?=[，]?(?:犯|无罪|不负刑事|的行为))"
        rf"|{_ROLE}(?P<other>[^，。；：、的]{{1,30}}?)(?=，?(?:犯(?!罪)|无罪|不负刑事))"
        rf"|(?:^|(?<=[，；。：、]))以[^，。；]{{2,45}}罪，?(?:分别)?(?:判处|改判|对)(?:{_ROLE})?(?P<later>{known}|[一-鿿\d×]{{2,4}}?(?=有期|拘役|管制|无期|死刑|罚金|免))"
    )
    rows: dict[str, Defendant] = {}
    for item in items:
        found = list(subject.finditer(item.text, _after_revocation(item.text)))
        for match, following in zip(found, [*found[1:], None], strict=False):
            end = following.start() if following else len(item.text)
            name = match["known"] or match["other"] or match["later"]
            row = _row(name, Span(item.start + match.start(), item.start + end, item.text[match.start() : end]))
            if row and name in rows:
                # An appeal may uphold one count and pass a new sentence on another.
                counts = {count.charge: count for count in (*rows[name].counts, *row.counts)}
                row = replace(row, counts=tuple(counts.values()))
            if row:
                rows[name] = row
    return tuple(rows.values())


def _after_revocation(text: str) -> int:
    """撤销…即被告人犯… repeats a sentence that no longer stands. Revoking an earlier probation is another matter."""
    if not (revoked := re.match(r"\W*(?:[一二三四五六七八九十\d]+[、.．])?撤销[^。；]*", text)):
        return 0
    if "即" in revoked[0] or "：" in revoked[0] or "“" in revoked[0]:
        anew = re.search("改判|。”?(?=[^”）])", text)
        return anew.end() if anew else len(text)
    anew = re.search("，(?=改判|被告人|上诉人)", revoked[0])
    return anew.end() if anew else revoked.end()


def _row(name: str, span: Span) -> Defendant | None:
    text = span.text
    combined = _COMBINED.search(text)
    counts = tuple(_counts(span, combined.start() if combined else len(text)))
    if combined:
        whole = penalty(re.split("[。；]", _ASIDE.sub("", text[combined.end() :]))[0])
        whole = whole if whole.fine else replace(whole, fine=penalty(text[combined.end() :].split("。")[0]).fine)
    elif len(counts) == 1:
        whole = counts[0].penalty
    else:
        whole = Penalty() if counts else penalty(text.split("。")[0])
    if not counts and whole.kind not in ("无罪", "不负刑事责任"):
        return None
    sentence = text.rstrip("\n")
    return Defendant(name, counts, whole, Span(span.start, span.start + len(sentence), sentence))


def _counts(span: Span, end: int) -> Iterator[Count]:
    found = list(_COUNT.finditer(span.text, 0, end))
    for match, following in zip(found, [*found[1:], None], strict=False):
        said = span.text[match.start() : following.start() if following else end]
        earlier = re.search(
            "[；，。]?(?:撤销|与|连同|加上|合并|总和|数罪|原犯|前罪|原判)|。(?!并处|缓刑|宣告)",
            _ASIDE.sub(lambda m: "_" * len(m[0]), said)[len(match[0]) :],
        )
        said = said[: len(match[0]) + earlier.start()] if earlier else said
        if re.search("[与同及]其?$|[前原]罪?所?$", span.text[max(0, match.start() - 3) : match.start()]):
            continue
        charge = match["charge"]
        # 犯掩饰、隐瞒犯罪所得罪 and 犯传授犯罪方法罪 hold the very word that ends a charge.
        whole = re.match(rf"{re.escape(charge)}[一-鿿、]{{1,14}}?罪(?![所分收])", said[1:])
        charge = whole[0] if whole and not current_name(charge) else charge
        start = span.start + match.start()
        yield Count(charge, penalty(said[len(charge) :]), Span(start, start + len(said), said))
