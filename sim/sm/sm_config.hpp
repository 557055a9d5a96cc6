// The settings of a streaming multiprocessor and its private caches.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "cache/cache_config.hpp"
#include "trace/opcode.hpp"

namespace warpline {

inline constexpr unsigned most_schedulers = 16;

// What bounds the blocks that an SM holds at once.
struct SmLimits {
  std::uint32_t warps = 48, blocks = 8, threads_per_block = 1024;
  std::uint32_t registers = 32768, registers_per_block = 32768, registers_per_thread = 63;
  std::uint32_t register_unit = 64, warp_granularity = 2, block_warp_granularity = 2;
};

struct SharedConfig {
  static constexpr Bytes prefer_l1 = 0, prefer_shared = ~Bytes{0} - 1, fit_occupancy = ~Bytes{0};

  Bytes size = 48 * KiB, per_block = 48 * KiB;
  std::uint32_t unit = 128, reserved = 0;
  std::vector<Bytes> splits;
  Bytes carveout = prefer_shared;
  Bytes headroom = 0;
  Bytes l1_beside = 16 * KiB;

  std::uint32_t banks = 32, bank_width = 4, bank_words = 1;
  std::uint32_t latency = 24, conflict_latency = 2, atomic_latency = 0;
  double pass_interval = 1, atomic_interval = 2;
};

struct PipeConfig {
  std::uint32_t latency = 6;
  double interval = 1;
  Pipe unit = Pipe::integer;
};

struct SmConfig {
  SmConfig();

  std::uint32_t count = 1;
  std::uint32_t clock_mhz = 1000;
  SmLimits limits;

  std::uint32_t schedulers = 2;
  std::string scheduler = "gto";
  std::uint32_t active_warps = 4, warp_limit = 0;
  std::uint32_t issue_width = 1, issue_interval = 1, warp_interval = 1;
  std::array<PipeConfig, pipe_count> pipes;
  std::uint32_t jump_latency = 0, reconverge_latency = 0, divergence_latency = 0;
  std::uint32_t predicate_latency = 12, barrier_latency = 20, fence_latency = 0;

  std::uint32_t load_store_queue = 16;
  double load_store_interval = 1;
  std::uint32_t request_bytes = 128, request_lanes = 32;
  bool read_only_loads = true;
  Bytes preloaded_code = 64 * KiB;
  std::uint32_t preload_latency = 60;

  SharedConfig shared;
  CacheConfig l1, readonly, constant, instruction;
};

// Declares sm.*, shared.*, l1.*, readonly.*, constant.* and instruction.*.
void describe(const Schema& root, SmConfig& config);
void check(const SmConfig& config);

// The L1 when shared memory takes `shared_bytes` of the array that they split.
CacheConfig l1_beside(const SmConfig& config, Bytes shared_bytes);

}  // namespace warpline
