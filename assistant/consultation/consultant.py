"""A message flows one way: the graph, safety, look-up, intent, its place in the conversation, advice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from assistant.consultation import dialogue, matters
from assistant.consultation.advice import Adviser
from assistant.consultation.intent import Intent, IntentModel, is_chinese, out_of_scope
from assistant.consultation.knowledge import Librarian
from assistant.consultation.lookup import Lookup
from assistant.consultation.matters import Match
from assistant.consultation.safety import emergency
from assistant.domain.answer import MAX_MESSAGE, Answer, Conversation, Emergency, Gist, Kind
from assistant.domain.graph import Enquiry
from assistant.networks.encoder import Encoder
from assistant.retrieval.statutes import Query
from assistant.text.plain import plain
from assistant.text.story import Story

OPENING, CLOSING = 450, 150
"""A long story is read by its opening and by its end, where the question usually is."""


@dataclass(frozen=True)
class Reading:
    query: Query
    intent: Intent
    match: Match

    def gist(self, turns: Sequence[str]) -> Gist:
        vector = self.query.vector
        return Gist(tuple(turns), None if vector is None else tuple(vector.tolist()), self.match.chosen)

    def alarm(self, message: str) -> Emergency | None:
        return emergency(message, self.intent.scope, has_guide=bool(self.match.chosen))

    def scope(self, message: str) -> Kind | None:
        return out_of_scope(message, self.intent.scope, has_guide=bool(self.match.chosen))


@dataclass(frozen=True)
class Reader:
    intents: IntentModel
    encoder: Encoder | None
    """None where its pretrained base cannot be downloaded."""

    def queries(self, texts: Sequence[str]) -> list[Query]:
        gists = [t if len(t) <= OPENING + CLOSING else f"{t[:OPENING]} {t[-CLOSING:]}" for t in texts]
        vectors = self.encoder.encode_query(gists) if self.encoder else [None] * len(gists)
        return [Query(gist, vector) for gist, vector in zip(gists, vectors, strict=True)]

    def read(self, text: str) -> Reading:
        query, *parts = self.queries([text, *(matters.parts(text) if is_chinese(text) else [])])
        intent = self.intents.read(query)
        return Reading(
            query, intent, matters.match(intent.matters, [self.intents.matter.beliefs(p.text, p.vector) for p in parts])
        )

    def continues(self, turns: Sequence[str], message: str, reading: Reading, known: Gist | None = None) -> bool:
        story = known if known and known.turns == turns else self.read(" ".join(turns)).gist(turns)
        scope, own, vector = reading.scope(message), reading.match.chosen, reading.query.vector
        if scope is not Kind.FOREIGN_LAW and dialogue.leads_on(message, story.guides, own):
            return True
        likeness = None if story.vector is None or vector is None else float(vector @ story.vector)
        other_guide = bool(own) and {guide.id for guide in own}.isdisjoint(guide.id for guide in story.guides)
        return dialogue.continues(message, scope, reading.intent.follow_up, likeness, other_guide=other_guide)


@dataclass(frozen=True)
class Consultant:
    reader: Reader
    lookup: Lookup
    adviser: Adviser
    librarian: Librarian | None
    """None where no library is installed."""

    def consult(self, typed: str, conversation: Conversation, day: date) -> tuple[Answer, Conversation]:
        if len(typed) > MAX_MESSAGE:
            return Answer(Kind.TOO_LONG, day), conversation
        message = plain(typed)
        if not any(map(str.isalnum, message)):
            return Answer(Kind.EMPTY, day), conversation
        if guide := dialogue.picked(message, conversation.offered):
            reading = replace(self.reader.read(" ".join(conversation.turns)), match=Match((guide,), (guide,)))
            return self._advise(Answer(Kind.UNSURE, day, continued=True), conversation, reading)

        enquiry, alone = self.librarian.enquiry(message, conversation.enquiry) if self.librarian else (None, False)
        knowledge = self.librarian.answer(enquiry, day) if self.librarian and enquiry else None
        if enquiry and alone:
            law = enquiry.article.law if enquiry.article else conversation.law
            return Answer(Kind.KNOWLEDGE, day, knowledge=knowledge), replace(conversation, enquiry=enquiry, law=law)
        answer, conversation = self._respond(message, replace(conversation, enquiry=None), day)
        if enquiry and knowledge and knowledge.sections and answer.kind not in (Kind.EMERGENCY, Kind.FOREIGN_LAW):
            advised = answer.kind in (Kind.CRIMINAL, Kind.GUIDED, Kind.GENERAL, Kind.LOOKUP)
            answer = answer if advised else Answer(Kind.KNOWLEDGE, day, emergency=answer.emergency)
            # With no topics, 怎么量刑 stays a question on the story.
            subject = replace(enquiry, topics=()) if advised else enquiry
            return replace(answer, knowledge=knowledge), replace(conversation, enquiry=subject)
        return answer, replace(conversation, enquiry=_subject_of(answer))

    def _respond(self, message: str, conversation: Conversation, day: date) -> tuple[Answer, Conversation]:
        if conversation.law and not conversation.turns:
            message = dialogue.with_article_number(message)
        reading, chinese = self.reader.read(message), is_chinese(message)
        alarm = reading.alarm(message)
        # Someone who wants to die must not be told that their debts would die with them. Others get the number first,
        # then the law if a guide fits.
        if alarm is Emergency.SELF_HARM or (alarm is Emergency.DANGER and not reading.match.chosen):
            return Answer(Kind.EMERGENCY, day, emergency=alarm, in_english=not chinese), conversation
        named = self.lookup.named(message, day, conversation.law)
        if named.articles:
            conversation = replace(conversation, law=named.articles[-1].ref.law)
        if named.only:
            return Answer(Kind.LOOKUP, named.day, asked=named.articles, more_asked=named.more), conversation

        scope = reading.scope(message)
        turns = conversation.turns
        continued = bool(turns) and chinese and self.reader.continues(turns, message, reading, conversation.gist)
        cited = {article.ref.law for article in named.articles}
        repealed = tuple(version for version in self.lookup.repealed_laws(message, day) if version.law not in cited)
        answer = Answer(
            Kind.UNSURE,
            day,
            emergency=alarm,
            continued=continued,
            in_english=not chinese,
            asked=named.articles,
            more_asked=named.more,
            repealed=repealed,
        )
        understood = alarm or scope is Kind.FOREIGN_LAW or (reading.match.chosen and not scope)
        if not chinese and not (understood and self.reader.encoder):
            return replace(answer, kind=Kind.NOT_CHINESE), conversation
        if scope and not continued and not alarm:
            if scope is not Kind.FOREIGN_LAW and (named.articles or repealed):
                return replace(answer, kind=Kind.LOOKUP), conversation
            return Answer(scope, day, in_english=not chinese, pleasantry=dialogue.pleasantry(message)), conversation

        if not continued:
            return self._advise(answer, replace(conversation, turns=(message,), gist=reading.gist([message])), reading)
        conversation = replace(conversation, turns=dialogue.remembered((*conversation.turns, message)))
        whole = self.reader.read(" ".join(conversation.turns))
        conversation = replace(conversation, gist=whole.gist(conversation.turns))
        match = dialogue.carried(
            message, conversation.guide, whole.match, None if scope is Kind.VAGUE else reading.match
        )
        request = dialogue.request(message, reading.intent.request, whole.intent.request)
        return self._advise(answer, conversation, Reading(whole.query, replace(whole.intent, request=request), match))

    def _advise(self, answer: Answer, conversation: Conversation, reading: Reading) -> tuple[Answer, Conversation]:
        story = Story(conversation.turns, answer.as_of)
        answer = self.adviser.advise(answer, story, reading.query, reading.intent, reading.match)
        guide = answer.advice[0].guide if answer.advice else None
        return answer, replace(conversation, guide=guide, offered=answer.offered)


def _subject_of(answer: Answer) -> Enquiry | None:
    """What 这个罪 or 这一条 would mean in the next message."""
    if answer.verdict and answer.verdict.confident and not answer.verdict.doubted:
        return Enquiry(crimes=(answer.verdict.guesses[0].name,))
    return Enquiry(article=answer.asked[-1].ref.whole) if answer.kind is Kind.LOOKUP and answer.asked else None
