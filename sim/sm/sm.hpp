// A streaming multiprocessor. In each cycle in which something is due, in this order:
//
//   replies arrive -> blocks start -> each scheduler issues -> the cache units look up
//
// sm.cpp has the blocks and their barriers; issue.cpp and execute.cpp have the life of an instruction.
#pragma once

#include <vector>

#include "noc/part.hpp"
#include "sm/load_store_unit.hpp"
#include "sm/scheduler/schedulers.hpp"

namespace warpline {

// What the SMs share while a kernel runs. It changes only between windows.
struct RunningKernel {
  KernelHeader header;
  Program program;
  CacheConfig l1;
  std::uint32_t blocks_per_sm = 0;
};

class Sm final : public Part, private Jobs {
 public:
  Sm(const SmConfig& config, const CrossbarConfig& crossbar, const SliceMap& slices, std::uint32_t index,
     double warp_start_interval, const PartContext& context);

  MemoryPort& port() { return memory_.port(); }
  // A packet for each block that ends, whose token is the block's slot.
  Mailbox& finished_blocks() { return finished_blocks_; }

  void begin_kernel(const RunningKernel& kernel);
  // Starts a block in a free slot at `arrives`, which is no earlier than the last.
  void launch(Block block, std::uint32_t slot, Cycle arrives);
  void preload(Address first, Address end, Cycle now) { memory_.preload(first, end, now); }
  void end_kernel(Cycle now);

  bool idle() const { return memory_.idle(); }

  Cycle run(Cycle start, Cycle end) override;
  std::string unfinished() const override;

 private:
  struct Launch {
    Cycle arrives = 0;
    std::uint32_t slot = 0;
  };
  struct ResidentBlock {
    Block block;
    Cycle ends = 0;                             // no earlier than this, for the loads of warps that have left
    std::uint32_t running = 0, at_barrier = 0;  // warps with instructions left, and those of them that wait
    std::uint32_t present = 0;                  // warps with instructions or loads left
  };

  void start_blocks(Cycle now);
  void start_block(std::uint32_t slot, Cycle now);
  void arrive_at_barrier(Warp& warp, Cycle now);
  void open_barrier_if_full(std::uint32_t slot, Cycle now);
  void end_stream(Warp& warp, Cycle now);
  void retire(Warp& warp, Cycle now);
  void end_block(std::uint32_t slot, Cycle now);

  void issue(Schedulers& schedulers, Warp& warp, Cycle now);
  void report_issue(const Warp& warp, Cycle now) const;
  Readiness find_ready_time(Warp& warp, const Operation& op, Readiness earliest, Cycle now);
  void resume(Warp& warp, Readiness earliest, Cycle now);

  bool execute(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now);
  void access_memory(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now);
  void start_job(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now);
  void execute_other(Warp& warp, const Operation& op, Cycle now);
  Readiness guard_of(const Warp& warp, LaneMask previous_lanes) const;
  Cycle branch_delay(const Warp& warp, const Operation& branch, LaneMask lanes) const;
  void set_results(Warp& warp, const Operation& op, Readiness ready);
  void pass_fence(Warp& warp, Cycle now);
  void dequeued(const Job& job, Cycle leaves, Cycle now) override;
  void finished(const Job& job, Cycle now) override;

  const Operation& next_operation(const Warp& warp) const {
    return operations_[warp.cursor.record().instruction];
  }

  const Operation* operations_ = nullptr;
  const RunningKernel* kernel_ = nullptr;
  const SmConfig* config_;
  PartContext context_;
  std::uint32_t issue_width_, warp_interval_, group_size_;
  Count instructions_ = 0, lanes_ = 0;
  std::array<Count, 8> stalls_{};  // by cause
  std::vector<Schedulers> groups_;
  std::vector<Warp> warps_;
  std::vector<ResidentBlock> blocks_;
  Fifo<Launch> launches_;
  Cycle next_launch_ = never;
  Port warp_starter_;
  Ticks warp_start_length_;
  std::uint32_t index_, warps_per_block_ = 0;
  ScoreboardSlot guard_slot_ = always_ready;
  Mailbox finished_blocks_;
  LoadStoreUnit memory_;
};

}  // namespace warpline
