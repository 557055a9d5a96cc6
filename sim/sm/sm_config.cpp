#include "sm/sm_config.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "config/schema.hpp"
#include "sm/scheduler/warp_policy.hpp"

namespace warpline {
namespace {

constexpr Range any_latency{1, 100000};
constexpr Range any_delay{0, 100000};
constexpr Range any_interval{1.0 / 16, 4096};

void describe_limits(const Schema& s, SmLimits& c) {
  s.number("max_warps", &c.warps, {1, 1024}, "Resident warps");
  s.number("max_blocks", &c.blocks, {1, 1024}, "Resident blocks");
  s.number("max_threads_per_block", &c.threads_per_block, {1, 32768}, "Threads in one block");
  s.number("registers", &c.registers, {32, 1 << 24}, "32-bit registers");
  s.number("registers_per_block", &c.registers_per_block, {32, 1 << 24}, "Registers that one block may take");
  s.number("registers_per_thread", &c.registers_per_thread, {1, 65535},
           "A kernel that asks for more is clamped to this");
  s.number("register_unit", &c.register_unit, {1, 65536},
           "A warp's registers are rounded up to a multiple of this");
  s.number("warp_granularity", &c.warp_granularity, {1, 64},
           "The register file is split among this many groups of warps");
  s.number("block_warp_granularity", &c.block_warp_granularity, {1, 64},
           "A block's warps are rounded up to a multiple of this against registers_per_block");
}

void describe_issue(const Schema& s, SmConfig& c) {
  s.number("schedulers", &c.schedulers, {1, most_schedulers},
           "Warp schedulers; each has its own warps and pipes");
  s.choice("scheduler", c.scheduler, warp_policy_names(),
           "Greedy-then-oldest, loose round-robin or two-level");
  s.number("active_warps", &c.active_warps, {1, 64}, "Warps in a two-level scheduler's active group");
  s.number("warp_limit", &c.warp_limit, {1, 64},
           "Throttling: only this many of a scheduler's oldest warps may issue", {{"none", 0}});
  s.number("issue_width", &c.issue_width, {1, 4},
           "Independent instructions that one warp can issue together");
  s.cycles("issue_interval", &c.issue_interval, {1, 64}, "Between one scheduler's issues");
  s.cycles("warp_interval", &c.warp_interval, {1, 64}, "Between one warp's issues");
  s.cycles("jump_latency", &c.jump_latency, any_delay,
           "What a taken branch adds to the branch pipe's latency");
  s.cycles("reconverge_latency", &c.reconverge_latency, any_delay,
           "What a join (BSYNC), a call or a return adds to that");
  s.cycles("divergence_latency", &c.divergence_latency, any_delay,
           "What turning to a warp's other lanes adds to that");
  s.cycles("predicate_latency", &c.predicate_latency, any_latency,
           "From a compare to a branch or guard that needs it");
  s.cycles("barrier_latency", &c.barrier_latency, any_latency, "From the last warp's arrival to the release");
  s.cycles("fence_latency", &c.fence_latency, any_delay,
           "A GPU-wide fence's cost once earlier accesses are done");
  s.number("load_store_queue", &c.load_store_queue, {1, 4096},
           "Memory instructions that can wait for the load/store unit");
  s.cycles("load_store_interval", &c.load_store_interval, any_interval,
           "The least time that the load/store unit spends on an instruction");
  s.bytes("request_bytes", &c.request_bytes, {16, 512},
          "Lanes coalesce in groups that move at most this much");
  s.number("request_lanes", &c.request_lanes, {1, 32}, "Lanes coalesce in groups of at most this many");
  s.bytes("preloaded_code", &c.preloaded_code, {0, 16 * MiB},
          "How much of a kernel's code the launch brings into a cache near the SMs; the rest comes from L2");
  s.cycles("preload_latency", &c.preload_latency, any_latency,
           "A miss to that cache, for code or for a kernel's parameters");
  s.flag("read_only_loads", c.read_only_loads,
         "Whether ld.global.nc takes the texture path, and so is cached even without l1.cache_global");
}

void describe_pipes(const Schema& pipes, SmConfig& c) {
  const std::vector<std::string_view> names{"integer", "multiply",  "fp32",      "fp64",    "sfu",
                                            "convert", "convert64", "tensor",    "uniform", "special",
                                            "shuffle", "branch",    "load_store"};
  for (unsigned i = 0; i < pipe_count; ++i) {
    const Schema s = pipes.section(names[i]);
    // What follows the load/store pipe has latencies of its own.
    if (static_cast<Pipe>(i) != Pipe::load_store)
      s.cycles("latency", &c.pipes[i].latency, any_latency,
               "From issue until a dependent instruction can issue");
    s.cycles("interval", &c.pipes[i].interval, any_interval, "Between warp instructions, per scheduler");
    s.choice("unit", c.pipes[i].unit, names, "The pipe whose hardware these instructions occupy");
  }
}

void describe_shared(const Schema& s, SharedConfig& c) {
  constexpr Range any_size{0, 64 * MiB};
  s.bytes("size", &c.size, any_size, "Shared memory per SM, at its largest");
  s.bytes("per_block", &c.per_block, any_size, "The most that one block may ask for");
  s.bytes("unit", &c.unit, {1, 65536}, "A block's share is rounded up to a multiple of this");
  s.bytes("reserved", &c.reserved, {0, 65536}, "Added to each block's share by the driver");
  s.bytes("splits", &c.splits, any_size, "Smaller sizes that l1.carveout can pick; the rest goes to L1");
  s.bytes("headroom", &c.headroom, any_size,
          "l1.carveout auto makes room for twice the resident blocks (four times, if they use no shared "
          "memory), up to this size");
  s.bytes("l1_beside", &c.l1_beside, any_size,
          "What l1.size auto means when shared memory is at its largest");
  s.number("banks", &c.banks, {1, 64}, "Banks");
  s.bytes("bank_width", &c.bank_width, {4, 16}, "Consecutive bytes in one bank");
  s.number("bank_words", &c.bank_words, {1, 4}, "Neighbouring rows of a bank that one pass reads together");
  s.cycles("latency", &c.latency, any_latency, "Load to use, without conflicts");
  s.cycles("conflict_latency", &c.conflict_latency, any_delay, "Latency that each further pass adds");
  s.cycles("pass_interval", &c.pass_interval, any_interval, "How long a pass holds the load/store unit");
  s.cycles("atomic_latency", &c.atomic_latency, any_delay, "What an atomic adds to a load's latency");
  s.cycles("atomic_interval", &c.atomic_interval, any_interval,
           "How long each lane in a bank holds the unit for an atomic");
}

}  // namespace

SmConfig::SmConfig() {
  for (unsigned i = 0; i < pipe_count; ++i) pipes[i].unit = static_cast<Pipe>(i);
}

void describe(const Schema& root, SmConfig& c) {
  const Schema sm = root.section("sm");
  sm.number("count", &c.count, {1, 4096}, "SMs");
  sm.megahertz("clock", c.clock_mhz, "The clock that results are counted in");
  describe_limits(sm, c.limits);
  describe_issue(sm, c);
  describe_pipes(sm.section("pipes"), c);
  describe_shared(root.section("shared"), c.shared);
  describe(root.section("l1"), c.l1, CacheRole::l1);
  root.bytes("l1.carveout", &c.shared.carveout, {0, 64 * MiB},
             "The shared memory to prefer among shared.splits. auto: the least that keeps occupancy",
             {{"prefer-shared", SharedConfig::prefer_shared},
              {"prefer-l1", SharedConfig::prefer_l1},
              {"auto", SharedConfig::fit_occupancy}});
  describe(root.section("readonly"), c.readonly, CacheRole::read_only);
  describe(root.section("constant"), c.constant, CacheRole::read_only);
  describe(root.section("instruction"), c.instruction, CacheRole::read_only);
}

void check(const SmConfig& c) {
  if (divide_up(c.limits.warps, c.schedulers) > 64) {
    throw KeyError({"sm.max_warps", "sm.schedulers"},
                   fmt::format("sm.max_warps ({}) puts more than 64 warps on each of {} schedulers",
                               c.limits.warps, c.schedulers));
  }
  if (!std::has_single_bit(c.shared.bank_width)) {
    throw KeyError({"shared.bank_width"}, "shared.bank_width must be a power of two");
  }
  check(l1_beside(c, c.shared.size), "l1");
  check(c.readonly, "readonly");
  check(c.constant, "constant");
  check(c.instruction, "instruction");
}

CacheConfig l1_beside(const SmConfig& config, Bytes shared_bytes) {
  CacheConfig l1 = config.l1;
  if (l1.size != CacheConfig::auto_size) return l1;
  const Bytes left =
      config.shared.l1_beside + config.shared.size - std::min(shared_bytes, config.shared.size);
  const Bytes one_set_each = Bytes{l1.slices} * l1.line * std::max(l1.ways, 1U);
  // Too little for one set is left as it is, for check() to refuse.
  l1.size = left < one_set_each ? left : left - left % one_set_each;
  return l1;
}

}  // namespace warpline
