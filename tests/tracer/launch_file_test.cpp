// warpline trace, on one kernel and a launch file.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/program.hpp"
#include "tracer/kernel_rig.hpp"

namespace warpline {
namespace {

Finished trace_launch_file(const TempFolder& folder, const std::string& yaml) {
  return run_warpline(
      {"trace", folder.write("launch.yaml", yaml), "-o", folder / "t.wlt", "--estimate-registers"});
}

TEST_CASE("An OpenCL kernel gets buffers, numbers and local memory") {
  const TempFolder folder;
  folder.write("k.cl", R"(
    __kernel void reverse(__global float* data, __constant char* steps, __local float* spare, float scale) {
      const int i = get_local_id(0);
      spare[i] = sqrt(data[get_global_id(0)]);
      barrier(CLK_LOCAL_MEM_FENCE);
      data[get_global_id(0)] = scale * spare[1 - i] + steps[get_group_id(0)];
    })");
  const Finished finished =
      trace_launch_file(folder,
                        "\xEF\xBB\xBFSource: k.cl\r\ngrid: 2\r\nblock: [2]\r\nbuffers:\r\n"
                        "  data: {type: Float, values: [1, 4, 9, 16], print: true}\r\n  steps: {type: char, "
                        "count: 2, fill: -1}\r\n"
                        "arguments: [data, steps, {local: 8 B}, 0.5]\r\n");
  INFO(finished.err);
  CHECK(finished.out == "data:\n    0 -0.5    1  0.5\n");
  CHECK(run_warpline({"run", folder / "t.wlt"}).status == 0);
  std::filesystem::rename(folder / "launch.yaml", folder / "LAUNCH.YML");
  CHECK(run_warpline({"trace", folder / "LAUNCH.YML"}).out == finished.out);
}

TEST_CASE("A CUDA kernel is found by its plain name, and a buffer can come from a file") {
  const TempFolder folder;
  folder.write("k.cu",
               "__global__ void other() {}\n__global__ void add(short* a, const long* b, int c) { "
               "a[threadIdx.x] += b[threadIdx.x] + c; }");
  folder.write("a.bin", std::string("\1\0\0\1", 4));
  const std::string rest =
      "source: k.cu\ngrid: 1\nblock: 3\narguments: [a, b, -2]\nbuffers:\n"
      "  a: {type: short, file: a.bin, count: 3, print: 2}\n  b: {type: long, count: 3, fill: index}\n";
  CHECK(trace_launch_file(folder, "kernel: add\n" + rest).out == "a:\n  -1 255\n   0\n");
  CHECK_THAT(trace_launch_file(folder, rest).err, ContainsSubstring("`kernel` must name one of"));
}

TEST_CASE("A faulty launch file is refused with the place and cause") {
  const TempFolder folder;
  folder.write("k.ptx", tracer::KernelRig::module_with(""));
  const auto [yaml, message] = GENERATE(table<std::string, std::string>({
      {"grid: 1\nblok: 1", "launch.yaml:3: unknown key 'blok'; did you mean 'block'?"},
      {"grid: 1\ncolour: 1", "launch.yaml:3: unknown key 'colour'; expected "},
      {"grid: 1", "the key block is missing"},
      {"grid: [1, -1]\nblock: 1", "launch.yaml:2: '-1' is not a whole number from 0 to 4294967295"},
      {"grid: 1\nblock: 1", "test takes 1 arguments, not 0"},
      {"grid: 1\nblock: 1\narguments: [out]", "launch.yaml:4: there is no buffer 'out'"},
      {"grid: 1\nblock: [64, 32]\narguments: [0]", "from 1 to 1024 threads"},
      {"grid: 1\nblock: 1\nbuffers: {b: {type: int, count: 1e18}}", "16 GiB"},
      {"grid: 1\nblock: 1\nbuffers: {b: {type: char, values: [200]}}", "from -128 to 127"},
  }));
  const Finished finished = trace_launch_file(folder, "source: k.ptx\n" + yaml);
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, ContainsSubstring(message));
  CHECK(!std::filesystem::exists(folder / "t.wlt"));
}

}  // namespace
}  // namespace warpline
