#include "sm/sm.hpp"

#include <fmt/core.h>

namespace warpline {

Sm::Sm(const SmConfig& config, const CrossbarConfig& crossbar, const SliceMap& slices, std::uint32_t index,
       double warp_start_interval, const PartContext& context)
    : config_(&config),
      context_(context),
      issue_width_(config.issue_width),
      warp_interval_(config.warp_interval),
      group_size_(Schedulers::most(config)),
      warp_start_length_(to_ticks(warp_start_interval)),
      index_(index),
      memory_(config, crossbar, slices, index, *this, context) {}

void Sm::begin_kernel(const RunningKernel& kernel) {
  kernel_ = &kernel;
  warps_per_block_ = static_cast<std::uint32_t>(kernel.header.warps_per_block());
  guard_slot_ = kernel.program.infers_predicates() ? latest_predicate : always_ready;
  // An SM that never gets a block costs nothing.
  if (groups_.empty()) {
    for (unsigned first = 0; first < config_->schedulers; first += group_size_)
      groups_.emplace_back(*config_, std::min(group_size_, config_->schedulers - first));
  }
  warps_.resize(std::max<std::size_t>(warps_.size(), std::size_t{kernel.blocks_per_sm} * warps_per_block_));
  blocks_.resize(std::max<std::size_t>(blocks_.size(), kernel.blocks_per_sm));
  memory_.begin_kernel(kernel.header, kernel.l1);
}

void Sm::end_kernel(Cycle now) {
  memory_.end_kernel(now);
  Counters& counters = *context_.counters;
  counters.warp_instructions += std::exchange(instructions_, 0);
  counters.thread_instructions += std::exchange(lanes_, 0);
  const auto take = [&](Stall cause) { return std::exchange(stalls_[static_cast<unsigned>(cause)], 0); };
  counters.stall.execution += take(Stall::execution);
  counters.stall.memory += take(Stall::memory);
  counters.stall.shared += take(Stall::shared);
  counters.stall.fetch += take(Stall::fetch);
  counters.stall.barrier += take(Stall::barrier);
  counters.stall.fence += take(Stall::fence);
  counters.stall.load_store_queue += take(Stall::load_store_queue);
  counters.stall.issue += take(Stall::issue);
}

void Sm::launch(Block block, std::uint32_t slot, Cycle arrives) {
  blocks_[slot].block = std::move(block);
  launches_.push({arrives, slot});
  next_launch_ = launches_.front().arrives;
}

void Sm::start_blocks(Cycle now) {
  while (next_launch_ <= now) {
    start_block(launches_.front().slot, now);
    launches_.pop();
    next_launch_ = launches_.empty() ? never : launches_.front().arrives;
  }
}

void Sm::start_block(std::uint32_t slot, Cycle now) {
  ResidentBlock& resident = blocks_[slot];
  if (context_.probe != nullptr) context_.probe->block_began(now, index_, resident.block.index);
  ++context_.counters->blocks;
  for (std::uint32_t i = 0; i < resident.block.warps.size(); ++i) {
    const std::uint32_t warp_slot = slot * warps_per_block_ + i;
    Warp& warp = warps_[warp_slot];
    warp.cursor = WarpCursor(resident.block.warps[i]);
    if (!warp.cursor.advance()) continue;
    ++resident.running;
    ++resident.present;
    const std::uint32_t registers = kernel_->program.scoreboard_size();
    if (registers > warp.scoreboard_room)
      warp.scoreboard = std::make_unique<Readiness[]>(warp.scoreboard_room = registers);
    std::fill_n(warp.scoreboard.get(), registers, Readiness());
    warp.slot = static_cast<std::uint16_t>(warp_slot);
    warp.block = static_cast<std::uint16_t>(slot);
    warp.scheduler_number = static_cast<std::uint8_t>(warp_slot % config_->schedulers);
    warp.group = static_cast<std::uint8_t>(warp.scheduler_number / group_size_);
    warp.code_line = config_->instruction.enabled() ? ~0U : 0;
    warp.has_copies = false;
    warp.free_from = warp_starter_.take(now, warp_start_length_) + 1;
    warp.earliest = {};
    groups_[warp.group].admit(warp, warp.scheduler_number % group_size_);
    context_.counters->warp_cycles -= warp.free_from;  // and its end is added
    resume(warp, {warp.free_from, Stall::fetch}, now);
  }
  if (resident.present == 0) end_block(slot, now);
}

void Sm::arrive_at_barrier(Warp& warp, Cycle now) {
  groups_[warp.group].set_at_barrier(warp, true);
  ++blocks_[warp.block].at_barrier;
  open_barrier_if_full(warp.block, now);
}

void Sm::open_barrier_if_full(std::uint32_t slot, Cycle now) {
  ResidentBlock& resident = blocks_[slot];
  if (resident.at_barrier == 0 || resident.at_barrier < resident.running) return;
  resident.at_barrier = 0;
  for (Warp& warp : std::span(warps_).subspan(std::size_t{slot} * warps_per_block_, warps_per_block_)) {
    if (warp.state != WarpState::barrier) continue;
    groups_[warp.group].set_at_barrier(warp, false);
    resume(warp, {now + config_->barrier_latency, Stall::barrier}, now);
  }
}

void Sm::end_stream(Warp& warp, Cycle now) {
  warp.state = WarpState::draining;
  context_.counters->warp_cycles += now + 1;
  groups_[warp.group].dismiss(warp);
  --blocks_[warp.block].running;
  open_barrier_if_full(warp.block, now);
  if (warp.loads == 0) retire(warp, now);
}

void Sm::retire(Warp& warp, Cycle now) {
  warp.state = WarpState::vacant;
  ResidentBlock& resident = blocks_[warp.block];
  resident.ends = std::max({resident.ends, warp.loads_ready, now});
  if (--resident.present == 0) end_block(warp.block, resident.ends);
}

void Sm::end_block(std::uint32_t slot, Cycle now) {
  if (context_.probe != nullptr) context_.probe->block_ended(now, index_, blocks_[slot].block.index);
  blocks_[slot].block = {};
  finished_blocks_.post({.token = slot, .sm = static_cast<std::uint16_t>(index_)}, now);
}

std::string Sm::unfinished() const {
  std::string text = memory_.unfinished();
  for (const Warp& warp : warps_) {
    if (warp.state == WarpState::vacant) continue;
    text += fmt::format("SM {}: warp {} has not ended, and has {} accesses in flight\n", index_, warp.slot,
                        warp.accesses);
  }
  return text;
}

}  // namespace warpline
