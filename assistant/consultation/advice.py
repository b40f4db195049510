"""From a story and its guides to the substance of an answer."""

import re
from dataclasses import dataclass, replace

from assistant.calculators.sentencing import TITLE as SENTENCING
from assistant.consultation import sums
from assistant.consultation.circumstances import circumstances_of
from assistant.consultation.grounds import Finder, Found
from assistant.consultation.intent import CRIMINAL_TOPIC, NO_GUIDE, Intent, is_chinese
from assistant.consultation.matters import Match
from assistant.domain.answer import Advice, Answer, Grounds, Kind, Request
from assistant.domain.guide import Guide, Role
from assistant.domain.verdict import Verdict
from assistant.extraction.facts import extract
from assistant.extraction.roles import for_a_relative, side
from assistant.networks.tagger import Tagger
from assistant.retrieval.statutes import Query
from assistant.text.story import Story
from assistant.verdict.decision import Context, decide
from assistant.verdict.predictor import ChargePredictor
from assistant.verdict.reasons import explained
from assistant.verdict.remedies import remedy_articles
from assistant.verdict.screening import screen
from assistant.verdict.sentence import Sentencing

MAX_QUESTIONS = 3


@dataclass(frozen=True)
class Adviser:
    finder: Finder
    charges: ChargePredictor
    tagger: Tagger | None
    sentencing: Sentencing | None
    """None with no library: a sentence is not given without its tier."""
    tags_all: bool = True
    """Otherwise not a guided civil story, whose entities only JSON shows. They take half of an answer's time."""

    def advise(self, answer: Answer, story: Story, query: Query, intent: Intent, match: Match) -> Answer:
        day, chinese = story.today, is_chinese(story.text)
        usable = [tuple(g for g in guides if self.finder.holds(g, day)) for guides in (match.chosen, match.nearest)]
        outdated, match = bool(match.chosen) and not usable[0], Match(*usable)
        if not chinese:
            # Search reads Chinese, so the guide's own wording stands in for the question's.
            query = Query(" ".join(guide.title for guide in match.chosen), query.vector)
        found = self.finder.search(query, day)
        teller = self._side(story, query)
        verdict = self._verdict(story, query, intent, match, found, teller) if chinese else None
        match = _agreeing(match, verdict)
        main = match.chosen[0] if match.chosen else None

        role = teller if verdict else side(story.text, main.reader if main else Role.ANYONE)
        calculations, sentence = sums.sums(story, match, intent.request), None
        if verdict and role is Role.VICTIM:
            calculations = tuple(c for c in calculations if c.title != SENTENCING)
        elif verdict and verdict.asserted and self.sentencing:
            sentence = self.sentencing.sentence([verdict.guesses[0].name], story, circumstances_of(story))
            factors = sums.run("sentencing", story)
            calculations += (factors,) if factors and factors.working and factors not in calculations else ()

        def opposed(guide: Guide) -> bool:
            criminal = verdict and guide.reader in (Role.VICTIM, Role.ACCUSED)
            return (role if criminal else side(story.text, guide.reader)) is guide.reader.opponent

        advice = tuple(Advice(guide, opposed(guide), sums.deadline(story, guide)) for guide in match.chosen)
        if not any(item.deadline for item in advice):
            calculations += sums.deadline_asked_for(story, match)
        offered = match.nearest if not (main or verdict or outdated) and intent.matters[NO_GUIDE] < 0.6 else ()
        answer = replace(
            answer,
            topic=main.topic if main else CRIMINAL_TOPIC if verdict else intent.topic,
            request=intent.request,
            facts=extract(story, self.tagger if chinese and (self.tags_all or verdict or not main) else None),
            role=role,
            for_a_relative=for_a_relative(story.text),
            verdict=verdict,
            sentence=sentence,
            advice=advice,
            offered=offered,
            outdated=outdated,
            calculations=calculations,
        )
        found = found.leaning_to((guide, intent.matters[guide.id]) for guide in offered)
        grounds = self._grounds(answer, query, found)
        kind = Kind.CRIMINAL if verdict else Kind.GUIDED if main else Kind.GENERAL if grounds.quoted else Kind.UNSURE
        return replace(answer, kind=kind, grounds=grounds, questions=_questions(answer, story))

    def _verdict(
        self, story: Story, query: Query, intent: Intent, match: Match, found: Found, teller: Role | None
    ) -> Verdict | None:
        main = match.chosen[0] if match.chosen else None
        context = Context(
            found=found.beliefs,
            asks_about_crime=intent.request in (Request.CRIME, Request.SENTENCE),
            criminal_topic=(main.topic if main else intent.topic) == CRIMINAL_TOPIC,
            civil_matter=bool(main and main.topic != CRIMINAL_TOPIC and not main.charge),
            asks_for_a_sum=intent.request is Request.AMOUNT,
            guide_charge=main.charge if main else None,
        )
        guesses = self.charges.guesses(self.charges.read(story, query.vector))
        account = self.charges.account_of(story, query.vector)
        if not (verdict := decide(story.text, guesses, account, context)):
            return None
        screened = screen(
            verdict, story, None if verdict.asked_by_name else account, told_by_victim=teller is Role.VICTIM
        )
        return explained(screened, self.charges.wording, story.text)

    def _side(self, story: Story, query: Query) -> Role | None:
        """It leans to the victim, who must not be shown a sentence. A plain statement counts if it is plausible."""
        beliefs, stated = self.charges.teller.beliefs(story.text, query.vector), side(story.text, Role.VICTIM)
        if stated and beliefs[stated] >= (0.1 if stated is Role.VICTIM else 0.8 * beliefs[Role.VICTIM]):
            return stated
        if beliefs[Role.VICTIM] >= max(0.15 if "我" in story.text else 0.33, 0.8 * beliefs[Role.ACCUSED]):
            return Role.VICTIM
        return Role.ACCUSED if beliefs[Role.ACCUSED] >= 0.7 else None

    def _grounds(self, answer: Answer, query: Query, found: Found) -> Grounds:
        day, guides = answer.as_of, [advice.guide for advice in answer.advice]
        cases = 5 if answer.request is Request.CASES else 3
        if answer.verdict and answer.role is Role.VICTIM:
            # A conviction shows its sentence, which is not what a victim is to expect.
            shown_cases = cases if answer.request is Request.CASES else 0
            grounds = self.finder.criminal(query, found, answer.verdict, guides, day, shown_cases)
            remedies = self.finder.held(remedy_articles(answer.verdict), day)
            grounds = replace(grounds, see_also=(*grounds.see_also, *remedies))
        elif answer.verdict:
            grounds = self.finder.criminal(query, found, answer.verdict, guides, day, cases)
        elif guides or found.relevant or answer.offered:
            grounds = self.finder.general(query, found, answer.topic, guides, day, cases)
        else:
            grounds = Grounds()
        used = [
            ref for calculation in answer.calculations if calculation.conclusion for ref in calculation.articles[:2]
        ]
        shown = {article.ref.whole for article in answer.articles}
        quoted = tuple(article for article in grounds.quoted if article.ref.whole not in shown)
        shown |= {article.ref.whole for article in quoted}
        others = {a.ref.whole: a for a in (*self.finder.held(used, day), *grounds.see_also) if a.ref.whole not in shown}
        return replace(grounds, quoted=quoted, see_also=tuple(others.values()))


def _agreeing(match: Match, verdict: Verdict | None) -> Match:
    """A guide to one offence is no use, and misleads, beside another offence's charge."""
    if not verdict or not verdict.confident:
        return match
    named = [None, *(guess.name for guess in verdict.guesses[: 2 if verdict.asked_by_name else 1])]
    chosen = tuple(guide for guide in match.chosen if guide.charge in named)
    return replace(match, chosen=chosen or tuple(guide for guide in match.nearest if guide.charge == named[1]))


def _questions(answer: Answer, story: Story) -> tuple[str, ...]:
    """The calculators' first, because those decide a figure."""
    asked = [question for calculation in answer.calculations for question in calculation.questions[:2]]
    guides: list[Guide] = [advice.guide for advice in answer.advice if not advice.for_opponent]
    asked += [q.ask for guide in guides for q in guide.questions if not re.search(q.answered_by, story.text)]
    return tuple(dict.fromkeys(asked))[:MAX_QUESTIONS]
