"""The set phrases with which a sentence opens a part of a judgment."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from assistant.domain.judgment import Part


class Voice(Enum):
    """Which court's case the phrase belongs to."""

    OWN = auto()
    BELOW = auto()
    APPEAL = auto()
    """This court's on appeal, the court below's on retrial."""
    EITHER = auto()


@dataclass(frozen=True)
class Cue:
    part: Part
    voice: Voice
    firm: bool
    """A party would not use the phrase in the middle of an argument."""


NUMBER = r"(?:（?[一二三四五六七八九十\d]{1,2}[）、.．]、?)"
_SUBTITLE = (
    "(?:审理经过|(?:本院|[一二再]审法院)(?:查明|认为)(?=本院|经|[一二原再]审)"
    "|(?:案件)?[判裁][决判](?:理由[及与和]结果|结果|理由))"
)
LEAD = f"[”；、｜]{{0,3}}(?:{_SUBTITLE}[；、：]?)?{NUMBER}?"

_WHO = "[^，。；：“]{0,90}?"
_FEW = "[^，。；：“]{0,30}?"
_CLAUSES = "[^。；：“]{0,90}?"
_AFTER = "(?:(?:根据|依据|基于|综合|结合|据此|综上|对此|关于|针对)[^。；：]{0,50}?，)?"
_NAMED_COURT = r"(?:(?!本院|[请求据与向经在对被于])[^\W\d]){2,22}法院(?:[一二再]审)?"
_BELOW = (
    f"(?:本院(?:原审?|原?一审)|原?一审|原审|原二审|原判|该院(?:[一二再]审)?|{_NAMED_COURT})"
    "(?:人民)?(?:法院)?(?:刑事|民事|行政)?(?:判决|裁定|决)?书?"
)
_SECOND = "(?:本院)?二审(?:法院|判决)?"
_ON_APPEAL = "(?:在?本[院案])?在?二审(?:审理|庭审|诉讼)?(?:期间|中|过程中|时)"
_TRIED = "(?:经过?|通过)?(?:公开|开庭|依法|法庭){0,3}(?:审理|审查|庭审|重审)?后?，?"
_FINDS = "(?:认定|查明|确认)"
_FURTHER = "(?:另|再|又|还|补充)?"
_THE_FACTS = "(?:了|的|本案|案件|法律|基本|主要|相关|[如以]下|下列){0,5}事实"
_FINDINGS = (
    f"(?:{_FINDS}(?:本案|案件|的|了){{0,2}}(?:[如以]下|下列)(?:案件|法律|基本|主要){{0,2}}事实"
    f"|{_FINDS}{_THE_FACTS}(?:为|是|[如以]下|：)"
    f"|(?:[如以]下|下列)事实，?(?:本院)?(?:予以|作出?)?{_FINDS}"
    f"|事实，?(?:本院|该院)?(?:作|予以|综合|归纳)?(?:{_FINDS}如下|如下{_FINDS})"
    "|陈述[^。；]{0,20}证据，本院(?:认定|确认)如下)"
)
_VIEW = "(?:经?(?:再审|审查|审理|复核|评议)后?){0,2}认为"
_PROSECUTOR = (
    r"(?:\w{2,25}检察院(?:\w{2,4}分院)?|公诉机关|公诉人|起诉书|检察机关|(?:出庭)?检察员)(?:的?出庭)?(?:检察员)?"
)
_REQUESTS = "(?:的|如下|以下)?(?:诉讼请求|诉请|诉求|请求)"
_ANSWERS = "(?:[辩辨]称|答辩(?:状|意见)?(?:称|认为|如下|提出|[：，])|答辩意见)"
_APPEALS = (
    "上诉(?:、辩护)?(?:称|请求|提出|认为|主张"
    "|(?:的?主要)?(?:理由|意见)(?:[及和与][^，。：]{2,10})?(?:主要)?(?:[是为称：，]|如下))"
)
_ABSENT = "[未没]有?(?:到庭|出庭|应诉|答辩|参加诉讼|[作做提向进][^，。；]{0,12}(?:答辩|意见|陈述))(?!质证)"
_SUBMITS = "(?:提[交供]|出示|举示)"


def _firm(part: Part, voice: Voice, *phrases: str) -> tuple[re.Pattern[str], Cue]:
    return re.compile(f"{LEAD}(?:{'|'.join(phrases)})"), Cue(part, voice, firm=True)


def _loose(part: Part, voice: Voice, *phrases: str) -> tuple[re.Pattern[str], Cue]:
    return _firm(part, voice, *phrases)[0], Cue(part, voice, firm=False)


_VIEWS = (
    _firm(Part.REASONING, Voice.APPEAL, f"{_AFTER}{_SECOND}{_VIEW}[：，]"),
    _firm(
        Part.REASONING,
        Voice.OWN,
        f"{_AFTER}(?:经?(?:本院|合议庭){_VIEW}|经?再审{_VIEW}[：，])",
        "经(?:审查|审理|再审)，本院认为",
    ),
    _firm(Part.REASONING, Voice.BELOW, f"{_AFTER}{_BELOW}(?:据此)?{_VIEW}[：，]"),
    _loose(Part.REASONING, Voice.BELOW, f"{_AFTER}{_BELOW}(?:据此)?{_VIEW}"),
    _loose(Part.REASONING, Voice.EITHER, "经(?:审查|审理)认为"),
)
_FACTS = (
    _loose(Part.EVIDENCE, Voice.BELOW, f"{_BELOW}(?:认定|据以认定)(?:上述|以上)"),
    _firm(
        Part.FACTS,
        Voice.OWN,
        f"{_AFTER}(?:经审[理查]，)?本院(?:经审[理查]，?)?对{_FEW}[一二原][审判]{_FEW}事实{_CLAUSES}予以(?:确认|认定)",
        f"(?:经审[理查]，)?对?{_BELOW}{_TRIED}(?:查明|认定)的?{_FEW}事实{_CLAUSES}本院{_FEW}予以(?:确认|认定)",
    ),
    _firm(
        Part.FACTS,
        Voice.APPEAL,
        f"(?:经审理，)?经?{_SECOND}(?:期间|中)?，?{_TRIED}{_FURTHER}(?:查明|{_FINDS}(?:的?事实[与和：]|：))",
    ),
    _firm(
        Part.FACTS,
        Voice.BELOW,
        f"{_AFTER}{_BELOW}{_TRIED}{_FINDS}(?:{_THE_FACTS})?(?:如下|为|是)?[：，]",
        f"{_AFTER}{_BELOW}(?![原被]告){_CLAUSES}{_FINDINGS}",
    ),
    _loose(Part.FACTS, Voice.BELOW, f"{_BELOW}{_TRIED}{_FURTHER}{_FINDS}(?!.{{0,4}}事实(?:清楚|不清|错误|有误|正确))"),
    _firm(
        Part.FACTS,
        Voice.OWN,
        f"{_AFTER}经?(?:本院|本院经?再审|再审)(?:在庭审中)?{_TRIED}{_FURTHER}查明",
        f"经?(?:本院|再审){_TRIED}(?<=[理审，])(?:认定|确认)[：，]",
        f"(?=[^：]{{0,100}}本院)(?![^：]{{0,100}}(?:称|请求本院)){_CLAUSES}{_FINDINGS}",
    ),
    _firm(
        Part.FACTS,
        Voice.EITHER,
        f"{_AFTER}(?:本案|现)?经过?(?:公开|开庭|依法|法庭){{0,3}}(?:审理|庭审|复核)后?，?(?:本院)?(?:另|现已)?{_FINDS}",
        f"(?:根据|依据|综合|结合|基于|通过|经)(?=.{{0,40}}(?:庭审|当事人|审理|质证|上述)){_CLAUSES}{_FINDINGS}",
        f"{_PROSECUTOR}指控，?[并及且](?:经本院|本院经|经)审理查明",
        "(?:本案|审理)查明|案件相关事实|查明的案件事实",
    ),
    _loose(Part.FACTS, Voice.EITHER, "(?:经|现已?|另|再|又|还|同时|另经|经审查)查明|[另再又]查[，：]", _FINDINGS),
)
_REVIEW = (
    _firm(
        Part.CLAIMS,
        Voice.BELOW,
        f"{_CLAUSES}(?:向|诉至)[一原]审法院，?(?:提[出起])?(?:起?诉讼?，?(?:请求?|称|要求|：)|请求|要求)",
        f"{_WHO}[一原]审(?:中|时)?的?(?:起?诉称|诉请|(?:诉讼|起诉|反诉)请求[：，为])",
        f"[一原]审原告{_WHO}诉称",
    ),
    _loose(Part.DEFENCE, Voice.BELOW, f"{_WHO}[一原]审(?:中|时|法院)?{_ANSWERS}"),
    _loose(
        Part.REASONING,
        Voice.EITHER,
        "(?:关于|对于?|针对)[^。]{0,160}?(?:辩护意见|辩解|上诉理由|上诉意见|辩护理由)[^。]{0,60}?(?:经查|本院)",
        f"{_CLAUSES}(?:(?:评判|评析|评述)如下|本院{_FEW}归纳{_FEW}焦点)",
    ),
    _firm(
        Part.CLAIMS,
        Voice.OWN,
        f"{_CLAUSES}(?:申请再审(?:称|请求|认为|提出|的?理由)|再审请求[：，]|[申抗]诉(?:称|提出|认为|理由|意见))",
    ),
    _firm(
        Part.CLAIMS,
        Voice.APPEAL,
        f"(?!关于|对于|针对|综上){_CLAUSES}{_APPEALS}(?![^，。：]{{0,12}}(?:不能?成立|没有|缺乏|无))",
        f"{_CLAUSES}不服{_CLAUSES}(?:上诉，?(?:请求|称|认为|其|主要|理由)|以[^。]*为由[^。]*上诉)",
        f"上诉人{_FEW}(?:提出|诉称)[：，]",
    ),
    _firm(Part.EVIDENCE, Voice.APPEAL, f"{_ON_APPEAL}{_CLAUSES}(?:提[交供]|申请){_WHO}(?:证据|作证)"),
    _loose(Part.EVIDENCE, Voice.APPEAL, _ON_APPEAL),
    _loose(Part.EVIDENCE, Voice.OWN, "(?:在?本院)?再审(?:审理|审查)?(?:期间|中|过程中)(?!，公诉)"),
)
_EVIDENCE = (
    _firm(
        Part.EVIDENCE,
        Voice.EITHER,
        f"(?:认定|[证为]实|证明)?(?:上述|以上|前述)[^，。；]{{0,8}}?事实{_CLAUSES}(?<!没)(?:有|证据)(?![误异])",
        f"{_CLAUSES}{_SUBMITS}(?:了?(?:[如以]下|下列)的?(?:主要)?证据|的证据(?:材料)?(?:有|如下|：))",
        f"{_WHO}(?:围绕{_FEW}(?:请求|主张)|为(?:了?证[明实]|支持){_FEW}，{_FEW}{_SUBMITS})",
        f"{_WHO}向(?:本院|法庭){_SUBMITS}了?{_WHO}证据",
        "经(?:庭审|当庭|法庭)?(?:举证)?、?质证|本案相关情况",
    ),
    _loose(
        Part.EVIDENCE,
        Voice.EITHER,
        "(?:上述|以上|前述)[^，。；]{0,8}?证据",
        f"{_WHO}(?:{_SUBMITS}了{_WHO}证据|质证(?:认为|称|意见))",
    ),
)
_PLEADINGS = (
    _firm(
        Part.THIRD_PARTY,
        Voice.EITHER,
        f"(?:[一原]审)?第三人{_WHO}(?:述称|陈述[称：，意]|{_ANSWERS}|称[，：]|{_ABSENT})",
        f"(?!原告|被告|上诉人|证人|被害人){_WHO}(?<![陈供自])述称[：，]",
    ),
    _firm(
        Part.DEFENCE,
        Voice.EITHER,
        f"(?:[^。；，]{{2,12}}[中时后]，)?(?!对于|关于){_WHO}(?:{_ANSWERS}|(?<![述和与及])辩解(?:称|如下|提出|[：，]))",
        f"(?:[一原]审)?(?:[二两三四各]?被告|被上诉人|被申请人){_CLAUSES}(?:{_ABSENT}|承认原告|{_ANSWERS})",
        f"(?!对|关于){_WHO}辩护人{_FEW}(?:提出|认为|辩护意见|辩护称|发表|意见[是为：]|无异议|没有异议)",
        rf"(?:在?庭审中，)?\w{{0,3}}被告(?:人|单位){_CLAUSES}对{_CLAUSES}(?:指控|起诉书|异议|供认)",
        f"{_WHO}未(?:作|到庭|提交书面|予)?答辩",
    ),
    _firm(
        Part.CLAIMS,
        Voice.EITHER,
        f"{_CLAUSES}(?:诉称|提出{_REQUESTS}(?:如下)?[：，为]|反诉(?:请求|称))",
        f"(?:原告{_WHO}|{_WHO}本院{_FEW})?(?:诉讼请求|诉请|起诉请求|起诉要求)(?:[：为称]|如下|判令|要点)",
        f"(?:{_AFTER}|再审中，){_PROSECUTOR}(?:起诉书?|当庭|据此)?(?:指控(?![^，。：]{{0,60}}罪[，一。])|认为|建议|意见)",
    ),
    _loose(Part.CLAIMS, Voice.EITHER, "事实[和与及]理由|经依法审查查明"),
)
_CUES = (*_VIEWS, *_FACTS, *_REVIEW, *_EVIDENCE, *_PLEADINGS)
"""The first that matches counts."""
_HINT = re.compile("认[为定]|确认|[查称诉证辩辨审未]|请求|事实|指控|异议|供认|如下|焦点|情况|建议|意见|提出|陈述|主张")
_OPENING = 240


def cue(sentence: str, *, reviewing: bool) -> Cue | None:
    """Only a court that is `reviewing` has a court below."""
    opening = sentence[:_OPENING]
    if not _HINT.search(opening):
        return None
    voices = tuple(Voice) if reviewing else (Voice.OWN, Voice.EITHER)
    return next((found for phrase, found in _CUES if found.voice in voices and phrase.match(opening)), None)
