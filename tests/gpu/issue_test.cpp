#include "gpu/bench.hpp"
#include "support/catch.hpp"

namespace warpline {
namespace {

struct IssueOrder : Probe {
  void issued(const IssueEvent& event) override { warps += std::to_string(event.warp); }
  std::string warps;
};

std::string issue_order(const BlockText& block, const std::vector<std::string>& overrides) {
  IssueOrder order;
  run_kernels({HandKernel{.blocks = {block}}}, overrides, {.probe = &order});
  return order.warps;
}

}  // namespace

TEST_CASE("a kernel costs its overhead, the trips to and from the SM, and its instructions") {
  // The block arrives at 1005, issues at 1006 and 1007, and its end reaches the dispatcher at 1012.
  CHECK(run_warp({"MOV R1", "EXIT"}).cycles == 1012);
}

TEST_CASE("dependent instructions are a latency apart, and independent ones an interval") {
  CHECK(cost_of({}, repeat(10, {"IADD R1 < R1"})) == 40);
  CHECK(cost_of({}, {"MOV R2", "MOV R3", "MOV R4"}) == 3);
  CHECK(cost_of({}, {"DADD R2", "DADD R4", "DADD R6"}) == 17);
  CHECK(cost_of({}, {"IADD R255", "IADD R2 < R255"}) == 2);
}

TEST_CASE("a wide result makes its unnamed registers wait too") {
  CHECK(cost_of({}, {"DADD R0"}) == 16);
  CHECK(cost_of({}, {"SHFL.IDX < R1 R2"}, {"sm.pipes.shuffle.latency=26"}) == 26);
  CHECK(cost_of({}, {"IMAD.WIDE R0"}, {"sm.pipes.multiply.latency=4", "sm.pipes.multiply.interval=2"}) == 6);
}

TEST_CASE("dual issue pairs independent instructions for different pipes") {
  const WarpText mixed = repeat(10, {"MOV R255", "FADD R255"});
  CHECK(run_warp(mixed).warp_cycles == 20);
  CHECK(run_warp(mixed, {"sm.issue_width=2"}).warp_cycles == 10);
  CHECK(run_warp(mixed, {"sm.issue_width=2", "sm.pipes.fp32.unit=integer"}).warp_cycles == 20);
}

TEST_CASE("branches and guarded instructions wait for the compare that the trace does not link them to") {
  CHECK(cost_of({}, {"ISETP", "BRA ? 0"}) == 14);
  CHECK(cost_of({}, {"ISETP", "MOV R2 ? ffff"}) == 14);
  CHECK(cost_of({}, {"ISETP", "MOV R2"}) == 2);
}

TEST_CASE("a taken branch and a turn to the other lanes each cost more") {
  const std::vector<std::string> costs{"sm.jump_latency=5", "sm.divergence_latency=11"};
  CHECK(cost_of({}, {"BRA ? 0", "MOV R2"}, costs) == 2);
  CHECK(cost_of({}, {"BRA", "MOV R2 # 100"}, costs) == 7);
  CHECK(cost_of({}, {"BSYNC ? ffff", "MOV R2 ? ffff0000 # 100"}, costs) == 18);
}

TEST_CASE("each scheduler takes the warps in its own order") {
  const BlockText block(4, repeat(2, {"MOV R255"}));
  CHECK(issue_order(block, {"sm.scheduler=gto"}) == "00112233");
  CHECK(issue_order(block, {"sm.scheduler=lrr"}) == "01230123");
  const BlockText longer(4, repeat(3, {"MOV R255"}));
  CHECK(issue_order(longer, {"sm.scheduler=two-level", "sm.active_warps=2"}).substr(0, 5) == "01010");
}

TEST_CASE("warps issue alike whether or not their schedulers fit in one mask") {
  BlockText block;
  for (unsigned warp = 0; warp < 9; ++warp)
    block.push_back(repeat(1 + warp % 4, {"DADD R2", "MOV R1 < R2"}) + WarpText{"BAR.SYNC", "MOV R4"});
  for (const std::string policy : {"gto", "lrr", "two-level"}) {
    const auto order = [&](const char* room) {
      return issue_order(block, {"sm.schedulers=3", "sm.scheduler=" + policy, room});
    };
    CHECK(order("sm.max_warps=9").size() == 60);
    CHECK(order("sm.max_warps=96") == order("sm.max_warps=9"));
    CHECK(order("sm.max_warps=192") == order("sm.max_warps=9"));
  }
}

TEST_CASE("a unit may be busy for longer than the wheel that warps sleep in") {
  CHECK(cost_of({}, {"DADD R2", "DADD R4", "DADD R6"}, {"sm.pipes.fp64.interval=200"}) == 401);
  CHECK(cost_of({}, {"DADD R0"}, {"sm.pipes.fp64.latency=200"}) == 200);
}

TEST_CASE("throttling leaves younger warps waiting, but never hangs a barrier") {
  const BlockText block(2, {"MOV R1", "MOV R2 < R1", "BAR.SYNC", "EXIT"});
  CHECK(issue_order(block, {}).substr(0, 2) == "01");
  CHECK(issue_order(block, {"sm.warp_limit=1"}) == "00011101");
}

TEST_CASE("a barrier holds warps until the last arrives or ends") {
  const WarpText slow = repeat(10, {"IADD R1 < R1"});
  // The slow warp's last add issues 37 cycles after the other's barrier, and the release takes 7.
  CHECK(run_block({{"BAR.SYNC", "EXIT"}, slow}).stall.barrier == 37 + 7 - 1);
  CHECK(run_block({{"BAR.SYNC ? 0", "EXIT"}, slow}).stall.barrier == 0);
}

TEST_CASE("a GPU-wide fence waits for earlier stores, and a block's does not") {
  CHECK(run_warp({"STG.E @ 0", "MEMBAR.SC.GPU", "EXIT"}, {"sm.fence_latency=100"}).stall.fence ==
        50 + 100 - 2);
  CHECK(run_warp({"STG.E @ 0", "MEMBAR.CTA", "EXIT"}, {"sm.fence_latency=100"}).stall.fence == 0);
}

TEST_CASE("a warp's time is its issues and its stalls") {
  const WarpText warp =
      repeat(5, {"LDG.E R1 @ 1000 + 128", "STS < R1 @ 0 + 8", "BAR.SYNC", "LDS R2 @ 0", "DADD R4 < R2"});
  const Counters c = run_block(BlockText(6, warp));
  const StallCounters& s = c.stall;
  CHECK(c.warp_cycles == c.warp_instructions + s.execution + s.memory + s.shared + s.fetch + s.barrier +
                             s.fence + s.load_store_queue + s.issue);
}

TEST_CASE("a cold line of code costs a miss, once for all warps") {
  const std::vector<std::string> cache{"instruction.size=1KiB", "instruction.latency=1",
                                       "sm.preload_latency=50"};
  const WarpText two_lines = repeat(16, {"MOV R255"});
  CHECK(run_warp(two_lines, cache).warp_cycles - run_warp(two_lines).warp_cycles == 2 * 50);
  CHECK(run_block(BlockText(3, two_lines), cache).instruction.read.misses == 2);
}

TEST_CASE("only the first load of a kernel's parameters misses") {
  const std::vector<std::string> latencies{"constant.latency=28", "sm.preload_latency=50"};
  CHECK(cost_of({}, {"LDC R1"}, latencies) == 78);
  CHECK(cost_of({"LDC R1"}, {"LDC R1"}, latencies) == 28);
}

TEST_CASE("a constant load that fills shared memory reads a word for each lane") {
  const std::vector<std::string> cache{"constant.latency=28", "constant.accesses_per_cycle=0.5",
                                       "sm.preload_latency=50"};
  const WarpText copy{"LDC R1 # 0", "STS < R0 R1 @ 0"};
  CHECK(run_warp(copy, cache).warp_cycles == 50 + 32 * 2 + 28 + 1);
  CHECK(cost_of(copy, copy, cache) == 32 * 2 + 28 + 1);
}

TEST_CASE("a join costs more than a branch") {
  CHECK(cost_of({}, {"BSYNC"}, {"sm.reconverge_latency=13"}) == 14);
  CHECK(cost_of({}, {"BRA ? 0", "MOV R2"}, {"sm.reconverge_latency=13"}) == 2);
}

}  // namespace warpline
