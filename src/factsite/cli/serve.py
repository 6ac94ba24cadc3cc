"""factsite serve"""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import click

from factsite.cli.options import with_settings
from factsite.errors import FactsiteError, InputError
from factsite.settings import Settings


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # So that a reload after a build shows the new page.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
@with_settings
def command(settings: Settings, host: str, port: int) -> None:
    """Serve the built site until interrupted."""
    if not (settings.site_dir / "index.html").is_file():
        raise InputError(settings.site_dir, "holds no site yet; run `factsite build` first")
    handler = partial(_Handler, directory=str(settings.site_dir))
    try:
        server = ThreadingHTTPServer((host, port), handler)
    except OSError as error:
        raise FactsiteError(
            f"cannot listen on {host}:{port} ({error.strerror}); try another --port"
        ) from error
    with server, suppress(KeyboardInterrupt):
        click.echo(f"Serving the site at http://{host}:{server.server_port}/ (Ctrl-C stops it)")
        server.serve_forever()
