#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "greengames/fbx/internal/motion/motion.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

constexpr std::array<std::string_view, 3> component_names{"d|X", "d|Y", "d|Z"};

Layer read_layer(const ObjectGraph& document, int object) {
  const Properties properties = document.properties(object);
  const std::int64_t mode = properties.integer("BlendMode", 0);
  const double percent = properties.number("Weight", 100);
  const int weight = document.input(object, Kind::curve_node, "Weight");
  const int curve = weight == none ? none : document.source(weight, Kind::curve);
  return {.blend = mode == 0   ? Layer::Blend::add
                   : mode == 1 ? Layer::Blend::replace
                               : Layer::Blend::mix,
          .whole_rotations = properties.integer("RotationAccumulationMode", 0) == 0,
          .multiplies_scale = properties.integer("ScaleAccumulationMode", 0) == 0,
          .percent = curve == none ? Curve(percent) : Curve(document, curve, percent)};
}

/// Where any layer is solo, only those and the base play.
std::vector<int> playing_layers(const ObjectGraph& document, int stack) {
  const std::vector<int> layers = document.sources(stack, Kind::layer);
  check_limit(layers.size(), most_layers, "animation layers in a take");
  const auto is_solo = [&](int layer) { return document.properties(layer).flag("Solo", false); };
  const bool any_solo = std::ranges::any_of(layers, is_solo);
  std::vector<int> playing;
  for (const int layer : layers) {
    const bool heard = !any_solo || is_solo(layer) || layer == layers.front();
    if (heard && !document.properties(layer).flag("Mute", false)) playing.push_back(layer);
  }
  return playing;
}

/// In ticks: the range that the stack states, or else the one in the older `Takes` section, or else that of its keys.
Span find_span(const ObjectGraph& document, int stack, const Take& take) {
  const Properties properties = document.properties(stack);
  Span span{properties.number("LocalStart", 0), properties.number("LocalStop", 0)};
  if (span.start < span.end || (span.start == span.end && span.start != 0)) return span;
  for (const Record& listed : document.file().root()["Takes"]) {
    document.spend(1);
    if (listed.name() != "Take" || listed.value().text() != take.name) continue;
    Values range = listed["LocalTime"].values();
    span = {range.next().number(), range.next().number()};
    if (span.start < span.end) return span;
  }
  span = {std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
  std::vector<int> curves;
  for (const Drive& drive : take.drives) curves.append_range(document.sources(drive.object, Kind::curve));
  for (const DialDrive& drive : take.dials) curves.push_back(drive.curve);
  for (const int curve : curves) {
    for (const double ticks : read_array<double>(document.record(curve)["KeyTime"])) {
      span = {std::min(span.start, ticks), std::max(span.end, ticks)};
    }
  }
  return span.start <= span.end ? span : Span();
}

dvec3 blend(const Layer& layer, double weight, Channel channel, RotationOrder order, dvec3 below, dvec3 value) {
  if (layer.blend == Layer::Blend::replace) below = neutral(channel);
  const bool adds = layer.blend == Layer::Blend::add;
  if (channel == Channel::rotation && layer.whole_rotations) {
    const dquat under = from_euler(below, order), over = from_euler(value, order);
    return to_euler(turn_towards(under, adds ? under * over : over, weight), order);
  }
  if (channel == Channel::scaling && layer.multiplies_scale) {
    const auto power = [](dvec3 base, double exponent) {
      const auto of = [&](int axis) { return libm::pow(std::abs(base[axis]), exponent); };
      return exponent == 0 ? dvec3(1) : glm::sign(base) * dvec3(of(0), of(1), of(2));
    };
    return adds ? below * power(value, weight) : power(below, 1 - weight) * power(value, weight);
  }
  return adds ? below + value * weight : glm::mix(below, value, weight);
}

/// Each wanted dial that has a curve, by its curve node.
std::multimap<int, DialDrive> find_dials(const ObjectGraph& document, const NodeTree& scene, WantedDials wanted) {
  std::multimap<int, DialDrive> dials;
  const auto add = [&](int target, std::string_view property, const auto& counts) {
    for (const Link& link : document.links(target)) {
      if (link.property != property || document.kind(link.source) != Kind::curve_node) continue;
      const int curve = document.source(link.source, Kind::curve);
      if (curve != none && counts(curve)) dials.emplace(link.source, DialDrive{target, 0, curve});
    }
  };
  for (const SceneNode& node : scene.nodes()) {
    if (!wanted.visibility || document.subclass(node.object) == "LimbNode") continue;
    // Baking gives every node keys that say what it is at rest.
    add(node.object, "Visibility", [&](int object) {
      const Curve curve(document, object, node.sight.visible ? 1 : 0);
      return curve.varies() || (curve.at(0) > 0) != node.sight.visible;
    });
  }
  for (const int channel : wanted.blend_shapes ? document.all(Kind::deformer) : std::vector<int>()) {
    add(channel, "DeformPercent", [](int) { return true; });
  }
  return dials;
}

}  // namespace

std::span<const DialDrive> Take::dials_of(int target) const {
  return std::ranges::equal_range(dials, target, {}, &DialDrive::target);
}

std::span<const Drive> Take::drives_of(int node) const {
  return std::ranges::equal_range(drives, node, {}, &Drive::node);
}

std::vector<Take> read_takes(const ObjectGraph& document, const NodeTree& scene, WantedDials wanted) {
  std::vector<Drive> targets;  // Every channel that a curve node drives, by that curve node.
  for (int node = 0; node < std::ssize(scene.nodes()); ++node) {
    for (const Link& link : document.links(scene.nodes()[node].object)) {
      if (document.kind(link.source) != Kind::curve_node) continue;
      if (const auto channel = channel_called(link.property)) targets.push_back({node, 0, *channel, link.source});
    }
  }
  std::ranges::stable_sort(targets, {}, &Drive::object);
  const std::multimap<int, DialDrive> dials = find_dials(document, scene, wanted);

  std::vector<Take> takes;
  for (const int stack : document.all(Kind::stack)) {
    Take take{.name = document.name(stack)};
    for (const int layer : playing_layers(document, stack)) {
      for (const int curve_node : document.sources(layer, Kind::curve_node)) {
        const auto driven = std::ranges::equal_range(targets, curve_node, {}, &Drive::object);
        document.spend(4 * driven.size());
        for (const Drive& drive : driven) {
          take.drives.push_back({drive.node, static_cast<int>(take.layers.size()), drive.channel, curve_node});
        }
        for (auto [dial, end] = dials.equal_range(curve_node); dial != end; ++dial) {
          document.spend(4);
          take.dials.push_back({dial->second.target, static_cast<int>(take.layers.size()), dial->second.curve});
        }
      }
      take.layers.push_back(read_layer(document, layer));
    }
    const auto has_keys = [&](const Drive& drive) { return document.source(drive.object, Kind::curve) != none; };
    if (std::ranges::none_of(take.drives, has_keys) && take.dials.empty()) continue;
    std::ranges::stable_sort(take.dials, {}, &DialDrive::target);
    std::ranges::stable_sort(take.drives, {}, &Drive::node);
    const Span ticks = find_span(document, stack, take);
    take.span = {ticks.start / document.ticks_per_second(), ticks.end / document.ticks_per_second()};
    const double seconds = take.span.end - take.span.start;
    check_limit(static_cast<std::uint64_t>(seconds < 1e15 ? seconds : 1e15), most_take_seconds, "seconds in a take");
    takes.push_back(std::move(take));
  }
  return takes;
}

Motion::Motion(const ObjectGraph& document, const NodeTree& scene, const Take& take, int node, bool scaling_only)
    : node_(node), rest_(&scene.nodes()[node].placement) {
  std::array<bool, channel_count> driven{};
  for (const Drive& drive : take.drives_of(node)) {
    if (scaling_only && drive.channel != Channel::scaling) continue;
    const bool is_lowest = !std::exchange(driven[static_cast<std::size_t>(drive.channel)], true);
    Input& input = inputs_.emplace_back(Input{drive.channel, &take.layers[drive.layer], drive.layer == 0, is_lowest});
    // A component without a curve has the curve node's own value.
    const Properties values = document.properties(drive.object);
    for (int axis = 0; axis < 3; ++axis) {
      const double still = values.number(component_names[axis], (*rest_)[drive.channel][axis]);
      const int curve = document.input(drive.object, Kind::curve, component_names[axis]);
      input.curves[axis] = curve == none ? Curve(still) : Curve(document, curve, still);
    }
  }
}

Placement Motion::at(double seconds) const {
  Placement placement = *rest_;
  for (const Input& input : inputs_) {
    const dvec3 value(input.curves[0].at(seconds), input.curves[1].at(seconds), input.curves[2].at(seconds));
    dvec3& result = placement[input.channel];
    if (input.is_base) {
      result = value;
    } else {
      const double weight = input.layer->weight_at(seconds);
      const dvec3 below = input.is_lowest ? neutral(input.channel) : result;
      result = blend(*input.layer, weight, input.channel, placement.order, below, value);
    }
  }
  return placement;
}

void Motion::add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const {
  for (const Input& input : inputs_) {
    for (const Curve& curve : input.curves) curve.add_breaks(document, span, times);
    if (!input.is_base) input.layer->percent.add_breaks(document, span, times);
  }
}

}  // namespace gg::fbx
