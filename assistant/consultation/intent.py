"""What a message is: its scope, its kind of request, its topic and its matter."""

import re
from dataclasses import dataclass
from pathlib import Path

from assistant.domain.answer import Kind, Request
from assistant.networks.classifier import Beliefs, Classifier
from assistant.networks.tensor import TensorClassifier
from assistant.retrieval.statutes import Query

CRIMINAL_TOPIC = "刑事辩护"
NO_GUIDE = "none"
HEADS = ("scope", "request", "topic", "matter", "turn")
OPENING = "opening"
SURE_OF_TOPIC = 0.6

_ABROAD = (
    "香港|澳门|台湾|台北|[美英法德韩泰]国|日本|越南|新加坡|俄罗斯|意大利|西班牙|瑞士|荷兰"
    "|加拿大|澳洲|澳大利亚|新西兰|马来西亚|菲律宾|印度|印尼|迪拜|欧盟|欧洲|加州"
    "|纽约|洛杉矶|伦敦|巴黎|东京|大阪|首尔|悉尼|多伦多|温哥华"
)
# The message names the law of a place, or says that the thing happened there.
_UNDER_FOREIGN_LAW = re.compile(
    rf"""(?:{_ABROAD})(?:地区|那边|当地)?的?
        (?:《?[一-鿿]{{0,4}}(?:法律|条例|法例)|[刑民税宪]法|[一-鿿]{{2}}法(?![院人定国])|法院|劳工|遗产税)
    |(?:^|[在喺]|按照?|根据|依据)(?:{_ABROAD})
        (?![人籍路街企资商]|代购|进口|品牌|[一-鿿]{{0,3}}(?:餐厅|料理|公司))
    |雇佣条例|强积金|劳基法
    |(?i:hong\ ?kong|macau|macao|taiwan|singapore|california|new\ york|canada|australia|japan|germany)
    |\b(?:in|under)\ (?:the\ )?(?:US|USA|UK|EU)\b""",
    re.VERBOSE,
)
_MAINLAND = re.compile(
    "国内|内地|大陆|回国|中国|带回|入境|海关|深圳|珠海|广州|上海|北京|(?i:china|chinese|shanghai|beijing|shenzhen)"
)


@dataclass(frozen=True)
class Intent:
    scope: Beliefs
    request: Request
    topics: Beliefs
    matters: Beliefs
    follow_up: float
    """The belief that it leans on something said before."""

    @property
    def topic(self) -> str | None:
        """Only where the classifier is sure."""
        return next((topic for topic, belief in self.topics.items() if belief >= SURE_OF_TOPIC), None)


@dataclass(frozen=True)
class IntentModel:
    scope: Classifier
    request: Classifier
    topic: Classifier
    matter: Classifier
    turn: Classifier
    tensor: TensorClassifier | None = None
    """Takes the topic classifier's place where the setting asks for it."""

    @classmethod
    def load(cls, models: Path, *, tensor: bool = False) -> "IntentModel":
        heads = {name: Classifier.load(models / "intent", name) for name in HEADS}
        return cls(**heads, tensor=TensorClassifier.load(models / "tensor") if tensor else None)

    def read(self, query: Query) -> Intent:
        text = query.text if is_chinese(query.text) else ""
        return Intent(
            scope=self.scope.beliefs(text, query.vector),
            request=Request(next(iter(self.request.beliefs(text, query.vector)))),
            topics=self.tensor.beliefs(text) if self.tensor and text else self.topic.beliefs(text, query.vector),
            matters=self.matter.beliefs(text, query.vector),
            follow_up=1 - self.turn.beliefs(text, query.vector)[OPENING],
        )


_NO_FACT = (
    "[我他她这那个种样的事会要能得该不被吗呢啊呀吧了是算有\\W]|情况|一般|大概|最[多少重轻]|可[以能]|到底|请问|构成"
)
_BARE_QUESTION = re.compile(
    rf"(?:{_NO_FACT}){{0,12}}(?:判刑?(?:多[久长少](?:时间|年)?|几[年个]月?)|怎么判|判刑|坐(?:多久|几年)?的?牢|犯[罪法]|犯?(?:什么|啥)罪)(?:{_NO_FACT}){{0,8}}"
)
"""With no story, the charge models would name the commonest crimes."""


def is_chinese(text: str) -> bool:
    """A bare figure counts as Chinese; an English sentence with one Chinese term in it does not."""
    return len(re.findall("[一-鿿]", text)) >= len(re.findall(r"[^\W\d_一-鿿]{2,}", text)) and bool(
        re.search(r"[一-鿿\d]", text)
    )


def out_of_scope(text: str, beliefs: Beliefs, *, has_guide: bool = False) -> Kind | None:
    if _UNDER_FOREIGN_LAW.search(text) and not _MAINLAND.search(text) and beliefs["off_topic"] < 0.9:
        return Kind.FOREIGN_LAW
    if _BARE_QUESTION.fullmatch(text):
        return Kind.VAGUE
    if beliefs["off_topic"] + beliefs["vague"] < (0.8 if has_guide else 0.5):
        return None
    return Kind.OFF_TOPIC if beliefs["off_topic"] > beliefs["vague"] else Kind.VAGUE
