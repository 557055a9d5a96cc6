#include "sm/cache_unit.hpp"

#include <fmt/core.h>

#include "cache/array_timing.hpp"
#include "cache/warming.hpp"
#include "sm/l1_agent.hpp"

namespace warpline {
namespace {

CacheCounters& counters_of(Level level, Counters& all) {
  if (level == Level::l1) return all.l1;
  if (level == Level::readonly) return all.readonly;
  return level == Level::constant ? all.constant : all.instruction;
}

}  // namespace

CacheUnit::CacheUnit(const CacheConfig& config, CachePlace place, std::uint8_t number,
                     const Surroundings& surroundings)
    : lookup_length_(to_ticks(1 / config.accesses_per_cycle)),
      instruction_length_(to_ticks(surroundings.instruction_interval)),
      hit_latency_(hit_latency(config)),
      miss_latency_(miss_latency(config)),
      miss_queue_(config.miss_queue),
      jobs_(surroundings.jobs),
      port_(surroundings.port),
      counters_(&counters_of(place.level, *surroundings.context.counters)),
      by_kind_(place.level == Level::l1 ? &surroundings.context.counters->l1 : nullptr),
      layout_(config),
      place_(place),
      number_(number),
      size_(config.size) {
  if (config.enabled()) cache_.emplace(config, *counters_, place, surroundings.context.probe);
  if (cache_ && place.level == Level::l1 && surroundings.context.coherence != nullptr) {
    agent_ = make_l1_agent(*this, surroundings.context);
  }
}

CacheUnit::~CacheUnit() = default;

void CacheUnit::warm(Cycle end) const {
  if (!cache_ || agent_ || !Warming::pays(cache_->cache())) return;
  Warming warming(cache_->cache());
  std::size_t lookups = 4;  // and one for each reply, which makes room for another
  port_->preview(end, [&](const Transaction& transaction) {
    if (transaction.unit == number_ && transaction.fills != 0) warming.add_fill(transaction.line);
    ++lookups;
  });
  for (std::size_t i = 0; i < std::min(lookups, queue_.size()); ++i) {
    if (!queue_[i].bypasses)
      warming.add_lookup(layout_.line_of(queue_[i].piece.segment, queue_[i].piece.words));
  }
  for (const Token job : warming.warm()) warm_up(&(*jobs_)[job]);
}

void CacheUnit::run(Cycle now) {
  for (; !queue_.empty(); tag_port_.take(now, lookup_length_)) {
    QueuedPiece& head = queue_.front();
    next_ = std::max(tag_port_.free_at(), head.first ? instruction_port_.free_at() : 0);
    if (next_ > now) return;

    const Token token = head.job;
    const bool bypasses = head.bypasses || !cache_;
    served_ = now;
    const Refusal refusal = bypasses ? bypass(head, now)
                            : agent_ ? agent_->look_up(head, now)
                                     : look_up(head, now);
    if (refusal != Refusal::none) {
      blockage_.begin(now, refusal);
      next_ = miss_queue_.room_at() > now ? miss_queue_.room_at() : never;
      return;
    }
    blockage_.end(now, *counters_);
    if (std::exchange(head.first, false)) instruction_port_.take(now, instruction_length_);
    Job& job = (*jobs_)[token];
    job.ready = std::max(job.ready, served_ + hit_latency_);
    if (!bypasses && head.piece.words != 0) continue;  // it spans another of a small cache's lines

    queue_.pop();
    if (--job.queued == 0) jobs_->dequeued(job, served_, now);
    jobs_->answer(token, 0, now);
  }
  next_ = never;
}

[[gnu::always_inline]] inline Refusal CacheUnit::bypass(const QueuedPiece& head, Cycle now) {
  if (!may_send(now)) return Refusal::miss_queue;
  if (by_kind_ != nullptr) ++counters_->bypassed;
  if (agent_) agent_->bypassing(head, now);
  if (used_ && by_kind_ != nullptr &&
      (head.request != Request::read ||
       cache_->cache().config().write_policy_for(head.local) == WritePolicy::write_back)) {
    // L2 is about to change or serve this data, so the L1 must not keep a copy that differs.
    for (WordMask rest = head.piece.words; rest != 0; rest &= ~layout_.first_line(rest)) {
      invalidate(LineLayout::first_byte(head.piece.segment, rest), now);
    }
  }
  pass_on(head, head.piece.words, now);
  return Refusal::none;
}

Refusal CacheUnit::look_up(QueuedPiece& head, Cycle now) {
  Job& job = (*jobs_)[head.job];
  const Address segment = head.piece.segment;
  const WordMask words = layout_.first_line(head.piece.words);
  const bool write = head.request == Request::write;
  const Access access{.line = layout_.line_of(segment, words),
                      .sectors = layout_.sectors(segment, words),
                      .whole = write ? layout_.whole_sectors(segment, words, head.piece.bytes) : 0,
                      .waiter = head.job,
                      .local = head.local,
                      .evict_first = job.hint == CacheHint::evict_first || job.hint == CacheHint::last_use,
                      .no_allocate = job.hint == CacheHint::no_allocate,
                      .write_through = job.hint == CacheHint::write_through,
                      .may_send = may_send(now)};
  const auto follow_up = [&](bool wrote, const Outcome& outcome) __attribute__((always_inline)) {
    cache_->looked_up(now, access.line, wrote, outcome, {job.instruction, place_.unit});
    if (outcome.refused()) return outcome.refusal;
    used_ = true;
    head.piece.words &= ~words;
    tally_kind(wrote, head.local, outcome);
    served_ = cache_->access_data(now, outcome, wrote, segment, words);
    if (!wrote && outcome.waits()) ++job.pending;
    if (outcome.fetch != 0) fetch(access.line, outcome, packet_for(head), now);
    if (outcome.victim.present) write_back(Line(outcome.victim), now);
    if (outcome.pass_on) pass_on(head, words, now);
    if (!wrote && cache_->cache().prefetches()) {
      prefetch_after(Access(access), Outcome(outcome), std::uint64_t{job.instruction} << 16 | job.warp,
                     head.request, now);
    }
    return Refusal::none;
  };
  if (write) return follow_up(true, cache_->cache().write(Access(access)));
  return cache_->cache().read(
      access, [&](const Outcome& outcome)
                  __attribute__((always_inline)) { return follow_up(false, outcome); });
}

void CacheUnit::look_up_code(Address address, Cycle now) {
  const Access access{.line = layout_.line_of(address, 1), .sectors = layout_.sector_bit(address, 1)};
  const Outcome outcome = cache_->cache().read(access);
  cache_->looked_up(now, access.line, false, outcome, {no_instruction, place_.unit});
  if (outcome.first_use) prefetch_after(access, outcome, 0, Request::fetch, now);
}

void CacheUnit::prefetch_after(const Access& access, const Outcome& outcome, std::uint64_t stream,
                               Request request, Cycle now) {
  cache_->prefetch_after(
      now, access, outcome, stream, [&](Address) { return may_send(now); },
      [&](Address line, const Outcome& started) {
        fetch(line, started, {.request = request, .local = access.local}, now);
        write_back(started.victim, now);
      });
}

inline Packet CacheUnit::packet_for(const QueuedPiece& head) const {
  const Job& job = (*jobs_)[head.job];
  return {.instruction = job.instruction,
          .request = head.request,
          .local = head.local,
          .evict_first = job.hint == CacheHint::evict_first};
}

[[gnu::always_inline]] inline void CacheUnit::send(const Packet& packet, Cycle now) {
  (packet.returns_data() ? counters_->bytes_from_next : counters_->bytes_to_next) +=
      Bytes{count_bits(sectors_touched(packet.words))} * sector_bytes;
  if (packet.request == Request::fetch && port_->fetch_preloaded(now, packet.segment, packet.token)) return;
  miss_queue_.enter(port_->send(now, packet) + 1);
}

void CacheUnit::pass_on(const QueuedPiece& head, WordMask words, Cycle now) {
  Packet packet = packet_for(head);
  packet.bytes = head.piece.bytes;
  packet.segment = head.piece.segment;
  packet.words = words;
  packet.passes = static_cast<std::uint16_t>(head.piece.passes);
  packet.token = direct_token(number_, head.job);
  (*jobs_)[head.job].pending += port_->packets_for(words);
  send(packet, now);
}

[[gnu::always_inline]] inline void CacheUnit::fetch(Address line, const Outcome& outcome, const Packet& like,
                                                    Cycle now) {
  Packet packet = like;
  if (packet.request == Request::write) packet.request = Request::read;
  packet.token = port_->open({.line = line, .fills = outcome.fetch, .unit = number_});
  layout_.for_each_segment(line, outcome.fetch, [&](Address segment, WordMask words) {
    packet.segment = segment;
    packet.words = words;
    if (agent_) packet.state = agent_->fetching(segment, words, packet.local, outcome.slot, now);
    send(packet, now);
  });
}

void CacheUnit::write_back(const Line& victim, Cycle now) {
  if ((agent_ && agent_->release(victim, now)) || victim.dirty == 0) return;
  const Token token = port_->open({.unit = number_});
  layout_.for_each_segment(victim.address, victim.dirty, [&](Address segment, WordMask words) {
    // Which bytes of an unfetched sector were written is not kept; one word of each stands for them.
    WordMask written = words & ~(words << 1 & 0xfefefefe);
    layout_.for_each_segment(victim.address, victim.dirty & victim.valid,
                             [&](Address at, WordMask whole) { written |= at == segment ? whole : 0; });
    send({.bytes = bytes_of(written),
          .segment = segment,
          .words = words,
          .token = token,
          .request = Request::write,
          .local = victim.local},
         now);
  });
}

void CacheUnit::send_preload(Address segment, Cycle now) {
  port_->send(now, {.segment = segment,
                    .words = ~WordMask{0},
                    .token = port_->open({.unit = number_}),
                    .request = Request::fetch});
}

void CacheUnit::answered(const Transaction& transaction, Cycle now) {
  if (transaction.fills == 0) return;
  const Fill filled = cache_->fill(now, transaction.line, transaction.fills);
  write_back(filled.victim, now);
  for (const Token job : filled.served) jobs_->answer(job, now + miss_latency_, now);
}

void CacheUnit::invalidate(Address address, Cycle now) {
  const Address line = layout_.line_of(address, 1);
  if (used_ && !(agent_ && agent_->drop(line, now))) write_back(cache_->cache().invalidate(line), now);
}

void CacheUnit::invalidate_all(bool keep_local, Cycle now) {
  if (!used_ || (agent_ && agent_->drop_all(keep_local, now))) return;
  used_ = keep_local;
  Cache& cache = cache_->cache();
  cache.discard_global_fills();
  bool kept = false;
  cache.tags().for_each([&](Slot slot) {
    const Line& line = cache.tags()[slot];
    kept |= keep_local && line.local;
    if (!line.local && (line.dirty != 0 || keep_local)) write_back(cache.invalidate(line.address), now);
  });
  if (!kept) cache.invalidate_all([](const Line&) {});
}

std::string CacheUnit::unfinished() const {
  if (queue_.empty()) return {};
  return fmt::format(
      "SM {}: warp {} waits to access {:#x}, with {} MSHRs in use and {} requests unanswered\n", place_.unit,
      (*jobs_)[queue_.front().job].warp, queue_.front().piece.segment,
      cache_ ? cache_->cache().mshrs_in_use() : 0, port_->unanswered());
}

}  // namespace warpline
