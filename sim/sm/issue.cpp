// The loop of an SM: which warps issue in a cycle, and when each can issue next.
#include "sm/sm.hpp"

namespace warpline {

void Sm::report_issue(const Warp& warp, Cycle now) const {
  const Record& record = warp.cursor.record();
  // The second of a pair waited for nothing.
  const Cycle ready = std::max(warp.ready.cycle(), warp.free_from);
  context_.probe->issued({now, index_, warp.slot, record.instruction, record.lanes, warp.ready.cause(),
                          ready - warp.free_from, std::max(now, ready) - ready});
}

// Unknown if the warp must wait for an event: its code, or a load.
[[gnu::always_inline]] inline Readiness Sm::find_ready_time(Warp& warp, const Operation& op,
                                                            Readiness earliest, Cycle now) {
  if (op.code_line != warp.code_line) [[unlikely]] {
    warp.code_line = op.code_line;
    if (!memory_.fetch_code(warp, op, now)) {
      warp.state = WarpState::fetching;
      warp.earliest = earliest;
      return Readiness::unknown();
    }
  }
  const Readiness* scoreboard = warp.scoreboard.get();
  Readiness ready = later(later(later(scoreboard[op.waits[0]], scoreboard[op.waits[1]]),
                                later(scoreboard[op.waits[2]], scoreboard[op.waits[3]])),
                          earliest);
  if (op.more_waits != 0) [[unlikely]] {
    for (const ScoreboardSlot slot : kernel_->program.more_waits(op)) ready = later(ready, scoreboard[slot]);
  }
  if (!ready.known()) [[unlikely]] {
    warp.state = WarpState::operands;
    warp.earliest = earliest;
  }
  return ready;
}

[[gnu::always_inline]] inline void Sm::issue(Schedulers& schedulers, Warp& warp, Cycle now) {
  const Operation* op = &next_operation(warp);
  IssuePort* unit = warp.unit;
  stalls_[static_cast<unsigned>(warp.ready.cause())] += warp.ready.cycle() - warp.free_from;
  stalls_[static_cast<unsigned>(op->unit_stall)] += now - warp.ready.cycle();
  for (std::uint32_t width = issue_width_;;) {
    if (context_.probe != nullptr) [[unlikely]]
      report_issue(warp, now);
    const LaneMask lanes = warp.cursor.record().lanes;
    ++instructions_;
    lanes_ += count_bits(lanes);
    schedulers.occupy(*unit, *op, now);
    warp.free_from = now + 1;

    Readiness earliest;
    const bool plain = op->path == Path::plain;
    if (plain) [[likely]]
      warp.scoreboard[op->writes[0]] = warp.scoreboard[op->writes[1]] = {now + op->latency, Stall::execution};
    if (plain && warp.cursor.advance_in_line()) [[likely]] {
      ++op;
    } else {
      if (!execute(schedulers, warp, *op, now)) return;
      earliest = warp.earliest;
      op = &next_operation(warp);
    }

    const Readiness ready = find_ready_time(warp, *op, earliest, now);
    if (!ready.known()) return;
    unit = &warp.scheduler->unit(op->unit);
    if (--width == 0 || std::max(ready.cycle(), unit->port.free_at()) > now) {
      warp.ready = later(ready, {now + warp_interval_, Stall::execution});
      return schedulers.schedule(warp, *unit, now);
    }
    warp.ready = ready;
  }
}

Cycle Sm::run(Cycle start, Cycle end) {
  if (kernel_ == nullptr) return never;
  operations_ = kernel_->program.operations();
  const std::span groups(groups_);
  memory_.warm(end);
  Cycle now = start;
  while (now < end) {
    memory_.receive(now);
    if (next_launch_ <= now) [[unlikely]]
      start_blocks(now);
    for (Schedulers& group : groups)
      group.step(
          now, [&](Warp & warp) __attribute__((always_inline)) { issue(group, warp, now); });
    memory_.run(now);
    ++now;
    // A branch, so that in a busy SM the host can start on the next cycle before this one's results are in.
    bool due = false;
    for (const Schedulers& group : groups) due |= group.due(now);
    if (due) continue;
    Cycle next = std::min(next_launch_, memory_.next());
    for (const Schedulers& group : groups) next = std::min(next, group.next_alarm(now));
    now = std::max(next, now);
  }
  return now;
}

void Sm::resume(Warp& warp, Readiness earliest, Cycle now) {
  warp.state = WarpState::scheduled;
  const Operation& op = next_operation(warp);
  warp.ready = find_ready_time(warp, op, later(warp.earliest, earliest), now);
  if (!warp.ready.known()) return;
  if (warp.ready.cycle() <= now) warp.ready = {now + 1, warp.ready.cause()};
  groups_[warp.group].schedule(warp, warp.scheduler->unit(op.unit), now);
}

}  // namespace warpline
