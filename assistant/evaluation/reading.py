"""The reader on CJRC, and the whole product on everyday questions about whole judgments."""

import re
from collections.abc import Iterable, Iterator, Sequence

from assistant.consultation.wording import as_text, compose
from assistant.documents.files import Document
from assistant.domain.answer import Answer, Conversation
from assistant.evaluation.datasets.judgments import Quiz, quizzes
from assistant.evaluation.datasets.reading import NO, UNKNOWN, YES, Passage, Question, cjrc
from assistant.evaluation.figures import Bench, Figure, mean
from assistant.extraction.reading import Reading, overlap, read
from assistant.networks.reader import Reader
from assistant.service.assistant import Assistant
from assistant.text.sentences import sentences


def readings(reader: Reader, passages: Iterable[Passage]) -> Iterator[tuple[Question, Reading]]:
    for passage in passages:
        (states,), cut = reader.base.read([passage.text]), sentences(passage.text)
        yield from ((question, read(reader, question.text, cut, states=states)) for question in passage.questions)


def score(answers: Sequence[str], found: Reading) -> float:
    """As CAIL2019 scores: the best F1 against all the answers but one, averaged over the one left out."""
    given = found.span.text if found.span else {"yes": YES, "no": NO}.get(found.kind, UNKNOWN)
    exact = {YES, NO, UNKNOWN}
    each = [float(given == answer) if {given, answer} & exact else overlap(given, answer) for answer in answers]
    return sum(max(each[:i] + each[i + 1 :], default=each[i]) for i in range(len(each))) / len(each)


def reading(bench: Bench) -> list[Figure]:
    reader = Reader.load(bench.settings.models / "reader")
    rows = [(q.answers, found) for q, found in readings(reader, bench.each(cjrc(bench.fetcher).test))]
    kinds = {"Spans": None, "Yes or no": (YES, NO), "No answer": (UNKNOWN,)}

    def of_kind(answers: Sequence[str], kind: tuple[str, ...] | None) -> bool:
        return answers[0] in kind if kind else answers[0] not in (YES, NO, UNKNOWN)

    def shown(*names: str) -> list[float]:
        return [score(answers, found) for answers, found in rows if found.kind in names and found.sure]

    return [
        mean("CJRC test, F1", (score(*row) for row in rows), target="≥ 0.60", published="0.786"),
        *(mean(name, (score(*row) for row in rows if of_kind(row[0], kind))) for name, kind in kinds.items()),
        mean("Questions that the product answers", (found.sure for _, found in rows)),
        mean("F1 of the spans that it gives", shown("span")),
        mean("Its yes and no that are right", shown("yes", "no")),
        mean("Its “does not say” that are right", shown("unknown")),
    ]


def graded(assistant: Assistant, quiz: Quiz) -> Iterator[tuple[str, str, str, Answer]]:
    """Each question with its answer, our grade and our reply. A passage that is shown asserts nothing."""
    conversation = Conversation(analysis=assistant.analyze(Document(quiz.text)), reading=True)
    for question, truth in quiz.questions:
        answer, _ = assistant.consult(question, conversation)
        reply, wanted = answer.reply, re.sub(r"\W", "", truth)
        holds = truth not in (YES, NO, UNKNOWN) and wanted in re.sub(r"\W", "", as_text(compose(answer)))
        if not reply or reply.kind in ("unsure", "part") or (reply.kind == "span" and not reply.text):
            grade = "shown" if reply and holds else "open"
        elif reply.kind == "span":
            same = wanted in re.sub(r"\W", "", reply.text) or overlap(reply.text, truth) >= 0.6
            grade = "right" if truth not in (YES, NO, UNKNOWN) and same else "wrong"
        elif reply.kind == "unknown":
            grade = "right" if truth == UNKNOWN else "missed"
        else:
            grade = "right" if reply.kind.upper() == truth else "wrong"
        yield question, truth, grade, answer


def questions(bench: Bench) -> list[Figure]:
    held_out = bench.each(quizzes(bench.fetcher, "judgment-questions-held-out"))
    grades = [grade for quiz in held_out for _, _, grade, _ in graded(bench.assistant, quiz)]
    names = {
        "right": "A right answer, or rightly “does not say”",
        "shown": "No answer, and the passage shown has it",
        "open": "No answer otherwise",
        "missed": "“Does not say”, where it does",
        "wrong": "A wrong answer",
    }
    return [mean(name, (grade == key for grade in grades)) for key, name in names.items()]
