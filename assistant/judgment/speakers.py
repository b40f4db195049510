"""Tells a sentence that reports what a party says, as courts do in the middle of their findings."""

import re
from collections.abc import Sequence

from assistant.domain.judgment import Part, Party
from assistant.judgment.cues import LEAD

_REPORTED = re.compile(
    f"{LEAD}(?:(?:[^，。]{{0,6}}(?:庭审|审理|诉讼)[^，。]{{0,6}}|对此|因此|另外?|又查|经询问?)，){{0,3}}"
    "[现但而另]?[二两三]?(?P<role>被?上诉人|被?申请人|[原被]告人?|第三人)?(?P<name>[^，。；：]{0,40}?)"
    "(?:则|另|还|亦|均|当庭|对此|在庭审中)?(?:主张(?!权利)|认为|[抗辩诉述自陈]{0,2}称)"
)
_AGENCY = ("局", "政府", "委员会", "大队", "支队", "厅", "办事处", "派出所")


class Speakers:
    def __init__(self, listed: Sequence[Party]) -> None:
        principals = [party for party in listed if not party.represents]
        self._roles = {name: party.role for party in principals for name in (party.name, *party.aliases)}
        self.has_an_agency = any(party.name.endswith(_AGENCY) for party in principals)

    def side(self, sentence: str) -> Part | None:
        said = _REPORTED.match(sentence)
        if not said or (said["name"] and said["name"] not in self._roles):
            return None
        role = said["role"] or self._roles.get(said["name"])
        if not role or role == "被害人":
            return None
        if role == "被告人" and said[0].endswith(("认为", "自称")):
            return None  # What the accused believed, or passed himself off as, is part of the offence.
        if "第三人" in role:
            return Part.THIRD_PARTY
        return Part.DEFENCE if "被" in role else Part.CLAIMS
