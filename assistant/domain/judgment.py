"""A judgment's structure. Every span points into `Judgment.text`; what the document does not have is None or empty."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import Generic, TypeVar

from assistant.domain.facts import Span

Value = TypeVar("Value")


@dataclass(frozen=True)
class Stated(Generic[Value]):
    value: Value
    span: Span


class Procedure(StrEnum):
    CIVIL = "civil"
    CRIMINAL = "criminal"
    ADMINISTRATIVE = "administrative"
    ENFORCEMENT = "enforcement"


class Instance(StrEnum):
    FIRST = "first"
    APPEAL = "appeal"
    RETRIAL = "retrial"


class Part(StrEnum):
    HEADING = "heading"
    PARTIES = "parties"
    PROCEEDINGS = "proceedings"
    CLAIMS = "claims"
    """A plaintiff's, the prosecution's or an appellant's case."""
    DEFENCE = "defence"
    THIRD_PARTY = "third_party"
    EVIDENCE = "evidence"
    FACTS = "facts"
    REASONING = "reasoning"
    ORDER = "order"
    NOTICE = "notice"
    SIGNATURE = "signature"
    APPENDIX = "appendix"


@dataclass(frozen=True)
class Section:
    part: Part
    span: Span
    lower: bool = False
    """It retells the case in the court below."""


@dataclass(frozen=True)
class Party:
    role: str
    name: str
    span: Span
    earlier_role: str | None = None
    """What stands in brackets after the role: 原审被告, 反诉原告."""
    aliases: tuple[str, ...] = ()
    represents: str | None = None
    """For counsel and representatives, the party that they are listed under."""


@dataclass(frozen=True)
class Sum:
    label: str
    yuan: Decimal


@dataclass(frozen=True)
class Order:
    """One item of the operative part."""

    span: Span
    kind: str
    """payment, return (of things), joint_liability, secondary_liability, costs, dismissal, upheld, set_aside, other."""
    payers: tuple[str, ...] = ()
    payees: tuple[str, ...] = ()
    sums: tuple[Sum, ...] = ()
    total: Decimal | None = None
    """As the court states it, or the only sum. Interest that has yet to be worked out is not in it."""
    due: str | None = None
    every: str | None = None
    """月 or 年 for a sum that falls due again and again, such as maintenance. It then has no total."""
    jointly: bool = False
    """The payers are ordered to pay 连带 or 共同."""


@dataclass(frozen=True)
class Penalty:
    kind: str | None = None
    """有期徒刑, 拘役, 管制, 无期徒刑, 死刑, 死刑缓期执行, 免予刑事处罚 or 无罪. None for a fine alone."""
    months: float | None = None
    probation_months: float | None = None
    fine: Decimal | None = None
    others: tuple[str, ...] = ()
    """Confiscation, loss of political rights, expulsion."""


@dataclass(frozen=True)
class Count:
    charge: str
    penalty: Penalty
    span: Span


@dataclass(frozen=True)
class Defendant:
    name: str
    counts: tuple[Count, ...]
    penalty: Penalty
    """What is to be served, all counts together."""
    span: Span


@dataclass(frozen=True)
class Outcome:
    orders: tuple[Order, ...] = ()
    defendants: tuple[Defendant, ...] = ()

    @property
    def upholds_all(self) -> bool:
        kinds = {order.kind for order in self.orders}
        return "upheld" in kinds and kinds <= {"upheld", "dismissal", "costs"}


@dataclass(frozen=True)
class Claim:
    span: Span
    result: str | None
    """granted, partly or refused, as inferred from the order. None where that cannot be told."""
    passage: Span | None = None


@dataclass(frozen=True)
class Issue:
    span: Span
    stated: bool
    """The court names it as an issue. Otherwise it is an argument that the court answers."""
    holding: Span | None = None
    claimed: Span | None = None
    defended: Span | None = None


@dataclass(frozen=True)
class Query:
    """Arithmetic that does not come out, offered for review."""

    span: Span
    stated: str
    worked_out: str


@dataclass(frozen=True)
class Judgment:
    text: str
    """A line for each paragraph."""
    sections: tuple[Section, ...]
    title: Stated[str] | None = None
    case_number: Stated[str] | None = None
    court: Stated[str] | None = None
    day: Stated[date] | None = None
    cause: Stated[str] | None = None
    procedure: Procedure | None = None
    instance: Instance | None = None
    lower_case_number: Stated[str] | None = None
    parties: tuple[Party, ...] = ()
    judges: tuple[Party, ...] = ()
    outcome: Outcome = Outcome()
    lower_outcome: Outcome = Outcome()
    claims: tuple[Claim, ...] = ()
    issues: tuple[Issue, ...] = ()
    queries: tuple[Query, ...] = ()
    scanned: bool = False
    reported: bool = False
    """An editor's report of the case, which has no list of parties and no signature."""

    def spans(self, *parts: Part, lower: bool | None = False) -> list[Span]:
        """None for `lower` takes both instances."""
        return [s.span for s in self.sections if s.part in parts and lower in (None, s.lower)]

    def paragraph(self, span: Span) -> int:
        """From 1."""
        return bisect_right(self._ends, span.start) + 1

    def section(self, span: Span) -> Section:
        return next(section for section in reversed(self.sections) if section.span.start <= span.start)

    @property
    def truncated(self) -> bool:
        return not self.reported and not (self.spans(Part.ORDER) and self.spans(Part.SIGNATURE))

    @property
    def own_words(self) -> str:
        """From the heading to the date, without the menus, footer and related cases of the web page that it was on."""
        if self.reported:
            return self.text
        starts = [field.span.start for field in (self.court, self.title, self.case_number) if field]
        return self.text[min(starts, default=0) : self.day.span.end if self.day else None]

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.text.split("\n")))

    @property
    def final_outcome(self) -> Outcome:
        return self.lower_outcome if self.outcome.upholds_all and not self.outcome.defendants else self.outcome

    @property
    def charges(self) -> list[str]:
        return list(dict.fromkeys(c.charge for row in self.final_outcome.defendants for c in row.counts))
