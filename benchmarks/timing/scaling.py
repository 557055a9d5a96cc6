"""What ten times the trace, or ten times a part of the machine, costs."""

import json

from figures import at, table

from timing.bench import SPEED_PRESET, Bench, Report, Target, milliseconds, rounded

# Each way for a trace to grow: its recipe, and the count in the shorter trace.
LONG_WARPS = "stream --bytes 16MiB --blocks 64 --compute 4 --accesses {}"
LENGTHS = [
    ("blocks", "stream --bytes 16MiB --accesses 8 --compute 4 --blocks {}", 2_000),
    ("accesses a warp", LONG_WARPS, 250),  # begins to spill
    ("accesses a warp", LONG_WARPS, 2_500),
    ("small kernels", "stream --bytes 4KiB --kernels {}", 5_000),
]
PARTS = {
    "SMs": ["sm.count"],
    "MSHRs": ["l1.mshrs", "l2.mshrs"],
    "Ways": ["l1.ways", "l1.size", "l2.ways", "l2.size"],
    "Queue depth": [
        "l1.miss_queue",
        "l2.miss_queue",
        "crossbar.credits",
        "dram.read_queue",
        "dram.write_queue",
    ],
}
TRACES = ["memory-gather_l1-medium", "rodinia-backprop-medium", "rodinia-nn-small", "sdk-vectorAdd-medium"]


def measure_length(bench: Bench) -> Report:
    rows, ratios = [], []
    for what, recipe, count in LENGTHS:
        traces = [bench.generate(f"long{scale}", recipe.format(count * scale)) for scale in (1, 10)]
        runs = [("run", trace, "--gpu", SPEED_PRESET) for trace in traces]
        times = [usage.cpu for usage in bench.time_in_turn([bench.warpline.command(*run) for run in runs])]
        peaks = [bench.megabytes(*run) for run in runs]
        ratios.append(times[1] / times[0])
        rows.append(
            [f"{count:,} {what}", *map(milliseconds, times), f"{ratios[-1]:.1f}x", *map(rounded, peaks)]
        )
    header = ["Trace", "ms", "Ten times longer", "Ratio", "MB", "Ten times longer"]
    return Report(
        table(header, rows), [Target("Time for a trace ten times longer", max(ratios), "x", most=11)]
    )


def measure_machine(bench: Bench) -> Report:
    rows, worst = [], 0.0
    for name in bench.among(TRACES):
        run = ("run", bench.warpline.converted(name), "--gpu", SPEED_PRESET, "--set", "l1.cache_global=true")
        config = json.loads(bench.warpline(*run, "--json", "-"))["config"]
        commands = [bench.warpline.command(*run)]
        for keys in PARTS.values():
            settings = [word for key in keys for word in ("--set", f"{key}={10 * at(config, key):.0f}")]
            commands.append(bench.warpline.command(*run, *settings))
        base, *larger = (usage.cpu for usage in bench.time_in_turn(commands))
        ratios = [seconds / base for seconds in larger]
        rows.append([name, milliseconds(base), *(f"{ratio:.2f}x" for ratio in ratios)])
        worst = max(worst, *ratios)
    target = Target("Time for ten times the SMs, MSHRs, ways or queue depth", worst, "x", most=2)
    return Report(table(["Trace", "ms", *PARTS], rows), [target])
