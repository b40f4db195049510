"""A question put to a text: the reader's beliefs, checked against the type of the question."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from assistant.domain.facts import Span
from assistant.extraction import asking
from assistant.networks.reader import Asked, Reader
from assistant.text.windows import matches, window

SURE = {"span": 0.6, "yes": 0.8, "no": 0.8, "unknown": 0.7}
"""Below these beliefs the user gets the passage and no answer. Chosen on CJRC's validation side."""


@dataclass(frozen=True)
class Reading:
    kind: str
    """span, yes, no or unknown."""
    belief: float
    passage: Span | None = None
    """The sentences that the answer rests on; with no answer, the nearest one."""
    span: Span | None = None
    grounded: bool = True
    """The passage has a trace of every noun and verb in the question."""

    @property
    def sure(self) -> bool:
        return self.belief >= SURE[self.kind] and (self.grounded or self.kind == "unknown")


def overlap(one: str, other: str) -> float:
    """F1 over characters."""
    a, b = (Counter(filter(str.isalnum, text.lower())) for text in (one, other))
    return 2 * (a & b).total() / ((a.total() + b.total()) or 1)


def read(
    reader: Reader, question: str, sentences: Sequence[Span], bonus: Sequence[float] = (), states: Tensor | None = None
) -> Reading:
    """`bonus` draws the window to some sentences. `states` are those of the text that the sentences point into."""
    scores = matches(question, sentences)
    scores = [score + more for score, more in zip(scores, bonus, strict=True)] if bonus else scores
    if not any(scores):
        return Reading("unknown", 1)
    chosen, nearest = window(sentences, scores), sentences[scores.index(max(scores))]
    text = "".join(sentence.text for sentence in chosen)
    parts = reader.base.read(s.text for s in chosen) if states is None else [states[s.start : s.end] for s in chosen]
    beliefs = reader.beliefs(Asked.of(question, reader.base.read([question])[0], text, torch.cat(parts)))

    places = [place for sentence in chosen for place in range(sentence.start, sentence.end)]
    spans = [
        (Span(places[start], places[end - 1] + 1, text[start:end]), probability)
        for start, end, probability in beliefs.spans
        if places[end - 1] - places[start] == end - 1 - start and asking.fits(question, text[start:end])
    ]
    # Near misses vote for each other: the best span is the one that is expected to share most with the true one.
    worth = {span: sum(p * overlap(span.text, other.text) for other, p in spans) for span, _ in spans[:12]}
    best = max(worth, key=worth.__getitem__, default=None)
    kinds = {
        kind: belief for kind, belief in beliefs.kinds.items() if kind in (*asking.kinds_allowed(question), "unknown")
    }
    total = sum(kinds.values()) or 1
    if "span" in kinds:
        kinds["span"] *= 0.3 + 0.7 * worth[best] if best else 0
    kind = max(kinds, key=kinds.__getitem__)
    span = best if kind == "span" else None
    around = [s for s in chosen if s.start < span.end and span.start < s.end] if span else [nearest]
    passage = Span(around[0].start, around[-1].end, "".join(s.text for s in around))
    # A sentence often leaves its subject to the one before.
    context = "".join(s.text for s in chosen if passage.start <= s.end <= passage.end)
    return Reading(kind, kinds[kind] / total, passage, span, grounded=not asking.unmentioned(question, context))
