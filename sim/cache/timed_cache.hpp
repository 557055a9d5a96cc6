// A Cache with a clock: the tag port, the data banks, the latencies, and what the counters and the probe need
// to know. The SM's cache units and the L2 slices both stand on it.
#pragma once

#include "cache/cache.hpp"
#include "cache/data_array.hpp"

namespace warpline {

// Who a lookup is for.
struct Requester {
  InstructionIndex instruction = no_instruction;
  std::uint32_t sm = 0;
};

// The head of a queue that was refused. Its whole wait is charged to the first reason.
class Blockage {
 public:
  bool active() const { return reason_ != Refusal::none; }

  void begin(Cycle now, Refusal reason) {
    if (!active()) *this = Blockage(now, reason);
  }
  void end(Cycle now, CacheCounters& counters) {
    if (active()) [[unlikely]]
      charge(now, counters);
  }

  Blockage() = default;

 private:
  Blockage(Cycle since, Refusal reason) : since_(since), reason_(reason) {}
  void charge(Cycle now, CacheCounters& counters);

  Cycle since_ = 0;
  Refusal reason_ = Refusal::none;
};

class TimedCache {
 public:
  // `period` is the length of the cache's own cycle, in SM cycles.
  TimedCache(const CacheConfig& config, CacheCounters& counters, CachePlace place, Probe* probe,
             double period = 1, Interleave interleave = {});

  Cache& cache() { return cache_; }
  const Cache& cache() const { return cache_; }
  bool observed() const { return probe_ != nullptr; }
  DataArray& data() { return data_; }

  // Counts and reports a lookup of the cache.
  [[gnu::always_inline]] void looked_up(Cycle now, Address line, bool write, const Outcome& outcome,
                                        Requester requester) {
    counters_->tag_lookups += outcome.refused() ? 0 : 1;
    if (outcome.fetch != 0) count_mshrs(now);
    if (probe_ != nullptr) [[unlikely]]
      report(now, line, write, Outcome(outcome), requester);
  }

  // Books the banks for a lookup that was not refused. Returns the cycle in which they serve it.
  [[gnu::always_inline]] Cycle access_data(Cycle now, const Outcome& outcome, bool write, Address segment,
                                           WordMask words) {
    if (write && outcome.slot == no_slot) return now;
    // A miss reads its data once it is filled; that pass is booked here, after any wasted beside the tags.
    if (reads_before_tags_ && !write && outcome.waits()) data_.access(now, segment, words);
    const Cycle served = data_.access(now, segment, words);
    counters_->bank_conflicts += served - now;
    return served;
  }

  Fill fill(Cycle now, Address line, SectorMask sectors);

  void line_changed(LineEvent event, const Line& victim = {}) const {
    if (probe_ == nullptr) [[likely]]
      return;
    event.place = place_;
    report_victim(event.cycle, victim);
    probe_->line_changed(event);
  }

  // As Cache::prefetch_after.
  template <class Wanted, class Fetch>
  void prefetch_after(Cycle now, const Access& access, const Outcome& outcome, std::uint64_t stream,
                      Wanted wanted, Fetch fetch) {
    cache_.prefetch_after(access, outcome, stream, wanted, [&](Address line, const Outcome& started) {
      count_mshrs(now);
      if (probe_ != nullptr) report(now, line, false, started, {});
      fetch(line, started);
    });
  }

 private:
  // Opening subtracts the time and closing adds it, so once all have closed the sum is the cycles in use.
  void count_mshrs(Cycle now) {
    counters_->mshr_cycles += (Count{mshrs_counted_} - cache_.mshrs_in_use()) * now;
    mshrs_counted_ = cache_.mshrs_in_use();
  }
  void report(Cycle now, Address line, bool write, const Outcome& outcome, Requester requester) const;
  void report_victim(Cycle now, const Line& victim) const;

  Cache cache_;
  DataArray data_;
  CacheCounters* counters_;
  Probe* probe_;
  CachePlace place_;
  std::uint32_t mshrs_counted_ = 0;
  bool reads_before_tags_;
};

}  // namespace warpline
