// The cost of constant loads in traces that do not record their addresses, as NVBit's do not.
//
// Most are taken to read what the launch put nearby: one line of launch dimensions and one of 64-bit
// parameters, for each of the ordinary and the uniform data path. One that copies a table reads a word for
// each lane, and each warp of a block reads its own part of the table.
#pragma once

#include <array>
#include <set>

#include "sm/warp.hpp"

namespace warpline {

class ConstantReads {
 public:
  explicit ConstantReads(const SmConfig& config) : config_(&config) {}

  void begin_kernel(const KernelHeader& kernel) {
    warps_per_block_ = kernel.warps_per_block();
    line_ready_.fill(never);
    parts_read_.clear();
  }

  // When the result is ready.
  Cycle read(const Warp& warp, const Operation& op, LaneMask lanes, Cycle now) {
    if (op.indexed_by_lane) [[unlikely]]
      return read_table(warp, op, lanes, now);
    const bool uniform = op.opcode.pipe == Pipe::uniform;
    Cycle& ready = line_ready_[(uniform ? 2 : 0) + (op.opcode.width > 4 ? 1 : 0)];
    ready = std::min(ready, now + config_->preload_latency);
    return std::max(now, ready) + (uniform ? op.latency : config_->constant.latency);
  }

 private:
  [[gnu::noinline]] Cycle read_table(const Warp& warp, const Operation& op, LaneMask lanes, Cycle now) {
    const CacheConfig& cache = config_->constant;
    const bool cold = parts_read_.emplace(op.pc, warp.slot % warps_per_block_).second;
    const Count misses = cold ? divide_up(Bytes{count_bits(lanes)} * op.opcode.width, cache.line) : 0;
    port_.take(now, to_ticks(count_bits(lanes) / cache.accesses_per_cycle) +
                        (misses * config_->preload_latency << tick_bits));
    return port_.free_at() + cache.latency;
  }

  const SmConfig* config_;
  std::array<Cycle, 4> line_ready_{};
  Port port_;
  std::uint64_t warps_per_block_ = 1;
  std::set<std::pair<std::uint32_t, std::uint64_t>> parts_read_;
};

}  // namespace warpline
