// One slice of any cache: tags, MSHRs and the write policy. It has no clock and sends nothing. Each call
// changes its state and says what the owner must now send to the next level:
//
//   read / write --> Outcome: fetch these sectors, pass the write on, write this victim back
//   fill         --> the waiting requests that are now served, and perhaps a victim
//
// Timed units call fill when the reply comes; untimed replay asks for its data `at_once`.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cache/mshr_table.hpp"
#include "cache/prefetch/prefetcher.hpp"
#include "cache/tag_array.hpp"
#include "stats/counters.hpp"
#include "stats/probe.hpp"

namespace warpline {

struct Access {
  Address line = 0;
  SectorMask sectors = 0;
  SectorMask whole = 0;     // of a write: the sectors that it covers entirely
  Token waiter = no_token;  // returned by fill once a read that missed has its data
  bool local = false;
  bool evict_first = false;
  bool no_allocate = false;
  bool write_through = false;
  bool may_send = true;  // false while the owner's miss queue is full
  // Waits on a cache that may itself wait on this one, so it must not pin a way or take the last MSHR.
  bool yielding = false;
  bool at_once = false;  // untimed: fetched sectors are valid on return, and no fill follows
};

struct Outcome {
  Refusal refusal = Refusal::none;  // if refused, nothing changed
  bool pass_on = false;             // the write goes to the next level
  bool first_use = false;           // of a prefetched line
  SectorMask hit = 0, merged = 0, missed = 0;
  SectorMask fetch = 0;
  Slot slot = no_slot;  // where the line now is
  Line victim{};        // if present, it left; its dirty sectors go to the next level

  bool refused() const { return refusal != Refusal::none; }
  bool waits() const { return (merged | missed) != 0; }
};

struct Fill {
  std::span<const Token> served;  // valid until the next fill
  Slot slot = no_slot;
  Line victim{};
};

[[gnu::always_inline]] inline void tally(LookupCounters& counters, const Outcome& outcome) {
  counters.accesses += count_bits(outcome.hit | outcome.merged | outcome.missed);
  counters.hits += count_bits(outcome.hit);
  counters.merged += count_bits(outcome.merged);
  counters.misses += count_bits(outcome.missed);
}

class Cache {
 public:
  // Counts fills, evictions and prefetches; the owner tallies lookups, as only it knows their kind.
  Cache(const CacheConfig& config, CacheCounters& counters, Interleave interleave = {},
        std::unique_ptr<Replacement> replacement = nullptr);

  // Returns `then(outcome)`. That is compiled twice, so for a hit all that follows a miss drops out.
  template <class Then>
  [[gnu::always_inline]] auto read(const Access& access, Then then) {
    const Slot slot = tags_.find(access.line);
    if (slot != no_slot && (access.sectors & ~tags_[slot].valid) == 0) {
      Outcome hit{.hit = access.sectors, .slot = slot};
      use(access, hit);
      return then(hit);
    }
    Outcome outcome;
    if (const Refusal refusal = read_miss(Access(access), slot, outcome); refusal != Refusal::none)
      outcome = {refusal};
    return then(outcome);
  }
  Outcome read(const Access& access) { return read(access, std::identity()); }
  Outcome write(const Access& access) {
    Outcome outcome;
    if (const Refusal refusal = try_write(access, outcome); refusal != Refusal::none) outcome = {refusal};
    return outcome;
  }
  // Does a plain read or write that hits and sends nothing. False, with nothing changed, for any other.
  // `hint` is any slot; it is tried first, and left at the line's.
  bool try_hit(Address line, SectorMask sectors, bool write, Slot& hint) {
    if (tags_[hint].address != line || !tags_[hint].present) [[unlikely]] {
      const Slot slot = tags_.find(line);
      if (slot == no_slot) return false;
      hint = slot;
    }
    Line& held = tags_[hint];
    const bool passes_on = config_.write_policy != WritePolicy::write_back && write;
    if ((sectors & ~held.valid) != 0 || held.prefetched || passes_on) return false;
    held.dirty |= sectors * static_cast<SectorMask>(write);
    tags_.use(hint);
    return true;
  }
  Fill fill(Address line, SectorMask sectors);

  bool prefetches() const { return prefetcher_ != nullptr; }
  // Tells the prefetcher of a read, and calls `fetch(line, outcome)` for each line that it starts to fetch.
  // `wanted(line)` lets the owner decline a line.
  template <class Wanted, class Fetch>
  void prefetch_after(const Access& access, const Outcome& outcome, std::uint64_t stream, Wanted wanted,
                      Fetch fetch) {
    if (!prefetches()) return;
    const PrefetchPlan plan =
        prefetcher_->observe({access.line, stream, outcome.missed != 0 || outcome.first_use});
    Access ahead{.line = plan.first,
                 .sectors = all_sectors_,
                 .local = access.local,
                 .yielding = access.yielding,
                 .at_once = access.at_once};
    for (std::uint32_t i = 0; i < plan.count; ++i, ahead.line += static_cast<Address>(plan.step)) {
      if (!wanted(ahead.line)) continue;
      if (const Outcome started = prefetch(ahead); started.fetch != 0) fetch(ahead.line, started);
    }
  }

  // Makes sectors valid without a fetch, as a host copy does. Returns the victim.
  Line install(Address line, SectorMask sectors);
  // Gives an absent line a way, whole and clean, as an exclusive cache does for a victim from above. Returns
  // the victim.
  Line take(Address line);
  // Drops a line, and any fill on its way. Returns the line as it was.
  Line invalidate(Address line);
  // Global data on its way will serve those who wait for it, but not be kept.
  void discard_global_fills() { mshrs_.mark_global_stale(); }
  // Empties the cache, first showing each line to `leaving`.
  template <class Leaving>
  void invalidate_all(Leaving leaving) {
    tags_.for_each([&](Slot slot) {
      leaving(tags_[slot]);
      counters_->prefetch.useless += tags_[slot].prefetched ? 1 : 0;
    });
    tags_.clear();
  }

  const CacheConfig& config() const { return config_; }
  TagArray& tags() { return tags_; }
  const TagArray& tags() const { return tags_; }
  const MshrTable& mshrs() const { return mshrs_; }
  std::uint32_t mshrs_in_use() const { return mshrs_.in_use(); }
  // Whether the line has left while its fill was on the way.
  bool awaits_dropped_fill(Address line) const {
    const Slot mshr = mshrs_.find(line);
    return mshr != no_slot && mshrs_[mshr].stale == all_sectors_ && tags_.find(line) == no_slot;
  }
  SectorMask all_sectors() const { return all_sectors_; }

 private:
  // These fill in the caller's outcome: copying one just after it is written stalls the host.
  Refusal read_miss(const Access& access, Slot slot, Outcome& outcome);
  Refusal try_write(const Access& access, Outcome& outcome);
  Outcome prefetch(const Access& access);
  void classify(const Access& access, Slot slot, Slot mshr, Outcome& outcome);
  SectorMask to_fetch(SectorMask wanted, const Outcome& outcome, Slot mshr);
  Refusal room_to_fetch(const Access& access, Slot mshr) const;
  bool claim(Address line, bool local, Outcome& outcome);
  Slot start_fetch(const Access& access, const Outcome& outcome, Slot mshr);
  void fill_at_once(const Outcome& outcome);
  void count_departure(const Line& line);

  [[gnu::always_inline]] void use(const Access& access, Outcome& outcome) {
    access.evict_first ? tags_.demote(outcome.slot) : tags_.use(outcome.slot);
    if (Line& line = tags_[outcome.slot]; line.prefetched) [[unlikely]] {
      line.prefetched = false;
      outcome.first_use = true;
      ++counters_->prefetch.useful;
    }
  }

  TagArray tags_;
  MshrTable mshrs_;
  std::unique_ptr<Prefetcher> prefetcher_;
  CacheCounters* counters_;
  std::vector<Token> served_;
  SectorMask all_sectors_;
  unsigned sectors_per_fetch_;
  CacheConfig config_;
};

}  // namespace warpline
