#include "l2/memory_controller.hpp"

#include <fmt/core.h>

namespace warpline {

MemoryController::MemoryController(const DramConfig& config, const AddressMap& map, std::uint32_t index,
                                   std::uint32_t sm_clock_mhz, const PartContext& context)
    : map_(&map),
      sm_clock_(sm_clock_mhz),
      command_clock_(config.clock_mhz),
      index_(index),
      burst_words_(std::clamp(config.request_bytes / word_bytes, 1U, segment_words)),
      burst_intake_(config.intake < 1 ? to_ticks(config.burst_cycles / config.intake) : 0),
      channel_(config, index, context.counters->dram) {
  if (context.probe == nullptr) return;
  channel_.on_command([this, probe = context.probe](const DramCommand& command) {
    probe->commanded(sm_cycle_holding(command.cycle), command);
  });
}

Cycle MemoryController::run(Cycle /*start*/, Cycle end) {
  for (; requests.next_time() < end; requests.pop()) {
    const Packet& packet = requests.front();
    std::uint32_t bursts = 0;
    for_each_run(packet.words, burst_words_, [&](unsigned, WordMask) { ++bursts; });
    const Token token = returns_.add({packet.token, packet.source, packet.request});
    channel_.submit({map_->locate(LineLayout::first_byte(packet.segment, packet.words)), bursts,
                     packet.request == Request::write, token},
                    intake_.take(command_cycle_from(packet.time), bursts * burst_intake_));
  }
  if (returns_.empty()) return requests.next_time();

  channel_.work_until(command_cycle_from(end));
  for (Fifo<DramReply>& done = channel_.replies(); !done.empty(); done.pop()) {
    const Return& back = returns_[done.front().token];
    replies.post({.token = back.token, .destination = back.slice, .request = back.request},
                 sm_cycle_holding(done.front().done) + 1);
    returns_.release(done.front().token);
  }
  const Cycle next = channel_.next_event();
  return std::min(requests.next_time(), next == never ? never : sm_cycle_holding(next));
}

std::string MemoryController::unfinished() const {
  return returns_.empty() ? ""
                          : fmt::format("DRAM channel {}: {} requests are queued\n", index_, returns_.size());
}

}  // namespace warpline
