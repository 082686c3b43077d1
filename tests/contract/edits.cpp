#include "edits.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <random>

#include "greengames/text/json.hpp"

namespace gg::test {
namespace {

constexpr std::array odd_values{"",         "",         "null",     "true",     "false",      "-1",    "0",
                                "1",        "2",        "3",        "4",        "0.5",        "255",   "1e9",
                                "[]",       "{}",       "[0]",      "\"\"",     "\"x\"",      "5120",  "5121",
                                "5122",     "5123",     "5125",     "5126",     "34962",      "34963", "\"SCALAR\"",
                                "\"VEC2\"", "\"VEC3\"", "\"VEC4\"", "\"STEP\"", "\"weights\""};
constexpr std::array new_keys{"extras",     "uri",    "extensions", "name",       "byteStride", "byteOffset",
                              "normalized", "target", "mesh",       "skin",       "camera",     "children",
                              "weights",    "mode",   "texCoord",   "TEXCOORD_1", "odd"};
constexpr std::array numbers{0.F, 1.F, -1.F, 0.5F, 1.001F, 1.01F, 100.F, NAN, INFINITY};

}  // namespace

std::vector<Edited> single_edits(const Sample& base, std::size_t count, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto pick = [&](const auto& list) { return list[random() % list.size()]; };
  const std::vector<std::string> pointers = pointers_of(base.json);
  const std::size_t images_start =
      base.get("/images").empty() ? base.binary.size() : base.view_offset(std::stoul(base.get("/images/0/bufferView")));

  std::vector<Edited> edits;
  while (edits.size() < count) {
    Sample sample = base;
    std::string pointer = pick(pointers);
    const std::string old = base.get(pointer);
    const std::optional<double> number = JsonDocument(old, "", Code{}).root().number();
    const unsigned kind = random() % 10;
    if (kind < 2) {
      const std::size_t at = random() % images_start;
      const float replacement = pick(numbers);
      if (kind == 0) std::memcpy(&sample.binary[at / 4 * 4], &replacement, sizeof replacement);
      if (kind == 1) sample.binary[at] ^= 1U << random() % 8;
      edits.push_back({fmt::format("byte {} (kind {}, {})", at, kind, replacement), sample.glb()});
      continue;
    }
    std::string value = kind == 2 ? base.get(pick(pointers)) : pick(odd_values);
    if (kind >= 6 && number) value = fmt::format("{}", *number + pick(std::array{-4., -1., -0.01, 1., 2., 4.}));
    if (kind >= 4 && old.starts_with('{')) pointer += fmt::format("/{}", pick(new_keys));
    edits.push_back({fmt::format("{} = {}", pointer, value), sample.set(pointer, value).glb()});
  }
  return edits;
}

}  // namespace gg::test
