#include "sm/sm.hpp"

namespace warpline {
namespace {

// The longest step between neighbouring instructions, in any generation's encoding.
constexpr std::uint32_t longest_instruction = 16;

}  // namespace

void Sm::report_issue(const Warp& warp, Cycle now) const {
  const Record& record = warp.cursor.record();
  // The second of a pair waited for nothing.
  const Cycle ready = std::max(warp.ready.cycle(), warp.free_from);
  context_.probe->issued({now, index_, warp.slot, record.instruction, record.lanes, warp.ready.cause(),
                          ready - warp.free_from, std::max(now, ready) - ready});
}

inline void Sm::set_results(Warp& warp, const Operation& op, Readiness ready) {
  warp.scoreboard[op.writes[0]] = warp.scoreboard[op.writes[1]] = ready;
  if (op.more_writes == 0) [[likely]]
    return;
  for (const ScoreboardSlot slot : kernel_->program.more_writes(op)) warp.scoreboard[slot] = ready;
}

// Unknown if the warp must wait for an event: its code, or a load.
[[gnu::always_inline]] inline Readiness Sm::find_ready_time(Warp& warp, const Operation& op, Readiness earliest,
                                                            Cycle now) {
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
    if (op->path == Path::plain) [[likely]] {
      warp.scoreboard[op->writes[0]] = warp.scoreboard[op->writes[1]] = {now + op->latency, Stall::execution};
      if (!warp.cursor.advance_from_plain()) [[unlikely]]
        return end_stream(warp, now);
      earliest = guard_of(warp, lanes);
    } else {
      if (!issue_special(schedulers, warp, *op, now)) return;
      earliest = warp.earliest;
    }

    op = &next_operation(warp);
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
  Cycle now = start;
  while (now < end) {
    memory_.receive(now);
    if (next_launch_ <= now) [[unlikely]]
      start_blocks(now);
    for (Schedulers& group : groups)
      group.step(now, [&](Warp& warp) __attribute__((always_inline)) { issue(group, warp, now); });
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

// Fewer lanes, and no branch to explain it: the next instruction has a guard that the trace leaves out.
inline Readiness Sm::guard_of(const Warp& warp, LaneMask previous_lanes) const {
  static_assert(always_ready == 0);
  return warp.scoreboard[guard_slot_ & all_if((previous_lanes & ~warp.cursor.record().lanes) != 0)];
}

// Anything but plain arithmetic. Sets the next instruction's earliest time, or returns false if the warp has
// ended or waits at a barrier or a fence.
bool Sm::issue_special(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now) {
  const Record& record = warp.cursor.record();
  const LaneMask lanes = record.lanes;
  if (op.path == Path::branch) {
    if (!warp.cursor.advance()) return end_stream(warp, now), false;
    warp.earliest = {now + branch_delay(warp, op, lanes), Stall::execution};
    return true;
  }
  if (op.path == Path::other) [[unlikely]] {
    execute_other(warp, op, now);
  } else if (record.form == AddressForm::none) {
    set_results(warp, op, lanes == 0 ? Readiness() : memory_.assume_hit(warp, op, lanes, now));
  } else if (op.path == Path::shared) {
    const auto [start, result] = memory_.shared().access(op.opcode, record, now);
    schedulers.enter_memory_queue(*warp.scheduler, start);
    set_results(warp, op, result);
  } else {
    start_access(schedulers, warp, op, now);
  }
  if (!warp.cursor.advance()) return end_stream(warp, now), false;
  warp.earliest = guard_of(warp, lanes);
  if (warp.state == WarpState::scheduled) [[likely]]
    return true;
  warp.state == WarpState::barrier ? arrive_at_barrier(warp, now) : pass_fence(warp, now);
  return false;
}

inline Cycle Sm::branch_delay(const Warp& warp, const Operation& branch, LaneMask lanes) const {
  const bool jumped = next_operation(warp).pc - branch.pc - 1 >= longest_instruction;
  const bool switched_paths = (lanes != 0) & ((lanes & warp.cursor.record().lanes) == 0);
  return branch.latency + (config_->jump_latency & all_if(jumped)) +
         (config_->divergence_latency & all_if(switched_paths));
}

inline void Sm::start_access(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now) {
  const Started started = memory_.start(warp, op, warp.cursor.record(), now);
  if (started.job == no_token) [[unlikely]] {
    schedulers.enter_memory_queue(*warp.scheduler, started.shared.start);
    return set_results(warp, op, started.shared.result);
  }
  (*this)[started.job].queue_slot = schedulers.enter_memory_queue(*warp.scheduler, never);
  ++warp.accesses;
  warp.loads += op.opcode.has_result() ? 1 : 0;
  warp.has_copies |= op.opcode.asynchronous;
  set_results(warp, op, Readiness::unknown());
}

// Barriers, fences and wide arithmetic. A warp that must then wait leaves with another state.
inline void Sm::execute_other(Warp& warp, const Operation& op, Cycle now) {
  set_results(warp, op, {now + op.latency, Stall::execution});
  if (warp.cursor.record().lanes == 0) return;
  const Action action = op.opcode.action;
  if (action == Action::barrier && !op.opcode.asynchronous) warp.state = WarpState::barrier;
  if (action == Action::fence && op.opcode.gpu_scope) warp.state = WarpState::fence;
  if (action == Action::wait_for_copies && warp.has_copies) warp.state = WarpState::copies;
  if (action == Action::invalidate_l1) memory_.invalidate_global(now);
}

void Sm::pass_fence(Warp& warp, Cycle now) {
  if (warp.state == WarpState::copies && warp.loads == 0) {
    warp.has_copies = false;
    resume(warp, {warp.loads_ready, Stall::memory}, now);
  } else if (warp.state == WarpState::fence && warp.accesses == 0) {
    memory_.invalidate_global(now);
    resume(warp, {now + config_->fence_latency, Stall::fence}, now);
  }
}

void Sm::resume(Warp& warp, Readiness earliest, Cycle now) {
  warp.state = WarpState::scheduled;
  const Operation& op = next_operation(warp);
  warp.ready = find_ready_time(warp, op, later(warp.earliest, earliest), now);
  if (!warp.ready.known()) return;
  if (warp.ready.cycle() <= now) warp.ready = {now + 1, warp.ready.cause()};
  groups_[warp.group].schedule(warp, warp.scheduler->unit(op.unit), now);
}

void Sm::dequeued(const Job& job, Cycle leaves, Cycle now) {
  const Warp& warp = warps_[job.warp];
  if (!job.fetches_code)
    groups_[warp.group].leave_memory_queue(*warp.scheduler, job.queue_slot, leaves, now);
}

void Sm::finished(const Job& job, Cycle now) {
  Warp& warp = warps_[job.warp];
  if (job.fetches_code) return resume(warp, {job.ready, Stall::fetch}, now);
  --warp.accesses;
  if (const Operation& op = operations_[job.instruction]; op.opcode.has_result()) {
    --warp.loads;
    warp.loads_ready = std::max(warp.loads_ready, job.ready);
    set_results(warp, op, {job.ready, Stall::memory});
    ++context_.counters->loads;
    context_.counters->load_latency += job.ready - job.issued;
    if (context_.probe != nullptr)
      context_.probe->loaded({job.issued, job.ready, index_, warp.slot, job.instruction});
    if (warp.state == WarpState::operands) return resume(warp, {}, now);
    if (warp.state == WarpState::draining && warp.loads == 0) return retire(warp, now);
  }
  pass_fence(warp, now);
}

}  // namespace warpline
