"""Code's proof of a sentence against what it cites. The quotes are invented."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moot_graph.quote import Quote
from moot_knowledge.proof.sentence import faults


def quote(text, **about):
    fixed = {"id": "d:0", "start": 0, "end": len(text), "document": "a.md", "version": "v"}
    return Quote(text=text, **fixed, **{"title": "Notes"} | about)


def named(found):
    return [fault.split('"')[1] for fault in found]


# A quote, sentences that are faithful to it, and others with what is wrong in each.
CASES = [
    (
        "In 2030, 9 out of every 10 tenants get $338 extra per year, 4 years before 17 owners do.",
        ["In 2030, 90% of tenants get about $6.50 a week."],
        {"Tenants get $338 a month.": "$338", "Only 70% of tenants do.": "70%"},
    ),
    (
        "Coast; Vaccinated (N = 481): 200 (41.6); Others (N = 534): 234 (43.9)",
        ["On the coast lived 42% of the vaccinated and 43.9% of the others."],
        {"On the coast lived 34.9% of the others.": "34.9%"},
    ),
    (
        "Outcome: Passed the exam; RD: 0.019; 95% CI: −0.03 – 0.07",
        ["Tutoring added 1.9 percentage points (−3 to 7 points)."],
        {"Tutoring added 19 percentage points.": "19 percentage points"},
    ),
    (
        "Of the 58 pumps fitted, 34 passed all three checks and 10.7% leaked.",
        ["Only 34 of 58 pumps (59%) passed all three.", "About one pump in ten leaked."],
        {"Only 34 of 58 pumps (69%) passed.": "69%", "In all, 11.0% leaked.": "11.0%"},
    ),
    (
        "Fares are frozen from 1 July 2000 until 1 January 2005.",
        ["Fares were frozen for four and a half years, from July 2000 to January 2005."],
        {"The freeze ran seven years, from July 2000 to January 2005.": "seven years"},
    ),
    (
        "Lindqvist et al. counted 7.5 storms/month (t = 6 mos).",
        ["Lindqvist and others counted 7.5 storms a month for six months."],
        {
            "Okafor and others counted storms.": "Okafor",
            "There were 7.5 storms a week.": "7.5",
            "They counted for six weeks.": "six weeks",
        },
    ),
    (
        "Wells emitted 188 MMTCO 2 e, and those above 25,000 MTCO2e must report.",
        ["Wells emitted 188 million metric tons.", "Those above 25,000 metric tons must report."],
        {"Wells emitted 188 metric tons.": "188 metric tons", "It is 25,000 kg.": "25,000 kg"},
    ),
    (
        "Kilns gave off 4 MtCO2 and each dryer 90 kgCO2e.",
        ["Kilns gave off 4 million tonnes, and a dryer 90 kilograms."],
        {"Kilns gave off 4 tonnes.": "4 tonnes", "A dryer gave off 90 g.": "90 g"},
    ),
    (
        "Sector: Farms; MMTCO2e: 61",
        ["Farms emit 61 million metric tons."],
        {"Farms emit 61 billion metric tons.": "61 billion metric tons"},
    ),
    (
        "A change of the rules needs a two–thirds vote.",
        ["It needs two-thirds of the votes.", "It needs a two thirds majority."],
        {"It needs a three-quarters majority.": "three-quarters"},
    ),
    (
        "Of the tenants, 66% agreed.",
        ["Two-thirds agreed.", "Zwei Drittel stimmten zu."],
        {"Two-fifths agreed.": "Two-fifths"},
    ),
    (
        "The depot cost $5m to build.",
        ["Building the depot cost 5 million dollars.", "It cost US$5,000,000.", "耗资500万美元。"],
        {
            "It cost €5m.": "€5m",
            "It cost $5bn.": "$5bn",
            "It cost $5.": "$5",
            "耗资500万元。": "500万元",
        },
    ),
    (
        "Patients took 5 mg of the drug for two weeks.",
        [
            "The dose was 0.005 g for 14 days.",
            "Sie nahmen 14 Tage lang fünf Milligramm.",
            "剂量为5毫克。",
        ],
        {
            "They took 5 g.": "5 g",
            "They took it for two months.": "two months",
            "剂量为5克。": "5克",
        },
    ),
    (
        "Growth in output was -3% over the period.",
        ["Output fell by 3%.", "The fall was 3%.", "Growth was −3 per cent.", "产出下降了3%。"],
        {"Growth was 3%.": "3%", "Output changed by +3%.": "3%", "Das Wachstum betrug 3 %.": "3 %"},
    ),
    ("The margin was 4% in the spring.", [], {"The margin was -4%.": "-4%"}),
    ("Exports fell by 4% in the spring.", ["The change in exports was -4%."], {}),
    (
        "Turnout rose by 5% in the district.",
        ["Turnout was five per cent higher.", "Turnout fell by 5%.", "投票率上升了百分之五。"],
        {
            "Turnout rose by 5 percentage points.": "5 percentage points",
            "Die Beteiligung stieg um 5 Prozentpunkte.": "5 Prozentpunkte",
            "投票率上升了5个百分点。": "5个百分点",
        },
    ),
    (
        "Uptake rose from 24.7% to 31.6% among 1,015 patients.",
        [
            "Among about 1,000 patients, uptake rose 6.9 percentage points.",
            "Uptake rose by 28%, from a quarter to nearly a third.",
            "Uptake rose 7 points, to 32%.",
            "Bei 1.015 Patienten stieg die Quote von 24,7 % auf 31,6 %.",
            "Even then 68.4% did not take it up.",
        ],
        {
            "Uptake rose to 36.1%.": "36.1%",
            "Uptake doubled.": "doubled",
            "Of 1,105, few did.": "1,105",
        },
    ),
    (
        "In all, 345/2973 responded (odds ratio 1.10, 95% CI 0.87-1.38, P=.42).",
        ["11.6% responded (OR 1.1, 95% CI 0.87 to 1.38; p = 0.42) [2].", "About one in nine did."],
        {"The interval was 0.87–1.83.": "1.83", "It was significant (P=.04).": ".04"},
    ),
    (
        "The hazard ratio for stroke was 0.75 (p = 0.003).",
        ["The risk of stroke was 25% lower (p < 0.01).", "It cut strokes by a quarter."],
        {"The risk was 35% lower.": "35%", "Strokes were halved.": "halved"},
    ),
    (
        "One fifth of the 4,000 bearings failed within 500 hours.",
        ["20% of the bearings failed.", "800 bearings failed.", "Jedes fünfte Lager fiel aus."],
        {"A third of the bearings failed.": "A third", "They failed in 500 days.": "500 days"},
    ),
    (
        "Households will pay $9.90 a week more.",
        ["Households will pay about $10 a week.", "That is about $515 a year."],
        {"Households will pay $9.90 a month.": "$9.90"},
    ),
    (
        "The scheme made 1.6 million loans of $5-10 thousand between 1997 and 2024.",
        ["It made 1,600,000 loans over 27 years.", "Loans were $5,000 to $10,000, from the 1990s."],
        {"It made 1.6 billion loans.": "1.6 billion", "It ran until 2025.": "2025"},
    ),
    (
        "Emissions fell in 2012-13.",
        ["They fell in 2013.", "They fell in 2012–2013."],
        {"In 2014.": "2014"},
    ),
    (
        "Twenty-five schools enrolled three hundred and twelve pupils.",
        [
            "25 schools enrolled 312 pupils.",
            "One of them is a third party, in a double-blind test.",
        ],
        {"Twenty-six schools took part.": "Twenty-six", "Four schools took part.": "Four"},
    ),
    (
        "On February 20, 2026, the court struck down the order.",
        [
            "It fell on 20 February 2026.",
            "Das Urteil erging am 20.02.2026.",
            "法院于2026年2月20日裁决。",
        ],
        {
            "It fell on 21 February 2026.": "21 February 2026",
            "It fell in March.": "March",
            "Das Urteil erging im Februar 2025.": "Februar 2025",
        },
    ),
    (
        "Die Sanierung kostete 5 Mio. € und sparte 1.234,5 Tonnen Kohle in Hamburg.",
        [
            "The refit cost €5 million and saved 1,234.5 tonnes of coal.",
            "Die Kosten lagen bei fünf Millionen Euro, die Ersparnis bei rund 1.200 t.",
            "翻新花费500万欧元。",
        ],
        {
            "Die Sanierung kostete 5 Mrd. €.": "5 Mrd. €",
            "Die Sanierung sparte 1.234,5 kg Kohle.": "1.234,5 kg",
            "Die Sanierung in Bremen sparte viel Kohle.": "Bremen",
            "Laut Dr. Weber sparte die Sanierung viel Kohle.": "Weber",
        },
    ),
    (
        "试点使北京市的成本下降了三成，节省５００万元，涉及1亿2000万人。",
        [
            "成本下降30%，节省五百万元。",
            "Costs fell 30%, saving 5 million yuan.",
            "涉及1.2亿人，十分有效。",
        ],
        {"成本下降了四成。": "四成", "节省500亿元。": "500亿元", "在杭州市，成本下降。": "杭州"},
    ),
    (
        "Clinics in the Netherlands, Australia and the United States joined the trial.",
        [
            "Dutch, Australian and U.S. clinics joined.",
            "US clinics joined, as did American patients.",
            "Niederländische und australische Kliniken nahmen an der Studie teil.",
            "荷兰和美国的诊所参加了试验，发展中国家没有。",
        ],
        {
            "Danish clinics joined the trial.": "Danish",
            "Clinics in Austria joined the trial.": "Austria",
            "Auch französische Kliniken nahmen an der Studie teil.": "französische",
            "日本的诊所参加了试验。": "日本",
        },
    ),
    ("The trial ran in North Carolina.", ["It was a US trial."], {"It was a UK trial.": "UK"}),
    (
        "The Environmental Protection Agency and the WHO asked Müller to measure IL-6 in Leeds.",
        [
            "The EPA asked Professor Mueller to measure IL-6.",
            "Measurements were requested by the World Health Organization.",
        ],
        {
            "The OECD asked for the measurements.": "OECD",
            "The agency asked Schmidt to measure it.": "Schmidt",
            "It was measured in Bristol.": "Bristol",
            "So it was in Wales.": "Wales",
            "Litter also fell in Wales.": "Wales",
            "They were to measure IL-8.": "IL-8",
        },
    ),
    (
        "Das Statistische Bundesamt meldet für München höhere Mieten.",
        ["The Federal Statistical Office reports higher rents in Munich."],
        {},
    ),
]


@pytest.mark.parametrize(("said", "text"), [(q, t) for q, right, _ in CASES for t in right])
def test_a_faithful_sentence_passes(said, text):
    assert faults(text, [quote(said)]) == []


@pytest.mark.parametrize(
    ("said", "text", "wrong"), [(q, *pair) for q, _, wrong in CASES for pair in wrong.items()]
)
def test_a_changed_figure_date_or_name_is_named(said, text, wrong):
    assert named(faults(text, [quote(said)])) == [wrong]


@pytest.mark.parametrize(
    ("header", "row", "right", "wrong"),
    [
        ("Table 2. Cost (€ million)", "Bridge: 12.5", "It cost €12.5m.", "It cost $12.5m."),
        ("Sales, in thousands of dollars", "North: 340", "They were $340,000.", "They were £340k."),
        ("Arm | Dose (mg)", "Low | 5", "The low dose was 5 mg.", "The low dose was 5 g."),
        ("Arm | Replied, n (%)", "Post | 45 (61)", "61% replied by post.", "16% replied by post."),
        ("Umsatz in Mio. EUR", "Nord: 1.234,5", "Sales were €1.2bn.", "Sales were €1.2m."),
        ("单位：万元", "华东：500", "华东为500万元。", "华东为500亿元。"),
    ],
)
def test_a_header_gives_its_rows_their_unit(header, row, right, wrong):
    cited = [quote(row, context=header)]
    assert faults(right, cited) == []
    assert len(faults(wrong, cited)) == 1


def test_a_row_cites_its_caption():
    text = "Norway's bridge cost €12.5m in 2019."
    caption = "Works in Norway, 2019 (€ million)"

    assert faults(text, [quote("Bridge: 12.5", caption=caption)]) == []
    assert len(faults(text, [quote("Bridge: 12.5")])) == 3


def test_metadata_the_question_and_counts_may_be_drawn_on():
    cited = [quote("Waits fell last year.", speaker="Ada Okafor", date="2021-03-04", title="Kenya")]
    text = "In March 2021, Minister Okafor said that three Kenyan Medicare waits fell in 2020."

    assert faults(text, cited, known="Does Medicare work?", counts=[3]) == []
    assert named(faults(text, cited)) == ["three", "Medicare"]
    assert named(faults("Waits fell by 3%.", cited, counts=[3])) == ["3%"]


def test_figures_add_up_across_quotes():
    cited = [quote(f"We surveyed {n} nurses.") for n in ("8,477", "3,966", "771")]

    assert faults("The surveys reached 13,214 nurses.", cited) == []
    assert named(faults("The surveys reached 13,412 nurses.", cited)) == ["13,412"]


def test_a_fault_shows_the_figure_that_the_source_has():
    assert faults("They took 5 g.", [quote("They took 5 mg.")]) == [
        'the figure "5 g" is not in what it cites, which has "5 mg"'
    ]


def test_a_wrong_figure_seldom_follows_by_chance_from_many():
    draw = random.Random(1)
    arms = [(draw.randint(40, 400), draw.randint(500, 900)) for _ in range(8)]
    cited = [quote("; ".join(f"{a} of {b} replied ({100 * a / b:.1f}%)" for a, b in arms))]
    guesses = [f"{n / 10}%" for n in range(10, 990, 7)] + [
        f"{n} people" for n in range(21, 1800, 13)
    ]

    passed = [guess for guess in guesses if not faults(f"It reached {guess}.", cited)]

    assert len(passed) < 0.04 * len(guesses)


PIECES = [
    *"0159.,-%$€ ()/:万成十两点年月",
    "000",
    " million",
    "May ",
    "one ",
    "half ",
    "Mio.",
    "US",
    "m",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_proves_itself(text):
    assert faults(text, [quote(text)]) == []
