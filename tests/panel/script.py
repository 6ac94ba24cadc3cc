"""An invented article, invented papers on it, and a stand-in for the model that weighs them."""

import re

from tests.fakes.anthropic_model import sentences
from tests.fakes.scholarly import Paper

SUBJECT = "Mara Voss"
CLAIM = "Street trees reduce summer heat"
ARTICLE = f"""\
# The mayor's trees

Mayor {SUBJECT} wants to plant the town. {CLAIM}, she says, and studies agree.

The council should pay for every tree.
"""
FINDINGS = {
    "supports": "Street trees reduce summer heat in every town measured.",
    "refutes": "Street trees never reduce summer heat at night.",
    "neutral": "Whether street trees reduce summer heat cannot be told from these data.",
}
_AUTHORS = ["Ada Okafor", "Kim Lind", "Jun Sato", "Pat Novak", "Eve Moss", "Ian Reyes"]
_PLACES = ["harbour", "valley", "desert", "mountain", "island", "river"]


def paper(number, direction="supports", **fields):
    defaults = {
        "title": f"Canopy and temperature in {_PLACES[number]} towns",
        "authors": (_AUTHORS[number],),
        "year": 2015 + number,
        "venue": "Journal of Urban Climate",
        "doi": f"10.5555/canopy.{number}",
        "abstract": f"We compared forty streets. {FINDINGS[direction]}",
    }
    return Paper(**defaults | fields)


def papers(*directions):
    return [paper(number, direction) for number, direction in enumerate(directions)]


def role(name, methodologist=False):
    return {
        "specialism": name,
        "search_focus": "streets",
        "key_databases": ["OpenAlex"],
        "look_for": "field measurements",
        "why_needed": "To weigh the measurements.",
        "is_methodologist": methodologist,
    }


def found(quote, kind="causal", **fields):
    return {
        "quote": quote,
        "statement": quote,
        "kind": kind,
        "speaker": "",
        "speaker_role": "author",
        "cites_studies": False,
        "search_terms": "street trees summer heat",
        "values_involved": [],
        "research_can_inform": [],
    } | fields


class Model:
    """Change an attribute to make it misbehave."""

    def __init__(self):
        self.subjects = [{"name": SUBJECT, "role": "the mayor"}]
        self.claims = [
            found(CLAIM, speaker="Mayor Voss", speaker_role="cited_expert", cites_studies=True),
            found(
                "The council should pay for every tree",
                "values",
                values_involved=["fairness"],
                research_can_inform=["what a tree costs"],
            ),
        ]
        self.roles = [role("urban climatologist"), role("forester"), role("statistician", True)]
        self.review = lambda answer: answer
        self.synthesis = {}

    def answer(self, call):
        fields = call.schema["properties"]
        if "subjects" in fields:
            return {"subjects": self.subjects}
        if "panel_claims" in fields:
            [paragraph] = call.tagged("paragraph")
            return {"panel_claims": [c for c in self.claims if c["quote"][:12] in paragraph]}
        if "roles" in fields:
            return {"roles": self.roles}
        return self.review(_review(call)) if "sources" in fields else self._synthesis(call)

    def _synthesis(self, call):
        return {
            "level": re.search(r"Levels offered: (\w+)", call.prompt)[1],
            "summary": "The studies were weighed.",
            "case_for": "Shade keeps paving cool.",
            "case_against": "Crowns trap warm air.",
            "reasons": ["They measure at different hours."],
            "caveats": ["Most towns were small."],
        } | self.synthesis


def _direction(sentence):
    return "neutral" if "cannot" in sentence else "refutes" if "never" in sentence else "supports"


def _review(call):
    [claim] = call.tagged("claim")
    cited = [
        {
            "passage": number,
            "quote": sentence,
            "key_finding": "It measured the effect.",
            "study_type": "peer-reviewed",
            "direction": _direction(sentence),
        }
        for number, passage in enumerate(call.tagged("passage"), 1)
        for sentence in sentences(passage.rpartition("\n")[2])
        if " ".join(claim.split()[-3:]) in sentence
    ]
    directions = {source["direction"] for source in cited}
    verdicts = {"supports": "supported", "refutes": "refuted", "neutral": "inconclusive"}
    return {
        "sources": cited,
        "verdict": verdicts[directions.pop()] if len(directions) == 1 else "mixed",
        "confidence": "high",
        "explanation": "The measurements speak to it.",
        "methodological_concerns": ["Few streets were chosen at random."],
        "limitations": [],
    }
