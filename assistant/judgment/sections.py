"""Divides a judgment into its parts by the set phrases that open them.

Line breaks play no part, so that a wrapped file and a judgment on one line divide as a clean one does.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from assistant.domain.judgment import Part
from assistant.judgment.heading import DAY
from assistant.judgment.parties import ROLE

Cut = tuple[int, Part, bool]
"""Where a section starts, its part, and whether it retells the court below."""

BENCH = "(?:(?:代理|助理)?审判[长员]|(?:人民)?陪审员|执行[长员])"
_SIGNATURE = re.compile(rf"(?<=[。）”；｜、份院诉\d]){BENCH}(?:[^。，；]|，(?={BENCH})){{0,160}}?{DAY.pattern}")
_UNDATED = re.compile(rf"(?<=[。）]){BENCH}[^。，；]{{2,120}}?(?=附|$)")
_AFTER_SIGNATURE = re.compile(
    r"(?:(?:[（、｜]*(?:院印|本件与原本核对无[异误])[）。]*)|[、｜]?(?:代理?|见习)?(?:法官助理|书记员|速录员)(?:（\w+）)?：?"
    r"[一-鿿×]{2,4}?(?=[、｜]|代理?书|见习|法官|书记|速录|本件|附|本案|相关|法律|[^一-鿿×]|$))*"
)
_ORDER = re.compile(
    r"(?:判决|裁定|决定|判处)[如以]下[：；，。]?|如下(?:判决|裁定|协议)：?|协议如下：?|(?<=[，、定])(?:判决|裁定)："
)
_LOWER_ORDER = re.compile(
    r"(?:判决|裁定)[如以]下：?|如下(?:判决|裁定)：|(?:判决|裁定|判令)：|(?<=规定，)(?:判决|裁定|认定|以(?=被告人|.{2,20}罪))"
    r"|(?:遂|据此，?|故|依法)(?:判决|裁定|认定(?=被告人)|以(?=.{2,20}罪))|[刑民]事判决(?:书)?，(?:认定|以|判决)"
)
_NOTICE = re.compile(
    r"如(?:果|当事人|对)?不服(?:本|该|上述)?(?:判决|裁定)|如对本(?:判决|裁定)不服|不服本(?:判决|裁定)|本(?:判决|裁定|案)书?(?:为|是|系|即为)终审"
    r"|本(?:裁定|调解书)(?:书)?(?:送达后|自|一经|经双方|立即)|上述协议，?(?:符合|不违反)"
)
_UNIT = re.compile(r"(?:[^。；！？“]|“[^“”]{0,600}”(?<!。”)|“)*+(?:[。；！？]+[”）]?|$)|.")

_LEAD = r"(?:[（(]?[一二三四五六七八九十\d]{1,2}[）、.．]|[；、｜])?"
_WHO = r"[^，。；：]{0,70}?"
_BELOW = r"(?:原审|一审|原一审|原二审|原判|(?<!本院)二审(?=法院|判决)|[一-鿿]{2,18}法院(?:一审|二审)?)(?:人民法院|法院|判决|裁定|决)?书?"
_CUES = [
    (re.compile(_LEAD + f"(?:{pattern})"), part, lower)
    for pattern, part, lower in (
        (
            rf"{_BELOW}(?:经?(?:审理|审查)后?)?(?:认定|查明|确认)(?!上述|以上|.{{0,4}}事实(?:清楚|不清|错误|有误|的证据))",
            Part.FACTS,
            True,
        ),
        (rf"[^。；]{{0,40}}?，{_BELOW}(?:经审理)?(?:认定|查明|确认)(?:的?事实|如下|以下|：)", Part.FACTS, True),
        (rf"(?:[^。；]{{0,20}}，)?{_BELOW}(?:经?(?:审理|审查)后?)?认为", Part.REASONING, True),
        (
            rf"{_WHO}(?:向[一原]审法院(?:提出)?起?诉(?:讼|称|请)?|[一原]审(?:中|时)?起?(?:诉称|诉请|诉讼请求|请求))",
            Part.CLAIMS,
            True,
        ),
        (rf"{_WHO}[一原]审(?:中|时|法院)?(?:答?辩称|答辩)", Part.DEFENCE, True),
        (
            r"""(?x:(?:本院|本案|现|二审|再审)*(?:经过?(?:本院|二审|再审)*)?(?:公开|开庭|依法|法庭)*(?:审理|审查|庭审|再审|二审)?[，后]?
                (?:本院|现已?)?(?:另|再|又|还|补充)?查明(?!的事实[，与]?(?:有|如有))
            |经?(?:本院)?(?:二审|再审)?(?:经)?审理，?(?:本院)?(?:认定|确认)|[另再又]查[，：]
            |[^。；]{0,90}?(?:(?:认定|确认|查明)(?:本案|案件|的)*(?:[如以]下(?:案件|法律|基本)*事实|(?:法律|基本)?事实(?:为|是|[如以]下))
                |[如以]下事实(?:予以|作出?)?(?:认定|确认)|事实(?:作|予以)?(?:认定|确认)如下|事实作如下(?:认定|确认)|(?:本院|经)(?:经?审理)?查明[，：])
            |本院对(?:一审|原审|原判)[^。；]{0,12}事实[^。；]{0,6}予以确认|[一原]审(?:法院|判决)?(?:查明|认定)的?事实属实)""",
            Part.FACTS,
            False,
        ),
        (
            r"""(?x:(?:上述|以上|前述|该|认定(?:上述|以上|本案)|[证为]实上述|[一原]审认定上述)[^，。；]{0,8}?(?:事实|证据)
            |[^。；]{0,60}?(?:提[交供]|出示|举示|宣读)了?(?:[如以]下|下列|相[关应]的?)?的?证据(?![不证，]|予以)
            |经(?:庭审|当庭|法庭)?(?:举证)?、?质证|本院二审期间|二审(?:期间|中|审理期间|庭审中)|当事人围绕|[^。；]{0,20}围绕(?:其|本案)?诉讼请求)""",
            Part.EVIDENCE,
            False,
        ),
        (
            rf"(?:原审)?第三人{_WHO}(?:述称|陈述|称[，：]|未[作予到])|(?!原告|被告|上诉){_WHO}(?<!陈|供)述称",
            Part.THIRD_PARTY,
            False,
        ),
        (
            rf"""(?x:{_WHO}(?:（[^（）]*）)?{_WHO}(?:辩称|答辩|辩解(?:称|如下|[：，]))
            |(?:[一-鿿]{{0,2}}被告|被上诉人|被申请人)[^。；]{{0,60}}?(?:[未没]有?(?:到庭|出庭|应诉|[作做提][^，。；]{{0,8}}答辩)|未答辩|承认原告)
            |(?:[^，。；]{{0,20}}的?|其)?(?:指定)?辩护人{_WHO}(?:提出|认为|辩护意见|发表|意见[是为：])
            |(?:庭审中，|在庭审中，)?[一-鿿]{{0,2}}被告(?:人|单位){_WHO}对{_WHO}(?:指控|起诉书))""",
            Part.DEFENCE,
            False,
        ),
        (
            rf"""(?x:{_WHO}(?:[起反]?诉称|提出(?:[如以]下|的)?(?:诉讼|反诉|上诉)请求|[上反]诉请求|诉讼请求[：为]|诉请[：称]|上诉(?:称|提出|理由|认为|意见)|申请再审称|申诉称|再审请求|抗诉(?:认为|称|提出|意见))
            |(?:宣判后，|[一原]审宣判后，)?[^，。；]{{1,40}}?不服[^。；]{{0,50}}?(?:上诉称|上诉请求|上诉提出|再审称)
            |(?:据此，|综上，)?(?:[一-鿿]{{2,25}}检察院|公诉机关|公诉人|起诉书|检察机关|(?:出庭)?检察员)(?:起诉书?|当庭|据此)?(?:指控(?![^，。：]{{0,30}}罪[，一])|认为|建议|意见)
            |事实[和与及]理由)""",
            Part.CLAIMS,
            False,
        ),
    )
]
_VIEW = re.compile(
    _LEAD
    + r"(?:(?:综上|据此|综上所述|[根依]据[^。；]{0,30})，)?(?:本院|合议庭)(?:经?(?:再审|二审|审查|审理)后?)*认为|经本?院?(?:审查|审理|再审)，?(?:本院)?认为"
)
_ANSWER = re.compile(
    r"(?:关于|对于?|针对)[^。]{0,160}?(?:辩护意见|辩解|上诉理由|争议焦点)|[^。；]{0,30}争议的?焦点|[^。；]{0,60}(?:评判|评析|评述)如下"
)
_PROCEEDINGS = re.compile(
    r"一案|起诉书|提起(?:公诉|行政诉讼|诉讼|上诉)|本院(?:于|在|受理|立案|依法)|立案|检察院(?:以|指控)|诉称|诉讼请求|本院认为|审理查明|公诉机关指控"
)
_CLOSED = re.compile("审理终结|审查终结|审理完毕|已审结")
_STATUTES = re.compile(r"(?:依照|依据|根据|按照)《[^。]*$")


@dataclass(frozen=True)
class _Unit:
    start: int
    text: str


def divide(text: str, start: int, *, reviewing: bool) -> list[Cut]:
    """`start` is where the heading ends. A court that is `reviewing` retells what the court below did."""
    signature = next(reversed(list(_SIGNATURE.finditer(text))), None) or _UNDATED.search(text, start)
    end = signature.start() if signature else len(text)
    marks = list(_ORDER.finditer(text, start, end))
    units = _units(text, start, marks[-1].end() if marks else end)
    cuts: list[Cut] = [(0, Part.HEADING, False), *_body(units, reviewing=reviewing)]
    if marks and _is_own_order(text, marks[-1], cuts, signed=bool(signature)):
        if cuts[-1][1:] != (Part.REASONING, False) and (grounds := _STATUTES.search(units[-1].text)):
            cuts.append((units[-1].start + grounds.start(), Part.REASONING, False))
        cuts = [cut for cut in cuts if cut[0] < marks[-1].end()] + [(marks[-1].end(), Part.ORDER, False)]
        if notice := _NOTICE.search(text, marks[-1].end(), end):
            cuts.append((notice.start(), Part.NOTICE, False))
    elif marks:
        cuts = [cuts[0], *_body(_units(text, start, end), reviewing=reviewing)]
    if signature:
        clerks = _AFTER_SIGNATURE.match(text, signature.end())
        cuts += [(end, Part.SIGNATURE, False), (clerks.end() if clerks else signature.end(), Part.APPENDIX, False)]
    last = {cut[0]: cut for cut in cuts if cut[0] < len(text)}
    return [next(run) for _, run in groupby(sorted(last.values()), lambda cut: cut[1:])]


def _units(text: str, start: int, end: int) -> list[_Unit]:
    return [_Unit(match.start(), match[0]) for match in _UNIT.finditer(text, start, end) if match[0]]


def _is_own_order(text: str, mark: re.Match[str], cuts: list[Cut], *, signed: bool) -> bool:
    """In an appeal that is cut short, the last order is the one under appeal."""
    later = _VIEW.search(text, mark.end(), mark.end() + 20_000) and not signed
    return not later and (
        not cuts[-1][2] or (signed and bool(re.search("维持|撤销|驳回上诉|准许", text[mark.end() :][:80])))
    )


def _body(units: list[_Unit], *, reviewing: bool) -> list[Cut]:
    opening = next((i for i, unit in enumerate(units) if _ends_the_parties(unit.text)), len(units))
    cuts: list[Cut] = [(unit.start, Part.PARTIES, False) for unit in units[:opening][:1]]
    cues = [_cue(unit.text, reviewing=reviewing) for unit in units]
    closed = next((i for i in range(opening, min(len(units), opening + 25)) if _CLOSED.search(units[i].text)), -1)
    view = _view(units, cues, opening)
    state = (Part.PROCEEDINGS, False)
    for i, (unit, cue) in list(enumerate(zip(units, cues, strict=True)))[opening:view]:
        if cue and (i > closed or (cue[0] is Part.CLAIMS and re.search("诉称|诉讼请求：|指控：", unit.text))):
            state = _next(state, cue, unit.text)
        elif state == (Part.FACTS, False) or state[0] is Part.EVIDENCE:
            state = (Part.REASONING, False) if _ANSWER.match(unit.text) and not state[1] else state
        cuts.append((unit.start, *state))
        below = state[1] or (reviewing and state[0] is Part.PROCEEDINGS)
        if (
            below
            and state[0] not in (Part.ORDER, Part.CLAIMS, Part.DEFENCE)
            and (order := _lower_order(unit.text, state))
        ):
            state = (Part.ORDER, True)
            cuts.append((unit.start + order, *state))
        elif state == (Part.ORDER, True) and re.match("(?:[一原]审)?(?:宣判|判决)后|[^。]{0,40}不服", unit.text):
            state = (Part.PROCEEDINGS, False)
            cuts.append((unit.start, *state))
    return cuts + [(unit.start, Part.REASONING, False) for unit in units[view : view + 1]]


def _ends_the_parties(sentence: str) -> bool:
    listed = re.match(rf"[、｜]?{ROLE}", sentence) and not re.search(
        "一案|指控|诉称|诉讼请求|本院(?:于.{5,12}日)?(?:立案|受理)", sentence
    )
    custody = re.search("逮捕|取保|拘留|羁押|监视居住|判处", sentence) and not re.search("一案|指控|提起公诉", sentence)
    return bool(_PROCEEDINGS.search(sentence)) and not listed and not custody


def _cue(sentence: str, *, reviewing: bool) -> tuple[Part, bool] | None:
    opening = sentence[:160]
    return next(((part, lower) for cue, part, lower in _CUES if (reviewing or not lower) and cue.match(opening)), None)


def _view(units: list[_Unit], cues: list[tuple[Part, bool] | None], opening: int) -> int:
    """Where the court's reasoning starts. It may say 本院认为 earlier, of a piece of evidence."""
    views = [i for i in range(opening, len(units)) if _VIEW.match(units[i].text)]
    views = views or [i for i in range(opening, len(units)) if "本院认为" in units[i].text][-1:]
    found = [
        i
        for i, cue in enumerate(cues)
        if cue and cue[0] is Part.FACTS and (cue[1] or re.search("审理查明|事实如下|[如以]下事实", units[i].text[:100]))
    ]
    first = next((i for i in found if not cues[i][1]), found[0] if found else -1)  # type: ignore[index]
    return next((i for i in views if i > first), views[0] if views else len(units))


def _next(state: tuple[Part, bool], cue: tuple[Part, bool], sentence: str) -> tuple[Part, bool]:
    part, lower = state
    on_appeal = re.search("上诉|抗诉|再审|二审|申诉|本院|检察员|被申请人", sentence[:80])
    if lower and not cue[1] and not on_appeal:
        if part is Part.ORDER:
            return cue
        # The court below weighs the parties' arguments, and has its own 另查明.
        return state if part is Part.REASONING else (cue[0], True)
    if cue[1] and cue[0] is Part.FACTS and not lower and part in (Part.CLAIMS, Part.DEFENCE):
        # 原判认定…错误 is an appellant's complaint.
        return state if re.search("错误|不清|不当|有误|不符|正确|清楚", sentence) else cue
    if cue[1] and cue[0] is Part.REASONING and not lower and part in (Part.CLAIMS, Part.DEFENCE):
        return state if re.search("错误|不当|有误|不符|正确", sentence[-30:]) else cue
    if part in (Part.CLAIMS, Part.DEFENCE) and cue[0] is Part.EVIDENCE and re.match(_LEAD[:-1], sentence):
        return state
    if re.match("事实[和与及]理由", sentence) and part is not Part.PROCEEDINGS:
        return state
    if part is Part.REASONING and cue[0] is not Part.FACTS and not lower:
        return state
    # An administrative body's own 经查明 is part of its defence.
    if part in (Part.CLAIMS, Part.DEFENCE) and cue[0] is Part.FACTS and re.match("经?查明|[另再又]查", sentence):
        return state if part is Part.DEFENCE and not re.match("经查明", sentence) else cue
    return cue


def _lower_order(sentence: str, state: tuple[Part, bool]) -> int | None:
    match = _LOWER_ORDER.search(sentence)
    if not match or (state[0] in (Part.FACTS, Part.EVIDENCE) and not re.search("[一原]审|原判|《", sentence)):
        return None
    return match.end() - match[0].endswith("以")
