#!/usr/bin/env python3
"""Times `woodgrain asm` beside `dasm` on a generated 64K game and on ten times as much, and checks their bytes agree.

usage: tests/benchmarks/assembler_speed.py [WOODGRAIN [DASM]]
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 9
BANK_SIZE = 4096


def bank(number: int, chance: random.Random) -> list[str]:
    """A bank filled as batari Basic fills one: short statements, each with a comment and labels, then pictures."""
    lines = [f" org {number * BANK_SIZE}", " rorg $F000"]
    for statement in range(240):
        label = f".L{number}_{statement}"
        variable = f"var{chance.randrange(100)}"
        value = chance.randrange(256)
        lines += [f"{label} ; if {variable} = {value} then {variable} = {variable} + 1", "", f" lda {variable}"]
        lines += [f" cmp #{value}", f" bne {label}skip", f" inc {variable}", f" jmp {label}skip", f"{label}skip"]
    lines += [f" .byte %{chance.randrange(256):08b}" for _ in range(1400)]
    return lines


def game(banks: int) -> str:
    chance = random.Random(1)
    lines = [" processor 6502"] + [f"var{i} = {0x80 + i}" for i in range(100)]
    for number in range(banks):
        lines += bank(number, chance)
    return "\n".join(lines) + "\n"


def measure(command: list[str]) -> tuple[float, int]:
    """CPU milliseconds, and peak memory in MB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return (usage.ru_utime + usage.ru_stime) * 1000, usage.ru_maxrss // 1024


def compare(woodgrain: str, dasm: str, source: Path, flags: list[str]) -> str:
    our_rom, their_rom = source.with_suffix(".ours"), source.with_suffix(".theirs")
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(measure([woodgrain, "asm", str(source), "-f3", f"-o{our_rom}", *flags]))
        theirs.append(measure([dasm, str(source), "-f3", f"-o{their_rom}", *flags]))
    if our_rom.read_bytes() != their_rom.read_bytes():
        sys.exit("the ROMs differ")
    (our_time, our_memory), (their_time, _) = min(ours), min(theirs)
    return f"{our_time:.0f} ms, at most {our_memory} MB; dasm {their_time:.0f} ms; {their_time / our_time:.1f} times"


def main() -> None:
    woodgrain = sys.argv[1] if len(sys.argv) > 1 else "build/woodgrain"
    dasm = sys.argv[2] if len(sys.argv) > 2 else "dasm"
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "game.asm"
        outputs: dict[str, list[str]] = {"ROM only": [], "with -l -s": [f"-l{folder}/game.lst", f"-s{folder}/game.sym"]}
        for banks in (16, 160):
            text = game(banks)
            source.write_text(text)
            lines = text.count("\n")
            for name, flags in outputs.items():
                print(f"{banks * 4}K, {lines} lines, {name}: {compare(woodgrain, dasm, source, flags)}")


if __name__ == "__main__":
    main()
