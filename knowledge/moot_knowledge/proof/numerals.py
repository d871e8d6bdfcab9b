"""The numbers in a text, in digits, in words or in Chinese, before any unit is read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit, text2num

from moot_knowledge.language.detection import LATIN
from moot_knowledge.proof.units import PERCENT, PLAIN, TIMES, Unit


class Numeral(NamedTuple):
    start: int
    end: int
    # Each value that it may have, with the worth of its last digit: "8.6" is (8.6, 0.1).
    values: tuple[tuple[float, float], ...]
    unit: Unit = PLAIN  # where the word holds one, as "doubled" does
    sure: bool = True  # not where the word is as often something else: "one", "second"
    fraction: bool = False  # "a fifth" stands for anything near 20%


SCALES = {
    name: size
    for names, size in {
        "dozen|Dutzend": 12,
        "hundred|百": 1e2,
        "thousand|Tausend|Tsd|k|K|千": 1e3,
        "万|萬": 1e4,
        "lakh|十万": 1e5,
        "million|Millionen|Mio|Mill|mn|m|M|百万": 1e6,
        "crore|千万": 1e7,
        "亿|億": 1e8,
        "billion|Milliarde|Milliarden|Mrd|bn|B|十亿": 1e9,
        "百亿": 1e10,
        "千亿": 1e11,
        "trillion|Billionen|tn|trn|万亿": 1e12,
    }.items()
    for name in names.lower().split("|")
}
LARGE = "(?i:million|billion|trillion|milliarde|dozen|dutzend)"
DIGITS = re.compile(
    r"\d{1,3}(?:[ '’]\d{3}){1,6}(?!\d)(?:[.,]\d{1,20})?|\d+(?:[.,·]\d+)*"
    rf"|(?<![{LATIN}\d.)\]%])\.\d+"
)
MAX_DIGITS = 40  # a longer run is a code
GROUPED = {
    mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d\d)*(?:[{mark}]\d{{3}})+") for mark in ",."
}
WORD = re.compile(rf"[{LATIN}]+")
JOINT = re.compile(r"[- ]|(?<=hundred) and |(?<=thousand) and | point ")
LONGEST_NUMBER = 12  # words
SPOKEN = ("en", "de", "fr", "es", "it", "pt", "nl")
DOUBTFUL = {"one", "zero", "null", "ein", "eins", "elf", "hundreds", "thousands", "millions"}

PARTS = {
    name: n
    for n, names in enumerate(
        (
            "half|hälfte",
            "third|drittel|dritte",
            "quarter|fourth|viertel|vierte",
            "fifth|fünftel|fünfte",
            "sixth|sechstel|sechste",
            "seventh|siebtel|siebte",
            "eighth|achtel|achte",
            "ninth|neuntel|neunte",
            "tenth|zehntel|zehnte",
        ),
        2,
    )
    for name in names.split("|")
}
FRACTION = re.compile(
    r"\b(?:(?P<count>an?|one|two|three|four|nine|ein(?:e[mns])?|zwei|drei|vier|neun|jede[rnms]?)"
    rf"[-– ]?(?P<part>{'|'.join(PARTS)})[sn]?|half|hälfte)\b",
    re.IGNORECASE,
)
# "A third of them" and "by a third" are shares. "A third trial" and "the first half" are not.
SHARE_BEFORE = re.compile(r"(?i)\b(?:by|about|nearly|almost|roughly|around|than|over|only|um) $")
SHARE_AFTER = re.compile(r" (?:of|as|more|less|fewer|higher|lower|der|des|aller|mehr|weniger)\b")
PERIOD_BEFORE = re.compile(r"(?i)\b(?:first|second|latter|last|other|erste|zweite|andere)n?[- ]$")
MULTIPLES = {
    r"\b(?:doubl(?:e[ds]|ing)|twice(?= as| the)|double(?= the| that)|verdoppe?l\w+|doppelt(?= so))"
    r"\b|翻了?一?[倍番]|加倍": (2, True),
    r"\b(?:double|twice|doppelt\w*|zweimal|both|beiden?|pair|couple)\b": (2, False),
    r"\b(?:(?:tripl|trebl)(?:e[ds]|ing)|verdreifach\w+)\b": (3, True),
    r"\b(?:quadrupl(?:e[ds]|ing)|vervierfach\w+)\b|翻了?两番": (4, True),
    r"\b(?:halv(?:ed?|ing)|halbier\w+)\b|减半": (0.5, True),
}
# "A million" and "a year" count one.
ARTICLE = re.compile(
    r"(?i)\b(?:(?P<half>half an?|(?:eine?[mnrs]? )?halbe[mnrs]?)|(?P<more>anderthalb|eineinhalb)"
    rf"|an?|single|eine[mnrs]?)(?= (?P<large>{LARGE})?)|(?P<ban>半)(?=[年天个小])"
)
MULTIPLIED = re.compile(
    r"(?i)(?<=...)(?:fold|fach(?:e[mnrs]?)?|mal|jährige?[mnrs]?|prozentige?n?)$"
)

HAN_DIGITS = dict(zip("零一二三四五六七八九〇两", (*range(10), 0, 2), strict=True))
HAN_DIGIT = f"[{''.join(HAN_DIGITS)}]"
HAN_NUMBER = f"(?:{HAN_DIGIT}|十)(?:{HAN_DIGIT}|[十百千万亿]){{0,20}}(?:点{HAN_DIGIT}{{1,9}})?"
CHINESE = re.compile(
    rf"(?P<whole>[百千]|{HAN_NUMBER})分之(?P<part>\d{{1,9}}(?:\.\d{{1,9}})?|百|{HAN_NUMBER})"
    r"|(?P<tenths>[一二两三四五六七八九])成(?![员本果功立为绩长熟不])(?P<more>[一二三四五六七八九半])?"
    rf"|(?P<half>一半|过半|半数)|\d{{1,4}}[亿万]\d{{1,4}}(?:[千万](?![克米瓦])){{0,2}}|{HAN_NUMBER}"
)
COUNTED = re.compile(
    "[个名项家人次例位篇份所座种年天周倍元吨岁]|[美欧日]元|小时|分钟|公[里斤顷]|毫[克升米]"
)
VAGUE = tuple("第数几这那上")


def numerals(text: str, language: str | None, decimal: str | None) -> list[Numeral]:
    """In order, none inside another. `decimal` is the text's decimal mark, if that is known."""
    found = [*_shares(text), *_chinese(text), *_digits(text, decimal), *_words(text, language)]
    kept: list[Numeral] = []
    for numeral in sorted(found, key=lambda one: (one.start, -one.end)):
        if not kept or numeral.start >= kept[-1].end:
            kept.append(numeral)
    return kept


def before(text: str, at: int) -> str:
    return text[max(0, at - 30) : at]


def _digits(text: str, decimal: str | None) -> Iterator[Numeral]:
    for match in DIGITS.finditer(text):
        if len(match[0]) > MAX_DIGITS:
            continue
        if values := _readings(re.sub("[ '’]", "", match[0]).replace("·", "."), decimal):
            yield Numeral(*match.span(), values)
        else:  # a list or a version: "3,4,5" or "3.11.7"
            for part in re.compile(r"\d+").finditer(text, *match.span()):
                yield Numeral(*part.span(), ((int(part[0]), 1),))


def _readings(written: str, decimal: str | None) -> tuple[tuple[float, float], ...]:
    """ "1,234" has two, unless the decimal mark is known."""
    found = {}
    for mark, group in (".,", ",."):
        whole, _, places = written.partition(mark)
        plain = group not in whole or GROUPED[group].fullmatch(whole)
        if plain and (places.isdecimal() or not places):
            found[mark] = float(f"{whole.replace(group, '')}.{places}0"), 10.0 ** -len(places)
    return (found[decimal],) if decimal in found else tuple(dict.fromkeys(found.values()))


@lru_cache(maxsize=20_000)
def _value(word: str, language: str) -> tuple[int, bool] | None:
    """With whether it is a cardinal."""
    found = re.fullmatch(r"(\d+)(\D*)", alpha2digit(word, language, threshold=0))
    return (int(found[1]), not found[2]) if found else None


def _words(text: str, language: str | None) -> Iterator[Numeral]:
    for match in ARTICLE.finditer(text):
        value = 0.5 if match["half"] or match["ban"] else 1.5 if match["more"] else 1
        yield Numeral(*match.span(), ((value, min(value, 1)),), sure=bool(match["large"]))
    for spoken in dict.fromkeys(("en", "de", language if language in SPOKEN else "en")):
        run: list[tuple[int, int]] = []
        for match in WORD.finditer(text):
            word = MULTIPLIED.sub("", match[0]).lower()
            if not _value(word, spoken):
                continue
            joined = run and JOINT.fullmatch(text, run[-1][1], match.start())
            if run and (not joined or len(run) == LONGEST_NUMBER):
                yield from _run(text, run, spoken)
                run = []
            run.append((match.start(), match.start() + len(word)))
        yield from _run(text, run, spoken)


def _run(text: str, run: list[tuple[int, int]], language: str) -> Iterator[Numeral]:
    """Number words that follow each other: one number if they can be, else one each."""
    if len(run) > 1 and re.match(LARGE, text[slice(*run[-1])]):
        run = run[:-1]  # read as after digits, so that "two million" is as round as "2 million"
    if len(run) > 1:
        start, end = run[0][0], run[-1][1]
        with suppress(ValueError):
            whole, _, places = text[start:end].lower().partition(" point ")
            digits = "".join(str(text2num(place, language)) for place in places.split())
            value = float(f"{text2num(whole, language)}.{digits}")
            yield Numeral(start, end, ((value, 10.0 ** -len(digits)),))
            return
    for start, end in run:
        word = text[start:end].lower()
        if found := _value(word, language):
            usual = language in ("en", "de") and word not in DOUBTFUL and word not in SCALES
            yield Numeral(start, end, ((found[0], 1),), sure=found[1] and usual)


def _shares(text: str) -> Iterator[Numeral]:
    for match in FRACTION.finditer(text):
        count, ahead = (match["count"] or "a").lower(), before(text, match.start())
        named = (match["part"] or "half").lower()
        if named.endswith("te") and named != "hälfte" and not count.startswith("jede"):
            continue  # "eine dritte Studie"
        top = (_value(count, "en") or _value(count, "de") or (1,))[0]
        placed = SHARE_BEFORE.search(ahead) or SHARE_AFTER.match(text, match.end())
        several = top > 1 and not match[0].endswith(" quarters")  # which may be of a year
        sure = placed or several or count.startswith("jede") or named.endswith("tel")
        share = ((100 * top / PARTS.get(named, 2), 1),)
        if not PERIOD_BEFORE.search(ahead):
            yield Numeral(*match.span(), share, PERCENT, bool(sure), fraction=True)
    for words, (times, certain) in MULTIPLES.items():
        for match in re.finditer(words, text, re.IGNORECASE):
            yield Numeral(*match.span(), ((times, 0.1),), TIMES, certain, fraction=True)


def _chinese(text: str) -> Iterator[Numeral]:
    for match in CHINESE.finditer(text):
        start, end = match.span()
        if match["whole"]:
            whole, (part, step) = _han(match["whole"])[0] or 1, _han(match["part"])
            share = ((100 * part / whole, step * min(1, 100 / whole)),)
            yield Numeral(start, end, share, PERCENT, fraction=whole < 100)
        elif match["tenths"]:
            more = HAN_DIGITS.get(match["more"], 5) if match["more"] else 0
            share = ((10 * HAN_DIGITS[match["tenths"]] + more, 1),)
            yield Numeral(start, end, share, PERCENT, fraction=not more)
        elif match["half"]:
            yield Numeral(start, end, ((50, 1),), PERCENT, match[0] == "一半", fraction=True)
        else:
            if text[end - 1] == "千" and text[end : end + 1] in tuple("克米瓦"):
                end -= 1  # "五千克" is five kilograms
            value, step = _han(text[start:end])
            # "三四个" is three or four, and "十分" is very.
            counted = COUNTED.match(text, end) or re.search(".[百千万亿]", match[0])
            vague = text[:start].endswith(VAGUE) or (end - start == 2 and match[0][1] in HAN_DIGITS)
            sure = bool(counted) and value > 1 and (not vague or match[0][0] == "十")
            yield Numeral(start, end, ((value, step),), sure=sure)


def _han(written: str) -> tuple[float, float]:
    """ "三千五百万", "1亿2000万", "三点五" or "二〇二〇"."""
    digits = "".join(str(HAN_DIGITS.get(character, character)) for character in written)
    total = section = pending = step = 0.0
    for token in re.findall(r"\d+(?:\.\d+)?|\D", digits.replace("点", ".")):
        if token[0].isdecimal():
            pending, step = float(token), 10.0 ** -len(token.partition(".")[2])
            continue
        step = SCALES.get(token, 10)
        if step < 1e4:
            section += (pending or 1) * step
        else:  # "一万亿" multiplies what came before, and "一亿两千万" adds to it
            total = (total * step if total < step else total) + (section + pending) * step
            section = 0
        pending = 0
    return total + section + pending, 1 if step == 10 else step
