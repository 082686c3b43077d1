// Our verdicts against those of the Khronos validator, which the shared judge runs.

#include <fmt/format.h>

#include <sstream>

#include "edits.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/text/base64.hpp"
#include "greengames/text/json.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

/// The judge has no rule against a model with nothing to draw.
void expect_same_verdicts(const std::vector<Edited>& cases) {
  Scratch scratch;
  std::vector<std::string> command{shared_path("judge/judge"), "contract"};
  for (const Edited& each : cases)
    command.push_back(scratch.write(fmt::format("{}.glb", command.size()), as_text(each.glb)));
  const Outcome judged = run(command);
  if (judged.status > 1) GTEST_SKIP() << "the judge cannot run: " << judged.err;

  std::istringstream lines(judged.out);
  int accepted = 0;
  for (const Edited& each : cases) {
    std::string line;
    ASSERT_TRUE(std::getline(lines, line));
    const bool ok = *JsonDocument(line, "judge", Code{}).root()["ok"].boolean();
    const std::string errors = errors_of(each.glb);
    accepted += ok ? 1 : 0;
    EXPECT_EQ(errors.empty() || (ok && errors == "GB715"), ok) << each.change << '\n'
                                                               << line << '\n'
                                                               << text_of(problems_of(each.glb));
  }
  fmt::println("{} files, of which the judge accepts {}", cases.size(), accepted);
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, cases.size());
}

TEST(Khronos, AgreesOnSingleFieldEdits) {
  GG_REQUIRE_SHARED();
  std::vector<Edited> edits = single_edits(rich_sample(), 1600, 1);
  edits.append_range(single_edits(sample_of(gltf::write(bending_tube(3, 2)).bytes), 400, 2));
  expect_same_verdicts(edits);
}

/// A .gltf file as a GLB, where its first buffer can become the binary chunk.
Bytes as_glb(const Path& path) {
  Sample sample{read_text(path)};
  const Diagnostic refusal = refusal_of([&] {
    const JsonDocument document(sample.json, "", Code::malformed_glb);
    if (!document.root().is_object() || document.text() != sample.json) return;
    if (sample.get("/buffers").empty()) sample.set("/buffers", R"([{"byteLength": 4}])");
    sample.binary.resize(4);
    const std::string uri = sample.get("/buffers/0/uri");
    if (!uri.starts_with('"')) return;
    const std::string name = uri.substr(1, uri.size() - 2);
    if (name.starts_with("data:")) {
      sample.binary = decode_base64(name.substr(name.find(',') + 1)).value_or(Bytes());
    } else if (std::filesystem::is_regular_file(path.parent_path() / name)) {
      sample.binary = read_file(path.parent_path() / name);
    }
    sample.set("/buffers/0/uri", "").binary.resize((sample.binary.size() + 3) / 4 * 4);
  });
  // Names that the contract allows, so that a clip's other faults decide the verdict.
  for (int i = 0; refusal.code == Code{} && sample.get(fmt::format("/animations/{}", i)).starts_with('{'); ++i) {
    sample.set(fmt::format("/animations/{}/name", i), fmt::format("\"clip-{}\"", i));
  }
  return sample.glb();
}

/// Each is named by its path in `scratch`.
std::vector<Edited> validators_cases(const Scratch& scratch) {
  EXPECT_EQ(run({"tar", "xzf", shared_path("corpus/khronos-validator/khronos-validator.tar.gz"), "-C", scratch.path()})
                .status,
            0);
  std::vector<Edited> cases;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
    const Path& path = entry.path();
    if (path.extension() == ".glb") cases.push_back({path, read_file(path)});
    if (path.extension() == ".gltf") cases.push_back({path, as_glb(path)});
  }
  return cases;
}

TEST(Khronos, AgreesOnTheValidatorsOwnCases) {
  GG_REQUIRE_SHARED();
  expect_same_verdicts(validators_cases(Scratch()));
}

}  // namespace
}  // namespace gg::test
