import time
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.domain.errors import InputError
from assistant.domain.judgment import Part
from assistant.judgment.structure import is_judgment, read_judgment

SAMPLES = {path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "samples").glob("*.txt")}
samples = st.sampled_from(sorted(SAMPLES)).map(SAMPLES.get)
COURT = "浙江省江州市中级人民法院\n"
SIGNED = "\n审判长郑某\n审判员冯某\n二〇一九年九月十二日\n书记员沈某"
CIVIL = f"{COURT}民事判决书\n（2019）浙99民初5号\n"
CIVIL_OPENING = (
    f"{CIVIL}原告：张某。\n被告：李某。\n原告张某与被告李某买卖合同纠纷一案，本院立案后进行了审理。本案现已审理终结。"
)
CRIMINAL = f"{COURT}刑事判决书\n（2019）浙99刑初5号\n"
CRIMINAL_OPENING = f"{CRIMINAL}公诉机关江州市人民检察院。被告人马某，男。江州市人民检察院指控被告人马某犯盗窃罪，向本院提起公诉。现已审理终结。"
APPEAL_OPENING = f"{COURT}民事判决书\n（2019）浙99民终5号\n上诉人（原审被告）：李某。被上诉人（原审原告）：张某。上诉人李某因与被上诉人张某买卖合同纠纷一案，不服江州市城东区人民法院（2019）浙0199民初7号民事判决，向本院提起上诉。本案现已审理终结。"
DISMISSED = (
    "本院认为，证据不足。依照《中华人民共和国民事诉讼法》第六十四条规定，判决如下：驳回原告的诉讼请求。" + SIGNED
)


def outline(judgment):
    return " ".join(section.part + "*" * section.lower for section in judgment.sections)


def value(field):
    return field and field.value


def assert_spans_hold(judgment):
    fields = (judgment.title, judgment.court, judgment.case_number, judgment.lower_case_number, judgment.day, judgment.cause)  # fmt: skip
    outcomes = [row for outcome in (judgment.outcome, judgment.lower_outcome) for row in (*outcome.orders, *outcome.defendants)]  # fmt: skip
    rows = (*fields, *judgment.sections, *judgment.parties, *judgment.judges, *outcomes, *judgment.claims, *judgment.issues)  # fmt: skip
    for span in (row.span for row in rows if row):
        assert span.text == judgment.text[span.start : span.end]
    assert "\n".join(section.span.text for section in judgment.sections) == judgment.text


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("loan", "浙江省江州市城东区人民法院 （2019）浙0199民初1234号 2019-05-20 民间借贷纠纷 civil first None"),
        ("loan-appeal", "浙江省江州市中级人民法院 （2019）浙99民终567号 2019-09-12 民间借贷纠纷 civil appeal （2019）浙0199民初2345号"),
        ("divorce", "江苏省临湖市南山区人民法院 （2022）苏0199民初3456号 2022-08-18 离婚纠纷 civil first None"),
        ("theft", "浙江省江州市城东区人民法院 （2025）浙0199刑初88号 2025-03-06 盗窃罪 criminal first None"),
        ("drugs", "湖南省云溪市北湖区人民法院 （2021）湘0199刑初215号 2021-07-15 贩卖毒品罪、容留他人吸毒罪 criminal first None"),
        ("criminal-appeal", "山东省海岳市中级人民法院 （2020）鲁99刑终102号 2020-05-28 故意伤害罪 criminal appeal （2020）鲁0199刑初45号"),
        ("administrative", "广东省南浦市江湾区人民法院 （2023）粤0199行初76号 2023-07-04 行政处罚 administrative first None"),
    ],
)  # fmt: skip
def test_which_case_it_is(name, expected):
    j = read_judgment(SAMPLES[name])
    fields = (
        *map(value, (j.court, j.case_number, j.day, j.cause)),
        j.procedure,
        j.instance,
        value(j.lower_case_number),
    )
    assert " ".join(map(str, fields)) == expected
    assert is_judgment(SAMPLES[name])
    assert_spans_hold(j)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("loan", "claims defence evidence facts reasoning order notice signature"),
        ("loan-appeal", "claims defence third_party claims* facts* reasoning* order* evidence facts reasoning order notice signature"),
        ("divorce", "claims defence facts evidence reasoning order notice signature"),
        ("theft", "claims defence facts evidence reasoning order notice signature appendix"),
        ("drugs", "claims defence facts evidence reasoning order notice signature"),
        ("criminal-appeal", "facts* evidence* reasoning* order* claims defence facts reasoning order notice signature"),
        ("administrative", "claims defence evidence facts reasoning order notice signature"),
    ],
)  # fmt: skip
def test_the_parts_of_the_samples(name, expected):
    assert outline(read_judgment(SAMPLES[name])) == f"heading parties proceedings {expected}"


@pytest.mark.parametrize(
    ("listed", "opening", "expected"),
    [
        ("原告张某\n委托代理人陈某，示例律师事务所律师\n被告李某\n被告江州示例有限公司\n法定代表人王某", "原告张某诉被告李某", "原告:张某 委托代理人:陈某>张某 被告:李某 被告:江州示例有限公司 法定代表人:王某>江州示例有限公司"),
        ("原告：张某，男，住江州市\n被告：李某，男，住江州市", "张某与李某", "原告:张某 被告:李某"),
        ("原告：张某。被告：李某（曾用名：李小某），男，系原告张某之弟。委托诉讼代理人：赵某、钱某，被告公司员工。", "原告张某与被告李某", "原告:张某 被告:李某=李小某 委托诉讼代理人:赵某>李某 委托诉讼代理人:钱某>李某"),
        ("原告：张某。被告：李某。被告：王某。上述二被告的共同委托诉讼代理人：赵某，律师。", "原告张某与被告李某、王某", "原告:张某 被告:李某 被告:王某 委托诉讼代理人:赵某>王某"),
        ("原告：张某。被告：李某。被告：王某。被告李某的委托诉讼代理人：赵某，律师。", "原告张某与被告李某、王某", "原告:张某 被告:李某 被告:王某 委托诉讼代理人:赵某>李某"),
        ("原告（反诉被告）：示例（江州）有限公司（原名称：样本有限公司），住所地江州市。被告人民示例保险公司。", "原告示例（江州）有限公司（以下简称示例公司）与被告人民示例保险公司", "原告(反诉被告):示例（江州）有限公司=样本有限公司=示例公司 被告:人民示例保险公司"),
        ("上诉人（原审被告、反诉原告）：李某。被上诉人（原审原告）：张某。原审第三人：王某。", "上诉人李某因与被上诉人张某", "上诉人(原审被告、反诉原告):李某 被上诉人(原审原告):张某 原审第三人:王某"),
        ("公诉机关江州市人民检察院\n被告人自报马某，绰号“老六”，男。因涉嫌盗窃一案被刑事拘留。辩护人高某，\n被告人邓某（自报）。指定辩护人曾某，示例律师事务所律师", "江州市人民检察院指控被告人马某", "公诉机关:江州市人民检察院 被告人:马某=老六 辩护人:高某>马某 被告人:邓某 指定辩护人:曾某>邓某"),
        ("原告张某。被告江州市公安局。出庭负责人钟某，副局长。第三人王某，个体经营者，住江州市。", "原告张某诉被告江州市公安局", "原告:张某 被告:江州市公安局 出庭负责人:钟某>江州市公安局 第三人:王某"),
    ],
)  # fmt: skip
def test_parties(listed, opening, expected):
    def written(party):
        earlier, aliases = f"({party.earlier_role})" * bool(party.earlier_role), "".join(f"={a}" for a in party.aliases)
        return f"{party.role}{earlier}:{party.name}{aliases}" + f">{party.represents}" * bool(party.represents)

    judgment = read_judgment(f"{CIVIL}{listed}\n{opening}合同纠纷一案，现已审理终结。{DISMISSED}")
    assert " ".join(map(written, judgment.parties)) == expected
    assert judgment.spans(Part.PROCEEDINGS)[0].text.startswith(opening)


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        ("原告张某与被告李某买卖合同纠纷十二案，", "买卖合同纠纷"),
        ("上列原告与被告民间借贷纠纷一案，", "民间借贷纠纷"),
        ("原告张某诉被告李某劳动争议一案，", "劳动争议"),
        ("原告张某与被告李某（下简称“李方”）之间因相邻通行纠纷一案，", "相邻通行纠纷"),
        ("原告张某与被告李某、王小明房屋租赁合同纠纷一案，", "房屋租赁合同纠纷"),
        ("原告张某与被告王小明相邻通行纠纷一案，", None),
        ("原告张某与被告李某生命权、健康权、身体权纠纷一案，", "生命权、健康权、身体权纠纷"),
        ("案由：承揽合同纠纷。", "承揽合同纠纷"),
        ("原告张某诉被告李某一案，", None),
    ],
)
def test_cause(opening, expected):
    assert value(read_judgment(f"{CIVIL}原告：张某。被告：李某。{opening}本院已受理。{DISMISSED}").cause) == expected


@pytest.mark.parametrize(
    ("typed", "court", "number", "instance"),
    [
        ("江州市城东区人民法院 民事判决书 (2015)江东民一初字第12号", "江州市城东区人民法院", "（2015）江东民一初字第12号", "first"),
        ("湖北省监利县人民法院 民事判决书 [2015]鄂监利民初字第12号", "湖北省监利县人民法院", "（2015）鄂监利民初字第12号", "first"),
        ("中华人民共和国最高人民法院 民事裁定书 （2020）最高法民申12号", "中华人民共和国最高人民法院", "（2020）最高法民申12号", "retrial"),
        ("吉林省吉林市中级人民法院 p〉民事裁定书 〔2020〕吉02民辖终12号之一", "吉林省吉林市中级人民法院", "（2020）吉02民辖终12号之一", "appeal"),
        ("杭州互联网法院 民事判决书 （２０１９）浙0192民初12-15、18号", "杭州互联网法院", "（2019）浙0192民初12-15、18号", "first"),
        ("新疆维吾尔自治区高级人民法院伊犁哈萨克自治州分院 民事判决书 （2019）新40民终1号", "新疆维吾尔自治区高级人民法院伊犁哈萨克自治州分院", "（2019）新40民终1号", "appeal"),
        ("关于我们\n联系方式\n江州市城东区人民法院 民事判决书 （2019）浙0199民初1号", "江州市城东区人民法院", "（2019）浙0199民初1号", "first"),
        ("江州市城东区人民法院 民事判决书", "江州市城东区人民法院", None, "first"),
        ("民事判决书 案号：（2019）浙0199民初1号", None, "（2019）浙0199民初1号", "first"),
    ],
)  # fmt: skip
def test_headings(typed, court, number, instance):
    rest = "原告：张某，住江州市。被告：李某。原告张某与被告李某合同纠纷一案，江州市中级人民法院（2018）浙99民辖3号民事裁定书指定本院审理。"
    judgment = read_judgment(f"{typed}\n{rest}{DISMISSED}")
    assert (value(judgment.court), value(judgment.case_number), judgment.instance) == (court, number, instance)


@pytest.mark.parametrize(
    ("signed", "day", "names"),
    [
        ("审 判 长 王 一\n人民陪审员 欧阳某某\n二Ｏ一九年十二月三十一日\n书 记 员 沈某（兼）", date(2019, 12, 31), "王一 欧阳某某 沈某"),
        ("代理审判员：郑某\n2019年9月2日\n本件与原本核对无异\n书记员：沈某\n附：2020年1月1日的清单", date(2019, 9, 2), "郑某 沈某"),
        ("审判员某某提·某某力\n一九九八年元月廿日", date(1998, 1, 20), "某某提·某某力"),
        ("审判员郑某\n书记员沈某\n二○一○年十月十日", date(2010, 10, 10), "郑某 沈某"),
        ("二零一九年九月二日\n书记员沈某", date(2019, 9, 2), "沈某"),
        ("审判员郑某\n二〇一九年八月××日\n书记员沈某", None, "郑某 沈某"),
        ("审判员郑某\n二〇一九年二月三十日\n书记员沈某", None, "郑某 沈某"),
        ("", None, ""),
    ],
)  # fmt: skip
def test_signatures(signed, day, names):
    hearing = "依法由审判员郑某于2019年3月4日公开开庭审理。审判员郑某2019年3月5日主持调解。"
    judgment = read_judgment(CIVIL_OPENING + hearing + DISMISSED.removesuffix(SIGNED) + signed)
    assert (value(judgment.day), " ".join(judge.name for judge in judgment.judges)) == (day, names)


@pytest.mark.parametrize("name", sorted(SAMPLES))
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("首页 > 民事案件\n某某一案一审判决书\n发布日期：2026-01-24 浏览：1031次\n", "公告\n一、本裁判文书库公布的裁判文书由相关法院录入和审核。2026年1月1日"),
        ("审理法院：江州市中级人民法院\n案号：（2001）江民初字第1号\n原告：某某\n文书正文\n", "责任编辑：某某\n下一篇：某某判决书"),
        ("请帮我看看这份判决：\n", "请问我还能上诉吗？"),
    ],
)  # fmt: skip
def test_a_web_pages_own_words_change_nothing(name, before, after):
    def read(judgment):
        fields = map(value, (judgment.court, judgment.case_number, judgment.day, judgment.cause))
        body = [(s.part, s.span.text) for s in judgment.sections if s.part not in (Part.HEADING, Part.APPENDIX)]
        return [*fields, judgment.instance, body]

    assert read(read_judgment(before + SAMPLES[name] + after)) == read(read_judgment(SAMPLES[name]))
    assert is_judgment(before + SAMPLES[name] + after)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "民事起诉状\n原告：张某，男。\n被告：李某，男。\n诉讼请求：判令被告还款。\n事实和理由：被告借款不还。\n此致\n江州市城东区人民法院\n具状人：张某\n2019年3月1日",
        "民事上诉状\n上诉人（原审被告）：李某。\n上诉人不服江州市城东区人民法院（2019）浙0199民初7号民事判决书，提起上诉。原判称：本院认为，欠款属实。判决如下：李某还款。\n此致\n江州市中级人民法院",
        "江州市人民检察院\n起诉书\n江检刑诉〔2019〕5号\n被告人马某，男。经依法审查查明：马某窃取手机。本院认为，应当以盗窃罪追究其刑事责任。\n此致\n江州市中级人民法院",
        "江州仲裁委员会\n裁决书\n（2019）江仲字第5号\n申请人：张某。被申请人：李某。仲裁庭认为，欠款属实。裁决如下：李某还款。",
        "江州市劳动人事争议仲裁委员会\n调解书\n（2019）江劳仲字第5号\n申请人：张某。被申请人：示例公司。经本委调解，双方达成如下协议：示例公司支付100元。\n仲裁员郑某\n二〇一九年九月十二日\n书记员沈某",
        "房屋租赁合同\n甲方：张某\n乙方：李某\n双方达成如下协议：一、月租金1000元。二、争议由江州市城东区人民法院管辖，以判决书为准。\n2019年3月1日",
        "中华人民共和国民事诉讼法\n第一百五十五条 判决书应当写明判决结果和作出该判决的理由。判决书由审判人员、书记员署名，加盖人民法院印章。",
        "本报讯 近日，江州市城东区人民法院审结一起借贷案。本院认为，欠款属实。判决如下：李某还款。",
        "借钱不还被判担责\n江州市城东区人民法院民事判决书（2019）浙0199民初7号显示，原告张某借给被告李某十万元。本院认为，欠款属实。判决如下：李某还款。",
        "江州市城东区人民法院（2019）浙0199民初7号民事判决书判我还十万元，原告张某根本没有给过我钱，我该怎么办",
        "我收到了江州市城东区人民法院民事判决书（2019）浙0199民初7号，上面写着：原告张某，被告李某。本院认为，欠款属实。判决如下：李某还款。请问能上诉吗？",
        "本院认为，欠款属实。判决如下：李某还款。这是什么意思？",
        "张某诉李某民间借贷纠纷案\n裁判要旨\n利息不得预扣。\n基本案情\n原告张某诉称，李某欠款。江州市城东区人民法院（2019）浙0199民初7号民事判决：李某还款。",
    ],
)
def test_what_is_not_a_judgment(text):
    with pytest.raises(InputError):
        read_judgment(text)
    assert not is_judgment(text + " " * 150)


def test_a_judgment_without_its_heading_is_read():
    judgment = read_judgment(SAMPLES["loan-appeal"].split("\n", 3)[3])
    assert (judgment.court, judgment.case_number, judgment.instance) == (None, None, "appeal")
    assert outline(judgment) == outline(read_judgment(SAMPLES["loan-appeal"])).removeprefix("heading ")


@pytest.mark.parametrize("name", sorted(SAMPLES))
def test_a_document_cut_after_any_paragraph_gives_the_parts_it_has(name):
    lines, whole = SAMPLES[name].splitlines(), read_judgment(SAMPLES[name])
    for count in range(3, len(lines)):
        judgment = read_judgment("\n".join(lines[:count]))
        assert outline(whole).startswith(outline(judgment)), lines[count - 1]
        assert judgment.case_number == whole.case_number
        assert judgment.day in (None, whole.day)


@given(samples, st.floats(0.1, 1))
def test_a_document_cut_anywhere_has_no_order_or_finding_that_the_whole_lacks(text, share):
    judgment, whole = read_judgment(text[: int(len(text) * share)]), read_judgment(text)
    for part in (Part.ORDER, Part.FACTS):
        assert all(any(span.start == own.start for own in whole.spans(part)) for span in judgment.spans(part))
    assert_spans_hold(judgment)


def wrap(text, width):
    return [line[start : start + width] for line in text.splitlines() for start in range(0, len(line), width)]


@given(samples, st.integers(1, 200), st.sampled_from(["\n", "\r\n", "\n\n", "\r", " \n　　"]))
def test_wrapping_changes_nothing(text, width, newline):
    assert read_judgment(newline.join(wrap(text, width))) == read_judgment(text)


@given(samples, st.integers(10, 60), st.integers(12, 30), st.sampled_from(["{}", "- {} -", "—{}—", "第{}页", "第 {} 页 共 9 页", "{}/9"]))  # fmt: skip
def test_page_numbers_change_nothing(text, width, height, number):
    lines = wrap(text, width)
    pages = [lines[start : start + height] for start in range(0, len(lines), height)]
    printed = "\n\f".join("\n".join([*page, number.format(count)]) for count, page in enumerate(pages, 1))
    assert read_judgment(printed) == read_judgment(text)


@settings(max_examples=60)
@given(samples, st.sampled_from(["", " ", "\n", "\r\n"]), st.sampled_from(["", " ", "　", "  "]))
def test_one_line_and_spaced_titles_change_nothing(text, joint, space):
    lines = [space.join(line) if len(line) < 14 and line[0] != "（" else line for line in text.splitlines()]
    assert read_judgment(joint.join(lines)) == read_judgment(text)


PIECES = sorted({piece for text in SAMPLES.values() for line in text.splitlines() for piece in (line, line[:9], line[-9:])})  # fmt: skip


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25), st.sampled_from(["", CIVIL, APPEAL_OPENING, CRIMINAL_OPENING]))  # fmt: skip
def test_any_text_is_read_or_refused(pieces, opening):
    text = opening + "".join(pieces)
    try:
        assert_spans_hold(read_judgment(text))
    except InputError:
        assert not is_judgment(text)


@pytest.mark.parametrize("unit", ["原告", "被告：李某", "审判员", "“", "1 ", "（2019）", "判决如下：", "法院", "依照", "上诉人对事实提交"])  # fmt: skip
def test_repetition_takes_no_long_time(unit):
    started = time.process_time()
    for opening in (CIVIL, APPEAL_OPENING):
        is_judgment(opening + unit * (100_000 // len(unit)))
    assert time.process_time() - started < 5
