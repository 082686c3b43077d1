// Draws the textures and the sound of the example game: make-isla-assets examples/isla
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <numbers>

#include "../robot/drawing.hpp"
#include "greengames/core/files.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/platform/files.hpp"

namespace {

using gg::robot::noise;
using glm::vec2;
using glm::vec3;
using glm::vec4;

vec4 bricks(int x, int y) {
  const int row = y / 32;
  const int along = (x + row % 2 * 32) % 128;
  const float speckle = 0.95F + 0.1F * noise(x / 4, y / 4);
  if (y % 32 < 3 || along % 64 < 3) return {vec3(0.82F, 0.78F, 0.7F) * speckle, 1};
  return {vec3(0.72F, 0.33F, 0.24F) * (0.85F + 0.25F * noise(along / 64, row)) * speckle, 1};
}

vec4 planks(int x, int y) {
  const float grain = 0.93F + 0.12F * noise((x + y * 37) % 128 / 64, y / 2);
  const float shade = y % 32 < 2 ? 0.5F : 0.88F + 0.18F * noise(7, y / 32);
  return {vec3(0.76F, 0.56F, 0.33F) * grain * shade, 1};
}

/// Whether a line of text covers a cell. Each letter is five cells wide and seven tall, with one between.
bool lettering(std::string_view text, int x, int y) {
  static const std::map<char, std::array<int, 7>> letters{{'A', {14, 17, 17, 31, 17, 17, 17}},
                                                          {'D', {30, 17, 17, 17, 17, 17, 30}},
                                                          {'E', {31, 16, 16, 30, 16, 16, 31}},
                                                          {'I', {14, 4, 4, 4, 4, 4, 14}},
                                                          {'L', {16, 16, 16, 16, 16, 16, 31}},
                                                          {'M', {17, 27, 21, 21, 17, 17, 17}},
                                                          {'N', {17, 25, 25, 21, 19, 19, 17}},
                                                          {'O', {14, 17, 17, 17, 17, 17, 14}},
                                                          {'S', {15, 16, 16, 14, 1, 1, 30}},
                                                          {'5', {31, 16, 30, 1, 1, 17, 14}},
                                                          {' ', {}}};
  if (x < 0 || y < 0 || y >= 7 || x / 6 >= std::ssize(text) || x % 6 == 5) return false;
  return (letters.at(text[x / 6])[y] >> (4 - x % 6) & 1) != 0;
}

/// A board with round, transparent corners.
vec4 sign(int x, int y) {
  const vec2 from_centre = glm::abs(vec2(x, y) + 0.5F - vec2(128, 64));
  const float inside = 24 - glm::length(glm::max(from_centre - vec2(104, 40), 0.0F));
  const bool inked = lettering("LA ISLA", (x + 4) / 5 - 6, y / 5 - 5) || lettering("5 MONEDAS", x / 3 - 16, y / 3 - 26);
  return {inked || inside < 7 ? vec3(0.3F, 0.17F, 0.08F) : vec3(0.97F, 0.89F, 0.68F), inside};
}

gg::Bytes chime() {
  gg::media::Sound sound{.rate = 22'050};
  const int frames = sound.rate * 6 / 10;
  for (int frame = 0; frame < frames; ++frame) {
    const double seconds = static_cast<double>(frame) / sound.rate;
    double level = 0;
    for (const auto& [hertz, share] : {std::pair(880.0, 0.5), {1760.0, 0.2}, {2430.0, 0.12}}) {
      level += share * std::sin(2 * std::numbers::pi * hertz * seconds) * std::exp(-seconds * hertz / 150);
    }
    const double fade = std::min({1.0, frame / 40.0, (frames - frame) / 2000.0});  // Either end would click.
    sound.samples.push_back(static_cast<float>(level * fade));
  }
  return gg::media::encode_wav(sound);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: make-isla-assets GAME_FOLDER\n", stderr);
    return 2;
  }
  const gg::Path game = argv[1];
  gg::write_file(game / "texturas/ladrillo.png", gg::robot::draw_png(128, 128, bricks));
  gg::write_file(game / "texturas/madera.png", gg::robot::draw_png(128, 128, planks));
  gg::write_file(game / "texturas/cartel.png", gg::robot::draw_png(256, 128, sign));
  gg::write_file(game / "sonidos/campana.wav", chime());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
