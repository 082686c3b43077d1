#include "games.hpp"

#include <random>

#include "greengames/game/starter.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/media/image/image.hpp"
#include "support/models.hpp"

namespace gg::test {

Bytes to_bytes(std::string_view text) { return {text.begin(), text.end()}; }

Bytes robot_glb() {
  Model model = model_of(box_primitive({2, 4, 6}));
  const Track track{.node = 0, .times = {0, 1.5F}, .values = {vec4(0), vec4(0, 9, 0, 0)}};
  for (const char* name : {"caminar", "quieto"})
    model.clips.push_back({.name = name, .seconds = 1.5F, .tracks = {track}});
  return gltf::write(model).bytes;
}

Bytes png(int width, int height) { return media::encode_png(media::Bitmap(width, height)); }

Bytes wav(std::size_t bytes) {
  Bytes file = to_bytes("RIFF");
  append_value<std::uint32_t>(file, bytes - 8);
  append(file, to_bytes("WAVEfmt "));
  for (const std::uint32_t word : {16, 0x10001, 8000, 8000, 0x80001}) append_value(file, word);  // 8-bit mono PCM.
  append(file, to_bytes("data"));
  append_value<std::uint32_t>(file, bytes - 44);
  file.resize(bytes, 128);
  return file;
}

Bytes noise(std::size_t bytes) {
  std::mt19937_64 random(1);
  Bytes result(bytes + 8);
  for (std::size_t i = 0; i < bytes; i += 8) {
    const std::uint64_t word = random();
    std::memcpy(&result[i], &word, 8);
  }
  result.resize(bytes);
  return result;
}

game::Files sample_game() {
  game::Files files = game::minimal_game("sample");
  files["modelos/robot.glb"] = robot_glb();
  files["texturas/ladrillo.png"] = files["texturas/cartel.png"] = png();
  files["sonidos/campana.wav"] = wav();
  std::string credits;
  for (const char* resource : {"modelos/robot", "texturas/ladrillo", "texturas/cartel", "sonidos/campana"}) {
    credits = game::with_credit(credits, {.resource = resource, .author = "Ana", .license = "propia"});
  }
  files[game::credits_path] = to_bytes(credits);
  return files;
}

Checked check(game::Files files) {
  Diagnostics problems;
  Checked checked{game::validate(std::move(files), {}, problems), codes_of(problems), {}, text_of(problems)};
  for (const Diagnostic& problem : problems.items()) {
    if (problem.severity == Severity::error) checked.errors.push_back(name_of(problem.code));
    EXPECT_FALSE(problem.fix.empty() || problem.place.file.empty()) << describe(problem);
  }
  return checked;
}

Checked check_with(const std::string& path, std::string_view content) {
  game::Files files = sample_game();
  files[path] = to_bytes(content);
  return check(std::move(files));
}

}  // namespace gg::test
