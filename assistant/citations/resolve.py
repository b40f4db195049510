"""What a reference meant on a given day."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import lru_cache

from assistant.domain.law import CIVIL_CODE, Article, ArticleRef, Fate, Provision, Status
from assistant.library.statutes.articles import cut
from assistant.library.statutes.store import Statutes

CLOSE_MATCH = 0.5
"""The Dice coefficient of character pairs from which two texts count as the same rule."""


def resolve(statutes: Statutes, ref: ArticleRef, day: date) -> Article:
    versions = statutes.versions(ref.law)
    if not versions:
        return Article(ref, Status.NOT_IN_LIBRARY)
    history = statutes.history(ref)
    begun = [version for version in versions if version.start <= day]
    applying = [p for p in history if p.start <= day and (day < p.end if p.end else p.version in begun[-1:])]
    if applying:
        return _quoted(statutes, ref, applying[-1], day)
    if history and history[0].added and day < history[0].added:
        return _quoted(statutes, ref, history[0], day)
    if not begun:
        if versions[0].enacted <= day:
            return Article(ref, Status.VERSION_NOT_HELD)
        return _quoted(statutes, ref, history[0], day) if history else Article(ref, Status.NO_SUCH_ARTICLE)
    if begun[-1].fate is Fate.AMENDED and (begun[-1].end or day) <= day:
        return Article(ref, Status.VERSION_NOT_HELD)
    later = [p for p in history if p.version == begun[-1]] or [p for p in history if p.start > day]
    return _quoted(statutes, ref, later[0], day) if later else Article(ref, Status.NO_SUCH_ARTICLE)


def trace(statutes: Statutes, ref: ArticleRef, day: date) -> Article:
    """`resolve`, and where the rule has gone if its law was repealed or its number given to another rule."""
    article = resolve(statutes, ref, day)
    if article.status is Status.REPEALED and article.provision:
        heirs = dict.fromkeys([article.provision.version.replaced_by or CIVIL_CODE, CIVIL_CODE])
        heir = successor(article.provision, (p for law in heirs for p in statutes.of_law(law)), day)
        return replace(article, successor=resolve(statutes, heir.ref, day) if heir else None)
    if article.status in (Status.IN_FORCE, Status.NO_SUCH_ARTICLE):
        earlier = [p for p in statutes.history(ref) if p.end and p.end <= day]
        if earlier and not (article.provision and likeness(earlier[-1].text, article.provision.text) > 0.8):
            moved = successor(earlier[-1], statutes.of_law(ref.law), day)
            if moved and moved.ref.number != ref.number:
                return replace(article, renumbered=resolve(statutes, moved.ref, day))
    return article


def _quoted(statutes: Statutes, ref: ArticleRef, provision: Provision, day: date) -> Article:
    status = provision.status(day)
    if status is Status.VERSION_NOT_HELD:
        return Article(ref, status)
    text = cut(provision.text, ref.paragraph, ref.item)
    if text is None:
        return Article(ref, Status.NO_SUCH_ARTICLE, provision)
    change = _next_change(statutes.history(ref), provision) if status is Status.IN_FORCE else None
    return Article(ref, status, provision, text, changes_on=change)


def _next_change(history: list[Provision], provision: Provision) -> date | None:
    end = provision.end
    for later in history[history.index(provision) + 1 :]:
        if end is None or later.start > end or _pairs(later.text) != _pairs(provision.text):
            break
        end = later.end
    return end


def successor(old: Provision, candidates: Iterable[Provision], day: date) -> Provision | None:
    """The closest text in force on the day, if it is close enough to be the same rule."""
    scored = [
        (_dice(_of_a_statute(old.text), _of_a_statute(p.text)), p)
        for p in candidates
        if p.status(day) is Status.IN_FORCE
    ]
    score, best = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return best if score >= CLOSE_MATCH else None


def likeness(one: str, other: str) -> float:
    return _dice(_pairs(one), _pairs(other))


def _dice(a: frozenset[str], b: frozenset[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b) or 1)


def _pairs(text: str) -> frozenset[str]:
    letters = "".join(filter(str.isalnum, text))
    return frozenset(letters[i : i + 2] for i in range(len(letters) - 1))


_of_a_statute = lru_cache(maxsize=2048)(_pairs)
"""Each repealed article of a check is compared with the whole Civil Code. No user's text is kept here."""
