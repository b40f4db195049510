"""Profiles and cards as they are stored. Both are derived, so their layout may change with READING."""

import json
import zlib
from dataclasses import asdict
from typing import Any

from assistant.domain.collections import Card, Profile, Review
from assistant.domain.judgment import Instance
from assistant.domain.law import ArticleRef
from assistant.library.cases.store import case_from

READING = 1
"""Raise it, and the library's FORMAT, when a text would get another profile or card. Collections then re-read."""

CARDS = "CREATE TABLE cards (row INTEGER PRIMARY KEY, reading INTEGER NOT NULL, facets TEXT, terms BLOB)"
PROFILES = "CREATE TABLE profiles (row INTEGER PRIMARY KEY, fields BLOB)"


def packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace"), 3)


def unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))


def card_row(row: int, card: Card) -> tuple[int, int, str, bytes]:
    return row, READING, json.dumps(card.facets, ensure_ascii=False), card.terms


def card_from(facets: str, terms: bytes) -> Card:
    return Card(json.loads(facets), terms)


def profile_fields(profile: Profile) -> dict[str, Any]:
    return {**vars(profile), "case": asdict(profile.case), "articles": [(r.law, r.number) for r in profile.articles]}


def profile_from(fields: dict[str, Any]) -> Profile:
    typed: dict[str, Any] = {
        "case": case_from(fields["case"]),
        "instance": fields["instance"] and Instance(fields["instance"]),
        "articles": tuple(ArticleRef(*ref) for ref in fields["articles"]),
        "review": Review(fields["review"]),
    }
    return Profile(**fields | typed)
