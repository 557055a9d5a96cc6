#include <algorithm>
#include <map>
#include <tuple>

#include "base/random.hpp"
#include "gpu/load_config.hpp"
#include "stories.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace warpline::explain {
namespace {

TEST_CASE("an address splits into tag, index and offset") {
  const LookupView lookup = story_of("read 0x1a7", {"l1.ways=1"}).steps[1].lookups.front();  // 11 01 00111
  CHECK(Texts{lookup.tag.bits, lookup.index.bits, lookup.offset.bits} == Texts{"11", "01", "00111"});
  CHECK(Texts{lookup.tag.text, lookup.index.text, lookup.offset.text} == Texts{"0x3", "1", "7"});
}

TEST_CASE("a miss names its kind, and the step that caused it") {
  const Story story = story_of("read 0\nread 4\nread 80\nread 0", {"l1.ways=1"});
  CHECK(outcomes_of(story) == Texts{"compulsory miss", "hit", "compulsory miss", "conflict miss"});
  CHECK(story.steps[3].victims == Texts{"0x0 from sm0's L1"});
  CHECK_THAT(story.steps[4].why, ContainsSubstring("step 3 (`sm0 read 0x80`)"));
  CHECK(messages_of(story.steps[4]) == Texts{"sm0>L2 read 0x0", "L2>sm0 reply 0x0"});
}

TEST_CASE("without a protocol a copy goes stale, until a fence or a launch, and .cg reads past it") {
  const std::string cure = GENERATE(as<std::string>(), "sm1 fence", "launch", "sm1 evict x");
  const Story story = story_of(
      "sm1 read x\nsm0 write x 7\nsm1 r0 = read x\nsm1 r1 = read.cg x\nsm1 fence block\nsm1 r2 = read x\n" +
      cure + "\nsm1 r3 = read x");
  CHECK(total_of(story, "registers") == "r0=0 r1=7 r2=0 r3=7");
  CHECK(total_of(story, "checks") == "stale read: 2");
  CHECK(std::ranges::count(story.steps[2].changes, "sm1 L1 x clean -> stale") == 1);
  CHECK(story.steps[3].outcome == "hit, stale");
  CHECK_THAT(story.steps[3].why, ContainsSubstring("step 2 (`sm0 write x 7`)"));
}

TEST_CASE("a protocol's step shows each cache's transition and each message") {
  const Step step = story_of("sm0 write x 1\nsm1 read x", {"coherence=mesi"}).steps[2];
  CHECK(step.title == "sm1 read x -> 1");
  CHECK(messages_of(step) == Texts{"sm1>all BusRd x", "sm0>sm1 supply x", "sm0>L2 write-back x"});
  CHECK(step.changes == Texts{"sm0 L1 x M -> S", "sm1 L1 x I -> S", "L2 x stale -> dirty"});
  REQUIRE(step.transitions.size() == 2);
  CHECK_FALSE(step.transitions[0].own);
}

TEST_CASE("a write reaches L2 before the eviction and the fetch that it causes") {
  CHECK(messages_of(story_of("write x 1").steps[1]) == Texts{"sm0>L2 write x", "memory>L2 reply x"});
  const Story story = story_of("write x 1\nwrite y 2", {"coherence=vi", "l2.size=32", "l2.slices=1",
                                                        "l2.ways=1", "replay.write_back_first=true"});
  CHECK(messages_of(story.steps[2]) ==
        Texts{"sm0>all BusWr y", "sm0>L2 write y", "L2>memory write-back x", "memory>L2 reply y"});
}

TEST_CASE("atomics and conditions compute with the values that the caches returned") {
  const Story story = story_of(
      "x = 5\nr0 = add x 2\nr1 = cas x 5 1\nr2 = cas x 7 1\nr3 = exch x r0 + 1\n"
      "if r3 == 0 r4 = read x\nif r3 != 0 r5 = read x");
  CHECK(total_of(story, "registers") == "r0=5 r1=7 r2=7 r3=1 r4=- r5=6");
}

std::string random_scenario(Random& random) {
  const std::array verbs{" read ", " read ", " write ", " write ", " read.cg ", " add ", " evict "};
  std::string text;
  for (int i = 0; i < 80; ++i) {
    text += "sm" + std::to_string(random.below(3));
    text += random.one_in(20)
                ? " fence\n"
                : verbs.at(random.below(verbs.size())) + ("v" + std::to_string(random.below(12))) + '[' +
                      std::to_string(random.below(2)) + "]\n";
  }
  return text;
}

// What the page draws: each step's ways, laid over those before.
std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, WayView> drawn_at(const Story& story,
                                                                                    std::size_t last) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, WayView> ways;
  for (std::size_t i = 0; i <= last; ++i) {
    for (WayView way : story.steps[i].ways) {
      way.changed = false;
      ways[{way.cache, way.set, way.way}] = way;
    }
  }
  std::erase_if(ways, [](const auto& entry) { return !entry.second.line; });
  return ways;
}

TEST_CASE("a story's changes add up to the caches as a fresh look finds them") {
  const std::string protocol = GENERATE(as<std::string>(), "none", "vi", "msi", "moesi", "dragon");
  const std::string inclusion = GENERATE(as<std::string>(), "non-inclusive", "inclusive");
  Random random(3);
  const Scenario scenario = scenario_of(random_scenario(random));
  const Texts overrides{"coherence=" + protocol, "l2.inclusion=" + inclusion, "l2.size=256"};
  const Story whole = story_of(scenario, overrides);
  INFO(protocol << ' ' << inclusion);
  for (const std::size_t step : {20, 50, 79}) {
    CHECK(drawn_at(whole, step) == drawn_at(story_of(scenario, overrides, {step + 1, 1}), 0));
  }
  if (protocol != "none") CHECK(total_of(whole, "checks").empty());
}

TEST_CASE("a window of an address trace starts from the caches that the steps before it left") {
  const TempFolder folder;
  std::string text;
  for (int i = 0; i < 1500; ++i) text += i % 2 == 0 ? "0 r 7fff0040\n" : "1 w 7fff0044\n";
  const auto file = folder.write("trace", text);
  const Story story = tell_address_trace(file, load_config("classroom", {"coherence=msi"}), {1001, 2});
  CHECK(story.steps_before == 1000);
  CHECK(outcomes_of(story) == Texts{"false-sharing miss", "hit"});
  CHECK_THROWS_WITH(tell_address_trace(file, load_config("classroom"), {1501, 2}),
                    ContainsSubstring("has 1500 steps"));
}

}  // namespace
}  // namespace warpline::explain
