#include "sweep/request.hpp"

#include <memory>

#include <fmt/core.h>
#include <glob.h>

#include "config/spelling.hpp"

namespace warpline {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> paths_matching(const std::string& pattern, const fs::path& folder) {
  if (std::error_code ignored; !pattern.empty() && fs::exists(folder / pattern, ignored))
    return {folder / pattern};
  std::string literal_folder;
  for (const char letter : folder.string())
    literal_folder += letter == '/' ? std::string("/") : std::string{'\\', letter};
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> release(&found, globfree);
  if (pattern.empty() || glob((fs::path(literal_folder) / pattern).c_str(), GLOB_BRACE, nullptr, &found) != 0)
    return {};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

}  // namespace

void SweepRequest::add_traces(const std::string& pattern, const fs::path& folder, const std::string& place) {
  const std::vector<fs::path> paths = paths_matching(pattern, folder);
  if (paths.empty())
    throw InputError(fmt::format("{}no file or folder matches '{}'", place, (folder / pattern).string()));
  for (const fs::path& path : paths) {
    const bool from_folder = !folder.empty() && fs::path(pattern).is_relative();
    const fs::path name = (from_folder ? path.lexically_relative(folder) : path).lexically_normal();
    traces.push_back({(name.has_filename() ? name : name.parent_path()).string(), path});
  }
}

void SweepRequest::add_gpus(const std::vector<std::string>& gpus, const std::string& place) {
  if (gpus.size() == 1) gpu = gpus.front();
  if (gpus.size() <= 1) return;
  VariedKey varied{std::string(gpu_key), place};
  for (const std::string& each : gpus) varied.steps.push_back({each, each});
  grid.add({varied});
}

LoadedConfig SweepRequest::load(const std::vector<Setting>& varied) const {
  std::string base = gpu;
  std::vector<Setting> settings = overrides;
  for (const Setting& setting : varied) {
    if (folded(setting.key) == gpu_key) {
      base = setting.value;
    } else {
      settings.push_back(setting);
    }
  }
  return load_config_in_full(base, settings, Use::timed_run);
}

}  // namespace warpline
