#include "sm/program.hpp"

#include <algorithm>

#include "base/bits.hpp"
#include "sm/scheduler/schedulers.hpp"

namespace warpline {
namespace {

Path path_of(const Operation& op, bool has_addresses) {
  if (op.opcode.accesses_memory()) return Path::memory;
  if (op.opcode.action == Action::branch) return Path::branch;
  return op.opcode.action == Action::compute && op.more_writes == 0 && !has_addresses ? Path::plain
                                                                                      : Path::other;
}

}  // namespace

void Program::begin(const KernelHeader& kernel) {
  operations_.clear();
  more_.clear();
  slot_of_register_.clear();
  scoreboard_size_ = first_register_slot;
  code_size_ = 0;
  binary_version_ = kernel.binary_version;
  lists_all_registers_ = kernel.lists_all_registers;
}

void Program::extend(std::span<const Instruction> table) {
  const auto added = table.subspan(operations_.size());
  for (const Instruction& instruction : added) operations_.push_back(decode(instruction));
  if (!added.empty() && !lists_all_registers_) find_table_copies(added);
}

// NVBit omits a constant load's index. One whose result goes straight into shared memory is copying a table
// there.
void Program::find_table_copies(std::span<const Instruction> added) {
  std::vector<Operation*> last_writer(scoreboard_size_);
  Operation* op = &operations_[operations_.size() - added.size()];
  for (const Instruction& instruction : added) {
    if (op->opcode.action == Action::store && op->opcode.space == Space::shared &&
        instruction.sources.size() == 2) {
      const Register stored = instruction.sources[1];
      Operation* writer =
          stored < slot_of_register_.size() ? last_writer[slot_of_register_[stored]] : nullptr;
      if (writer != nullptr && writer->opcode.space == Space::constant) writer->indexed_by_lane = true;
    }
    for (const ScoreboardSlot slot : op->writes) last_writer[slot] = op;
    ++op;
  }
}

bool Program::uses_local_memory() const {
  return std::ranges::any_of(operations_,
                             [](const Operation& op) { return op.opcode.space == Space::local; });
}

void Program::add_registers(std::vector<ScoreboardSlot>& slots, Register first, unsigned count) {
  if (first == zero_register || first == uniform_zero_register) return;
  slot_of_register_.resize(std::max<std::size_t>(slot_of_register_.size(), first + count));
  for (unsigned each = first; each < first + count; ++each) {
    ScoreboardSlot& slot = slot_of_register_[each];
    if (slot == 0) slot = static_cast<ScoreboardSlot>(std::min(scoreboard_size_++, 0xffffU));
    if (std::ranges::find(slots, slot) == slots.end()) slots.push_back(slot);
  }
}

void Program::find_registers(const Instruction& instruction, const Opcode& opcode) {
  waits_.clear();
  writes_.clear();
  std::span<const Register> sources = instruction.sources;
  std::span<const Register> destinations = instruction.destinations;
  if (lists_all_registers_) {
    for (const Register each : sources) add_registers(waits_, each, 1);
    for (const Register each : destinations) add_registers(waits_, each, 1);
    for (const Register each : destinations) add_registers(writes_, each, 1);
    return;
  }

  // NVBit names only the first register of a wide value, takes operand 0 for the result, and omits
  // predicates.
  if (opcode.result_listed_first && destinations.empty() && !sources.empty()) {
    destinations = sources.first(1);
    sources = sources.subspan(1);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool wide_address =
        i == 0 && instruction.has_addresses && instruction.opcode.find(".E") != std::string::npos;
    const bool stored = i + 1 == sources.size() && opcode.action == Action::store;
    add_registers(waits_, sources[i], wide_address ? 2 : stored ? opcode.result_registers : 1);
  }
  for (const Register each : destinations) {
    add_registers(waits_, each, 1);
    if (opcode.action != Action::branch) add_registers(writes_, each, opcode.result_registers);
  }
  if (opcode.action == Action::branch) waits_.push_back(latest_predicate);
  const bool result_omitted =
      opcode.action == Action::compute && opcode.pipe == Pipe::integer && destinations.empty();
  if (opcode.sets_predicate || result_omitted) writes_.push_back(latest_predicate);
}

Operation Program::decode(const Instruction& instruction) {
  Operation op;
  op.opcode = classify(instruction.opcode, instruction.has_addresses, binary_version_);
  if (!op.opcode.known) unknown_opcodes_.insert(instruction.opcode.substr(0, instruction.opcode.find('.')));
  // Groups of copies are not tracked, so only a wait for all of them waits.
  if (op.opcode.action == Action::wait_for_copies && instruction.immediate != 0)
    op.opcode.action = Action::compute;

  op.pc = static_cast<std::uint32_t>(instruction.pc);
  op.code_line =
      config_->instruction.enabled() ? op.pc >> lowest_bit(config_->instruction.sector_bytes()) : 0;
  code_size_ = std::max<Bytes>(code_size_, Bytes{op.pc} + 1);

  const PipeConfig& pipe = config_->pipes[static_cast<unsigned>(op.opcode.pipe)];
  op.unit = pipe.unit;
  op.latency = pipe.latency;
  op.interval = static_cast<std::uint32_t>(to_ticks(pipe.interval));
  if (op.opcode.reconverges) op.latency += config_->reconverge_latency;
  if (op.opcode.two_passes) {
    op.latency += op.interval >> tick_bits;
    op.interval *= 2;
  }
  op.held_cycles =
      static_cast<std::uint8_t>(std::min<Cycle>(op.interval >> tick_bits, Schedulers::horizon - 1));
  op.holds_unit = op.held_cycles > 1 ? -1 : 0;
  op.unit_stall = op.unit == Pipe::load_store ? Stall::load_store_queue : Stall::issue;

  find_registers(instruction, op.opcode);
  if (op.opcode.sets_predicate || std::ranges::count(writes_, latest_predicate) != 0) {
    const std::uint32_t compare = config_->pipes[static_cast<unsigned>(Pipe::integer)].latency;
    op.latency = std::max(op.latency, compare) - compare + config_->predicate_latency;
  }
  if (op.opcode.accesses_memory() && !op.opcode.has_result()) writes_.clear();
  op.more = static_cast<std::uint32_t>(more_.size());
  const auto place = [&](const std::vector<ScoreboardSlot>& slots, auto& first) {
    const std::size_t inside = std::min(slots.size(), first.size());
    std::copy_n(slots.begin(), inside, first.begin());
    more_.insert(more_.end(), slots.begin() + static_cast<std::ptrdiff_t>(inside), slots.end());
    return static_cast<std::uint16_t>(slots.size() - inside);
  };
  op.more_waits = place(waits_, op.waits);
  op.more_writes = place(writes_, op.writes);
  op.path = path_of(op, instruction.has_addresses);
  return op;
}

}  // namespace warpline
