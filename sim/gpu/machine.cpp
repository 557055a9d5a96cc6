#include "gpu/machine.hpp"

#include "gpu/coherent_config.hpp"

namespace warpline {
namespace {

// Observers are shown parts that are no further apart than this.
constexpr Cycle longest_watched_window = 64;

// At about 100 bytes of the host's memory for each line.
bool outgrows_host_caches(const GpuConfig& config) {
  const CacheConfig l1 = l1_beside(config.sm, 0);
  return config.sm.count * (l1.size / l1.line) + config.l2.size / config.l2.line > 65536;
}

unsigned threads_for(const RunOptions& options) {
  return options.probe != nullptr || options.check ? 1 : std::max(options.threads, 1U);
}

}  // namespace

Machine::Machine(const GpuConfig& config, const RunOptions& options)
    : config_(&config),
      options_(&options),
      counters_(threads_for(options)),
      slice_map_(config.l2, config.l2.slice_index, config.l2.interleave, config.l2.partitions,
                 config.sm.count, config.l2.sm_groups),
      address_map_(config.dram),
      requests_(config.crossbar.latency),
      replies_(config.crossbar.latency),
      twin_requests_(config.l2.link_latency),
      twin_replies_(config.l2.link_latency),
      dram_requests_(config.dram.latency),
      dram_replies_(config.dram.latency),
      block_ends_(config.launch.latency),
      calendar_(threads_for(options), options.wake_every_cycle) {
  set_up_coherence();
  block_ends_.attach(finished_blocks_, Network::no_part);
  const Cycle crossbar = config.crossbar.latency;
  const Cycle dram = config.dram.latency;
  const Cycle twin = config.l2.partitions > 1 ? config.l2.link_latency : never;
  // The dispatcher answers a block's end at once, so only its round trip counts.
  const Cycle launch = Cycle{2} * config.launch.latency;
  const bool in_step = options.probe != nullptr || options.check || options.wake_every_cycle;
  const auto begin_stage = [&](Cycle latency, Cycle round_trip) {
    if (!in_step) calendar_.begin_stage(latency, round_trip);
  };
  if (in_step) calendar_.begin_stage(0, std::min({crossbar, dram, twin, launch, longest_watched_window}));

  begin_stage(0, std::min(2 * crossbar, launch));
  for (std::uint32_t i = 0; i < config.sm.count; ++i) add_sm(i);
  begin_stage(crossbar, std::min({2 * crossbar, 2 * dram, twin}));
  for (std::uint32_t i = 0; i < config.l2.slices; ++i) add_slice(i);
  begin_stage(dram, 2 * dram);
  for (std::uint32_t i = 0; i < config.dram.channels; ++i) add_controller(i);
}

void Machine::set_up_coherence() {
  coherence_.protocol = load_protocol(config_->coherence.protocol);
  coherence_.inclusion = config_->coherence.inclusion;
  if (needs_homes(config_->coherence)) slice_map_.limit_packets(config_->sm.l1.line);
  if (!options_->check) return;
  coherence_.checker = std::make_unique<RunChecker>(coherence_.protocol.get(), [this](Address line) {
    return !homes_.empty() && homes_[slice_map_.slice_for(0, line)]->misplaces(line);
  });
}

PartContext Machine::next_context() {
  return {&counters_[calendar_.size() % counters_.size()].counters, options_->probe,
          options_->wake_every_cycle, outgrows_host_caches(*config_),
          options_->check || needs_homes(config_->coherence) ? &coherence_ : nullptr};
}

void Machine::add_sm(std::uint32_t index) {
  Sm& added = sms_.emplace_back(config_->sm, config_->crossbar, slice_map_, index,
                                config_->launch.warp_interval, next_context());
  replies_.attach(added.port().inbox(), calendar_.size());
  calendar_.add(added, {{&added.port().outbox(), &requests_}, {&added.finished_blocks(), &block_ends_}});
}

void Machine::add_slice(std::uint32_t index) {
  const Slice::Surroundings surroundings{&config_->l2, &config_->crossbar, &slice_map_, &address_map_,
                                         config_->sm.clock_mhz};
  Slice& added = slices_.emplace_back(surroundings, index, next_context());
  Home* home = nullptr;
  if (needs_homes(config_->coherence)) {
    const auto make = coherence_.protocol ? make_directory : make_inclusion_keeper;
    home = homes_.emplace_back(make(added, config_->sm.l1, next_context())).get();
  }
  Slice::Side& from_sms = home != nullptr ? home->from_sms : added.from_sms;
  requests_.attach(from_sms.in, calendar_.size());
  twin_requests_.attach(added.from_twin.in, calendar_.size());
  twin_replies_.attach(added.to_twin.in, calendar_.size());
  dram_replies_.attach(added.to_dram.in, calendar_.size());
  std::vector<Calendar::Route> routes{{&from_sms.out, &replies_}, {&added.to_dram.out, &dram_requests_}};
  if (config_->l2.partitions > 1) {
    routes.insert(routes.end(),
                  {{&added.from_twin.out, &twin_replies_}, {&added.to_twin.out, &twin_requests_}});
  }
  calendar_.add(home != nullptr ? static_cast<Part&>(*home) : added, std::move(routes));
}

void Machine::add_controller(std::uint32_t index) {
  MemoryController& added =
      controllers_.emplace_back(config_->dram, address_map_, index, config_->sm.clock_mhz, next_context());
  dram_requests_.attach(added.requests, calendar_.size());
  calendar_.add(added, {{&added.replies, &dram_replies_}});
}

Counters Machine::take_counters(Cycle now) {
  for (MemoryController& controller : controllers_) controller.catch_up(now);
  Counters sum;
  for (ThreadCounters& each : counters_) sum += std::exchange(each.counters, {});
  return sum;
}

void Machine::receive_copy(const HostCopy& copy) {
  const L2Config& l2 = config_->l2;
  if (!l2.enabled() || copy.size == 0) return;
  const Address last = copy.address + std::min(copy.size - 1, ~copy.address);
  // A copy larger than L2 pushes its own beginning out.
  const Bytes kept = l2.keep_copies ? std::min(last - copy.address, l2.size - 1) + 1 : 0;
  if (kept < copy.size) {
    for (Slice& slice : slices_) slice.forget(copy.address, last);
  }
  const unsigned sector_shift = lowest_bit(l2.sector_bytes());
  for (Bytes left = kept; left != 0;) {
    const Address at = last - (left - 1);
    const auto offset = static_cast<unsigned>(at % l2.line);
    const auto length = static_cast<unsigned>(std::min<Bytes>(left, l2.line - offset));
    const unsigned first = offset >> sector_shift;
    const SectorMask sectors = bit_run(first, ((offset + length - 1) >> sector_shift) - first + 1);
    for (std::uint32_t partition = 0; partition < l2.partitions; ++partition) {
      slices_[slice_map_.slice_for(partition, at)].receive_copy(at - offset, sectors);
    }
    left -= length;
  }
}

void Machine::forget_l1s() {
  for (const auto& home : homes_) home->kernel_ended();
  if (coherence_.checker) coherence_.checker->kernel_ended();
}

void Machine::clear_l2() {
  for (Slice& slice : slices_) slice.clear();
}

Bytes Machine::dirty_bytes_in_l2() const {
  Bytes dirty = 0;
  for (const Slice& slice : slices_) dirty += slice.dirty_bytes();
  return dirty;
}

}  // namespace warpline
