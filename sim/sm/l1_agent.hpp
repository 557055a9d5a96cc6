// An L1's dealings with the homes of its lines in L2: it answers their probes, and tells them of lines that
// leave. This is all that inclusion and checking need without a protocol, and the CacheUnit still does the
// lookups. CoherentAgent takes those over too.
#pragma once

#include "coherence/coherence_context.hpp"
#include "sm/cache_unit.hpp"

namespace warpline {

class L1Agent : public MemoryPort::Listener {
 public:
  L1Agent(CacheUnit& unit, const PartContext& context);

  virtual Refusal look_up(QueuedPiece& head, Cycle now);
  // Before a piece goes past the L1.
  virtual void bypassing(const QueuedPiece& head, Cycle now);
  // These three return false to leave the job to the CacheUnit.
  virtual bool release(const Line& line, Cycle now);
  virtual bool drop(Address line, Cycle now);
  virtual bool drop_all(bool at_fence, Cycle now);
  // Returns the state for a read to carry. `slot` is the way that awaits it, if any.
  State fetching(Address segment, WordMask words, bool local, Slot slot, Cycle now);
  void receive(const Packet& packet, Cycle now) override;

 protected:
  Cache& cache() { return unit_->cache_->cache(); }
  std::uint32_t sm() const { return unit_->place_.unit; }
  // A message about a whole line, with or without its data.
  Packet message(Request request, const Line& line, State state, bool with_data);
  void send(Packet packet, Cycle now);

  CacheUnit* unit_;
  const CoherenceContext* context_;
  RunChecker* checker_;
  CoherenceCounters* counters_;
};

std::unique_ptr<L1Agent> make_l1_agent(CacheUnit& unit, const PartContext& context);

}  // namespace warpline
