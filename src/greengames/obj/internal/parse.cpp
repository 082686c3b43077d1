#include "greengames/obj/internal/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/far_origin.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/obj/internal/paint.hpp"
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
  Paint paint;
  FarOrigin extent;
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
      ++piece.counts.positions;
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
  PieceParser(Piece& piece, Parsed& parsed, std::string_view whole, char breaker, const ReadOptions& options)
      : piece_(piece), seen_(piece.counts), parsed_(parsed), whole_(whole), breaker_(breaker), options_(options) {}

  void parse() {
    piece_.runs.emplace_back();
    if (piece_.statements == 0)
      piece_.runs[0].corners.reserve(3 * piece_.faces), piece_.runs[0].face_sizes.reserve(piece_.faces);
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
      } else if (keyword.empty()) {
        read_comment(line.rest());
      } else if (keyword == "l" && options_.profile.whole) {
        read_polyline(line);
      } else if (keyword == "p" && options_.profile.whole) {
        while (!line.done()) piece_.runs.back().points.push_back(read_corner(line));
      } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
        ++piece_.other_shapes;
      }
    }
  }

  /// Reads the positions again, with the removed offset taken off before they become floats.
  void centre() {
    for (std::string_view rest = piece_.text; !rest.empty();) {
      Line line = Line::take(rest, breaker_);
      if (line.word() == "v") parsed_.positions[seen_.positions++] = read_point(line) - parsed_.removed_offset;
    }
  }

 private:
  /// `word` is the faulty word's start.
  [[noreturn]] void refuse(Line word, std::string_view expected) const {
    const std::string_view found = word.word().substr(0, 40);
    const auto line = 1 + std::count(whole_.data(), word.position(), breaker_);
    throw Refusal(Code::faulty_obj, {options_.file, static_cast<int>(line)},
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

  glm::dvec3 read_point(Line& line) const {
    glm::dvec3 point;
    for (int axis = 0; axis < 3; ++axis) {
      const Line start = line;
      const auto value = line.exact_number();
      if (!value || !std::isfinite(static_cast<float>(*value))) refuse(start, "a number");
      point[axis] = *value;
    }
    return point;
  }

  void read_position(Line& line) {
    const glm::dvec3 point = read_point(line);
    piece_.extent.add(point);
    if (!line.done()) {
      const auto red = line.number(), green = line.number(), blue = line.number();
      if (blue && std::isfinite(*red + *green + *blue))
        piece_.paint.numbers.push_back({seen_.positions, {*red, *green, *blue}});
    }
    parsed_.positions[seen_.positions++] = point;
  }

  void read_comment(std::string_view comment) {
    if (comment.starts_with("#MRGB "))
      piece_.paint.polypaint.push_back({seen_.positions, Line(comment.substr(5)).word()});
  }

  /// `none` where it is out of range. A positive index may point ahead.
  static int resolve(std::int64_t index, std::size_t seen, std::size_t total) {
    index += index < 0 ? static_cast<std::int64_t>(seen) : -1;
    return index >= 0 && std::cmp_less(index, total) ? static_cast<int>(index) : none;
  }

  /// Some exporters number UVs and normals that they do not write, so those may be out of range.
  Corner read_corner(Line& line) const {
    const Line start = line;
    Corner corner{resolve(line.integer(), seen_.positions, parsed_.positions.size())};
    if (line.skip('/')) corner.uv = resolve(line.integer(), seen_.uvs, parsed_.uvs.size());
    if (line.skip('/')) corner.normal = resolve(line.integer(), seen_.normals, parsed_.normals.size());
    if (corner.position == none || !line.at_word_end())
      refuse(start, fmt::format("a vertex number from 1 to {}", with_commas(parsed_.positions.size())));
    return corner;
  }

  void read_face(Line& line) {
    Run& run = piece_.runs.back();
    std::uint32_t size = 0;
    for (; !line.done(); ++size) run.corners.push_back(read_corner(line));
    run.face_sizes.push_back(size);
  }

  void read_polyline(Line& line) {
    std::vector<Corner>& segments = piece_.runs.back().segments;
    for (Corner last; !line.done();) {
      const Corner next = read_corner(line);
      if (last.position != none) segments.insert(segments.end(), {last, next});
      last = next;
    }
  }

  Piece& piece_;
  Counts seen_;
  Parsed& parsed_;
  std::string_view whole_;
  char breaker_;
  const ReadOptions& options_;
};

}  // namespace

std::string_view readable_text(std::string_view text, const std::string& file) {
  if (is_utf16(text)) throw Refusal(Code::faulty_obj, {file}, "it is saved as UTF-16", "save it as UTF-8");
  return without_bom(text);
}

// The text is cut into pieces of whole lines, and read twice. The first pass only counts, so that the limits are
// checked and the vertex arrays allocated once. In the second, each piece writes its own part of those arrays.
Parsed parse(std::string_view text, const ReadOptions& options, const Host& host) {
  const std::string& file = options.file;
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
  parsed.uvs.resize(total.uvs);
  parsed.normals.resize(total.normals);
  host.for_each(pieces.size(), [&](std::size_t i) { PieceParser(pieces[i], parsed, text, breaker, options).parse(); });
  FarOrigin extent;
  std::vector<Paint> paints;
  for (Piece& piece : pieces) {
    extent.add(piece.extent);
    paints.push_back(std::move(piece.paint));
    std::ranges::move(piece.runs, std::back_inserter(parsed.runs));
    parsed.other_shapes += piece.other_shapes;
  }
  for (Run& run : parsed.runs) {
    for (std::string_view* word : {&run.keyword, &run.argument})
      *word = word->empty() ? "" : std::string_view(parsed.words.emplace_back(*word));
  }
  parsed.colors = vertex_colors(paints, total.positions);
  if (options.centre_far) parsed.removed_offset = extent.offset();
  if (parsed.removed_offset != glm::dvec3(0))
    host.for_each(pieces.size(),
                  [&](std::size_t i) { PieceParser(pieces[i], parsed, text, breaker, options).centre(); });
  return parsed;
}

}  // namespace gg::obj
