"""Run every benchmark, or those named: `python -m benchmarks games solver`."""

import sys
from importlib import import_module

from benchmarks.timing import machine

NAMES = ("games", "solver", "startup", "exact", "blitz", "memory")

chosen = sys.argv[1:] or NAMES
if not set(chosen) <= set(NAMES):
    sys.exit(f"Choose from: {', '.join(NAMES)}")
print(machine())
for name in chosen:
    print(flush=True)
    import_module(f"benchmarks.{name}").main()
