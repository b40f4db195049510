"""A judgment's sentences, each with its section."""

from collections.abc import Sequence

from assistant.domain.analysis import Analysis
from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Section
from assistant.text.sentences import sentences


def sentences_of(judgment: Judgment, parts: Sequence[Part]) -> list[tuple[Span, Section]]:
    sections = (section for part in parts for section in judgment.sections if section.part is part)
    return [(span, section) for section in sections for span in sentences(section.span.text, section.span.start)]


def courts_words(analysis: Analysis) -> list[tuple[Span, Section]]:
    """The court's own words, with an indictment that it adopts."""
    deciding = (Part.REASONING, Part.ORDER)
    return sorted(
        (
            (sentence, section)
            for sentence, section in sentences_of(analysis.judgment, (Part.FACTS, Part.CLAIMS, *deciding))
            if analysis.finds(sentence) or (not section.lower and section.part in deciding)
        ),
        key=lambda pair: pair[0],
    )
