"""Charts, as inline SVG. Lengths are percentages, so that they stretch and text does not."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape

from markupsafe import Markup

from factsite.model.results import RunRecord
from factsite.report.site.summary import PatternSummary
from factsite.report.site.wording import CLAIM_LOOKS, LOOKS, day

_PLOT_TOP, _PLOT_HEIGHT = 20, 130
_FEWEST_COLUMNS = 8


def describe(counts: Mapping[str, int]) -> str:
    parts = [
        f"{counts[v]:,} {look.word.lower()}" for v, look in CLAIM_LOOKS.items() if counts.get(v)
    ]
    return f"{', '.join(parts)} of {sum(counts.values()):,}" if parts else "no claims"


def _stack(counts: Mapping[str, int], scale: float) -> Iterator[tuple[str, float, float]]:
    """Each verdict's colour, offset and length, worst first."""
    offset = 0.0
    for verdict, look in CLAIM_LOOKS.items():
        if length := counts.get(verdict, 0) * scale:
            yield look.tone, offset, length
            offset += length


def meter(counts: Mapping[str, int]) -> Markup:
    """One bar, divided by verdict."""
    bars = "".join(
        f'<rect class="{tone}" x="{offset:.1f}%" width="{length:.1f}%" height="100%"/>'
        for tone, offset, length in _stack(counts, 100 / (sum(counts.values()) or 1))
    )
    label = describe(counts)
    return Markup(f'<svg class="meter" role="img"><title>{label}</title>{bars}</svg>')


def squares(patterns: Iterable[PatternSummary]) -> Markup:
    """A link for each pattern, coloured by its verdict. A template loop would be slow."""
    links = []
    for pattern in patterns:
        word, sign, tone = LOOKS[pattern.state]
        label = f"{escape(pattern.overview.name)}: {word}"
        named = f'title="{label}" aria-label="{label}"'
        links.append(f'<a class="{tone}" href="{pattern.url}" {named}>{sign}</a>')
    return Markup("".join(links))


def trend(builds: Sequence[RunRecord]) -> Markup:
    """A column for each build, divided by verdict."""
    most = max((sum(build.totals.values()) for build in builds), default=0) or 1
    slot, floor = 100 / max(len(builds), _FEWEST_COLUMNS), _PLOT_TOP + _PLOT_HEIGHT
    shapes = [
        f'<text y="{_PLOT_TOP - 7}">{most:,} claims</text>',
        *(f'<line x2="100%" y1="{y}" y2="{y}"/>' for y in (_PLOT_TOP, floor)),
    ]
    for index, build in enumerate(builds):
        bars = "".join(
            f'<rect class="{tone}" x="{(index + 0.1) * slot:.1f}%" width="{slot * 0.8:.1f}%" '
            f'y="{floor - offset - length:.1f}" height="{length:.1f}"/>'
            for tone, offset, length in _stack(build.totals, _PLOT_HEIGHT / most)
        )
        title = escape(f"{day(build.started_at)}: {describe(build.totals)}")
        shapes.append(f"<g><title>{title}</title>{bars}</g>")
    days = dict.fromkeys(day(build.started_at) for build in (*builds[:1], *builds[-1:]))
    shapes.append(f'<text y="{floor + 18}">{escape(" to ".join(days))}</text>')
    return Markup(
        f'<svg class="trend" height="{floor + 24}" role="img" '
        f'aria-label="Claims by verdict after each build">{"".join(shapes)}</svg>'
    )
