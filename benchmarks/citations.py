"""Cite real Crossref records, rightly and wrongly, and count what the citation check makes of it.

    python benchmarks/citations.py REFERENCES.jsonl [--part tuning|held-out] [--show]

The records are the search results in an `eval references` file that are not the work its row
cites. Each is written into a sentence or a reference entry, read back by the recogniser, and
matched against the results that it came with.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec.structs import replace

from factsite.model.citations.matching import best_match
from factsite.model.citations.recognise import assertion, find_references
from factsite.model.citations.reference import Form, Work
from factsite.model.citations.titles import Likeness, is_notice, likeness
from factsite.sources.scholarly.crossref import Item, read_item

STYLES = (
    "{short} ({year}), in the {venue}, studied {topic}.",
    "Much is known about {topic} ({short}, {year}, {venue}).",
    "A {year} study by {short} in *{venue}* examined {topic}.",
    'In "{title}" ({year}), published in *{venue}*, {short} described it.',
    "{short} ({year}), “{title}”, *{venue}*, go further.",
    "{short} ({year}) examined {topic} (doi:{doi}).",
    "{apa} ({year}). {title}. *{venue}*, 12(3), 45–67.",
    "{vancouver}. {title}. {venue}. {year};12(3):45-67.",
    '{full}, "{title}," *{venue}* 12 ({year}): 45. https://doi.org/{doi}',
)
Names = list[tuple[str, str]]  # given, family


def records(path: Path, part: str) -> Iterator[tuple[Work, Names, list[Work]]]:
    seen = set()
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        items = msgspec.convert(row["crossref"], list[Item], strict=False)
        results = [read_item(item) for item in items]
        for item, work in zip(items, results, strict=True):
            names = [(author.given or "", author.family or "") for author in item.author or []]
            is_article = work.form is Form.ARTICLE and not is_notice(work.title)
            complete = work.title and work.venue and work.year and names and all(map(all, names))
            is_other = likeness(row["reference"]["title"], work.title) is Likeness.DIFFERENT
            in_part = crc32(work.doi.encode()) % 2 == (part == "held-out")
            if is_article and complete and is_other and in_part and work.doi not in seen:
                seen.add(work.doi)
                yield work, names, results


def cite(style: str, work: Work, names: Names) -> str:
    families = [family.title() if family.isupper() else family for _, family in names]
    initials = [[word[0].upper() for word in re.findall(r"[^\W\d]+", given)] for given, _ in names]
    people = list(zip(families, initials, strict=True))
    return style.format(
        short=f"{families[0]} et al." if len(names) > 2 else " and ".join(families),
        apa=", ".join(f"{family}, {'. '.join(letters)}." for family, letters in people),
        vancouver=", ".join(f"{family} {''.join(letters)}" for family, letters in people),
        full=", ".join(f"{'. '.join(letters)}. {family}" for family, letters in people),
        year=work.year,
        venue=work.venue,
        doi=work.doi,
        title=work.title.rstrip("."),
        topic=" ".join(re.findall(r"[^\W\d]+", work.title.lower())[:8]),
    )


def outcome(text: str, results: list[Work]) -> str:
    references = find_references(text)
    if not references:
        return "not recognised"
    matches = [best_match(reference, results, assertion(text)) for reference in references]
    if not all(matches):
        return "not found"
    return "miscited" if any(match and match.differences for match in matches) else "found"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--part", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--show", action="store_true", help="print each mistake")
    arguments = parser.parse_args()
    chance = random.Random(1)
    counts: dict[str, Counter[str]] = {}
    for work, names, results in records(arguments.file, arguments.part):
        earlier = replace(work, years=(min(work.years) - chance.randint(1, 5),))
        versions = {
            "correct": (work, names, "found"),
            "wrong year": (earlier, names, "miscited"),
            "wrong venue": (replace(work, venues=("Journal of Fountains",)), names, "miscited"),
            "wrong author": (work, [("Tom", "Quill"), *names[1:]], "miscited"),
        }
        for version, (cited, people, expected) in versions.items():
            for style in STYLES:
                if version == "wrong venue" and "{venue}" not in style:
                    continue
                text = cite(style, cited, people)
                result = outcome(text, results)
                counts.setdefault(version, Counter())[result] += 1
                if arguments.show and result != expected:
                    print(f"{version}, {result}: {text}\n  {[*map(str, find_references(text))]}")
    for version, results_of in counts.items():
        shares = ", ".join(f"{result} {count}" for result, count in results_of.most_common())
        print(f"{version} ({results_of.total()}): {shares}")


if __name__ == "__main__":
    main()
