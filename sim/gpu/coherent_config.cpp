#include "gpu/coherent_config.hpp"

#include <utility>

#include <fmt/core.h>

#include "config/schema.hpp"

namespace warpline {

void check_homes(const GpuConfig& config) {
  const Bytes line = config.sm.l1.line;
  if (!needs_homes(config.coherence) || line <= std::max(config.l2.line, config.l2.interleave)) return;
  throw KeyError({"coherence", "l1.line", "l2.line", "l2.interleave"},
                 fmt::format("a line needs one directory, but l2.interleave ({} B) spreads an l1.line ({} B) "
                             "over several slices",
                             config.l2.interleave, line));
}

GpuConfig with_homes(GpuConfig config, std::vector<std::string>& warnings) {
  if (!needs_homes(config.coherence)) return config;
  check_homes(config);
  CacheConfig& l1 = config.sm.l1;
  L2Config& l2 = config.l2;
  l1 = l1_under(config.coherence, l1, l2);
  // A home counts an L1 as holding a line from the moment that it asks.
  if (config.coherence.has_protocol() || config.coherence.inclusion == Inclusion::exclusive)
    l1.allocate = Allocation::on_miss;
  if (config.coherence.has_protocol() && !l1.cache_global) {
    warnings.emplace_back(
        "l1.cache_global is false, so ordinary loads and stores go past the protocol; set it to true");
  }
  if (std::exchange(l1.slices, 1) > 1)
    warnings.emplace_back("with coherence or inclusion, an SM's l1.slices act as one cache");
  if (std::exchange(l2.partitions, 1) > 1)
    warnings.emplace_back("with coherence or inclusion, the l2.partitions act as one, and keep no copies");
  if (std::exchange(l2.merge_reads, 1) > 1)
    warnings.emplace_back("with coherence or inclusion, l2.merge_reads is not used");
  return config;
}

}  // namespace warpline
