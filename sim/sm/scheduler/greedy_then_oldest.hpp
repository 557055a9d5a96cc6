// Stays with one warp until it stalls, then takes the oldest that is ready.
#pragma once

#include "base/bits.hpp"
#include "sm/scheduler/warp_policy.hpp"

namespace warpline {

inline WarpMask greedy_then_oldest(const WarpChoice& choice) {
  const WarpMask same = choice.ready & choice.last;
  return same | (choice.ready & all_if(same == 0));
}

}  // namespace warpline
