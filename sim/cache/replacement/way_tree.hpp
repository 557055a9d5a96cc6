// A binary tree over each set's ways, for policies whose work should grow only with its depth. Node 1 is the
// root, node n has children 2n and 2n + 1, and the leaves are the ways in order. Where the ways are not
// a power of two, the gaps are spread evenly among them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "base/bits.hpp"
#include "base/warm_up.hpp"
#include "base/zeroed_array.hpp"
#include "cache/replacement/replacement.hpp"

namespace warpline {

template <class Node>
class WayTree {
 public:
  explicit WayTree(const Geometry& geometry)
      : geometry_(geometry),
        ways_(geometry.ways),
        leaves_(std::bit_ceil(geometry.ways)),
        nodes_(std::size_t{2} * leaves_ * geometry.sets) {}

  // By number. Node 0 is spare, for whatever the policy keeps once a set.
  Node* nodes(std::uint32_t set) { return &nodes_[std::size_t{2} * leaves_ * set]; }
  const Node* nodes(std::uint32_t set) const { return &nodes_[std::size_t{2} * leaves_ * set]; }
  Node* nodes_beside(Slot slot) { return nodes(geometry_.set_of(slot)); }
  std::uint32_t leaf(Slot slot) const {
    return leaves_ +
           static_cast<std::uint32_t>(ways_.quotient(std::uint64_t{geometry_.way_of(slot)} * leaves_));
  }

  // The first evictable way, depth first, or no_slot. `first_child(node)` is 0 or 1, and the search enters
  // only the nodes that `admits`.
  template <class FirstChild, class Admits>
  Slot search(const Candidates& candidates, FirstChild first_child, Admits admits) const {
    const auto descend = [&](std::uint32_t node) { return 2 * node + first_child(node); };
    for (std::uint32_t node = 1;; node ^= 1) {
      while (node < leaves_ && admits(node)) node = descend(node);
      if (node >= leaves_ && admits(node)) {
        const Slot slot = geometry_.slot(candidates.set, way_at(node));
        if (leaf(slot) == node && candidates.evictable(slot)) return slot;
      }
      while (node > 1 && node != descend(node / 2)) node /= 2;
      if (node == 1) return no_slot;
    }
  }

  // The way at the end of one path, or a neighbour if that is a gap.
  template <class Child>
  Slot follow(std::uint32_t set, Child child) const {
    std::uint32_t node = 1;
    while (node < leaves_) node = 2 * node + child(node);
    return geometry_.slot(set, std::min(way_at(node), geometry_.ways - 1));
  }

  // The top of a set's tree.
  void warm(std::uint32_t set) const {
    for (std::size_t node = 0; node < std::min(2 * leaves_, 64U); node += 64 / sizeof(Node))
      warm_up(nodes(set) + node);
  }

 private:
  std::uint32_t way_at(std::uint32_t leaf) const {
    return static_cast<std::uint32_t>(((leaf - leaves_) * ways_.value() + leaves_ - 1) >> first_bit(leaves_));
  }

  Geometry geometry_;
  Divisor ways_;
  std::uint32_t leaves_;
  ZeroedArray<Node> nodes_;
};

}  // namespace warpline
