// warpline explain: steps through a scenario or part of a trace, saying why each access went as it did.
#include "explain/explain.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "cli/common_options.hpp"
#include "explain/litmus/litmus.hpp"
#include "gpu/load_config.hpp"

namespace warpline {
namespace {

constexpr unsigned steps_of_a_trace = 20;

class ExplainCommand : public Command {
 public:
  void declare(Options& options) override {
    options.input("FILE", file_, "A scenario, a litmus test, an address trace or a GPU trace");
    options.optional("--gpu", &gpu_.gpu, "NAME|FILE",
                     "A preset, or a YAML file (default: classroom; for a GPU trace, fermi-gtx480)");
    options.optional("--set", &gpu_.overrides, "KEY=VALUE", "Override one key; repeatable");
    options.flag("--timed", timed_, "Run a scenario cycle by cycle, showing MSHRs and DRAM banks");
    options.optional("--report", &report_, "FILE.html", "Write a page that steps forwards and backwards");
    options.optional("--json", &json_, "FILE", "Write the steps as JSON; - is standard output");
    options.optional("--outcome", &outcome_, "N", "Show how a litmus test reaches this outcome");
    options.optional("--model", &model_, "NAME", "Under this model: sequential, reorder, stale or gpu");
    options.optional("--from", &from_, "N", "Start at this step, or with timing at this cycle");
    options.optional("--steps", &steps_, "N",
                     "Show this many steps (default: a whole scenario, or 20 of a trace)");
    options.optional("--sm", &sm_, "N", "Of a GPU trace, follow this SM");
  }

  int run() override {
    if (steps_ > explain::Window::most_steps) {
      throw InputError(fmt::format("--steps: the limit is {}", explain::Window::most_steps));
    }
    if (!model_.empty() && outcome_ == 0) throw InputError("--model needs --outcome");
    const explain::Story story =
        std::filesystem::is_directory(file_) || is_part_of_a_trace(file_) ? tell_gpu_trace() : tell_text();
    if (std::ostream* out = outputs_.screen()) print_story(*out, story);
    if (report_out_ != nullptr) write_story_page(*report_out_, story);
    if (json_out_ != nullptr) {
      JsonWriter json = start_json(*json_out_, config_);
      for (const auto& [name, value] : story_row(story)) json.field(name, value);
      json.finish();
    }
    outputs_.commit();
    return 0;
  }

 private:
  // The command line has the last word, after the scenario's own settings.
  void prepare(const std::string& default_gpu, Use use, std::vector<Setting> settings = {}) {
    for (const std::string& text : gpu_.overrides) settings.push_back(parse_override(text));
    LoadedConfig loaded = load_config_in_full(gpu_.gpu.empty() ? default_gpu : gpu_.gpu, settings, use);
    for (const std::string& message : loaded.notes) note(message);
    config_ = std::move(loaded.config);
    gpu_.files = std::move(loaded.files);
    outputs_.open({file_, config_.coherence.protocol}, gpu_);
    report_out_ = outputs_.open_another(report_);
    json_out_ = outputs_.open_another(json_);
  }

  explain::Window window(std::size_t usual_steps) const {
    return {from_, steps_ != 0 ? steps_ : usual_steps};
  }

  explain::Story tell_gpu_trace() {
    if (outcome_ != 0) throw InputError(file_ + ": is a trace; --outcome needs a litmus test");
    prepare(GpuOptions().gpu, Use::timed_run);
    return explain::tell_gpu_trace(*open_trace(file_), file_, config_, window(steps_of_a_trace), sm_);
  }

  // Whatever reads as a scenario is one. Only a regular file can be read a second time.
  explain::Story tell_text() {
    if (sm_ != 0) throw InputError(file_ + ": is no GPU trace, so every SM is shown; leave out --sm");
    explain::Scenario scenario;
    try {
      scenario = explain::read_scenario(file_);
    } catch (const InputError&) {
      if (!std::filesystem::is_regular_file(file_) || !explain::is_address_trace(file_)) throw;
      if (timed_ || outcome_ != 0)
        throw InputError(file_ + ": is an address trace; --timed and --outcome need a scenario");
      prepare(explain::classroom_gpu, Use::any);
      return explain::tell_address_trace(file_, config_, window(steps_of_a_trace));
    }
    if (outcome_ != 0) scenario = schedule_scenario(explain::LitmusResult(scenario), outcome_, model_);
    if (outcome_ != 0 && timed_)
      throw InputError("--timed: a litmus schedule is an order, and has no timing");
    const bool timed = timed_ || scenario.timed;
    prepare(scenario.gpu.empty() ? explain::classroom_gpu : scenario.gpu, timed ? Use::timed_run : Use::any,
            scenario.settings);
    const explain::Window whole = window(explain::Window::most_steps);
    return timed ? tell_timed(scenario, config_, whole) : tell_untimed(scenario, config_, whole);
  }

  std::string file_, report_, json_, model_;
  GpuOptions gpu_{.gpu = ""};
  bool timed_ = false;
  unsigned outcome_ = 0, steps_ = 0, sm_ = 0;
  std::uint64_t from_ = 0;
  GpuConfig config_;
  ResultOptions outputs_;
  std::ostream *report_out_ = nullptr, *json_out_ = nullptr;
};

const Registration<ExplainCommand> explain_command{
    "explain", "Step through a short scenario, or part of a trace",
    "warpline explain docs/labs/coherence.scenario --set coherence=mesi --report steps.html"};

}  // namespace
}  // namespace warpline
