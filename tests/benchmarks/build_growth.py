#!/usr/bin/env python3
"""Shows how the time and memory of a build grow, from the size of the largest published game to ten times that.

Each program repeats one shape of code. Most don't fit in a ROM, and are refused only once they have been optimised
and linked. A build that grows in step with its input has ratios of 10 or less.

usage: tests/benchmarks/build_growth.py [WOODGRAIN [SHAPE...]]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

LARGEST_GAME = 8391  # lines
RUNS = 3

# {n} counts the copies, and {m} is one more.
SHAPES = {
    "arithmetic": " a=b*c/d\n",
    "stores": " a={byte} : COLUBK=a\n",
    "loops": " for a=1 to b:next:for c=1 to b:next\n",
    "tests": " if a={byte} then b=b+1 else c=c+1\n",
    "backward-jumps": "l{m}\n c=c+1 : if a=c then goto l{n}\n",
    "call-chain": " gosub s{n} : goto l{m}\ns{n}\n a=a+b : if a then gosub s{m}\n return\nl{m}\n",
    "one-routine": " gosub work : if a then gosub work\n",
    "jump-tables": " on a goto l{n} l{m} l0\nl{m}\n a=b\n",
    "data": " a=t{n}[b]\n data t{n}\n {byte},2,3\nend\n",
    "sprites": " player0:\n {byte}\n %00011000\nend\n drawscreen\n",
    "assembly": " a=b\n asm\n lda #{byte}\nend\n",
}


def program(shape: str, lines: int) -> str:
    copies = lines // shape.count("\n")
    body = "".join(shape.format(n=n, m=n + 1, byte=n % 256) for n in range(copies))
    return f"l0\n drawscreen\n{body} goto l0\nwork\ns{copies}\n a=a+b\n return\n"


def measure(woodgrain: str, source: Path) -> tuple[float, float]:
    """CPU milliseconds, and peak memory in MB."""
    process = subprocess.Popen([woodgrain, "build", source], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{woodgrain} crashed")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss / 1024


def main() -> None:
    woodgrain = sys.argv[1] if len(sys.argv) > 1 else "build/woodgrain"
    print(f"{'':16}{LARGEST_GAME:>12} lines{10 * LARGEST_GAME:>12} lines     time  memory")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "game.bas"
        for name in sys.argv[2:] or SHAPES:
            costs = []
            for lines in (LARGEST_GAME, 10 * LARGEST_GAME):
                source.write_text(program(SHAPES[name], lines))
                costs.append(min(measure(woodgrain, source) for _ in range(RUNS)))
            columns = "".join(f"{time:7.0f} ms{memory:5.0f} MB" for time, memory in costs)
            ratios = "".join(f"{large / small:7.1f}x" for small, large in zip(*costs))
            print(f"{name:16}{columns} {ratios}", flush=True)


if __name__ == "__main__":
    main()
