#include "sm/scheduler/schedulers.hpp"

namespace warpline {
namespace {

unsigned field_width(const SmConfig& config) {
  return static_cast<unsigned>(divide_up(config.limits.warps, config.schedulers));
}

WarpMask lowest_of_fields(unsigned width, unsigned count) {
  WarpMask lowest = 0;
  for (unsigned field = 0; field < count; ++field) lowest |= WarpMask{1} << field * width;
  return lowest;
}

}  // namespace

unsigned Schedulers::most(const SmConfig& config) { return 64 / field_width(config); }

Schedulers::Schedulers(const SmConfig& config, unsigned count)
    : policy_(find_warp_policy(config.scheduler)),
      issue_interval_(config.issue_interval),
      greedy_then_oldest_(lowest_of_fields(field_width(config), count), field_width(config)),
      active_warps_(config.active_warps),
      warp_limit_(config.warp_limit),
      memory_unit_(config.pipes[static_cast<unsigned>(Pipe::load_store)].unit) {
  const unsigned width = field_width(config);
  const QueueSlots queue(static_cast<std::uint32_t>(divide_up(config.load_store_queue, config.schedulers)));
  members_.reserve(count);
  for (unsigned first = 0; first < count * width; first += width) {
    members_.push_back({.field = ~WarpMask{0} >> (64 - width) << first, .memory_queue = queue});
  }
}

void Schedulers::admit(Warp& warp, unsigned scheduler) {
  warp.scheduler = &members_[scheduler];
  const WarpMask field = warp.scheduler->field;
  const unsigned position = lowest_bit(field & ~resident_);
  warps_[position] = &warp;
  warp.bit = WarpMask{1} << position;
  resident_ |= warp.bit;
  throttle(field);
}

// The younger warps move down into its place.
void Schedulers::dismiss(const Warp& warp) {
  const WarpMask field = warp.scheduler->field;
  const WarpMask younger = resident_ & field & ~(2 * warp.bit - 1);
  const auto close_gap = [younger, kept = ~(younger | warp.bit)](WarpMask& mask) {
    mask = (mask & kept) | (mask & younger) >> 1;
  };
  WarpMask blocked = ~unblocked_;
  for (WarpMask* mask : {&ready_, &blocked, &last_, &resident_, &at_barrier_}) close_gap(*mask);
  unblocked_ = ~blocked;
  for (IssuePort& unit : warp.scheduler->units) close_gap(unit.wanted_by);
  for_each_bit(alarms_, [&](unsigned slot) {
    close_gap(wakes_[slot]);
    close_gap(unblocks_[slot]);
  });
  for_each_bit(younger, [&](unsigned position) { (warps_[position - 1] = warps_[position])->bit >>= 1; });
  throttle(field);
}

void Schedulers::set_at_barrier(const Warp& warp, bool waiting) {
  at_barrier_ = waiting ? at_barrier_ | warp.bit : at_barrier_ & ~warp.bit;
  throttle(warp.scheduler->field);
}

void Schedulers::throttle(WarpMask field) {
  if (warp_limit_ == 0) return;
  WarpMask beyond = resident_ & ~at_barrier_ & field;
  for (std::uint32_t i = 0; i < warp_limit_; ++i) beyond &= beyond - 1;
  allowed_ = (allowed_ | field) & ~beyond;
}

WarpMask Schedulers::ask_policy(WarpMask ready) const {
  WarpMask chosen = 0;
  for (const Scheduler& member : members_) {
    const WarpMask field = member.field;
    if ((ready & field) == 0) continue;
    const WarpMask preferred = policy_({ready & field, resident_ & field, last_ & field, active_warps_});
    chosen |= preferred & -preferred;
  }
  return chosen;
}

void Schedulers::put_back(const Warp& warp, Cycle now) {
  if ((warp.bit & allowed_) == 0) return;
  if (warp.ready.cycle() > now) {
    ready_ ^= warp.bit;
    return sleep(warp, now);
  }
  const auto& [port, wanted_by] = *warp.unit;
  unblocked_ &= ~wanted_by;
  if (!port.held()) wake_at(unblocks_, wanted_by, within_wheel(port.free_at(), now));
}

void Schedulers::leave_memory_queue(Scheduler& scheduler, std::uint32_t slot, Cycle leaves, Cycle now) {
  scheduler.memory_queue.leave(slot, leaves);
  auto& [port, wanted_by] = scheduler.unit(memory_unit_);
  if (!port.held() || scheduler.memory_queue.room_at() == never) return;
  port.let_go();
  port.take(scheduler.memory_queue.room_at(), 0);
  if (wanted_by != 0) wake_at(unblocks_, wanted_by, within_wheel(std::max(port.free_at(), now + 1), now));
}

}  // namespace warpline
