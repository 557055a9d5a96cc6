// A replacement policy hears of each line's arrival, use and departure, and picks the victim of a full set.
// To add one: a file in this folder, and a line in replacement.cpp.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "cache/geometry.hpp"
#include "cache/line.hpp"

namespace warpline {

// The ways of one full set.
struct Candidates {
  std::uint32_t set;
  const Line* lines;  // by slot

  bool evictable(Slot slot) const { return !lines[slot].pinned; }
};

class Replacement {
 public:
  virtual ~Replacement() = default;

  virtual void inserted(Slot slot) = 0;
  virtual void used(Slot slot) = 0;
  // The program expects no further use, as with a streaming load.
  virtual void demoted(Slot /*slot*/) {}
  virtual void removed(Slot /*slot*/) {}
  // Called only when at least one way is evictable.
  virtual Slot victim(const Candidates& candidates) = 0;
  // A set's lines, next victim first; empty if the policy keeps no such order.
  virtual std::vector<Slot> order(std::uint32_t /*set*/) const { return {}; }

  // Optional, and only for the host's speed: the steps in which Warming prepares for an eviction.
  virtual void warm_set(std::uint32_t /*set*/) const {}
  virtual Slot guess_victim(std::uint32_t set) const { return set; }
  virtual void warm_victim(Slot /*guess*/) const {}
};

using ReplacementFactory = std::unique_ptr<Replacement>(const Geometry& geometry, const CacheConfig& config);

ReplacementFactory make_replacement;
std::vector<std::string_view> replacement_names();

}  // namespace warpline
