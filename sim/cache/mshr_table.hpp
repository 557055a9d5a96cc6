// Miss status holding registers: one entry for each line that awaits a fill, with the requests that wait on
// it.
#pragma once

#include <vector>

#include "base/pool.hpp"
#include "cache/line_index.hpp"

namespace warpline {

class MshrTable {
 public:
  struct Entry {
    Address address;
    std::uint32_t next;  // LineIndex's link
    SectorMask pending;
    SectorMask
        stale;  // overwritten or invalidated since they were asked for: deliver them, but do not keep them
    std::uint32_t waiters;
    Token first, last;
    bool prefetch, local, evict_first;
  };

  MshrTable(std::uint32_t entries, std::uint32_t line_bytes)
      : entries_(entries, line_bytes), capacity_(entries) {}

  std::uint32_t in_use() const { return in_use_; }
  std::uint32_t available() const { return capacity_ - in_use_; }

  Slot find(Address line) const { return entries_.find(line); }
  Entry& operator[](Slot slot) { return entries_[slot]; }
  const Entry& operator[](Slot slot) const { return entries_[slot]; }

  const LineIndex<Entry>& index() const { return entries_; }
  void warm_waiter(Address line) const {
    if (!waiters_.empty()) warm_up(&waiters_[entries_.first_near(line).first & (waiters_.capacity() - 1)]);
  }
  // Of a line that has an entry; no_token if nothing waits.
  Token oldest_waiter(Address line) const {
    const Entry& entry = entries_[find(line)];
    return entry.waiters == 0 ? no_token : waiters_[entry.first].token;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (Slot slot = 0; slot < in_use_ + free_.size(); ++slot) {
      if (entries_[slot].pending != 0) visit(entries_[slot]);
    }
  }

  void mark_global_stale() {
    for (Slot slot = 0; in_use_ != 0 && slot < in_use_ + free_.size(); ++slot) {
      if (!entries_[slot].local) entries_[slot].stale = ~SectorMask{0};
    }
  }

  Slot open(Address line) {
    Slot slot = in_use_++;
    if (!free_.empty()) {
      slot = free_.back();
      free_.pop_back();
    }
    entries_.insert(slot, line);
    return slot;
  }

  void close(Slot slot) {
    entries_.erase(slot);
    free_.push_back(slot);
    --in_use_;
  }

  void add_waiter(Entry& entry, Token token, SectorMask needs) {
    const Token waiter = waiters_.add({token, needs, no_token});
    (entry.waiters++ == 0 ? entry.first : waiters_[entry.last].next) = waiter;
    entry.last = waiter;
  }

  // Appends to `served`, oldest first, the waiters that now have all their sectors.
  void deliver(Entry& entry, SectorMask sectors, std::vector<Token>& served) {
    entry.pending &= ~sectors;
    Token* link = &entry.first;
    for (std::uint32_t left = entry.waiters; left > 0; --left) {
      Waiter& waiter = waiters_[*link];
      waiter.needs &= ~sectors;
      if (waiter.needs != 0) {
        entry.last = *link;
        link = &waiter.next;
        continue;
      }
      served.push_back(waiter.token);
      waiters_.release(*link);
      *link = waiter.next;
      --entry.waiters;
    }
  }

 private:
  struct Waiter {
    Token token;
    SectorMask needs;
    Token next;
  };

  LineIndex<Entry> entries_;
  Pool<Waiter> waiters_;
  std::vector<Slot> free_;
  std::uint32_t capacity_;
  std::uint32_t in_use_ = 0;
};

}  // namespace warpline
