#include "cli/file_kinds.hpp"

#include <algorithm>
#include <vector>

#include "cli/common_options.hpp"
#include "dram/request_trace.hpp"
#include "replay/address_trace.hpp"
#include "trace/wlt/wlt_trace.hpp"

namespace warpline {
namespace {

bool starts_as_addresses(const std::filesystem::path& path) try {
  return !AddressTrace(path).next().empty();
} catch (const InputError&) {
  return false;
}

// As far as one batch of an address trace, since `LD 100` can start either.
bool starts_as_requests(const std::filesystem::path& path) try {
  RequestTrace trace(path);
  int count = 0;
  while (count < 512 && trace.next()) ++count;
  return count != 0;
} catch (const InputError&) {
  return false;
}

}  // namespace

std::string wrong_kind_hint(std::string_view command, const std::filesystem::path& path) {
  std::error_code ignored;
  // A pipe cannot be read again.
  if (path == "-" || !std::filesystem::exists(path, ignored) || std::filesystem::is_other(path, ignored))
    return "";
  std::string hint;
  bool taken = false;
  const auto kind = [&](bool fits, const std::vector<std::string_view>& commands, const char* text) {
    if (!fits) return;
    taken = taken || std::ranges::count(commands, command) != 0;
    hint += std::string("; this looks like ") + text;
  };
  const std::filesystem::path extension = path.extension();
  kind(is_part_of_a_trace(path) || is_part_of_a_trace(path / "kernelslist.g") || holds_wlt(path),
       {"run", "analyze", "convert", "explain", "sweep"}, "a GPU trace, which 'warpline run' takes");
  kind(extension == ".yaml" || extension == ".yml", {"config", "sweep", "trace"},
       "YAML: a configuration goes after --gpu, and a sweep file to 'warpline sweep'");
  kind(extension == ".scenario", {"explain", "litmus"}, "a scenario, which 'warpline explain' takes");
  kind(extension == ".litmus", {"explain", "litmus"}, "a litmus test, which 'warpline litmus' takes");
  if (hint.empty()) {
    kind(starts_as_addresses(path), {"replay", "explain"}, "an address trace, which 'warpline replay' takes");
    kind(starts_as_requests(path), {"dram"}, "a DRAM request trace, which 'warpline dram' takes");
  }
  return taken ? "" : hint;
}

}  // namespace warpline
