// As many of an SM's warp schedulers as one mask has bits for, which on every card is all of them. Each has a
// field of the mask, where its warps lie in order of age:
//
//   | scheduler 3 | scheduler 2 | scheduler 1 | ..youngest..oldest |
//
// A warp that waits for its operands or for a busy unit sleeps in a timing wheel, so the cost is per
// instruction, never per waiting warp. The wheel may wake a warp too soon, never too late, and each choice is
// checked before it issues.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "base/port.hpp"
#include "sm/scheduler/greedy_then_oldest.hpp"
#include "sm/warp.hpp"

namespace warpline {

// One scheduler's share of an execution unit.
struct IssuePort {
  Port port;
  WarpMask wanted_by = 0;
};

struct Scheduler {
  std::array<IssuePort, pipe_count> units{};
  WarpMask field = 0;
  QueueSlots memory_queue;

  IssuePort& unit(Pipe kind) { return units[static_cast<unsigned>(kind)]; }
};

class alignas(64) Schedulers {
 public:
  static constexpr Cycle horizon = 64;  // of the wheel

  // How many fit in a mask.
  static unsigned most(const SmConfig& config);
  Schedulers(const SmConfig& config, unsigned count);

  void admit(Warp& warp, unsigned scheduler);
  void dismiss(const Warp& warp);
  // A throttled scheduler must not count warps at a barrier, or the rest could never join them.
  void set_at_barrier(const Warp& warp, bool waiting);

  // Wakes a warp at its ready time, which is after `now`, to issue to `unit`.
  void schedule(Warp& warp, IssuePort& unit, Cycle now) {
    warp.unit = &unit;
    unit.wanted_by |= warp.bit;
    sleep(warp, now);
  }

  // Lets each scheduler pick a warp, for `issue`. No cycle that due() or next_alarm() names may be skipped.
  template <class Issue>
  [[gnu::always_inline]] void step(Cycle now, Issue issue) {
    alarms_ &= ~alarm(now);
    ready_ |= std::exchange(wakes_[now % horizon], 0);
    unblocked_ |= std::exchange(unblocks_[now % horizon], 0);
    if (issue_interval_ > 1) rested_ |= std::exchange(rests_[now % horizon], 0);
    for (WarpMask chosen = choose(~WarpMask{0}); chosen != 0;) {
      Warp& warp = *warps_[first_bit(chosen)];
      const WarpMask field = warp.scheduler->field;
      chosen &= chosen - 1;
      // An earlier scheduler may have opened a barrier, and so changed what the throttle allows.
      if (std::max(warp.ready.cycle(), warp.unit->port.free_at()) > now || (warp.bit & allowed_) == 0)
          [[unlikely]] {
        put_back(warp, now);
        chosen |= choose(field);
        continue;
      }
      last_ = (last_ & ~field) | warp.bit;
      ready_ ^= warp.bit;
      warp.unit->wanted_by ^= warp.bit;
      if (issue_interval_ > 1) rest(field, now);
      issue(warp);
    }
  }

  // Books the unit for an instruction that issues now.
  void occupy(IssuePort& unit, const Operation& op, Cycle now) {
    unit.port.take(now, op.interval);
    // The host could not predict a branch on this.
    const auto if_held = static_cast<std::uint64_t>(op.holds_unit);
    const Cycle until = now + op.held_cycles;
    unblocked_ &= ~(unit.wanted_by & if_held);
    unblocks_[until % horizon] |= unit.wanted_by & if_held;
    alarms_ |= alarm(until) & if_held;
  }

  // These two follow a step() in the cycle before `from`.
  bool due(Cycle from) const { return ((candidates() & allowed_) | (alarms_ & alarm(from))) != 0; }
  Cycle next_alarm(Cycle from) const {
    return alarms_ == 0 ? never : from + first_bit(std::rotr(alarms_, static_cast<int>(from % horizon)));
  }

  // A scheduler has a share of the load/store queue; while that is full, the pipe into it stays busy.
  // `leaves` is never until a cache unit reaches the instruction.
  std::uint32_t enter_memory_queue(Scheduler& scheduler, Cycle leaves) const {
    const std::uint32_t slot = scheduler.memory_queue.enter(leaves);
    const Cycle room_at = scheduler.memory_queue.room_at();
    Port& port = scheduler.unit(memory_unit_).port;
    room_at == never ? port.hold() : void(port.take(room_at, 0));
    return slot;
  }
  void leave_memory_queue(Scheduler& scheduler, std::uint32_t slot, Cycle leaves, Cycle now);

 private:
  using Wheel = std::array<WarpMask, horizon>;

  static std::uint64_t alarm(Cycle when) { return std::uint64_t{1} << when % horizon; }
  // A time beyond the wheel is met at its end.
  static Cycle within_wheel(Cycle when, Cycle now) { return std::min(when, now + horizon - 1); }

  WarpMask candidates() const { return ready_ & unblocked_ & rested_; }
  WarpMask choose(WarpMask among) const {
    const WarpMask ready = candidates() & allowed_ & among;
    if (policy_ != nullptr) [[unlikely]]
      return ask_policy(ready);
    return greedy_then_oldest_(ready, last_);
  }
  WarpMask ask_policy(WarpMask ready) const;
  void wake_at(Wheel& wheel, WarpMask warps, Cycle when) {
    wheel[when % horizon] |= warps;
    alarms_ |= alarm(when);
  }
  void sleep(const Warp& warp, Cycle now) {
    wake_at(wakes_, warp.bit,
            within_wheel(std::max(warp.ready.cycle(), warp.unit->port.booked_until()), now));
  }
  void rest(WarpMask field, Cycle now) {
    rested_ &= ~field;
    wake_at(rests_, field, now + issue_interval_);
  }
  void put_back(const Warp& warp, Cycle now);
  void throttle(WarpMask field);

  WarpMask ready_ = 0;                 // their operands are
  WarpMask unblocked_ = ~WarpMask{0};  // their unit is not known to be busy
  WarpMask rested_ = ~WarpMask{0};     // their scheduler may issue again
  WarpMask allowed_ = ~WarpMask{0};    // by the throttle
  WarpMask last_ = 0;                  // each scheduler's latest to issue
  std::uint64_t alarms_ = 0;           // the slots of the wheels that are in use
  WarpPolicy* policy_;                 // null for gto
  Cycle issue_interval_;
  GreedyThenOldest greedy_then_oldest_;
  Wheel wakes_{}, unblocks_{}, rests_{};  // what joins the first three masks, by cycle
  std::array<Warp*, 64> warps_{};

  WarpMask resident_ = 0, at_barrier_ = 0;
  std::uint32_t active_warps_, warp_limit_;
  Pipe memory_unit_;
  std::vector<Scheduler> members_;
};

}  // namespace warpline
