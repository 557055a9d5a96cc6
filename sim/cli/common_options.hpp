// The options that most commands share: the machine to model, and the files that results go to.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/output_file.hpp"
#include "cli/command.hpp"
#include "gpu/load_config.hpp"
#include "stats/json_writer.hpp"

namespace warpline {

// --gpu and --set.
struct GpuOptions {
  std::string gpu = "fermi-gtx480";
  std::vector<std::string> overrides;
  std::vector<std::filesystem::path> files;  // that load() read

  void declare(Options& options);
  GpuConfig load(Use use = Use::any);
};

// --json and --csv, and any other file that the command writes.
class ResultOptions {
 public:
  void declare(Options& options);

  // Call before the work starts. Refuses an output that is an input or another output.
  void open(const std::vector<std::filesystem::path>& inputs, const GpuOptions& gpu = {});
  // A further output, under the same rules; call after open(). An empty path gives nullptr.
  std::ostream* open_another(const std::string& path);

  // Each is nullptr unless it was asked for.
  std::ostream* json() const { return json_; }
  std::ostream* csv() const { return csv_; }
  // Where the readable result goes, unless standard output is taken.
  std::ostream* screen() const;

  void commit();

 private:
  std::string json_path_, csv_path_;
  std::ostream *json_ = nullptr, *csv_ = nullptr;
  std::vector<std::filesystem::path> inputs_, outputs_;
  std::vector<OutputFile> files_;
};

// Whether this is a file of a GPU trace, going by its name.
bool is_part_of_a_trace(const std::filesystem::path& path);

// Starts a JSON result with the fields that all have: `version` and `config`.
JsonWriter start_json(std::ostream& out, GpuConfig config);

}  // namespace warpline
