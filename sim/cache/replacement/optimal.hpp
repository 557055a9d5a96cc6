// Belady's optimal replacement: evicts the line whose next use is furthest away, and of lines that are never
// used again, the one in the lowest way. It needs the future, so only untimed replay can make one.
#pragma once

#include <memory>

#include "cache/cache_config.hpp"
#include "cache/replacement/replacement.hpp"

namespace warpline {

// The lookups that one cache is going to see. A first run records them; after rewind(), a second run that
// makes the same lookups can ask what comes next.
class Future {
 public:
  Future();
  Future(Future&&) noexcept;
  Future& operator=(Future&&) noexcept;
  ~Future();

  // Call before each lookup.
  void advance(Address line);
  void rewind();
  bool known() const { return known_; }
  // Larger is later.
  Count next_use(Address line) const;

 private:
  struct Lookups;
  std::unique_ptr<Lookups> lookups_;
  bool known_ = false;
};

inline bool is_optimal(const CacheConfig& cache) { return cache.enabled() && cache.replacement == "optimal"; }

inline constexpr const char* why_optimal_is_untimed =
    "replacement: optimal needs the order of future accesses, which in a timed run depends on the evictions "
    "themselves; use `warpline replay`, or another policy";

std::unique_ptr<Replacement> make_optimal(const Geometry& geometry, const Future& future);

}  // namespace warpline
