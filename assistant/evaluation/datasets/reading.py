"""CJRC's questions on passages of judgments, and our own on its training passages."""

from dataclasses import dataclass, replace
from pathlib import Path

from assistant.evaluation.datasets.overlap import Overlap
from assistant.evaluation.datasets.splits import Split, split
from assistant.library.cases.criminal_facts import fingerprint
from assistant.settings import shipped
from assistant.sources.fetch import Fetcher
from assistant.sources.records import read_json, read_json_lines

YES, NO, UNKNOWN = "YES", "NO", ""


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[str, ...]
    """One for each of those who answered it."""


@dataclass(frozen=True)
class Passage:
    text: str
    questions: tuple[Question, ...]


def cjrc(fetcher: Fetcher) -> Split[Passage]:
    test = _passages(fetcher.file("cjrc", "test_ground_truth.json"))
    tested = Overlap(passage.text for passage in test)
    dev, sample = (
        [passage for passage in _passages(path) if passage.text not in tested]
        for path in (fetcher.file("cjrc", "dev_ground_truth.json"), fetcher.file("cjrc-train"))
    )
    # The sample has one answer to a question, and so cannot be scored as the test set is.
    rest = split(dev, lambda passage: passage.text, validation=12)
    return Split(rest.train + sample, rest.validation, test)


def with_written_questions(passages: list[Passage]) -> list[Passage]:
    written = {
        row["passage"]: row["questions"] for row in read_json_lines(shipped("index", "examples", "reading.jsonl"))
    }

    def extended(passage: Passage) -> Passage:
        ours = (
            Question(text, (answer if isinstance(answer, str) else passage.text[slice(*answer)],))
            for text, answer in written.get(fingerprint(passage.text), ())
        )
        return replace(passage, questions=(*passage.questions, *ours))

    return [extended(passage) for passage in passages]


def _passages(path: Path) -> list[Passage]:
    return [
        Passage(
            row["context"],
            tuple(Question(q["question"], tuple(a["text"] for a in q["answers"]) or (UNKNOWN,)) for q in row["qas"]),
        )
        for record in read_json(path)["data"]
        for row in record["paragraphs"]
    ]
