"""Words a statement's opposite, which is what a sentence that refutes it sounds like."""

import re

PAIRS = re.findall(
    r"([\w-]+)/([\w-]+)",
    """increase/decrease increases/decreases increased/decreased increasing/decreasing
    raise/reduce raises/reduces raised/reduced raising/reducing rise/fall rises/falls rising/falling
    rose/fell risen/fallen grow/shrink grows/shrinks growing/shrinking grew/shrank gain/lose
    gains/loses gained/lost gaining/losing higher/lower high/low more/less most/least larger/smaller
    large/small stronger/weaker strong/weak faster/slower longer/shorter better/worse good/bad
    improve/worsen improves/worsens improved/worsened help/harm helps/harms helped/harmed
    create/destroy creates/destroys created/destroyed promotes/inhibits causes/prevents
    positive/negative positively/negatively effective/ineffective cheap/expensive safe/dangerous
    success/failure warmer/cooler warmed/cooled
    steigt/sinkt steigen/sinken stieg/sank erhöht/senkt erhöhen/senken mehr/weniger höher/niedriger
    besser/schlechter nützt/schadet 增加/减少 上升/下降 提高/降低 改善/恶化 有利/有害""",
)
OPPOSITE = {one: other for pair in PAIRS for one, other in (pair, pair[::-1])}
# Chinese has no spaces, so only Latin letters can continue a word.
DIRECTION = re.compile(rf"(?<![a-zäöüß])(?:{'|'.join(OPPOSITE)})(?![a-zäöüß])")
NEGATION = re.compile(
    r"\b(?:(?P<can>can)(?:not|['’]t)|(?P<will>won['’]t)|not(?! only)|no|never)\b"
    r"|\b(?:nicht|nie|keine?[mnrs]?)\b|n['’]t\b|没有|并不|不(?=[会能是])",
    re.IGNORECASE,
)
AUXILIARY = re.compile(r"\b(?:is|are|was|were|has|have|will|can|does|do|did|should)\b", re.I)


def opposite(statement: str) -> str:
    """One edit, since two would cancel. It is for an embedder, so grammar matters little."""
    if found := NEGATION.search(statement):
        edit = found.lastgroup or ""  # what is left of "cannot" and "won't"
    elif found := DIRECTION.search(statement.lower()):
        statement, edit = statement.lower(), OPPOSITE[found[0]]
    elif found := AUXILIARY.search(statement):
        edit = f"{found[0]} not"
    else:
        return f"It is not true that {statement}"
    return " ".join(f"{statement[: found.start()]}{edit}{statement[found.end() :]}".split())
