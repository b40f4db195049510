"""The reader learns from the window around each question's best-matching sentences, as it is used."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from assistant.evaluation.datasets import reading
from assistant.evaluation.datasets.reading import NO, UNKNOWN, YES, Passage
from assistant.networks.reader import KINDS, Asked, Reader, ReaderConfig
from assistant.sources.fetch import Fetcher
from assistant.text.sentences import sentences
from assistant.text.windows import matches, window
from assistant.training.loop import Run, by_length, fit

EPOCHS = 3
_KINDS = {YES: "yes", NO: "no", UNKNOWN: "unknown"}


@dataclass(frozen=True)
class _Lesson:
    asked: Asked
    """Without its window's states, whose copies would fill 10 GB."""
    sentences: list[Tensor]
    kind: int
    places: list[tuple[int, int]]
    """First and last characters. The data does not reliably say which occurrence is meant, so any is right."""


def train(run: Run) -> None:
    torch.manual_seed(0)
    rng, reader = random.Random(0), Reader(ReaderConfig())
    passages = reading.with_written_questions(run.part(reading.cjrc(Fetcher(run.settings)).train))
    lessons = list(_lessons(reader, passages))
    batches = [
        batch
        for _ in range(run.epochs(EPOCHS))
        for batch in by_length(lessons, lambda lesson: len(lesson.asked.window_cues), 6400, rng)
    ]

    def loss(batch: Sequence[_Lesson]) -> Tensor:
        kinds, starts, ends = reader([replace(lesson.asked, window=torch.cat(lesson.sentences)) for lesson in batch])
        terms = [kinds[range(len(batch)), [lesson.kind for lesson in batch]].sum()]
        for lesson, start, end in zip(batch, starts, ends, strict=True):
            if lesson.places:
                first, last = map(list, zip(*lesson.places, strict=True))
                terms.append((start[first] + end[last]).logsumexp(0) / 2)
        return -torch.stack(terms).sum() / len(batch)

    fit(reader, batches, loss, rate=2.5e-3, checkpoint=run.checkpoint("reader"), weight_decay=0.05)
    reader.save(run.folder)


def _lessons(reader: Reader, passages: Sequence[Passage]) -> Iterator[_Lesson]:
    questions = iter(reader.base.read(question.text for passage in passages for question in passage.questions))
    for passage, states in zip(passages, reader.base.read(passage.text for passage in passages), strict=True):
        cut = sentences(passage.text)
        for question in passage.questions:
            chosen, asked = window(cut, matches(question.text, cut)), next(questions)
            text, kind = "".join(sentence.text for sentence in chosen), _KINDS.get(question.answers[0], "span")
            spans = {answer for answer in question.answers if answer not in _KINDS and kind == "span"}
            places = [(m.start(), m.end() - 1) for span in sorted(spans) for m in re.finditer(re.escape(span), text)]
            if places or kind != "span":
                read = [states[sentence.start : sentence.end] for sentence in chosen]
                cued = replace(Asked.of(question.text, asked, text, torch.cat(read)), window=torch.zeros(0))
                yield _Lesson(cued, read, KINDS.index(kind), places)
