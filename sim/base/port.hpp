// Anything that serves one use at a time: a pipe, a tag array, a wire. Uses may last a fraction of a cycle,
// so a port keeps time in ticks, and needs no event of its own: it only says when it is next free.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/bits.hpp"
#include "base/units.hpp"

namespace warpline {

using Ticks = std::uint64_t;
inline constexpr unsigned tick_bits = 8;

inline Ticks to_ticks(double cycles) { return static_cast<Ticks>(std::llround(cycles * (1U << tick_bits))); }

class Port {
 public:
  Cycle free_at() const { return free_ >> tick_bits; }

  // Books the port from `now`, or from when it is next free. Returns the cycle in which the use starts.
  Cycle take(Cycle now, Ticks length) {
    const Ticks start = std::max(free_, now << tick_bits);
    free_ = start + length;
    return start >> tick_bits;
  }

  // A held port is busy until it is let go, and at least until `booked_until`.
  void hold() { free_ |= held_bit; }
  void let_go() { free_ &= ~held_bit; }
  bool held() const { return (free_ & held_bit) != 0; }
  Cycle booked_until() const { return (free_ & ~held_bit) >> tick_bits; }

 private:
  static constexpr Ticks held_bit = Ticks{1} << 63;

  Ticks free_ = 0;
};

// A queue of which only the departure times matter: there is room once the oldest of its entries has left.
class QueueSlots {
 public:
  explicit QueueSlots(std::uint32_t size) : leaves_(size), size_(size) {}

  Cycle room_at() const { return leaves_[oldest_]; }

  // `leaves` may be `never` until it is known. Returns the slot.
  std::uint32_t enter(Cycle leaves) {
    const std::uint32_t slot = oldest_;
    leaves_[slot] = leaves;
    oldest_ = (slot + 1) & static_cast<std::uint32_t>(all_if(slot + 1 != size_));
    return slot;
  }
  void leave(std::uint32_t slot, Cycle when) { leaves_[slot] = when; }

 private:
  std::vector<Cycle> leaves_;
  std::uint32_t size_, oldest_ = 0;
};

}  // namespace warpline
