"""The second step: the perspectives from which a text's claims are researched."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factsite.checks.panel import prompts
from factsite.checks.panel.grounding import Grounds
from factsite.checks.run import Run
from factsite.engines.claude.markup import inert, tagged
from factsite.model.document import Document
from factsite.model.hashing import digest
from factsite.model.panel.report import PanelClaim, Role
from factsite.model.panel.subjects import names

FEWEST, MOST = 3, 5
_ANY_STUDIES = "reviews and studies in its field"
_ANY_FIELD = "To weigh the claims by the research in its field."
_METHODS = re.compile(r"(?i)methodolog|statistician|econometrician")
_PERSON = re.compile(
    r"\b(?:Dr|Prof|Professor|Mr|Ms|Mrs|PhD|University|Institute)\b|^[A-Z]\S+ [A-Z][^,(]*[,(]"
    r"|(?i:\b(?:politician|advocate|activist|lobbyist|spokes\w+)\b)"
)
_SPECIALIST = re.compile(r"(?i)(?:ist|ian|er|or|scholar|expert|analyst|architect|ics|ogy)\b")

METHODOLOGIST = Role(
    type="research methodologist",
    search_focus="bias replication",
    look_for="critiques of study design, and failed replications",
    why_needed="To judge whether the studies can show what is claimed of them.",
    is_methodologist=True,
)
_GENERALISTS = (
    Role(
        type="systematic reviewer",
        search_focus="systematic review",
        look_for="systematic reviews and meta-analyses",
        why_needed="To find where the whole body of research stands.",
    ),
    Role(
        type="reviewer of contrary evidence",
        search_focus="null results",
        look_for="studies that found no effect, or the opposite one",
        why_needed="To find what the text leaves out.",
    ),
    METHODOLOGIST,
)


class _Team(Struct):
    statements: list[str]  # the claims that it was chosen for
    roles: list[Role]


def choose_roles(
    run: Run, document: Document, claims: Sequence[PanelClaim], subjects: Sequence[str], use: str
) -> tuple[Role, ...]:
    """Raises Outage. The team stays while most of its claims do, so an edit costs little."""
    model = run.settings.claude.extract_model
    statements = sorted({claim.claim for claim in claims})
    key = digest("panel team", use, document.id, model, prompts.ROLES)
    team = run.store.steps.get(key, _Team, not_before=run.runtime.not_before)
    if team is None or len({*team.statements} & {*statements}) * 2 < len(team.statements):
        listed = (
            tagged("claim", inert(c.claim), appeals_to_studies=c.cites_studies) for c in claims
        )
        answer = run.runtime.claude.ask(
            "panel roles",
            model=model,
            system=prompts.ROLES,
            prompt=tagged("document", "\n".join(listed), title=document.name),
            result=prompts.RolesAnswer,
            max_tokens=2500,
        )
        grounds = Grounds(" ".join(statements), (), (), [document.text])
        team = _Team(statements, [_role(proposed, grounds) for proposed in answer.roles])
        run.store.steps.put(key, "panel team", team)
    roles = {role.type.lower(): role for role in team.roles if _is_perspective(role.type, subjects)}
    return _completed(list(roles.values()), any(claim.cites_studies for claim in claims))


def _role(proposed: prompts.ProposedRole, grounds: Grounds) -> Role:
    """Nothing has been retrieved yet, so a work or researcher that it names is from memory."""
    return Role(
        type=" ".join(proposed.specialism.split()),
        search_focus=grounds.kept(proposed.search_focus),
        key_databases=tuple(proposed.key_databases),
        look_for=grounds.kept(proposed.look_for) or _ANY_STUDIES,
        why_needed=grounds.kept(proposed.why_needed) or _ANY_FIELD,
        is_methodologist=proposed.is_methodologist or bool(_METHODS.search(proposed.specialism)),
    )


def _is_perspective(name: str, subjects: Sequence[str]) -> bool:
    may_be_a_name = name.istitle() and not _SPECIALIST.search(name)
    if not name or may_be_a_name or _PERSON.search(name):
        return False
    return not any(names(name, subject) for subject in subjects)


def _completed(roles: list[Role], cites_studies: bool) -> tuple[Role, ...]:
    team = roles[:MOST]
    if cites_studies and not any(role.is_methodologist for role in team):
        methodologist = next((role for role in roles if role.is_methodologist), METHODOLOGIST)
        team = [*team[: MOST - 1], methodologist]
    spare = [role for role in _GENERALISTS if all(role.type != taken.type for taken in team)]
    return (*team, *spare[: max(0, FEWEST - len(team))])
