#!/usr/bin/env python3
"""Measures each example in docs/reference, and rewrites its Cost line. docs/performance.md gives the method."""
import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
REFERENCE = CHECKOUT / "docs" / "reference"
EXAMPLE = re.compile(r"^(?P<shown>(?:<!-- basic\n(?P<setting>.*?)-->\n)?```basic\n(?P<example>.*?)```\n\n)Cost: [^\n]*",
                     re.MULTILINE | re.DOTALL)

# It might change any variable, so the optimiser cannot work the example out in advance.
UNKNOWN_STORE = " asm\n ldx SWCHB\n lda $80,x\n sta $80,x\nend\n"
# That may reach every letter, which leaves none for a `var`. This starts above the first of them.
UNKNOWN_STORE_BESIDE_VARS = UNKNOWN_STORE.replace("$80", "s")
TAKES_RAM = re.compile(r"^ *(var |sub |sound |music |screen |print |function \w+\(|actor (?!.* using ))"
                       r"|\b(save|load|keypad|driving)", re.MULTILINE)
# The kernel's wait for its timer is a loop, so the time that it allows wavers by this much.
TIMER_LOOP_CYCLES = 10


@dataclass(frozen=True)
class Usage:
    free_bytes: int
    cycles_used: int
    cycles_allowed: int


def in_main_loop(setting: str, example: str, unknown_store: str) -> str:
    before_loop, _, in_loop = setting.partition("main\n")
    return f"{before_loop}main\n{in_loop}{unknown_store}{example} drawscreen\n goto main\n"


def run(woodgrain: Path, folder: Path, *arguments: str) -> str:
    done = subprocess.run([woodgrain, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{(folder / 'example.bas').read_text()}\n{done.stdout}{done.stderr}")
    return done.stdout


@cache
def measure(woodgrain: Path, folder: Path, program: str) -> Usage:
    (folder / "example.bas").write_text(program)
    free = re.findall(r"(\d+) bytes of ROM space left", run(woodgrain, folder, "build", "example.bas"))
    profile = run(woodgrain, folder, "profile", "example.bas", "--from", "3", "--frames", "20")
    cycles = re.search(r"(\d+) +\d+ +(\d+) +between drawscreens", profile)
    if not free or not cycles:
        sys.exit(f"{program}\nwoodgrain gave no figures for this program:\n{profile}")
    # `cyclescore` counts off the spare time itself, which leaves the profile no wait to measure.
    allowed = 0 if "set debug cyclescore" in program else int(cycles[2])
    return Usage(sum(map(int, free)), int(cycles[1]), allowed)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if abs(count) == 1 else 's'}"


def cost_line(without: Usage, with_example: Usage) -> str:
    cycles = with_example.cycles_used - without.cycles_used
    taken_by_kernel = without.cycles_allowed - with_example.cycles_allowed
    if abs(taken_by_kernel) > TIMER_LOOP_CYCLES:
        cycles += taken_by_kernel
    return f"Cost: {counted(without.free_bytes - with_example.free_bytes, 'byte')}, {counted(cycles, 'cycle')}."


def with_costs(page: str, woodgrain: Path, folder: Path) -> str:
    def measured(entry: re.Match[str]) -> str:
        store = UNKNOWN_STORE_BESIDE_VARS if TAKES_RAM.search(entry["shown"]) else UNKNOWN_STORE
        without, with_example = (measure(woodgrain, folder, in_main_loop(entry["setting"] or "", example, store))
                                 for example in ("", entry["example"]))
        return entry["shown"] + cost_line(without, with_example)

    return EXAMPLE.sub(measured, page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, default=sorted(REFERENCE.glob("*.md")), help="default: all")
    parser.add_argument("--woodgrain", type=Path, default=CHECKOUT / "build" / "woodgrain")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(REFERENCE, Path(scratch) / "reference"))
        shutil.copy(CHECKOUT / "samples" / "starter" / "hero.png", folder)
        for page in arguments.pages:
            text = with_costs(page.read_text(encoding="utf-8"), arguments.woodgrain.resolve(), folder)
            page.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
