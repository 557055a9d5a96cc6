// Everything in an SM below the schedulers: it sends each memory instruction to shared memory or, coalesced,
// to the right cache unit, and hands replies back to the unit that asked.
#pragma once

#include <memory>
#include <vector>

#include "sm/address_space.hpp"
#include "sm/cache_unit.hpp"
#include "sm/constant_reads.hpp"
#include "sm/route.hpp"
#include "sm/shared_memory.hpp"
#include "sm/warp.hpp"

namespace warpline {

// What became of a memory instruction at issue.
struct Started {
  Token job = no_token;  // if there is none, all its lanes were in shared memory
  SharedMemory::Served shared{};
};

class LoadStoreUnit {
 public:
  LoadStoreUnit(const SmConfig& config, const CrossbarConfig& crossbar, const SliceMap& slices,
                std::uint32_t sm, Jobs& jobs, const PartContext& context);

  MemoryPort& port() { return port_; }

  // The caches must be empty.
  void begin_kernel(const KernelHeader& kernel, const CacheConfig& l1);
  void end_kernel(Cycle now);

  SharedMemory& shared() { return shared_; }
  // These two are for an instruction with active lanes: one whose addresses were not recorded, and any other.
  Readiness assume_hit(const Warp& warp, const Operation& op, LaneMask lanes, Cycle now) {
    return {op.opcode.space == Space::constant ? constant_reads_.read(warp, op, lanes, now)
                                               : now + units_[readonly_.first]->latency(),
            Stall::memory};
  }
  Started start(const Warp& warp, const Operation& op, const Record& record, Cycle now) {
    if (op.opcode.space == Space::generic) return start_generic(warp, op, record, now);
    return {access_cached(warp, op, op.opcode.space, record, no_token, now)};
  }
  // False if the warp must wait for the job that this starts.
  bool fetch_code(const Warp& warp, const Operation& op, Cycle now) {
    return units_[instruction_.of(warp)]->holds_code(code_region + op.pc, now) || miss_code(warp, op, now);
  }
  void preload(Address first, Address end, Cycle now);
  void invalidate_global(Cycle now);

  bool idle() const { return busy_ == 0 && port_.unanswered() == 0; }
  Cycle next() const {
    Cycle due = port_.next_answer();
    for_each_bit(busy_, [&](unsigned unit) { due = std::min(due, units_[unit]->next()); });
    return due;
  }
  // Before a window that ends at `end`.
  void warm(Cycle end) const {
    for (unsigned unit = 0; context_.warms && unit < l1_.count; ++unit) units_[unit]->warm(end);
  }
  void receive(Cycle now) {
    if (port_.next_answer() <= now) receive_due(now);
  }
  void run(Cycle now) {
    if (busy_ != 0) run_units(now);
  }

  std::string unfinished() const;

 private:
  // A level's units are consecutive; a scheduler always uses the same one.
  struct Units {
    unsigned first = 0, count = 0;
    std::array<std::uint8_t, most_schedulers> by_scheduler{};

    unsigned of(const Warp& warp) const { return by_scheduler[warp.scheduler_number]; }
  };

  Units add_units(const CacheConfig& config, Level level);
  std::unique_ptr<CacheUnit> make_unit(const CacheConfig& config, Level level, unsigned slice,
                                       std::size_t number);
  Started start_generic(const Warp& warp, const Operation& op, const Record& record, Cycle now);
  Token access_cached(const Warp& warp, const Operation& op, Space space, const Record& record, Token job,
                      Cycle now);
  void invalidate_other_l1s(unsigned unit, std::span<const Piece> pieces, Cycle now);
  void enqueue(unsigned unit, std::span<const Piece> pieces, QueuedPiece like, Cycle now);
  bool miss_code(const Warp& warp, const Operation& op, Cycle now);
  void receive_due(Cycle now);
  void run_units(Cycle now);

  std::uint64_t busy_ = 0;  // units with something queued
  std::vector<std::unique_ptr<CacheUnit>> units_;
  Units l1_, readonly_, constant_, instruction_;
  const SmConfig* config_;
  PartContext context_;
  Jobs* jobs_;
  std::uint32_t sm_;
  MemoryPort port_;
  GenericWindows windows_;
  ConstantReads constant_reads_;
  SharedMemory shared_;
  Coalescer coalescer_;
};

}  // namespace warpline
