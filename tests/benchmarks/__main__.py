"""`make bench` runs every benchmark in this folder; `make bench ARGS=seating` runs those named."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

PREFIX = "bench_"
modules = pkgutil.iter_modules([str(Path(__file__).parent)])
known = [module.name.removeprefix(PREFIX) for module in modules if module.name.startswith(PREFIX)]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No such benchmark: {', '.join(unknown)}. There are: {', '.join(known)}.")
for name in sys.argv[1:] or known:
    print(f"\n## {name}\n", flush=True)
    import_module(f"tests.benchmarks.{PREFIX}{name}").main()
