// What the fuzzer, and the seeded tests, run on damaged traces.
#pragma once

#include <filesystem>
#include <string>

#include "base/error.hpp"
#include "trace/limits.hpp"
#include "trace/trace_reader.hpp"
#include "trace/wlt/container.hpp"

namespace warpline {

inline void check_block(Block& block, const KernelHeader& header, std::span<const Instruction> table) {
  if (block.index >= header.grid.volume() || block.warps.size() > header.warps_per_block())
    throw TraceFault("block");
  for (WarpStream& warp : block.warps) {
    for (auto chunk = warp.next_chunk(); !chunk.empty(); chunk = warp.next_chunk()) {
      const std::uint32_t* const end = chunk.data() + chunk.size();
      Record record;
      for (const std::uint32_t* at = chunk.data(); at != end;) {
        record.read(at);
        at = record.end();
        if (at > end) throw TraceFault("a record leaves its chunk");
        check_limits(record, table);
        check_limits(table[record.instruction]);
      }
    }
  }
}

// Reads the trace to its end or its InputError, and says which. Throws std::logic_error if a reader breaks a
// promise that the engine relies on.
inline bool reads_soundly(const std::filesystem::path& path) {
  try {
    const auto reader = open_trace(path);
    while (const auto command = reader->next_command()) {
      std::visit([](const auto& each) { check_limits(each); }, *command);
      while (auto block = reader->next_block())
        check_block(*block, std::get<KernelHeader>(*command), reader->instructions());
    }
  } catch (const InputError&) {
    return false;
  } catch (const TraceFault& fault) {
    throw std::logic_error(fault.what());
  }
  return true;
}

// A segment's columns, each after its size in two bytes. Damage done to these gets past the checksums.
inline std::string bare_columns(const std::filesystem::path& wlt) {
  ContainerReader container(wlt);
  Columns<ColumnReader> columns = container.read_segment(0);
  std::string bytes;
  for (const ColumnReader* const column : columns.all()) {
    const auto size = column->end - column->at;
    bytes += {static_cast<char>(size), static_cast<char>(size >> 8)};
    bytes.append(column->at, column->end);
  }
  return bytes;
}

inline void write_wlt_from_columns(std::string_view bytes, const std::filesystem::path& path) {
  Columns<ColumnWriter> columns;
  for (ColumnWriter* const column : columns.all()) {
    if (bytes.size() < 2) break;
    const std::string_view content = bytes.substr(2, load_unaligned<std::uint16_t>(bytes.data()));
    column->bytes.assign(content.begin(), content.end());
    bytes.remove_prefix(2 + content.size());
  }
  ContainerWriter container(path, Compression::fast);
  container.write_segment(columns, {.commands = 1});
  container.finish();
}

}  // namespace warpline
