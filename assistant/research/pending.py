"""What the user searches with: facts in their own words, a whole judgment, or a case number."""

import re
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from assistant.consultation.intent import CRIMINAL_TOPIC, SURE_OF_TOPIC
from assistant.documents.limits import within_limit
from assistant.domain.cases import Authority, Case
from assistant.domain.collections import Profile
from assistant.domain.errors import InputError
from assistant.domain.research import Pending
from assistant.domain.verdict import NO_CHARGE
from assistant.judgment.heading import CASE_NUMBER
from assistant.judgment.structure import is_judgment
from assistant.library.cases.criminal_facts import fingerprint
from assistant.library.charges import charges_named, current_name
from assistant.networks.classifier import Classifier
from assistant.research.profiles import FACTS, analysed, cited, guiding_number, of_judgment
from assistant.retrieval.cases import topic_of
from assistant.text.plain import plain
from assistant.text.story import Story
from assistant.verdict.predictor import ChargePredictor

PREDICTED_FROM = 1000
_AROUND_A_NUMBER = 24
"""Room for the court's name and 民事判决书."""
_OF_A_CAUSE: dict[str | None, str | None] = {
    CRIMINAL_TOPIC: None,
    "消费权益": "合同纠纷",
    "人身损害": "侵权",
    "抵押担保": "债权债务",
}
"""The topics of questions that no cause of action has."""
_CIVIL_SUIT = re.compile("原告|诉讼请求|诉请|诉至|[同权任贷婚]纠纷|劳动争议")
_PROSECUTION = re.compile("被告人|公诉|检察|嫌疑人|涉嫌|刑拘|刑事")


@dataclass(frozen=True)
class PendingReader:
    """Neither model needs a pretrained base, so a search gives the same on every machine."""

    charges: ChargePredictor
    topics: Classifier

    @classmethod
    def load(cls, models: Path) -> "PendingReader":
        return cls(ChargePredictor.load(models), Classifier.load(models / "intent", "topic"))

    def read(self, typed: str, today: date) -> Pending:
        if is_judgment(within_limit(typed)):
            return _of_judgment(typed)
        text = plain(typed[: 4 * FACTS])[:FACTS]
        if not re.search("[一-鿿]", text):
            raise InputError("请用中文写下案情，或者提供一份裁判文书。")
        profile = Profile(Case(fingerprint(text), "query", Authority.LEAD, False, text, text), articles=cited([text]))
        compact = text.replace(" ", "").translate(str.maketrans("()", "（）"))
        if guiding := guiding_number(compact):
            return Pending(profile, number=guiding)
        if (number := CASE_NUMBER.search(compact[:80])) and len(compact) - len(number[0]) <= _AROUND_A_NUMBER:
            return Pending(profile, number=number[0])
        beliefs = self._beliefs(text, today)
        topic = next((t for t, belief in self.topics.beliefs(text, None).items() if belief >= SURE_OF_TOPIC), None)
        case = replace(profile.case, criminal=sum(beliefs.values()) >= 0.5)
        return Pending(replace(profile, case=case), beliefs, _OF_A_CAUSE.get(topic, topic))

    def _beliefs(self, text: str, today: date) -> dict[str, float]:
        """A lawyer who types little more than a charge's name means that charge."""
        named = charges_named(text) or list(filter(None, (current_name(w) for w in text.split() if len(w) > 1)))
        if named and len(text) < 40:
            return dict.fromkeys(named, 1 / len(named))
        if _CIVIL_SUIT.search(text) and not _PROSECUTION.search(text):
            return {}
        predictor = self.charges
        beliefs = predictor.probabilities(predictor.read(Story((text[:PREDICTED_FROM],), today)))
        pairs = zip(predictor.labels, beliefs.tolist(), strict=True)
        return {name: belief for name, belief in pairs if belief >= 0.001 and name != NO_CHARGE}


def _of_judgment(text: str) -> Pending:
    analysis = analysed(text)
    profile = of_judgment(analysis)
    case = profile.case
    # An acquittal, or an appeal that restates no conviction, still has the charge that was brought.
    names = case.charges or (charges_named(case.cause or "") if case.criminal else ())
    return Pending(
        profile,
        dict.fromkeys(names, 1 / max(1, len(names))),
        None if case.criminal else topic_of(case.cause or "") or None,
        tuple(issue.span.text for issue in analysis.judgment.issues if issue.stated),
    )
