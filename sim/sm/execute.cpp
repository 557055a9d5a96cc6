// What an instruction does once it has issued, and what follows when its memory accesses end.
#include "sm/sm.hpp"

namespace warpline {
namespace {

// The longest step between neighbouring instructions, in any generation's encoding.
constexpr std::uint32_t longest_instruction = 16;

}  // namespace

inline void Sm::set_results(Warp& warp, const Operation& op, Readiness ready) {
  warp.scoreboard[op.writes[0]] = warp.scoreboard[op.writes[1]] = ready;
  if (op.more_writes == 0) [[likely]]
    return;
  for (const ScoreboardSlot slot : kernel_->program.more_writes(op)) warp.scoreboard[slot] = ready;
}

// Fewer lanes, and no branch to explain it: the next instruction has a guard that the trace leaves out.
inline Readiness Sm::guard_of(const Warp& warp, LaneMask previous_lanes) const {
  static_assert(always_ready == 0);
  return warp.scoreboard[guard_slot_ & all_if((previous_lanes & ~warp.cursor.record().lanes) != 0)];
}

inline Cycle Sm::branch_delay(const Warp& warp, const Operation& branch, LaneMask lanes) const {
  const bool jumped = next_operation(warp).pc - branch.pc - 1 >= longest_instruction;
  const bool switched_paths = (lanes != 0) & ((lanes & warp.cursor.record().lanes) == 0);
  return branch.latency + (config_->jump_latency & all_if(jumped)) +
         (config_->divergence_latency & all_if(switched_paths));
}

[[gnu::always_inline]] inline void Sm::start_job(Schedulers& schedulers, Warp& warp, const Operation& op,
                                                 Cycle now) {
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

[[gnu::always_inline]] inline void Sm::access_memory(Schedulers& schedulers, Warp& warp, const Operation& op,
                                                     Cycle now) {
  const Record& record = warp.cursor.record();
  if (record.form == AddressForm::none) {
    set_results(warp, op, record.lanes == 0 ? Readiness() : memory_.assume_hit(warp, op, record.lanes, now));
  } else if (op.opcode.space == Space::shared) {
    const auto [start, result] = memory_.shared().access(op.opcode, record, now);
    schedulers.enter_memory_queue(*warp.scheduler, start);
    set_results(warp, op, result);
  } else {
    start_job(schedulers, warp, op, now);
  }
}

// Moves the warp on, and sets its next instruction's earliest time. False if it has ended, or waits at a
// barrier or a fence.
bool Sm::execute(Schedulers& schedulers, Warp& warp, const Operation& op, Cycle now) {
  const LaneMask lanes = warp.cursor.record().lanes;
  if (op.path == Path::memory) access_memory(schedulers, warp, op, now);
  if (op.path == Path::other) [[unlikely]]
    execute_other(warp, op, now);
  if (!warp.cursor.advance()) {
    end_stream(warp, now);
    return false;
  }
  warp.earliest = op.path == Path::branch ? Readiness(now + branch_delay(warp, op, lanes), Stall::execution)
                                          : guard_of(warp, lanes);
  if (warp.state == WarpState::scheduled) [[likely]]
    return true;
  warp.state == WarpState::barrier ? arrive_at_barrier(warp, now) : pass_fence(warp, now);
  return false;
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

void Sm::dequeued(const Job& job, Cycle leaves, Cycle now) {
  const Warp& warp = warps_[job.warp];
  if (!job.fetches_code) groups_[warp.group].leave_memory_queue(*warp.scheduler, job.queue_slot, leaves, now);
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
