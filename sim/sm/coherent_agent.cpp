#include "sm/coherent_agent.hpp"

#include "coherence/reaction_counts.hpp"

namespace warpline {

CoherentAgent::CoherentAgent(CacheUnit& unit, const PartContext& context)
    : L1Agent(unit, context), protocol_(context_->protocol.get()) {}

Refusal CoherentAgent::look_up(QueuedPiece& head, Cycle now) {
  if (!postponed_.empty()) return Refusal::ways;
  const WordMask words = unit_->layout_.first_line(head.piece.words);
  const Use use{.bytes = clip(head.piece.bytes, words),
                .segment = head.piece.segment,
                .words = words,
                .job = head.job,
                .write = head.request == Request::write,
                .local = head.local};
  const Token token = uses_.add(use);
  Outcome outcome = start(token, unit_->may_send(now), now);
  if (outcome.refused() || !outcome.waits()) uses_.release(token);
  if (outcome.refused()) return outcome.refusal;

  unit_->used_ = true;
  head.piece.words &= ~words;
  if (outcome.waits()) ++(*unit_->jobs_)[use.job].pending;
  // The line is here, so asking for the right to write it is no miss.
  if (outcome.slot != no_slot && cache().tags()[outcome.slot].state != invalid_state) {
    outcome.hit |= std::exchange(outcome.missed, 0);
  }
  unit_->tally_kind(head.request == Request::write, head.local, outcome);
  unit_->served_ = unit_->cache_->access_data(now, outcome, use.write, use.segment, words);
  if (!use.write) prefetch_after(use, outcome, now);
  return Refusal::none;
}

// Every access is a read to the Cache. One that needs a request finds its line's sectors invalid, so that it
// takes an MSHR and pins the way as a miss does.
Outcome CoherentAgent::start(Token token, bool may_send, Cycle now) {
  const Use use = uses_[token];
  const Job& job = (*unit_->jobs_)[use.job];
  const Address line = line_of(use);
  TagArray& tags = cache().tags();
  const Slot slot = tags.find(line);
  const State state = slot != no_slot ? tags[slot].state : invalid_state;
  const bool upgrades = slot != no_slot && !tags[slot].pinned && !is_silent(use, slot);
  if (upgrades) tags[slot].valid = 0;
  const Access access{.line = line,
                      .sectors = unit_->layout_.sectors(use.segment, use.words),
                      .waiter = token,
                      .local = use.local,
                      .evict_first = job.hint == CacheHint::evict_first || job.hint == CacheHint::last_use,
                      .no_allocate = protocol_->on(state, use.signal()).next == invalid_state,
                      .may_send = may_send};
  const Outcome outcome = cache().read(access);
  unit_->cache_->looked_up(now, line, use.write, outcome, {job.instruction, sm()});
  if (outcome.refused()) {
    if (upgrades) tags[slot].valid = cache().all_sectors();
    return outcome;
  }
  if (outcome.fetch != 0) acquire(use, state, now);
  release(outcome.victim, now);
  if (!outcome.waits()) perform(use, slot, now);
  return outcome;
}

void CoherentAgent::acquire(const Use& use, State state, Cycle now) {
  const Transition& entry = protocol_->on(state, use.signal());
  Packet packet{.bytes = use.bytes,
                .segment = use.segment,
                .words = use.words,
                .flits = 1,
                .request = Request::write,
                .local = use.local,
                .state = state};
  if (use.job != no_token) packet.instruction = (*unit_->jobs_)[use.job].instruction;
  if (carries_store(entry.send) || entry.again) {
    packet.flits = request_flits(packet, unit_->port_->flit());
    unit_->counters_->bytes_to_next += Bytes{count_bits(sectors_touched(use.words))} * sector_bytes;
  }
  counters_->upgrades += use.write && state != invalid_state && !carries_store(entry.send) ? 1 : 0;
  packet.request = use.write ? Request::acquire_to_write : Request::acquire_to_read;
  send(packet, now);
}

void CoherentAgent::prefetch_after(const Use& use, const Outcome& outcome, Cycle now) {
  const Job& job = (*unit_->jobs_)[use.job];
  unit_->cache_->prefetch_after(
      now, {.line = line_of(use), .local = use.local}, outcome,
      std::uint64_t{job.instruction} << 16 | job.warp, [&](Address) { return unit_->may_send(now); },
      [&](Address line, const Outcome& started) {
        release(started.victim, now);
        const Packet place = about_line(Request::read, line, invalid_state);
        acquire({.segment = place.segment, .words = place.words, .job = no_token, .local = use.local},
                invalid_state, now);
      });
}

bool CoherentAgent::is_silent(const Use& use, Slot slot) {
  return slot != no_slot && protocol_->on(cache().tags()[slot].state, use.signal()).send == Signal::none;
}

void CoherentAgent::perform(const Use& use, Slot slot, Cycle now) {
  const Line& line = cache().tags()[slot];
  const State from = line.state;
  set_state(slot, protocol_->on(from, use.signal()).next, now);
  unit_->cache_->line_changed(
      {now, line.address, LineEvent::accessed, static_cast<std::uint8_t>(use.signal()), from, line.state});
  if (use.write) written_[line.address] |= line_words(use.segment, use.words, cache().config().line);
  if (checker_ == nullptr) return;
  checker_->held(now, sm(), line.address);
  if (!use.write) return checker_->read(now, sm(), sm(), line.address);
  ++checker_->version(sm(), line.address);
  checker_->performed_write(line.address);
}

void CoherentAgent::finish(Token token, Cycle now) {
  while (token != no_token) {
    const Use use = uses_[token];
    uses_.release(std::exchange(token, use.merged));
    unit_->jobs_->answer(use.job, now + unit_->miss_latency_, now);
  }
}

void CoherentAgent::postpone(Token token) {
  Use& use = uses_[token];
  Use* const last = postponed_.empty() ? nullptr : &uses_[postponed_.back()];
  if (last == nullptr || !last->write || !use.write || last->segment != use.segment ||
      line_of(*last) != line_of(use)) {
    postponed_.push(token);
    return;
  }
  last->bytes |= use.bytes;
  last->words |= use.words;
  Token* end = &use.merged;
  while (*end != no_token) end = &uses_[*end].merged;
  *end = std::exchange(last->merged, token);
}

void CoherentAgent::receive(const Packet& packet, Cycle now) {
  packet.request == Request::probe ? probed(packet, now) : granted(packet, now);
}

void CoherentAgent::granted(const Packet& grant, Cycle now) {
  const Address line = unit_->layout_.line_of(grant.segment, grant.words);
  const Fill filled = unit_->cache_->fill(now, line, cache().all_sectors());
  Slot slot = filled.slot;
  if (grant.flits != 0) {
    unit_->counters_->bytes_from_next += cache().config().line;
  } else if (slot != no_slot) {
    unit_->counters_->fills -= count_bits(cache().all_sectors());
  }
  const State from = slot != no_slot ? cache().tags()[slot].state : invalid_state;
  if (slot != no_slot) set_state(slot, grant.state, now);
  if (slot != no_slot && grant.state == invalid_state) cache().tags().remove(std::exchange(slot, no_slot));
  const Signal asked = grant.request == Request::acquire_to_write ? Signal::write : Signal::read;
  unit_->cache_->line_changed({now, line, LineEvent::accessed, static_cast<std::uint8_t>(asked), from,
                               grant.state, grant.flits != 0});

  // The directory has performed the access that asked. The others follow in order, as far as the new state
  // allows.
  bool asker = true, blocked = false;
  for (const Token token : filled.served) {
    const Use use = uses_[token];
    if (std::exchange(asker, false) && use.write == (grant.request == Request::acquire_to_write)) {
      if (checker_ != nullptr && !use.write) checker_->read(now, sm(), sm(), line);
    } else if (blocked = blocked || !is_silent(use, slot); blocked) {
      postpone(token);
      continue;
    } else {
      perform(use, slot, now);
    }
    finish(token, now);
  }
  for (; !postponed_.empty(); postponed_.pop()) {
    const Outcome outcome = start(postponed_.front(), true, now);
    if (outcome.refused()) return;
    if (!outcome.waits()) finish(postponed_.front(), now);
  }
}

// A probe's `state` is the request that it passes on, or none for a recall. Its answer's is the state it
// found.
void CoherentAgent::probed(const Packet& probe, Cycle now) {
  const Address address = unit_->layout_.line_of(probe.segment, probe.words);
  const Slot slot = cache().tags().find(address);
  const Line line = slot != no_slot ? cache().tags()[slot] : Line{.address = address};
  const auto request = static_cast<Signal>(probe.state);
  const Transition entry = protocol_->reaction(line.state, request);
  if (line.state != invalid_state) {
    if (probe.recalls) {
      ++counters_->recalls;
    } else if (entry.possible) {
      count_reaction(*counters_, *protocol_, line.state, entry);
    } else {
      ++counters_->impossible;
      if (checker_ != nullptr) checker_->heard_impossible(now, sm(), address, line.state, request);
    }
    if (checker_ != nullptr && entry.update) ++checker_->version(sm(), address);
    unit_->counters_->write_backs += entry.write_back ? 1 : 0;
    set_state(slot, entry.next, now);
    // A line that awaits a grant keeps its way.
    if (entry.next == invalid_state && !line.pinned) cache().invalidate(address);
    unit_->cache_->line_changed({now, address, probe.recalls ? LineEvent::recalled : LineEvent::probed,
                                 probe.state, line.state, entry.next, entry.supply || entry.write_back});
  }
  send_with_writes(message(Request::answer, line, line.state, entry.supply || entry.write_back), address,
                   now);
}

void CoherentAgent::set_state(Slot slot, State state, Cycle now) {
  Line& line = cache().tags()[slot];
  if (line.state == state) return;
  line.state = state;
  line.dirty = protocol_->dirty(state) ? cache().all_sectors() : 0;
  if (checker_ != nullptr) checker_->changed(now, sm(), line.address, state);
}

bool CoherentAgent::release(const Line& line, Cycle now) {
  if (!line.present) return true;
  if (checker_ != nullptr) checker_->changed(now, sm(), line.address, invalid_state);
  const bool with_data = line.dirty != 0 || context_->inclusion == Inclusion::exclusive;
  send_with_writes(message(Request::release, line, line.state, with_data), line.address, now);
  return true;
}

void CoherentAgent::send_with_writes(Packet packet, Address line, Cycle now) {
  if (const auto written = written_.extract(line)) packet.bytes = written.mapped();
  send(packet, now);
}

// A line that awaits a grant stays; the directory recalls it in due course.
bool CoherentAgent::drop(Address line, Cycle now) {
  const Slot slot = cache().tags().find(line);
  if (slot != no_slot && !cache().tags()[slot].pinned) release(cache().invalidate(line), now);
  return true;
}

bool CoherentAgent::drop_all(bool at_fence, Cycle now) {
  return at_fence || L1Agent::drop_all(at_fence, now);
}

}  // namespace warpline
