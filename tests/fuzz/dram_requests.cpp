// Any text is either refused with an InputError, or gives requests that print and read back unchanged.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/error.hpp"
#include "dram/request_trace.hpp"
#include "file_holding.hpp"

namespace {

std::vector<warpline::TracedRequest> requests_in(std::string_view text) {
  warpline::RequestTrace trace(warpline::file_holding(text));
  std::vector<warpline::TracedRequest> requests;
  while (const auto request = trace.next()) requests.push_back(*request);
  return requests;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace warpline;
  std::vector<TracedRequest> requests;
  try {
    requests = requests_in({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  std::string printed;
  for (const TracedRequest& request : requests)
    printed += fmt::format("{:#x} {} {}\n", request.address, request.write ? 'W' : 'R', request.not_before);
  if (requests_in(printed) != requests) std::abort();
  return 0;
}
