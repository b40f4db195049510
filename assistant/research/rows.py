"""A row of an export, under whichever column names its maker chose."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache

from assistant.documents.files import unmarked
from assistant.domain.collections import Original
from assistant.domain.errors import InputError
from assistant.judgment.heading import DAY, day_of
from assistant.judgment.structure import is_judgment
from assistant.text.plain import simplified

_TEXT = re.compile(
    "(?:裁判|判决|裁定|案件|案例|法律)?(?:文书|书)?(?:全文|正文|原文|内容|文本){0,2}(?<=[书文容本])"
    "|(?:full|doc|document|judge?ment|case)?(?:text|content|body)|document|judge?ment|html|fd|qw"
)
_GIVEN = {
    "case_number": "案号|案件(?:字号|案号)|文书(?:字号|案号)|case(?:number|no|num|code)|ah",
    "court": "(?:审理|受理|裁判|经办|审判)?法院(?:名称)?|审理机构|court(?:name)?",
    "date": "(?:裁判|判决|审结|审判|结案|落款|文书)?(?:日期|时间)|(?:judge?(?:ment)?|decision)?date",
    "title": "(?:文书|案件|案例)?(?:标题|名称)|案件名|案名|title|casename",
    "cause": "(?:案件|结案)?案由(?:罪名)?|cause(?:ofaction)?",
    "charges": "罪名|charges?|accusations?|crimes?",
    "instance": "(?:审理|审判|庭审)程序|审级|instance",
    "province": "省份?|(?:所属|所在)?(?:地区|地域|省份)|province",
    "kind": "案件(?:类型|类别)|类别|casetype",
    "facts": "基本案情|案情(?:简介|摘要)?|案件事实|犯罪事实|事实|facts?",
    "outcome": "(?:裁判|判决)(?:结果|主文)|outcome|result",
    "scanned": "scanned",
    "edited": "edited",
    "line": "line",
    "file": "file(?:name)?|文件名?|url|(?:原始|原文|文书)?(?:链接|网址)",
}
_SECTION = re.compile(
    "头部|首部|当事人|程序说明|审理经过|庭审过程|诉称|诉请|诉讼请求|指控|辩称|案情|事实|查明|争议焦点|意见|认为|理由"
    "|要[旨点]|(?:裁判|判决)(?:结果|主文|依据)|告知|结尾|尾部|审判人员|^(?:facts?|reasoning|result|outcome)$"
)
_BELOW = re.compile("[一原]审")
_NO_VALUE = re.compile(r"[\W_]*|无|暂无|未知|不详|null|none|nan|n/a", re.IGNORECASE)


@lru_cache(maxsize=1024)
def _column(name: str) -> tuple[str, str | None]:
    """Its plain name and what it holds. A long text spills into numbered columns: 庭审过程2."""
    bare = re.sub(r"\(.*?\)|[\W_]", "", simplified(unicodedata.normalize("NFKC", name)).lower())
    bare = bare.rstrip("0123456789")
    holds = next((key for key, names in _GIVEN.items() if re.fullmatch(names, bare)), None)
    return bare, holds or ("text" if _TEXT.fullmatch(bare) else "section" if _SECTION.search(bare) else None)


def known_columns(names: Iterable[object]) -> list[str]:
    """What the names that we know hold. In a row that is no heading there are none, or hardly any."""
    return [holds for name in names if isinstance(name, str) and len(name) <= 30 and (holds := _column(name)[1])]


def holds_cases(names: Iterable[object], rows: Iterable[Sequence[object]]) -> bool:
    by_name = {"text", "facts", "section"} & set(known_columns(names))
    return bool(by_name) or any(_is_document(str(cell)) for row in rows for cell in row)


def _is_document(cell: str) -> bool:
    return len(cell) >= 150 and is_judgment(unmarked(cell))


def original(row: Iterable[tuple[object, object]], file: str, line: int) -> Original:
    given: dict[str, str] = {}
    texts: dict[str, str] = {}
    sections: dict[str, str] = {}
    unnamed = ""
    for name, value in row:
        bare, holds = _column(str(name)[:30])
        cell = _written(value, "\n" if holds in ("text", "section", "facts") else "、")
        if _NO_VALUE.fullmatch(cell.strip()):
            continue
        if holds == "text":
            texts[bare] = texts.get(bare, "") + cell
        elif _SECTION.search(bare):
            sections[bare] = sections.get(bare, "") + cell
        elif not holds:
            unnamed = max(unnamed, cell, key=len)
        if holds in _GIVEN and (holds not in given or bare.startswith(("裁判", "判决"))):
            given[holds] = cell.strip()
    # Without its column's name, the reasoning of the court below could pass for this court's.
    spoken = "头部" in sections or any("本院认为" in part for part in sections.values())
    edited = len(sections) > 1 and (not spoken or any(map(_BELOW.match, sections)))
    assembled = _assembled(sections, headed=edited)
    text = max([*texts.values(), assembled], key=len)
    if len(unnamed) > len(text) and _is_document(unnamed):
        text = unnamed
    if not text.strip():
        raise InputError("这一行没有文书的文字（“全文”“正文”或 text 一栏是空的）。")
    if len(text) < 200 and re.search("不公开理由|不宜在互联网|暂无(?:全文|内容)", text):
        raise InputError("这份文书没有公开，导出的表里没有正文。")
    if text is assembled and edited:
        given["edited"] = "是"
    source, earlier = given.pop("file", None), given.pop("line", "")
    if not source:
        return Original(file, unmarked(text), given, line)
    return Original(source, unmarked(text), given, int(earlier) if re.fullmatch("[0-9]{1,9}", earlier) else None)


def _written(value: object, joiner: str) -> str:
    if isinstance(value, list):
        parts = (
            max(map(str, part.values()), key=len, default="") if isinstance(part, dict) else part for part in value
        )
        return joiner.join(_written(part, joiner) for part in parts)
    # JSON can hold half of a surrogate pair, which no file can.
    return "" if value is None or isinstance(value, dict) else str(value).encode(errors="replace").decode()


def _assembled(sections: Mapping[str, str], *, headed: bool) -> str:
    """OpenLaw joins a section's lines with 、."""
    return "\n".join(
        f"【{name}】\n" * headed + re.sub(r"(?<!\d)、" if name in ("头部", "结尾") else "(?<=[。:：；;])、", "\n", text)
        for name, text in sections.items()
    )


def day_given(written: str) -> date | None:
    """None for 1/2/2020, which can be read two ways."""
    text = unicodedata.normalize("NFKC", written).replace(" ", "T" if ":" in written else "")
    if worded := DAY.match(text):
        return found.value if (found := day_of(worded)) else None
    if re.fullmatch(r"[2-5]\d{4}(?:\.\d+)?", text):
        return date(1899, 12, 30) + timedelta(int(text[:5]))  # A date that a spreadsheet has shown as its number.
    parts = re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text)
    try:
        return date(*map(int, parts.groups())) if parts and "1949" <= parts[1] <= "2099" else None
    except ValueError:
        return None
