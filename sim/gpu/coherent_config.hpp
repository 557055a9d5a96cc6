// A machine as a timed run builds it when L2 must know what the L1s hold.
#pragma once

#include <string>
#include <vector>

#include "gpu/gpu_config.hpp"

namespace warpline {

inline bool needs_homes(const CoherenceConfig& config) {
  return config.has_protocol() || config.inclusion != Inclusion::non_inclusive;
}

// Throws KeyError if a line would have more than one home.
void check_homes(const GpuConfig& config);

// Each SM has one L1 and each line one home. Adds a warning for each setting that this overrides. Throws
// InputError for a machine that cannot be built so.
GpuConfig with_homes(GpuConfig config, std::vector<std::string>& warnings);

}  // namespace warpline
