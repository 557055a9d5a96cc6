// Which lines a cache holds, and where. It knows nothing of writes, misses or time.
//
//   address --index function--> set --+-- way 0: tag, valid and dirty sectors, state
//                                     +-- way 1: ...        (a full set asks the replacement policy)
#pragma once

#include <memory>
#include <vector>

#include "base/bits.hpp"
#include "cache/index/index_function.hpp"
#include "cache/line_index.hpp"
#include "cache/replacement/replacement.hpp"

namespace warpline {

// A slice that sees only every `ways`-th run of `bytes` closes the gaps before it picks a set.
struct Interleave {
  Divisor bytes{1}, ways{1};
};

class TagArray {
 public:
  // A given `replacement` stands in for the configured one.
  explicit TagArray(const CacheConfig& config, Interleave interleave = {},
                    std::unique_ptr<Replacement> replacement = nullptr);

  const Geometry& geometry() const { return geometry_; }
  std::uint32_t set_of(Address line) const;

  Slot find(Address line) const { return lines_.find(line); }
  Line& operator[](Slot slot) { return lines_[slot]; }
  const Line& operator[](Slot slot) const { return lines_[slot]; }
  const LineIndex<Line>& index() const { return lines_; }
  const Replacement& replacement() const { return *replacement_; }
  void warm_set(std::uint32_t set) const {
    warm_up(&sets_[set]);
    replacement_->warm_set(set);
  }

  // Gives an absent line an empty way, else the victim's, which it copies to `evicted`.
  // no_slot if every way is pinned.
  Slot claim(Address line, Line& evicted);
  void use(Slot slot) { replacement_->used(slot); }
  void demote(Slot slot) { replacement_->demoted(slot); }
  void pin(Slot slot, bool pinned);
  void remove(Slot slot);

  // Every present line, in time proportional to what has been used. `visit` may remove the slot it is given.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::uint32_t set : used_sets_) {
      for (std::uint32_t way = 0; way < sets_[set].ways_used; ++way) {
        if (const Slot slot = geometry_.slot(set, way); lines_[slot].present) visit(slot);
      }
    }
  }
  void clear();
  // Every present line by set; within a set the next victim first, or by way if the policy has no order.
  std::vector<Slot> in_order() const;
  std::vector<Slot> in_order(std::uint32_t set) const;

 private:
  struct Set {
    std::uint32_t ways_used;  // those above have never held a line
    std::uint32_t free;       // slot + 1 of a vacated way, chained through Line::next
    std::uint32_t pinned;
  };

  Geometry geometry_;
  LineIndex<Line> lines_;
  std::unique_ptr<Replacement> replacement_;
  ZeroedArray<Set> sets_;
  std::vector<std::uint32_t> used_sets_;
  std::unique_ptr<IndexFunction> index_;
  Interleave interleave_;
  unsigned line_shift_;
};

}  // namespace warpline
