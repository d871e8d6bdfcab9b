"""Tells a text's language by its script and its commonest words. A question is enough."""

import re
from collections import Counter

SAMPLE_CHARACTERS = 4000
NAMES = {
    "en": "English",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "nl": "Dutch",
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
    "ru": "Russian",
    "el": "Greek",
    "ar": "Arabic",
    "he": "Hebrew",
    "hi": "Hindi",
    "th": "Thai",
}
HAN = "\u3400-\u9fff"
KANA = re.compile("[\u3040-\u30ff]")
UNSPACED = re.compile(f"[{HAN}\u3000-\u30ff\uff00-\uffef]")
# One match is about one word, so that scripts can be weighed against each other.
SCRIPTS = {
    "zh": re.compile(f"[{HAN}\u3040-\u30ff]"),
    "ko": re.compile("[\uac00-\ud7af]{1,3}"),
    "ru": re.compile("[\u0400-\u04ff]+"),
    "el": re.compile("[\u0370-\u03ff]{3,}"),  # one or two letters are a symbol
    "ar": re.compile("[\u0600-\u06ff]+"),
    "he": re.compile("[\u0590-\u05ff]+"),
    "hi": re.compile("[\u0900-\u097f]+"),
    "th": re.compile("[\u0e00-\u0e7f]{1,5}"),
}
LATIN = re.compile("[A-Za-zÀ-ÖØ-öø-ÿ]+")
COMMON = {
    "en": """the of and to in is are was were that for with on as by at from it this be has have
        had not or an a we should does do did will would can than which what how why who more
        their its they been no after also but into may about only yet per when if there these
        those you up out""",
    "de": """der die das und ist sind nicht ein eine einen einem einer eines den dem des zu zum
        zur mit von vom für auf im in sich auch es wir sie soll sollte sollten sollen wird werden
        wurde wurden hat haben kann können dass oder bei nach aus über um durch mehr als wie was
        warum welche gibt kein keine an am war will muss müssen sehr nur noch gegen ob""",
    "fr": """le la les des du de un une et est sont que qui pour dans pas sur au aux avec ce cette
        il elle nous faut doit devrait plus par en a on ne""",
    "es": """el la los las de del un una y es son que para en no por con se su al como más debe
        debería este esta a lo""",
    "it": """il lo la gli le di del della dei un una e è sono che per in non con si più deve
        dovrebbe questo a al nel""",
    "pt": """o a os as de do da dos das um uma e é são que para em não por com se mais deve no na
        ao""",
    "nl": """de het een en van is zijn dat die niet voor op met in te moet wordt worden ook aan
        om bij naar heeft er""",
}
WORDS = {language: frozenset(words.split()) for language, words in COMMON.items()}
GERMAN_SPELLING = re.compile(r"[äöüß]|\w{4}(?:ung|ungen|keit|heit|schaft|lich|isch)(?:e[nrsm]?)?$")


def language_of(text: str, default: str = "en") -> str:
    """An ISO 639-1 code from `NAMES`, or `default` where nothing speaks for another."""
    sample = text[:SAMPLE_CHARACTERS]
    words = LATIN.findall(sample)
    if not sample.isascii():
        scripts = {language: len(script.findall(sample)) for language, script in SCRIPTS.items()}
        first = max(scripts, key=scripts.__getitem__)
        if scripts[first] > len(words):
            japanese = first == "zh" and len(KANA.findall(sample)) > scripts[first] / 10
            return "ja" if japanese else first
    # A capital inside a sentence marks a name ("Los Angeles"), which tells nothing.
    used = Counter(
        w.lower() for n, w in enumerate(words) if w.islower() or (n == 0 and w.istitle())
    )
    scores: dict[str, float] = {
        language: sum(used[word] for word in common & used.keys())
        for language, common in WORDS.items()
    }
    if scores["de"] or not any(scores.values()):
        scores["de"] += sum(bool(GERMAN_SPELLING.search(word)) for word in set(words)) / 2
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > scores.get(default, 0) else default


def joint(above: str, below: str) -> str:
    """What goes between two wrapped lines: Chinese and Japanese put no space between words."""
    return "" if UNSPACED.match(above[-1:]) and UNSPACED.match(below[:1]) else " "
