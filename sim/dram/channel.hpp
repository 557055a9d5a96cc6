// One DRAM channel and its controller. All times are in the command clock.
//
//   submit --> line --+--> read queue  --+--> each bank's next command --> an arbiter for --> command bus
//                     +--> write queue --+    (by the scheduling policy)   each kind
//
// It never ticks: it jumps to the next cycle in which a command is legal, a request arrives or a refresh is
// due. In a cycle, commands issue first, so a request's first command comes a cycle after it arrives.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "base/fifo.hpp"
#include "dram/address_map.hpp"
#include "dram/arbiter.hpp"
#include "dram/refresh_schedule.hpp"
#include "dram/write_drain.hpp"
#include "stats/counters.hpp"

namespace warpline {

// One or more bursts, at consecutive columns of one row.
struct DramRequest {
  DramLocation at;
  std::uint32_t bursts;
  bool write;
  Token token;
};

struct DramReply {
  Cycle done;  // when its last data has crossed the bus
  Token token;
};

class Channel {
 public:
  Channel(const DramConfig& config, std::uint32_t index, DramCounters& counters);

  // Arrivals never decrease, and are never before the last run_until. At a full queue, a request and all
  // those behind it wait.
  void submit(const DramRequest& request, Cycle arrival);
  // Does everything that comes before `end`. The results do not depend on the strides taken.
  void run_until(Cycle end) {
    while (next_step_ < end) step(end);
  }
  // The same, but stops at its last request.
  void work_until(Cycle end) {
    while (next_event() < end) step(end);
  }
  // `never` without requests: run_until catches up on what an idle channel does.
  Cycle next_event() const { return idle() ? never : next_step_; }
  bool idle() const { return line_.empty() && queued_[0] + queued_[1] == 0; }

  // For reads and writes alike, pushed as the last command issues. `done` is later, and never decreases.
  Fifo<DramReply>& replies() { return replies_; }
  void on_command(std::function<void(const DramCommand&)> observer) { observer_ = std::move(observer); }

 private:
  using enum DramCommandKind;

  struct Waiting {
    DramRequest request;
    Cycle since;  // its arrival, and then its entry to the queue
  };
  struct Bank {
    std::uint32_t row = no_row;
    std::optional<DramCommandKind> next;
    bool unused = false;  // its row was opened for a request that has not had a burst yet
    bool opened_for_write = false;
    bool conflicted = false;  // it was closed to make way for another row
  };

  void step(Cycle end);
  void issue_row_command(Cycle cycle);
  void admit_requests(Cycle cycle);
  void find_next_step();
  void find_next_burst();
  Cycle next_cycle_for(DramCommandKind kind);
  DramCommandKind first_of(DramCommandKind one, DramCommandKind other) const;

  bool backed_up() const { return line_.size() > entered_; }
  bool overdue(const QueuedRequest& request) const { return now_ - request.entered > age_cap_; }
  bool has_room(const DramRequest& request) const {
    return queued_[request.write ? 1 : 0] < capacity_[request.write ? 1 : 0];
  }
  RequestQueue& queue(bool writes) { return queues_[writes ? 1 : 0]; }
  void plan(unsigned bank);
  void want(unsigned bank, std::optional<DramCommandKind> kind, std::uint64_t order = 0);

  void open_row(unsigned bank, Cycle cycle);
  void close_row(unsigned bank, Cycle cycle);
  bool issue_burst(Cycle cycle);
  void refresh_banks(Cycle cycle, Cycle end);
  void issue_refresh(Cycle cycle);
  void refresh_while_idle(Cycle end);
  void announce(Cycle cycle, DramCommandKind kind, unsigned bank, std::uint32_t row,
                std::uint32_t column) const;

  Cycle next_step_ = never, burst_at_ = never, row_command_at_ = never;
  Cycle other_step_ = never;  // the next step that is more than a burst
  Cycle now_ = 0;             // the first cycle in which a command may still issue
  Fifo<Waiting> line_;
  std::uint32_t entered_ = 0;  // at the line's front: in a queue, but held back by fcfs
  std::array<std::uint32_t, 2> queued_{}, capacity_;  // reads, writes
  std::uint64_t arrivals_ = 0;
  Cycle age_cap_;
  PerCommand<Arbiter> arbiters_;
  WriteDrain drain_;
  Fifo<DramReply> replies_;
  DramCounters* counters_;
  std::function<void(const DramCommand&)> observer_;

  RefreshSchedule schedule_;
  Cycle close_at_;             // when more banks must close for a refresh
  Cycle refresh_at_ = never;   // once they have
  BankMask refreshing_ = 0;    // due, and closing
  Count quiet_refreshes_ = 0;  // in a row, each on time and with every bank closed
  BankMask open_ = 0;

  std::vector<Bank> banks_;
  std::array<RequestQueue, 2> queues_;
  TimingRules rules_;
  Ranks ranks_{};
  DramConfig config_;
  std::uint32_t index_;
};

}  // namespace warpline
