// Whole imports give the bytes that hashes.txt records, on any processor. After a change that is meant to move them:
//   GREENGAMES_WRITE_GOLDEN=1 build/release/bin/test_golden

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "greengames/convert/convert.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/platform/files.hpp"
#include "inputs.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::test {
namespace {

template <class Kind>
bool did(const convert::Converted& result) {
  return std::ranges::any_of(result.changes, [](const convert::Change& change) {
    if constexpr (std::is_constructible_v<fit::Step, Kind>) {
      const auto* step = std::get_if<fit::Step>(&change.what);
      return step != nullptr && std::holds_alternative<Kind>(*step);
    } else {
      return std::holds_alternative<Kind>(change.what);
    }
  });
}

/// Imports, and gathers a line for each: its name, the GLB's size and hash, and the hash of the measured errors.
struct Imports {
  Executor* executor;
  std::string lines;

  /// Expects the import to take each of `Steps`.
  template <class... Steps>
  void add(const std::string& name, const convert::Options& options, const FilesByName& files) {
    MemoryFiles memory;
    for (const auto& [path, bytes] : files) memory.add(path, bytes);
    Diagnostics log;
    const convert::Converted result = convert::to_glb(name, options, log, {executor, &memory});
    EXPECT_THAT(std::vector{did<Steps>(result)...}, testing::Each(true)) << name;
    EXPECT_EQ(result.sources.size(), files.size()) << name;
    std::vector<float> errors;
    errors.reserve(result.changes.size());
    for (const convert::Change& change : result.changes) errors.push_back(change.error.value_or(0));
    lines += fmt::format("{} {} {:016x} {:016x}\n", name, result.glb.bytes.size(), hash_bytes(result.glb.bytes),
                         hash_bytes(bytes_of(errors)));
  }

  template <class... Steps>
  void add(const std::string& name, const convert::Options& options, const Bytes& file) {
    add<Steps...>(name, options, FilesByName{{name, file}});
  }
};

std::string import_all(Executor* executor) {
  using namespace convert;
  using namespace fit;
  Imports imports{executor};
  imports.add<Simplified, ReducedKeys, Placed, RemovedTravel>(
      "creature.glb",
      {.budget = {.triangles = 1500}, .placement = {.turn_degrees = 37, .height = 1.8F}, .in_place = true},
      creature_glb(20, 120));
  imports.add<Simplified, ReducedKeys>("squeezed.glb", {.budget = {.bytes = 30'000}}, creature_glb(12, 80));
  imports.add<FoldedJoints, SharedBones>("spine.glb", {}, creature_glb(280, 140));
  imports.add<AddedTriangles, BuiltAtlas, EncodedImage>("tiles.glb", {.budget = {.bytes = 150'000}}, tiles_glb(20));

  Options poster{.budget = {.bytes = 60'000, .image_side = 256}};
  imports.add<EncodedImage>("poster.glb", poster, poster_glb(333));
  poster.budget.profile.extensions = {};
  imports.add<EncodedImage>("poster-without-extensions.glb", poster, poster_glb(333));

  imports.add<AddedClips, ReducedKeys>(
      "sheet.fbx", {.animations = {"moves.fbx"}},
      FilesByName{{"sheet.fbx", sheet_fbx("", 25, 0)}, {"moves.fbx", sheet_fbx("rig:", 40, 33)}});
  imports.add<Placed, Simplified>("hill.obj", {.budget = {.triangles = 600}, .placement = {Axis::z, -112.5F, 3}},
                                  hill_obj());
  imports.add<Baked, VisibleLoss>("urn.glb", {.budget = {.triangles = 200, .bytes = 40'000, .image_side = 256}},
                                  urn_glb(50));
  return imports.lines;
}

const Path recorded = source_path("tests/golden/hashes.txt");

TEST(Imports, GiveTheRecordedBytes) {
  const std::string lines = import_all(host().executor);
  if (std::getenv("GREENGAMES_WRITE_GOLDEN") != nullptr) write_file(recorded, bytes_of(lines));
  EXPECT_EQ(lines, read_text(recorded)) << "if that is meant, run this program with GREENGAMES_WRITE_GOLDEN=1";
}

TEST(Imports, GiveThemOnOneThread) { EXPECT_EQ(import_all(nullptr), read_text(recorded)); }

/// Our own code has one build for all processors. These settings steer the system's maths and libjpeg-turbo.
TEST(Imports, GiveThemOnOlderProcessors) {
  const std::string no_avx512 = "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512F,-AVX512VL,-AVX512DQ,-AVX512BW";
  for (const auto& [tunables, jpeg] :
       {std::pair{no_avx512, "JSIMD_FORCESSE2=1"}, {no_avx512 + ",-AVX2,-AVX,-FMA,-FMA4", "JSIMD_FORCENONE=1"}}) {
    const Outcome outcome = run({"env", "-u", "GREENGAMES_WRITE_GOLDEN", tunables, jpeg, built_program("test_golden"),
                                 "--gtest_filter=Imports.GiveTheRecordedBytes"});
    EXPECT_THAT(outcome.out, testing::HasSubstr("[  PASSED  ] 1 test.")) << tunables;
  }
}

}  // namespace
}  // namespace gg::test
