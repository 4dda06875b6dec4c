#!/usr/bin/env python3
"""Builds each banked game that has no assembly twice, with and without its `bank` lines and words, and plays both."""
import argparse
import random
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

BANK_LINE = re.compile(r"(?mi)^[ \t]+bank[ \t]+\d+.*$")
BANK_WORD = re.compile(r"(?i)[ \t]+(bank ?\d+|thisbank|otherbank)\b")
ASSEMBLY = re.compile(r"(?mi)^[ \t]+(asm|inline|include)\b")
FRAMES = 3000


@dataclass
class Play:
    free_bytes: int
    pictures: list[str]  # a hash for each script
    long_frames: int


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, errors="replace", stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT).stdout


def random_script(seed: int) -> str:
    """Starts a game by fire or reset, then wanders, mostly to the right."""
    dice = random.Random(seed)
    lines = ["20 joy0fire", "25 -", "30 switchreset", "34 -"]
    for frame in range(45, FRAMES, 15):
        held = dice.choice(["joy0right"] * 5 + ["joy0left", "joy0up", "joy0down"])
        lines.append(f"{frame} {held}" + dice.choice(["", " joy0fire"]))
    return "\n".join(lines) + "\n"


def play(text: str, beside: Path, builder: Path, runner: Path, scripts: int) -> Play:
    with tempfile.TemporaryDirectory() as name:
        source, rom, script = (Path(name) / file for file in ("game.bas", "game.bin", "game.input"))
        source.write_text(text, encoding="latin-1")
        built = output_of(builder, "build", source, "-I", beside, "-o", rom)
        result = Play(sum(int(free) for free in re.findall(r"(\d+) bytes of ROM space left", built)), [], 0)
        for seed in range(scripts):
            script.write_text(random_script(seed))
            *rows, pictures = output_of(runner, "run", rom, "--frames", str(FRAMES), "--input", script,
                                        "--trace", "scanlines", "--hash").split()
            lengths = [int(row.split(",")[1]) for row in rows[1:]]
            usual = max(set(lengths), key=lengths.count)
            result.pictures.append(pictures)
            result.long_frames += sum(length > usual for length in lengths)
        return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("woodgrain", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--runner", type=Path, help="another woodgrain to play the ROMs")
    parser.add_argument("--scripts", type=int, default=3)
    options = parser.parse_args()
    print("| Game | Free bytes, author's and chosen | Long frames, the same | Same pictures |\n|---|---|---|---|")
    for game in options.games:
        text = game.read_text(encoding="latin-1")
        if not BANK_LINE.search(text) or ASSEMBLY.search(text):
            continue
        authors, chosen = (play(version, game.resolve().parent, options.woodgrain, options.runner or options.woodgrain,
                                options.scripts) for version in (text, BANK_WORD.sub("", BANK_LINE.sub("", text))))
        print(f"| {game.stem} | {authors.free_bytes}, {chosen.free_bytes} "
              f"| {authors.long_frames}, {chosen.long_frames} "
              f"| {'yes' if authors.pictures == chosen.pictures else 'no'} |", flush=True)


if __name__ == "__main__":
    main()
