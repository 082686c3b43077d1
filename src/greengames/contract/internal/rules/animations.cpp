#include <set>

#include "greengames/contract/internal/rules/inspection.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/gltf/spellings.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::contract {
namespace {

constexpr Rule long_clip{Code::bad_clips, "shorten the clip, or leave it out", Remedy::clips};
constexpr Rule bad_clip_name{Code::bad_clip_name, "{}, which gives each clip a valid, unique name"};
constexpr Rule morph_channel{Code::forbidden_feature, "{}, which drops such channels"};

constexpr std::array<std::string_view, 5> paths{"translation", "rotation", "scale", "weights", "pointer"};
constexpr std::size_t rotation_path = 1;
constexpr std::size_t weights_path = 3;
constexpr std::size_t pointer_path = 4;
constexpr std::size_t cubic_interpolation = 2;

struct Sampler {
  const Accessor* times = nullptr;
  Accessor* values = nullptr;
  bool cubic = false;
};

Sampler read_sampler(Object& object, Inspection& inspection) {
  const std::size_t accessors = inspection.accessors.size();
  const Where input = object.where.at("input");
  const Sampler sampler{
      inspection.use_accessor(object.index("input", accessors, Need::required), Use::key_times, input),
      inspection.use_accessor(object.index("output", accessors, Need::required), Use::key_values,
                              object.where.at("output")),
      object.word("interpolation", gltf::interpolation_names) == cubic_interpolation};
  if (sampler.times == nullptr) return sampler;
  inspection.expect(*sampler.times, Element::scalar, formats::f32, input);
  if (!sampler.times->has_bounds) object.fault("input", "its accessor needs min and max");
  if (sampler.cubic && sampler.times->count == 1U) object.fault("input", "a cubic spline needs at least 2 keys");
  return sampler;
}

/// What a channel changes.
struct Target {
  std::optional<std::size_t> path;  ///< Among `paths`.
  std::optional<std::size_t> node;
  std::optional<std::string_view> pointer;
};

Target read_channel_target(Object& object, Inspection& inspection) {
  const std::size_t known = inspection.declares(extension::pointer) ? paths.size() : pointer_path;
  Target target{object.word("path", std::span(paths).first(known), Need::required),
                object.index("node", inspection.nodes.size())};
  object.extension(extension::pointer, [&](Object& data) {
    target.pointer = data.string("pointer", Need::required);
    if (target.pointer && !target.pointer->starts_with('/')) data.fault("pointer", "is not a JSON pointer");
    if (object.has("node") || target.path != pointer_path)
      object.fault("", "with a pointer, it must have the path \"pointer\" and no node");
  });
  if (target.path == pointer_path) target.path.reset();
  if (!target.node || !target.path) return target;
  const NodeFacts node = inspection.nodes[*target.node];
  if (target.path != weights_path && node.has_matrix)
    object.fault("node", "node {} has a matrix, so it cannot be animated", *target.node);
  if (target.path == weights_path && node.morph_targets == 0 && inspection.allows_morphs())
    object.fault("node", "node {} has no morph targets to animate", *target.node);
  return target;
}

void check_values_fit(const Sampler& sampler, const Target& target, Object& channel, Inspection& inspection) {
  using namespace formats;
  const std::optional<std::size_t> path = target.path;
  if (sampler.values == nullptr) return;
  const Where where = channel.where.at("sampler");
  if (path == rotation_path) {
    if (inspection.expect(*sampler.values, Element::vec4, f32 | signed_unit | unsigned_unit, where)) {
      (sampler.cubic ? sampler.values->demands.cubic_rotations : sampler.values->demands.rotations) = true;
    }
  } else if (path == weights_path) {
    inspection.expect(*sampler.values, Element::scalar, f32 | signed_unit | unsigned_unit, where);
  } else if (path) {
    inspection.expect(*sampler.values, Element::vec3, f32, where);
  }
  if (!path || sampler.times == nullptr || !sampler.times->count || !sampler.values->count) return;
  const std::uint64_t width = path != weights_path ? 1 : target.node ? inspection.nodes[*target.node].morph_targets : 0;
  const std::uint64_t wanted = *sampler.times->count * (sampler.cubic ? 3 : 1) * width;
  if (width > 0 && *sampler.values->count != wanted) {
    channel.fault("sampler", "has {} values; its {} keys need {}", *sampler.values->count, *sampler.times->count,
                  wanted);
  }
}

/// Gives the length that its samplers declare, in seconds.
double read_animation(Object& animation, Inspection& inspection) {
  std::vector<Sampler> samplers(animation.length("samplers"));
  double seconds = 0;
  animation.children("samplers", Need::required, [&](Object& object, std::size_t index) {
    const Accessor* times = (samplers[index] = read_sampler(object, inspection)).times;
    if (times != nullptr && times->max.exists()) seconds = std::max(seconds, *(*times->max.items().begin()).number());
  });

  std::vector<std::pair<std::size_t, std::size_t>> targets;
  std::set<std::string_view> pointers;
  animation.children("channels", Need::required, [&](Object& channel, std::size_t) {
    Target target;
    channel.child("target", Need::required, [&](Object& object) { target = read_channel_target(object, inspection); });
    if (target.node && target.path) targets.emplace_back(*target.node, *target.path);
    if (target.pointer && !pointers.insert(*target.pointer).second)
      channel.fault("target", "another channel animates {} too", *target.pointer);
    const std::optional<std::size_t> sampler = channel.index("sampler", samplers.size(), Need::required);
    if (target.path == weights_path && !inspection.allows_morphs()) {
      inspection.findings.add(morph_channel, channel.where, "animates morph targets, which are not allowed");
    } else if (sampler) {
      check_values_fit(samplers[*sampler], target, channel, inspection);
    }
  });
  std::ranges::sort(targets);
  if (const auto twice = std::ranges::adjacent_find(targets); twice != targets.end()) {
    animation.fault("channels", "two of them animate the {} of node {}", paths[twice->second], twice->first);
  }
  return seconds;
}

void check_name(std::string_view name, std::set<std::string_view>& names, const Where& where, Findings& findings) {
  if (name.empty()) {
    findings.add(bad_clip_name, where, "the clip has no name");
  } else if (!is_valid_id(name)) {
    findings.add(bad_clip_name, where,
                 "the clip is named \"{}\"; a name is 1 to {} lower-case letters, digits and hyphens", name,
                 limits::id_length);
  } else if (!names.insert(name).second) {
    findings.add(bad_clip_name, where, "another clip is already named \"{}\"", name);
  }
}

}  // namespace

void check_animations(Object& root, Inspection& inspection) {
  Findings& findings = inspection.findings;
  std::set<std::string_view> names;
  check_each(root, "animations", inspection.stats.clips, [&](Object& object, std::size_t index) {
    const std::string_view name = object.take("name").string().value_or("");
    if (inspection.profile.clip_ids) check_name(name, names, object.where, findings);
    const double seconds = read_animation(object, inspection);
    if (seconds > static_cast<double>(inspection.profile[Limit::clip_seconds])) {
      findings.add(long_clip, object.where, "the clip \"{}\" lasts {} seconds; the limit is {}", name, seconds,
                   inspection.profile[Limit::clip_seconds]);
    }
    inspection.stats.clips[index] = {std::string(name), static_cast<float>(seconds)};
  });
}

}  // namespace gg::contract
