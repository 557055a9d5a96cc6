// Builds a checked machine from a preset or a YAML file, and overrides.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "config/schema.hpp"
#include "config/settings.hpp"
#include "gpu/gpu_config.hpp"

namespace warpline {

struct LoadedConfig {
  GpuConfig config;
  std::vector<std::string> notes;            // the preset's values that had to follow the user's
  std::vector<std::filesystem::path> files;  // that were read
};

// A timed run has directories, which an untimed replay does without, so it refuses more machines.
enum class Use : std::uint8_t { any, timed_run };

// `gpu` is a preset's name or a file; each override is "key=value". All throw InputError.
GpuConfig load_config(const std::string& gpu, const std::vector<std::string>& overrides = {});
LoadedConfig load_config_in_full(const std::string& gpu, const std::vector<Setting>& overrides,
                                 Use use = Use::any);
// Without `extends`, keys that the text leaves out keep GpuConfig's defaults.
GpuConfig load_config_text(std::string_view yaml, const std::vector<std::string>& overrides = {});

std::vector<Setting> parse_overrides(const std::vector<std::string>& overrides);

// Every key, bound to `config`'s fields.
std::vector<Key> keys_of(GpuConfig& config);

// Real cards are the files at the top of configs/; machines for teaching and for comparisons lie in its
// folders.
enum class PresetKind : std::uint8_t { card, other };
std::vector<std::string_view> preset_names(PresetKind kind = PresetKind::card);

}  // namespace warpline
