#include "trace/accel_sim/header.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "trace/accel_sim/settings.hpp"
#include "trace/limits.hpp"

namespace warpline {
namespace {

// Other keys say nothing that the simulator uses.
void apply_setting(const TraceSetting& setting, KernelHeader& header, Dialect& dialect) {
  if (setting.is("-kernelname")) header.name = setting.value;
  if (setting.is("-griddim")) header.grid = setting.triple();
  if (setting.is("-blockdim")) header.block = setting.triple();
  if (setting.is("-shmem")) header.shared_bytes = setting.count();
  if (setting.is("-nregs")) header.registers = setting.count();
  if (setting.is("-binaryversion")) header.binary_version = setting.count();
  if (setting.is("-shmembase_addr"))
    header.shared_base = parse_setting_number(setting.value, "an address", 16);
  if (setting.is("-localmembase_addr"))
    header.local_base = parse_setting_number(setting.value, "an address", 16);
  if (setting.is("-listsallregisters")) header.lists_all_registers = setting.count() != 0;
  if (setting.is("-enablelineinfo")) dialect.has_source_lines = setting.count() != 0;
  if (setting.is("-accelsimtracerversion")) {
    const std::string_view major = setting.value.substr(0, setting.value.find('.'));
    dialect.tracer_version = static_cast<unsigned>(parse_setting_number(major, "a version"));
  }
}

}  // namespace

KernelHeader read_header(LineReader& lines, Dialect& dialect) {
  KernelHeader header;
  bool has_grid = false;
  bool has_block = false;
  while (const char* const text = peek_content(lines)) {
    if (*text != '-') break;
    const TraceSetting setting(lines.next().value_or(""));
    apply_setting(setting, header, dialect);
    check_limits(header);
    has_grid |= setting.is("-griddim");
    has_block |= setting.is("-blockdim");
  }
  if (!has_grid || !has_block) {
    throw TraceFault(fmt::format("the kernel's header has no '-{} dim'", has_grid ? "block" : "grid"));
  }
  return header;
}

std::string header_text(const KernelHeader& header, std::uint64_t kernel_id, bool has_source_lines) {
  std::string name = header.name;
  std::ranges::replace_if(
      name, [](unsigned char each) { return each < ' '; }, ' ');
  return fmt::format(
      "-kernel name = {}\n-kernel id = {}\n-grid dim = ({},{},{})\n-block dim = ({},{},{})\n"
      "-shmem = {}\n-nregs = {}\n-binary version = {}\n-cuda stream id = 0\n"
      "-shmem base_addr = 0x{:016x}\n-local mem base_addr = 0x{:016x}\n"
      "-nvbit version = none\n-accelsim tracer version = 5\n-enable lineinfo = {:d}\n{}\n"
      "#traces format = [line_num] PC mask dest_num [reg_dests] opcode src_num [reg_srcs] mem_width "
      "[address_mode] [mem_addresses] immediate\n\n",
      name, kernel_id, header.grid.x, header.grid.y, header.grid.z, header.block.x, header.block.y,
      header.block.z, header.shared_bytes, header.registers, header.binary_version, header.shared_base,
      header.local_base, has_source_lines, header.lists_all_registers ? "-lists all registers = 1\n" : "");
}

}  // namespace warpline
