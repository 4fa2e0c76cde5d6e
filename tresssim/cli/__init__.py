"""Private: the `tresssim` command. It parses arguments and prints; the work is done elsewhere."""


def main() -> None:
    from tresssim.cli.console import INTERRUPTED, leave_now, watch_for_ctrl_c

    try:
        watch_for_ctrl_c()
        from tresssim.cli.app import run

        code = run()
    except KeyboardInterrupt:  # before the command began, or for a second time
        code = INTERRUPTED
    if code == INTERRUPTED:
        leave_now()
    raise SystemExit(code)
