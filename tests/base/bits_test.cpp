#include "base/bits.hpp"

#include "base/random.hpp"
#include "support/catch.hpp"

namespace warpline {

TEST_CASE("a Divisor agrees with division, for any count and up to the largest number") {
  Random random(1);
  const auto any_size = [&] { return random.next() >> random.below(64); };
  for (int round = 0; round < 2000; ++round) {
    const std::uint64_t count = round < 200 ? round + 1 : std::max<std::uint64_t>(any_size(), 1);
    const Divisor divisor(count);
    const std::uint64_t last_multiple = ~std::uint64_t{0} / count * count;
    for (const std::uint64_t n :
         {count - 1, count, any_size(), last_multiple - 1, last_multiple, ~std::uint64_t{0}}) {
      INFO(n << " / " << count);
      REQUIRE(divisor.quotient(n) == n / count);
      REQUIRE(divisor.remainder(n) == n % count);
    }
  }
}

}  // namespace warpline
