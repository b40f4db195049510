"""The people, things and relations in the facts found, by the tagger of the offence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import torch

from assistant.domain.facts import Entity, Relation, Span
from assistant.domain.judgment import Judgment, Procedure
from assistant.judgment.elements import Read
from assistant.networks.tagger import Tagger

_SCHEMES = {"prostitution": "卖淫", "drug": "毒品|吸毒", "theft": "盗窃", "traffic": "交通肇事|危险驾驶"}
_PASSAGE = {"drug": 260, "prostitution": 260}
"""Relations run across sentences. The other schemes were labelled a sentence at a time."""
_NEW_EPISODE = re.compile(
    r"\d{1,2}[、.．]|（[一二三四五六七八九十\d]+）|[一二三四五六七八九十]、|另查|\d{4}年|同[年月]|次日"
)


def scheme_of(judgment: Judgment) -> str | None:
    """That of the first charge that has one."""
    charges = judgment.charges or [judgment.cause.value if judgment.cause else ""]
    found = (scheme for charge in charges for scheme, cue in _SCHEMES.items() if re.search(cue, charge))
    return next(found, None) if judgment.procedure is Procedure.CRIMINAL else None


def tagged(tagger: Tagger, scheme: str, sentences: Sequence[Read]) -> tuple[tuple[Entity, ...], tuple[Relation, ...]]:
    entities: list[Entity] = []
    relations: dict[tuple[str, str, str], Relation] = {}
    for passage in _passages(sentences, _PASSAGE.get(scheme, 0)):
        text, start = "".join(read.span.text for read in passage), passage[0].span.start
        found = tagger.tag(scheme, text, torch.cat([read.states for read in passage]))
        # What is paid back reads to the tagger like what was gained.
        repaid = "proceeds" if re.search("退赔|赔偿", text) and not re.search("卖|销赃|得款|获利", text) else None
        entities += (_moved(entity, start) for entity in found.entities if entity.kind != repaid)
        for relation in found.relations or _by_position(scheme, text, found.entities):
            moved = Relation(_moved(relation.head, start), relation.kind, _moved(relation.tail, start))
            relations.setdefault((moved.head.span.text, moved.kind, moved.tail.span.text), moved)
    return tuple(entities), tuple(relations.values())


def _passages(sentences: Sequence[Read], room: int) -> list[list[Read]]:
    passages: list[list[Read]] = []
    for read in sentences:
        adjoins = passages and passages[-1][-1].span.end == read.span.start and not _NEW_EPISODE.match(read.span.text)
        if adjoins and read.span.end - passages[-1][0].span.start <= room:
            passages[-1].append(read)
        else:
            passages.append([read])
    return passages


def _by_position(scheme: str, text: str, entities: Sequence[Entity]) -> Iterator[Relation]:
    """Theft has no labelled relations. A sentence that tells of a taking relates its suspects to its victims."""
    if (
        scheme != "theft"
        or not re.search("[盗窃偷扒][走取得窃]|[拿骑开]走", text)
        or re.search("[发退返归]还|追回|明知|收购", text)
    ):
        return
    for suspect in (entity for entity in entities if entity.kind == "suspect"):
        victims = [entity for entity in entities if entity.kind == "victim"]
        yield from (Relation(suspect, "steals_from", victim) for victim in victims)
        things = (entity for entity in entities if entity.kind in ("stolen_item", "stolen_money"))
        yield from (Relation(suspect, "steals", thing) for thing in things)


def _moved(entity: Entity, offset: int) -> Entity:
    return replace(entity, span=Span(entity.span.start + offset, entity.span.end + offset, entity.span.text))
