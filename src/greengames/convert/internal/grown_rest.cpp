#include <algorithm>

#include "greengames/convert/internal/namer.hpp"
#include "greengames/convert/internal/steps.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::convert {
namespace {

/// Artists hide a thing with a scale of zero, or with one this much under its real size.
constexpr float hidden_scale = 0.011F;

bool is_hidden(vec3 scale, vec3 grown) {
  return glm::any(glm::lessThan(glm::abs(scale), hidden_scale * glm::abs(grown)));
}

/// The area of the boxes that the nodes carry, which grows as the drawn surface does.
double fullness(std::span<const Box> boxes, std::span<const mat4> world) {
  double area = 0;
  for (std::size_t node = 0; node < boxes.size(); ++node) {
    const glm::dvec3 size = boxes[node].size();
    const glm::dmat3 axes{mat3(world[node])};
    for (int axis = 0; axis < 3; ++axis) {
      const int next = (axis + 1) % 3;
      area += glm::length(glm::cross(axes[axis] * size[axis], axes[next] * size[next]));
    }
  }
  return area;
}

/// An even choice of the times at which a clip keys a scale, if it grows some hidden node.
std::vector<float> growing_times(const Model& model, const Clip& clip) {
  constexpr std::size_t most_times = 256;
  std::vector<float> times;
  bool grows = false;
  for (const Track& track : clip.tracks) {
    if (track.property != Property::scale) continue;
    const vec3 rest = model.nodes[track.node].local.scale;
    grows |= std::ranges::any_of(track.values, [&](vec4 scale) { return is_hidden(rest, scale); });
  }
  for (const Track& track : clip.tracks) {
    if (grows && track.property == Property::scale) times.append_range(track.times);
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  if (times.size() <= most_times) return times;
  std::vector<float> chosen(most_times);
  for (std::size_t i = 0; i < most_times; ++i) chosen[i] = times[i * (times.size() - 1) / (most_times - 1)];
  return chosen;
}

/// Clips that left a property at the old rest now need a key for it. None gets one that hides the model.
void keep_old_rest(const Model& model, std::span<const Transform> pose, Clip& clip) {
  std::vector<std::array<bool, all_properties.size()>> keyed(pose.size());
  for (const Track& track : clip.tracks) keyed[track.node][static_cast<std::size_t>(track.property)] = true;
  for (int node = 0; node < std::ssize(pose); ++node) {
    const Transform& old = model.nodes[node].local;
    for (const Property property : all_properties) {
      const vec4 value = get_property(old, property);
      if (keyed[node][static_cast<std::size_t>(property)] || value == get_property(pose[node], property)) continue;
      if (property == Property::scale && is_hidden(old.scale, pose[node].scale)) continue;
      clip.tracks.push_back({node, property, Interpolation::linear, {clip.seconds}, {value}});
    }
  }
}

}  // namespace

std::optional<GrewRest> grow_rest_pose(Model& model) {
  std::vector<Box> boxes;
  const Clip* fullest = nullptr;
  float seconds = 0;
  double most = 0;
  for (const Clip& clip : model.clips) {
    for (const float time : growing_times(model, clip)) {
      if (boxes.empty()) boxes = carried_boxes(model);
      const double area = fullness(boxes, world_pose(model, &clip, time));
      if (area > most * (1 + 1e-5)) most = area, fullest = &clip, seconds = time;
    }
  }
  if (fullest == nullptr || fullness(boxes, world_pose(model)) > most * hidden_scale * hidden_scale)
    return std::nullopt;
  const std::vector<Transform> pose = local_pose(model, fullest, seconds);
  for (Clip& clip : model.clips) keep_old_rest(model, pose, clip);
  for (std::size_t node = 0; node < pose.size(); ++node) model.nodes[node].local = pose[node];
  return GrewRest{title_of(fullest->name), seconds};
}

}  // namespace gg::convert
