// One of an SM's caches, with the queue in front of it. Pieces are looked up in order; one that is refused
// sleeps, with all behind it, until a reply or the miss queue makes room.
//
//   pieces --> tags --hit--> data banks ------------------> job answered
//               | miss, store, bypass        ^ fill
//               +--> miss queue --> crossbar +
#pragma once

#include <optional>

#include "cache/timed_cache.hpp"
#include "noc/part.hpp"
#include "sm/coalescer.hpp"
#include "sm/job.hpp"
#include "sm/memory_port.hpp"

namespace warpline {

class L1Agent;

struct QueuedPiece {
  Piece piece;
  Token job;
  Request request;
  bool local, bypasses, first;
};

class CacheUnit {
 public:
  struct Surroundings {
    Jobs* jobs;
    MemoryPort* port;
    PartContext context;
    double instruction_interval;
  };

  // `number` is how transactions find their way back. A config of size 0 makes a unit that everything
  // bypasses.
  CacheUnit(const CacheConfig& config, CachePlace place, std::uint8_t number,
            const Surroundings& surroundings);

  ~CacheUnit();

  Cycle next() const { return next_; }
  bool idle() const { return queue_.empty(); }
  Bytes size() const { return size_; }
  Cycle latency() const { return hit_latency_; }
  TimedCache* cache() { return cache_ ? &*cache_ : nullptr; }
  bool used() const { return used_; }

  // The pieces of one instruction.
  void enqueue(std::span<const Piece> pieces, const QueuedPiece& like, Cycle now) {
    if (queue_.empty()) next_ = std::max(now, tag_port_.free_at());
    for (const Piece& piece : pieces) {
      queue_.push({{piece.bytes, piece.segment, piece.words, piece.passes},
                   like.job,
                   like.request,
                   like.local,
                   like.bypasses,
                   &piece == pieces.data()});
    }
  }
  void warm(Cycle end) const;
  void run(Cycle now);
  // A credit has come back, or a fill is about to.
  void retry(Cycle now) {
    if (blockage_.active()) next_ = now;
  }
  void answered(const Transaction& transaction, Cycle now);
  // A packet that it passed on for a job.
  void answered(Token job, Cycle now) { jobs_->answer(job, now + miss_latency_, now); }

  // Looks up a line of code at once, if it would hit.
  bool holds_code(Address address, Cycle now) {
    TagArray& tags = cache_->cache().tags();
    const Slot slot = tags.find(layout_.line_of(address, 1));
    if (slot == no_slot || (tags[slot].valid & layout_.sector_bit(address, 1)) == 0) [[unlikely]]
      return false;
    ++counters_->read.accesses;
    ++counters_->read.hits;
    if (tags[slot].prefetched || cache_->observed()) [[unlikely]] {
      look_up_code(address, now);
    } else {
      ++counters_->tag_lookups;
      tags.use(slot);
    }
    return true;
  }
  void send_preload(Address segment, Cycle now);
  // Drops a line that a store through another unit has made stale.
  void invalidate(Address address, Cycle now);
  // Drops global lines, and local ones too at a kernel's end. Dirty global data is written back.
  void invalidate_all(bool keep_local, Cycle now);

  std::string unfinished() const;

 private:
  friend class L1Agent;
  friend class CoherentAgent;

  bool may_send(Cycle now) const { return port_->has_credit() && miss_queue_.room_at() <= now; }
  Refusal bypass(const QueuedPiece& head, Cycle now);
  Refusal look_up(QueuedPiece& head, Cycle now);
  void look_up_code(Address address, Cycle now);
  void prefetch_after(const Access& access, const Outcome& outcome, std::uint64_t stream, Request request,
                      Cycle now);
  [[gnu::always_inline]] void tally_kind(bool write, bool local, const Outcome& outcome) {
    tally(write ? counters_->write : counters_->read, outcome);
    if (by_kind_ == nullptr) return;
    LookupCounters& if_local = write ? by_kind_->local_store : by_kind_->local_load;
    tally(local ? if_local : write ? by_kind_->global_store : by_kind_->global_load, outcome);
  }
  void pass_on(const QueuedPiece& head, WordMask words, Cycle now);
  void fetch(Address line, const Outcome& outcome, const Packet& like, Cycle now);
  void write_back(const Line& victim, Cycle now);
  void send(const Packet& packet, Cycle now);
  Packet packet_for(const QueuedPiece& head) const;

  Cycle next_ = never;
  Fifo<QueuedPiece> queue_;
  Port tag_port_, instruction_port_;
  Ticks lookup_length_, instruction_length_;
  Cycle hit_latency_, miss_latency_, served_ = 0;
  Blockage blockage_;
  QueueSlots miss_queue_;
  std::unique_ptr<L1Agent> agent_;  // null without a protocol, an inclusion policy or a check
  Jobs* jobs_;
  MemoryPort* port_;
  CacheCounters* counters_;
  L1Counters* by_kind_;  // null but for the L1
  LineLayout layout_;
  CachePlace place_;
  std::uint8_t number_;
  bool used_ = false;  // in this kernel; if not, there is nothing to invalidate
  Bytes size_;
  std::optional<TimedCache> cache_;
};

}  // namespace warpline
