"""Words and shapes that say what kind of sentence this is."""

import re

YEAR = re.compile(r"\b(?:1[0-9]|20)\d\ds?\b(?![,.]\d)|\b\w+ century\b|\b\d+ ?(?:BCE?|CE|AD)\b")
FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|half|percent)\b")
NAME = re.compile(r"(?<=[a-z,] )[A-Z][\w'’-]+")
CITATION = re.compile(r"\bet al\b|\b10\.\d{4,9}/|\[\d{4}\] [A-Z]|\b(?:stud(?:y|ies)|research)\b")
PROGRAM = re.compile(r"\b(?:program(?:me)?|policy|bylaw|law|act|code|initiative|zoning)\b", re.I)
ORGANIZATION = re.compile(r"\b(?:Association|Institute|Agency|Council|Organi[sz]ation|Trust)\b")
NOT_A_CLAIM = re.compile(r"\?$|\b(?:should|must|you|your|I)\b|^[a-z]")
