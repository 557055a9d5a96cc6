// Each set's lines in the order they will be evicted, as a ring, so that no step depends on the number of
// ways. As it stands this is first-in, first-out.
#pragma once

#include "base/warm_up.hpp"
#include "base/zeroed_array.hpp"
#include "cache/replacement/replacement.hpp"

namespace warpline {

class EvictionQueue : public Replacement {
 public:
  explicit EvictionQueue(const Geometry& geometry)
      : geometry_(geometry), links_(geometry.slot_limit()), fronts_(geometry.sets) {}

  void inserted(Slot slot) final {
    std::uint32_t& front = fronts_[geometry_.set_of(slot)];
    if (front == 0) {
      front = slot + 1;
      links_[slot] = {slot, slot};
      return;
    }
    const Slot first = front - 1;
    const Slot last = links_[first].earlier;
    links_[slot] = {last, first};
    links_[last].later = links_[first].earlier = slot;
  }

  void used(Slot /*slot*/) override {}

  void demoted(Slot slot) final {
    move_to_back(slot);
    fronts_[geometry_.set_of(slot)] = slot + 1;
  }

  void removed(Slot slot) final {
    const auto [earlier, later] = links_[slot];
    links_[earlier].later = later;
    links_[later].earlier = earlier;
    std::uint32_t& front = fronts_[geometry_.set_of(slot)];
    if (front == slot + 1) front = later == slot ? 0 : later + 1;
  }

  Slot victim(const Candidates& candidates) final {
    Slot slot = fronts_[candidates.set] - 1;
    while (!candidates.evictable(slot)) slot = links_[slot].later;
    return slot;
  }

  std::vector<Slot> order(std::uint32_t set) const final {
    if (fronts_[set] == 0) return {};
    std::vector<Slot> slots{fronts_[set] - 1};
    while (links_[slots.back()].later != slots.front()) slots.push_back(links_[slots.back()].later);
    return slots;
  }

  void warm_set(std::uint32_t set) const final { warm_up(&fronts_[set]); }
  Slot guess_victim(std::uint32_t set) const final {
    const Slot front = fronts_[set] == 0 ? set : fronts_[set] - 1;
    warm_up(&links_[front]);
    return front;
  }
  void warm_victim(Slot guess) const final {
    warm_up(&links_[links_[guess].earlier]);
    warm_up(&links_[links_[guess].later]);
  }

 protected:
  void move_to_back(Slot slot) {
    if (links_[slot].later + 1 == fronts_[geometry_.set_of(slot)]) return;
    removed(slot);
    inserted(slot);
  }

 private:
  struct Link {
    Slot earlier, later;
  };

  Geometry geometry_;
  ZeroedArray<Link> links_;
  ZeroedArray<std::uint32_t> fronts_;  // slot + 1, or 0 for an empty set
};

}  // namespace warpline
