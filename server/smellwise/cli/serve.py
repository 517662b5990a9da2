"""`smellwise serve`."""

import click


@click.command()
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Accepted for clients that pass it; there is no other way."
)
@click.option("--clientProcessId", hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server on standard input and output."""
    from smellwise.lsp.server import serve_stdio

    serve_stdio()
