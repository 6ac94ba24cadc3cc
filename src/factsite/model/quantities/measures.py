"""What a figure measures, where a common word says so: deaths are not injuries."""

from factsite.model.words import terms

Around = dict[str, float]  # the terms around a figure, by how closely each is tied to it

# Measures in one group are easily taken for each other. The words of each measure mean the same.
_GROUPS = (
    (
        "deaths died killed fatalities",
        "injuries injured wounded hurt",
        "hospitalised hospitalized hospitalisations hospitalizations admissions",
        "cases infections infected",
        "recoveries recovered",
        "evacuated evacuees displaced",
    ),
    ("height tall", "length", "width wide", "depth deep", "thickness thick", "diameter"),
    ("cost costs budget", "revenue revenues turnover grossed", "profit profits", "debt"),
    ("unemployment jobless", "inflation", "poverty", "vacancy", "turnout"),
    ("imports imported", "exports exported"),
    ("students pupils", "teachers", "employees staff", "visitors"),
)
_MEASURES = {
    term: (group, measure)
    for group, measures in enumerate(_GROUPS)
    for measure, words in enumerate(measures)
    for term in terms(words)
}
TIED = 0.3  # the least weight at which a word describes a figure


def are_unlike(one: Around, other: Around) -> bool:
    """Whether the words around two figures name different measures of one group."""
    mine, theirs = (
        {_MEASURES[term] for term, weight in around.items() if weight >= TIED and term in _MEASURES}
        for around in (one, other)
    )
    return not mine & theirs and bool({g for g, _ in mine} & {g for g, _ in theirs})
