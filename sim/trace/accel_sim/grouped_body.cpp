// A grouped file: for each block #BEGIN_TB, `thread block = x,y,z`, for each warp `warp = w`, `insts = n` and
// n lines, and then #END_TB.
#include <fmt/core.h>

#include "config/spelling.hpp"
#include "trace/accel_sim/kernel_body.hpp"
#include "trace/accel_sim/settings.hpp"
#include "trace/limits.hpp"

namespace warpline {
namespace {

class GroupedBody final : public KernelBody {
 public:
  GroupedBody(Source source, const Dialect& dialect)
      : source_(std::move(source)), usual_prefix_(dialect.tracer_version == 1 ? 4 : 0) {}

  std::optional<Block> next_block() override {
    if (peek_content(source_.lines) == nullptr) return std::nullopt;
    expect("#begin_tb", "#BEGIN_TB");
    Block block{.index =
                    block_index(source_.header, expect("threadblock", "'thread block = x,y,z'").triple())};
    if (block.index < least_index_) throw TraceFault("this block is repeated, or out of order");
    least_index_ = block.index + 1;

    block.warps.reserve(source_.header.warps_per_block());
    for (TraceSetting setting = next_setting(); !setting.is("#end_tb"); setting = next_setting()) {
      if (setting.key.starts_with("cluster")) continue;
      if (!setting.is("warp")) refuse(setting, "'warp = N' or #END_TB");
      const std::uint32_t warp = setting.count();
      check_warp(source_.header, warp);
      if (warp >= block.warps.size()) block.warps.resize(warp + 1);
      if (block.warps[warp].size() != 0) throw TraceFault(fmt::format("warp {} is repeated", warp));
      block.warps[warp] = read_warp(expect("insts", "'insts = N'").count());
    }
    return block;
  }

 private:
  TraceSetting next_setting() {
    if (peek_content(source_.lines) == nullptr) throw TraceFault("the file is cut off inside a block");
    return TraceSetting(source_.lines.next().value_or(""));
  }

  TraceSetting expect(std::string_view key, const char* what) {
    const TraceSetting setting = next_setting();
    if (!setting.is(key)) refuse(setting, what);
    return setting;
  }

  [[noreturn]] static void refuse(const TraceSetting& setting, const char* what) {
    throw TraceFault(fmt::format("expected {}, found {}", what, in_quotes(setting.key)));
  }

  WarpStream read_warp(std::uint32_t count) {
    LineReader& lines = source_.lines;
    WarpStream warp(source_.store);
    warp.reserve(count == last_count_ ? last_words_ : std::uint64_t{2} * count);
    for (std::uint32_t read = 0; read < count; ++read) {
      const char* line = lines.peek();
      if (line == nullptr || *line < '0' || *line > '9') [[unlikely]]
        line = find_instruction(read, count);
      consume_line(lines,
                   [&] { return source_.parser.parse(prefix_ == 0U ? line : skip_prefix(line), warp); });
    }
    warp.finish();
    last_count_ = count;
    last_words_ = warp.size();
    return warp;
  }

  const char* find_instruction(std::uint32_t read, std::uint32_t count) {
    const char* const line = peek_content(source_.lines);
    if (line == nullptr) {
      throw TraceFault(fmt::format("the file is cut off after {} of a warp's {} instructions", read, count));
    }
    if (*line == '#' || (*line | ' ') == 'w') {
      source_.lines.next();
      throw TraceFault(fmt::format("the warp ends after {} of its {} instructions", read, count));
    }
    return line;
  }

  // The first tracers kept a raw line's block and warp, and any may add the SM's.
  const char* skip_prefix(const char* line) {
    if (!prefix_) prefix_ = source_.parser.count_prefix(line).value_or(usual_prefix_);
    Fields fields(line);
    for (unsigned i = 0; i < *prefix_; ++i) fields.decimal("a block, warp or SM number");
    fields.peek();
    return fields.position();
  }

  Source source_;
  unsigned usual_prefix_;
  std::optional<unsigned> prefix_;
  std::uint64_t least_index_ = 0;
  std::uint32_t last_count_ = 0;
  std::uint64_t last_words_ = 0;
};

}  // namespace

std::unique_ptr<KernelBody> read_grouped(KernelBody::Source source, const Dialect& dialect) {
  return std::make_unique<GroupedBody>(std::move(source), dialect);
}

}  // namespace warpline
