"""What a case is indexed under."""

import re

from assistant.domain.cases import Case
from assistant.domain.collections import Card, Profile
from assistant.domain.law import ArticleRef
from assistant.library.cases.criminal_facts import fingerprint
from assistant.retrieval.postings import packed_terms
from assistant.text.courts import circuit_of, level_of, number_key
from assistant.text.terms import case_terms, words
from assistant.text.titles import title_key, without_issuer

INDEXED = 20_000
"""So many characters of a judgment are searched."""


def article_key(ref: ArticleRef) -> str:
    return f"{without_issuer(title_key(ref.law))} {ref.number}"


def copy_key(case: Case) -> str:
    """The same for one judgment in two sources, though the library has masked its copy."""
    sums = re.findall(r"[\d.]+(?=万?元)", case.text)[:3]
    return fingerprint(f"{number_key(case.number)}{'与'.join(sums)}" if case.number else case.facts[:300])


def card_of(profile: Profile) -> Card:
    """The facts count twice: once alone, and once within the text."""
    case = profile.case
    facets: dict[str, list[str | None]] = {
        "authority": ["withdrawn" if case.withdrawn else case.authority],
        "field": ["criminal" if case.criminal else "civil"],
        "cause": [case.cause],
        "charge": [*case.charges],
        "article": [*map(article_key, profile.articles)],
        "court": [case.court],
        "level": [level_of(case.court, case.number)],
        "province": [profile.province],
        "circuit": [circuit_of(case.number)],
        "day": [case.day.isoformat() if case.day else None],
        "instance": [profile.instance],
        "number": [case.number and number_key(case.number)],
        "copy": [copy_key(case)],
        "reviewed": [profile.reviewed and number_key(profile.reviewed)],
    }
    heading = f"{case.title or ''} {case.cause or ''} {' '.join(case.charges)} {case.outcome if case.guiding else ''}"
    terms = case_terms(case.facts) + words(heading) + words(case.text[:INDEXED])
    present = {name: [value for value in dict.fromkeys(values) if value] for name, values in facets.items()}
    return Card({name: values for name, values in present.items() if values}, packed_terms(terms))
