"""What scripts and other assistants may call. It draws on the library alone, and never on a language model.

The docstrings are what the API and the MCP tools show.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, wraps
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter, ValidationError, validate_call

from assistant.calculators.fields import Field, fields_of, filled_by_name
from assistant.calculators.registry import NAMES, calculator
from assistant.consultation.analysis_records import citation_record
from assistant.consultation.parts import Record, article_record, calculation_record, case_record
from assistant.consultation.records import answer_record, prediction_record
from assistant.consultation.wording import as_text, compose
from assistant.domain.cases import CaseHit
from assistant.domain.errors import InputError
from assistant.research import filters
from assistant.research.wording import compose_results, precedent_record
from assistant.service import results
from assistant.service.assistant import Assistant
from assistant.service.workbench import Workbench
from assistant.settings import today

Shape = TypeVar("Shape")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

MOST_EARLIER, MOST_CASES, EXCERPT = 5, 20, 300
_NAMES = (
    *("consult", "consult_in_detail", "look_up_article", "check_citations", "search_cases", "get_case"),
    *("predict_charges", "list_calculators", "calculate"),
)


@dataclass(frozen=True, repr=False)  # Pydantic takes each method's repr, which would spell out the models.
class Endpoints:
    assistant: Assistant
    workbench: Workbench
    as_of: date | None = None

    def by_name(self) -> dict[str, Callable[..., Any]]:
        return {name: _checking(getattr(self, name)) for name in _NAMES}

    def consult(self, message: str) -> str:
        """Answers a legal problem told in everyday Chinese: rights, sums, deadlines, steps and the law's own words.

        Args:
            message: The problem, in up to 20,000 characters, or a whole judgment.
        """
        return as_text(compose(self.assistant.consult(message, as_of=self.as_of)[0]))

    def consult_in_detail(
        self, message: str, earlier: list[str] | None = None, as_of: str | None = None
    ) -> results.Consultation:
        """The answer of `consult` with its articles, charges and calculations as data. It can follow up.

        Where `kind` is `document`, the message was a judgment or about one, and the answer is in `text` alone.

        Args:
            message: The problem, or the next thing that the user said.
            earlier: Up to five earlier messages of the user's, oldest first. The server keeps none.
            as_of: The day to answer for, as YYYY-MM-DD. The default is today in China.
        """
        if len(earlier or ()) > MOST_EARLIER:
            raise InputError(f"earlier 最多 {MOST_EARLIER} 条，请把前面的经过合成一条。")
        return _shaped(
            results.Consultation,
            answer_record(self.assistant.converse([*(earlier or ()), message], self._day(as_of))[0]),
        )

    def look_up_article(self, reference: str, as_of: str | None = None) -> results.Articles:
        """Quotes articles word for word, each with its status on the day, and the successor of a repealed one.

        Args:
            reference: Up to ten, such as 民法典1254, 刑法第一百三十三条之一 or 劳动合同法47条第2款.
            as_of: The day, as YYYY-MM-DD, unless the reference names its own. The default is today in China.
        """
        answer = self.assistant.look_up(reference, self._day(as_of))
        if answer.more_asked:
            raise InputError(f"一次最多查 {len(answer.asked)} 条，请分几次查。")
        return _shaped(
            results.Articles, self._dated(answer.as_of) | {"articles": list(map(article_record, answer.asked))}
        )

    def check_citations(self, text: str, as_of: str | None = None) -> results.Citations:
        """Finds every cited article in a text, and says whether it exists, is in force and is quoted truly.

        Args:
            text: A brief, a judgment or your own draft, in up to 500,000 characters.
            as_of: The day, as YYYY-MM-DD. The default is the day that the text is signed, or else today.
        """
        check = self.assistant.check(text, self._day(as_of) if as_of else self.as_of)
        citations = [citation_record(citation, check) for citation in check.citations]
        return _shaped(results.Citations, self._dated(check.as_of) | {"text": check.text, "citations": citations})

    def search_cases(
        self,
        query: str = "",
        count: int = 5,
        cause: str | None = None,
        charge: str | None = None,
        article: str | None = None,
        level: str | None = None,
        province: str | None = None,
        year: int | str | None = None,
        instance: str | None = None,
    ) -> results.Precedents:
        """Finds similar cases, in order of authority. One whose authority is `lead` has no number and cannot be cited.

        Args:
            query: Facts, a whole judgment or a case number. It may be empty if a filter is given.
            count: From 1 to 20.
            cause: Part of a cause of action, such as 借贷.
            charge: A charge, such as 盗窃罪.
            article: An article that the court cited, such as 刑法264.
            level: 最高, 高级, 中级 or 基层.
            province: Such as 浙江.
            year: Such as 2023, 2020-2024 or 近三年.
            instance: 一审, 二审 or 再审.
        """
        if not 1 <= count <= MOST_CASES:
            raise InputError(f"count 应在 1 到 {MOST_CASES} 之间。")
        typed = dict(
            zip(filters.NAMES, (cause, charge, article, level, province, str(year or ""), instance), strict=True)
        )
        found = self.workbench.search(query, count=count, filters=typed, as_of=self.as_of)
        cases = [
            precedent_record(p, n) | {"excerpt": p.case.facts[:EXCERPT]} for n, p in enumerate(found.precedents, 1)
        ]
        return _shaped(results.Precedents, {"text": as_text(compose_results(found)), "cases": cases})

    def get_case(self, case_id: str) -> results.WholeCase:
        """Gives a case's whole text.

        Args:
            case_id: The `id` that another endpoint returned.
        """
        if not (case := self.assistant.library and self.assistant.library.cases.store.find(case_id)):
            raise InputError("案例库里没有这个编号的案例。")
        return _shaped(results.WholeCase, case_record(CaseHit(case, 0)) | {"withdrawn": case.withdrawn})

    def predict_charges(
        self, facts: str, charges: list[str] | None = None, as_of: str | None = None
    ) -> results.Prediction:
        """Predicts the charges, articles and months from criminal facts. Assert a charge only if `confident` is true.

        Args:
            facts: The facts, in up to 20,000 characters.
            charges: Charges to take as given, such as 盗窃罪. They are not checked, so `confident` is null.
            as_of: The day, as YYYY-MM-DD. The default is today in China.
        """
        prediction = self.assistant.predict(facts, charges or (), self._day(as_of))
        given = {"confident": None} if prediction.verdict and prediction.verdict.given else {}
        return _shaped(results.Prediction, prediction_record(prediction) | given)

    def list_calculators(self) -> results.Calculators:
        """Lists the calculators and their inputs: severance, overtime, court fees, interest, deadlines and more."""
        listed = ((name, calculator(name)) for name in NAMES)
        records = [{"name": n, "title": c.title, "inputs": list(map(_input, fields_of(c.inputs)))} for n, c in listed]
        return _shaped(results.Calculators, {"calculators": records})

    def calculate(self, name: str, inputs: dict[str, Any], as_of: str | None = None) -> results.Calculated:
        """Works out a sum or a date, and shows the working. With an input missing it returns `questions` instead.

        Args:
            name: A calculator from `list_calculators`.
            inputs: Values by input name, in the label's unit. A date is YYYY-MM-DD, and `rows` are a list of objects.
            as_of: The day, as YYYY-MM-DD. The default is today in China.
        """
        if name not in NAMES:
            raise InputError(f"没有这个计算器。可用的有：{'、'.join(NAMES)}。")
        chosen, day = calculator(name), self._day(as_of)
        found = chosen.calculate(filled_by_name(chosen.inputs, inputs, day), day)
        articles = list(map(article_record, self.assistant.forecaster.finder.held(found.articles, day)))
        return _shaped(
            results.Calculated, calculation_record(found) | {"questions": found.questions, "articles": articles}
        )

    def _day(self, typed: str | None) -> date:
        if not typed:
            return self.as_of or today()
        with suppress(ValueError):
            if 1949 <= (day := datetime.strptime(typed.strip(), "%Y-%m-%d").date()).year < 2100:
                return day
        raise InputError("as_of 应是 1949 年至 2099 年间的一个日期，写成 YYYY-MM-DD，如 2026-03-01。")

    def _dated(self, day: date) -> Record:
        return {"as_of": day, "current_until": self.assistant.current_until}


def _input(field: Field) -> Record:
    kinds = {bool: "boolean", int: "integer", date: "date"}
    kind = "rows" if field.columns else kinds.get(field.kind, "choice" if field.choices else "number")
    named = {"name": field.name, "label": field.label, "type": kind}
    return {**named, "choices": field.choices * (kind == "choice"), "columns": list(map(_input, field.columns))}


def _shaped(shape: type[Shape], record: Record) -> Shape:
    """The record's fields that the shape declares, as plain JSON values."""
    adapter = _adapter(shape)
    shaped: Shape = adapter.dump_python(adapter.validate_json(json.dumps(record, default=str)), mode="json")
    return shaped


def _checking(function: Callable[..., Any]) -> Callable[..., Any]:
    """Gradio shows a function's annotations, but holds no call to them."""
    validated, names = validate_call(function), list(get_type_hints(function))

    @wraps(function)
    def checked(*values: Any, **named: Any) -> Any:
        try:
            return validated(*values, **named)
        except ValidationError as error:
            if error.title != function.__qualname__:
                raise
            places = (fault["loc"][0] for fault in error.errors())
            wrong = dict.fromkeys(names[p] if isinstance(p, int) else p[:40] for p in places)
            raise InputError(f"参数 {'、'.join(wrong)} 缺少、多余或类型不对。") from None

    return checked
