#include "greengames/obj/internal/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/obj/classic_material.hpp"
#include "greengames/obj/limits.hpp"
#include "greengames/obj/line.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::obj {
namespace {

constexpr std::size_t piece_bytes = 1 << 18;
constexpr std::size_t most_vertices = 3 * limits::source_triangles;

struct Counts {
  std::size_t positions = 0;
  std::size_t uvs = 0;
  std::size_t normals = 0;
};

/// Whole lines. Counting them first tells each piece where its vertices go, and what a negative index means.
struct Piece {
  std::string_view text;
  Counts counts;  ///< Its own; then those of the pieces before it.
  std::size_t faces = 0;
  std::size_t statements = 0;
  bool has_colors = false;
  std::vector<Run> runs;
  std::size_t other_shapes = 0;
};

bool starts_run(std::string_view keyword) {
  return keyword == "o" || keyword == "g" || keyword == "s" || keyword == "usemtl" || keyword == "mtllib";
}

void count(Piece& piece, char breaker) {
  for (std::string_view rest = piece.text; !rest.empty();) {
    Line line = Line::take(rest, breaker);
    const std::string_view keyword = line.word();
    if (keyword == "f") {
      ++piece.faces;
    } else if (keyword == "v") {
      if (piece.counts.positions++ > 0) continue;
      int words = 0;
      while (!line.word().empty()) ++words;
      piece.has_colors = words >= 6;
    } else if (keyword == "vt") {
      ++piece.counts.uvs;
    } else if (keyword == "vn") {
      ++piece.counts.normals;
    } else if (starts_run(keyword)) {
      ++piece.statements;
    }
  }
}

class PieceParser {
 public:
  PieceParser(Piece& piece, Parsed& parsed, std::string_view whole, char breaker, const std::string& file)
      : piece_(piece), seen_(piece.counts), parsed_(parsed), whole_(whole), breaker_(breaker), file_(file) {}

  void parse() {
    piece_.runs.emplace_back();
    for (std::string_view rest = piece_.text; !rest.empty();) {
      Line line = Line::take(rest, breaker_);
      const std::string_view keyword = line.word();
      if (keyword == "f") {
        read_face(line);
      } else if (keyword == "v") {
        read_position(line);
      } else if (keyword == "vt") {
        parsed_.uvs[seen_.uvs++] = read_loosely(line);
      } else if (keyword == "vn") {
        parsed_.normals[seen_.normals++] = read_loosely(line);
      } else if (starts_run(keyword)) {
        piece_.runs.push_back({keyword, line.rest()});
      } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
        ++piece_.other_shapes;
      }
    }
  }

 private:
  /// `word` is the faulty word's start.
  [[noreturn]] void refuse(Line word, std::string_view expected) const {
    const std::string_view found = word.word().substr(0, 40);
    const auto line = 1 + std::count(whole_.data(), word.position(), breaker_);
    throw Refusal(Code::faulty_obj, {file_, static_cast<int>(line)},
                  fmt::format("expected {}, but found {}", expected,
                              found.empty() ? "the end of the line" : '"' + printable(found) + '"'),
                  found.contains(',') ? "export it with a point as the decimal separator"
                                      : "export the model again from the program that made it");
  }

  /// Exporters write such things as "-1.#IND" for the normal or UV of a face without area.
  vec3 read_loosely(Line& line) const {
    vec3 values(0);
    for (int i = 0; i < 3 && !line.done(); ++i) {
      const Line start = line;
      const auto value = line.number();
      if (!value && line.word().contains(',')) refuse(start, "a number");
      values[i] = value.value_or(0);
    }
    return values;
  }

  void read_position(Line& line) {
    for (int axis = 0; axis < 3; ++axis) {
      const Line start = line;
      const auto value = line.number();
      if (!value || !std::isfinite(*value)) refuse(start, "a number");
      parsed_.positions[seen_.positions][axis] = *value;
    }
    if (!parsed_.colors.empty()) {
      const vec3 color{line.number().value_or(1), line.number().value_or(1), line.number().value_or(1)};
      const bool in_levels = std::max({color.r, color.g, color.b}) > 1.5F;
      parsed_.colors[seen_.positions] = linear_color({color / (in_levels ? 255.0F : 1.0F), 1});
    }
    ++seen_.positions;
  }

  /// `none` where it is out of range. A positive index may point ahead.
  static int resolve(std::int64_t index, std::size_t seen, std::size_t total) {
    index += index < 0 ? static_cast<std::int64_t>(seen) : -1;
    return index >= 0 && std::cmp_less(index, total) ? static_cast<int>(index) : none;
  }

  /// Some exporters number UVs and normals that they do not write, so those may be out of range.
  void read_face(Line& line) {
    Run& run = piece_.runs.back();
    std::uint32_t size = 0;
    for (; !line.done(); ++size) {
      const Line start = line;
      Corner corner{resolve(line.integer(), seen_.positions, parsed_.positions.size())};
      if (line.skip('/')) corner.uv = resolve(line.integer(), seen_.uvs, parsed_.uvs.size());
      if (line.skip('/')) corner.normal = resolve(line.integer(), seen_.normals, parsed_.normals.size());
      if (corner.position == none || !line.at_word_end())
        refuse(start, fmt::format("a vertex number from 1 to {}", with_commas(parsed_.positions.size())));
      run.corners.push_back(corner);
    }
    run.face_sizes.push_back(size);
  }

  Piece& piece_;
  Counts seen_;
  Parsed& parsed_;
  std::string_view whole_;
  char breaker_;
  const std::string& file_;
};

}  // namespace

std::string_view readable_text(std::string_view text, const std::string& file) {
  if (is_utf16(text)) throw Refusal(Code::faulty_obj, {file}, "it is saved as UTF-16", "save it as UTF-8");
  return without_bom(text);
}

// The text is cut into pieces of whole lines, and read twice. The first pass only counts, so that the limits are
// checked and the vertex arrays allocated once. In the second, each piece writes its own part of those arrays.
Parsed parse(std::string_view text, const std::string& file, const Host& host) {
  text = readable_text(text, file);
  const char breaker = Line::breaker_of(text);
  std::vector<Piece> pieces;
  for (std::size_t start = 0; start < text.size(); start += pieces.back().text.size()) {
    pieces.push_back({text.substr(start, Line::find_end(text, start + piece_bytes, breaker) + 1 - start)});
  }
  host.for_each(pieces.size(), [&](std::size_t i) { count(pieces[i], breaker); });

  Counts total;
  std::size_t faces = 0, statements = 0;
  for (Piece& piece : pieces) {
    const Counts own = std::exchange(piece.counts, total);
    total = {total.positions + own.positions, total.uvs + own.uvs, total.normals + own.normals};
    faces += piece.faces;
    statements += piece.statements;
  }
  check_source_limit(faces, limits::source_triangles, "faces", file);
  check_source_limit(statements, most_statements, "changes of group or material", file);
  check_source_limit(std::max({total.positions, total.uvs, total.normals}), most_vertices, "vertices", file);

  Parsed parsed;
  parsed.positions.resize(total.positions);
  parsed.colors.resize(std::ranges::any_of(pieces, &Piece::has_colors) ? total.positions : 0);
  parsed.uvs.resize(total.uvs);
  parsed.normals.resize(total.normals);
  host.for_each(pieces.size(), [&](std::size_t i) { PieceParser(pieces[i], parsed, text, breaker, file).parse(); });
  for (Piece& piece : pieces) {
    std::ranges::move(piece.runs, std::back_inserter(parsed.runs));
    parsed.other_shapes += piece.other_shapes;
  }
  return parsed;
}

}  // namespace gg::obj
