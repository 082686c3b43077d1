// A corner takes the mean of the faces at its position that are in its own object and smoothing group, whatever their
// material or `g`. Many exporters write one "s 1" over a whole file, boxes and all, so there sharp edges stay hard.
// A file that tells its groups apart is believed, wherever its faces share a vertex.

#include "greengames/obj/internal/smoothing.hpp"

#include <algorithm>
#include <map>

#include "greengames/model/normals.hpp"
#include "greengames/model/polygons.hpp"
#include "greengames/model/weld.hpp"

namespace gg::obj {
namespace {

constexpr float crease_cosine = 0.17365F;  // 80 degrees.
constexpr float folded_cosine = -0.7F;     // Past this, faces are the two sides of a sheet.

/// Only so many faces around a vertex are averaged, which keeps the work linear.
constexpr std::size_t most_faces_smoothed = 64;

struct GroupedFace {
  vec3 normal;
  float area;
  int group;  ///< `none` for a flat face.
};

struct BareCorner {
  Corner* corner;
  std::size_t face;
};

struct Grouping {
  std::vector<int> of_run;
  bool needed = false;
  bool told_apart = false;
};

bool lacks_normal(const Corner& corner) { return corner.normal == none; }

Grouping find_groups(const Parsed& parsed) {
  Grouping grouping;
  std::map<std::pair<int, std::string_view>, int> numbers;
  std::string_view name, first_name;
  int object = 0;
  for (const Run& run : parsed.runs) {
    if (run.keyword == "o") ++object;
    if (run.keyword == "s") name = run.argument.substr(0, run.argument.find_first_of(" \t#"));
    if (name.empty() || name == "0") name = "off";
    int& group = grouping.of_run.emplace_back(none);
    if (run.corners.empty()) continue;
    if (first_name.empty()) first_name = name;
    grouping.told_apart |= name != first_name;
    if (name == "off") continue;
    group = numbers.try_emplace({object, name}, static_cast<int>(numbers.size())).first->second;
    grouping.needed = grouping.needed || std::ranges::any_of(run.corners, lacks_normal);
  }
  return grouping;
}

void list_faces(Parsed& parsed, const Grouping& grouping, std::vector<GroupedFace>& faces,
                std::vector<BareCorner>& corners) {
  std::vector<glm::dvec3> outline;
  for (std::size_t run = 0; run < parsed.runs.size(); ++run) {
    std::span<Corner> rest = parsed.runs[run].corners;
    for (const std::uint32_t size : parsed.runs[run].face_sizes) {
      outline.clear();
      for (Corner& corner : rest.first(size)) {
        outline.emplace_back(parsed.positions[corner.position]);
        if (lacks_normal(corner)) corners.push_back({&corner, faces.size()});
      }
      rest = rest.subspan(size);
      const glm::dvec3 across = size < 3 ? glm::dvec3(0) : area_vector(outline);
      const double area = glm::length(across);
      faces.push_back({area > 0 ? vec3(across / area) : vec3(0), static_cast<float>(area), grouping.of_run[run]});
    }
  }
}

}  // namespace

void add_group_normals(Parsed& parsed) {
  const Grouping grouping = find_groups(parsed);
  if (!grouping.needed) return;
  std::vector<GroupedFace> faces;
  std::vector<BareCorner> corners;
  list_faces(parsed, grouping, faces, corners);
  const std::vector<std::uint32_t> first = first_at_position(parsed.positions);
  const CornerFans fans(corners.size(), first.size(),
                        [&](std::uint32_t i) { return first[corners[i].corner->position]; });
  for (std::size_t fan = 0; fan < first.size(); ++fan) {
    const auto around = fans.at(fan), averaged = around.first(std::min(around.size(), most_faces_smoothed));
    const std::size_t first_made = parsed.normals.size();
    for (const std::uint32_t index : around) {
      Corner& corner = *corners[index].corner;
      const GroupedFace& own = faces[corners[index].face];
      const auto area_if_joined = [&](std::uint32_t other) {
        const GroupedFace& face = faces[corners[other].face];
        const bool believed = grouping.told_apart && corners[other].corner->position == corner.position;
        const bool gentle =
            own.area == 0 || glm::dot(own.normal, face.normal) >= (believed ? folded_cosine : crease_cosine);
        return own.group != none && face.group == own.group && gentle ? face.normal * face.area : vec3(0);
      };
      const vec3 normal = mean_normal(averaged, area_if_joined, own.normal);
      const auto made = std::span(parsed.normals).subspan(first_made);
      const auto compared = made.first(std::min(made.size(), most_faces_smoothed));
      const auto found = std::ranges::find(compared, normal);
      const bool is_new = found == compared.end();
      corner.normal = static_cast<int>(is_new ? parsed.normals.size() : first_made + (found - compared.begin()));
      if (is_new) parsed.normals.push_back(normal);
    }
  }
}

}  // namespace gg::obj
