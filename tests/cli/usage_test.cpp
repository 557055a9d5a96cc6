// What every command shares: help, exit statuses, outputs and completion.
#include <array>
#include <sstream>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace warpline {
namespace {

std::string completions(const std::string& words) {
  const std::string script =
      "source scripts/completion.bash; COMP_WORDS=(warpline " + words +
      "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _warpline warpline; echo ${COMPREPLY[*]}";
  return run_shell("bash -c " + shell_word(script)).out;
}

TEST_CASE("every command has help with an example") {
  std::istringstream commands(completions("''"));
  int seen = 0;
  for (std::string command; commands >> command;) {
    if (command.starts_with('-')) continue;
    const Finished help = run_warpline({command, "--help"});
    CHECK(help.status == 0);
    const std::size_t example = help.out.find("Example:");
    REQUIRE(example != std::string::npos);
    CHECK_THAT(help.out.substr(example), ContainsSubstring("warpline " + command + " "));
    ++seen;
  }
  CHECK(seen >= 4);
  CHECK(run_warpline({"version"}).out.starts_with("warpline 0."));
  CHECK(run_warpline({"--version"}).out.starts_with("warpline 0."));
}

TEST_CASE("the shell completes commands, options, presets and keys") {
  CHECK(completions("occ") == "occupancy\n");
  CHECK(completions("run --co") == "--cold\n");
  CHECK(completions("run --gpu ferm") == "fermi-gtx480\n");
  CHECK(completions("run --set l1.mshr_") == "l1.mshr_merges=\n");
}

TEST_CASE("bad usage exits with 2 and says what was meant") {
  const auto [command, message] = GENERATE(table<std::string, std::string>({
      {"", "Usage:"},
      {"rnu", "did you mean 'run'"},
      {"simulate traces/vector-add", "did you mean 'run'"},
      {"traces/vector-add", "a command must come before 'traces/vector-add'"},
      {"run traces/vector-add --config x.yaml", "did you mean '--gpu'"},
      {"run traces/vector-add -o x.json", "did not expect '-o x.json'; see"},
      {"run traces/vector-add --set l1.size = 32KiB", "did not expect '= 32KiB'; each --set takes one"},
      {"run traces/vector-add --set l1.policy=fifo", "did you mean 'l1.replacement'"},
      {"run traces/vector-add --set num_sms=4", "did you mean 'sm.count'"},
      {"sweep traces/vector-add --vary l1.assoc=2,4 --dry-run", "did you mean 'l1.ways'"},
      {"run", "TRACE is required"},
      {"run traces/vector-add --gpus x", "did you mean '--gpu'"},
      {"run traces/vector-add --gpu h100", "did you mean 'hopper-h100'"},
      {"run traces/vector-add --gpu clasroom", "did you mean 'classroom'"},
      {"run traces/vector-add --gpu a100", "preset; 'warpline config' lists the presets"},
      {"run traces/vector-add --gpu rtx4090", "preset; 'warpline config' lists the presets"},
      {"run traces/vector-add --set instruction.foo=1", "'; 'warpline reference keys' lists the keys"},
      {"sweep traces/vector-add --vary colour=2,4 --dry-run", "'; 'warpline reference keys' lists the keys"},
      {"run traces/vector-add --banana", "unknown option '--banana'; see 'warpline run --help'"},
      {"banana", "unknown command 'banana'; 'warpline --help' lists the commands"},
      {"run traces/vector-add --set l1.size", "expected KEY=VALUE"},
      {"run traces/vector-add --set l1.sise=1", "did you mean 'l1.size'"},
      {"run traces/vector-add --kernels 0", "the first kernel is 1"},
      {"run traces/vector-add --kernels 3-2", "not a range"},
      {"run traces/vector-add --kernels 2", "no kernel 2"},
      {"run traces/vector-add --json - --csv -", "cannot take two outputs"},
      {"run nowhere", "nowhere"},
      {"occupancy --threads -1", "not a whole number"},
      {"occupancy --threads 4294967297", "too large"},
      {"occupancy --threads 32 --shared lots", "not a size"},
  }));
  CAPTURE(command);
  const Finished finished = run_shell("warpline " + command);
  CHECK(finished.status == 2);
  CHECK(finished.out.empty());
  CHECK_THAT(finished.err, ContainsSubstring(message));
}

TEST_CASE("a line that spans slices is refused at its key, but only by a timed run") {
  const TempFolder folder;
  const std::string gpu =
      " --gpu " +
      shell_word(
          folder
              .write("gpu.yaml", "extends: fermi-gtx480\ncoherence: msi\nl2.interleave: 128\nl1.line: 512\n")
              .string());
  for (const std::string command :
       {"run traces/vector-add", "explain traces/vector-add", "explain docs/labs/coherence.scenario --timed",
        "sweep traces/vector-add --dry-run"}) {
    CAPTURE(command);
    const Finished finished = run_shell("warpline " + command + gpu);
    CHECK(finished.status == 2);
    CHECK_THAT(finished.err, ContainsSubstring("gpu.yaml:4: a line needs one directory"));
  }
  CHECK(run_shell("echo r 0 | warpline replay -" + gpu).status == 0);
}

TEST_CASE("a file of the wrong kind is refused with the command that takes it") {
  const TempFolder folder;
  const std::string addresses = folder.write("addresses", "r 100\nw 200\n"), wlt = folder / "packed.wlt";
  REQUIRE(run_warpline({"convert", "traces/vector-add", wlt}).status == 0);
  for (const auto& [command, file, hint] : std::vector<std::array<std::string, 3>>{
           {"run", addresses, "'warpline replay'"},
           {"dram", addresses, "'warpline replay'"},
           {"run", "traces/dram/mixed.trace", "'warpline dram'"},
           {"replay", "traces/dram/mixed.trace", "'warpline dram'"},
           {"replay", wlt, "'warpline run'"},
           {"replay", "traces/vector-add", "'warpline run'"},
           {"dram", "traces/vector-add/kernel-1.traceg.xz", "'warpline run'"},
           {"analyze", "configs/fermi-gtx480.yaml", "after --gpu"},
           {"run", "docs/labs/coherence.scenario", "'warpline explain'"},
           {"run", "traces/litmus/spin-lock.litmus", "'warpline litmus'"}}) {
    CAPTURE(command, file);
    const Finished finished = run_warpline({command, file});
    CHECK(finished.status == 2);
    CHECK_THAT(finished.err, ContainsSubstring(file + ":") && ContainsSubstring(hint));
  }
}

TEST_CASE("a faulty file of the right kind is sent to no other command") {
  const TempFolder folder;
  const std::string command = GENERATE("replay", "dram");
  const Finished finished = run_warpline({command, folder.write("trace", "LD 100\nLD oops\n")});
  CHECK_THAT(finished.err, ContainsSubstring("trace:2: ") && !ContainsSubstring("looks like"));
}

TEST_CASE("a timed run refuses optimal replacement at its key") {
  const TempFolder folder;
  for (const std::string cache : {"l1", "readonly", "constant", "instruction", "l2"}) {
    const auto gpu = folder.write("gpu.yaml", "extends: kepler-titan\n" + cache + ".replacement: optimal\n");
    const Finished finished = run_warpline({"run", "traces/vector-add", "--gpu", gpu.string()});
    CHECK(finished.status == 2);
    CHECK_THAT(finished.err, ContainsSubstring("gpu.yaml:2: " + cache + ".replacement: optimal needs"));
  }
}

TEST_CASE("a full disk exits with 1") {
  CHECK(run_shell("warpline config >/dev/full").status == 1);
  CHECK(run_shell("warpline run traces/vector-add --json /dev/full").status == 1);
}

TEST_CASE("no result overwrites a configuration or a trace") {
  const TempFolder folder;
  std::filesystem::copy(source_dir() / "traces/vector-add", folder.path());
  folder.write("base.yaml", "extends: fermi-gtx480");
  const auto gpu = folder.write("gpu.yaml", "extends: base.yaml");
  const auto input = folder / GENERATE("gpu.yaml", "base.yaml", "kernelslist.g", "kernel-1.traceg.xz");
  const std::string before = read_file(input);
  CHECK(run_warpline({"run", folder.path(), "--gpu", gpu, "--csv", input}).status == 2);
  CHECK(read_file(input) == before);
}

TEST_CASE("config prints YAML that loads back, with derived figures") {
  const TempFolder folder;
  const std::string yaml = run_warpline({"config", "fermi-gtx480", "--set", "l1.size=48KB"}).out;
  CHECK_THAT(yaml, ContainsSubstring("l1:\n  size: 48 KiB\n") &&
                       ContainsSubstring("l1.sets_per_slice: 96\n") &&
                       ContainsSubstring("dram.peak_gb_per_s: 177.4\n"));
  CHECK(run_warpline({"config", folder.write("saved.yaml", yaml)}).out == yaml);
  CHECK(json_at(run_shell("warpline config --gpu fermi-gtx480 --json -").out, "config.l1.size") == "16384");
  CHECK_THAT(run_warpline({"config"}).out, ContainsSubstring("pascal-p100"));
}

TEST_CASE("occupancy gives blocks, warps and the limiter") {
  const std::string json =
      run_shell("warpline occupancy --threads 256 --registers 21 --shared 1KB --json -").out;
  CHECK(json_at(json, "blocks_per_sm") == "5");
  CHECK(json_at(json, "warps_per_sm") == "40");
  CHECK(json_at(json, "limiter") == "registers");
  CHECK_THAT(run_shell("warpline occupancy --threads 2000").out,
             ContainsSubstring("sm.max_threads_per_block=2000"));
}

}  // namespace
}  // namespace warpline
