// What a machine-code opcode means to the simulator, for every generation from Kepler to Hopper.
#pragma once

#include <cstdint>
#include <string_view>

namespace warpline {

// The kinds of execution unit; each has a latency and an issue interval.
enum class Pipe : std::uint8_t {
  integer,
  multiply,
  fp32,
  fp64,
  sfu,
  convert,
  convert64,  // to or from a 64-bit type
  tensor,
  uniform,
  special,
  shuffle,
  branch,
  load_store
};
inline constexpr unsigned pipe_count = 13;

enum class Action : std::uint8_t {
  compute,
  branch,
  load,
  store,
  atomic,
  reduce,
  barrier,
  fence,
  invalidate_l1,
  wait_for_copies
};

enum class Space : std::uint8_t { global, local, shared, generic, constant, texture };

enum class CacheHint : std::uint8_t {
  none,
  bypass_l1,    // .cg, .cv, or strong at GPU scope
  evict_first,  // .cs
  no_allocate,
  last_use,  // .lu
  write_through,
};

struct Opcode {
  Action action = Action::compute;
  Pipe pipe = Pipe::integer;
  Space space = Space::global;
  CacheHint hint = CacheHint::none;
  std::uint8_t width = 4;             // bytes that each lane moves
  std::uint8_t result_registers = 1;  // how many follow from the one that NVBit names
  bool read_only = false;             // ld.global.nc
  std::uint8_t address_lanes = 32;    // only so many give an address
  bool two_passes = false;            // holds its pipe for twice the interval
  bool sets_predicate = false;
  bool result_listed_first = false;  // NVBit lists the result as the first source
  bool reconverges = false;   // a branch that first lets the warp's lanes settle: a join, a call or a return
  bool gpu_scope = false;     // of a fence
  bool asynchronous = false;  // a copy into shared memory, or a barrier, that does not wait
  bool known = true;

  bool is_atomic() const { return action == Action::atomic || action == Action::reduce; }
  bool has_result() const { return action == Action::load || action == Action::atomic; }
  bool accesses_memory() const { return action >= Action::load && action <= Action::reduce; }
};

// An unknown opcode is integer arithmetic, or a generic load if it has addresses.
// `binary_version` tells Kepler's LDG, which always takes the read-only path, from later ones.
Opcode classify(std::string_view opcode, bool has_addresses, std::uint32_t binary_version);

}  // namespace warpline
