"""Reads a case by rule, in milliseconds. It needs no model and no library, so neither can outdate it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache

import yaml

from assistant.citations.find import find_references
from assistant.citations.titles import Titles
from assistant.documents.files import Document
from assistant.documents.limits import within_limit
from assistant.documents.lines import paragraphs, unwrapped
from assistant.domain.analysis import Analysis
from assistant.domain.cases import Authority, Case
from assistant.domain.collections import Original, Profile
from assistant.domain.errors import InputError
from assistant.domain.facts import Span
from assistant.domain.judgment import Instance, Judgment, Part, Procedure, Stated
from assistant.domain.law import ArticleRef
from assistant.judgment import heading
from assistant.judgment.circumstances import ruled
from assistant.judgment.outline import outline
from assistant.judgment.review import review
from assistant.judgment.totals import total
from assistant.library.cases.criminal_facts import fingerprint
from assistant.library.cases.guiding import WITHDRAWN_BY_THE_COURT
from assistant.library.charges import charges_named, current_name
from assistant.research.rows import day_given
from assistant.settings import shipped
from assistant.text.courts import province_of
from assistant.text.plain import plain

SOURCE = "collection"
FACTS = 3000
"""So many characters of a case's facts stand for it."""
_OF_A_CASE = re.compile("被告人|公诉机关|经审理|本院(?:认为|查明)|原告.{0,40}诉称")
_INSTANCES = {"再审": Instance.RETRIAL, "二审": Instance.APPEAL, "一审": Instance.FIRST}


@cache
def common_titles() -> Titles:
    return Titles(yaml.load(shipped("index", "short_titles.yaml").read_text("utf-8"), yaml.CSafeLoader))


def analysed(text: str) -> Analysis:
    """No deadline is asked for, so the day is of no account."""
    return outline(Document(text), None, date.max)


def profile_of(original: Original, *, lenient: bool = False) -> Profile:
    """Raises InputError for what is no case. `lenient` is for a text that is in a collection already."""
    given = {name: plain(value) for name, value in original.given.items() if name not in ("facts", "outcome")}
    try:
        profile = None if "edited" in given else of_judgment(analysed(original.text))
    except InputError as refusal:
        if not lenient and not _is_an_excerpt(original, str(refusal)):
            raise
        profile = None
    profile = profile or _of_excerpt(original)
    case = _as_given(profile.case, given, whole=profile.whole)
    stated = next((value for name, value in _INSTANCES.items() if name in given.get("instance", "")), None)
    return replace(
        profile,
        case=replace(case, file=original.file, line=original.line),
        instance=profile.instance or _instance(case.number) or stated,
        province=province_of(case.court, case.number) or province_of(given.get("province")),
        scanned="scanned" in given,
    )


def library_profile(case: Case) -> Profile:
    """The library's own fields stand, since its readers know their sources."""
    profile = Profile(case, final=case.guiding)
    if case.authority is Authority.JUDGMENT and not case.text.startswith("【"):
        with suppress(InputError):
            profile = replace(of_judgment(analysed(case.text)), case=case)
    if not profile.whole and not (case.criminal and case.authority is Authority.LEAD):  # Those blank out the articles.
        profile = replace(profile, articles=cited([case.text]))
    instance = profile.instance or _instance(case.number)
    return replace(
        profile,
        instance=instance,
        final=profile.final or instance is Instance.APPEAL,
        province=province_of(case.court, case.number),
    )


def of_judgment(analysis: Analysis) -> Profile:
    judgment = analysis.judgment
    criminal, cause = judgment.procedure is Procedure.CRIMINAL, _value(judgment.cause)
    found = list(analysis.facts.spans) if analysis.facts else []
    claimed = judgment.spans(Part.CLAIMS, lower=None)
    told = _joined(found if criminal and found else sorted({*claimed, *found}))
    case = Case(
        id=_identity(judgment),
        source=SOURCE,
        authority=Authority.LEAD,
        criminal=criminal,
        facts=(told or _joined(judgment.spans(Part.PROCEEDINGS, Part.REASONING)) or judgment.text)[:FACTS],
        text=judgment.text,
        court=_value(judgment.court),
        number=_value(judgment.case_number),
        day=judgment.day.value if judgment.day else None,
        cause=cause,
        charges=tuple(dict.fromkeys(current_name(name) or name for name in judgment.charges)),
        outcome=_joined(judgment.spans(Part.ORDER))[:FACTS] or None,
    )
    amount = total(analysis)
    return Profile(
        case,
        whole=True,
        instance=judgment.instance,
        final=analysis.appeal.state == "final",
        articles=cited(span.text for span in judgment.spans(Part.REASONING, Part.ORDER, lower=None)),
        amount=float(amount) if amount else None,
        circumstances=ruled(analysis),
        reviewed=_value(judgment.lower_case_number),
        review=review(judgment),
    )


def _identity(judgment: Judgment) -> str:
    """Copies differ in how they write the zero of a date."""
    day, text = judgment.day, judgment.own_words
    return fingerprint((text.replace(day.span.text, day.value.isoformat()) if day else text).replace("〇", ""))


def cited(texts: Iterable[str]) -> tuple[ArticleRef, ...]:
    mentions = (mention for text in texts for mention in find_references(text, common_titles(), document=True))
    return tuple(dict.fromkeys(mention.ref.whole for mention in mentions))


def _is_an_excerpt(original: Original, refusal: str) -> bool:
    """A row is a case because its table says so. A file has to sound like one, and like no other kind of paper."""
    text = unwrapped(within_limit(original.text))
    if original.line or original.given.keys() - {"scanned"}:
        return len(re.findall("[一-鿿]", text)) >= 20
    edited = "基本案情" in text and re.search("裁判(?:要[旨点]|理由|结果)|典型意义|要旨", text)
    opens_as_one = len(text) >= 60 and _OF_A_CASE.search(text[:80])
    return bool(edited or opens_as_one) and not re.search("看起来是|只是引用", refusal)


def _of_excerpt(original: Original) -> Profile:
    """A number counts only as its own heading. Further down, it may be another case's."""
    text, given = "\n".join(paragraphs(within_limit(original.text))), original.given
    head = heading.heading(unwrapped(text[:300]))
    headed = head.court and head.case_number and head.spans[0].start == 0 and head.end < 70
    guiding = re.match(r"\W*(指导性?案例第?\d+号)", text) if "裁判要点" in text else None
    points = re.search(r"(?s)裁判要点\W*(.+?)\W*(?:相关法条|基本案情)", text) if guiding else None
    facts = re.search("(?s)基本案情\\W*(.{20,}?)(?:\\W*裁判(?:结果|理由|要旨)|$)", text)
    case = Case(
        id=fingerprint(text),
        source=SOURCE,
        authority=Authority.LEAD,
        criminal=bool(re.search("被告人(?![民力寿保])|公诉机关|犯罪嫌疑人", text)),
        facts=(given.get("facts") or (facts[1] if facts else text))[:FACTS],
        text=text,
        court=_value(head.court) if headed else None,
        number=guiding[1] if guiding else _value(head.case_number) if headed else None,
        outcome=points[1] if points else given.get("outcome"),
    )
    return Profile(case, articles=cited([text]))


def _as_given(case: Case, given: Mapping[str, str], *, whole: bool) -> Case:
    """The document's own heading comes first: a firm's sheet may give its own number and closing date."""
    typed = re.sub(r"\s", "", given.get("case_number", "")).translate(str.maketrans("()", "（）"))
    number = case.number or (typed if "号" in typed else None)
    number, court = guiding_number(number or "") or number, case.court or given.get("court")
    # Databases give the whole path: 民事>合同纠纷>民间借贷纠纷.
    cause = re.split(r"\s*(?:[>→/|]|-+>?)\s*", given.get("cause", "").strip(">/ "))[-1] or case.cause
    stated = given.get("kind") or number or ""
    criminal = "刑" in stated if not whole and re.search("[刑民行]", stated) else case.criminal
    named = given.get("charges") or (cause if not whole and cause and (criminal or cause.endswith("罪")) else "")
    charges = case.charges or _charges(named)
    return replace(
        case,
        # Two suits can share every word of an excerpt.
        id=case.id if case.number or not number else fingerprint(number + case.id),
        authority=_authority(number, court),
        withdrawn=number in WITHDRAWN_BY_THE_COURT,
        criminal=criminal or bool(charges),
        title=given.get("title"),
        court=court,
        number=number,
        day=case.day or day_given(given.get("date", "")),
        cause=cause,
        charges=charges,
    )


def guiding_number(text: str) -> str | None:
    """指导案例24号 as the library writes it."""
    named = re.fullmatch(r"(?:最高[法检]?)?(指导性?案例|检例)第?(\d+)号", text)
    return named and f"{'检例' if named[1] == '检例' else '指导性案例'}第{named[2]}号"


def _authority(number: str | None, court: str | None) -> Authority:
    if guiding := guiding_number(number or ""):
        return Authority.PROCURATORATE_GUIDING if "检例" in guiding else Authority.COURT_GUIDING
    return Authority.JUDGMENT if number and (court or heading.CASE_NUMBER.match(number)) else Authority.LEAD


def _charges(listed: str) -> tuple[str, ...]:
    """盗窃罪、诈骗罪, or 盗窃、诈骗 as data sets write it. The name of one charge may hold a 、 too."""
    found: list[str | None] = []
    for part in filter(None, re.split("[,，;；]|(?<=罪)、", listed[:300])):
        found += [name] if (name := current_name(part)) else charges_named(part) or map(current_name, part.split("、"))
    return tuple(dict.fromkeys(filter(None, found)))


def _instance(number: str | None) -> Instance | None:
    return heading.instance(heading.heading(number.replace("(", "（").replace(")", "）")), "") if number else None


def _value(field: Stated[str] | None) -> str | None:
    return field.value if field else None


def _joined(spans: Iterable[Span]) -> str:
    return "\n".join(span.text.strip() for span in spans)
