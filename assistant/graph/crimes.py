"""What each crime has: its concept, elements, standards, punishments and defences, each with its source."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from assistant.citations.penalties import clauses
from assistant.domain.cases import Case
from assistant.domain.graph import Entry, Node, Origin
from assistant.domain.law import ArticleRef, Charge
from assistant.graph.law import Law
from assistant.library.cases.store import masking
from assistant.library.charges import charges, charges_named
from assistant.library.crime_notes import ELEMENTS, clause_roles, defence_labels, holding_roles, written_notes
from assistant.library.statutes.articles import cut
from assistant.text.titles import cited

Had = tuple[Sequence[str], Entry]
"""An entity, after the crimes that have it."""

WRITTEN = "模型编写，未经律师审核"
JUREX = "JUREX-4E 四要件数据集"
FOREIGN_EXCHANGE = ArticleRef("全国人民代表大会常务委员会关于惩治骗购外汇、逃汇和非法买卖外汇犯罪的决定", "1")
"""Defines 骗购外汇罪, the one charge outside 刑法."""
GROUNDS = {
    "not_guilty": "不构成犯罪",
    "no_intent": "没有故意或不明知",
    "facts": "事实不清、证据不足",
    "other_charge": "应定别的罪名",
    "amount": "数额、数量或鉴定有误",
    "self_defence": "正当防卫或防卫过当",
    "procedure": "程序违法",
    "incomplete": "未遂、中止或预备",
    "accessory": "从犯或作用较小",
    "surrender": "自首",
    "merit": "立功",
    "confession": "坦白、认罪悔罪",
    "restitution": "退赃、赔偿或取得谅解",
    "victim_fault": "被害人有过错",
    "first_offence": "初犯、偶犯",
    "capacity": "年龄或身心状况",
    "minor_harm": "情节轻、危害小",
    "probation": "请求缓刑或免予处罚",
    "too_heavy": "量刑过重或请求从轻",
}
_KIND_OF_ROLE = dict.fromkeys(("threshold", "special", "tier", "boundary", "meaning"), "standard") | {
    "sentencing": "punishment"
}
_LEANS_ON_ANOTHER = re.compile("前.?款|前条|本[节章法条]第?|第.款|[上前]述|^(?:对犯|数额|有下列情形之一的)")


def defining(charge: Charge) -> tuple[ArticleRef, ...]:
    return charge.articles or (FOREIGN_EXCHANGE,)


def from_the_statute(law: Law) -> Iterator[Had]:
    """Each statutory tier; and the description of the conduct, where that is one crime's and can be read alone."""
    described = {}
    for charge in charges().values():
        places = charge.tiers or tuple((FOREIGN_EXCHANGE, place) for place in range(3))
        articles = [ref for ref, _ in places]
        # In the statute's order, where 情节特别严重 follows the tier that it raises.
        for rank, (ref, place) in enumerate(sorted(places, key=lambda tier: (articles.index(tier[0]), tier[1]))):
            text = law.provisions[ref].text
            clause = clauses(ref, text)[place]
            words = "\n".join([clause.condition + clause.penalty, *clause.items])
            paragraph = _paragraph_with(text, clause.condition + clause.penalty)
            node = Node("punishment", f"{charge.name}/{rank + 1}")
            yield [charge.name], _quoted(law, node, replace(ref, paragraph=paragraph), words, "statutory")
            if (ref, place) == places[0]:
                described[charge.name] = replace(ref, paragraph=paragraph)
    crimes_in = Counter(described.values())
    for name, ref in described.items():
        first = clauses(ref, cut(law.provisions[ref.whole].text, ref.paragraph, None) or "")[0]
        conduct = re.sub("(?<=的)，(?:对|由|没收).*|，$", "", first.condition)
        whole = re.search("的$|之一$", conduct) and ("下列" not in conduct or first.items)
        if crimes_in[ref] == 1 and whole and not _LEANS_ON_ANOTHER.search(conduct):
            words = "\n".join([conduct, *first.items])
            yield [name], _quoted(law, Node("concept", f"{name}/statute"), ref, words, "conduct")


def _paragraph_with(text: str, words: str) -> int | None:
    """None in an article of one paragraph."""
    if cut(text, 2, None) is None:
        return None
    return next(number for number in range(1, text.count("\n") + 2) if words in (cut(text, number, None) or ""))


def _quoted(law: Law, node: Node, ref: ArticleRef, text: str, facet: str) -> Entry:
    return Entry(node, cited(ref), text, cited(ref), facet=facet, basis=law.node(ref), paragraph=ref.paragraph)


def from_clauses(law: Law) -> Iterator[Had]:
    """The thresholds, boundaries and sentencing rules of the interpretations, and of 刑法 itself."""
    for ref, roles in clause_roles():
        whole = law.provisions[ref.whole].text
        text = cut(whole, ref.paragraph, None) or ""
        for role in roles.keys() & _KIND_OF_ROLE:
            node = Node(_KIND_OF_ROLE[role], f"{Node.of(ref).key}/{ref.paragraph or ''}/{role}")
            yield roles[role], _quoted(law, node, ref.whole if text == whole else ref, text, role)


def from_cases(cases: Sequence[Case]) -> Iterator[Had]:
    """The guiding cases' holdings, and the few definitions that a court has spelt out."""
    for case in cases:
        basis, roles = Node("case", case.id), holding_roles().get(case.id, {})
        for role in roles.keys() & _KIND_OF_ROLE:
            node = Node(_KIND_OF_ROLE[role], f"{case.id}/{role}")
            yield roles[role], Entry(node, case.id, case.outcome or "", source_of(case), facet="holding", basis=basis)
        for match in re.finditer("(?<=[。：，\n])([^。：，\n]+罪)是指[^。]+。", case.text) if case.number else ():
            if (name := match[1]) in case.charges and charges_named(match[0]) == [name]:
                node = Node("concept", f"{name}/{case.id}")
                yield [name], Entry(node, "法院的表述", match[0], source_of(case), facet="definition", basis=basis)


def defences(unmasked: Mapping[str, Case]) -> Iterator[Had]:
    """The words are the record's. Only the choice of them, the ground and the outcome are labels."""
    labels = [label for label in defence_labels() if label.case in unmasked]
    masks = {key: masking(unmasked[key]) for key in {label.case for label in labels}}
    for label in labels:
        case = unmasked[label.case]
        mask, node = masks[case.id], Node("defence", f"{case.id}/{label.argument.start}/{label.ground}")
        argument, ruling = (part and mask(case.text[part]).strip() for part in (label.argument, label.ruling))
        entry = Entry(node, GROUNDS[label.ground], argument or "", source_of(case), facet=label.ground)
        yield label.crimes, replace(entry, basis=Node("case", case.id), outcome=label.outcome, ruling=ruling or None)


def source_of(case: Case) -> str:
    return f"{case.court or ''}{case.number}" if case.number else f"{case.source} 数据集，没有法院和案号"


def from_notes(law: Law, jurex: Mapping[str, Mapping[str, str]]) -> Iterator[Had]:
    """A written element takes the place of JUREX's, where that was found wrong or outdated."""
    since = {name: max(map(law.unchanged_since, defining(charge))) for name, charge in charges().items()}
    # A note on the line follows the interpretation that draws it.
    drawn = [
        (name, law.provisions[ref.whole].start) for ref, roles in clause_roles() for name in roles.get("threshold", [])
    ]
    for name, note in written_notes().items():
        day = since[name]
        line = max([day, *(start for crime, start in drawn if crime == name)])
        yield [name], _written("concept", name, "定义", note["concept"], "definition", day)
        yield [name], _written("standard", name, "罪与非罪", note["standard"], "line", line)
        for key, heading in ELEMENTS.items():
            if key in note:
                yield [name], _written("constituent", f"{name}/{key}", heading, note[key], key, day)
            else:
                node = Node("constituent", f"{name}/{key}")
                yield [name], Entry(node, heading, jurex[name][key], JUREX, facet=key, since=day)
        for other, text in note.get("differs", {}).items():
            # Of two notes on one pair, the fuller is kept.
            if (len(text), name) > (len(written_notes()[other].get("differs", {}).get(name, "")), other):
                key, later = f"{name}/{other}", max(day, since[other])
                yield [name, other], _written("standard", key, f"{name}与{other}", text, "difference", later)


def _written(kind: str, key: str, name: str, text: str, facet: str, since: date) -> Entry:
    return Entry(Node(kind, key), name, text, WRITTEN, Origin.MODEL, facet, since=since)
