"""The parts that an answer's JSON and an analysis's have in common."""

from typing import Any

from assistant.consultation.figures import bars
from assistant.domain.calculation import Calculation
from assistant.domain.cases import CaseHit
from assistant.domain.law import Article
from assistant.domain.verdict import Sentence

Record = dict[str, Any]


def article_record(article: Article) -> Record:
    ref, provision = article.ref, article.provision
    return {
        "law": ref.law,
        "article": ref.number,
        "paragraph": ref.paragraph,
        "item": ref.item,
        "status": article.status,
        "text": article.text,
        "version": provision and provision.version.label,
        "valid_from": provision and provision.start,
        "valid_until": provision and provision.end,
        "changes_on": article.changes_on,
        "note": (provision and provision.note) or None,
        "successor": article.successor and article_record(article.successor),
        "renumbered": article.renumbered and article_record(article.renumbered),
    }


def sentence_record(sentence: Sentence | None) -> Record:
    sentence = sentence or Sentence()
    sample = sentence.sample
    return {
        "tiers": [
            {"article": c.ref.number, "text": c.condition + c.penalty, "months": [c.shortest, c.longest]}
            for c in sentence.clauses
        ],
        "circumstances": [
            {"name": c.name, "text": c.span.text, "direction": "heavier" if c.heavier else "lighter"}
            for c in sentence.circumstances
        ],
        "similar_sentences": sample
        and {
            "count": len(sample.months),
            "years": sample.years,
            "bands": [{"label": label, "count": count} for label, count, _ in bars(sample)],
        },
        "no_figure": sentence.gap,
    }


def calculation_record(calculation: Calculation) -> Record:
    return {name: getattr(calculation, name) for name in ("title", "conclusion", "value", "working", "assumptions")}


def case_record(hit: CaseHit) -> Record:
    case = hit.case
    return {
        "id": case.id,
        "source": case.source,
        "authority": case.authority,
        "title": case.title,
        "court": case.court,
        "case_number": case.number,
        "date": case.day,
        "cause": case.cause,
        "charges": case.charges,
        "outcome": case.outcome,
        "text": case.text,
        "collection": case.collection,
        "file": case.file,
        "line": case.line,
        "shares": {
            "charge": hit.shared_charge,
            "topic": hit.shared_topic,
            "articles": [{"law": ref.law, "article": ref.number} for ref in hit.shared_articles],
            "terms": hit.shared_terms,
        },
    }
