#include "sm/sm.hpp"

namespace warpline {
namespace {

// The longest step between neighbouring instructions, in any generation's encoding.
constexpr std::uint32_t longest_instruction = 16;

bool has_result(const Opcode& opcode) {
  return opcode.action == Action::load || opcode.action == Action::atomic;
}

}  // namespace

void Sm::report_issue(const Warp& warp, Cycle now) const {
  const Record& record = warp.cursor.record();
  // The second of a pair waited for nothing.
  const Cycle ready = std::max(warp.ready.cycle(), warp.free_from);
  context_.probe->issued({now, index_, warp.slot, record.instruction, record.lanes, warp.ready.cause(),
                          ready - warp.free_from, std::max(now, ready) - ready});
}

void Sm::set_results(Warp& warp, const Operation& op, Readiness ready) {
  for (const ScoreboardSlot slot : op.writes) warp.scoreboard[slot] = ready;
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
    if (op->plain) [[likely]] {
      warp.scoreboard[op->writes[0]] = warp.scoreboard[op->writes[1]] = {now + op->latency, Stall::execution};
      if (!warp.cursor.advance_from_plain()) [[unlikely]]
        return end_stream(warp, now);
      earliest = guard_of(warp, lanes);
    } else {
      if (!issue_special(warp, *op, now)) return;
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
  Cycle now = start;
  while (now < end) {
    memory_.receive(now);
    if (next_launch_ <= now) [[unlikely]]
      start_blocks(now);
    for (Schedulers& group : groups_)
      group.step(now, [&](Warp& warp) __attribute__((always_inline)) { issue(group, warp, now); });
    memory_.run(now);
    // A branch, so that in a busy SM the host can start on the next cycle before this one's results are in.
    if (groups_.front().due(++now)) continue;
    Cycle next = std::min(next_launch_, memory_.next());
    for (const Schedulers& group : groups_) next = std::min(next, group.due(now) ? now : group.next_alarm(now));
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
bool Sm::issue_special(Warp& warp, const Operation& op, Cycle now) {
  const LaneMask lanes = warp.cursor.record().lanes;
  if (op.opcode.action != Action::branch) execute(warp, op, now);
  if (!warp.cursor.advance()) {
    end_stream(warp, now);
    return false;
  }
  warp.earliest = op.opcode.action == Action::branch
                      ? Readiness(now + branch_delay(warp, op, lanes), Stall::execution)
                      : guard_of(warp, lanes);
  if (warp.state == WarpState::scheduled) return true;
  warp.state == WarpState::barrier ? arrive_at_barrier(warp, now) : pass_fence(warp, now);
  return false;
}

Cycle Sm::branch_delay(const Warp& warp, const Operation& branch, LaneMask lanes) const {
  const bool jumped = next_operation(warp).pc - branch.pc - 1 >= longest_instruction;
  const bool switched_paths = lanes != 0 && (lanes & warp.cursor.record().lanes) == 0;
  return branch.latency + (jumped ? config_->jump_latency : 0) +
         (switched_paths ? config_->divergence_latency : 0);
}

// Memory, barriers and fences. A warp that must then wait leaves with another state.
void Sm::execute(Warp& warp, const Operation& op, Cycle now) {
  const Record& record = warp.cursor.record();
  if (op.opcode.accesses_memory()) {
    Started started = memory_.start(warp, op, record, now);
    if (started.job != no_token) {
      (*this)[started.job].queue_slot = groups_[warp.group].enter_memory_queue(*warp.scheduler, never);
      started.result = Readiness::unknown();
      ++warp.accesses;
      warp.loads += has_result(op.opcode) ? 1 : 0;
      warp.has_copies |= op.opcode.asynchronous;
    } else if (record.form != AddressForm::none) {
      groups_[warp.group].enter_memory_queue(*warp.scheduler, started.leaves_queue);
    }
    if (has_result(op.opcode)) set_results(warp, op, started.result);
    return;
  }
  set_results(warp, op, {now + op.latency, Stall::execution});
  if (record.lanes == 0) return;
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
  if (const Operation& op = operations_[job.instruction]; has_result(op.opcode)) {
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
