"""What a second core gains, by the clock: within one run, and over a sweep."""

import itertools
import os
from pathlib import Path
from statistics import median

from figures import CommandError, table

from timing.bench import SPEED_PRESET, Bench, Report, Target, milliseconds, rounded, time_once

TRACES = ["ispass-STO-medium", "rodinia-hotspot-medium", "rodinia-nn-medium", "sdk-vectorAdd-medium"]
GRID = {"l1.size": ["16KiB", "32KiB", "64KiB"], "l1.ways": ["4", "8"], "l1.mshrs": ["32", "64"]}


def on_cores(count: int, command: list[str]) -> list[str]:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < count:
        raise CommandError(f"this part needs {count} cores")
    return ["taskset", "--cpu-list", ",".join(map(str, cores[:count])), *command]


def twice_at_once(command: list[str]) -> list[str]:
    return ["sh", "-c", '"$@" & "$@" && wait $!', "sh", *command]


def measure_threads(bench: Bench) -> Report:
    gains: dict[str, list[float]] = {".wlt": [], "xz text": []}
    rows = []
    for name in bench.among([*TRACES, "rodinia-bfs-medium"]):
        rows.append([name])
        for form, trace in zip(
            gains, (bench.warpline.converted(name), bench.warpline.recording(name)), strict=True
        ):
            run = ("run", trace, "--gpu", SPEED_PRESET, "--json", "-", "--threads")
            if bench.warpline(*run, 1) != bench.warpline(*run, 2):
                raise CommandError(f"{trace}: the results differ between one thread and two")
            commands = [on_cores(n, bench.warpline.command(*run, n)) for n in (1, 2)]
            commands.append(on_cores(2, twice_at_once(bench.warpline.command(*run, 1))))
            one, two, pair = (usage.wall for usage in bench.time_in_turn(commands))
            gains[form].append(one / two)
            rows[-1] += [milliseconds(one), milliseconds(two), f"{one / two:.2f}x", f"{2 * one / pair:.2f}x"]
    beside_one = ["Two", "Gain", "Host"]
    header = ["Trace", ".wlt, one core, ms", *beside_one, "xz, one core, ms", *beside_one]
    targets = [
        Target(f"Gain from two cores from {form}, median", median(gains[form]), "x", least=1.5)
        for form in gains
    ]
    return Report(table(header, rows), targets)


def measure_sweep(bench: Bench) -> Report:
    traces = [bench.warpline.converted(name) for name in bench.among(TRACES)]
    vary = [word for key, values in GRID.items() for word in ("--vary", f"{key}={','.join(values)}")]

    def sweep(jobs: int) -> float:
        def command(folder: Path) -> list[str]:
            return on_cores(
                jobs, bench.warpline.command("sweep", *traces, *vary, "--out", folder / "out", "-j", jobs)
            )

        return bench.time_in_new_folder(command).wall

    singles = []
    for trace, *values in itertools.product(traces, *GRID.values()):
        settings = [
            word for key, value in zip(GRID, values, strict=True) for word in ("--set", f"{key}={value}")
        ]
        singles.append(on_cores(1, bench.warpline.command("run", trace, *settings)))
    rounds = [
        (sum(time_once(single).wall for single in singles), sweep(1), sweep(2)) for _ in range(bench.repeats)
    ]
    each, one, two = (median(seconds) for seconds in zip(*rounds, strict=True))
    header = ["Points", "Each by `run`, s", "`sweep` on one core, s", "On two, s"]
    targets = [
        Target("`sweep`, gain from two cores", one / two, "x", least=1.8),
        Target("`sweep`, time over that of single runs", one / each, "x", most=1),
    ]
    return Report(table(header, [[str(len(singles)), *map(rounded, (each, one, two))]], 0), targets)
