#include "sm/memory_port.hpp"

#include "sm/address_space.hpp"

namespace warpline {

MemoryPort::MemoryPort(const SmConfig& sm, const CrossbarConfig& crossbar, const SliceMap& slices,
                       std::uint32_t sm_index, Counters& counters)
    : outbox_(to_ticks(crossbar.flit / crossbar.sm_send)),
      inbox_(to_ticks(crossbar.flit / crossbar.sm_receive)),
      slices_(&slices),
      counters_(&counters),
      flit_(crossbar.flit),
      preloaded_code_(sm.preloaded_code),
      preload_latency_(sm.preload_latency),
      credits_(crossbar.credits),
      partition_(slices.partition_of_sm(sm_index)),
      sm_(static_cast<std::uint16_t>(sm_index)) {}

Cycle MemoryPort::send_split(Cycle now, Packet request) {
  Cycle leaves = now;
  for_each_run(request.words, slices_->packet_words(), [&](unsigned, WordMask words) {
    Packet part = request;
    part.words = words;
    part.bytes = clip(request.bytes, words);
    part.passes = static_cast<std::uint16_t>(
        divide_up(Count{request.passes} * count_bits(words), count_bits(request.words)));
    leaves = send_whole(now, part);
  });
  return leaves;
}

Cycle MemoryPort::send_message(Cycle now, Packet message) {
  message.source = message.sm = sm_;
  message.destination = static_cast<std::uint16_t>(
      slices_->slice_for(partition_, LineLayout::first_byte(message.segment, message.words)));
  if (message.request == Request::answer) {
    counters_->coherence.probe_bytes += message.flits * flit_.value();
  } else {
    count_request(message);
  }
  return outbox_.post(message, now).time;
}

void MemoryPort::receive_message(Cycle now) {
  const Packet message = inbox_.front();
  if (message.request == Request::probe) {
    counters_->coherence.probe_bytes += message.flits * flit_.value();
  } else {
    count_reply();
    last_reply_ = now;
  }
  inbox_.pop();
  if (message.request != Request::release) listener_->receive(message, now);
}

bool MemoryPort::fetch_preloaded(Cycle now, Address segment, Token transaction) {
  if (segment - code_region >= preloaded_code_) return false;
  count_packet(transaction);
  preloaded_.post({.token = transaction}, now + preload_latency_);
  return true;
}

}  // namespace warpline
