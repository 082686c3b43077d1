#include "greengames/convert/convert.hpp"

#include <atomic>
#include <mutex>
#include <set>

#include "fbx_writer/sketch.hpp"
#include "greengames/contract/check.hpp"
#include "greengames/core/memory_files.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"

namespace gg::convert {
namespace {

const Bytes& sheet() {
  static const Bytes fbx = test::waving_sheet(20, 5, 3).bytes();
  return fbx;
}

TEST(Convert, BytesBecomeTheSameBytesFromMemoryOrDiskWithAnyExecutor) {
  Diagnostics log;
  const Options options{.budget = {.triangles = 200}};
  const Converted alone = to_glb(sheet(), "sheet.fbx", options, log);
  const contract::Stats stats = contract::check_glb(alone.glb.bytes, "sheet.glb", log, options.budget.tightened());
  EXPECT_FALSE(log.has_errors()) << test::text_of(log);
  EXPECT_EQ(stats.clips.size(), 3U);
  test::keep_glb(alone.glb.bytes);

  test::Scratch scratch;
  EXPECT_EQ(to_glb(scratch.write("sheet.fbx", as_text(sheet())), options, log, test::host()).glb.bytes,
            alone.glb.bytes);
}

TEST(Convert, AModelsOtherFilesComeFromTheHost) {
  const std::string obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
  const std::string mtl = "newmtl m\nmap_Kd C:\\\\art\\\\SKIN.png\n";
  const Bytes png = media::encode_png(media::Bitmap(2, 2));
  MemoryFiles files;
  files.add("kit/a.obj", bytes_of(obj));
  files.add("kit/a.mtl", bytes_of(mtl));
  files.add("kit/maps/skin.png", png);
  Diagnostics log;
  const Converted result = to_glb("kit/a.obj", {}, log, {.file_source = &files});
  EXPECT_EQ(result.model.images.at(0).bytes, png);
  EXPECT_EQ(result.sources.size(), 3U);
}

TEST(Convert, AProfileWithoutIdsKeepsClipNames) {
  Options options;
  options.budget.profile.clip_ids = false;
  Diagnostics log;
  MemoryFiles files;
  files.add("sheet.fbx", sheet());
  sources::Source source = sources::read_model("sheet.fbx", {}, log, {.file_source = &files});
  source.model.clips.at(0).name = "Big Wave";
  EXPECT_EQ(to_glb(source, options, log).model.clips.at(0).name, "Big Wave");
  EXPECT_EQ(to_glb(source, {}, log).model.clips.at(0).name, "big-wave");
}

TEST(Convert, ReportsEachStageAndStopsWhereverItIsCancelled) {
  const Options options{.budget = {.triangles = 200}};
  std::mutex mutex;
  std::set<Stage> stages;
  std::atomic<int> checks = 0;
  int last_check = std::numeric_limits<int>::max();
  Host host = test::host();
  host.on_progress = [&](const Progress& progress) {
    const std::scoped_lock lock(mutex);
    stages.insert(progress.stage);
  };
  host.is_cancelled = [&] { return ++checks > last_check; };
  Diagnostics log;
  (void)to_glb(sheet(), "sheet.fbx", options, log, host);
  EXPECT_EQ(stages, (std::set{Stage::reading, Stage::simplifying, Stage::fitting_skeleton, Stage::fitting_materials,
                              Stage::compacting}));

  const int all = checks;
  for (last_check = 0; last_check < all; last_check += 1 + all / 20) {
    checks = 0;
    EXPECT_THROW((void)to_glb(sheet(), "sheet.fbx", options, log, host), Cancelled) << last_check;
  }
}

}  // namespace
}  // namespace gg::convert
