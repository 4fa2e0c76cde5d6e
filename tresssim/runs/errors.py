"""The ways in which a run can end early through no fault of its input."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a job. The message says how to go on."""


class RunError(OSError):
    """A disk or a cluster failed. The message names the cause and says how to go on."""
