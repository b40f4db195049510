"""A node and what surrounds it, a page of each relation at a time."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from assistant.citations.find import find_references
from assistant.citations.resolve import resolve
from assistant.consultation.enquiry import LONGEST, crime_meant, nearest_charges
from assistant.consultation.knowledge import Librarian
from assistant.domain.errors import InputError
from assistant.domain.graph import ASPECT_NAMES, Branch, Entry, Finding, Neighbourhood, Node
from assistant.graph.schema import steps_from
from assistant.library.statutes.documents import notes
from assistant.text.plain import plain
from assistant.text.titles import cited

PAGE = 4
_OF_KIND = {aspect.kind: name for aspect, name in ASPECT_NAMES.items()}
_OF_STEP = {
    "<contains": "所属章节",
    "defined_by": "法条",
    "<defined_by": "规定的罪名",
    "has": "",
    "<has": "所属罪名",
    "confused_with": "易混罪名",
    "<concerns": "司法解释",
    "concerns": "涉及的罪名",
    "<interprets": "司法解释",
    "interprets": "解释的法条",
    "refers_to": "引用的条文",
    "<refers_to": "被这些条文引用",
    "<charged_with": "案例",
    "charged_with": "罪名",
    "<cites": "适用它的案例",
    "cites": "适用的条文",
    "<rests_on": "办事指南",
    "rests_on": "依据的条文",
    "taken_from": "出处",
    "<taken_from": "从中摘出",
    "contains": "包括",
    "part_of": "所属版本",
    "replaces": "取代的旧版本",
    "<replaces": "被新版本取代",
    "<part_of": "条文",
}
"""In the order drawn. The steps that are not here would repeat another's nodes."""


@dataclass(frozen=True)
class Explorer:
    librarian: Librarian

    def find(self, typed: str, day: date) -> Node:
        """Raises InputError for what names no crime and no article in force."""
        if len(typed) > LONGEST:
            raise InputError("请只写一个罪名或条文，比如 盗窃罪、民法典1165条。")
        text, librarian = plain(typed), self.librarian
        if mention := next(find_references(text, librarian.titles), None):
            ref = mention.ref.whole
            if not resolve(librarian.statutes, ref, day).provision:
                raise InputError(f"法律库里没有{cited(ref)}。可以在“问答”页查它的效力。")
            return librarian.node_of(ref)
        if name := crime_meant(text):
            return Node("crime", name)
        nearest = "、".join(nearest_charges(text))
        raise InputError(
            f"没有认出罪名或条文。{f'是不是：{nearest}？' if nearest else '图谱只收这两类，如 盗窃罪、民法典1165条。'}"
        )

    def described(self, node: Node, day: date) -> Finding:
        """An article that nothing links to is described all the same."""
        entry = next(iter(self.librarian.graph.entries([node])), None)
        if entry and (finding := self.librarian.finding(entry, day)):
            return finding
        if not node.is_law or not self.librarian.statutes.history(node.ref):
            raise InputError("图谱里没有这个节点，或者它不适用于所问的日期。")
        article = resolve(self.librarian.statutes, node.ref, day)
        return Finding(Entry(node, cited(node.ref), article.text or "", ""), article)

    def around(self, node: Node, firsts: Mapping[str, int], day: date) -> Neighbourhood:
        """`firsts` says where each branch's page starts. An article that has become another rule has no neighbours."""
        graph, centre = self.librarian.graph, self.described(node, day).entry
        branches: dict[str, list[Node]] = defaultdict(list)
        for step, name in _OF_STEP.items():
            if step in steps_from(node.kind) and centre.source:
                reached = graph.walk(node, step)
                for other in reached if name else sorted(reached, key=lambda n: list(_OF_KIND).index(n.kind)):
                    branches[name or _OF_KIND[other.kind]].append(other)
        pages = []
        for name, nodes in branches.items():
            entries = self.librarian.in_order(graph.entries(nodes), node)
            if day < notes()["current_until"]:
                entries = [entry for entry in entries if self.librarian.finding(entry, day)]
            first = firsts.get(name, 0) if firsts.get(name, 0) < len(entries) else 0
            pages.append(Branch(name, tuple(entries[first : first + PAGE]), first, len(entries)))
        return Neighbourhood(centre, tuple(page for page in pages if page.entries))
