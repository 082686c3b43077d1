#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "collada.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/weld.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {
namespace {

/// A stand-in's Z is under this, as no true position's is. Its X numbers the point, and its Y the geometry.
constexpr float stand_in_depth = -1e36F;
/// Floats count exactly up to here.
constexpr std::size_t most_morphed_points = 1 << 24;

Element input_source(const Xml& xml, Element holder, std::string_view semantic) {
  for (const Element input : all_in(holder, "input")) {
    if (attribute_of(input, "semantic") == semantic) return xml.find(attribute_of(input, "source"));
  }
  return xml.find("");
}

Element position_array(const Xml& xml, Element geometry) {
  return input_source(xml, first_in(geometry, "vertices"), "POSITION").child("float_array");
}

std::vector<vec3> points_in(Element array) {
  const std::vector<float> numbers = numbers_in(array);
  std::vector<vec3> points(numbers.size() / 3);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return points;
}

/// A target with another number of points moves nothing.
MorphedGeometry read_morph(const Xml& xml, Element morph, Element base) {
  MorphedGeometry geometry{points_in(position_array(xml, base))};
  const Element names = input_source(xml, morph, "MORPH_TARGET");
  const std::vector<float> weights = numbers_in(first_in(input_source(xml, morph, "MORPH_WEIGHT"), "float_array"));
  const bool relative = attribute_of(morph, "method") == "RELATIVE";
  const Element references = names.child("IDREF_array");
  for (const std::string_view id : words_in(references.empty() ? names.child("Name_array") : references)) {
    const Element target = xml.find(id);
    const std::size_t index = geometry.targets.size();
    geometry.targets.push_back(
        {target.empty() ? as_utf8(id) : title_of(target), index < weights.size() ? weights[index] : 0});
    std::vector<vec3>& offsets = geometry.offsets.emplace_back(points_in(position_array(xml, target)));
    if (offsets.size() != geometry.points.size()) offsets.clear();
    for (std::size_t i = 0; !relative && i < offsets.size(); ++i) offsets[i] -= geometry.points[i];
  }
  return geometry;
}

/// From the id of a source of weights, or of its array, to its geometry.
using WeightSources = std::map<std::string_view, int>;

/// Gives the channels below `holder` that aim at a weight, as "id(2)", whose curves are added to `clip`.
std::vector<Element> read_curves(const Xml& xml, Element holder, const WeightSources& sources, const Morphs& morphs,
                                 WeightClip& clip) {
  std::vector<Element> aimed;
  for (const Element channel : all_in(holder, "channel")) {
    const std::string_view aim = attribute_of(channel, "target");
    const std::size_t bracket = aim.rfind('(');
    const auto source = sources.find(aim.substr(0, bracket));
    if (bracket == std::string_view::npos || source == sources.end()) continue;
    aimed.push_back(channel);
    const Element sampler = xml.find(attribute_of(channel, "source"));
    const auto kinds = words_in(first_in(input_source(xml, sampler, "INTERPOLATION"), "Name_array"));
    WeightCurve curve{source->second, 0, !kinds.empty() && kinds.front() == "STEP",
                      numbers_in(first_in(input_source(xml, sampler, "INPUT"), "float_array")),
                      numbers_in(first_in(input_source(xml, sampler, "OUTPUT"), "float_array"))};
    std::from_chars(aim.data() + bracket + 1, aim.data() + aim.size(), curve.target);
    if (curve.target < morphs.geometries[curve.geometry].targets.size() && !curve.times.empty() &&
        curve.times.size() == curve.weights.size() && std::ranges::is_sorted(curve.times)) {
      clip.curves.push_back(std::move(curve));
    }
  }
  return aimed;
}

float weight_at(const WeightCurve& curve, float time) {
  const std::size_t next = std::ranges::upper_bound(curve.times, time) - curve.times.begin();
  if (next == 0 || next == curve.times.size() || curve.stepped)
    return curve.weights[std::max<std::size_t>(next, 1) - 1];
  const float share = (time - curve.times[next - 1]) / (curve.times[next] - curve.times[next - 1]);
  return glm::mix(curve.weights[next - 1], curve.weights[next], share);
}

/// For each vertex, the mean normal of the faces that share its position and its normal, once `offsets` have moved
/// them.
std::vector<vec3> face_means(const Primitive& primitive, std::span<const std::uint32_t> shared,
                             std::span<const vec3> offsets) {
  std::vector<vec3> sums(primitive.positions.size(), vec3(0));
  for (std::size_t at = 0; at < shared.size(); at += 3) {
    const auto point = [&](int k) {
      const std::uint32_t vertex = primitive.indices[at + k];
      return primitive.positions[vertex] + (offsets.empty() ? vec3(0) : offsets[vertex]);
    };
    for (int k = 0; k < 3; ++k) sums[shared[at + k]] += glm::cross(point(1) - point(0), point(2) - point(0));
  }
  std::vector<vec3> means(sums.size(), vec3(0));
  for (std::size_t at = 0; at < shared.size(); ++at)
    means[primitive.indices[at]] = normalize_or(sums[shared[at]], vec3(0));
  return means;
}

}  // namespace

Morphs take_morphs(Xml& xml) {
  Morphs morphs;
  WeightSources sources;
  std::set<Element> bases;
  std::vector<std::pair<Element, std::string>> stand_ins;        // Put in last, since a base may be another's target.
  std::map<std::string, std::string_view, std::less<>> base_of;  // By the address of a morph's controller.
  for (Element controller : all_in(xml.root(), "controller")) {
    const Element morph = first_in(controller, "morph");
    if (morph.empty()) continue;
    controller.set_name("taken");  // Assimp passes over what it does not know.
    base_of["#" + std::string(attribute_of(controller, "id"))] = attribute_of(morph, "source");
    const Element base = xml.find(attribute_of(morph, "source"));
    if (!bases.insert(base).second) continue;
    MorphedGeometry geometry = read_morph(xml, morph, base);
    if (geometry.targets.empty() || geometry.points.size() > most_morphed_points) continue;
    const int index = static_cast<int>(morphs.geometries.size());
    std::string numbered;
    for (std::size_t point = 0; point < geometry.points.size(); ++point)
      numbered += std::to_string(point) + ' ' + std::to_string(index) + " -2e36 ";
    stand_ins.emplace_back(position_array(xml, base), std::move(numbered));
    const Element weights = input_source(xml, morph, "MORPH_WEIGHT");
    sources[attribute_of(weights, "id")] = sources[attribute_of(weights.child("float_array"), "id")] = index;
    morphs.geometries.push_back(std::move(geometry));
  }
  for (const auto& [array, numbered] : stand_ins) array.text() = numbered.c_str();
  for (const auto& [user, key] : {std::pair("skin", "source"), std::pair("instance_controller", "url")}) {
    for (const Element element : all_in(xml.root(), user)) {
      if (const auto base = base_of.find(attribute_of(element, key)); base != base_of.end())
        element.attribute(key) = std::string(base->second).c_str();
    }
  }
  for (const Element declared : all_in(xml.root(), "animation_clip")) {
    WeightClip& clip = morphs.clips.emplace_back(title_of(declared));
    for (const Element instance : all_in(declared, "instance_animation"))
      read_curves(xml, xml.find(attribute_of(instance, "url")), sources, morphs, clip);
  }
  WeightClip timeline;
  // Assimp crashes on some of these channels, so they are aimed at nothing.
  for (const Element channel : read_curves(xml, xml.root(), sources, morphs, timeline))
    channel.attribute("target") = "-/-";
  if (morphs.clips.empty()) morphs.clips.push_back(std::move(timeline));
  return morphs;
}

void restore_positions(const aiScene& scene, Morphs& morphs) {
  morphs.parts.assign(scene.mNumMeshes, {});
  for (unsigned index = 0; index < scene.mNumMeshes && !morphs.geometries.empty(); ++index) {
    const std::span vertices(scene.mMeshes[index]->mVertices, scene.mMeshes[index]->mNumVertices);
    if (vertices.empty() || !(vertices[0].z < stand_in_depth)) continue;
    const auto number = [](float value) {
      return static_cast<std::uint32_t>(value > 0 ? std::min<float>(value, most_morphed_points) : 0);
    };
    MorphedPart& part = morphs.parts[index];
    part.geometry = static_cast<int>(number(vertices[0].y));
    for (aiVector3D& vertex : vertices) {
      const vec3 point = morphs.geometries.at(part.geometry).points.at(part.points.emplace_back(number(vertex.x)));
      vertex = {point.x, point.y, point.z};
    }
  }
}

// A target's own normals are numbered apart from the base's, so each normal turns as its faces do instead.
std::vector<Morph> morphs_of(const Primitive& primitive, const MorphedPart& part, const Morphs& morphs) {
  Primitive bare{.positions = primitive.positions, .normals = primitive.normals};
  if (!primitive.normals.empty()) bare.indices = primitive.indices;
  share_equal_vertices(bare);
  const std::vector<vec3> at_rest = face_means(primitive, bare.indices, {});
  std::vector<Morph> made;
  for (const std::vector<vec3>& offsets : morphs.geometries[part.geometry].offsets) {
    Morph& morph = made.emplace_back();
    if (offsets.empty()) continue;
    for (const std::uint32_t point : part.points) morph.positions.push_back(offsets[point]);
    if (primitive.normals.empty()) continue;
    morph.normals = face_means(primitive, bare.indices, morph.positions);
    for (std::size_t v = 0; v < at_rest.size(); ++v)
      morph.normals[v] -= morph.normals[v] == vec3(0) ? vec3(0) : at_rest[v];
  }
  return made;
}

MorphTrack track_of(const WeightClip& clip, int geometry, const Morphs& morphs) {
  const std::vector<MorphTarget>& targets = morphs.geometries[geometry].targets;
  std::vector<const WeightCurve*> curves(targets.size());
  std::set<float> times;
  MorphTrack track{.interpolation = Interpolation::step};
  for (const WeightCurve& curve : clip.curves) {
    if (curve.geometry != geometry) continue;
    curves[curve.target] = &curve;
    times.insert_range(curve.times);
    if (!curve.stepped) track.interpolation = Interpolation::linear;
  }
  for (const WeightCurve* curve : curves) {
    if (curve == nullptr || !curve->stepped || track.interpolation == Interpolation::step) continue;
    for (const float time : std::span(curve->times).subspan(1))
      times.insert(std::nextafter(time, 0.F));  // To jump from.
  }
  track.times.assign_range(times);
  for (const float time : times) {
    for (std::size_t i = 0; i < targets.size(); ++i)
      track.weights.push_back(curves[i] == nullptr ? targets[i].weight : weight_at(*curves[i], time));
  }
  return track;
}

}  // namespace gg::assimp
