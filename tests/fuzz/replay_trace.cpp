// Any text is either refused with an InputError, or gives references that print and read back unchanged.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/error.hpp"
#include "file_holding.hpp"
#include "replay/address_trace.hpp"

namespace {

std::vector<warpline::Reference> references_in(std::string_view text) {
  return warpline::AddressTrace(warpline::file_holding(text)).rest();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace warpline;
  std::vector<Reference> references;
  try {
    references = references_in({reinterpret_cast<const char*>(data), size});
  } catch (const InputError&) {
    return 0;
  }
  std::string printed;
  for (const Reference& reference : references) printed += to_string(reference) + '\n';
  if (references_in(printed) != references) std::abort();
  return 0;
}
