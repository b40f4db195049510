"""An answer as data. The page, the terminal and JSON all show this one thing."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from assistant.domain.analysis import Analysis, Reply
from assistant.domain.calculation import Calculation
from assistant.domain.cases import CaseHit
from assistant.domain.facts import Facts
from assistant.domain.graph import Enquiry, Knowledge
from assistant.domain.guide import Guide, Role
from assistant.domain.law import Article, Version
from assistant.domain.verdict import Sentence, Verdict

MAX_MESSAGE = 20_000


class Kind(StrEnum):
    EMPTY = "empty"
    TOO_LONG = "too_long"
    NOT_CHINESE = "not_chinese"
    """In another language, and not matched to a guide."""
    OFF_TOPIC = "off_topic"
    VAGUE = "vague"
    FOREIGN_LAW = "foreign_law"
    EMERGENCY = "emergency"
    LOOKUP = "lookup"
    """The message asks for articles by number."""
    KNOWLEDGE = "knowledge"
    """It asks what the graph holds on a crime or an article, and tells no story."""
    CRIMINAL = "criminal"
    GUIDED = "guided"
    GENERAL = "general"
    """No guide applies, so the answer is what statute search found."""
    UNSURE = "unsure"
    """A legal question for which search found nothing that it can stand behind."""
    DOCUMENT = "document"
    """The message is a judgment, or asks about the one in hand."""


class Request(StrEnum):
    RIGHTS = "rights"
    AMOUNT = "amount"
    PROCEDURE = "procedure"
    CRIME = "crime"
    SENTENCE = "sentence"
    CASES = "cases"


class Emergency(StrEnum):
    SELF_HARM = "self_harm"
    DANGER = "danger"
    SCAM = "scam"


@dataclass(frozen=True)
class Grounds:
    """The law and the cases that an answer rests on."""

    quoted: tuple[Article, ...] = ()
    see_also: tuple[Article, ...] = ()
    cases: tuple[CaseHit, ...] = ()
    tentative: bool = False
    """Search was not sure of its best article."""


@dataclass(frozen=True)
class Advice:
    guide: Guide
    for_opponent: bool = False
    """The user is on the other side from the guide's reader."""
    deadline: Calculation | None = None


@dataclass(frozen=True)
class Narration:
    """What came of asking the optional language model."""

    model: str
    host: str
    text: str | None = None
    """Its paragraph, which has passed the checks."""
    searched: bool = False
    """Its restatement of the question found further articles."""
    failure: str | None = None


@dataclass(frozen=True)
class Answer:
    kind: Kind
    as_of: date
    current_until: date | None = None
    """None where no library is installed."""
    degraded: bool = False
    """A pretrained base could not be downloaded."""
    emergency: Emergency | None = None
    topic: str | None = None
    request: Request | None = None
    continued: bool = False
    in_english: bool = False
    pleasantry: str | None = None
    """`greeting` or `thanks`, for a message that is no more than that."""
    role: Role | None = None
    for_a_relative: bool = False
    facts: Facts = field(default_factory=Facts)
    verdict: Verdict | None = None
    sentence: Sentence | None = None
    """Never for a victim, and never with predicted months."""
    asked: tuple[Article, ...] = ()
    """The articles that the user named."""
    more_asked: bool = False
    repealed: tuple[Version, ...] = ()
    """The repealed laws that the user named without an article."""
    advice: tuple[Advice, ...] = ()
    offered: tuple[Guide, ...] = ()
    """The nearest matters to choose from, where none is sure."""
    outdated: bool = False
    """The matter's guide was written for other law than that of the day."""
    calculations: tuple[Calculation, ...] = ()
    questions: tuple[str, ...] = ()
    grounds: Grounds = field(default_factory=Grounds)
    knowledge: Knowledge | None = None
    analysis: Analysis | None = None
    reply: Reply | None = None
    """To a question about the analysed judgment."""
    refusal: str | None = None
    """Why a judgment or a day of service could not be used."""
    narration: Narration | None = None

    @property
    def articles(self) -> list[Article]:
        """Every article shown, best first."""
        named = [a for asked in self.asked for a in (asked, asked.successor, asked.renumbered) if a]
        shown = [*named, *self.grounds.quoted, *self.grounds.see_also]
        known = {article.ref.whole for article in shown}
        return shown + [a for a in (self.knowledge.articles if self.knowledge else ()) if a.ref.whole not in known]


@dataclass(frozen=True)
class Prediction:
    """What a lawyer gets for a statement of facts."""

    facts: str
    """Plain text, which the spans point into."""
    as_of: date
    current_until: date | None = None
    verdict: Verdict | None = None
    articles: tuple[Article, ...] = ()
    """The ones that a court would apply to the predicted charges."""
    sentence: Sentence | None = None
    grounds: Grounds = field(default_factory=Grounds)


@dataclass(frozen=True)
class Gist:
    """How some turns were read, so that the next one need not read them again."""

    turns: tuple[str, ...]
    vector: tuple[float, ...] | None
    guides: tuple[Guide, ...]


@dataclass(frozen=True)
class Conversation:
    turns: tuple[str, ...] = ()
    """What the user has said about the matter under discussion."""
    law: str | None = None
    """The law last looked up, for 那第48条呢."""
    guide: Guide | None = None
    offered: tuple[Guide, ...] = ()
    enquiry: Enquiry | None = None
    """The crimes or the article under discussion, for 那立案标准呢; with topics only straight after such a question."""
    analysis: Analysis | None = None
    """The judgment in hand."""
    reading: bool = False
    """The last answer was about that judgment."""
    gist: Gist | None = field(default=None, compare=False, repr=False)
