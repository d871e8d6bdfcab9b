"""Which language a text is in, and which words are one word."""

import pytest

from moot_knowledge.language.detection import language_of, rough_language
from moot_knowledge.language.words import stems


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Men die younger", "en"),
        ("Promising a non-cash reward raises response", "en"),
        ("data center migration", "en"),
        ("SHOULD WE CLOSE THE DEPOT?", "en"),
        ("12,5 % (2019)", "en"),
        ("Männer sterben früher", "de"),
        ("Wer zahlt?", "de"),
        ("Helfen Masken?", "de"),
        ("Steigen die Mieten?", "de"),
        ("Ist Kubernetes teuer?", "de"),
        ("Mindestlohn kostet Jobs", "de"),
        ("有效吗？", "zh"),
        ("Kubernetes 值得用吗？", "zh"),
        ("Does the 户口 system hold back wages?", "en"),
        ("탄소세는 효과가 있는가?", "ko"),
        ("Работает ли налог?", "ru"),
    ],
)
def test_a_few_words_tell_a_language(text, language):
    assert language_of(text) == language


def test_a_rough_guess_is_not_made_from_a_scrap():
    assert rough_language("Region: Nord") is None
    assert rough_language("Die Mieten sind seit der Reform deutlich gestiegen.") == "de"


def test_words_that_only_start_alike_have_their_own_stems():
    assert len(stems("internet internal international")) == 3
    assert len(stems("price prices pricing priced")) == 1
    assert stems("Zölle Steuern Häuser", "de") == stems("Zoll Steuer Haus", "de")
    assert stems("碳税", "zh") == {"碳税"}
