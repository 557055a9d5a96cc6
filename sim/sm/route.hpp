// Which of an SM's caches a memory instruction goes to.
#pragma once

#include "sm/sm_config.hpp"
#include "stats/probe.hpp"

namespace warpline {

struct Route {
  Level level = Level::l1;
  bool bypasses = false;  // it queues at that cache, but is not looked up
};

// `space` is the opcode's, or what a generic address turned out to be; anything but shared memory.
inline Route route_of(const SmConfig& config, const Opcode& opcode, Space space) {
  if (space == Space::constant) return {Level::constant};
  const bool read_only = space == Space::texture || (opcode.read_only && config.read_only_loads);
  if (opcode.action == Action::load && read_only) return {Level::readonly};
  const bool cached = space == Space::local ? config.l1.cache_local : config.l1.cache_global;
  return {Level::l1, opcode.is_atomic() || opcode.hint == CacheHint::bypass_l1 || !cached};
}

}  // namespace warpline
