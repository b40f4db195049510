"""The sentencing circumstances that a court affirms or rejects, by rule alone."""

import re
from dataclasses import dataclass

from assistant.domain.analysis import Analysis, Stance
from assistant.domain.facts import Span
from assistant.domain.judgment import Part, Procedure, Section
from assistant.judgment import stance as stances
from assistant.judgment.passages import sentences_of

COURTS_OWN = (Part.REASONING, Part.FACTS, Part.ORDER, Part.PARTIES)
"""The weightiest first. A defendant's record is listed with the parties."""
_WORDS = {element: re.compile(words) for element, words in stances.WORDS.items()}
_ANSWER = re.compile("[^。]*。?(?:\n?(?:经查|本院|对此|该|上述|故|因|但)[^。]*。)*")


@dataclass(frozen=True)
class Mention:
    sentence: Span
    section: Section
    word: Span
    stance: Stance
    defendants: tuple[str, ...]


def ruled(analysis: Analysis) -> dict[str, bool]:
    """Without what is unmentioned, only argued, or not the same for every defendant."""
    judgment = analysis.judgment
    if judgment.procedure is not Procedure.CRIMINAL:
        return {}
    names = {row.name for row in judgment.final_outcome.defendants}
    reasons = [pair for pair in sentences_of(judgment, [Part.REASONING]) if not pair[1].lower]
    found = {}
    for element, words in _WORDS.items():
        said = [mention(analysis, element, *pair) for pair in reasons if words.search(pair[0].text)]
        said = [one for one in said if one.stance in (Stance.AFFIRMED, Stance.DENIED)]
        if len({one.stance for one in said}) == 1 and names <= {name for one in said for name in one.defendants}:
            found[element] = said[0].stance is Stance.AFFIRMED
    return found


def mention(analysis: Analysis, element: str, sentence: Span, section: Section) -> Mention:
    judgment = analysis.judgment
    text, place = judgment.text, stances.place_of(element, sentence.text)
    start, end = sentence.start + place.start, sentence.start + place.stop
    context = text[max(section.span.start, start - 400) : start]
    following = _ANSWER.match(text[end : min(section.span.end, end + 600)])
    stance = stances.stance(context.rpartition("。")[2], text[start:end], following[0] if following else "")
    if section.part not in COURTS_OWN and not analysis.finds(sentence):
        stance = Stance.ARGUED
    elif element in stances.CONCLUSIONS and not has_its_term(element, sentence) and stance is Stance.AFFIRMED:
        stance = Stance.MENTIONED
    names = [row.name for row in judgment.final_outcome.defendants]
    return Mention(sentence, section, Span(start, end, text[start:end]), stance, stances.said_of(context, names))


def has_its_term(element: str, sentence: Span) -> bool:
    return bool(re.search(stances.WORDS[element].split("|")[0], sentence.text))


def quotes_the_law(text: str) -> bool:
    return bool(re.search("》第[^，。]{1,20}(?:规定|“)|^“", text) and not re.search("被告人|上诉人", text))
