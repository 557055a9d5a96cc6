// Finds an entry of an array by its line address in constant time, however wide the sets are. This is how the
// simulator searches; what the hardware's search costs is modelled separately.
#pragma once

#include <bit>
#include <cstdint>

#include "base/units.hpp"
#include "base/warm_up.hpp"
#include "base/zeroed_array.hpp"
#include "cache/geometry.hpp"

namespace warpline {

// Entry needs `Address address` and `std::uint32_t next`. Links hold slot + 1, so zeroed memory is an empty
// index.
template <class Entry>
class LineIndex {
 public:
  LineIndex(std::uint32_t slots, std::uint32_t line_bytes)
      : entries_(slots),
        mask_(2 * std::bit_ceil(slots) - 1),
        buckets_(mask_ + 1),
        line_shift_(static_cast<unsigned>(std::countr_zero(line_bytes))) {}

  Entry& operator[](Slot slot) { return entries_[slot]; }
  const Entry& operator[](Slot slot) const { return entries_[slot]; }

  Slot find(Address line) const {
    std::uint32_t link = buckets_[bucket(line)];
    while (link != 0 && entries_[link - 1].address != line) link = entries_[link - 1].next;
    return link - 1;
  }

  Entry& insert(Slot slot, Address line) {
    std::uint32_t& head = buckets_[bucket(line)];
    Entry& entry = entries_[slot] = Entry{};
    entry.address = line;
    entry.next = head;
    head = slot + 1;
    return entry;
  }

  void erase(Slot slot) {
    std::uint32_t* link = &buckets_[bucket(entries_[slot].address)];
    while (*link != slot + 1) link = &entries_[*link - 1].next;
    *link = entries_[slot].next;
  }

  // The links of find()'s chain, each of which needs the one before.
  void warm_bucket(Address line) const { warm_up(&buckets_[bucket(line)]); }
  void warm_first(Address line) const { warm_up(&first_near(line)); }
  void warm_second(Address line) const { warm_up(&linked(first_near(line).next)); }
  // The first entry in the line's bucket, or any if that is empty.
  const Entry& first_near(Address line) const { return linked(buckets_[bucket(line)]); }

 private:
  const Entry& linked(std::uint32_t link) const { return entries_[link - (link != 0 ? 1 : 0)]; }

  // Sixteen neighbouring lines share one line of the host's cache; the groups are scattered.
  std::uint32_t bucket(Address line) const {
    const std::uint64_t number = line >> line_shift_;
    return static_cast<std::uint32_t>(number ^ ((number >> 4) * 0x9e3779b97f4a7c15) >> 36) & mask_;
  }

  ZeroedArray<Entry> entries_;
  std::uint32_t mask_;
  ZeroedArray<std::uint32_t> buckets_;
  unsigned line_shift_;
};

}  // namespace warpline
