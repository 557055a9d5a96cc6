// When a shared-memory instruction gets the banks, and when its result is ready.
#pragma once

#include "cache/data_array.hpp"
#include "sm/shared_banks.hpp"
#include "sm/warp.hpp"
#include "stats/counters.hpp"

namespace warpline {

class SharedMemory {
 public:
  struct Served {
    Cycle start;
    Readiness result;
  };

  SharedMemory(const SharedConfig& config, Counters& counters)
      : plain_{to_ticks(config.pass_interval), config.conflict_latency, config.latency},
        atomic_{to_ticks(config.atomic_interval), config.conflict_latency,
                config.latency + config.atomic_latency},
        counters_(&counters),
        banks_(config) {}

  // Where one SRAM is both shared memory and L1.
  void share_banks_with(DataArray* l1) { l1_ = l1; }

  // The record must have addresses.
  [[gnu::always_inline]] Served access(const Opcode& opcode, const Record& record, Cycle now) {
    const LaneMask lanes = record.lanes == all_lanes ? bit_run(0, opcode.address_lanes) : record.lanes;
    const unsigned passes =
        banks_.passes({record.instruction, lanes, record.form, record.words}, opcode.width, opcode.action);
    auto& kinds = counters_->shared;
    SharedCounters& counted = opcode.is_atomic()              ? kinds.atomic
                              : opcode.action == Action::load ? kinds.load
                                                              : kinds.store;
    ++counted.instructions;
    counted.passes += passes;

    const Timing& timing = opcode.is_atomic() ? atomic_ : plain_;
    const Ticks length = passes * timing.pass_length;
    const Cycle start = l1_ != nullptr ? l1_->occupy(now, length) : port_.take(now, length);
    const Cycle extra =
        std::max(Cycle{passes - 1} * timing.conflict_latency, (length - timing.pass_length) >> tick_bits);
    return {start, {start + timing.latency + extra, Stall::shared}};
  }

 private:
  struct Timing {
    Ticks pass_length;
    std::uint32_t conflict_latency, latency;
  };

  Timing plain_, atomic_;
  Port port_;
  DataArray* l1_ = nullptr;
  Counters* counters_;
  SharedBanks banks_;
};

}  // namespace warpline
