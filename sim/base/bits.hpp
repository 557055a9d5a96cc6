// Bit masks and integer arithmetic for the hot path.
#pragma once

#include <bit>
#include <cstdint>

namespace warpline {

// `count` ones, starting at bit `first`; first + count <= 32.
constexpr std::uint32_t bit_run(unsigned first, unsigned count) {
  return static_cast<std::uint32_t>(((std::uint64_t{1} << count) - 1) << first);
}

constexpr unsigned count_bits(std::uint64_t mask) { return static_cast<unsigned>(std::popcount(mask)); }
constexpr unsigned lowest_bit(std::uint64_t mask) { return static_cast<unsigned>(std::countr_zero(mask)); }

// The same, and quicker, for a mask that is not empty.
constexpr unsigned first_bit(std::uint64_t mask) { return static_cast<unsigned>(__builtin_ctzll(mask)); }

// A mask with which to choose, where the host could not predict a branch.
constexpr std::uint64_t all_if(bool condition) { return -std::uint64_t{condition}; }

template <class Visit>
constexpr void for_each_bit(std::uint64_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(first_bit(mask));
}

// Spreads every input bit over the result (the finaliser of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

// Divides by a count that is fixed at start-up, and is usually a power of two. Any other becomes a
// multiplication (Granlund and Montgomery, PLDI 1994).
class Divisor {
 public:
  constexpr explicit Divisor(std::uint64_t value = 1)
      : value_(value),
        shift_(static_cast<unsigned>(std::bit_width(value | 1)) - 1),
        inverse_((value & (value - 1)) == 0
                     ? 0
                     : static_cast<std::uint64_t>((((Wide{2} << shift_) - value) << 64) / value + 1)) {}

  constexpr std::uint64_t value() const { return value_; }
  constexpr bool power_of_two() const { return inverse_ == 0; }
  constexpr std::uint64_t quotient(std::uint64_t n) const {
    if (power_of_two()) return n >> shift_;
    const auto high = static_cast<std::uint64_t>(Wide{n} * inverse_ >> 64);
    return (high + (n - high) / 2) >> shift_;
  }
  constexpr std::uint64_t remainder(std::uint64_t n) const {
    return power_of_two() ? n & (value_ - 1) : n - quotient(n) * value_;
  }

 private:
  __extension__ using Wide = unsigned __int128;

  std::uint64_t value_;
  unsigned shift_;
  std::uint64_t inverse_;
};

}  // namespace warpline
