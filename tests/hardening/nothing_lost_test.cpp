#include <functional>
#include <map>

#include "fault.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/platform/files.hpp"
#include "support/environment.hpp"

namespace gg::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;
using Snapshot = std::map<Path, std::string>;

/// Each test stops one command at every step in turn, starting each time from a copy of the same folder.
class NothingIsLost : public testing::TestWithParam<Fault> {
 protected:
  NothingIsLost() { fs::create_directories(here); }

  /// Every file but those that a killed command had only staged.
  [[nodiscard]] Snapshot snapshot() const {
    Snapshot files;
    for (const auto& entry : fs::recursive_directory_iterator(here)) {
      if (entry.is_regular_file() && !entry.path().string().contains("/.gg-staged-"))
        files[entry.path()] = read_text(entry);
    }
    return files;
  }

  /// After a kill, `check` must pass; after a full disk, nothing may have changed. Repeating the command must then
  /// give what it gives undisturbed.
  void at_every_step(const Words& command, const std::function<void()>& check) {
    const Snapshot before = snapshot();
    const auto restore = [&] {
      fs::remove_all(here);
      fs::create_directories(here);
      for (const auto& [path, content] : before) write_file(path, bytes_of(content));
    };
    const Outcome undisturbed = greengames(command);
    ASSERT_EQ(undisturbed.status, 0) << undisturbed.out;
    const Snapshot after = snapshot();
    int step = 0;
    for (;; ++step) {
      SCOPED_TRACE("step " + std::to_string(step));
      restore();
      const Faulted faulted = run_with_fault(command, GetParam(), step);
      if (!faulted.reached) break;
      if (GetParam() == Fault::kill) {
        check();
      } else {
        EXPECT_EQ(faulted.status, 1);
        EXPECT_TRUE(results(snapshot()) == results(before));
      }
      if (results(snapshot()) == results(after) && command.front() != "importar") continue;
      EXPECT_EQ(greengames(command).status, 0);
      EXPECT_TRUE(results(snapshot()) == results(after));
      if (command.front() == "fo3d") continue;
      for (const auto& entry : fs::recursive_directory_iterator(here)) EXPECT_FALSE(is_staging_name(entry)) << entry;
    }
    EXPECT_GE(step, 2);
    RecordProperty("faults", step);
  }

  /// Without a bake's record of file times, and the blobs that it may have stored for descriptions yet to come.
  static Snapshot results(Snapshot files) {
    std::erase_if(files, [](const auto& file) { return file.first.string().contains("fo3d-data"); });
    return files;
  }

  [[nodiscard]] Words importing(const Path& source, const Words& options = {}) const {
    Words words{"importar", source, "--juego", game, "--autor", "a", "--licencia", "propia"};
    words.append_range(options);
    return words;
  }

  void expect_valid_and_credited() const {
    const Outcome verdict = greengames({"validar", game});
    EXPECT_EQ(verdict.status, 0) << verdict.out;
    EXPECT_FALSE(verdict.out.contains("GB742")) << verdict.out;
  }

  Scratch scratch;
  Path here = scratch / "here", game = here / "game", robot = source_path("examples/robot/robot.glb");
};

TEST_P(NothingIsLost, ImportingIntoANewGame) {
  at_every_step(importing(robot, {"--colision", "capsula"}), [&] {
    if (fs::exists(game)) expect_valid_and_credited();
  });
}

TEST_P(NothingIsLost, AddingAModel) {
  greengames({"nuevo", game});
  at_every_step(importing(robot, {"--colision", "envolvente"}), [&] { expect_valid_and_credited(); });
}

TEST_P(NothingIsLost, ReplacingAModelAndItsHull) {
  greengames(importing(robot, {"--colision", "envolvente"}));
  at_every_step(importing(robot, {"--reemplazar", "--escala", "0.5", "--colision", "envolvente"}),
                [&] { expect_valid_and_credited(); });
}

TEST_P(NothingIsLost, ReplacingAModelThatKeepsItsHullUnasked) {
  greengames(importing(robot, {"--colision", "envolvente"}));
  at_every_step(importing(robot, {"--reemplazar", "--escala", "0.5"}), [&] { expect_valid_and_credited(); });
}

TEST_P(NothingIsLost, ReplacingATextureWithAnotherFormat) {
  const media::Bitmap pixels(4, 4);
  greengames(importing(scratch.write("wall.png", as_text(media::encode_png(pixels)))));
  at_every_step(importing(scratch.write("wall.jpg", as_text(media::encode_jpeg(pixels, 80))), {"--reemplazar"}), [&] {
    EXPECT_FALSE(fs::is_empty(game / "texturas"));
    if (!fs::exists(game / "texturas/wall.png") || !fs::exists(game / "texturas/wall.jpg"))
      return expect_valid_and_credited();
    // Between the arrival of one file and the removal of the other, the game says that it has both.
    EXPECT_TRUE(greengames({"validar", game}).out.contains("GB751"));
    EXPECT_EQ(greengames({"reimportar", game, "wall"}).status, 0);
    expect_valid_and_credited();
  });
}

TEST_P(NothingIsLost, Packing) {
  greengames({"nuevo", game});
  const Words command{"empaquetar", game, "--salida", here / "game.ggx"};
  greengames(command);
  greengames(importing(robot));
  at_every_step(command, [&] { EXPECT_EQ(greengames({"validar", here / "game.ggx"}).status, 0); });
}

TEST_P(NothingIsLost, Unpacking) {
  greengames({"empaquetar", source_path("examples/isla"), "--salida", here / "isla.ggx"});
  at_every_step({"desempaquetar", here / "isla.ggx", "--salida", game}, [&] {
    if (fs::exists(game)) expect_valid_and_credited();
  });
}

TEST_P(NothingIsLost, Baking) {
  const Path tree = scratch / "tree";
  const auto write_tree = [&](const std::string& height) {
    scratch.write("tree/a.obj", "v 0 0 0\nv 1 0 0\nv 0 " + height + " 0\nf 1 2 3\n");
    for (const char* name : {"tree/a.fo3d", "tree/b.fo3d"}) scratch.write(name, "Model a.obj");
  };
  const Words command{"fo3d", "hornear", tree, "--salida", here / "baked"};
  write_tree("1");
  greengames(command);
  write_tree("22");
  at_every_step(command, [&] {
    for (const char* name : {"a.fo3d", "b.fo3d"})
      EXPECT_EQ(greengames({"fo3d", "componer", here / "baked" / name}).status, 0);
  });
}

TEST_P(NothingIsLost, Correcting) {
  const std::string old = "Model a.obj\nAnimEqual 1 2 3\n", corrected = "Model a.obj\nStateAnimEqual 2 3\n";
  for (const char* name : {"here/a.fo3d", "here/b.fo3d"}) scratch.write(name, old);
  at_every_step({"fo3d", "comprobar", here, "--solo-sintaxis", "--corregir"}, [&] {
    for (const auto& [path, content] : snapshot()) EXPECT_TRUE(content == old || content == corrected) << content;
  });
}

INSTANTIATE_TEST_SUITE_P(, NothingIsLost, testing::Values(Fault::kill, Fault::full_disk),
                         [](const auto& each) { return each.param == Fault::kill ? "Killed" : "DiskFull"; });

}  // namespace
}  // namespace gg::test
