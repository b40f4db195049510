"""The articles and laws that a message names. No model is needed, so `mingfa law` starts at once."""

import calendar
import re
from dataclasses import dataclass
from datetime import date

from assistant.citations.find import Mention, find_references
from assistant.citations.resolve import trace
from assistant.citations.titles import Titles
from assistant.domain.law import Article, Fate, Status, Version
from assistant.library.statutes.store import Statutes
from assistant.text import quantities

MAX_ARTICLES = 10

_ASKING_FOR_TEXT = re.compile(
    r"""请问|帮我|我?想|[查看问找]一?下|查询|知道|了解|告诉我|具体|内容|原文|全文|条文|规定|[是说讲写]的?是?(?:什么|啥)|怎么[说写]?|如何
    |现在|现行|目前|当时|时候|最新|还?[有生]效|废止|适用|有没有|意思|版本?|修[正订]|以及|[\W\d_查看第条的了吗呢啊是有和与及那还在里中时]""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Named:
    articles: tuple[Article, ...]
    day: date
    """The day that they were resolved for: a bare look-up may name its own."""
    only: bool
    """The message asks for nothing but their text."""
    more: bool
    """It names more than are given."""


class Lookup:
    def __init__(self, statutes: Statutes | None, titles: Titles) -> None:
        self._statutes, self._titles = statutes, titles

    def named(self, text: str, today: date, last_law: str | None = None) -> Named:
        mentions = list(find_references(text, self._titles))
        if (
            not mentions
            and last_law
            and (bare := re.fullmatch(r"(?:那么?|还有|再看)?(第.{1,16}条.{0,12}|\d+条.{0,12})", text))
        ):
            text = f"《{last_law}》{bare[1]}"
            mentions = list(find_references(text, self._titles))
        dates = quantities.days(text, today)
        only = bool(mentions) and len(_rest(text, mentions, [day.span.text for day in dates])) <= 3
        stated = next((day for day in dates if day.year), None)
        if only and stated and stated.year:
            month = stated.month or 12
            meant = date(stated.year, month, stated.day or calendar.monthrange(stated.year, month)[1])
            today = today if (stated.year, stated.month) == (today.year, None) else meant
        refs = list(dict.fromkeys(mention.ref for mention in mentions))
        articles = (
            trace(self._statutes, ref, today) if self._statutes else Article(ref, Status.NOT_IN_LIBRARY)
            for ref in refs[:MAX_ARTICLES]
        )
        return Named(tuple(articles), today, only, len(refs) > MAX_ARTICLES)

    def repealed_laws(self, text: str, day: date) -> tuple[Version, ...]:
        if not self._statutes:
            return ()
        ends = (match.end() for match in re.finditer("法(?![律院定人官规庭典])|条例|[通总]则", text[:500]))
        laws = dict.fromkeys(filter(None, (self._titles.ending(text[max(0, end - 40) : end]) for end in ends)))
        latest = (version for law in laws for version in self._statutes.versions(law)[-1:])
        return tuple(v for v in latest if v.fate is Fate.REPEALED and (v.end or date.min) <= day)


def _rest(text: str, mentions: list[Mention], dates: list[str]) -> str:
    """What a message says besides its references and the ways of asking for their text."""
    for typed in [mention.span.text for mention in mentions] + dates:
        text = text.replace(typed, " ", 1)
    in_titles = set("".join(mention.ref.law for mention in mentions))
    return "".join(character for character in _ASKING_FOR_TEXT.sub("", text) if character not in in_titles)
