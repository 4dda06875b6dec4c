#!/usr/bin/env python3
"""What each of the optimiser's passes and idioms saves: builds a folder of games with it switched off, and compares.

With --meter, it also gives the geometric mean of the change in cycles.
"""

import argparse
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean


@dataclass(frozen=True)
class Build:
    rom: bytes
    free_bytes: int


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace")


def build(woodgrain: Path, game: Path, folder: Path, *flags: str) -> Build | None:
    done = run(woodgrain, "build", game, "-o", folder / "game.bin", *flags)
    if done.returncode != 0:
        return None
    return Build((folder / "game.bin").read_bytes(), sum(map(int, re.findall(r"(\d+) bytes of ROM", done.stdout))))


def cycles(meter: Path, built: Build, folder: Path) -> int | None:
    (folder / "metered.bin").write_bytes(built.rom)
    done = run(meter, folder / "metered.bin")
    return int(done.stdout) if done.returncode == 0 else None


def known_names() -> list[str]:
    """The first column of the tables of passes and idioms in the optimiser's manual."""
    manual = (Path(__file__).parents[2] / "docs" / "optimiser.md").read_text()
    return re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a folder of .bas files, or of links to them")
    parser.add_argument("names", nargs="*", help="passes and idioms; A,B measures two together (default: each)")
    parser.add_argument("--woodgrain", type=Path, default=Path("build/woodgrain"))
    parser.add_argument("--meter", type=Path, help="a program that prints the cycles that a ROM takes")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        games = sorted(game.resolve() for game in given.games.glob("*.bas"))
        usual = {game: built for game in games if (built := build(given.woodgrain, game, folder))}
        usual_cycles = {game: cycles(given.meter, built, folder) for game, built in usual.items() if given.meter}
        print(f"{len(usual)} games, {sum(built.free_bytes for built in usual.values())} bytes free")
        print("| Switched off | Bytes lost | Games changed | No longer fit | Cycles |\n|---|---|---|---|---|")
        for names in given.names or known_names():
            builds = {game: build(given.woodgrain, game, folder, "--disable-pass", names) for game in usual}
            changed = {game: built for game, built in builds.items() if built and built != usual[game]}
            lost = sum(usual[game].free_bytes - built.free_bytes for game, built in changed.items())
            ratios = [
                (cycles(given.meter, changed[game], folder) or before) / before if game in changed else 1.0
                for game, before in usual_cycles.items()
                if before
            ]
            slower = f"{geometric_mean(ratios) - 1:+.2%}" if ratios else ""
            refused = sum(built is None for built in builds.values())
            print(f"| `{names}` | {lost} | {len(changed)} | {refused} | {slower} |", flush=True)


if __name__ == "__main__":
    main()
