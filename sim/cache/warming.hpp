// Brings into the host's cache what a batch of lookups and fills will touch. It changes no result.
//
// A large machine's tables lie in the host's memory, where each link of a chain takes 100 ns or more.
// Following one link of every chain at a time lets those waits overlap.
#pragma once

#include <array>
#include <span>

#include "cache/cache.hpp"

namespace warpline {

class Warming {
 public:
  // With fewer misses in flight, a cache is mostly hit, and the host has what that needs.
  static bool pays(const Cache& cache) { return cache.mshrs_in_use() >= 16; }

  explicit Warming(const Cache& cache) : cache_(&cache) {}

  // Lines past its room are left out.
  void add_lookup(Address line) { add(line, false); }
  void add_fill(Address line) { add(line, true); }
  bool full() const { return count_ == room; }

  // Returns the oldest waiter of each fill.
  std::span<const Token> warm();

 private:
  static constexpr std::size_t room = 64;

  struct Item {
    Address line;
    bool is_fill;
  };

  void add(Address line, bool is_fill) {
    if (!full()) items_[count_++] = {line, is_fill};
  }

  const Cache* cache_;
  std::size_t count_ = 0;
  std::array<Item, room> items_;
  std::array<Token, room> waiters_;
};

}  // namespace warpline
