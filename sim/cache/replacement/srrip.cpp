// Static re-reference interval prediction, with two bits and hit priority (Jaleel et al., ISCA 2010). A line
// arrives at age 2 and a hit makes it 0. The victim is the lowest way of age 3; if there is none, the set
// ages.
//
// So that ageing need not visit each way, a set counts its ageings down from the largest number, and a line
// holds the count at which it turns 3. Each fork of the tree holds the highest count below it.
#include <algorithm>

#include "cache/replacement/way_tree.hpp"

namespace warpline {
namespace {

class Srrip final : public Replacement {
 public:
  explicit Srrip(const Geometry& geometry) : tree_(geometry) {}

  void inserted(Slot slot) override { set_age(slot, oldest - 1); }
  void used(Slot slot) override { set_age(slot, 0); }
  void demoted(Slot slot) override { set_age(slot, oldest); }

  Slot victim(const Candidates& candidates) override {
    for (Count* nodes = tree_.nodes(candidates.set);; ++nodes[0]) {
      const Slot slot = tree_.search(
          candidates, [](std::uint32_t /*node*/) { return 0U; },
          [&](std::uint32_t node) { return nodes[node] >= countdown(nodes); });
      if (slot != no_slot) return slot;
    }
  }

  void warm_set(std::uint32_t set) const override { tree_.warm(set); }
  Slot guess_victim(std::uint32_t set) const override {
    const Count* const nodes = tree_.nodes(set);
    return tree_.follow(set,
                        [&](std::uint32_t node) { return nodes[2 * node + 1] > nodes[2 * node] ? 1U : 0U; });
  }

 private:
  static constexpr Count oldest = 3;

  static Count countdown(const Count* nodes) { return ~nodes[0]; }

  void set_age(Slot slot, Count age) {
    Count* nodes = tree_.nodes_beside(slot);
    Count value = countdown(nodes) - (oldest - age);
    for (std::uint32_t node = tree_.leaf(slot); node > 0 && nodes[node] != value; node /= 2) {
      nodes[node] = value;
      value = std::max(value, nodes[node ^ 1]);
    }
  }

  WayTree<Count> tree_;
};

}  // namespace

std::unique_ptr<Replacement> make_srrip(const Geometry& geometry, const CacheConfig& /*config*/) {
  return std::make_unique<Srrip>(geometry);
}

}  // namespace warpline
