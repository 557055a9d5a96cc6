#include "gpu/load_config.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "cache/replacement/optimal.hpp"
#include "config/spelling.hpp"
#include "gpu/coherent_config.hpp"
#include "gpu/presets.hpp"
#include "gpu/settle_config.hpp"

namespace warpline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_extends = 32;

std::vector<Setting> settings_of(const Preset& preset) {
  std::vector<Setting> settings;
  settings.reserve(preset.settings.size());
  for (const auto& [key, value, place] : preset.settings) {
    settings.push_back({std::string(key), std::string(value), std::string(place)});
  }
  return settings;
}

void check_for_timed_run(const GpuConfig& config) {
  check_homes(config);
  const auto check_policy = [](const std::string& section, const CacheConfig& cache) {
    if (is_optimal(cache))
      throw KeyError({section + ".replacement"}, fmt::format("{}.{}", section, why_optimal_is_untimed));
  };
  check_policy("l1", l1_beside(config.sm, 0));
  check_policy("readonly", config.sm.readonly);
  check_policy("constant", config.sm.constant);
  check_policy("instruction", config.sm.instruction);
  check_policy("l2", config.l2);
}

bool is_top_key(const Setting& setting, std::string_view key) {
  return setting.key.find('.') == std::string::npos && folded(setting.key) == key;
}

// Removes a setting that is about the file, not the machine.
std::optional<Setting> take_setting(std::vector<Setting>& settings, std::string_view key) {
  const auto matches = [&](const Setting& setting) { return is_top_key(setting, key); };
  const auto found = std::ranges::find_if(settings, matches);
  if (found == settings.end()) return std::nullopt;
  Setting taken = std::move(*found);
  settings.erase(found);
  if (const auto again = std::ranges::find_if(settings, matches); again != settings.end()) {
    throw InputError(fmt::format("{}: duplicate key '{}', first set at {}", again->place, key, taken.place));
  }
  return taken;
}

// Each line costs the host memory, and an SM's caches exist once for every SM.
void check_lines_in_all_sms(const SmConfig& sm) {
  constexpr Count most_lines = Count{1} << 24;
  Count lines = 0;
  for (const CacheConfig& cache : {l1_beside(sm, 0), sm.readonly, sm.constant, sm.instruction}) {
    lines += sm.count * (cache.size / cache.line);
  }
  if (lines <= most_lines) return;
  throw KeyError(
      {"sm.count", "l1.size", "l1.line", "readonly.size", "constant.size", "instruction.size"},
      fmt::format("the caches of {} SMs make {} lines; the limit is {}", sm.count, lines, most_lines));
}

class Loader {
 public:
  // `place` starts any message about `gpu` itself. A file's own name is looked for in `folder`.
  void load(const std::string& gpu, const fs::path& folder, const std::string& place) {
    for (const Preset& preset : presets()) {
      if (folded(preset.name) != folded(gpu)) continue;
      apply(settings_of(preset), "");
      presets_end_ = assignments_.mark();
      return;
    }
    load_file(folder / gpu, place);
  }

  void apply(std::vector<Setting> settings, const fs::path& folder) {
    if (const auto format = take_setting(settings, "format"); format && format->value != "1") {
      throw InputError(fmt::format("{}: format {} is not one that this release reads, which is format 1",
                                   format->place, in_quotes(format->value)));
    }
    for (Setting& setting : settings) {
      const bool names_a_file = is_top_key(setting, "coherence") && fs::path(setting.value).has_extension();
      if (names_a_file) setting.value = folder / setting.value;
    }
    if (const auto base = take_setting(settings, "extends")) load(base->value, folder, base->place + ": ");
    assignments_.apply(settings);
  }

  LoadedConfig finish(const std::vector<Setting>& overrides, Use use) {
    for (const Setting& setting : overrides) assignments_.apply({&setting, 1});
    loaded_.notes = settle(loaded_.config,
                           [&](const std::string& key) { return assignments_.set_since(presets_end_, key); });
    if (presets_end_ == 0 && !loaded_.files.empty() && !assignments_.set_since(0, "sm.count")) {
      loaded_.notes.push_back(
          fmt::format("{} extends no preset, so what it leaves out is that of a generic machine with one SM; "
                      "start it with 'extends: PRESET' for a real card",
                      loaded_.files.front().string()));
    }
    try {
      check(loaded_.config);
      check_lines_in_all_sms(loaded_.config.sm);
      if (use == Use::timed_run) check_for_timed_run(loaded_.config);
    } catch (const KeyError& error) {
      assignments_.blame(error);
    }
    return std::move(loaded_);
  }

 private:
  void load_file(const fs::path& path, const std::string& place) {
    std::error_code error;
    if (!fs::exists(path, error)) {
      std::vector<std::string_view> names;
      for (const Preset& preset : presets()) names.push_back(preset.name);
      throw InputError(
          fmt::format("{}{} is neither a file nor a preset; {}", place, in_quotes(path.string()),
                      suggestion(path.stem().string(), names, "'warpline config' lists the presets")));
    }
    for (const fs::path& earlier : loaded_.files) {
      if (fs::equivalent(earlier, path, error)) throw InputError(place + path.string() + " extends itself");
    }
    if (loaded_.files.size() == most_extends) {
      throw InputError(fmt::format("{}more than {} files extend one another", place, most_extends));
    }
    loaded_.files.push_back(path);
    std::vector<Setting> settings = settings_in(read_yaml(path), path.string());
    if (settings.empty()) throw InputError(path.string() + ": sets nothing; start with 'extends: PRESET'");
    const bool named = std::ranges::any_of(settings, [](const Setting& s) { return is_top_key(s, "name"); });
    apply(std::move(settings), path.parent_path());
    if (!named) loaded_.config.name = path.stem().string();
  }

  LoadedConfig loaded_;
  Assignments assignments_{keys_of(loaded_.config)};
  std::size_t presets_end_ = 0;
};

}  // namespace

LoadedConfig load_config_in_full(const std::string& gpu, const std::vector<Setting>& overrides, Use use) {
  Loader loader;
  loader.load(gpu, "", "");
  return loader.finish(overrides, use);
}

GpuConfig load_config(const std::string& gpu, const std::vector<std::string>& overrides) {
  return load_config_in_full(gpu, parse_overrides(overrides)).config;
}

GpuConfig load_config_text(std::string_view yaml, const std::vector<std::string>& overrides) {
  Loader loader;
  loader.apply(settings_in(parse_yaml(yaml, "text"), "text"), "");
  return loader.finish(parse_overrides(overrides), Use::any).config;
}

std::vector<Setting> parse_overrides(const std::vector<std::string>& overrides) {
  std::vector<Setting> settings(overrides.size());
  std::ranges::transform(overrides, settings.begin(), parse_override);
  return settings;
}

std::vector<Key> keys_of(GpuConfig& config) {
  std::vector<Key> keys;
  keys.reserve(320);
  describe(Schema(keys), config);
  return keys;
}

std::vector<std::string_view> preset_names(PresetKind kind) {
  std::vector<std::string_view> names;
  for (const Preset& preset : presets()) {
    if (preset.is_card == (kind == PresetKind::card)) names.push_back(preset.name);
  }
  return names;
}

}  // namespace warpline
