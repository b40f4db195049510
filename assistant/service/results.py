"""What the endpoints return. A field means what it does in the commands' JSON, and a date is YYYY-MM-DD."""

from typing import Literal

from typing_extensions import TypedDict  # Pydantic refuses Python 3.11's own.

from assistant.domain.answer import Emergency, Kind
from assistant.domain.citation import Change, Fidelity
from assistant.domain.law import Status
from assistant.domain.research import Finality, Tier


class Provision(TypedDict):
    law: str
    article: str
    paragraph: int | None
    item: int | None
    status: Status
    text: str | None
    version: str | None
    valid_from: str | None
    valid_until: str | None
    changes_on: str | None
    note: str | None


class Article(Provision):
    successor: Provision | None
    renumbered: Provision | None


class Dated(TypedDict):
    as_of: str
    current_until: str | None


class Articles(Dated):
    articles: list[Article]


class Span(TypedDict):
    start: int
    end: int
    text: str


class Quotation(TypedDict):
    span: Span
    fidelity: Fidelity
    wrong: list[Span]
    source: Provision | None


class Citation(Article):
    span: Span
    change: Change
    today: Provision | None
    quotation: Quotation | None


class Citations(Dated):
    text: str
    citations: list[Citation]


class Case(TypedDict):
    id: str
    authority: str
    title: str | None
    court: str | None
    case_number: str | None
    date: str | None
    cause: str | None
    charges: list[str]
    outcome: str | None


class WholeCase(Case):
    withdrawn: bool
    text: str


class Precedent(Case):
    rank: int
    excerpt: str
    tier: Tier
    closeness: str
    finality: Finality
    alike: list[str]
    differs: list[str]


class Precedents(TypedDict):
    text: str
    cases: list[Precedent]


class Charge(TypedDict):
    name: str
    probability: float


class Doubt(TypedDict):
    reason: str
    decisive: bool


class Calculation(TypedDict):
    title: str
    conclusion: str | None
    value: str | None
    working: list[str]
    assumptions: list[str]


class Calculated(Calculation):
    questions: list[str]
    articles: list[Article]


class Advice(Articles):
    text: str
    charges: list[Charge]
    alternatives: list[Charge]
    doubts: list[Doubt]
    cases: list[Case]


class Consultation(Advice):
    kind: Kind
    emergency: Emergency | None
    calculations: list[Calculation]
    questions: list[str]


class Prediction(Advice):
    confident: bool | None
    months: float | None
    months_interval: list[float] | None
    no_figure: str | None


class Column(TypedDict):
    name: str
    label: str
    type: Literal["number", "integer", "date", "boolean", "choice", "rows"]
    choices: list[str]


class Input(Column):
    columns: list[Column]


class Calculator(TypedDict):
    name: str
    title: str
    inputs: list[Input]


class Calculators(TypedDict):
    calculators: list[Calculator]
