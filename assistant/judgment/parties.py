"""The parties and their representatives, the bench, and the cause of action."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.domain.facts import Span
from assistant.domain.judgment import Party, Stated

_PARTY = (
    "(?:原公诉机关|原审公诉机关|公诉机关|抗诉机关|(?:附带民事)?公益诉讼起诉人|(?:原审|一审|二审)?(?:刑事)?(?:附带民事(?:诉讼)?)?"
    "(?:被告单位|被告人|原告人|被上诉人|上诉单位|上诉人|自诉人|第三人|原告|被告)|再审申请人|申请再审人|申请执行人|被执行人|被申请人"
    "|被申诉人|申诉人|申请人|异议人|案外人|起诉人|罪犯|被害人)"
)
_AGENT = (
    "(?:(?:上述|以上|上列)?[一二两三四五六七八九十\\d]?名?(?:被上诉人|上诉人|原告人?|被告人?)的?)?(?:共同)?的?"
    "(?P<agent>(?:委托|指定|法定|特别授权)?(?:诉讼)?(?:代理人|辩护人|代表人)|(?:行政机关|出庭|主要)?负责人|经营者|执行事务合伙人|监护人)"
)
ROLE = f"(?:{_AGENT.replace('?P<agent>', '?:')}|{_PARTY})"
_ENTRY = re.compile(
    rf"""(?:^|(?<=[。；、｜\n]))(?:{_AGENT}|(?P<role>{_PARTY}))(?:[一二三四五六\d](?=[：（]))?
    (?:[暨兼即]{ROLE})?(?:（(?P<earlier>[^（）]{{2,40}})）)?[：｜]?
    (?P<name>(?:[^，。；：（）｜\n]|（(?!以下|下称|简称|曾用|又名|别名|绰号|系|原名|自报|化名|小名|外号|反诉)[^（），]{{1,8}}）(?=[一-鿿]{{2}})){{1,60}})""",
    re.VERBOSE,
)
UNPUNCTUATED = re.compile(
    rf"(?<![。；、｜（的及与和诉审讼事共同托定法被暨兼即权带民上述列二两三四])(?={ROLE}(?:（[^（）]{{2,20}}）)?：)"
)
"""Where an entry starts though the one before has no full stop."""
_ALIAS = re.compile("（(?:以下|下)?(?:均|分别)?(?:简称|称)为?：?“?([^（）“”，]{2,20})”?）")
_JUDGE = re.compile(
    r"((?:代理|助理|见习|代)?(?:审判[长员]|书记员)|(?:人民)?陪审员|法官助理|执行[长员])[：｜]?"
    r"([一-鿿×·]{2,8}?)(?=(?:代理|助理|见习|代)?(?:审判|书记)|(?:人民)?陪审|法官助理|本件|[一二][〇○零九ＯOoО0Ο◯]|[^一-鿿×·]|$)"
)
_DISPUTE = re.compile(r"(?:纠纷|争议)[等]?[一二两三]?案|一案")


def parties(text: str, section: Span) -> tuple[Party, ...]:
    found: list[Party] = []
    for match in _ENTRY.finditer(section.text):
        name = re.split("(?<=..)(?:住所地?|因涉嫌|因本案|系|于\\d|统一社会)", match["name"])[0]
        if re.match("因|于|曾|的|均|现|在", name) and len(name) > 4:
            continue
        start, principal = section.start + match.start(), next((p for p in reversed(found) if not p.represents), None)
        span = Span(start, section.start + match.start("name") + len(name), "")
        represents = (principal.name if principal else "") if match["agent"] else None
        for one in name.split("、") if match["agent"] or len(name) < 16 else [name]:
            party = Party(match["agent"] or match["role"], one, replace(span, text=text[start : span.end]))
            if one and not any(
                p.name.startswith(one) and p.name == one and p.role == party.role and p.represents == represents
                for p in found
            ):
                found.append(replace(party, earlier_role=match["earlier"], represents=represents))
    opening = text[section.start : section.end + 3000]
    aliases = [(opening[max(0, m.start() - 70) : m.start()], m[1]) for m in _ALIAS.finditer(opening)]
    return tuple(
        replace(party, aliases=tuple(dict.fromkeys(alias for before, alias in aliases if before.endswith(party.name))))
        for party in found
        if party.represents != ""
    )


def judges(signature: Span) -> Iterator[Party]:
    for match in _JUDGE.finditer(signature.text):
        yield Party(match[1], match[2], Span(signature.start + match.start(), signature.start + match.end(), match[0]))


def cause(proceedings: Span, listed: Sequence[Party]) -> Stated[str] | None:
    """What stands between the last party's name and 一案."""
    if not (end := _DISPUTE.search(proceedings.text[:1500])):
        return None
    before = proceedings.text[: end.start() + (0 if end[0] == "一案" else 2)]
    names = [name for party in listed for name in (party.name, *party.aliases)]
    after_names = (before.rfind(name) + len(name) for name in names if name in before)
    marks = re.finditer(r"[，。；：]|（(?:以下|下称|简称)[^（）]*）|有限(?:责任)?公司|[某×]+[甲乙丙丁\d]?", before)
    start = max([0, *after_names, *(mark.end() for mark in marks)])
    filler = re.match("(?:等人?|之?间的?|因|为|关于|的|以?及|、|）|不服|请求|要求|所?作出的?|提起的?)*", before[start:])
    start += filler.end() if filler else 0
    name = before[start:]
    if not 2 <= len(name) <= 30 or re.search("[原被]告|上诉人|^诉", name):
        return None
    return Stated(name, Span(proceedings.start + start, proceedings.start + len(before), name))


class Names:
    """Tells which parties a stretch of an order means, by name, short name or role."""

    def __init__(self, listed: Sequence[Party]) -> None:
        self._parties = [party for party in listed if not party.represents]
        self._by_name = {name: party.name for party in self._parties for name in (*party.aliases, party.name)}
        names = "|".join(map(re.escape, sorted(self._by_name, key=len, reverse=True))) or "(?!)"
        self._mention = re.compile(
            rf"(?:{_PARTY}(?:（[^（）]{{2,12}}）)?)?(?P<name>{names})"
            rf"|(?P<several>[二两三四五六各众])?(?P<role>{_PARTY})(?:（[^（）]{{2,12}}）)?"
            r"(?P<other>[一-鿿]{1,2}[某×]+[甲乙丙丁\d]?|[^，。；、向给于在]{2,30}?(?:公司|银行|商行|超市|医院|中心|[店厂局]))?"
        )

    def within(self, text: str) -> tuple[str, ...]:
        found: list[str] = []
        for match in self._mention.finditer(text):
            if match["name"]:
                found.append(self._by_name[match["name"]])
                continue
            holders = [
                p.name
                for p in self._parties
                if match["role"] in (p.role, (p.earlier_role or "").removeprefix("原审").removeprefix("一审"))
            ]
            if match["other"]:
                found.append(match["other"])
            else:
                found += holders if len(holders) == 1 or (holders and match["several"]) else [match["role"]]
        return tuple(dict.fromkeys(found))

    def without(self, text: str) -> str:
        return self._mention.sub(
            lambda match: "" if match["name"] or "某" in (match["other"] or "某") else match["other"], text
        )
