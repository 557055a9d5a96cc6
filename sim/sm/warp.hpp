// A resident warp, and its scoreboard. Arithmetic needs no events: a register only records when it will be
// ready.
#pragma once

#include <memory>

#include "sm/program.hpp"
#include "sm/scheduler/warp_policy.hpp"
#include "stats/probe.hpp"
#include "trace/warp_stream.hpp"

namespace warpline {

// A cycle, with why a warp would wait for it in the low bits, so that one max() finds both.
class Readiness {
 public:
  constexpr Readiness() = default;
  constexpr Readiness(Cycle cycle, Stall cause) : bits_(cycle << 3 | static_cast<unsigned>(cause)) {}
  static constexpr Readiness unknown() { return {never, Stall::issue}; }

  constexpr Cycle cycle() const { return bits_ >> 3; }
  constexpr Stall cause() const { return static_cast<Stall>(bits_ & 7); }
  constexpr bool known() const { return bits_ != never; }
  constexpr friend Readiness later(Readiness a, Readiness b) { return a.bits_ < b.bits_ ? b : a; }

 private:
  std::uint64_t bits_ = 0;
};

enum class WarpState : std::uint8_t {
  vacant,
  scheduled,  // its scheduler knows when it can issue
  operands,   // awaits a load
  fetching,
  barrier,
  fence,     // awaits all its accesses
  copies,    // awaits its loads into shared memory
  draining,  // has issued everything, and awaits its loads
};

struct IssuePort;
struct Scheduler;

struct alignas(64) Warp {
  WarpCursor cursor;
  Readiness ready;            // of the next instruction
  IssuePort* unit = nullptr;  // that it needs
  WarpMask bit = 0;           // among its schedulers

  std::unique_ptr<Readiness[]> scoreboard;
  Scheduler* scheduler = nullptr;
  Cycle free_from = 0;    // the cycle after its last issue
  Readiness earliest;     // of the next instruction, whatever its operands; set only while it awaits an event
  Cycle loads_ready = 0;  // of those that have been answered
  std::uint32_t code_line = 0;
  std::uint32_t loads = 0, accesses = 0;  // in flight; accesses may include the previous tenant's stores
  std::uint32_t scoreboard_room = 0;
  std::uint16_t slot = 0, block = 0;
  std::uint8_t scheduler_number = 0, group = 0;  // in the SM, and of its Schedulers
  WarpState state = WarpState::vacant;
  bool has_copies = false;
};

}  // namespace warpline
