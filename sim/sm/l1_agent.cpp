#include "sm/l1_agent.hpp"

#include "sm/coherent_agent.hpp"

namespace warpline {

std::unique_ptr<L1Agent> make_l1_agent(CacheUnit& unit, const PartContext& context) {
  if (context.coherence->protocol) return std::make_unique<CoherentAgent>(unit, context);
  return std::make_unique<L1Agent>(unit, context);
}

L1Agent::L1Agent(CacheUnit& unit, const PartContext& context)
    : unit_(&unit),
      context_(context.coherence),
      checker_(context_->checker.get()),
      counters_(&context.counters->coherence) {
  unit.port_->set_listener(*this);
}

Refusal L1Agent::look_up(QueuedPiece& head, Cycle now) {
  const LineLayout& layout = unit_->layout_;
  const Address segment = head.piece.segment;
  const WordMask words = layout.first_line(head.piece.words);
  const CacheConfig& config = cache().config();
  // Joining such a fill would bring the line back without its home's knowledge.
  if (context_->inclusion != Inclusion::non_inclusive && head.request == Request::write &&
      (head.local ? config.local_write_allocate : config.write_allocate) &&
      cache().awaits_dropped_fill(layout.line_of(segment, words))) {
    return Refusal::merges;
  }
  if (checker_ == nullptr || head.local) return unit_->look_up(head, now);
  WordMask hits = 0;
  if (const Slot slot = cache().tags().find(layout.line_of(segment, words)); slot != no_slot) {
    for_each_bit(words, [&](unsigned word) {
      if ((cache().tags()[slot].valid & layout.sector_bit(segment, 1U << word)) != 0) hits |= 1U << word;
    });
  }
  const Refusal refusal = unit_->look_up(head, now);
  if (refusal != Refusal::none) return refusal;
  head.request == Request::write ? checker_->stored(now, sm(), segment, words)
                                 : checker_->hit(now, sm(), segment, hits);
  return Refusal::none;
}

void L1Agent::bypassing(const QueuedPiece& head, Cycle now) {
  if (checker_ != nullptr && head.request != Request::read && !head.local) {
    checker_->stored(now, sm(), head.piece.segment, head.piece.words);
  }
}

State L1Agent::fetching(Address segment, WordMask words, bool local, Slot slot, Cycle now) {
  if (checker_ != nullptr && !local) checker_->fetched(now, sm(), segment, words);
  return slot != no_slot || cache().config().allocate == Allocation::on_fill ? clean_copy : no_copy;
}

// Only an exclusive L2 needs to hear of clean lines. One that is still being filled has nothing to give.
bool L1Agent::release(const Line& line, Cycle now) {
  if (context_->inclusion != Inclusion::exclusive || !line.present) return false;
  const State state = line.dirty != 0                       ? dirty_copy
                      : line.valid == cache().all_sectors() ? clean_copy
                                                            : no_copy;
  send(message(Request::release, line, state, state != no_copy), now);
  return true;
}

bool L1Agent::drop(Address /*line*/, Cycle /*now*/) { return false; }

bool L1Agent::drop_all(bool at_fence, Cycle now) {
  if (at_fence) return false;
  // The homes forget their L1s between kernels, so only lines with somewhere to go are released.
  cache().tags().for_each([&](Slot slot) {
    const Line& line = cache().tags()[slot];
    if (checker_ != nullptr) checker_->held(now, sm(), line.address);
    if (context_->inclusion == Inclusion::exclusive || (context_->protocol && line.dirty != 0))
      release(cache().invalidate(line.address), now);
  });
  return false;
}

// A recall. It also stops a fill on its way from being kept.
void L1Agent::receive(const Packet& packet, Cycle now) {
  Line line = cache().invalidate(unit_->layout_.line_of(packet.segment, packet.words));
  counters_->recalls += line.present ? 1 : 0;
  line.address = unit_->layout_.line_of(packet.segment, packet.words);
  if (line.present)
    unit_->cache_->line_changed({now, line.address, LineEvent::recalled, 0, 0, 0, line.dirty != 0});
  send(message(Request::answer, line, line.dirty != 0 ? dirty_copy : no_copy, line.dirty != 0), now);
}

Packet L1Agent::message(Request request, const Line& line, State state, bool with_data) {
  const std::uint32_t line_bytes = cache().config().line;
  unit_->counters_->bytes_to_next += with_data ? line_bytes : 0;
  Packet packet = about_line(request, line.address, state);
  packet.local = line.local;
  packet.flits = with_data ? line_flits(line_bytes, unit_->port_->flit()) : 1;
  return packet;
}

void L1Agent::send(Packet packet, Cycle now) {
  const Cycle leaves = unit_->port_->send_message(now, packet);
  if (packet.request != Request::answer) unit_->miss_queue_.enter(leaves + 1);
}

}  // namespace warpline
