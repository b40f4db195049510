"""What an appeal or a retrial did with the decision below."""

import re

from assistant.domain.collections import Review
from assistant.domain.judgment import Judgment, Part


def review(judgment: Judgment) -> Review:
    order = "".join(span.text for span in judgment.spans(Part.ORDER))
    if judgment.outcome.upholds_all and not re.search("撤销|变更|改判", order):
        return Review.UPHELD
    changed = re.search("(?:撤销|变更)[^。；]{0,80}(?:判决|裁定|原判)|改判", order)
    return Review.CHANGED if changed else Review.UNKNOWN
