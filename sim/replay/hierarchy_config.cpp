// From a machine to the caches that replay steps, and the look ahead that optimal replacement needs.
#include "cache/replacement/optimal.hpp"
#include "replay/hierarchy.hpp"
#include "sm/occupancy.hpp"

namespace warpline {
namespace {

// The L1 beside a kernel that uses no shared memory. A trace has no warp schedulers to divide it between.
L2Config l1_for_replay(const GpuConfig& gpu) {
  const Bytes shared_bytes = occupancy(gpu.sm, {.threads = warp_size}).shared_per_sm;
  L2Config l1{l1_under(gpu.coherence, l1_beside(gpu.sm, shared_bytes), gpu.l2)};
  l1.slices = 1;
  return l1;
}

}  // namespace

HierarchyConfig::HierarchyConfig(const GpuConfig& gpu)
    : l1(l1_for_replay(gpu)),
      l2(gpu.l2),
      coherence(gpu.coherence),
      protocol(load_protocol(coherence.protocol)) {
  check(coherence, l1, l2);
}

bool HierarchyConfig::needs_foresight() const { return is_optimal(l1) || is_optimal(l2); }

// What an L1 is asked does not depend on its policy, and what L2 is asked depends only on the L1s.
Foresight foresee(const HierarchyConfig& config, std::span<const Reference> references) {
  Foresight foresight;
  const auto rehearse = [&] {
    Hierarchy hierarchy(config, 1, std::move(foresight));
    hierarchy.run(references);
    hierarchy.finish();
    foresight = std::move(*hierarchy.foresight_);
    for (Future& future : foresight.l1) future.rewind();
  };
  if (is_optimal(config.l1)) rehearse();
  if (is_optimal(config.l2)) {
    foresight.l2 = {};
    rehearse();
    foresight.l2.rewind();
  }
  return foresight;
}

}  // namespace warpline
