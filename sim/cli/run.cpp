// warpline run: simulates a trace cycle by cycle.
#include <tuple>

#include <fmt/core.h>

#include "cache/array_cost.hpp"
#include "cli/check_report.hpp"
#include "cli/common_options.hpp"
#include "cli/heap.hpp"
#include "cli/observers.hpp"
#include "cli/run_summary.hpp"
#include "cli/terminal.hpp"
#include "gpu/derived.hpp"
#include "gpu/kernel_range.hpp"
#include "gpu/simulate.hpp"
#include "stats/results_writer.hpp"

namespace warpline {
namespace {

constexpr unsigned most_run_threads = 256;
constexpr Bytes too_short_to_share = 2 * MiB;  // of decoded trace: a few hundredths of a second

class RunCommand : public Command {
 public:
  void declare(Options& options) override {
    options.input("TRACE", trace_, "A trace's folder, a kernel list, one kernel file or a .wlt");
    gpu_.declare(options);
    outputs_.declare(options);
    observers_.declare(options);
    options.optional("--kernels", &kernels_, "RANGE", "Only these kernels, counted from 1: 3, 2-5 or 2-");
    options.flag("--cold", run_.cold, "Empty all caches at each kernel's start, as a profiler does");
    options.flag("--check", run_.check,
                 "Follow the data: count stale reads, and check coherence and inclusion");
    options.optional("--threads", &threads_, "N",
                     "Host threads; results are identical (default: one, and another to read text)");
    options.flag("--wake-every-cycle", run_.wake_every_cycle,
                 "Wake every part every cycle: a slow self-check");
  }

  int run() override {
    std::tie(run_.first_kernel, run_.last_kernel) = parse_kernel_range(kernels_, "--kernels");
    if (threads_ > most_run_threads)
      throw InputError(fmt::format("--threads: the limit is {}", most_run_threads));
    use_huge_pages();
    const GpuConfig config = gpu_.load(Use::timed_run);
    outputs_.open({trace_, config.coherence.protocol}, gpu_);
    run_.probe = observers_.open(outputs_, config, run_.cold);
    const Results results = simulate_trace(config);
    for (const std::string& warning : results.warnings) warn(warning);
    write(config, results);
    if (results.check && results.check->violations != 0)
      throw RunError(finding_text(results.check->first_violation));
    if (results.complete) return 0;
    warn("interrupted; the results cover only the kernels that finished");
    return interrupted_status;
  }

 private:
  Results simulate_trace(const GpuConfig& config) {
    run_.stop = &catch_interrupts();
    std::unique_ptr<TraceReader> reader = open_trace(trace_);
    // Decoding text is half the work, and earns a thread; a .wlt is too quick to be worth handing over.
    if (threads_ != 1 && reader->slow_to_decode()) reader = read_ahead(std::move(reader), too_short_to_share);
    run_.threads = std::max(threads_, 1U);
    ProgressBar bar;
    if (bar.wanted()) run_.on_progress = [&bar](double fraction) { bar.show(fraction); };
    return simulate(config, *reader, run_);
  }

  void write(const GpuConfig& config, const Results& results) {
    if (std::ostream* out = outputs_.screen())
      *out << run_summary(trace_, config, results) << (results.check ? check_text(*results.check) : "");
    if (std::ostream* out = outputs_.csv()) write_results_csv(*out, results, scale_of(config));
    if (std::ostream* out = outputs_.json()) {
      JsonWriter json = start_json(*out, config);
      json.field("trace", trace_);
      json.field("cold", run_.cold);
      if (results.check) json.field("check", check_row(*results.check));
      json.field("energy_method", energy_method);
      write_results(json, results, scale_of(config));
      json.finish();
    }
    observers_.finish(trace_, results);
    outputs_.commit();
  }

  std::string trace_, kernels_;
  unsigned threads_ = 0;
  RunOptions run_;
  GpuOptions gpu_;
  ResultOptions outputs_;
  Observers observers_;
};

const Registration<RunCommand> run_command{
    "run", "Simulate a trace cycle by cycle",
    "warpline run traces/transpose --gpu pascal-gtx1080 --set l2.size=4MiB"};

}  // namespace
}  // namespace warpline
