"""`costcalc serve`."""

import errno
import os

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), envvar="PORT", default=8000, help="Default: $PORT or 8000."
)
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    envvar="WEB_CONCURRENCY",
    default=2,
    help="Processes that answer. Default: $WEB_CONCURRENCY or 2.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the API and the front page."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's pool of threads only slows small arrays
    from costcalc.web.server.proxy import trusted_proxies
    from costcalc.web.server.start import listen, run_server
    from pricing.refresh.auto import refresh_hours

    try:
        refresh_hours()
        trusted_proxies()
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    try:
        listener = listen(host, port)
    except OSError as error:
        raise click.ClickException(_why_not(host, port, error)) from None
    run_server(listener, workers)


def _why_not(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use on {host}. Stop what has it, or choose another with --port."
    if error.errno == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {host}. Give --host an address of this machine, or 0.0.0.0 for all of them."
