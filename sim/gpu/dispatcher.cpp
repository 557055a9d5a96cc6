#include "gpu/dispatcher.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace warpline {
namespace {

constexpr std::uint64_t blocks_between_progress = 64;

}  // namespace

Dispatcher::Dispatcher(const GpuConfig& config, const RunOptions& options, Machine& machine,
                       TraceReader& trace)
    : config_(&config),
      options_(&options),
      machine_(&machine),
      trace_(&trace),
      kernel_{.program = Program(config.sm)},
      block_length_(to_ticks(config.launch.block_interval)) {}

std::optional<KernelResult> Dispatcher::run(const KernelHeader& header, std::uint64_t number,
                                            const Occupancy& occupancy) {
  const LaunchConfig& launch = config_->launch;
  kernel_.header = header;
  kernel_.program.begin(header);
  kernel_.l1 = l1_beside(config_->sm, occupancy.shared_per_sm);
  kernel_.blocks_per_sm = occupancy.blocks;
  if (options_->probe != nullptr) options_->probe->kernel_began(began_, header);

  last_block_end_ = began_ + launch.overhead;
  sms_used_ = 0;
  more_blocks_ = true;
  for (std::uint32_t slot = 0; slot < occupancy.blocks && more_blocks_; ++slot) {
    for (std::uint32_t sm = 0; sm < config_->sm.count && more_blocks_; ++sm)
      dispatch(sm, slot, began_ + launch.overhead);
  }
  if (sms_used_ != 0) preload();
  if (!run_until_idle()) return std::nullopt;
  Cycle ended = std::max(last_block_end_ + launch.drain, last_reply()) - launch.drain;

  // Writes still queued for DRAM can hide under the next launch, but no longer.
  const auto backlog_end = [&] {
    return std::max(machine_->calendar().last_arrival(), Cycle{launch.overhead}) - launch.overhead;
  };
  ended = std::max(ended, backlog_end());

  const Cycle flush_began = quiet_from();
  for (std::uint32_t sm = 0; sm < sms_used_; ++sm) {
    machine_->sm(sm).end_kernel(flush_began);
    if (machine_->sm(sm).port().unanswered() != 0) machine_->calendar().wake(sm, flush_began);
  }
  if (!run_until_idle()) return std::nullopt;
  ended += std::max({last_reply(), backlog_end(), flush_began}) - flush_began;

  const Cycle first_launch =
      number == 1 ? launch.first + (kernel_.program.uses_local_memory() ? launch.first_local : 0) : 0;
  ended += first_launch;

  const Cycle next_begins = std::max(ended, quiet_from());
  KernelResult result{header.name,     number,          occupancy.blocks,
                      occupancy.warps, kernel_.l1.size, machine_->take_counters(next_begins)};
  result.counters.cycles = ended - began_;
  result.counters.launch_cycles = launch.overhead + first_launch;
  result.counters.dram.cycles =
      divide_up(result.counters.cycles * config_->dram.clock_mhz, config_->sm.clock_mhz);
  if (options_->probe != nullptr) options_->probe->kernel_ended(ended, result);
  began_ = next_begins;
  return result;
}

void Dispatcher::dispatch(std::uint32_t sm, std::uint32_t slot, Cycle now) {
  std::optional<Block> block = trace_->next_block();
  more_blocks_ = block.has_value();
  if (!block) return;
  const std::span<const Instruction> table = trace_->instructions();
  if (options_->probe != nullptr) {
    for (const Instruction& found : table.subspan(kernel_.program.size()))
      options_->probe->instruction_found(found);
  }
  kernel_.program.extend(table);
  if (sm == sms_used_) machine_->sm(sms_used_++).begin_kernel(kernel_);

  const Cycle arrives = port_.take(now, block_length_) + config_->launch.latency;
  machine_->sm(sm).launch(std::move(*block), slot, arrives);
  machine_->calendar().wake(sm, arrives);
  ++blocks_running_;
  if (options_->on_progress && blocks_read_++ % blocks_between_progress == 0)
    options_->on_progress(trace_->progress());
}

// The launch reads the kernel's code and constants through L2 while its overhead passes.
void Dispatcher::preload() {
  Sm& sm = machine_->sm(0);
  if (config_->sm.instruction.enabled()) {
    sm.preload(code_region, code_region + std::min(kernel_.program.code_size(), config_->sm.preloaded_code),
               began_);
  }
  sm.preload(constant_region, constant_region + config_->launch.constants, began_);
  machine_->calendar().wake(0, began_);
}

bool Dispatcher::run_until_idle() {
  Calendar& calendar = machine_->calendar();
  while (calendar.run_window()) {
    for (Mailbox& finished = machine_->finished_blocks(); finished.size() != 0; finished.pop()) {
      last_block_end_ = finished.front().time;
      --blocks_running_;
      if (more_blocks_) dispatch(finished.front().sm, finished.front().token, last_block_end_);
    }
    if (options_->stop != nullptr && options_->stop->load(std::memory_order_relaxed)) return false;
  }
  bool stalled = blocks_running_ != 0;
  for (std::uint32_t sm = 0; sm < sms_used_; ++sm) stalled |= !machine_->sm(sm).idle();
  if (stalled) {
    throw RunError(fmt::format("the machine stalled in {} at cycle {}:\n{}", kernel_.header.name,
                               calendar.last_arrival(), calendar.unfinished()));
  }
  return true;
}

Cycle Dispatcher::last_reply() {
  Cycle last = 0;
  for (std::uint32_t sm = 0; sm < sms_used_; ++sm)
    last = std::max(last, machine_->sm(sm).port().last_reply());
  return last;
}

// No part has anything left to do from then on: a scheduler may wake for a while after its last warp.
Cycle Dispatcher::quiet_from() {
  return std::max({began_, last_reply(), machine_->calendar().last_arrival()}) + Schedulers::horizon;
}

}  // namespace warpline
