// One slice of L2. It serves two queues in order, one from the SMs and one from its twin in the other
// partition. An address whose home is the twin is read through it and kept as a copy; writes and atomics go
// on to it.
//
//   SMs <--crossbar--> slice <--> DRAM channels
//                        ^-- link --> twin
#pragma once

#include <optional>

#include "cache/timed_cache.hpp"
#include "dram/address_map.hpp"
#include "l2/l2_config.hpp"
#include "l2/partial_writes.hpp"
#include "l2/read_merger.hpp"
#include "noc/crossbar_config.hpp"
#include "noc/network.hpp"
#include "noc/part.hpp"
#include "noc/slice_map.hpp"
#include "noc/transactions.hpp"

namespace warpline {

class Slice final : public Part {
 public:
  struct Surroundings {
    const L2Config* l2;
    const CrossbarConfig* crossbar;
    const SliceMap* slices;
    const AddressMap* dram;
    std::uint32_t sm_clock_mhz;
  };
  // Requests come in and replies go out; or the other way, towards the next level.
  struct Side {
    Mailbox in, out;
  };

  // A Home, which keeps L2 in step with the L1s.
  class Watcher {
   public:
    virtual ~Watcher() = default;
    virtual bool excludes(Address line) const = 0;
    virtual void evicted(Address line) = 0;
  };

  Slice(const Surroundings& surroundings, std::uint32_t index, const PartContext& context);

  Side from_sms, from_twin, to_twin, to_dram;

  Cycle run(Cycle start, Cycle end) override;
  std::string unfinished() const override;

  // For its Home.
  void set_watcher(Watcher& watcher) { watcher_ = &watcher; }
  const L2Config& config() const { return *config_; }
  const Divisor& flit() const { return flit_; }
  Cycle lookup_latency() const { return miss_latency_; }
  bool holds(Address address) const;
  // Drops a line that an L1 now has, under exclusion.
  void give_up(Address line, Cycle now);
  void write_round(Address segment, WordMask words, Cycle now);

  // These act between kernels, and take no time.
  void receive_copy(Address line, SectorMask sectors);
  void forget(Address first, Address last);
  void clear();
  Bytes dirty_bytes() const;

 private:
  void warm(Cycle end) const;
  void receive(Mailbox& inbox, Cycle now);
  Cycle serve(Mailbox& inbox, Blockage& blockage, Cycle now);
  bool ride_along(const Packet& packet, Cycle now);
  Refusal pass_by(const Packet& packet, bool home, Cycle now);
  Access access_for(const Packet& packet, bool home) const;
  Refusal read(const Packet& packet, bool home, Cycle now);
  Refusal write(const Packet& packet, bool home, Cycle now);
  void prefetch_after(const Packet& packet, const Access& access, const Outcome& outcome, Cycle now);
  Refusal take(const Packet& release, Cycle now);
  LookupCounters& counters_for(const Packet& packet);
  void complete(const Packet& packet, Cycle ready, Cycle now);
  void serve_waiter(Token waiter, Cycle now);
  void reply(const Packet& packet, Cycle ready, bool multicast = false);

  void fetch(Address line, SectorMask sectors, const Packet& like, Cycle now);
  void write_back(const Line& victim, Cycle now);
  void send_to_twin(Packet packet, Token transaction, Cycle now);
  void send_to_dram(Request request, Address segment, WordMask words, Token transaction, Cycle now);
  bool is_home(Address address) const { return slices_->home_partition(address) == partition_; }
  bool may_merge(const Packet& packet) const {
    return merger_ && packet.request == Request::read && !packet.relayed;
  }
  std::uint64_t merge_key(const Packet& packet) const {
    return ReadMerger::key_of(packet, slices_->group_of_sm(packet.sm));
  }
  bool excluded(Address line) const { return watcher_ != nullptr && watcher_->excludes(line); }
  bool may_send() const { return dram_writes_ < most_dram_writes_; }

  const L2Config* config_;
  const SliceMap* slices_;
  const AddressMap* dram_;
  L2Counters* counters_;
  Watcher* watcher_ = nullptr;
  LineLayout layout_;
  Divisor flit_;
  Port tag_port_;
  Ticks lookup_length_, atomic_length_;
  Cycle hit_latency_, miss_latency_;
  std::uint32_t index_, partition_, dram_words_;
  std::uint32_t dram_writes_ = 0, most_dram_writes_;
  bool warms_;
  Blockage sm_blockage_, twin_blockage_;
  Pool<Packet> waiting_;
  Transactions transactions_;
  std::optional<TimedCache> cache_;
  std::optional<ReadMerger> merger_;
  std::optional<PartialWrites> partial_writes_;
};

}  // namespace warpline
