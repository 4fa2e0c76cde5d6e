"""Private: the `tresssim` command. It parses arguments and prints; the work is done elsewhere."""


def main() -> None:
    from tresssim.cli.entry import run

    raise SystemExit(run())
