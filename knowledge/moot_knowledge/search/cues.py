"""The word lists that order a search's candidates. None drops a sentence or says what it means.

`benchmarks/retrieval.py` and `benchmarks/shortlist.py` measure what they add.
"""

import re

from moot_knowledge.language.words import cue

# "We asked whether X" is as near to X as a sentence gets, and says nothing about it.
ASKS = cue(
    r"whether|unknown|unclear|aim(?:s|ed)?|objectives?|investigat\w+|examine\w*|hypothesi\w+"
    r"|to (?:determine|assess|evaluate|test|compare)|poorly understood|little is known"
)
QUANTITY = re.compile(
    r"[$€£]\s?\d|\d\s?(?:%|per ?cent|percentage|million|billion|thousand|tonnes?|tons?|times)"
    r"|\b(?:per ?cent|doubled|halved|tripled|(?:two|three|four|five|ten) times)\b|\d,\d{3}|\d\.\d"
    r"|\b(?:from|to|by) (?!(?:1[6-9]|2[01])\d\d\b)\d",
    re.IGNORECASE,
)
# Headings: over a document's own results, over its digest of them, and over what leads up to them.
RESULTS = cue(r"results?|findings?|conclusions?|Ergebnis(?:se)?|Fazit", "结果|结论")
DIGEST = cue(r"abstract|summary|Zusammenfassung", "摘要")
LEAD_UP = cue(
    r"background|introduction|methods?|objectives?|Hintergrund|Einleitung|Methoden?",
    "背景|引言|方法",
)
CITATION = re.compile(r"\[\d[\d,–\- ]*\]|\bet al\b|\([A-Z][^()]*, (?:19|20)\d\d\)")
COMPARISON = cue(
    r"than|compared?|versus|vs|respectively|while|significant\w*|differ\w+|effects?|no|not|nor"
    r"|(?:in|de)creased|reduced|improved|rose|fell|higher|lower"
)
AHEAD = cue(r"will|would|could|may|might|should|must|if|expect\w*")
# A source's second thoughts.
CORRECTS = cue(
    r"corrections?|corrected|errat(?:um|a)|corrigendum|retract\w+|mistaken\w*|wrongly|misstated"
    r"|Korrektur|Berichtigung",
    "更正|勘误",
)
CONCEDES = cue(
    r"however|but|although|though|yet|coincid\w+|at the same time|in the same \w+|meanwhile"
    r"|jedoch|allerdings|aber|zugleich|gleichzeitig",
    "但|然而|不过|同时",
)
