"""Where a case stands for the court that hears the matter (法发〔2020〕24号, item 4), and whether it still stands."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from assistant.domain.cases import Authority
from assistant.domain.collections import Profile, Review
from assistant.domain.errors import InputError
from assistant.domain.judgment import Instance
from assistant.domain.research import Finality, Tier
from assistant.retrieval.postings import Mask, Pool
from assistant.text.courts import BASIC, HIGH, INTERMEDIATE, SUPREME, circuit_of, level_of, number_key, province_of
from assistant.text.places import PROVINCE
from assistant.text.plain import plain

TIERS = list(Tier)
_AFTER_REVIEW = {Review.UPHELD: Finality.UPHELD, Review.CHANGED: Finality.CHANGED, Review.UNKNOWN: Finality.APPEALED}


def typed_courts(typed: Sequence[str]) -> tuple[str, ...]:
    """The court hearing the case and, where its name does not tell, the one above."""
    names = tuple(name for text in typed for name in re.split(r"[\s、,，;；]+", plain(text[:200])) if name)
    if unknown := [name for name in names if not level_of(name)]:
        raise InputError(f"“{unknown[0]}”不像法院的名称。请写全称，如 浙江省杭州市西湖区人民法院。")
    return names


def tiers(pool: Pool, courts: Sequence[str], number: str | None) -> tuple[NDArray[np.int_], bool]:
    """Each case's place in TIERS, and whether the court above is unknown. `number` is the pending case's."""
    held = {court: _named(pool, court) for court in courts}
    # A name such as 西湖区人民法院 gives no province, but the court's own judgments may.
    numbers = [number, *(p.case.number for rows in held.values() for p in pool.profiles(np.flatnonzero(rows)[:3]))]
    province = next(filter(None, (province_of(court, known) for court in courts[:1] for known in numbers)), None)
    home = np.any([np.zeros(pool.size, bool), *held.values()], axis=0)
    above_unknown = bool(courts) and not province and level_of(courts[0]) == INTERMEDIATE
    if courts and level_of(courts[0]) == BASIC:
        # A county-level city's own name is followed by 人民法院, and a municipality has several intermediate courts.
        city = re.match("(?!北京|天津|上海|重庆)(.{2,8}?(?:市|自治州|地区|盟))(?!人民)", _local_name(courts[0]))
        circuits = list(filter(None, map(circuit_of, numbers)))
        above_unknown = not (city or circuits or courts[1:])
        home |= _named(pool, f"{city[1]}中级人民法院") if city else False
        home |= pool.having("circuit", *circuits) & pool.having("level", INTERMEDIATE)
    high = pool.having("level", HIGH)
    masks = {
        Tier.LEAD: pool.having("authority", Authority.LEAD),
        Tier.GUIDING: pool.having("authority", Authority.COURT_GUIDING),
        Tier.PROCURATORATE: pool.having("authority", Authority.PROCURATORATE_GUIDING),
        Tier.SUPREME: pool.having("level", SUPREME),
        Tier.HOME_HIGH: high & pool.having("province", province or ""),
        Tier.HOME: home,
        Tier.HIGH: high,
        Tier.INTERMEDIATE: pool.having("level", INTERMEDIATE),
        Tier.BASIC: pool.having("level", BASIC),
    }
    places = np.select(list(masks.values()), [TIERS.index(tier) for tier in masks], TIERS.index(Tier.UNPLACED))
    return places, above_unknown


def _local_name(court: str) -> str:
    name = re.sub(f"^(?:中华人民共和国)?(?:{PROVINCE})(?:省|[一-鿿]{{0,3}}自治区)", "", court)
    return re.sub("(?<!人民)法院$", "人民法院", re.sub("市?中院$", "市中级人民法院", name))


def _named(pool: Pool, court: str) -> Mask:
    """With or without its province, but not a namesake in another: several cities have a 朝阳区."""
    local, province = _local_name(court), province_of(court)
    namesakes = (name for name in pool.values("court") if local[:2] in name and _local_name(name) == local)
    return pool.having("court", *(name for name in namesakes if not province or province_of(name) in (province, None)))


def finality(profile: Profile, pools: Sequence[Pool], also: Sequence[Profile] = ()) -> tuple[Finality, str | None]:
    """With the number of the decision that reviewed it, if there is one among these. The worst news comes first."""
    number = number_key(profile.case.number or "")
    # A number with its serial blanked out is shared by many cases.
    if number and not re.search("[×Xx*]", profile.case.number or ""):
        later = [p for pool in pools for p in pool.profiles(np.flatnonzero(pool.having("reviewed", number))[:5])]
        later += [p for p in also if number_key(p.reviewed or "") == number]
        ruling = "裁定书" in profile.case.text[:200].replace("\n", "")
        reviews = (p for p in later if _of_a_ruling(p) == ruling)
        if review := max(reviews, key=lambda p: (p.review is Review.CHANGED, p.review is Review.UPHELD), default=None):
            # A retrial may since have set aside the appeal that upheld it.
            on_appeal = (profile.instance, review.instance) == (Instance.FIRST, Instance.APPEAL)
            retried = finality(review, pools, also) if on_appeal else None
            if retried and retried[0] is Finality.CHANGED:
                return Finality.APPEALED, retried[1]
            return _AFTER_REVIEW[review.review], review.case.number
    return Finality.FINAL if profile.final else Finality.UNKNOWN, None


def _of_a_ruling(review: Profile) -> bool:
    """A ruling on jurisdiction has the case's number too, and its appeal says nothing of the judgment."""
    order = review.case.outcome or ""
    on_a_ruling = re.search("(?:原审?|一审|号.{0,6})裁定", order) and not re.search("判决|原判", order)
    return "辖" in (review.case.number or "") or bool(on_a_ruling)
