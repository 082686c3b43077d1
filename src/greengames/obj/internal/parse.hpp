#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"
#include "greengames/obj/read.hpp"

namespace gg::obj {

/// Indices from zero, all within range; the last two may be `none`.
struct Corner {
  int position = none;
  int uv = none;
  int normal = none;
};

/// Consecutive faces, with the statement that comes before them, if any.
struct Run {
  std::string_view keyword;  ///< "o", "g", "s", "usemtl" or "mtllib".
  std::string_view argument;
  std::vector<Corner> corners;
  std::vector<std::uint32_t> face_sizes;
  std::vector<Corner> segments;  ///< Two for each piece of a line.
  std::vector<Corner> points;
};

/// What an OBJ file says. It keeps no view into the text.
struct Parsed {
  std::vector<vec3> positions;  ///< Finite.
  std::vector<vec4> colors;     ///< Linear. One for each position, or none.
  std::vector<vec2> uvs;        ///< With V upwards, as written.
  std::vector<vec3> normals;
  std::vector<Run> runs;
  std::deque<std::string> words;  ///< That the runs' views are of.
  std::size_t other_shapes = 0;   ///< Curves and surfaces, and the points and lines that were not asked for.
  glm::dvec3 removed_offset{0};
};

/// Without its byte order mark. Throws GB866 for UTF-16.
[[nodiscard]] std::string_view readable_text(std::string_view text, const std::string& file);

/// Parses pieces of the text side by side. Throws GB866 with the first faulty line, and GB811 past the source limits.
[[nodiscard]] Parsed parse(std::string_view text, const ReadOptions& options, const Host& host);

}  // namespace gg::obj
