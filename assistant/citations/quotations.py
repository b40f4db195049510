"""The words that a text gives as an article's, against the article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate, pairwise

from assistant.domain.citation import Fidelity
from assistant.domain.facts import Span
from assistant.text.numerals import NUMERAL, in_chinese

SHORTEST = 6
"""Fewer letters than this are a term, and need not be the article's."""
LONGEST = 3000
FOLLOWS = 0.6
"""The `share` from which words without marks are taken to follow the article."""

_LEAD = re.compile(
    r"""(?:[ *_`\]]|[（(【［][^（）()【】\n]{1,100}[）)】］]){0,8}+
    (?P<verb>(?:[对就][^，。；：\n“《第]{1,20}?(?=[作做有]|明确))?
      (?:[之的中也还则亦均已有]|明确|明文|分别|进一步|同时|专门|这样|[作做]出?了?|如下){0,4}
      (?:规定|载明|指出|写道|写明|原文|内容|表述|明确)(?:如下|[是为](?=\W))?)?
    (?P<topic>[之的中]{0,2}有?关于|[之的中]{1,2}|所称的?)?(?:，?即)?
    (?P<gap>[\s*：:，,>＞|\-—–]{0,20}+(?:(?P<label>(?:条文|法条|具体)?(?:原文|内容|规定))[*：:]{1,5}[\s*>]{0,6})?)""",
    re.VERBOSE,
)
"""From an article's number to the words that are given for it."""
_ONE_QUOTATION = (
    rf'“(?:[^“”]|“[^“”]{{0,300}}”){{1,{LONGEST}}}+”|"[^"]{{1,1200}}"|「[^」]{{1,1200}}」|『[^』]{{1,1200}}』'
)
_IN_MARKS = re.compile(rf"(?:{_ONE_QUOTATION})(?:[、；和及]?(?:{_ONE_QUOTATION})){{0,5}}")
_REMARK = re.compile(
    r"\W*(?:提示|温馨|解读|解析|分析|注[：意释]|备注|说明|来源|出处|要点|建议|简[单言而]|通俗|也就是|换[句言]|意思|[这即]|因此|据此|所以|故[^意]|可见)"
)
_ANOTHER_ARTICLE = re.compile(rf"[\W\d]*?(?:—|--|(?:《[^》]+》|\w{{1,12}}法典?)?\**第{NUMERAL}条(?![的规]))")
_SOURCE_LINE = re.compile(r"(?:[（(]|[—–]+|--)(?:见|参见|引自|出自)?\**(?:《[^\n]{2,80}》|\w{2,20})$")
_MARKS_BEFORE = re.compile(r"“([^“”]{6,600})”[。，]?[\s>*]*$")
_BLOCK_BEFORE = re.compile(r"(?:^|\n)>((?:[^\n—]*\n>)*[^\n—>]+)[\n>*]*$")
_ENDS_A_SOURCE = re.compile(r"\**(?:[）)。\n]|$)")
_APPLIED = re.compile("(?:根据|依据|依照|按照|参照|违反|触犯|符合|适用|属于)[^。；\n]*$")
_OF_THE_CASE = re.compile("[原被]告|上诉人|申请人|本案|本院|涉案|案涉|你|您|我(?!国)")
_A_RULE = re.compile("应当|不得|有权|必须|禁止|的，.*(?:可以|[处由])")
_SENTENCE = re.compile(r"[^。\n|]+[。\n]*")

_OMISSION = re.compile(
    rf"""(?:^|(?<=[。；\n“]))[\s>*]*第{NUMERAL}条(?:之.)?
    |(?<![^\n：；。>*\-])\d\d?(?:[、）)]|[.．](?!\d))
    |…+|\.{{3,}}|。{{2,}}|·{{3,}}|[，。；：、;:\n“”]|,(?!\d{{3}})|【[^】]*】|[①-⑳]
    |[（(](?:[一二三四五六七八九十\d]+|第{NUMERAL}款|[下中]?略|(?:注|着重|下划线|加粗|笔者)[^（）()]*)[）)]""",
    re.VERBOSE,
)
_TURNED = re.compile("(?:[不未非无一二三四五六七八九十百千万]|不[得能予再应]|不应当|禁止|无[权需须])$")
"""A quotation that starts just after one of these has changed the sense: 不得 is not 得, nor 十二 二."""
_FIGURE = re.compile("[一二三四五六七八九十百千万零]+(?P<unit>[年日倍元]|个月|周岁)|百分之[一二三四五六七八九十百]+")
_SENSE = re.compile(
    rf"{_FIGURE.pattern}|不(?:可以|[得能可准])|禁止|应当|应该|必须|可以|[有无][权效]|只能|以[上下]|[不未得能可应]"
)
_SPELLINGS = {"两": "二", "帐": "账", "或者": "或", "其它": "其他", "做出": "作出"}


class Claim(Enum):
    """How far the text presents the words as the article's."""

    VERBATIM = auto()
    REPORTED = auto()
    """After 规定：, or worded as a rule."""
    GLOSS = auto()
    """After a colon, where it may be a summary or a comment."""
    NEARBY = auto()
    """The words merely follow the number, and may be the writer's own."""


@dataclass(frozen=True)
class Quoted:
    span: Span
    claim: Claim
    closed: bool = True
    """False where no mark shows how far the words go."""


def quoted_at(text: str, citation: Span, limit: int) -> Quoted | None:
    """`limit` is where the next citation starts."""
    return _before(text, citation) or in_marks(text, citation) or _unmarked(text, citation, limit)


def in_marks(text: str, citation: Span) -> Quoted | None:
    """In quotation marks, or set off as a block."""
    lead = _lead(text, citation)
    if match := _IN_MARKS.match(text, lead.end()):
        span = _span(text, match.start() + 1, match.end() - 1)
        return Quoted(span, Claim.VERBATIM if _claims_the_words(text, lead, span) else Claim.NEARBY)
    return _block(text, lead.end()) if re.search("\n[>＞]", lead["gap"]) else None


def _lead(text: str, citation: Span) -> re.Match[str]:
    match = _LEAD.match(text, citation.end)
    assert match
    return match


def _span(text: str, start: int, end: int) -> Span:
    return Span(start, end, text[start:end])


def _claims_the_words(text: str, lead: re.Match[str], span: Span) -> bool:
    """Quotation marks also hold a doctrine's name, an offence's, or what a party said."""
    if (lead["verb"] or lead["label"]) and not lead["topic"]:
        return True
    if not lead["topic"] and text.startswith(("之规定", "的规定"), span.end + 1) and len(span.text) >= 15:
        return True
    sentence = re.search("[，。；]", span.text) or _A_RULE.search(span.text)
    return bool(sentence and ("：" in lead["gap"] or not _OF_THE_CASE.search(span.text)))


def _block(text: str, start: int) -> Quoted | None:
    """As far as its source, a comment or the next article."""
    end = start
    for place, line in enumerate(text[start : start + LONGEST].split("\n")):
        own_number = not place and re.match(rf"\**第{NUMERAL}条", line)
        other = (_ANOTHER_ARTICLE.match(line) and not own_number) or _REMARK.match(line) or re.search("[你您]", line)
        if other or (place and not line.startswith((">", "＞"))):
            break
        end += len(line) + bool(place)
    return Quoted(_span(text, start, end), Claim.VERBATIM) if end > start else None


def _before(text: str, citation: Span) -> Quoted | None:
    """The citation is the source of the quotation that it follows."""
    if not _ENDS_A_SOURCE.match(text, citation.end):
        return None
    source = _SOURCE_LINE.search(text, max(0, citation.start - 100), citation.start)
    if not source:
        return None
    window = max(0, source.start() - 700), source.start()
    if not (match := _MARKS_BEFORE.search(text, *window) or _BLOCK_BEFORE.search(text, *window)):
        return None
    span = _span(text, *match.span(1))
    # A bracket may as well give the ground for a party's words or a term.
    sure = not source[0].startswith(("（", "(")) or (len(span.text) >= 15 and not _OF_THE_CASE.search(span.text))
    return Quoted(span, Claim.VERBATIM if sure else Claim.NEARBY)


def _unmarked(text: str, citation: Span, limit: int) -> Quoted | None:
    lead = _lead(text, citation)
    start, end = lead.end(), min(limit, lead.end() + LONGEST)
    first = _SENTENCE.match(text, start, max(start, end))
    if not first or lead["topic"] or _ANOTHER_ARTICLE.match(text, start, start + 100):
        return None
    if end == limit < len(text):
        # The clause that leads up to the next citation is the writer's.
        end = max(text.rfind(mark, start, end) for mark in "，。；\n|") + 1
    words = text[start : min(end, first.end())]
    if len(words) < SHORTEST:
        return None
    return Quoted(_span(text, start, end), _unmarked_claim(text, citation, lead, words), closed=False)


def _unmarked_claim(text: str, citation: Span, lead: re.Match[str], words: str) -> Claim:
    colon, verb = re.search("[：:]", lead["gap"]), lead["verb"] or lead["label"]
    applied = (verb or "").startswith(("之", "的")) or _APPLIED.search(
        text, max(0, citation.start - 150), citation.start
    )
    if applied and not colon:
        return Claim.NEARBY  # 根据第X条规定，被告应当赔偿 applies the article.
    if verb and lead["gap"]:
        return Claim.REPORTED
    set_apart = colon or re.search(r"[\n|\-—–]", lead["gap"])
    appended = not lead["gap"] and not verb and text.endswith("\n", 0, citation.start)
    if set_apart and _A_RULE.search(words) and not _REMARK.match(words) and not _OF_THE_CASE.search(words):
        return Claim.REPORTED
    return Claim.GLOSS if colon or (appended and _A_RULE.search(words)) else Claim.NEARBY


def delimited(article: str, quoted: Quoted) -> Quoted:
    """Words without marks go on for as long as they follow the article, or add a rule to it on the same line."""
    if quoted.closed:
        return quoted
    words, end = quoted.span.text, 0
    for sentence in _SENTENCE.finditer(words):
        if end and (sentence.start() > end or not _goes_on(article, sentence[0], words[end - 1] == "\n")):
            break
        end = sentence.end()
    words = words[:end].rstrip("\n，；")
    return replace(quoted, span=Span(quoted.span.start, quoted.span.start + len(words), words), closed=True)


def _goes_on(article: str, sentence: str, new_line: bool) -> bool:
    if not letters(sentence):
        return True
    if _REMARK.match(sentence) or _OF_THE_CASE.search(sentence):
        return contains(article, sentence)
    return share(article, sentence) >= FOLLOWS or (not new_line and bool(_A_RULE.search(sentence)))


@lru_cache(maxsize=8192)
def letters(text: str) -> str:
    """Without punctuation, and with figures as statutes write them."""
    text = re.sub(r"(\d{1,3})%", r"百分之\1", re.sub(r"(?<=\d),(?=\d{3})", "", text))
    spelt = re.sub(r"[\W_]", "", re.sub(r"\d{1,9}", lambda match: in_chinese(int(match[0])), text))
    for variant, usual in _SPELLINGS.items():
        spelt = spelt.replace(variant, usual)
    return spelt


def clauses(text: str) -> list[str]:
    return [clause for clause, _ in _with_marks(text)]


@lru_cache(maxsize=4096)
def _with_marks(text: str) -> tuple[tuple[str, str], ...]:
    """Each clause, and what stands between it and the next."""
    found: list[tuple[str, str]] = []
    for clause, mark in zip(_OMISSION.split(text), [*_OMISSION.findall(text), ""], strict=True):
        if any(map(str.isalnum, clause)):
            found.append((clause, mark))
        elif found:
            found[-1] = found[-1][0], found[-1][1] + mark
    return tuple(found)


@dataclass(frozen=True)
class _Wording:
    letters: str
    starts: frozenset[int]
    conditions: frozenset[int]
    """Where a clause ends with 的 and its sentence goes on."""
    stops: frozenset[int]

    def places(self, words: str, since: int) -> Iterator[int]:
        while (at := self.letters.find(words, since)) >= 0:
            opening = max(start for start in self.starts if start <= at)
            if not _TURNED.search(self.letters, opening, at):
                yield at
            since = at + 1

    def spliced(self, end: int, start: int) -> bool:
        """Leaving out this stretch would give one condition the consequence of another."""
        return end in self.conditions and start not in self.stops and any(end < at < start for at in self.stops)


@lru_cache(maxsize=2048)
def _wording(article: str) -> _Wording:
    parts = [(letters(clause), mark) for clause, mark in _with_marks(article)]
    ends = list(zip(accumulate(len(words) for words, _ in parts), parts, strict=True))
    return _Wording(
        "".join(words for words, _ in parts),
        frozenset([0, *(end for end, _ in ends)]),
        frozenset(end for end, (words, mark) in ends if words.endswith("的") and mark == "，"),
        frozenset(end for end, (_, mark) in ends if re.search("[。；]", mark)),
    )


def contains(article: str, quotation: str) -> bool:
    """Courts leave out whole clauses without saying so. Those that they keep must be the article's, in order."""
    real, ends, shown = _wording(article), [0], True
    for clause, mark in _with_marks(quotation):
        words = letters(clause)
        free = shown or words.endswith("的")
        ends = [
            at + len(words)
            for at in real.places(words, ends[0])
            if any(end <= at and (free or not real.spliced(end, at)) for end in ends)
        ]
        if not ends:
            return False
        shown = mark != "，"
    return True


def share(article: str, quotation: str) -> float:
    """Of the quotation's pairs of letters, those that the article has."""
    real, words = letters(article), letters(quotation)
    return sum(words[i : i + 2] in real for i in range(len(words) - 1)) / max(1, len(words) - 1)


def fidelity(article: str, quoted: Quoted) -> Fidelity:
    words = quoted.span.text
    if letters(words) and contains(article, words):
        return Fidelity.EXACT
    if quoted.claim is Claim.VERBATIM:
        return Fidelity.DIFFERS if len(letters(words)) >= SHORTEST else Fidelity.PARAPHRASE
    # Other words are wrong only if they follow the article but for what matters, or are about something else.
    likeness = share(article, words)
    wrong = likeness >= FOLLOWS and (
        turns_a_clause(article, words) or (quoted.claim is not Claim.NEARBY and _swaps_a_figure(article, words))
    )
    unrelated = quoted.claim is Claim.REPORTED and likeness < 0.12 and len(words) >= 15
    return Fidelity.DIFFERS if wrong or (unrelated and not _OF_THE_CASE.search(words)) else Fidelity.PARAPHRASE


def turns_a_clause(article: str, words: str) -> bool:
    """One of the article's clauses is missing, and stands there with another figure or the opposite sense."""
    real, given = ([letters(clause) for clause in clauses(text)] for text in (article, words))
    for before, clause in pairwise(["", *given]):
        frame = _frame(clause)
        alike = [(lead, other) for lead, other in pairwise(["", *real]) if len(frame) >= 4 and _frame(other) == frame]
        meant = [other for lead, other in alike if before and lead == before] or [other for _, other in alike]
        if meant and all(_opposed(clause, other) for other in meant) and not set(meant) <= set(given):
            return True
    return False


@lru_cache(maxsize=8192)
def _frame(clause: str) -> str:
    return _SENSE.sub(lambda match: "#" if _FIGURE.match(match[0]) else "效" if "效" in match[0] else "", clause)


def _opposed(one: str, other: str) -> bool:
    def sense(clause: str) -> tuple[list[str], int]:
        fixed = [match[0] for match in re.finditer(f"{_FIGURE.pattern}|以[上下]", clause)]
        return fixed, len(re.findall("[不未无]|禁止", clause))

    swapped = any(
        "可以" in a and "可以" not in b and re.search("应当|必须", b) for a, b in ((one, other), (other, one))
    )
    return swapped or sense(one) != sense(other)


def _swaps_a_figure(article: str, words: str) -> bool:
    """A figure that the article lacks, where it has one that the words lack. A sum worked out from it is neither."""
    real, given = (list(_FIGURE.finditer("，".join(["", *map(letters, clauses(text))]))) for text in (article, words))
    shared = {figure[0] for figure in real} & {figure[0] for figure in given}
    places = [{(f.string[f.start() - 1], f["unit"]) for f in found if f[0] not in shared} for found in (real, given)]
    return bool(places[0] & places[1])


def differences(article: str, quoted: Span) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The quotation's words that the article lacks, and the article's few words that stand in their place."""
    # A long article repeats its phrases. Only the stretch around the longest match is compared.
    anchor = SequenceMatcher(None, quoted.text, article, autojunk=False).find_longest_match()
    start = max(0, anchor.b - 2 * anchor.a - 5) if "…" not in quoted.text else 0
    end = anchor.b + (len(quoted.text) - anchor.a) * 2 - anchor.size + 5 if "…" not in quoted.text else len(article)
    matcher = SequenceMatcher(None, quoted.text, article[start:end], autojunk=False)
    edits = [(kind, a, b, start + c, start + d) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]
    wrong = (Span(quoted.start + a, quoted.start + b, quoted.text[a:b]) for _, a, b, _, _ in edits)
    real = (Span(c, d, article[c:d]) for _, a, b, c, d in edits if d - c <= 12 and (a < b or 0 < a < len(quoted.text)))
    return tuple(span for span in wrong if letters(span.text)), tuple(span for span in real if letters(span.text))
