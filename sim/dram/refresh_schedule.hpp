// Which banks refresh next, and when: all of them every tREFI, or one at a time at even steps through it.
#pragma once

#include "base/bits.hpp"
#include "dram/dram_config.hpp"
#include "dram/request_queue.hpp"

namespace warpline {

class RefreshSchedule {
 public:
  explicit RefreshSchedule(const DramConfig& config)
      : interval_(config.timing.refi),
        steps_(config.refresh == RefreshScope::per_bank ? config.banks() : 1),
        all_banks_(~BankMask{0} >> (64 - config.banks())) {}

  Cycle due() const {
    return interval_ == 0 ? never : round_ * interval_ + steps_.quotient((step_ + 1) * interval_);
  }
  BankMask banks() const { return steps() == 1 ? all_banks_ : bank_bit(step_); }
  // From a whole round late, every bank stops until the schedule has caught up.
  Cycle late() const { return due() + interval_; }
  BankMask all_banks() const { return all_banks_; }
  Count steps() const { return steps_.value(); }

  void advance() {
    if (++step_ < steps()) return;
    step_ = 0;
    ++round_;
  }

  // Passes over whole rounds, but leaves at least one before `end`. Returns how many refreshes they held.
  Count skip_towards(Cycle end) {
    if (end <= due() || end - due() < 2 * interval_) return 0;
    const Count rounds = (end - due()) / interval_ - 1;
    round_ += rounds;
    return rounds * steps();
  }

 private:
  Cycle interval_;
  Divisor steps_;
  std::uint32_t step_ = 0;
  BankMask all_banks_;
  Count round_ = 0;
};

}  // namespace warpline
