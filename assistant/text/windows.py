"""The part of a text that a question is most likely about."""

from collections import Counter
from collections.abc import Sequence
from math import log

from assistant.domain.facts import Span

WINDOW = 450


def _grams(text: str) -> set[str]:
    letters = "".join(filter(str.isalnum, text))
    return {*letters, *(letters[i : i + 2] for i in range(len(letters) - 1))}


def matches(question: str, sentences: Sequence[Span]) -> list[float]:
    """How much of the question each sentence holds, by characters and pairs, the rarer counting for more."""
    asked = _grams(question)
    shared = [asked & _grams(sentence.text) for sentence in sentences]
    counts = Counter(gram for grams in shared for gram in grams)
    weights = {gram: log(1 + len(sentences) / count) for gram, count in counts.items()}
    return [sum(weights[gram] for gram in sorted(grams)) for grams in shared]


def window(sentences: Sequence[Span], scores: Sequence[float]) -> list[Span]:
    """The best sentences and their neighbours, up to WINDOW characters, in the text's order."""
    before, after = [0.0, *scores[:-1]], [*scores[1:], 0.0]
    ranks = sorted(range(len(sentences)), key=lambda i: -(scores[i] + 0.3 * before[i] + 0.15 * after[i]))
    chosen, room = [], WINDOW
    for sentence in (sentences[i] for i in ranks[:30]):
        if len(sentence.text) <= room:
            chosen.append(sentence)
            room -= len(sentence.text)
    return sorted(chosen)
