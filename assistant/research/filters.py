"""Filters as people type them, and the cases that pass."""

import re
from collections.abc import Iterator, Mapping
from datetime import date

import numpy as np

from assistant.citations.find import find_references
from assistant.citations.titles import Titles
from assistant.domain.errors import InputError
from assistant.domain.judgment import Instance
from assistant.domain.law import ArticleRef
from assistant.domain.research import Filters
from assistant.library.charges import current_name
from assistant.research.cards import article_key
from assistant.retrieval.postings import Mask, Pool
from assistant.text.courts import LEVELS, PROVINCES, province_of
from assistant.text.numerals import integer
from assistant.text.plain import plain

NAMES = ("cause", "charge", "article", "level", "province", "year", "instance")
INSTANCES = {"一审": Instance.FIRST, "二审": Instance.APPEAL, "再审": Instance.RETRIAL}
_LEVELS = dict(zip(("最高|supreme", "高[级院]|high", "中[级院]|intermediate", "基层|basic"), LEVELS, strict=True))
_LONGEST = 200


def typed_filters(titles: Titles, today: date, typed: Mapping[str, str | None]) -> Filters:
    """What is not understood is refused: a filter that is silently dropped would mislead."""
    if unknown := typed.keys() - set(NAMES):
        raise InputError(f"没有 {min(unknown)} 这个筛选条件。可以用：{'、'.join(NAMES)}。")
    if any(len(value or "") > _LONGEST for value in typed.values()):
        raise InputError(f"每个筛选条件最多 {_LONGEST} 字。")
    text = {name: cleaned for name, value in typed.items() if (cleaned := plain(value or ""))}
    return Filters(
        cause=text.get("cause"),
        charge=_charge(text["charge"]) if "charge" in text else None,
        articles=_articles(text["article"], titles) if "article" in text else (),
        level=_level(text["level"]) if "level" in text else None,
        province=_province(text["province"]) if "province" in text else None,
        years=_years(text["year"].replace(" ", ""), today) if "year" in text else None,
        instance=_instance(text["instance"]) if "instance" in text else None,
    )


def _charge(text: str) -> str:
    if not (name := current_name(text)):
        raise InputError(f"没有“{text}”这个罪名。请写全称，如 盗窃罪、危险驾驶罪。")
    return name


def _articles(text: str, titles: Titles) -> tuple[ArticleRef, ...]:
    if not (refs := tuple(dict.fromkeys(mention.ref.whole for mention in find_references(text, titles)))):
        raise InputError(f"没有从“{text}”认出法律名称和条号。请这样写：刑法264、民法典第六百七十五条。")
    return refs


def _level(text: str) -> str:
    if not (level := next((level for cues, level in _LEVELS.items() if re.match(cues, text.lower())), None)):
        raise InputError("法院层级请写 最高、高级、中级 或 基层。")
    return level


def _province(text: str) -> str:
    province = PROVINCES.get(text) or province_of(text)
    if not province or not (text in PROVINCES or text.startswith(province[:2])):
        raise InputError(f"“{text}”不是省、自治区或直辖市的名字。" + f"它在{province}。" * bool(province))
    return province


def _years(text: str, today: date) -> tuple[int, int]:
    if (recent := re.fullmatch("最?近(.{1,2})年", text)) and (count := integer(recent[1])):
        return today.year - count, today.year
    year = r"((?:19|20)\d\d)年?"
    shapes = [year, f"{year}[-~—–至到]+{year}", f"{year}(?:[-~—–]|至今|起|[以之]?[后来])()", f"()[-~—–]{year}"]
    shapes.append(f"(){year}及?[以之]?前")
    if not (match := next(filter(None, (re.fullmatch(shape, text) for shape in shapes)), None)):
        raise InputError("年份请这样写：2023、2020-2024、2021以后、近三年。")
    first, last = int(match[1] or 1949), int(match.groups()[-1] or today.year)
    return min(first, last), max(first, last)


def _instance(text: str) -> Instance:
    named = (instance for name, instance in INSTANCES.items() if text.lower() in (name, instance))
    if not (instance := next(named, None)):
        raise InputError("审级请写 一审、二审 或 再审。")
    return instance


def passing(pool: Pool, filters: Filters) -> tuple[Mask, Mask]:
    """Those that pass, and those that fail only for want of a court, a place, a date or an instance."""
    passed = possible = ~pool.having("authority", "withdrawn")
    if filters.cause:
        cause = re.sub("(?<=..)(?:纠纷|罪)案?$", "", filters.cause)
        named = [pool.having(facet, *(v for v in pool.values(facet) if cause in v)) for facet in ("cause", "charge")]
        passed = possible = passed & (named[0] | named[1])
    if filters.charge:
        passed = possible = passed & pool.having("charge", filters.charge)
    if filters.articles:
        passed = possible = passed & pool.having("article", *map(article_key, filters.articles))
    for meets, stated in _on_the_heading(pool, filters):
        passed, possible = passed & meets, possible & (meets | ~stated)
    return passed, possible & ~passed


def _on_the_heading(pool: Pool, filters: Filters) -> Iterator[tuple[Mask, Mask]]:
    for facet, value in (("level", filters.level), ("province", filters.province), ("instance", filters.instance)):
        if value:
            yield pool.having(facet, value), pool.having(facet, *pool.values(facet))
    if filters.years:
        years = pool.days.astype("datetime64[Y]").astype(int) + 1970
        yield (years >= filters.years[0]) & (years <= filters.years[1]), ~np.isnat(pool.days)
