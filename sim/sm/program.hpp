// A kernel's instructions, decoded once for one machine into what the issue loop needs.
#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/port.hpp"
#include "sm/sm_config.hpp"
#include "stats/probe.hpp"
#include "trace/kernel.hpp"

namespace warpline {

// A register's place in a warp's scoreboard. The first three are not the program's.
using ScoreboardSlot = std::uint16_t;
inline constexpr ScoreboardSlot always_ready = 0, never_read = 1, latest_predicate = 2,
                                first_register_slot = 3;

// Plain is arithmetic that writes no more registers than fit in an Operation.
enum class Path : std::uint8_t { plain, branch, memory, other };

struct alignas(64) Operation {
  // The first registers lie here, padded with always_ready and never_read, and any more in Program's list.
  std::array<ScoreboardSlot, 4> waits{};
  std::array<ScoreboardSlot, 2> writes{never_read, never_read};
  std::uint32_t more = 0;
  std::uint16_t more_waits = 0, more_writes = 0;
  std::uint32_t pc = 0, code_line = 0;
  std::uint32_t latency = 0, interval = 0;  // the interval is in ticks
  Pipe unit = Pipe::integer;
  std::int8_t holds_unit = 0;       // -1 if the unit is still busy in the next cycle
  std::uint8_t held_cycles = 0;     // for at least so long
  Stall unit_stall = Stall::issue;  // what a wait for the unit counts as
  bool indexed_by_lane = false;     // a constant load without addresses, taken to read a word for each lane
  Path path = Path::plain;
  Opcode opcode;
};

class Program {
 public:
  explicit Program(const SmConfig& config) : config_(&config) {}

  void begin(const KernelHeader& kernel);
  // Decodes the instructions that the table has gained.
  void extend(std::span<const Instruction> table);

  const Operation* operations() const { return operations_.data(); }
  std::size_t size() const { return operations_.size(); }
  std::span<const ScoreboardSlot> more_waits(const Operation& op) const {
    return {more_.data() + op.more, op.more_waits};
  }
  std::span<const ScoreboardSlot> more_writes(const Operation& op) const {
    return {more_.data() + op.more + op.more_waits, op.more_writes};
  }

  std::uint32_t scoreboard_size() const { return scoreboard_size_; }
  Bytes code_size() const { return code_size_; }
  bool uses_local_memory() const;
  bool infers_predicates() const { return !lists_all_registers_; }
  // Of every kernel so far.
  const std::set<std::string>& unknown_opcodes() const { return unknown_opcodes_; }

 private:
  Operation decode(const Instruction& instruction);
  void find_table_copies(std::span<const Instruction> added);
  void find_registers(const Instruction& instruction, const Opcode& opcode);
  void add_registers(std::vector<ScoreboardSlot>& slots, Register first, unsigned count);

  const SmConfig* config_;
  std::vector<Operation> operations_;
  std::vector<ScoreboardSlot> more_;
  std::vector<ScoreboardSlot> waits_, writes_;  // of the instruction being decoded
  std::vector<ScoreboardSlot> slot_of_register_;
  std::set<std::string> unknown_opcodes_;
  std::uint32_t scoreboard_size_ = first_register_slot;
  std::uint32_t binary_version_ = 0;
  Bytes code_size_ = 0;
  bool lists_all_registers_ = false;
};

}  // namespace warpline
