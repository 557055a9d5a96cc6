#include "cli/common_options.hpp"

#include <algorithm>
#include <iostream>

namespace warpline {

bool is_part_of_a_trace(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) &&
         (name == "kernelslist" || name.starts_with("kernelslist.g") || name.ends_with(".wlt") ||
          name.find(".traceg") != std::string::npos ||
          (name.starts_with("kernel-") && name.find(".trace") != std::string::npos));
}

void GpuOptions::declare(Options& options) {
  options.optional("--gpu", &gpu, "NAME|FILE", "A preset, or a YAML file");
  options.optional("--set", &overrides, "KEY=VALUE", "Override one key; repeatable");
}

GpuConfig GpuOptions::load(Use use) {
  LoadedConfig loaded = load_config_in_full(path_or_sample(gpu), parse_overrides(overrides), use);
  for (const std::string& message : loaded.notes) note(message);
  files = std::move(loaded.files);
  return std::move(loaded.config);
}

void ResultOptions::declare(Options& options) {
  options.optional("--json", &json_path_, "FILE", "Write the results as JSON; - is standard output");
  options.optional("--csv", &csv_path_, "FILE", "Write the results as CSV; - is standard output");
}

void ResultOptions::open(const std::vector<std::filesystem::path>& inputs, const GpuOptions& gpu) {
  inputs_ = inputs;
  inputs_.insert(inputs_.end(), gpu.files.begin(), gpu.files.end());
  json_ = open_another(json_path_);
  csv_ = open_another(csv_path_);
}

std::ostream* ResultOptions::open_another(const std::string& path) {
  if (path.empty()) return nullptr;
  for (const std::filesystem::path& input : inputs_) refuse_to_overwrite(path, input);
  if (is_part_of_a_trace(path)) throw InputError(path + ": is part of a trace, and would be overwritten");
  std::error_code ignored;
  const bool is_screen = path == "-" || path == "/dev/stdout";
  const std::filesystem::path where =
      is_screen ? "-" : std::filesystem::weakly_canonical(std::filesystem::absolute(path), ignored);
  if (where != "/dev/null" && !where.empty() && std::ranges::count(outputs_, where) != 0) {
    throw InputError((is_screen ? "standard output" : path) + ": cannot take two outputs");
  }
  outputs_.push_back(where);
  return &files_.emplace_back(is_screen ? "-" : path).stream();
}

std::ostream* ResultOptions::screen() const {
  return std::ranges::count(outputs_, "-") != 0 ? nullptr : &std::cout;
}

void ResultOptions::commit() {
  for (OutputFile& file : files_) file.commit();
  files_.clear();
  json_ = csv_ = nullptr;
}

JsonWriter start_json(std::ostream& out, GpuConfig config) {
  JsonWriter writer(out);
  writer.field("version", version());
  writer.field("config", config_row(keys_of(config)));
  return writer;
}

}  // namespace warpline
