// Runs the parts of a machine, a window at a time. A window ends before anything that is not yet known could
// arrive, so each part runs through it alone, on any thread, and then their packets change hands. Idle parts
// and idle stretches cost nothing, and results do not depend on where the windows fall.
//
// Parts stand in a chain of stages, which leapfrog, so a window can be as long as a round trip:
//
//   SMs     [-------1-------][-------3-------]
//   slices          [-------2-------][-------4-------]
#pragma once

#include <string>
#include <vector>

#include "gpu/crew.hpp"
#include "noc/network.hpp"
#include "noc/part.hpp"

namespace warpline {

class Calendar {
 public:
  struct Route {
    Mailbox* outbox;
    Network* network;
  };

  // With `polls`, every part runs in every cycle.
  Calendar(unsigned threads, bool polls);

  // The parts added from now on form a stage, which is `latency` from the one before. Whatever one of them
  // does takes at least `round_trip` to reach another, or itself.
  void begin_stage(Cycle latency, Cycle round_trip);
  // Parts are numbered as they are added, and part n always runs in share n % threads of a window.
  std::uint32_t size() const { return static_cast<std::uint32_t>(parts_.size()); }
  void add(Part& part, std::vector<Route> routes);

  void wake(std::uint32_t part, Cycle when) {
    due_[part] = std::min(due_[part], when);
    awake_[part / 64] |= std::uint64_t{1} << part % 64;
  }
  // Runs the next window in which anything is due. False if nothing is.
  bool run_window();

  // When the latest packet arrived.
  Cycle last_arrival() const { return last_arrival_; }
  std::string unfinished() const;

 private:
  struct Entry {
    Part* part;
    std::vector<Route> routes;
    Cycle next = never;
  };
  struct Stage {
    std::uint32_t first = 0, end = 0;  // of its parts
    Cycle distance = 0;                // from the first stage
    Cycle round_trip = 0;
    Cycle due = never;
    std::vector<Network*> networks;  // into which it sends
  };

  template <class Visit>
  void for_each_awake(const Stage& stage, Visit visit) const;
  const Stage* open_window();
  Cycle first_unknown_arrival(const Stage& stage) const;
  void find_due_parts(const Stage& stage);
  void run_share(unsigned thread, unsigned threads);
  void exchange(const Stage& stage);

  Cycle start_ = 0, end_ = 0, last_arrival_ = 0;
  bool polls_;
  std::vector<Entry> parts_;
  std::vector<Cycle> due_;
  std::vector<std::uint64_t> awake_;  // a bit for each part whose due time is not never
  std::vector<std::uint32_t> running_;
  std::vector<Stage> stages_;
  Crew crew_;
};

}  // namespace warpline
