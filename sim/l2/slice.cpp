#include "l2/slice.hpp"

#include <fmt/core.h>

#include "cache/array_timing.hpp"
#include "cache/warming.hpp"

namespace warpline {
namespace {

double period_of(const Slice::Surroundings& s) {
  return s.l2->clock_mhz == 0 ? 1 : static_cast<double>(s.sm_clock_mhz) / s.l2->clock_mhz;
}

Cycle in_sm_cycles(std::uint32_t cycles, const Slice::Surroundings& s) {
  return static_cast<Cycle>(std::ceil(cycles * period_of(s)));
}

Mailbox port_of(double bytes_per_cycle, const Slice::Surroundings& s) {
  return Mailbox(to_ticks(s.crossbar->flit / bytes_per_cycle));
}

}  // namespace

Slice::Slice(const Surroundings& s, std::uint32_t index, const PartContext& context)
    : from_sms{port_of(s.crossbar->slice_receive, s), port_of(s.crossbar->slice_send, s)},
      from_twin{Mailbox(), port_of(s.l2->link_bandwidth, s)},
      to_twin{Mailbox(), port_of(s.l2->link_bandwidth, s)},
      config_(s.l2),
      slices_(s.slices),
      dram_(s.dram),
      counters_(&context.counters->l2),
      layout_(*s.l2),
      flit_(s.crossbar->flit),
      lookup_length_(to_ticks(period_of(s) / s.l2->accesses_per_cycle)),
      atomic_length_(to_ticks(period_of(s) * s.l2->atomic_interval)),
      hit_latency_(in_sm_cycles(hit_latency(*s.l2), s)),
      miss_latency_(in_sm_cycles(miss_latency(*s.l2), s)),
      index_(index),
      partition_(s.slices->partition_of_slice(index)),
      dram_words_(static_cast<std::uint32_t>(
          std::clamp<Bytes>(s.dram->contiguous_bytes() / word_bytes, 1, segment_words))),
      most_dram_writes_(s.l2->mshrs + s.l2->miss_queue),
      warms_(context.warms && s.l2->enabled()) {
  if (!config_->enabled()) return;
  cache_.emplace(*config_, *counters_, CachePlace{Level::l2, index, 0}, context.probe, period_of(s),
                 slices_->interleave());
  partial_writes_.emplace(*config_);
  if (config_->merge_reads > 1) merger_.emplace(config_->merge_reads, config_->merge_window);
}

Cycle Slice::run(Cycle start, Cycle end) {
  if (warms_ && Warming::pays(cache_->cache())) warm(end);
  Cycle now = start;
  while (now < end) {
    if (to_dram.in.next_time() <= now) receive(to_dram.in, now);
    if (to_twin.in.next_time() <= now) receive(to_twin.in, now);
    Cycle next = std::min(to_dram.in.next_time(), to_twin.in.next_time());
    if (from_twin.in.next_time() != never) next = std::min(next, serve(from_twin.in, twin_blockage_, now));
    const std::size_t waiting = from_sms.in.size();
    next = std::min(next, serve(from_sms.in, sm_blockage_, now));
    // An access from one queue can bring in the line that the other's head was refused for.
    if (twin_blockage_.active() && from_sms.in.size() != waiting) next = now;
    now = std::max(next, now + 1);
  }
  return now;
}

void Slice::warm(Cycle end) const {
  constexpr std::size_t most = 24;
  Warming warming(cache_->cache());
  for (const Mailbox* replies : {&to_dram.in, &to_twin.in}) {
    replies->preview(end, most, [&](const Packet& reply) {
      if (const Transaction& asked = transactions_[reply.token]; asked.fills != 0)
        warming.add_fill(asked.line);
    });
  }
  for (const Mailbox* requests : {&from_twin.in, &from_sms.in}) {
    requests->preview(end, most, [&](const Packet& request) {
      warming.add_lookup(layout_.line_of(request.segment, request.words));
      if (may_merge(request)) merger_->warm(request, merge_key(request));
    });
  }
  const auto waiters = warming.warm();
  for (const Token waiter : waiters) warm_up(&waiting_[waiter]);
  for (const Token waiter : waiters) {
    if (may_merge(waiting_[waiter])) merger_->warm(waiting_[waiter], merge_key(waiting_[waiter]));
  }
}

// Returns when the queue can next move without a reply.
inline Cycle Slice::serve(Mailbox& inbox, Blockage& blockage, Cycle now) {
  while (true) {
    const Cycle due = std::max(inbox.next_time(), tag_port_.free_at());
    if (due > now) return due;
    const Packet& packet = inbox.front();
    if (!blockage.active() && may_merge(packet) && ride_along(packet, now)) {
      inbox.pop();
      continue;
    }
    const bool home = packet.relayed || is_home(packet.segment);
    const bool cached = cache_ && (packet.request == Request::fetch ||
                                   (packet.local ? config_->cache_local : config_->cache_global));
    const Refusal refusal = !cached || (!home && packet.is_atomic()) ? pass_by(packet, home, now)
                            : packet.request == Request::write       ? write(packet, home, now)
                            : packet.request == Request::release     ? take(packet, now)
                                                                     : read(packet, home, now);
    if (refusal != Refusal::none) {
      blockage.begin(now, refusal);
      return never;
    }
    blockage.end(now, *counters_);
    tag_port_.take(now, home && packet.is_atomic() ? std::max(lookup_length_, packet.passes * atomic_length_)
                                                   : lookup_length_);
    inbox.pop();
  }
}

bool Slice::ride_along(const Packet& packet, Cycle now) {
  const ReadMerger::Leader* leader = merger_->join(packet, merge_key(packet));
  if (leader == nullptr) return false;
  ++counters_->multicast;
  if (leader->served != never) {
    reply(packet, std::max(leader->served + hit_latency_, now), true);
  } else {
    const Token rider = waiting_.add(packet);
    waiting_[rider].rider = std::exchange(waiting_[leader->waiter].rider, rider);
  }
  return true;
}

Refusal Slice::pass_by(const Packet& packet, bool home, Cycle now) {
  if (!home) {
    if (cache_) cache_->cache().invalidate(layout_.line_of(packet.segment, packet.words));
    send_to_twin(packet, transactions_.open({.waiter = waiting_.add(packet)}), now);
    return Refusal::none;
  }
  if (!may_send()) return Refusal::miss_queue;
  ++counters_->bypassed;
  const Request request = packet.request == Request::write ? Request::write : Request::read;
  send_to_dram(request, packet.segment, packet.words, transactions_.open({.waiter = waiting_.add(packet)}),
               now);
  return Refusal::none;
}

[[gnu::always_inline]] inline Access Slice::access_for(const Packet& packet, bool home) const {
  const Address line = layout_.line_of(packet.segment, packet.words);
  return {.line = line,
          .sectors = layout_.sectors(packet.segment, packet.words),
          .waiter = waiting_.next_token(),
          .local = packet.local,
          .evict_first = packet.evict_first,
          .no_allocate =
              watcher_ != nullptr ? watcher_->excludes(line) : packet.request == Request::write && !home,
          .write_through = !home,
          .may_send = !home || may_send(),
          .yielding = !home};
}

// Also an atomic, which changes the data once it is here.
Refusal Slice::read(const Packet& packet, bool home, Cycle now) {
  if (packet.is_atomic() && config_->write_policy != WritePolicy::write_back && !may_send())
    return Refusal::miss_queue;
  const Access access = access_for(packet, home);
  return cache_->cache().read(
      access, [&](const Outcome& outcome) __attribute__((always_inline)) {
        cache_->looked_up(now, access.line, false, outcome, {packet.instruction, packet.sm});
        if (outcome.refused()) return outcome.refusal;
        tally(counters_for(packet), outcome);
        const Cycle ready =
            cache_->access_data(now, outcome, false, packet.segment, packet.words) + hit_latency_;
        if (may_merge(packet)) merger_->lead(merge_key(packet), access.waiter, outcome.waits() ? never : now);
        outcome.waits() ? void(waiting_.add(packet)) : complete(packet, ready, now);
        if (outcome.fetch != 0) fetch(access.line, outcome.fetch, packet, now);
        // Once an L1 has read all of it, so that the L1's victim can have its way.
        if (access.no_allocate && !outcome.waits() &&
            packet.segment + segment_bytes >= access.line + config_->line)
          give_up(access.line, now);
        if (outcome.victim.present) write_back(Line(outcome.victim), now);
        if (cache_->cache().prefetches() && packet.request == Request::read)
          prefetch_after(packet, Access(access), Outcome(outcome), now);
        return Refusal::none;
      });
}

Refusal Slice::write(const Packet& packet, bool home, Cycle now) {
  Access access = access_for(packet, home);
  TagArray& tags = cache_->cache().tags();
  ByteMask written = packet.bytes;
  access.whole = layout_.whole_sectors(packet.segment, packet.words, written);
  if (access.whole != access.sectors) {
    written |= partial_writes_->before(tags, access.line, packet.segment);
    access.whole = layout_.whole_sectors(packet.segment, packet.words, written);
  }
  const Outcome outcome = cache_->cache().write(access);
  cache_->looked_up(now, access.line, true, outcome, {packet.instruction, packet.sm});
  if (outcome.refused()) return outcome.refusal;

  tally(counters_for(packet), outcome);
  const Cycle ready = cache_->access_data(now, outcome, true, packet.segment, packet.words) + hit_latency_;
  if (outcome.slot != no_slot && (access.sectors & ~tags[outcome.slot].valid) != 0)
    partial_writes_->record(tags, outcome.slot, packet.segment, written);
  home ? reply(packet, ready)
       : send_to_twin(packet, transactions_.open({.waiter = waiting_.add(packet)}), now);
  if (outcome.fetch != 0) fetch(access.line, outcome.fetch, packet, now);
  if (outcome.victim.present) write_back(outcome.victim, now);
  if (outcome.pass_on && home) write_round(packet.segment, packet.words, now);
  return Refusal::none;
}

void Slice::prefetch_after(const Packet& packet, const Access& access, const Outcome& outcome, Cycle now) {
  const auto mine = [&](Address line) {
    return may_send() && !excluded(line) && is_home(line) != access.yielding &&
           slices_->slice_for(partition_, line) == index_;
  };
  cache_->prefetch_after(now, access, outcome, std::uint64_t{packet.instruction} << 16 | packet.sm, mine,
                         [&](Address line, const Outcome& started) {
                           fetch(line, started.fetch, packet, now);
                           write_back(started.victim, now);
                         });
}

inline LookupCounters& Slice::counters_for(const Packet& packet) {
  if (packet.is_atomic()) return counters_->atomic;
  if (packet.relayed) return counters_->remote;
  if (packet.request == Request::fetch) return counters_->fetch;
  return packet.request == Request::read ? counters_->read : counters_->write;
}

// The data is here, so an atomic can change it, and the requester can be told.
inline void Slice::complete(const Packet& packet, Cycle ready, Cycle now) {
  if (packet.is_atomic() && is_home(packet.segment)) {
    const Slot slot =
        cache_ ? cache_->cache().tags().find(layout_.line_of(packet.segment, packet.words)) : no_slot;
    if (slot != no_slot && config_->write_policy == WritePolicy::write_back) {
      cache_->cache().tags()[slot].dirty |= layout_.sectors(packet.segment, packet.words);
    } else {
      write_round(packet.segment, packet.words, now);
    }
  }
  reply(packet, ready);
}

void Slice::serve_waiter(Token waiter, Cycle now) {
  const Cycle ready = now + miss_latency_;
  const Packet& packet = waiting_[waiter];
  if (may_merge(packet)) merger_->serve(merge_key(packet), waiter, now);
  complete(packet, ready, now);
  waiting_.release(waiter);
  for (Token rider = packet.rider; rider != no_token; rider = waiting_[rider].rider) {
    reply(waiting_[rider], ready, true);
    waiting_.release(rider);
  }
}

inline void Slice::reply(const Packet& packet, Cycle ready, bool multicast) {
  const std::uint16_t flits = reply_flits(packet, flit_);
  Packet& sent = (packet.relayed ? from_twin : from_sms).out.post(packet, ready, multicast ? 0 : flits);
  sent.destination = packet.source;
  sent.flits = flits;
}

inline void Slice::receive(Mailbox& inbox, Cycle now) {
  for (; inbox.next_time() <= now; inbox.pop()) {
    if (&inbox == &to_dram.in && inbox.front().request == Request::write) --dram_writes_;
    const auto answered = transactions_.count_reply(inbox.front().token);
    if (!answered) continue;
    if (answered->waiter != no_token) serve_waiter(answered->waiter, now);
    if (answered->fills == 0) continue;
    const Fill filled = cache_->fill(now, answered->line, answered->fills);
    write_back(filled.victim, now);
    for (const Token waiter : filled.served) serve_waiter(waiter, now);
  }
}

void Slice::give_up(Address line, Cycle now) {
  const Line gone = cache_->cache().invalidate(line);
  if (gone.present) cache_->line_changed({now, line, LineEvent::given_up}, gone);
  write_back(gone, now);
}

// An L1's victim, under exclusion. If it is dirty, an ordinary write follows.
Refusal Slice::take(const Packet& release, Cycle now) {
  const Address line = layout_.line_of(release.segment, release.words);
  if (!may_send()) return Refusal::miss_queue;
  if (!holds(line) && !excluded(line)) {
    const Line victim = cache_->cache().take(line);
    cache_->line_changed({now, line, LineEvent::taken}, victim);
    write_back(victim, now);
  }
  reply(release, now + hit_latency_);
  return Refusal::none;
}

std::string Slice::unfinished() const {
  std::string text;
  for (const Mailbox* inbox : {&from_sms.in, &from_twin.in}) {
    if (inbox->size() == 0) continue;
    text += fmt::format(
        "L2 slice {}: SM {}'s access to {:#x} heads a queue of {}, with {} MSHRs in use and {} writes to "
        "DRAM\n",
        index_, inbox->front().sm, inbox->front().segment, inbox->size(),
        cache_ ? cache_->cache().mshrs_in_use() : 0, dram_writes_);
  }
  if (!waiting_.empty())
    text += fmt::format("L2 slice {}: {} requests await the next level\n", index_, waiting_.size());
  return text;
}

}  // namespace warpline
