#include "dram/channel.hpp"

#include <utility>

namespace warpline {
namespace {

constexpr std::uint64_t for_no_request = ~std::uint64_t{0};  // ranks after every request

}  // namespace

Channel::Channel(const DramConfig& config, std::uint32_t index, DramCounters& counters)
    : capacity_{config.read_queue, config.write_queue},
      age_cap_(config.age_cap == 0 ? never : config.age_cap),
      drain_(config),
      counters_(&counters),
      schedule_(config),
      close_at_(schedule_.due()),
      banks_(config.banks()),
      queues_{RequestQueue(config.read_queue, config.banks()),
              RequestQueue(config.write_queue, config.banks())},
      rules_(config),
      config_(config),
      index_(index) {
  find_next_step();
}

void Channel::submit(const DramRequest& request, Cycle arrival) {
  if (!backed_up() && has_room(request)) {
    other_step_ = std::min(other_step_, arrival);
    next_step_ = std::min(next_step_, arrival);
  }
  line_.push({request, arrival});
}

[[gnu::flatten]] void Channel::step(Cycle end) {
  const Cycle cycle = next_step_;
  now_ = cycle + 1;
  if (cycle == refresh_at_) {
    refresh_banks(cycle, end);
  } else if (cycle == row_command_at_) {
    issue_row_command(cycle);
  } else if (cycle == burst_at_ && !issue_burst(cycle) && cycle < other_step_) {
    return find_next_burst();
  }
  if (cycle >= close_at_) {
    const bool late = cycle >= schedule_.late();
    refreshing_ = late ? schedule_.all_banks() : schedule_.banks();
    close_at_ = late ? never : schedule_.late();
    for_each_bit(refreshing_, [&](unsigned bank) { plan(bank); });
  }
  admit_requests(cycle);
  find_next_step();
}

DramCommandKind Channel::first_of(DramCommandKind one, DramCommandKind other) const {
  const Arbiter& a = arbiters_.of(one);
  const Arbiter& b = arbiters_.of(other);
  return a.cycle() < b.cycle() || (a.cycle() == b.cycle() && a.rank() < b.rank()) ? one : other;
}

// The data bus is what is scarce, so where commands share a bus a burst goes first, unless that would hold up
// a request past the age cap.
void Channel::issue_row_command(Cycle cycle) {
  const DramCommandKind kind = first_of(activate, precharge);
  const Rank rank = arbiters_.of(kind).rank();
  const unsigned bank = arbiters_.of(kind).bank();
  if (cycle == burst_at_) {
    const RequestQueue& turn = queue(drain_.writing());
    const bool urgent = rank < arbiters_.of(first_of(read, write)).rank() &&
                        (turn.busy_banks() & bank_bit(bank)) != 0 && overdue(turn.oldest(bank));
    if (config_.row_command_bus || !urgent) issue_burst(cycle);
    if (!config_.row_command_bus && !urgent) return;
  }
  kind == activate ? open_row(bank, cycle) : close_row(bank, cycle);
}

void Channel::admit_requests(Cycle cycle) {
  for (; backed_up() && line_[entered_].since <= cycle && has_room(line_[entered_].request); ++entered_) {
    line_[entered_].since = cycle;
    ++queued_[line_[entered_].request.write ? 1 : 0];
  }
  const bool in_order = config_.scheduler == DramScheduler::fcfs;
  const auto busy_banks = [&] { return queues_[0].busy_banks() | queues_[1].busy_banks(); };
  BankMask changed = 0;
  for (; entered_ > 0 && !(in_order && busy_banks() != 0); --entered_, line_.pop()) {
    const auto& [request, since] = line_.front();
    const unsigned bank = request.at.group * config_.banks_per_group + request.at.bank;
    queue(request.write)
        .push(bank, {since, arrivals_++, request.at.row, request.at.column, request.bursts, request.token},
              request.at.row == banks_[bank].row);
    changed |= bank_bit(bank);
  }
  const bool turned = in_order ? drain_.update(count_bits(queues_[0].busy_banks()),
                                               count_bits(queues_[1].busy_banks()), cycle)
                               : drain_.update(queued_[0], queued_[1], cycle);
  for_each_bit(turned ? busy_banks() : changed, [&](unsigned bank) { plan(bank); });
}

void Channel::find_next_step() {
  const bool closed = refreshing_ != 0 && (refreshing_ & open_) == 0;
  refresh_at_ = closed ? std::max(now_, rules_.refresh_ready(schedule_.banks())) : never;
  row_command_at_ = std::min(next_cycle_for(activate), next_cycle_for(precharge));
  other_step_ = std::min(row_command_at_, std::min(refresh_at_, close_at_));
  if (backed_up() && has_room(line_[entered_].request))
    other_step_ = std::min(other_step_, line_[entered_].since);
  find_next_burst();
}

void Channel::find_next_burst() {
  burst_at_ = std::min(next_cycle_for(read), next_cycle_for(write));
  next_step_ = std::min(other_step_, burst_at_);
}

Cycle Channel::next_cycle_for(DramCommandKind kind) {
  return arbiters_.of(kind).settle(kind, rules_, ranks_, now_);
}

// The scheduling policy: what this bank does next.
void Channel::plan(unsigned bank) {
  const Bank& state = banks_[bank];
  const bool open = state.row != no_row;
  // A row that was opened is used at least once, whatever else is due; so every activate makes progress.
  const bool writing = state.unused ? state.opened_for_write : drain_.writing();
  RequestQueue& turn = queue(writing);
  if ((refreshing_ & bank_bit(bank)) != 0 && !state.unused)
    return want(bank, open ? std::optional(precharge) : std::nullopt);
  if ((turn.busy_banks() & bank_bit(bank)) == 0) {
    const bool close = open && config_.page_policy == PagePolicy::closed && !queue(!writing).has_hit(bank);
    return want(bank, close ? std::optional(precharge) : std::nullopt, for_no_request);
  }
  const QueuedRequest& oldest = turn.oldest(bank);
  if (!turn.has_hit(bank) || (oldest.row != state.row && overdue(oldest)))
    return want(bank, open ? precharge : activate, oldest.order);
  // With another row waiting, a bank keeps its rank from hit to hit. It then finishes before its neighbours,
  // whose bursts hide its change of row; by age alone, interleaved streams would all change rows at once.
  const DramCommandKind burst = writing ? write : read;
  if (state.next == burst && turn.newest(bank).row != state.row) return;
  want(bank, burst, turn.oldest_hit(bank).order);
}

void Channel::want(unsigned bank, std::optional<DramCommandKind> kind, std::uint64_t order) {
  std::optional<DramCommandKind>& next = banks_[bank].next;
  const Rank rank = Arbiter::rank(order, bank);
  if (kind == next && rank == ranks_[bank]) return;
  if (next) arbiters_.of(*next).remove(bank);
  next = kind;
  ranks_[bank] = rank;
  if (kind) {
    arbiters_.of(*kind).add(
        bank, rank, std::max(now_, std::max(rules_.channel_ready(*kind), rules_.bank_ready(*kind, bank))));
  }
}

void Channel::open_row(unsigned bank, Cycle cycle) {
  Bank& state = banks_[bank];
  state.unused = true;
  state.opened_for_write = drain_.writing();
  state.row = queue(state.opened_for_write).oldest(bank).row;
  open_ |= bank_bit(bank);
  quiet_refreshes_ = 0;
  for (RequestQueue& each : queues_) each.row_opened(bank, state.row);
  rules_.activated(bank, cycle);
  ++counters_->activates;
  announce(cycle, activate, bank, state.row, 0);
  plan(bank);
}

void Channel::close_row(unsigned bank, Cycle cycle) {
  Bank& state = banks_[bank];
  announce(cycle, precharge, bank, state.row, 0);
  state.conflicted = (queue(drain_.writing()).busy_banks() & ~refreshing_ & bank_bit(bank)) != 0;
  state.row = no_row;
  open_ &= ~bank_bit(bank);
  for (RequestQueue& each : queues_) each.row_closed(bank);
  rules_.precharged(bank, cycle);
  plan(bank);
}

// Returns whether it changed any plan: within a request, a bank just goes on to the next burst.
bool Channel::issue_burst(Cycle cycle) {
  const DramCommandKind kind = first_of(read, write);
  const unsigned bank = arbiters_.of(kind).bank();
  const bool is_write = kind == write;
  Bank& state = banks_[bank];
  DramCounters& counters = *counters_;
  QueuedRequest& request = queue(is_write).oldest_hit(bank);
  const Cycle done = is_write ? rules_.was_written(bank, cycle) : rules_.was_read(bank, cycle);
  arbiters_.of(read).forget();
  arbiters_.of(write).forget();
  announce(cycle, kind, bank, state.row, request.column++);
  (is_write ? counters.write_bytes : counters.read_bytes) += config_.request_bytes;
  ++(!state.unused ? counters.row_hits : state.conflicted ? counters.row_conflicts : counters.row_misses);
  const bool first_use = std::exchange(state.unused, false);
  if (--request.bursts != 0 && !first_use) return false;
  if (request.bursts == 0) {
    if (!is_write) {
      ++counters.reads;
      counters.read_latency += done - request.entered;
    }
    replies_.push({done, request.token});
    queue(is_write).pop_oldest_hit(bank);
    --queued_[is_write ? 1 : 0];
    drain_.served(is_write);
  }
  plan(bank);
  return true;
}

void Channel::refresh_banks(Cycle cycle, Cycle end) {
  issue_refresh(cycle);
  for_each_bit(std::exchange(refreshing_, 0), [&](unsigned bank) { plan(bank); });
  if (queued_[0] + queued_[1] == 0 && next_cycle_for(precharge) == never)
    refresh_while_idle(line_.empty() ? end : std::min(end, line_.front().since));
  close_at_ = schedule_.due();
}

void Channel::issue_refresh(Cycle cycle) {
  const BankMask banks = schedule_.banks();
  rules_.refreshed(banks, cycle);
  ++counters_->refreshes;
  announce(cycle, refresh, first_bit(banks), 0, 0);
  quiet_refreshes_ = open_ == 0 && cycle == schedule_.due() + 1 ? quiet_refreshes_ + 1 : 0;
  schedule_.advance();
  now_ = cycle + 1;
}

// With nothing else to do, closed banks are refreshed on time, and need no steps of their own.
void Channel::refresh_while_idle(Cycle end) {
  while (true) {
    // After one quiet round, the rounds are all alike.
    if (quiet_refreshes_ > schedule_.steps() && !observer_)
      counters_->refreshes += schedule_.skip_towards(end);
    const Cycle cycle = schedule_.due() + 1;
    const BankMask banks = schedule_.banks();
    if (cycle <= now_ || cycle >= end || (open_ & banks) != 0 || rules_.refresh_ready(banks) > cycle) return;
    issue_refresh(cycle);
  }
}

void Channel::announce(Cycle cycle, DramCommandKind kind, unsigned bank, std::uint32_t row,
                       std::uint32_t column) const {
  if (observer_) [[unlikely]]
    observer_(
        {cycle, kind, index_, bank / config_.banks_per_group, bank % config_.banks_per_group, row, column});
}

}  // namespace warpline
