"""An `Analysis` and a `Check` as JSON. Scripts depend on these field names: add freely, and keep them."""

from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal
from typing import Any

from assistant.consultation.parts import Record, article_record, calculation_record, case_record, sentence_record
from assistant.domain.analysis import Analysis, Comparison, ElementFinding, Reply
from assistant.domain.citation import Check, Citation
from assistant.domain.judgment import Judgment, Outcome


def analysis_record(analysis: Analysis) -> Record:
    """A span is `start`, `end` and `text`, in characters of the record's own `text`."""
    judgment, appeal = analysis.judgment, analysis.appeal
    stated: dict[str, Any] = {
        "case_number": judgment.case_number,
        "court": judgment.court,
        "date": judgment.day,
        "cause": judgment.cause,
        "title": judgment.title,
        "lower_case_number": judgment.lower_case_number,
    }
    return {
        **{name: field and field.value for name, field in stated.items()},
        "procedure": judgment.procedure,
        "instance": judgment.instance,
        "warnings": list(_warnings(analysis)),
        "summary": analysis.summary,
        "spans": {name: field and asdict(field.span) for name, field in stated.items()},
        **{
            name: _data(getattr(judgment, name))
            for name in ("parties", "judges", "sections", "claims", "issues", "queries")
        },
        **_outcome(judgment.outcome),
        "lower": _lower(judgment),
        "appeal": {
            "state": appeal.state,
            "days": appeal.days,
            "served": analysis.served,
            "last_day": appeal.deadline and appeal.deadline.value,
            "calculation": appeal.deadline and calculation_record(appeal.deadline),
            "span": _data(appeal.passage),
        },
        "facts": _data(analysis.facts),
        **(_from_models(analysis) if analysis.complete else {}),
        "as_of": analysis.as_of,
        "text": judgment.text,
    }


def citation_record(citation: Citation, check: Check) -> Record:
    quotation = citation.quotation
    return {
        **article_record(citation.article),
        "status": citation.status,
        "as_of": check.as_of,
        "span": asdict(citation.span),
        "change": citation.change,
        "today": citation.today and article_record(citation.today),
        "quotation": quotation
        and {
            "span": asdict(quotation.span),
            "fidelity": quotation.fidelity,
            "wrong": _data(quotation.wrong),
            "source": quotation.source and article_record(quotation.source),
        },
    }


def reply_record(reply: Reply) -> Record:
    return {
        "kind": reply.kind,
        "answer": reply.text or None,
        "passages": _data(reply.passages),
        "part": reply.section and reply.section.part,
    }


def _warnings(analysis: Analysis) -> Iterator[str]:
    judgment = analysis.judgment
    flags = {"truncated": judgment.truncated, "scanned": judgment.scanned, "reported": judgment.reported}
    flags |= {"partly_read": analysis.partly_read, "degraded": analysis.degraded}
    return (name for name, raised in flags.items() if raised)


def _outcome(outcome: Outcome) -> Record:
    return {"orders": _data(outcome.orders), "defendants": _data(outcome.defendants)}


def _lower(judgment: Judgment) -> Record | None:
    if judgment.lower_outcome == Outcome():
        return None
    return {"upheld": judgment.outcome.upholds_all, **_outcome(judgment.lower_outcome)}


def _from_models(analysis: Analysis) -> Record:
    check = analysis.check
    return {
        "entities": _data(analysis.entities),
        "relations": _data(analysis.relations),
        "elements": [_element(finding) for finding in analysis.elements],
        "citations": check and [citation_record(citation, check) for citation in check.citations],
        "cases": [case_record(hit) for hit in analysis.cases],
        "prediction": analysis.comparison and _prediction(analysis.comparison),
    }


def _element(finding: ElementFinding) -> Record:
    fields = ("span", "probability", "stance", "defendants", "attention")
    passages = [
        {**{name: _data(getattr(hit, name)) for name in fields}, "part": hit.section.part, "lower": hit.section.lower}
        for hit in finding.hits
    ]
    return {"id": finding.element, "name": finding.name, "own": finding.own, "passages": passages}


def _prediction(comparison: Comparison) -> Record:
    verdict, term = comparison.verdict, comparison.sentence and comparison.sentence.term
    return {
        "charges": [guess.name for guess in verdict.predicted] if verdict else [],
        "months": term and term.months,
        "months_interval": term and [term.low, term.high],
        **sentence_record(comparison.sentence),
    }


def _data(value: Any) -> Any:
    """Sums become numbers."""
    if isinstance(value, tuple):
        return [_data(item) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    fields = getattr(value, "__dataclass_fields__", None)
    return {name: _data(getattr(value, name)) for name in fields} if fields else value
