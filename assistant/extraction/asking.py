"""What a question's own words say about its answer."""

import re

import rjieba

_OPEN = re.compile("多少|多[久长大重高远]|几|谁|哪|何|什么|啥|咋|怎[么样]|[是为]\\W*$")
_POLAR = re.compile(r"是否|[有能可]否|有无|(\w)[不没]\1|(?:[吗嘛否没]|没有)\W*$|(?<![什怎那这多])么\W*$")
_FIGURE = r"[\d×xX*一二两三四五六七八九十百千万半壹贰叁肆伍陆柒捌玖拾]"
_NO_SUM = "^(?!.*元)"
_MUST_HOLD = {
    "多少钱|多少元|(?:金额|数额|价值|价格|价款|本金|总额)[是为有共]*(?:多少|几)": _FIGURE,
    "几岁|多大(?:了|年|岁|\\W*$)|年龄": "岁|年.{1,3}月",
    "(?:几|多少)[次起回]": f"{_NO_SUM}.*(?:[次起回笔]|^{_FIGURE}+$)",
    "(?:几|多少)(?:个(?!月)|[人名辆部台件份张])": f"{_NO_SUM}.*(?:{_FIGURE}|[多数、和])",
    "多久|多长时间|几[年天]|几个月": f"{_NO_SUM}.*[年月日天时周]",
    "(?:什么|啥)时[候间]|何时|哪一?[年月天日]|几[月号点]": "[年月日天时点晚午前后间]|\\d",
    "多少|多[长大重]": _FIGURE + "|[多数全均每无未同]",
    "谁": f"{_NO_SUM}[^。；：]{{1,60}}$",
    "在哪|哪里|哪儿|何[地处]": _NO_SUM,
}
"""What an answer has to look like, by the words of the question."""
_COURTS_WORDS = {
    "偷": "盗窃",
    "孩|小孩": "子女婚生",
    "钱|金额|数额": "元款",
    "抓|到案": "抓获投案传唤归案",
    "伤": "鉴定轻伤重伤",
    "利息": "利率",
    "酒": "血液乙醇",
    "担保": "保证",
    "家暴": "家庭暴力",
    "买": "购",
    "卖": "销售",
    "给|付|交": "支付转账",
    "还": "归还偿还",
    "多大|年龄|几岁": "出生岁",
    "上班|工作": "入职",
    "撞|车祸": "事故碰",
}
_OF_ANY_CASE = re.compile(
    "[原被]告[人方]?|上诉人|本案|涉案|法院|双方|时[候间]|日期|地[方点]|东西|情况|[一总]共|名字|发生|有没有|是不是|到底|具体|分别|原因|结果|方式"
)


def kinds_allowed(question: str) -> tuple[str, ...]:
    polar, wh = is_polar(question), bool(_OPEN.search(question))
    return ("yes", "no") if polar and not wh else ("span",) if wh and not polar else ("span", "yes", "no")


def is_polar(question: str) -> bool:
    return bool(_POLAR.search(question)) and "还是" not in question


def fits(question: str, answer: str) -> bool:
    needed = next((held for asked, held in _MUST_HOLD.items() if re.search(asked, question)), r"\w")
    return bool(re.search(needed, answer)) and not re.search("[。\n].", answer.strip())


def in_courts_words(question: str) -> str:
    """A person's question and a court's answer may share no word."""
    return "".join(words for lay, words in _COURTS_WORDS.items() if re.search(lay, question))


def unmentioned(question: str, passage: str) -> list[str]:
    """The question's nouns and verbs of which the passage has no trace. The reader answers all the same."""
    tagged = rjieba.tag(_OF_ANY_CASE.sub("，", question))
    words = (
        word
        for word, tag in tagged
        if tag in ("n", "v", "vn") and (len(word) > 1 or word not in "是有说叫要能做来去人事算会")
    )
    return [word for word in words if not set(word.rstrip("子人") + in_courts_words(word)) & set(passage)]
