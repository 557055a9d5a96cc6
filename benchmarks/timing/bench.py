"""Times whole processes, and holds figures against their targets."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import median

from figures import CommandError, Warpline, verdict

SPEED_PRESET = "pascal-titanx"
YARDSTICK = "seq 1 10000000 | gzip -6 | wc -c"
RECORDED_YARDSTICK = 2.34  # its CPU seconds on the machine where the peers were timed
PATIENCE = 1.0  # seconds after which a command is not repeated
PATIENCE_IN_TURN = 15.0  # the same for commands that are compared, all together


@dataclass(frozen=True)
class Usage:
    cpu: float  # user and system seconds, of all threads and children
    wall: float


def median_usage(runs: Sequence[Usage]) -> Usage:
    return Usage(median(run.cpu for run in runs), median(run.wall for run in runs))


def time_once(command: Sequence[str]) -> Usage:
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, used = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            raise CommandError(f"{' '.join(command)}\n{errors.read().strip()}")
    return Usage(used.ru_utime + used.ru_stime, wall)


@dataclass
class Bench:
    warpline: Warpline
    scratch: Path
    traces: str  # a pattern for their names
    repeats: int
    accel_sim: str | None

    def time_in_new_folder(self, command: Callable[[Path], Sequence[str]]) -> Usage:
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            return time_once(command(Path(folder)))

    def time_fresh(self, command: Callable[[Path], Sequence[str]], patience: float = PATIENCE) -> Usage:
        """Medians of a command that is given an empty folder each time."""
        runs: list[Usage] = []
        while len(runs) < self.repeats and sum(run.wall for run in runs) < patience:
            runs.append(self.time_in_new_folder(command))
        return median_usage(runs)

    def time_in_turn(self, commands: Sequence[Sequence[str]]) -> list[Usage]:
        """Medians of commands that alternate, so that a slow spell of the host falls on them all."""
        rounds: list[list[Usage]] = []
        deadline = time.perf_counter() + PATIENCE_IN_TURN
        while len(rounds) < 3 * self.repeats and time.perf_counter() < deadline:
            rounds.append([time_once(command) for command in commands])
        return [median_usage(runs) for runs in zip(*rounds, strict=True)]

    def time_command(self, command: Sequence[str], patience: float = PATIENCE) -> Usage:
        return self.time_fresh(lambda _: command, patience)

    def cpu(self, *arguments: object) -> float:
        return self.time_command(self.warpline.command(*arguments)).cpu

    def megabytes(self, *arguments: object) -> float:
        """Peak resident memory. GNU time starts the program, since a child of Python inherits its peak."""
        with tempfile.NamedTemporaryFile("r") as report:
            time_once(["time", "-f", "%M", "-o", report.name, *self.warpline.command(*arguments)])
            return int(report.read()) * 1024 / 1e6

    def generate(self, name: str, recipe: str) -> Path:
        path = self.scratch / f"{name}.wlt"
        self.warpline("gen", *recipe.split(), "--fast", "-o", path)
        return path

    def among(self, names: Sequence[str]) -> list[str]:
        """Those of `names` that were asked for, or all of them if none was."""
        return [name for name in names if re.search(self.traces, name)] or list(names)

    @cached_property
    def yardstick(self) -> float:
        return median(time_once(["sh", "-c", YARDSTICK]).cpu for _ in range(min(self.repeats, 3)))

    @property
    def slowness(self) -> float:
        """How much longer this machine takes than the one where the peers were timed."""
        return self.yardstick / RECORDED_YARDSTICK


@dataclass(frozen=True)
class Target:
    what: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None

    def row(self) -> list[str]:
        met = (self.least is None or self.value >= self.least) and (
            self.most is None or self.value <= self.most
        )
        bound = f"at least {self.least:g}" if self.least is not None else f"at most {self.most:g}"
        return [self.what, rounded(self.value) + self.unit, bound + self.unit, verdict(met)]


@dataclass(frozen=True)
class Report:
    table: str
    targets: Sequence[Target] = field(default_factory=list)


def rounded(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def milliseconds(seconds: float) -> str:
    return rounded(1000 * seconds)


def describe_host(bench: Bench) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}, "
        f"where the yardstick took {bench.yardstick:.2f} s, with `--repeats {bench.repeats}`.\n"
        f"Accel-Sim's times are {'measured here' if bench.accel_sim else 'estimates, scaled by the yardstick'}."
    )
