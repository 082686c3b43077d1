#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "greengames/model/separate_maps.hpp"

/// What an MTL file says, before any meaning is given to it.
namespace gg::obj {

/// How a map is laid on: its coordinates are the mesh's, times `scale`, plus `offset`. V points up.
struct MapPlacement {
  vec2 scale{1};
  vec2 offset{0};

  bool operator==(const MapPlacement&) const = default;
};

struct MapStatement {
  std::string path;
  MapPlacement placement;  ///< `-s` and `-o`.
  MapScale scale;          ///< `-imfchan` and `-mm`.
  float strength = 1;      ///< `-bm`.
  bool clamped = false;
  bool nearest = false;  ///< `-blendu` and `-blendv` are both off.
};

/// What the program that wrote a file means by the statements on which programs differ.
struct Dialect {
  enum class Writer : std::uint8_t { other, blender_internal, blender_principled };  // Blender changed with 2.80.
  Writer writer = Writer::other;
  float smoothest_exponent = 1000;  ///< The `Ns` of a Principled BSDF without roughness.
};

/// One `newmtl`. Keywords are in lower case.
struct Statements {
  std::string name;  ///< In the file's own encoding.
  Dialect dialect;
  std::map<std::string, vec3, std::less<>> values;  ///< One number fills all three places.
  std::map<std::string, MapStatement, std::less<>> maps;

  [[nodiscard]] std::optional<vec3> color(std::string_view keyword) const;
  [[nodiscard]] std::optional<float> number(std::string_view keyword) const;
  /// The first of these that is stated, or null.
  [[nodiscard]] const MapStatement* map(std::initializer_list<std::string_view> keywords) const;
};

/// Takes a comma for a decimal point. A statement that makes no sense is skipped.
[[nodiscard]] std::vector<Statements> parse_materials(std::string_view text);

}  // namespace gg::obj
