// Lets a read ride along with an identical one, from the same group of SMs, that the slice is still serving.
// The riders need no lookup, and one reply is multicast to all. An H100 does this within each GPC.
#pragma once

#include "base/warm_up.hpp"
#include "base/zeroed_array.hpp"
#include "noc/packet.hpp"

namespace warpline {

class ReadMerger {
 public:
  struct Leader {
    std::uint64_t key;
    Cycle served;  // when its data was at hand; never until then
    Token waiter;  // meanwhile, its place among the slice's waiting requests
    std::uint16_t reads, round;
  };

  ReadMerger(std::uint32_t reads_in_one, Cycle window) : reads_in_one_(reads_in_one), window_(window) {}

  static std::uint64_t key_of(const Packet& read, std::uint32_t group) {
    return scramble(read.segment) + group;
  }

  // The leader that a read joins, if it can.
  const Leader* join(const Packet& read, std::uint64_t key) {
    // A read of other sectors of the line, from any group, ends the round for all.
    Round& round = rounds_[scramble(read.segment) % places];
    const auto sectors = static_cast<std::uint8_t>(sectors_touched(read.words));
    round_ = round.number += std::exchange(round.sectors, sectors) == sectors ? 0 : 1;

    Leader& leader = latest_[key % places];
    const bool open = read.time < leader.served || read.time - leader.served < window_;
    if (leader.key != key || leader.round != round_ || leader.reads == reads_in_one_ || !open) return nullptr;
    ++leader.reads;
    return &leader;
  }
  void warm(const Packet& read, std::uint64_t key) const {
    warm_up(&rounds_[scramble(read.segment) % places]);
    warm_up(&latest_[key % places]);
  }
  // For the read that last failed to join.
  void lead(std::uint64_t key, Token waiter, Cycle served) {
    latest_[key % places] = {key, served, waiter, 1, round_};
  }
  void serve(std::uint64_t key, Token waiter, Cycle now) {
    if (Leader& leader = latest_[key % places]; leader.served == never && leader.waiter == waiter)
      leader.served = now;
  }

 private:
  static constexpr std::size_t places = 2048;

  struct Round {
    std::uint16_t number;
    std::uint8_t sectors;
  };

  ZeroedArray<Leader> latest_{places};
  ZeroedArray<Round> rounds_{places};
  std::uint32_t reads_in_one_;
  std::uint16_t round_ = 0;
  Cycle window_;
};

}  // namespace warpline
