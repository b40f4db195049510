"""An `Answer` as JSON. Scripts depend on these field names: add freely, and keep them."""

from collections.abc import Sequence
from dataclasses import asdict

from assistant.consultation.analysis_records import analysis_record, reply_record
from assistant.consultation.parts import Record, article_record, calculation_record, case_record, sentence_record
from assistant.consultation.wording import as_text, compose, compose_prediction
from assistant.domain.answer import Answer, Prediction
from assistant.domain.cases import CaseHit
from assistant.domain.facts import Facts
from assistant.domain.graph import Knowledge, Section
from assistant.domain.verdict import ChargeGuess, Verdict
from assistant.graph.schema import as_row
from assistant.library.charges import charges


def answer_record(answer: Answer) -> Record:
    asserted = answer.verdict.asserted if answer.verdict else ()
    return {
        "text": as_text(compose(answer)),
        "kind": answer.kind,
        "topic": answer.topic,
        "request": answer.request,
        "matters": [advice.guide.id for advice in answer.advice],
        "offered": [guide.id for guide in answer.offered],
        "role": answer.role,
        "calculations": [
            calculation_record(c) for c in (*answer.calculations, *(a.deadline for a in answer.advice)) if c
        ],
        "questions": answer.questions,
        "emergency": answer.emergency,
        "as_of": answer.as_of,
        "current_until": answer.current_until,
        "facts": _facts(answer.facts),
        "articles": [article_record(article) for article in answer.articles],
        "charges": [_guess(guess) for guess in asserted],
        **_verdict(answer.verdict, asserted),
        **sentence_record(answer.sentence),
        "cases": [case_record(hit) for hit in (*answer.grounds.cases, *_cases(answer.knowledge))],
        "knowledge": [_section(section) for section in answer.knowledge.sections] if answer.knowledge else [],
        "analysis": analysis_record(answer.analysis) if answer.analysis and not answer.reply else None,
        "reply": answer.reply and reply_record(answer.reply),
        "narration": answer.narration and asdict(answer.narration),
    }


def prediction_record(prediction: Prediction) -> Record:
    verdict, term = prediction.verdict, prediction.sentence and prediction.sentence.term
    predicted = verdict.predicted if verdict else ()
    return {
        "text": as_text(compose_prediction(prediction)),
        "charges": [_guess(guess) for guess in predicted],
        "confident": bool(verdict and verdict.asserted),
        **_verdict(verdict, predicted),
        "articles": [article_record(article) for article in prediction.articles],
        **sentence_record(prediction.sentence),
        "months": term and term.months,
        "months_interval": term and [term.low, term.high],
        "cases": [case_record(hit) for hit in prediction.grounds.cases],
        "as_of": prediction.as_of,
        "current_until": prediction.current_until,
    }


def _cases(knowledge: Knowledge | None) -> list[CaseHit]:
    cases = dict.fromkeys(finding.case for finding in knowledge.findings) if knowledge else {}
    return [CaseHit(case, 0) for case in cases if case]


def _section(section: Section) -> Record:
    return {
        "topic": section.topic,
        "subjects": section.subjects,
        "entries": [{"kind": finding.entry.node.kind, **as_row(finding.entry)} for finding in section.findings],
        "left_out": section.left_out,
        "grounds": [{"name": tally.name, **tally.outcomes} for tally in section.tally],
    }


def _guess(guess: ChargeGuess) -> Record:
    return {"name": guess.name, "probability": round(guess.probability, 3)}


def _verdict(verdict: Verdict | None, named: Sequence[ChargeGuess]) -> Record:
    if not verdict or verdict.asked_by_name:
        return {"alternatives": [], "doubts": [], "highlights": []}
    others = () if verdict.doubted else (guess for guess in verdict.guesses if guess not in named)
    return {
        "alternatives": [{**_guess(guess), "mark": charges()[guess.name].mark} for guess in others],
        "doubts": [{"reason": doubt.reason, "decisive": doubt.decisive} for doubt in verdict.doubts],
        "highlights": [span.text for span in verdict.reasons],
    }


def _facts(facts: Facts) -> Record:
    return {
        "entities": [{"kind": entity.kind, "text": entity.span.text} for entity in facts.entities],
        "relations": [{"head": r.head.span.text, "kind": r.kind, "tail": r.tail.span.text} for r in facts.relations],
        "amounts": [float(amount.yuan) for amount in facts.amounts],
        "durations": [{"months": duration.months, "days": duration.days} for duration in facts.durations],
        "dates": [{"year": day.year, "month": day.month, "day": day.day} for day in facts.days],
        "ages": [age.years for age in facts.ages],
    }
