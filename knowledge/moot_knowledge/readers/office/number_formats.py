"""A workbook's number as its cell shows it: 0.22 may be 22%, and 45720 a day."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import from_excel

# Those of currency are left without a sign, which depends on the reader's computer.
BUILT_IN = {key: code.replace('"$"', "").replace("$", "") for key, code in BUILTIN_FORMATS.items()}
BUILT_IN |= dict.fromkeys((*range(27, 32), 36, *range(50, 55), 57, 58), "y-m-d")  # East Asian
BUILT_IN |= dict.fromkeys(range(32, 36), "h:m")
TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|[eE][-+]|.', re.IGNORECASE | re.DOTALL)
DIGITS = ("0", "#", "?")
EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


class Format:
    """Thousands are not set apart and dates are ISO, so that no language misreads them."""

    def __init__(self, code: str) -> None:
        self._sections: list[list[str]] = [[]]
        for token in TOKEN.findall(code or "General"):
            if token == ";":
                self._sections.append([])
            else:
                self._sections[-1].append(token)
        self._conditional = bool(re.search(r"\[[<>=]", code))
        self.hides_text = len(self._sections) > 3 and not self._sections[3]

    def shown(self, number: float, epoch: datetime) -> str:
        n = 1 if number < 0 else 2 if number == 0 else 0
        tokens = self._sections[n if n < len(self._sections) and not self._conditional else 0]
        codes = "".join(token.casefold() for token in tokens if len(token) == 1)
        if not tokens:
            return ""
        if any(re.fullmatch(r"\[(h+|m+|s+)\]", token, re.IGNORECASE) for token in tokens):
            return _duration(number)
        if set(codes) & set("ymdhs") and not set(codes) & set("#?") and 0 <= number < 2_958_466:
            return _moment(from_excel(number, epoch), codes)
        value = Decimal(f"{number:.15g}") * 100 ** codes.count("%")
        places = [m for m, token in enumerate(tokens) if _is_digit(token)]
        if self._conditional or (not places and not number):
            return _plain(value) + "%" * ("%" in codes)
        if not places:
            return _plain(value) if "@" in codes else _literal(tokens).strip() or _plain(value)
        pattern, after = "".join(tokens[places[0] : places[-1] + 1]), tokens[places[-1] + 1 :]
        if tokens[places[0] - 1 : places[0]] == ["."]:
            pattern = f".{pattern}"
        before, unit = _literal(tokens[: places[0]]), _literal(after)
        if number < 0 and len(self._sections) > 1:  # it has its own way to show the sign
            before, unit = re.sub(r"[-−(]", "", before), re.sub(r"[-−)]", "", unit)
        digits = _plain(abs(value))
        if re.fullmatch(r"[0#?,]*\.?[0#?]*", pattern):
            thousands = len("".join(after)) - len("".join(after).lstrip(","))
            digits = _rounded(abs(value).scaleb(-3 * thousands), pattern)
        sign = "-" if number < 0 and digits.strip("0.") else ""
        before = before.lstrip() if before.strip().isalpha() else before.strip()
        return f"{sign}{before}{digits}{unit}".strip()


def _is_digit(token: str) -> bool:
    return token in DIGITS or token.casefold() == "general"


def _literal(tokens: list[str]) -> str:
    def text(token: str) -> str:
        if currency := re.match(r"\[\$([^-\]]*)", token):
            return currency[1]
        return "" if token[0] in "[_*,." else token.strip('"').removeprefix("\\")

    return "".join(map(text, tokens))


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}" if abs(value.adjusted()) < 16 else f"{float(value):.15g}"


def _rounded(value: Decimal, pattern: str) -> str:
    whole, _, decimals = pattern.partition(".")
    rounded = EXACT.quantize(value, Decimal(1).scaleb(-len(decimals[:30])))
    left, _, right = f"{rounded:f}".partition(".")
    right = right.rstrip("0").ljust(decimals.count("0"), "0")
    return left.zfill(whole.count("0")) + (right and f".{right}")


def _moment(moment: datetime | time | timedelta | None, codes: str) -> str:
    clock = "%H:%M:%S" if "s" in codes else "%H:%M" if "h" in codes else ""
    day = "%Y-%m-%d" if "d" in codes else "%Y-%m" if "m" in codes and not clock else ""
    if "y" in codes:
        day = day or "%Y"
    if isinstance(moment, datetime):
        return moment.strftime(day if day and moment.time() == time() else f"{day} {clock}").strip()
    return moment.strftime(clock or "%H:%M") if isinstance(moment, time) else ""


def _duration(days: float) -> str:
    minutes, seconds = divmod(round(abs(days) * 86400), 60)
    return f"{'-' * (days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
