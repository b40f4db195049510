"""What a precedent shares with the pending case, and where they part. Each point is one that can be checked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from assistant.citations.titles import Titles
from assistant.domain.analysis import Stance
from assistant.domain.collections import Profile
from assistant.domain.law import ArticleRef
from assistant.domain.research import Pending
from assistant.judgment import stance
from assistant.research.cards import article_key
from assistant.retrieval.cases import topic_of
from assistant.retrieval.postings import Pool
from assistant.text.story import Story
from assistant.text.terms import telling_words
from assistant.text.titles import cited
from assistant.verdict.measures import sum_at_stake

Point = tuple[bool, str]
"""Whether it is a likeness, and its words."""
CIVIL_CODE_BEGAN = date(2021, 1, 1)
COMMON = 0.1
"""A word in a larger share of the cases says little about any of them."""
CIRCUMSTANCES = {
    "surrender": "自首",
    "merit": "立功",
    "recidivist": "累犯",
    "accessory": "从犯",
    "attempt": "未遂",
    "plea": "认罪认罚",
    "restitution": "退赃退赔",
    "forgiveness": "取得谅解",
}
"""Those that move a sentence most."""
_NOT_SO_YET = re.compile(
    "准备|希望|争取|打算|想|愿意|能否|能不能|可能|是否|算不算|如果|[吗？?]|同案|同伙|对方|另一|其他人"
)
"""Hoped for, asked about, or said of someone else."""


@dataclass(frozen=True)
class Contraster:
    pending: Pending
    pool: Pool
    titles: Titles

    def points(self, other: Profile) -> list[Point]:
        found = (self._subject, self._sums, self._circumstances, self._articles, self._words, self._setting)
        return [point for find in found for point in find(other)]

    def _subject(self, other: Profile) -> Iterator[Point]:
        own, case, beliefs = self.pending.profile.case, other.case, self.pending.beliefs
        known = self.pending.profile.whole
        likely = [name for name, belief in beliefs.items() if known or belief >= 0.3]
        if case.criminal != own.criminal and (known or likely or self.pending.topic):
            yield False, f"该案是{'刑事' if case.criminal else '民事或行政'}案件"
        if shared := [name for name in case.charges if name in likely]:
            yield True, f"同为{'、'.join(shared)}" + "（本案的罪名是推测的）" * (not known)
        if more := [name for name in case.charges if name not in likely and likely]:
            yield False, f"该案{'另有' if shared else '定的是'}{'、'.join(more)}"
        if case.criminal or not case.cause:
            return
        if case.cause == own.cause:
            yield True, f"同为{case.cause}"
        elif topic_of(case.cause) == self.pending.topic:
            yield True, f"同属{self.pending.topic}"
        if own.cause and case.cause != own.cause and not case.guiding:
            yield False, f"案由：本案是{own.cause}，该案是{case.cause}"

    @cached_property
    def _sum(self) -> float | None:
        return _amount(self.pending.profile)

    def _sums(self, other: Profile) -> Iterator[Point]:
        """Only under one charge: the sum in a wounding is not the sum in a theft."""
        akin = any(self.pending.beliefs.get(name, 0) >= 0.3 for name in other.case.charges)
        if akin and self._sum and (theirs := _amount(other)):
            near = max(self._sum, theirs) <= 1.5 * min(self._sum, theirs)
            yield near, f"金额{'相近' * near}：本案{_yuan(self._sum)}，该案{_yuan(theirs)}"

    @cached_property
    def _told(self) -> dict[str, bool]:
        """What the court ruled, or else what the facts say in the law's own words."""
        profile = self.pending.profile
        if profile.whole:
            return dict(profile.circumstances)
        text, told = profile.case.facts, {}
        for key in CIRCUMSTANCES:
            place = stance.place_of(key, text)
            word, after = text[place.start : place.stop], text[place.stop : place.stop + 40]
            if place and (key not in stance.CONCLUSIONS or word == stance.WORDS[key].split("|")[0]):
                before = re.sub("没(?!有)", "没有", re.split("[。 ]", text[: place.start])[-1])
                if _NOT_SO_YET.search(re.split("[，,；;]", before)[-1] + word + re.split("[，,；;。]", after)[0]):
                    continue
                if (said := stance.stance(before, word, after)) in (Stance.AFFIRMED, Stance.DENIED):
                    told[key] = said is Stance.AFFIRMED
        return told

    def _circumstances(self, other: Profile) -> Iterator[Point]:
        if not (other.whole and other.case.criminal and self.pending.profile.case.criminal):
            return
        pairs = {name: (self._told.get(key), other.circumstances.get(key)) for key, name in CIRCUMSTANCES.items()}
        for pair, alike, shape in (
            ((True, True), True, "都有{}情节"),
            ((True, False), False, "本案有{}，该案法院没有认定"),
            ((False, True), False, "该案认定了{}，本案没有"),
            ((True, None), False, "本案有{}，该案未见认定"),
            ((None, True), False, "该案认定了{}，本案未见"),
        ):
            if names := [name for name, found in pairs.items() if found == pair]:
                yield alike, shape.format("、".join(names))

    def _articles(self, other: Profile) -> Iterator[Point]:
        own, theirs = (
            {article_key(r): r for r in p.articles if "诉讼" not in r.law} for p in (self.pending.profile, other)
        )
        if shared := [ref for key, ref in own.items() if key in theirs]:
            yield True, f"都援引{self._listed(shared)}"
        if own and (more := [ref for key, ref in theirs.items() if key not in own]) and not other.case.criminal:
            yield False, f"该案{'另' * bool(shared)}援引{self._listed(more)}"

    def _listed(self, refs: list[ArticleRef]) -> str:
        names = [cited(ArticleRef(self.titles.exactly(ref.law) or ref.law, ref.number)) for ref in refs[:2]]
        return "、".join(names) + f"等{len(refs)}条" * (len(refs) > 2)

    @cached_property
    def _telling(self) -> list[str]:
        """The rarest first. A word that hardly any case has is more often a name or a slip than a fact."""
        found = telling_words(self.pending.profile.case.facts)
        counts = dict(zip(found, self.pool.frequencies(found).tolist(), strict=True))
        large = self.pool.size >= 200
        kept = [word for word in found if not large or 3 <= counts[word] <= COMMON * self.pool.size] or found
        return sorted(kept, key=lambda word: (counts[word] + 5) / self.pending.profile.case.facts.count(word) ** 2)

    def _words(self, other: Profile) -> Iterator[Point]:
        """Where the court's rulings are compared, 自首 in a rejected argument or a quoted article is no likeness."""
        ruled = "|".join(stance.WORDS[key] for key in CIRCUMSTANCES) if other.whole and other.case.criminal else "(?!)"
        telling = [word for word in self._telling if not re.search(ruled, word)]
        typed = self.pending.profile.case.facts.split()
        names = [
            word for word in typed if 2 <= len(word) <= 12 and word in other.case.text and not re.search(ruled, word)
        ]
        if shared := names + [w for w in telling if w in other.case.text and not any(w in name for name in names)]:
            yield True, f"都提到“{'”“'.join(shared[:5])}”"
        if absent := [word for word in telling if word not in other.case.text]:
            yield False, f"该案文中没有“{'”“'.join(absent[:4])}”这些词"

    def _setting(self, other: Profile) -> Iterator[Point]:
        own, case = self.pending.profile, other.case
        if own.province and other.province and own.province != other.province:
            yield False, f"该案在{other.province}，本案在{own.province}"
        earlier = case.day and case.day < CIVIL_CODE_BEGAN <= (own.case.day or CIVIL_CODE_BEGAN)
        if earlier and not case.criminal and "行" not in (case.number or ""):
            yield False, "该案早于《民法典》施行，所引法律可能已经修改或废止"


def _amount(profile: Profile) -> float | None:
    """A judgment's is the court's own total. In a bare account, one sum that is plainly the whole."""
    if profile.whole:
        return profile.amount
    stake = None if profile.case.guiding else sum_at_stake(Story((profile.case.facts,), date.max))
    return float(stake.most) if stake and stake.least == stake.most and not stake.partial else None


def _yuan(amount: float) -> str:
    return f"{Decimal(str(amount)).normalize():,f}元"
