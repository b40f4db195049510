"""What a court's name and a case number say of its level and its place."""

import re
import unicodedata

from assistant.text.places import PROVINCE

LEVELS = SUPREME, HIGH, INTERMEDIATE, BASIC = ("最高人民法院", "高级人民法院", "中级人民法院", "基层人民法院")
_LEVEL_CUES = (
    ("检察院|军事法院|仲裁", None),
    ("最高", SUPREME),
    ("中级|中院|自治州分院|海事法院|知识产权法院|金融法院", INTERMEDIATE),
    ("高级|高院", HIGH),
    ("(?:[县区市旗]|人民|运输|互联网)法院|基层", BASIC),
)
_CODES = (
    "京北京 津天津 冀河北 晋山西 内内蒙古 辽辽宁 吉吉林 黑黑龙江 沪上海 苏江苏 浙浙江 皖安徽 闽福建 赣江西 鲁山东 "
    "豫河南 鄂湖北 湘湖南 粤广东 桂广西 琼海南 渝重庆 川四川 黔贵州 云云南 藏西藏 陕陕西 "
    "甘甘肃 青青海 宁宁夏 新新疆 兵新疆"
)
PROVINCES = {code[0]: code[1:] for code in _CODES.split()}
"""By the character that has opened a court's code since 2016."""
_CITIES = {
    "河北": "石家庄|唐山|保定|邯郸|廊坊",
    "山西": "太原|大同市",
    "内蒙古": "呼和浩特|包头",
    "辽宁": "沈阳|大连",
    "吉林": "长春",
    "黑龙江": "哈尔滨|大庆",
    "江苏": "南京|苏州|无锡|常州|南通|徐州|扬州|昆山",
    "浙江": "杭州|宁波|温州|绍兴|嘉兴|金华|台州|义乌",
    "安徽": "合肥|芜湖",
    "福建": "福州|厦门|泉州",
    "江西": "南昌|赣州",
    "山东": "济南|青岛|烟台|潍坊|临沂",
    "河南": "郑州|洛阳",
    "湖北": "武汉|宜昌|襄阳",
    "湖南": "长沙",
    "广东": "广州|深圳|东莞|佛山|珠海|惠州|中山市",
    "广西": "南宁|桂林|柳州",
    "海南": "海口|三亚",
    "四川": "成都|绵阳",
    "贵州": "贵阳|遵义",
    "云南": "昆明",
    "西藏": "拉萨",
    "陕西": "西安(?!区)",
    "甘肃": "兰州",
    "青海": "西宁|海南(?:藏族|州)",
    "宁夏": "银川",
    "新疆": "乌鲁木齐",
}
"""Their courts often leave the province out of their names."""
_CODE = re.compile(rf"\d{{4}}([{''.join(PROVINCES)}])(\d*)[民刑行执破赔知财][^字第]*")


def number_key(number: str) -> str:
    """The same however its brackets and spaces were typed."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", number))


def level_of(court: str | None, number: str | None = None) -> str | None:
    """Without a name, by the court's code: 浙 is the high court, 浙01 an intermediate one and 浙0122 a basic one."""
    if court:
        return next((level for cues, level in _LEVEL_CUES if re.search(cues, court)), None)
    code = _CODE.fullmatch(key := number_key(number or ""))
    by_code = {0: HIGH, 2: INTERMEDIATE, 4: BASIC}.get(len(code[2])) if code and key >= "2016" else None
    return SUPREME if "最高法" in key else by_code


def province_of(court: str | None, number: str | None = None) -> str | None:
    name = (court or "").removeprefix("中华人民共和国")
    code = _CODE.fullmatch(number_key(number or ""))
    if code and not re.match(f"(?:{PROVINCE})(?:省|市|.{{0,3}}自治区)", name):  # 海南州 is in 青海.
        return PROVINCES[code[1]]
    if by_city := next((province for province, cities in _CITIES.items() if re.match(cities, name)), None):
        return by_city
    if named := re.match(f"(?:{PROVINCE})(?!区)", name):
        return "内蒙古" if named[0] == "内蒙" else named[0]
    return None


def circuit_of(number: str | None) -> str | None:
    """浙01 for 浙0122 and for 浙01, the court above it. The municipalities and the railway courts do not number so."""
    code = _CODE.fullmatch(number_key(number or ""))
    return code[1] + code[2][:2] if code and code[1] not in "京津沪渝" and "01" <= code[2][:2] <= "53" else None
