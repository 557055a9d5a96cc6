#include "cache/cache_config.hpp"

#include <bit>

#include <fmt/core.h>

#include "cache/index/index_function.hpp"
#include "cache/prefetch/prefetcher.hpp"
#include "cache/replacement/replacement.hpp"
#include "config/schema.hpp"

namespace warpline {
namespace {

constexpr Bytes most_lines = 16 * MiB;

void describe_shape(const Schema& s, CacheConfig& c, CacheRole role) {
  if (role == CacheRole::l1) {
    s.bytes("size", &c.size, {0, 64 * MiB},
            "Capacity per SM; 0 turns the level off. auto: what the carve-out leaves",
            {{"auto", CacheConfig::auto_size}});
  } else {
    s.bytes("size", &c.size, {0, role == CacheRole::l2 ? 1.0 * GiB : 64.0 * MiB},
            "Capacity over all slices; 0 turns the level off");
  }
  s.number("slices", &c.slices, {1, role == CacheRole::l2 ? 1024.0 : 16.0},
           role == CacheRole::l2 ? "Independent caches that share out the addresses"
                                 : "Independent caches that share out the warp schedulers");
  s.number("ways", &c.ways, {1, most_lines}, "Lines in a set", {{"full", 0}});
  s.bytes("line", &c.line, {4, 4096}, "Bytes under one tag");
  s.bytes("sector", &c.sector, {4, 4096}, "Bytes under one valid and dirty bit", {{"line", 0}});
  s.bytes("fetch", &c.fetch, {4, 4096}, "A miss fetches aligned units of this size, within its line",
          {{"sector", 0}});
}

void describe_policies(const Schema& s, CacheConfig& c) {
  s.choice("index", c.index.function, index_function_names(), "How an address picks its set");
  s.masks("index_masks", c.index.masks,
          "For index xor: each set bit, lowest first, is the parity of these address bits");
  s.choice("replacement", c.replacement, replacement_names(), "Which line of a full set is evicted");
  s.number("seed", &c.seed, {0, 0xffffffff}, "Seed of the random replacement policy");
  s.choice("allocate", c.allocate, {"on-miss", "on-fill"}, "When a read miss claims its way");
  s.choice("miss_fetch", c.miss_fetch, {"missing", "touched"},
           "Whether a miss fetches only the sectors it lacks, or all that it touches");
  s.choice("prefetch", c.prefetch, prefetcher_names(), "The prefetcher");
  s.number("prefetch_degree", &c.prefetch_degree, {1, 64}, "How many lines ahead it fetches");
}

void describe_writes(const Schema& s, CacheConfig& c) {
  const std::vector<std::string_view> policies{"write-back", "write-through", "write-evict"};
  s.flag("cache_global", c.cache_global, "Whether global data is cached here (for L1, nvcc's -dlcm=ca)");
  s.flag("cache_local", c.cache_local, "Whether local data is cached here");
  s.choice("write_policy", c.write_policy, policies, "What a global store does to a line that is present");
  s.flag("write_allocate", c.write_allocate, "Whether a global store that misses claims a line");
  s.choice("local_write_policy", c.local_write_policy, policies, "write_policy, for local data");
  s.flag("local_write_allocate", c.local_write_allocate, "write_allocate, for local data");
  s.choice(
      "write_fetch", c.write_fetch, {"lazy", "partial", "always"},
      "When an allocating store reads from the next level: only once a load needs the sector, if it covers "
      "part of a sector, or always");
}

void describe_timing(const Schema& s, CacheConfig& c) {
  s.cycles("latency", &c.latency, {1, 100000},
           "Time for a hit, in the level's own clock; in an SM, load to use");
  s.number("accesses_per_cycle", &c.accesses_per_cycle, {1.0 / 64, 64}, "Tag lookups a cycle, per slice");
  s.number("mshrs", &c.mshrs, {1, 65536}, "Lines that can await a fill at once, per slice");
  s.number("mshr_merges", &c.mshr_merges, {1, 65536}, "Requests that can wait on one MSHR");
  s.number("miss_queue", &c.miss_queue, {1, 65536}, "Requests that can wait to leave for the next level");
  s.number("banks", &c.banks, {1, 1024}, "Banks in the data array; each serves one access a cycle");
  s.bytes("bank_width", &c.bank_width, {4, 128}, "Bytes that a bank delivers a cycle");
  s.choice("tags", c.tags, {"sram", "tcam"}, "What the tag array is built from");
  s.choice("tag_access", c.tag_access, {"serial", "parallel"},
           "Whether data is read after the tags or beside them");
}

// The counts on either side of `ways` that leave whole sets, as the end of a sentence. Empty if none does.
std::string ways_that_fit(const CacheConfig& c, std::string_view section) {
  const Bytes one_way = Bytes{c.slices} * c.line;
  if (c.size % one_way != 0) return "";
  const Count lines = c.size / one_way;
  Count fewer = std::min<Count>(c.ways, lines), more = c.ways;
  while (lines % fewer != 0) --fewer;
  while (more < lines && lines % more != 0) ++more;
  return fmt::format("; or keep the size, and set {}.ways to {}{}", section, fewer,
                     more <= lines ? fmt::format(" or {}", more) : "");
}

}  // namespace

void describe(const Schema& schema, CacheConfig& config, CacheRole role) {
  describe_shape(schema, config, role);
  describe_policies(schema, config);
  if (role != CacheRole::read_only) describe_writes(schema, config);
  describe_timing(schema, config);
}

void check(const CacheConfig& c, std::string_view section) {
  const auto refuse = [&](std::initializer_list<std::string_view> names, const std::string& cause) {
    std::vector<std::string> keys;
    for (const std::string_view name : names) keys.push_back(fmt::format("{}.{}", section, name));
    throw KeyError(keys, fmt::format("{}.{}", section, cause));
  };
  for (const auto& [name, value] : {std::pair{"line", c.line}, std::pair{"sector", c.sector},
                                    std::pair{"fetch", c.fetch}, std::pair{"bank_width", c.bank_width}}) {
    if (std::popcount(value) > 1)
      refuse({name}, fmt::format("{} must be a power of two, not {}", name, value));
  }
  if (c.sector > c.line)
    refuse({"sector", "line"}, fmt::format("sector ({} B) exceeds the line ({} B)", c.sector, c.line));
  if (c.line / c.sector_bytes() > 32) {
    refuse({"sector", "line"},
           fmt::format("sector ({} B) cuts the line ({} B) in more than 32", c.sector, c.line));
  }
  if (!c.enabled()) return;
  const Bytes one_set_each = Bytes{c.slices} * c.line * std::max(c.ways, 1U);
  if (c.size % one_set_each != 0) {
    refuse(
        {"size", "ways", "line", "slices"},
        fmt::format("size ({} B) must be a multiple of slices x ways x line = {} x {} x {} B, such as {} B{}",
                    c.size, c.slices, std::max(c.ways, 1U), c.line, round_up(c.size, one_set_each),
                    ways_that_fit(c, section)));
  }
  if (c.size / c.line > most_lines) {
    refuse({"size", "line"},
           fmt::format("size makes {} lines; the limit is {}", c.size / c.line, most_lines));
  }
  if (c.index.function == "xor" && c.index.masks.empty())
    refuse({"index", "index_masks"}, "index xor needs index_masks");
}

}  // namespace warpline
