#include "noc/network.hpp"

#include "support/catch.hpp"

namespace warpline {
namespace {

using Arrivals = std::vector<std::pair<Token, Cycle>>;

Arrivals drain(Mailbox& inbox) {
  Arrivals arrivals;
  for (; inbox.size() != 0; inbox.pop()) arrivals.emplace_back(inbox.front().token, inbox.front().time);
  return arrivals;
}

}  // namespace

TEST_CASE("packets arrive oldest first, ties go to the first outbox, and those past the window wait") {
  Network network(300);
  Mailbox inbox(to_ticks(2));
  network.attach(inbox, 0);
  Mailbox first;
  Mailbox second;
  for (const auto& [token, time] : Arrivals{{1, 1070}, {2, 1255}, {3, 1256}})
    first.post({.token = token, .flits = 1}, time);
  for (const auto& [token, time] : Arrivals{{4, 1000}, {5, 1070}, {6, 1070}})
    second.post({.token = token, .flits = 1}, time);
  const auto exchange = [&](Cycle start) {
    for (Mailbox* outbox : {&first, &second}) network.collect(*outbox, start, start + longest_window);
    network.deliver([](std::uint32_t, Cycle) {});
    return drain(inbox);
  };

  CHECK(exchange(1000) == Arrivals{{4, 1300}, {1, 1370}, {5, 1372}, {6, 1374}, {2, 1555}});
  CHECK(first.next_time() == 1256);
  CHECK(second.next_time() == never);
  CHECK(exchange(1256) == Arrivals{{3, 1557}});
}

}  // namespace warpline
