#pragma once

#include <random>

#include "greengames/game/game.hpp"
#include "greengames/import/reimport.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/platform/files.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::import {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

inline Bytes noise_png(int width, int height, unsigned seed = 1) {
  media::Bitmap bitmap(width, height);
  std::mt19937 random(seed);
  for (std::size_t i = 0; i < bitmap.rgba.size(); ++i) bitmap.rgba[i] = i % 4 == 3 ? 255 : random();
  return media::encode_png(bitmap);
}

inline Bytes noise_wav(std::size_t frames, unsigned seed = 1) {
  media::Sound sound{1, 44'100, std::vector<float>(frames)};
  std::minstd_rand random(seed);
  for (float& sample : sound.samples) sample = static_cast<float>(random() % 60'000) / 30'000 - 1;
  return media::encode_wav(sound);
}

class Importing : public testing::Test {
 protected:
  Path file(const Path& name, const Bytes& content) { return scratch.write(name, as_text(content)); }
  Path ball(const Path& name, int rings = 6) {
    return file(name, gltf::write(test::model_of(test::sphere_primitive(rings))).bytes);
  }

  /// The codes of the warnings and errors.
  Names run(const std::vector<Path>& files) {
    Diagnostics log;
    batch = import_files(files, folder, options, log, test::host());
    said = test::text_of(log);
    return test::codes_of(log);
  }

  /// The same for a reimport.
  Names redo(const ReimportOptions& asked = {}) {
    Diagnostics log;
    batch = reimport(folder, asked, log, test::host());
    said = test::text_of(log);
    return test::codes_of(log);
  }

  [[nodiscard]] Names imported_paths() const {
    Names paths;
    for (const Imported& imported : batch.imported) paths.push_back(imported.asset.path);
    return paths;
  }

  /// A triangle `height` tall, whose material names `texture`.
  Path sail(const Path& name, const std::string& texture, int height = 2) {
    const Path materials = Path(name).replace_extension(".mtl");
    scratch.write(materials, "newmtl a\nmap_Kd " + texture + '\n');
    return scratch.write(name, "mtllib " + materials.filename().string() + "\nv 0 0 0\nv 1 0 0\nv 0 " +
                                   std::to_string(height) + " 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3\n");
  }

  game::Game valid_game() {
    Diagnostics problems;
    game::Game loaded = game::load(folder, {}, problems);
    EXPECT_FALSE(problems.has_errors()) << test::text_of(problems);
    return loaded;
  }

  test::Scratch scratch;
  Path folder = scratch / "games/one";
  Options options{.credit = {.author = "Ana", .license = "propia"}};
  Batch batch;
  std::string said;  ///< By the last import.
};

}  // namespace gg::import
