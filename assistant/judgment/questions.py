"""A question about a judgment goes to the structure if it can answer, then to the elements, and last to the reader."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.domain.analysis import Analysis, ElementHit, Reply, Stance
from assistant.domain.facts import Span
from assistant.domain.judgment import Judgment, Part, Procedure
from assistant.extraction import asking
from assistant.extraction.reading import read
from assistant.judgment.models import Models
from assistant.judgment.passages import courts_words, sentences_of
from assistant.judgment.stance import WORDS
from assistant.judgment.topics import part_asked
from assistant.judgment.totals import stake
from assistant.library.elements import SENTENCING, elements
from assistant.text.sentences import sentences
from assistant.text.terms import pairs
from assistant.text.windows import matches

_SIDES = {
    Part.DEFENCE: "辩[称护解]|答辩|抗辩|被告.{0,4}(?:怎么说|说了|意见|认为|主张)",
    Part.CLAIMS: "诉称|指控|建议|上诉(?:理由|请求)|原告.{0,4}(?:主张|要求|请求|认为|怎么说)",
    Part.EVIDENCE: "证据|(?<!保)证人|证言",
    Part.PROCEEDINGS: "[到出开]庭|立案|受理|程序|起诉",
    Part.PARTIES: "多大|年龄|几岁|出生|文化|学历|职业|哪里人|住哪|拘留|逮捕|取保|羁押|关在",
}
_ENTITIES = {
    "(?:被害人|受害人|失主)都?[是有](?:谁|哪些人?)|偷了?谁的(?:东西)?": ("victim",),
    ".{0,3}(?:偷|盗窃?)[了的][是些]?(?:什么|啥|哪些)(?:东西|财?物品?)?": ("stolen_item", "stolen_money"),
    "(?:赃物|被盗的?(?:东西|物品|财物))[是有](?:什么|哪些)": (
        "stolen_item",
        "stolen_money",
    ),
    ".{0,4}(?:什么|哪种|啥)毒品": ("drug",),
}
_STORY = re.compile(
    "(?:案发|作案|事发|犯罪)的?(?:时间|地点|经过|过程)|[做干]了?(?:什么|啥)事?\\W*$|怎么回事|案情|事情的?经过|发生了什么"
)
_SEARCHED = (Part.PARTIES, Part.CLAIMS, Part.DEFENCE, Part.EVIDENCE, Part.FACTS, Part.REASONING)
_FILLER = re.compile(
    "被告人?|上诉人|本案|法院|是[否不]?|[有没算属于系构成认定具存在情节表现取得获到主动积极自愿犯罪作案时了过的吗人他她我为被害损失已经]|\\W"
)
_TOTAL_ASKED = re.compile(
    "^(?:本案的?)?(?:涉案|犯罪|盗窃|诈骗|受贿|贪污|总)的?(?:总|财物)?(?:金额|数额|价值)|[一总]共.{0,5}多少(?:钱|元)"
)
_LISTED_SUMS = re.compile(r"[^，。；：、]*?\d[余万]*元(?:[、和及][^，。；：、]{1,30}?\d[余万]*元)+")


def reply(analysis: Analysis, question: str, models: Models | None) -> Reply:
    judgment = analysis.judgment
    found = (
        _from_circumstances(analysis, question)
        or _from_total(analysis, question)
        or _from_structure(judgment, question)
        or _from_facts(analysis, question)
        or (_from_reader(analysis, question, models) if models else Reply("unsure"))
    )
    return replace(found, section=judgment.section(found.passages[0]) if found.passages else None, question=question)


def _from_structure(judgment: Judgment, question: str) -> Reply | None:
    if not (part := part_asked(question)):
        return None
    if part == "claims" and not judgment.claims:
        return Reply("span", passages=tuple(judgment.spans(Part.CLAIMS)[:1])) if judgment.spans(Part.CLAIMS) else None
    rows = _asked_about(judgment, question)
    if (
        "缓刑" in question
        and asking.is_polar(question)
        and len(rows) == 1
        and _only(question, "缓刑|适用|宣告|判|处", rows)
    ):
        (row,) = (row for row in judgment.final_outcome.defendants if row.name == rows[0])
        return Reply("yes" if row.penalty.probation_months else "no", "缓刑", (row.span,))
    return Reply("part", part)


def _asked_about(judgment: Judgment, question: str) -> list[str]:
    names = [row.name for row in judgment.final_outcome.defendants]
    named = [name for name in names if name in question]
    return [name for name in named if not any(name != other and name in other for other in named)] or names


def _only(question: str, subject: str, names: Sequence[str]) -> bool:
    """是否赔偿了医疗费 and 缓刑是两年吗 ask more than whether there was any."""
    return not _FILLER.sub("", re.sub("|".join([subject, *map(re.escape, names)]), "", question))


def _from_circumstances(analysis: Analysis, question: str) -> Reply | None:
    if analysis.element_group != SENTENCING:
        return None
    if re.search("量刑情节|[从减][轻重宽].{0,4}(?:情节|理由)|[哪什].{1,3}情节", question):
        return Reply("part", "elements")
    asked = next((e for e in elements()[SENTENCING] if re.search(WORDS[e.id], question)), None)
    names = _asked_about(analysis.judgment, question)
    if not asked or not _only(question, WORDS[asked.id], names) or (asked.id == "minor" and "被害" in question):
        return None
    if len(names) > 1:
        return Reply("part", f"elements {asked.id}")
    hits = [hit for finding in analysis.elements if finding.element == asked.id for hit in finding.hits]
    hit = next((hit for hit in hits if not names or names[0] in hit.defendants), None)
    if not hit or not hit.decided:
        mentions = [s for s, _ in sentences_of(analysis.judgment, _SEARCHED) if re.search(WORDS[asked.id], s.text)]
        return Reply("unsure" if mentions else "unknown", asked.name, tuple(mentions[-3:]))
    return Reply("yes" if hit.stance is Stance.AFFIRMED else "no", asked.name, (hit.span,), by_model=True)


def _from_total(analysis: Analysis, question: str) -> Reply | None:
    """The reader would give one sum of several. Only a total that the court states, or the only sum, will do."""
    if not _TOTAL_ASKED.search(question) or re.search("退|赔|罚|利息|还", question):
        return None
    judgment = analysis.judgment
    if judgment.procedure is not Procedure.CRIMINAL:
        return Reply("part", "outcome") if "涉案" in question else None
    found = stake(analysis)
    if settled := found.settled:
        return Reply("span", settled.span.text, (settled.sentence,), (settled.span,))
    passages = tuple(dict.fromkeys(told.sentence for told in found.candidates))
    return Reply("unsure" if passages else "unknown", "", passages, tuple(told.span for told in found.candidates))


def _from_facts(analysis: Analysis, question: str) -> Reply | None:
    """Questions whose answer is a list or a story, where the reader would give one piece of it."""
    facts = analysis.facts.spans if analysis.facts else ()
    told = [sentence for span in facts for sentence in sentences(span.text, span.start)]
    kinds = next((kinds for asked, kinds in _ENTITIES.items() if re.fullmatch(f"(?:{asked})\\W*", question)), ())
    if found := [entity.span for entity in analysis.entities if entity.kind in kinds]:
        passages = [s for s in told if any(s.start <= span.start < s.end for span in found)]
        listed = "、".join(dict.fromkeys(span.text for span in found))
        return Reply("span", listed, tuple(passages[:4]), tuple(found), by_model=True)
    return Reply("span", passages=tuple(told[:3])) if told and _STORY.search(question) else None


def _from_reader(analysis: Analysis, question: str, models: Models) -> Reply:
    """What the court found is read first. A party's words are an answer only to a question about them."""
    judgment = analysis.judgment
    if re.search(
        "(?:为什么|为何|为啥|凭什么).{0,8}(?:判|支持|驳回|认定|采[纳信]|构成|撤销|算)|(?:判决|裁判|法院)的?理由",
        question,
    ):
        return _why(judgment, question)
    side = side_asked(question)
    asked = sentences_of(judgment, [side]) if side else []
    unproved = (Part.CLAIMS, Part.DEFENCE, Part.THIRD_PARTY, Part.EVIDENCE)
    rest = (Part.PARTIES, Part.PROCEEDINGS, *unproved)
    guiding, hints = _guiding(analysis, question, models), asking.in_courts_words(question)
    replies = []
    for pool in filter(None, (asked, courts_words(analysis), sentences_of(judgment, rest))):
        spans = sorted(span for span, _ in pool)
        bonus = [3.0 * (span in guiding) + sum(character in span.text for character in hints) for span in spans]
        reading = read(models.reader, question, spans, bonus)
        part = judgment.section(reading.passage).part if reading.passage else None
        hearsay = part in unproved and pool is not asked and not (reading.passage and analysis.finds(reading.passage))
        sure = reading.sure and not (hearsay and reading.kind != "unknown")
        sure = sure and not (
            reading.span and reading.passage and _one_of_several(question, reading.span, reading.passage)
        )
        passages, marked = (tuple(filter(None, [span])) for span in (reading.passage, reading.span))
        text = reading.span.text.strip() if reading.span and sure else ""
        replies.append(Reply(reading.kind if sure else "unsure", text, passages, marked, by_model=True))
        if sure and reading.kind != "unknown":
            return replies[-1]
    return next((found for found in replies if found.kind == "unsure"), replies[0] if replies else Reply("unknown"))


def _one_of_several(question: str, answer: Span, passage: Span) -> bool:
    """In 退赔林某5200元、黄某7600元, the first is the answer only to a question that names 林某."""
    text, at = passage.text, answer.start - passage.start
    for listed in _LISTED_SUMS.finditer(text):
        items = list(re.finditer(r"(?P<label>[^、和及]*?)\d[\d,.]*[余万]*元", listed[0]))
        own = next((item for item in items if item.start() <= at - listed.start() < item.end()), None)
        if own and answer.text.count("元") == 1:
            others = "".join(item["label"] for item in items if item is not own)
            # The first item also carries the words that govern them all.
            label = own["label"][-max(len(item["label"]) for item in items[1:]) :]
            return not any(pair in question and pair not in others for pair in pairs(label))
    return False


def side_asked(question: str) -> Part | None:
    """The part to read where the question is not about what the court found."""
    return next((part for part, cue in _SIDES.items() if re.search(cue, question)), None)


def _why(judgment: Judgment, question: str) -> Reply:
    """Reasons are not a span. The sentences of the reasoning that are nearest to the question are."""
    spans = [span for span, section in sentences_of(judgment, [Part.REASONING]) if not section.lower]
    scores = matches(question, spans)
    best = sorted(range(len(spans)), key=lambda i: -scores[i])[:3]
    return Reply("span" if spans else "unknown", passages=tuple(spans[i] for i in sorted(best)))


def _guiding(analysis: Analysis, question: str, models: Models) -> set[Span]:
    """The sentences that show the elements which the question is about."""
    if not (group := analysis.element_group):
        return set()
    beliefs = models.elements.believed(group, models.reader.base.read([question])[0]).logits[0].sigmoid().tolist()
    asked = {element.id for element, belief in zip(elements()[group], beliefs, strict=True) if belief >= 0.3}
    hits: Sequence[ElementHit] = [hit for f in analysis.elements if f.element in asked for hit in f.hits]
    return {hit.span for hit in hits}
