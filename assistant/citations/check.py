"""A text's citations: what each meant on the text's date, what has changed since, and whether it is quoted truly."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import groupby

from assistant.citations import quotations
from assistant.citations.find import Mention, find_references
from assistant.citations.naming import FORMER
from assistant.citations.quotations import Claim, Quoted, letters
from assistant.citations.resolve import CLOSE_MATCH, likeness, resolve, successor, trace
from assistant.citations.titles import Titles
from assistant.domain.citation import Change, Citation, Fidelity, Quotation
from assistant.domain.facts import Span
from assistant.domain.law import Article, ArticleRef, Fate, Provision, Status, Version
from assistant.library.statutes.articles import cut
from assistant.library.statutes.store import Statutes

_LISTED_WITH = re.compile(r"\**(?:[、，,和及与至到\-—~]|以及)+\**(?:《.{2,80}》|\w{1,12}(?:法典?|解释|条例))?\**")
_BORROWED = 20
"""So many letters of another article are no accident."""


class Checker:
    """For one text. It remembers what it has resolved, since a text cites the same articles again and again."""

    def __init__(self, statutes: Statutes, titles: Titles, day: date, today: date) -> None:
        self._statutes, self._titles, self._day, self._today = statutes, titles, day, max(day, today)
        self._standing, self._of_law = cache(self._stood), cache(statutes.of_law)

    def citations(self, text: str) -> tuple[Citation, ...]:
        mentions = find_references(text, self._titles, document=True)
        groups = [list(run) for _, run in groupby(mentions, lambda mention: mention.span)]
        found: list[Citation] = []
        for place, group in enumerate(groups):
            span, following = group[0].span, groups[place + 1] if place + 1 < len(groups) else []
            cited = [Citation(span, *self._standing(mention.ref, mention.law.edition)) for mention in group]
            if quoted := quotations.quoted_at(text, span, following[0].span.start if following else len(text)):
                # One quotation may serve the articles that are listed before it, or one in a bracket.
                others = _listed_before(text, found, span)
                others += [self._standing(m.ref, m.law.edition)[0] for m in following if m.span.end < quoted.span.start]
                cited[-1] = replace(cited[-1], quotation=self._compared(quoted, [c.article for c in cited], others))
            found += _unless_guessed_wrong(cited, group[0])
        return tuple(found)

    def _stood(self, ref: ArticleRef, edition: int | None) -> tuple[Article, Change, Article | None]:
        day = self._day if edition is None else _day_of_edition(self._statutes.versions(ref.law), edition, self._day)
        if not day:
            return Article(ref, Status.VERSION_NOT_HELD), Change.UNKNOWN, None
        then = (trace if day == self._today else resolve)(self._statutes, ref, day)
        if day == self._today or then.status in (Status.NOT_IN_LIBRARY, Status.NO_SUCH_ARTICLE):
            known = then.status not in (Status.NOT_IN_LIBRARY, Status.VERSION_NOT_HELD)
            return then, Change.NONE if known else Change.UNKNOWN, then.successor
        return then, *self._since(then, day)

    def _since(self, then: Article, day: date) -> tuple[Change, Article | None]:
        now = resolve(self._statutes, then.ref, self._today)
        if now.status is Status.REPEALED:
            # The last text before the repeal may have had this number for another rule.
            same = then.provision and now.provision and then.provision.text == now.provision.text
            heir = trace(self._statutes, then.ref, self._today).successor if same else None
            return Change.NONE if then.status is Status.REPEALED else Change.REPEALED, heir
        if not then.text or not then.provision:
            return Change.UNKNOWN, now if now.text else None
        if then.status is Status.NOT_YET_IN_FORCE:
            return Change.NOW_IN_FORCE if now.status is Status.IN_FORCE else Change.NONE, None
        if now.text and letters(now.text) == letters(then.text):
            return Change.NONE, None
        moved = self._moved(then.provision, day)
        if moved and moved.ref.number != then.ref.number:
            return Change.RENUMBERED, resolve(self._statutes, moved.ref, self._today)
        if not now.provision:
            return Change.UNKNOWN if now.status is Status.VERSION_NOT_HELD else Change.REPEALED, None
        if not moved and now.provision.version != then.provision.version:
            return Change.AMENDED, None
        return Change.AMENDED, now if now.text else resolve(self._statutes, then.ref.whole, self._today)

    def _moved(self, old: Provision, day: date) -> Provision | None:
        """The rule's place today. An article that reads alike, but comes from a sister article, is not it."""
        then, now = (self._in_force(old.ref.law, when) for when in (day, self._today))
        sisters = {p.text for p in then} - {old.text}
        scores = {p: likeness(old.text, p.text) for p in now if p.text not in sisters}
        close = sorted((p for p in scores if scores[p] >= CLOSE_MATCH), key=lambda p: -scores[p])[:3]
        mutual = (p for p in close if len(close) > 1 and successor(p, then, day) == old)
        return next(mutual, close[0] if close else None)

    def _in_force(self, law: str, day: date) -> list[Provision]:
        return [p for p in self._of_law(law) if p.status(day) is Status.IN_FORCE]

    def _compared(self, quoted: Quoted, cited: Sequence[Article], others: Sequence[Article]) -> Quotation | None:
        whole = "\n".join({a.ref.whole: a.provision.text for a in (*others, *cited) if a.provision}.values())
        quoted = quotations.delimited(whole, quoted)
        if all(article.text for article in cited):
            quotation = self._judged(quoted, cited, others, whole)
        else:
            missing = cited[-1].status is Status.NO_SUCH_ARTICLE
            source = self._source(quoted, cited[-1]) if missing else None
            quotation = Quotation(quoted.span, Fidelity.UNCHECKED, source=source)
        if quoted.claim is not Claim.NEARBY or quotation.fidelity is Fidelity.DIFFERS:
            return quotation
        return quotation if quotation.fidelity is Fidelity.EXACT and len(quoted.span.text) >= 10 else None

    def _judged(self, quoted: Quoted, cited: Sequence[Article], others: Sequence[Article], whole: str) -> Quotation:
        real, words = "\n".join(article.text or "" for article in cited), quoted.span.text
        fidelity = quotations.fidelity(real, quoted)
        if fidelity is Fidelity.EXACT:
            return Quotation(quoted.span, fidelity)
        # Quoting more of the article than the 款 that is cited is no fault.
        sentences = (sentence for sentence in re.split("[。；]", words) if len(sentence) > 8)
        if whole != real and quotations.contains(whole, words):
            if others or any(quotations.contains(real, sentence) for sentence in sentences):
                return Quotation(quoted.span, Fidelity.EXACT)
        elif others and quotations.fidelity(whole, quoted) is Fidelity.PARAPHRASE:
            fidelity = Fidelity.PARAPHRASE
        share = quotations.share(real, words)
        if share < 0.5 and not all(article.text for article in others):
            return Quotation(quoted.span, Fidelity.UNCHECKED)
        suspect = quoted.claim is not Claim.NEARBY and share < 0.8 and len(letters(words)) >= _BORROWED
        source = self._source(quoted, cited[-1]) if suspect or fidelity is Fidelity.DIFFERS else None
        if fidelity is not Fidelity.DIFFERS and not (source and source.ref.number != cited[-1].ref.number):
            return Quotation(quoted.span, fidelity)
        near = share >= 0.5 and len(cited) == 1
        wrong, instead = quotations.differences(real, quoted.span) if near else ((quoted.span,), ())
        return Quotation(quoted.span, Fidelity.DIFFERS, wrong, instead, source)

    def _source(self, quoted: Quoted, cited: Article) -> Article | None:
        """The same law's provision that has these words, the day's own version first."""
        longest = max(quotations.clauses(quoted.span.text), key=len, default="")
        holders = [
            provision
            for provision in (self._of_law(cited.ref.law) if len(longest) >= quotations.SHORTEST else ())
            if longest[:6] in provision.text and quotations.contains(provision.text, quoted.span.text)
        ]
        holders.sort(key=lambda p: (p.status(self._day) is not Status.IN_FORCE, p.ref.number != cited.ref.number))
        return _located(holders[0], quoted.span.text, self._day) if holders else None


def _located(provision: Provision, words: str, day: date) -> Article:
    several = cut(provision.text, 2, None) is not None
    texts = {paragraph: cut(provision.text, paragraph, None) for paragraph in range(1, 12) if several}
    paragraph = next((number for number, text in texts.items() if text and quotations.contains(text, words)), None)
    ref = replace(provision.ref, paragraph=paragraph)
    return Article(ref, provision.status(day), provision, cut(provision.text, paragraph, None))


def _listed_before(text: str, found: Sequence[Citation], span: Span) -> list[Article]:
    listed: list[Article] = []
    for citation in reversed(found[-8:]):
        joined = citation.span == span or _LISTED_WITH.fullmatch(text, citation.span.end, span.start)
        if citation.quotation or not joined:
            break
        listed.insert(0, citation.article)
        span = citation.span
    return listed


def _unless_guessed_wrong(cited: list[Citation], mention: Mention) -> list[Citation]:
    """Where we have guessed the law, an article that does not fit it is more likely our mistake than the writer's."""
    quotation, typed = cited[-1].quotation, mention.law.doubt
    foreign = quotation and quotation.wrong == (quotation.span,) and not quotation.source
    if typed is None or not (
        foreign or any(not c.article.provision and c.status is Status.NO_SUCH_ARTICLE for c in cited)
    ):
        return cited
    unknown = (Article(replace(c.article.ref, law=typed), Status.NOT_IN_LIBRARY) for c in cited if typed)
    return [Citation(mention.span, article, Change.UNKNOWN) for article in unknown]


def _day_of_edition(versions: Sequence[Version], edition: int, day: date) -> date | None:
    """A day on which the version that the text names applied, or None if we do not hold it."""
    if not (begun := [version for version in versions if version.start <= day]):
        return day
    *earlier, current = begun
    if current.fate is Fate.REPEALED and (edition == FORMER or not earlier):
        return day
    if edition == FORMER:
        return earlier[-1].start if earlier else day if current.start == current.enacted else None
    if str(edition) in current.label or edition > current.start.year:
        return day
    named = [v for v in earlier if str(edition) in v.label] or [v for v in earlier if v.start.year == edition]
    if named:
        return named[-1].start
    if current.start == current.enacted or edition == current.start.year:
        return day
    return date(edition, 12, 31) if earlier and earlier[0].start.year < edition else None
