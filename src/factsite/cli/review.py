import getpass
import subprocess
from contextlib import suppress

import click

from factsite import clock
from factsite.checks.drafts import find_claim
from factsite.checks.reviews import append_decision, parse_claim_id
from factsite.checks.run import start_run
from factsite.checks.team import read_shared
from factsite.cli.options import with_settings
from factsite.cli.printing import TerminalProgress
from factsite.errors import FactsiteError
from factsite.files import shortest
from factsite.model.results import Action, Decision
from factsite.report.plain import printable
from factsite.settings import Settings


@click.command()
@click.argument("claim", metavar="CLAIM_ID")
@click.option(
    "--dismiss", is_flag=True, help="The finding is wrong, and no longer fails the pattern."
)
@click.option("--confirm", is_flag=True, help="The finding is right.")
@click.option("--note", default="", metavar="TEXT", help="Why. It is shown on the claim's page.")
@click.option("--by", metavar="NAME", help="Who decided. The default is your name in git.")
@with_settings
def command(
    settings: Settings, claim: str, dismiss: bool, confirm: bool, note: str, by: str | None
) -> int:
    """Record your decision on a finding. CLAIM_ID may be the claim's link."""
    if dismiss == confirm:
        raise click.UsageError("give either --dismiss or --confirm")
    with start_run(settings, "review", TerminalProgress()) as run:
        read_shared(run)
        found = find_claim(run.store, parse_claim_id(claim) or claim)
        if found is None:
            raise FactsiteError(
                f"no claim has the id {printable(claim)}; it is the end of its link"
            )
        result, current = found
        if not current:
            raise FactsiteError(f"claim {result.claim.id} was reworded or deleted; see its page")
        decision = Decision(
            claim_id=result.claim.id,
            action=Action.DISMISS if dismiss else Action.CONFIRM,
            note=note,
            by=by or _user_name(),
            date=clock.now()[:10],
            verdict=result.verdict,
            unchecked=result.verdict is None,
            statement=result.claim.statement,
        )
        append_decision(settings.reviews, decision)
    click.echo(f"{decision.action.title()}ed: “{printable(result.claim.text)}”")
    click.echo(f"Written to {shortest(settings.reviews)}. The next build shows it.")
    if decision.unchecked:
        click.echo("The claim is unchecked, so the decision lasts only until it has a verdict.")
    return 0


def _user_name() -> str:
    with suppress(OSError):
        git = subprocess.run(["git", "config", "user.name"], capture_output=True, encoding="utf-8")
        if git.stdout.strip():
            return git.stdout.strip()
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return ""
