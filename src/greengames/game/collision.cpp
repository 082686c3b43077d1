#include "greengames/game/collision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/limits.hpp"

namespace gg::game {
namespace {

constexpr std::array type_names{"caja", "capsula", "envolvente", "ninguna", "compuesta"};

/// How far a point may stick out, as a part of the box's diagonal, so that rounded coordinates pass.
constexpr float box_slack = 1e-4F;

std::string to_text(vec3 point) { return fmt::format("{}, {}, {}", point.x, point.y, point.z); }

bool lie_on_a_line(const std::vector<vec3>& points) {
  const vec3 origin = points.front();
  const vec3 axis = std::ranges::max(points, {}, [&](vec3 point) { return glm::distance(point, origin); }) - origin;
  return std::ranges::all_of(points, [&](vec3 point) {
    return glm::length(glm::cross(axis, point - origin)) <= 1e-6F * glm::dot(axis, axis);
  });
}

void check_inside(const std::vector<vec3>& points, const Box& box, const Place& place, Diagnostics& problems) {
  const float slack = box.diagonal() * box_slack;
  const auto outside = [&](vec3 point) { return glm::clamp(point, box.min - slack, box.max + slack) != point; };
  const auto first = std::ranges::find_if(points, outside);
  if (first == points.end()) return;
  problems.error(
      Code::hull_outside_box, place,
      fmt::format("{} of the hull's points, first ({}), outside the model's box, which is ({}) to ({})",
                  std::ranges::count_if(points, outside), to_text(*first), to_text(box.min), to_text(box.max)),
      "move them inside, or import the model again with a hull", {Remedy::hull});
}

std::vector<vec3> read_hull(Json list, const Fields& read, const Box& model_box) {
  if (!list.is_array()) {
    if (list.exists()) read.mismatch(list, "puntos", "a flat list of numbers: x, y, z, x, y, z, ...");
    return {};
  }
  const std::size_t count = list.size() / 3;
  if (list.size() % 3 != 0 || count < limits::min_hull_points || count > limits::hull_points) {
    read.fault(list,
               fmt::format("puntos has {} entries, which make {} points; a hull has {} to {} points of 3 numbers",
                           list.size(), count, limits::min_hull_points, limits::hull_points),
               "list x, y, z in a row, or import the model again with a hull", {Remedy::hull});
    return {};
  }
  std::vector<float> numbers(list.size());
  if (!read.numbers(list, "puntos", numbers)) return {};
  std::vector<vec3> points(count);
  for (std::size_t i = 0; i < count; ++i) points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  if (lie_on_a_line(points)) read.fault(list, "the hull's points lie on one line", "spread them over the model");
  if (!model_box.empty()) check_inside(points, model_box, read.document.place_of(list), read.problems);
  return points;
}

std::vector<std::vector<vec3>> read_parts(Json list, const Fields& read, const Box& model_box) {
  std::vector<std::vector<vec3>> parts;
  if (list.is_array() && (list.size() == 0 || list.size() > limits::compound_parts)) {
    read.fault(list, fmt::format("partes has {} entries; it takes 1 to {}", list.size(), limits::compound_parts),
               "join some, or split the model into several");
    return parts;
  }
  for (const Json part : read.list(list, "partes")) {
    if (!read.object(part, "a part", {"puntos"})) continue;
    read.require(part, "a part", {"puntos"});
    parts.push_back(read_hull(part["puntos"], read, model_box));
  }
  return parts;
}

std::string points_member(const std::vector<vec3>& points) {
  std::string text = R"("puntos": [)";
  for (const char* separator = "\n  "; const vec3 point : points)
    text += std::exchange(separator, ",\n  ") + to_text(point);
  return text + "\n]";
}

}  // namespace

const char* name_of(CollisionType type) { return type_names[static_cast<std::size_t>(type)]; }

std::optional<CollisionType> collision_type_named(std::string_view name) {
  const auto found = std::ranges::find(type_names, name);
  if (found == type_names.end()) return std::nullopt;
  return static_cast<CollisionType>(found - type_names.begin());
}

Collision read_collision(std::string_view text, const std::string& file, const Box& model_box, Diagnostics& problems) {
  Collision collision;
  attempt(problems, [&] {
    const JsonDocument document = parse_json(text, file, Code::malformed_collision);
    const Fields read{document, problems, Code::malformed_collision, Code::malformed_collision};
    const Json body = document.root()["colision"];
    read.object(document.root(), "the file", {"colision"});
    if (!read.object(body, "colision", {"tipo", "puntos", "partes"})) return;
    read.require(body, "colision", {"tipo"});
    const std::optional<std::size_t> type = read.choice(body["tipo"], "tipo", type_names);
    if (!type) return;
    collision.type = static_cast<CollisionType>(*type);
    const Fields read_points{document, problems, Code::bad_hull, Code::malformed_collision};
    if (collision.type == CollisionType::compound) {
      read_points.require(body, "a compound", {"partes"});
      collision.parts = read_parts(body["partes"], read_points, model_box);
    } else if (body["partes"].exists()) {
      read.fault(body["partes"], "partes is only for the tipo compuesta", "remove it, or change the tipo");
    }
    if (collision.type == CollisionType::hull) {
      read_points.require(body, "a hull", {"puntos"});
      collision.points = read_hull(body["puntos"], read_points, model_box);
    } else if (body["puntos"].exists()) {
      problems.warning(Code::malformed_collision, document.place_of(body["puntos"]),
                       "puntos has no effect unless tipo is envolvente", "remove it, or change the tipo");
    }
  });
  return collision;
}

std::string write_collision(const Collision& collision) {
  std::string text = fmt::format(R"({{ "colision": {{ "tipo": "{}")", name_of(collision.type));
  if (collision.type == CollisionType::hull) text += ", " + points_member(collision.points);
  if (collision.type == CollisionType::compound) {
    text += R"(, "partes": [)";
    for (const char* separator = "{ "; const std::vector<vec3>& part : collision.parts) {
      text += std::exchange(separator, ", { ") + points_member(part) + " }";
    }
    text += ']';
  }
  return text + " } }\n";
}

}  // namespace gg::game
