"""How like the pending case each case is: by its words, and by its charge, cause and articles."""

from dataclasses import dataclass

import numpy as np

from assistant.domain.research import Pending
from assistant.research.cards import article_key
from assistant.retrieval.cases import topic_of
from assistant.retrieval.postings import MOST_POSTINGS, Mask, Pool
from assistant.retrieval.vectors import Floats
from assistant.text.courts import number_key
from assistant.text.terms import opening_pairs, words

CHARGE, FIELD, TOPIC, CAUSE, ARTICLES = 1.5, 0.3, 0.3, 0.3, 0.2
"""Weights beside BM25 scaled to 1. The first is chosen on LeCaRD's validation queries."""
NEARLY_ALL, FEWEST_WORDS = 0.9, 15
"""A case that holds this share of a query with at least so many words is the one that it describes."""


@dataclass(frozen=True)
class Likeness:
    scores: Floats
    wording: Floats
    """BM25 as a share of the best, not counting the same case."""
    coverage: Floats
    same: Mask
    kindred: Mask
    """It has the charge, the cause or the topic of the pending case."""


def likeness(pool: Pool, pending: Pending, allowed: Mask, most: float = MOST_POSTINGS) -> Likeness:
    if pending.number:
        found = pool.having("number", number_key(pending.number)) & allowed
        scores = found.astype(np.float32)
        return Likeness(scores, scores, scores, found, found)
    case = pending.profile.case
    terms = words(case.facts)
    matches = pool.matches(terms, most)
    bm25 = (matches.bm25 + pool.matches(opening_pairs(case.facts), most / 4).bm25) * allowed
    same = allowed & (matches.coverage >= NEARLY_ALL) & (len(set(terms)) >= FEWEST_WORDS)
    wording = bm25 / (bm25[~same].max(initial=0) or bm25.max(initial=0) or 1)
    charges = _charges(pool, pending)
    criminal = float(case.criminal) if pending.profile.whole else sum(pending.beliefs.values())
    causes = pool.values("cause")
    civil = pool.having("field", "civil")
    cause = pool.having("cause", *(c for c in causes if c == case.cause or _is_named(c, pending))) & civil
    topic = pool.having("cause", *(c for c in causes if topic_of(c) == pending.topic)) & civil
    # A few typed words each matter, and say too little for the predicted charge to outweigh them.
    told = 1 if pending.profile.whole else min(1, max(0.25, len(case.facts) / 100))
    kinship = CHARGE * told * charges + (1 - criminal) * (FIELD * civil + TOPIC * topic + CAUSE * cause)
    scores = (wording + kinship + ARTICLES * _articles(pool, pending)) * ((wording > 0) | (charges >= 0.7)) * allowed
    kindred = (charges >= 0.4) | ((cause | topic) & (criminal < 0.5))
    return Likeness(scores.astype(np.float32), wording.astype(np.float32), matches.coverage, same, kindred)


def _is_named(cause: str, pending: Pending) -> bool:
    bare = cause.removesuffix("纠纷")
    return not pending.profile.whole and len(bare) >= 2 and bare != "合同" and bare in pending.profile.case.facts


def _charges(pool: Pool, pending: Pending) -> Floats:
    """The Bhattacharyya coefficient between the beliefs and the charges of each conviction."""
    shared = np.zeros(pool.size, np.float32)
    for name, belief in pending.beliefs.items():
        shared[pool.having("charge", name)] += np.sqrt(belief)
    return np.asarray(shared / np.sqrt(np.maximum(pool.charges, 1)))


def _articles(pool: Pool, pending: Pending) -> Floats:
    """The share of the pending case's articles that each cites, a rarely cited one counting for more."""
    shared, whole = np.zeros(pool.size, np.float32), 1e-6
    for ref in [ref for ref in pending.profile.articles if "诉讼" not in ref.law][:20]:
        citing = pool.having("article", article_key(ref))
        shared[citing] += (rarity := np.log1p(pool.size / (citing.sum() + 1)))
        whole += rarity
    return shared / np.float32(whole)
