"""A judgment beside others: similar cases, and its sentence against the one predicted from its facts."""

import re
from dataclasses import dataclass, replace

from assistant.citations.resolve import likeness
from assistant.consultation.grounds import LibraryFinder
from assistant.consultation.prediction import Forecaster
from assistant.domain.analysis import Analysis, Comparison
from assistant.domain.answer import MAX_MESSAGE
from assistant.domain.cases import Case, CaseHit
from assistant.domain.judgment import Part, Procedure
from assistant.library.charges import current_name
from assistant.retrieval.cases import topic_of
from assistant.text.plain import plain

SIMILAR = 5
_LEGAL_VIEW = re.compile(
    "(?<![^，。；])[^，。；]*(?:(?:构成|涉嫌|指控|犯)[^，。；]{2,20}罪|触犯|量刑|建议)[^，。；]*[，。；]"
)


@dataclass(frozen=True)
class Comparer:
    forecaster: Forecaster
    finder: LibraryFinder | None

    def compared(self, analysis: Analysis) -> Analysis:
        judgment = analysis.judgment
        spans = analysis.facts.spans if analysis.facts else ()
        facts = "".join(span.text for span in spans).replace("\n", "")[:MAX_MESSAGE]
        names = list(dict.fromkeys(filter(None, map(current_name, judgment.charges))))
        told = facts or "".join(span.text for span in judgment.spans(Part.CLAIMS, Part.REASONING))[:MAX_MESSAGE]
        cases = self._similar(analysis, plain(told), names) if told else ()
        # The models read a record as being about one defendant.
        alone = len(judgment.final_outcome.defendants) == 1 and names and len(facts) >= 30
        return replace(analysis, cases=cases, comparison=self._predicted(analysis, facts, names) if alone else None)

    def _similar(self, analysis: Analysis, facts: str, names: list[str]) -> tuple[CaseHit, ...]:
        judgment = analysis.judgment
        if not self.finder or (judgment.procedure is Procedure.CRIMINAL and not names):
            return ()
        cause = judgment.cause.value if judgment.cause else ""
        (query,) = self.forecaster.reader.queries([facts if names else f"{cause} {facts}"])
        if names:
            hits = self.finder.cases.criminal(query, names[0], SIMILAR + 1)
        else:
            cited = [
                c.article.ref.whole for c in (analysis.check.citations if analysis.check else ()) if c.article.text
            ]
            substantive = list(dict.fromkeys(ref for ref in reversed(cited) if "诉讼" not in ref.law))[:4]
            topic = topic_of("行政" if judgment.procedure is Procedure.ADMINISTRATIVE else cause)
            hits = self.finder.cases.civil(query, topic or None, substantive, SIMILAR + 1)

        def itself(case: Case) -> bool:
            digits = [
                re.sub(r"\W", "", number or "")
                for number in (case.number, judgment.case_number and judgment.case_number.value)
            ]
            return (digits[0] != "" and digits[0] == digits[1]) or likeness(case.facts[:300], facts[:300]) > 0.85

        return tuple(hit for hit in hits if not itself(hit.case))[:SIMILAR]

    def _predicted(self, analysis: Analysis, facts: str, names: list[str]) -> Comparison | None:
        """By the law of the judgment's day, and with any word on the charge or the sentence taken out."""
        day = analysis.judgment.day.value if analysis.judgment.day else analysis.as_of
        if not re.search("[一-鿿]", bare := _LEGAL_VIEW.sub("", facts)):
            return None
        blind = self.forecaster.predict(bare, (), day)
        agreed = blind.verdict and {guess.name for guess in blind.verdict.asserted} == set(names)
        return Comparison(blind.verdict, (blind if agreed else self.forecaster.predict(bare, names, day)).sentence)
