// Stays with one warp until it stalls, then takes the oldest that is ready. Nearly every run uses this
// policy, so unlike the others it picks for all schedulers at once, with no call and no branch.
#pragma once

#include "sm/scheduler/warp_policy.hpp"

namespace warpline {

class GreedyThenOldest {
 public:
  // Each scheduler has `width` bits of a mask, from one of `lowest` upwards.
  GreedyThenOldest(WarpMask lowest, unsigned width)
      : lowest_(lowest), highest_(lowest << (width - 1)), span_(width - 1) {}

  // One warp for each scheduler that has any ready.
  WarpMask operator()(WarpMask ready, WarpMask last) const {
    const WarpMask same = ready & last;
    const WarpMask staying = (less_one(same) | same) & highest_;
    const WarpMask fields_staying = staying | (staying - (staying >> span_));
    return same | (ready & ~less_one(ready) & ~fields_staying);
  }

 private:
  // Takes one from each field, having set its highest bit so that none borrows from the next.
  WarpMask less_one(WarpMask mask) const { return (mask | highest_) - lowest_; }

  WarpMask lowest_, highest_;
  unsigned span_;
};

}  // namespace warpline
