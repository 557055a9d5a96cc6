#include "sm/scheduler/greedy_then_oldest.hpp"

#include "base/random.hpp"
#include "support/catch.hpp"

namespace warpline {

TEST_CASE("each scheduler keeps its last warp if that is ready, and else takes its oldest") {
  const GreedyThenOldest four_of_four(0x1111, 4);
  CHECK(four_of_four(0x0c8e, 0x1814) == 0x0884);

  Random random(1);
  for (unsigned width = 1; width <= 64; ++width) {
    for (int round = 0; round < 50; ++round) {
      WarpMask lowest = 0, ready = 0, last = 0, expected = 0;
      for (unsigned first = 0; first + width <= 64; first += width) {
        const WarpMask its_ready = random.one_in(4) ? 0 : (random.next() & random.next()) >> (64 - width);
        const WarpMask its_last = random.one_in(4) ? 0 : WarpMask{1} << random.below(width);
        lowest |= WarpMask{1} << first;
        ready |= its_ready << first;
        last |= its_last << first;
        expected |= ((its_ready & its_last) != 0 ? its_last : its_ready & -its_ready) << first;
      }
      REQUIRE(GreedyThenOldest(lowest, width)(ready, last) == expected);
    }
  }
}

}  // namespace warpline
