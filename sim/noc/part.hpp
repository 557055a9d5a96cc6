// A piece of the machine that meets the others only through mailboxes: an SM, an L2 slice or a DRAM channel.
#pragma once

#include <string>

#include "base/units.hpp"
#include "stats/counters.hpp"
#include "stats/probe.hpp"

namespace warpline {

struct CoherenceContext;

// What a part needs from the run that it belongs to.
struct PartContext {
  Counters* counters = nullptr;  // shared only with parts that never run at the same time as this one
  Probe* probe = nullptr;
  bool polls = false;                           // try everything in every cycle, due or not
  bool warms = false;                           // the machine is too large for the host's caches
  const CoherenceContext* coherence = nullptr;  // null without a protocol, an inclusion policy or a check
};

class Part {
 public:
  Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  // Does all that is due in [start, end). Returns when more is due, leaving its outboxes aside.
  virtual Cycle run(Cycle start, Cycle end) = 0;
  // What it still waits for, one line each; empty if it is idle.
  virtual std::string unfinished() const = 0;
};

}  // namespace warpline
