#include "gpu/load_config.hpp"

#include "config/yaml_writer.hpp"
#include "stats/json_writer.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace warpline {
namespace {

std::string yaml_of(GpuConfig config) { return to_yaml(keys_of(config)); }

TEST_CASE("every preset loads, and loads back from its YAML and its JSON") {
  CHECK(preset_names().size() >= 9);
  for (const PresetKind kind : {PresetKind::card, PresetKind::other}) {
    for (const std::string_view name : preset_names(kind)) {
      CAPTURE(name);
      GpuConfig config = load_config(std::string(name));
      CHECK(yaml_of(load_config_text(yaml_of(config))) == yaml_of(config));
      CHECK(yaml_of(load_config_text(to_json(config_row(keys_of(config))))) == yaml_of(config));
      if (kind == PresetKind::card) CHECK(config.name == name);
    }
  }
}

TEST_CASE("files extend presets and each other, and overrides come last") {
  const TempFolder folder;
  folder.write("lab/base.yaml", "extends: Fermi_GTX480\nsm.count: 2\nl1: {mshrs: 5, latency: 7}");
  const auto top = folder.write("lab/mine.yaml", "l1.mshrs: 6\nextends: base.yaml");
  const GpuConfig config = load_config(top, {"sm.count=3", "SM.Count = 4"});
  CHECK(config.name == "mine");
  CHECK(config.sm.count == 4);
  CHECK(config.sm.l1.mshrs == 6);
  CHECK(config.sm.l1.latency == 7);
  CHECK(config.l2.size == 768 * KiB);
}

TEST_CASE("a bad file is refused at its line") {
  const TempFolder folder;
  const auto load = [&](std::string_view text) { return load_config(folder.write("a.yaml", text)); };
  CHECK_THROWS_WITH(load("extends: a.yaml"), ContainsSubstring("extends itself"));
  CHECK_THROWS_WITH(load("\nextends: gtx480"),
                    ContainsSubstring("a.yaml:2: ") && ContainsSubstring("did you mean 'fermi-gtx480'"));
  CHECK_THROWS_WITH(load("extend: fermi-gtx480"), ContainsSubstring("did you mean 'extends'"));
  CHECK_THROWS_WITH(load("extends: fermi-gtx480\nExtends: volta-v100"),
                    ContainsSubstring("a.yaml:2: duplicate"));
  CHECK_THROWS_WITH(load("format: 2"), ContainsSubstring("a.yaml:1: format '2'"));
  CHECK_THROWS_WITH(load("# nothing"), ContainsSubstring("sets nothing"));
  CHECK_THROWS_WITH(load("extends: fermi-gtx480\nl1:\n  size: 16 KiB\n  ways: 3"),
                    ContainsSubstring("a.yaml:4: l1.size (16384 B) must be a multiple"));
  CHECK_THROWS_WITH(load_config(folder.path()), ContainsSubstring("Is a directory"));
}

TEST_CASE("one changed line size, or a usual cache size, works on every preset") {
  const std::string change =
      GENERATE(as<std::string>(), "l1.line=32", "l1.line=64", "l1.line=256", "l2.line=64", "l2.line=256",
               "l1.size=0", "l1.size=4KiB", "l1.size=32KiB", "l1.size=48KiB", "l1.size=1MiB", "l2.size=0",
               "l2.size=1MiB", "l2.size=64MiB", "l1.ways=full", "l1.ways=8");
  for (const std::string_view name : preset_names()) {
    CAPTURE(name, change);
    CHECK_NOTHROW(load_config(std::string(name), {change}));
  }
}

TEST_CASE("a preset's value follows the user's, but the user's own never moves") {
  CHECK(load_config("fermi-gtx480", {"l2.line=16"}).l2.sector == 16);
  CHECK_THROWS_WITH(load_config("fermi-gtx480", {"l2.line=16", "l2.sector=32"}),
                    ContainsSubstring("exceeds the line"));

  const LoadedConfig narrow = load_config_in_full("fermi-gtx480", parse_overrides({"l1.size=768"}));
  CHECK(narrow.config.sm.l1.ways == 3);
  CHECK(narrow.notes ==
        std::vector<std::string>{"l1.ways is 3, since the preset's 4 do not divide 768 B into whole sets"});

  const LoadedConfig rounded = load_config_in_full("fermi-gtx480", parse_overrides({"l2.size=1MiB"}));
  CHECK(rounded.config.l2.size == 85 * 12 * 8 * 128);
  CHECK(rounded.notes.size() == 1);
  CHECK_THROWS_AS(load_config("fermi-gtx480", {"l2.size=1MiB", "l2.slices=12"}), InputError);
  CHECK_THROWS_AS(load_config("fermi-gtx480", {"l1.size=1000"}), InputError);
}

TEST_CASE("ways that do not divide the size are refused with those that do") {
  const auto load = [](const std::vector<std::string>& overrides) {
    return load_config("fermi-gtx480", overrides);
  };
  CHECK_THROWS_WITH(load({"l1.ways=6"}),
                    ContainsSubstring("16896 B; or keep the size, and set l1.ways to 4 or 8"));
  CHECK_THROWS_WITH(load({"l2.ways=12"}), ContainsSubstring("l2.ways to 8 or 16"));
  CHECK_THROWS_WITH(load({"l1.ways=200"}),
                    ContainsSubstring("l1.ways to 128") && !ContainsSubstring("128 or"));
  CHECK_THROWS_WITH(load({"l1.size=1000"}), !ContainsSubstring("l1.ways"));
}

TEST_CASE("a machine too large for the host is refused before it is built") {
  CHECK_THROWS_WITH(load_config("fermi-gtx480", {"sm.count=4096", "l1.size=64MiB"}),
                    ContainsSubstring("the limit is"));
}

TEST_CASE("l1.size auto becomes a number unless kernels can change the split") {
  CHECK(load_config("fermi-gtx480").sm.l1.size == 16 * KiB);
  const SmConfig sm = load_config("fermi-gtx480", {"l1.carveout=prefer-l1"}).sm;
  CHECK(sm.l1.size == CacheConfig::auto_size);
  CHECK(l1_beside(sm, 16 * KiB).size == 48 * KiB);
}

}  // namespace
}  // namespace warpline
