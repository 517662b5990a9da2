"""The `smellwise` program, also as `python -m smellwise` and in the frozen server."""

import sys


def main() -> None:
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    from smellwise.cli.main import run

    run()


if __name__ == "__main__":
    main()
