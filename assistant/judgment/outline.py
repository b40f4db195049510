"""An analysis as far as the rules take it, with no model loaded."""

from datetime import date

from assistant.documents.files import Document
from assistant.domain.analysis import Analysis
from assistant.judgment.appeal import appeal
from assistant.judgment.findings import facts_found
from assistant.judgment.structure import read_judgment
from assistant.judgment.summary import summary


def outline(document: Document, served: date | None, today: date) -> Analysis:
    judgment = read_judgment(document.text, scanned=document.scanned)
    facts = facts_found(judgment)
    return Analysis(judgment, today, summary(judgment, facts), facts, appeal(judgment, served, today), served)
