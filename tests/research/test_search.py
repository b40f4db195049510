import io
import json
import math
import re
from collections import Counter

import docx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.consultation.wording import as_text, compose
from assistant.documents.files import Document
from assistant.domain.collections import Card, Original
from assistant.domain.errors import InputError
from assistant.research.importing import import_originals, import_paths
from assistant.research.report import report
from assistant.research.screening import clusters, kept
from assistant.research.selection import Selection
from assistant.research.wording import compose_precedent, compose_results
from assistant.retrieval import postings
from assistant.text.courts import circuit_of, level_of, province_of

THEFT = "被告人在网吧和咖啡店趁人熟睡窃得手机和笔记本电脑，价值6000元，后来自首，已经退赔"


@pytest.fixture
def find(workbench, today):
    def searched(text="", library=False, courts=(), count=20, **filters):
        scope = workbench.scope(library=library)
        return workbench.search(text, scope, courts=courts, count=count, filters=filters, as_of=today)

    return searched


@pytest.fixture
def mixed(hold, sample):
    names = ("theft", "drugs", "loan", "loan-appeal", "divorce", "administrative", "criminal-appeal")
    hold(**{name: sample(name) for name in names})


def files(results):
    return [precedent.case.file for precedent in results.precedents]


def words_of(data):
    document = docx.Document(io.BytesIO(data))
    cells = (cell.text for table in document.tables for row in table.rows for cell in row.cells)
    return "\n".join([*(paragraph.text for paragraph in document.paragraphs), *cells])


@pytest.mark.parametrize(
    ("court", "number", "level", "province", "circuit"),
    [
        ("浙江省桐庐县人民法院", "（2020）浙0122民初1号", "基层人民法院", "浙江", "浙01"),
        ("北京市第三中级人民法院", "(2020)京03民终1号", "中级人民法院", "北京", None),
        ("杭州互联网法院", None, "基层人民法院", "浙江", None),
        ("上海金融法院", None, "中级人民法院", "上海", None),
        ("新疆维吾尔自治区高级人民法院伊犁哈萨克自治州分院", None, "中级人民法院", "新疆", None),
        ("海南藏族自治州中级人民法院", None, "中级人民法院", "青海", None),
        ("河北区人民法院", "（2019）津0105民初1号", "基层人民法院", "天津", None),
        (None, "（2014）宁民终字第1号", None, None, None),
        (None, "（2023）沪01民终1号", "中级人民法院", "上海", None),
        ("海南州中级人民法院", "（2020）青25民终1号", "中级人民法院", "青海", "青25"),
        ("最高人民检察院", None, None, None, None),
    ],
)
def test_a_court_s_level_and_place(court, number, level, province, circuit):
    assert (level_of(court, number), province_of(court, number), circuit_of(number)) == (level, province, circuit)


class Listed(list):
    __hash__, __eq__ = object.__hash__, object.__eq__

    def cards(self, first, end):
        return [Card({"first": terms[:1]}, postings.packed_terms(terms)) for terms in self[first:end]]


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from("甲乙丙丁戊己"), max_size=9), min_size=1, max_size=12), st.integers(0, 12))
def test_bm25_is_the_textbook_s_however_the_cases_arrived(documents, early):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postings, "SEGMENT", 4)
        postings.Pool([source := Listed(documents[:early])])
        source += documents[early:]
        pool = postings.Pool([source])

    def expected(terms, term):
        count, holding = terms.count(term), sum(term in other for other in documents)
        rarity = math.log(1 + (len(documents) - holding + 0.5) / (holding + 0.5))
        return rarity * count / (count + 1.2 * (0.25 + 0.75 * len(terms) / postings.USUAL_LENGTH))

    scores = [sum(expected(terms, term) for term in "甲丙庚") for terms in documents]
    assert np.allclose(pool.matches("甲丙庚甲").bm25, scores, rtol=0.01)
    assert pool.having("first", "甲").tolist() == [terms[:1] == ["甲"] for terms in documents]
    assert pool.values("first") == Counter(terms[0] for terms in documents if terms)


@pytest.mark.parametrize(
    ("text", "file"),
    [
        (THEFT, "theft"),
        ("夫妻感情破裂要離婚，孩子撫養費怎麼給", "divorce"),
        ("贩卖甲基苯丙胺", "drugs"),
        ("案号：(2019) 浙0199民初1234号民事判决书", "loan"),
    ],
)
def test_the_right_case_comes_first(mixed, find, text, file):
    assert files(find(text))[0] == file


def test_nothing_is_called_similar_to_what_is_no_case(mixed, find):
    assert not find("明天下不下雨", library=True).precedents
    assert not find("船舶碰撞造成油污，海事赔偿责任限制").similar
    with pytest.raises(InputError, match="至少给一个"):
        find(library=True)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"cause": "民间借贷纠纷"}, {"loan", "loan-appeal"}),
        ({"charge": "贩卖毒品"}, {"drugs"}),
        ({"article": "《刑法》第二百六十四条", "province": "浙江省"}, {"theft"}),
        ({"level": "中院"}, {"loan-appeal", "criminal-appeal"}),
        ({"year": "２０２１～２０２３"}, {"drugs", "divorce", "administrative"}),
        ({"year": "近三年", "province": "浙"}, {"theft"}),
        ({"instance": "二审", "cause": "借贷"}, {"loan-appeal"}),
        ({"province": "西藏"}, set()),
    ],
)
def test_filters(mixed, find, filters, expected):
    assert set(files(find(**filters))) == expected


@pytest.mark.parametrize(
    "filters",
    [
        {"charge": "偷东西"},
        {"article": "第三条"},
        {"level": "大"},
        {"province": "杭州"},
        {"year": "去年"},
        {"town": "x"},
    ],
)
def test_a_filter_that_is_not_understood_is_refused(mixed, find, filters):
    with pytest.raises(InputError):
        find(THEFT, **filters)


def test_cases_that_a_filter_cannot_judge_are_counted(find):
    results = find(THEFT, library=True, year="2018", charge="盗窃罪")
    assert {p.case.day.year for p in results.precedents} == {2018}
    assert results.unstated > 100 and str(results.unstated) in as_text(compose_results(results))


def test_the_order_is_the_guidance_s(hold, find, theft_in):
    hold(
        elsewhere=theft_in("江苏省昆山市人民法院", "（2025）苏0583刑初1号"),
        own_old=theft_in("浙江省桐庐县人民法院", "（2019）浙0122刑初2号", "二〇一九年三月六日"),
        own=theft_in("浙江省桐庐县人民法院", "（2025）浙0122刑初3号"),
        other_high=theft_in("江苏省高级人民法院", "（2025）苏刑初4号"),
        above=theft_in("浙江省杭州市中级人民法院", "（2025）浙01刑初5号"),
        neighbour=theft_in("浙江省宁波市中级人民法院", "（2025）浙02刑初6号"),
        high=theft_in("浙江省高级人民法院", "（2018）浙刑初7号", "二〇一八年三月六日"),
        supreme=theft_in("中华人民共和国最高人民法院", "（2016）最高法刑初8号", "二〇一六年三月六日"),
    )
    found = files(find(THEFT, courts=["桐庐县法院"]))
    assert found[:2] == ["supreme", "high"] and set(found[2:4]) == {"above", "own"}
    assert found[4:] == ["own_old", "other_high", "neighbour", "elsewhere"]
    assert files(find(THEFT))[:3] == ["supreme", "other_high", "high"]


def test_guiding_cases_lead_and_leads_come_last(find):
    results = find("醉酒后驾驶机动车，血液酒精含量190毫克", library=True)
    tiers = [precedent.tier for precedent in results.similar]
    assert tiers[0] == "guiding" and tiers[-1] == "lead" and "basic" in tiers
    assert "lead" not in tiers[: tiers.index("basic")]


def test_a_hit_says_what_is_alike_and_what_differs(mixed, find):
    (hit,) = find(THEFT + "，是累犯").similar
    alike, differs = "；".join(hit.alike), "；".join(hit.differs)
    assert "同为盗窃罪" in alike and "咖啡店" in alike and "退赃退赔" in alike
    assert "本案6,000元，该案12,800元" in differs and "本案有累犯" in differs


def test_a_judgment_finds_itself_and_its_like(mixed, find, sample):
    itself, other, *_ = (results := find(sample("loan"))).precedents
    assert (itself.case.file, itself.closeness, other.case.file, other.tier) == (
        "loan",
        "itself",
        "loan-appeal",
        "home",
    )
    assert "同为民间借贷纠纷" in other.alike and results.similar == [other]


def test_a_judgment_that_was_changed_on_appeal_says_so(hold, find, sample):
    hold(first=sample("loan").replace("民初1234号", "民初2345号"))
    assert find("民间借贷").precedents[0].finality == "unknown"
    hold(second=sample("loan-appeal"))
    results = find("民间借贷")
    assert [(p.finality, p.later) for p in results.precedents] == [
        ("final", None),
        ("changed", "（2019）浙99民终567号"),
    ]
    assert "撤销或改判" in as_text(compose_precedent(results, 1))
    assert "建议不予参考" in words_of(report(results, results.precedents)[1])


def test_an_appeal_counts_wherever_it_is_and_one_on_jurisdiction_does_not(hold, workbench, sample):
    def finality(text="民间借贷"):
        return workbench.search(text, workbench.scope(["案卷"])).precedents[0].finality

    appeal = sample("loan-appeal")
    hold(first=sample("loan").replace("民初1234号", "民初2345号"))
    ruling = (
        appeal[: appeal.index("判决如下：\n一、维持")]
        + "裁定如下：\n驳回上诉，维持原裁定。\n审判长　甲某\n二〇一九年三月一日"
    )
    hold("别处", ruling=ruling.replace("民终567", "民辖终1").replace("民事判决书", "民事裁定书"))
    assert (finality(), finality(appeal)) == ("unknown", "changed")
    hold("别处", appeal=appeal)
    assert finality() == "changed"


def test_a_guiding_case_is_found_by_its_number(find):
    assert [p.case.number for p in find("指导案例 24 号", library=True).precedents] == ["指导性案例第24号"]


def test_a_scan_is_marked_as_one(shelf, find, sample):
    import_originals(shelf, "案卷", [Original("a.png", sample("theft"), {"scanned": "是"})])
    results = find(THEFT)
    assert "扫描件" in as_text(compose_precedent(results, 0)) and "扫描件" in words_of(
        report(results, results.similar)[1]
    )


def test_a_case_counts_once_and_the_query_not_at_all(hold, find, sample):
    hold("甲", a=sample("theft"))
    hold("乙", b=sample("theft"))
    assert sum(find(THEFT).found.values()) == len(find(THEFT).precedents) == 1
    assert sum((results := find(sample("theft"))).found.values()) == 0
    assert "没有找到别的" in as_text(compose_results(results))


def test_a_hope_is_not_a_circumstance(mixed, find):
    (hit, *_) = find("在网吧窃得手机，家属准备退赃，争取认定自首，同案犯是累犯").precedents
    assert not re.search("退赃退赔情节|本案有", "".join(hit.alike + hit.differs))


def test_a_court_whose_superior_is_unknown_says_so(mixed, find):
    assert "上一级法院" in as_text(compose_results(find(THEFT, courts=["北京市海淀区人民法院"])))
    assert not find(THEFT, courts=["北京市海淀区人民法院", "北京市第一中级人民法院"]).above_unknown


def test_the_report_quotes_this_court_word_for_word(mixed, find, shelf, sample, tmp_path):
    row = {
        "案号": "（2024）京01民终1号",
        "基本案情": "原告借给被告十万元购买挖掘机，被告未还。",
        "一审法院认为": "本院认为，被告应当归还。",
    }
    (path := tmp_path / "a.json").write_text(json.dumps({"data": [row | {"本院认为": "借款已经还清，一审认定有误。"}]}))
    list(import_paths(shelf, "案卷", [path]))
    results = find("借款购买挖掘机")
    text = words_of(report(results, results.precedents[:1])[1])
    assert "借款已经还清" in text and "被告应当归还" not in text
    results = find(THEFT)
    quoted = words_of(report(results, results.similar)[1]).split("段落）：\n")[1].split("\n裁判结果")[0].splitlines()
    assert len(quoted) > 1 and all(line.strip("…") in sample("theft") for line in quoted)


def test_the_report_has_its_eight_contents_and_sets_leads_apart(mixed, find):
    results = find(THEFT, library=True, count=50)
    own = next(p for p in results.precedents if p.case.file == "theft")
    lead = next(p for p in results.precedents if p.tier == "lead")
    title, data = report(results, [own, lead], "示例律师", ["是否构成自首\n& <b>退赔</b>"])
    text = words_of(data)
    headings = (
        "检索主体",
        "检索时间",
        "检索平台",
        "检索方法",
        "检索结果",
        "争议焦点",
        "裁判要点",
        "结果运用",
        "附：线索",
    )
    places = [text.index(heading) for heading in headings]
    assert title == "类案检索报告" and places == sorted(places)
    assert all(
        words in text for words in ("示例律师", "2026年12月30日", "案例集“案卷”", "2. & <b>退赔</b>", "是否生效不详")
    )
    assert own.case.number in text[places[6] : places[7]] and "不构成自首" in text
    assert text.index(lead.case.facts.split()[0][:30]) > places[8]
    assert report(results, [lead])[0] == "类案检索线索（待核验）"


def test_a_masked_report_holds_no_name(hold, find, sample):
    hold(**{"马德华盗窃案.txt": sample("theft").replace("马某", "马德华")})
    results = find(sample("theft").replace("马某", "孙立群").replace("88号", "89号"))
    assert "马德华" in words_of(report(results, results.precedents)[1])
    text = words_of(report(results, results.precedents, mask=True)[1])
    assert "马德华" not in text and "孙立群" not in text and "12800" in text


def test_screening_parts_the_kinds_and_keeps_the_chosen(workbench, shelf, find):
    for charge in ("盗窃罪", "危险驾驶罪"):
        Selection.of(workbench.scope([], library=True), find(library=True, charge=charge, count=12)).save(shelf, charge)
    selection = Selection.whole(workbench.scope(library=False))
    groups = clusters(selection)
    assert groups == clusters(selection) and sorted(p for g in groups for p in g.members) == list(range(24))
    assert all(len({profile.case.collection for profile in kept(selection, [group])}) == 1 for group in groups)
    driving = [group for group in clusters(selection, 2) if "危险驾驶罪" in group.representative.charges]
    assert "危险驾驶罪" in driving[0].words
    assert kept(selection, driving).save(shelf, "醉驾").added == 12
    assert [held.cases for held in shelf.holdings()] == [12, 12, 12]
    assert find(charge="危险驾驶罪").precedents[0].tier == "guiding"
    with pytest.raises(InputError, match="已经有"):
        selection.save(shelf, "醉驾")
    with pytest.raises(InputError, match="至少"):
        clusters(selection.only([0, 1]))


def test_the_chat_draws_on_collections_only_where_they_fit(mixed, assistant, shelf, sample, today):
    own = assistant.drawing_on(shelf)

    def shown(asker, question):
        return [hit.case.file for hit in asker.answer([question], today).grounds.cases if hit.case.file]

    assert shown(own, "朋友借了十万元写了借条一直不还，怎么办")[0] == "loan"
    assert shown(own, "公司拖欠工资三个月怎么办") == []
    assert shown(own.drawing_on(None), "借钱不还怎么办") == []
    answer = own.answer(["我弟在网吧偷了别人的手机，价值5000元，会判多久"], today)
    assert "你的案例集“案卷”" in as_text(compose(answer))
    similar = [hit.case.file for hit in own.analyze(Document(sample("loan")), as_of=today).cases]
    assert "loan-appeal" in similar and "loan" not in similar
