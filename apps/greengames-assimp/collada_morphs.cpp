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

const Element& input_source(const Xml& xml, const Element& holder, std::string_view semantic) {
  for (const Element* input : holder.all("input")) {
    if (input->attribute("semantic") == semantic) return xml.find(input->attribute("source"));
  }
  return xml.find("");
}

const Element& position_array(const Xml& xml, const Element& geometry) {
  return input_source(xml, geometry.first("vertices"), "POSITION").first("float_array");
}

std::vector<vec3> points_in(const Element& array) {
  const std::vector<float> numbers = array.numbers();
  std::vector<vec3> points(numbers.size() / 3);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return points;
}

/// A target with another number of points moves nothing.
MorphedGeometry read_morph(const Xml& xml, const Element& morph, const Element& base) {
  MorphedGeometry geometry{points_in(position_array(xml, base))};
  const Element& names = input_source(xml, morph, "MORPH_TARGET");
  const std::vector<float> weights = input_source(xml, morph, "MORPH_WEIGHT").first("float_array").numbers();
  const bool relative = morph.attribute("method") == "RELATIVE";
  for (const std::string_view id :
       names.first(names.first("IDREF_array").name.empty() ? "Name_array" : "IDREF_array").words()) {
    const Element& target = xml.find(id);
    const std::size_t index = geometry.targets.size();
    geometry.targets.push_back({as_utf8(unescaped(target.attribute("name").empty() ? id : target.attribute("name"))),
                                index < weights.size() ? weights[index] : 0});
    std::vector<vec3>& offsets = geometry.offsets.emplace_back(points_in(position_array(xml, target)));
    if (offsets.size() != geometry.points.size()) offsets.clear();
    for (std::size_t i = 0; !relative && i < offsets.size(); ++i) offsets[i] -= geometry.points[i];
  }
  return geometry;
}

/// From the id of a source of weights, or of its array, to its geometry.
using WeightSources = std::map<std::string_view, int>;

/// The channels below `holder` that aim at a weight, as "id(2)". Assimp crashes on some, so it is not shown them.
void take_curves(Xml& xml, const Element& holder, const WeightSources& sources, const Morphs& morphs,
                 WeightClip& clip) {
  for (const Element* channel : holder.all("channel")) {
    const std::string_view aim = channel->attribute("target");
    const std::size_t bracket = aim.rfind('(');
    const auto source = sources.find(aim.substr(0, bracket));
    if (bracket == std::string_view::npos || source == sources.end()) continue;
    xml.replace(aim, "-/-");
    const Element& sampler = xml.find(channel->attribute("source"));
    const auto kinds = input_source(xml, sampler, "INTERPOLATION").first("Name_array").words();
    WeightCurve curve{source->second, 0, !kinds.empty() && kinds.front() == "STEP",
                      input_source(xml, sampler, "INPUT").first("float_array").numbers(),
                      input_source(xml, sampler, "OUTPUT").first("float_array").numbers()};
    std::from_chars(aim.data() + bracket + 1, aim.data() + aim.size(), curve.target);
    if (curve.target < morphs.geometries[curve.geometry].targets.size() && !curve.times.empty() &&
        curve.times.size() == curve.weights.size() && std::ranges::is_sorted(curve.times)) {
      clip.curves.push_back(std::move(curve));
    }
  }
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
  std::set<const Element*> bases;
  std::map<std::string, std::string_view, std::less<>> base_of;  // By the address of a morph's controller.
  for (const Element* controller : xml.root().all("controller")) {
    const Element& morph = controller->first("morph");
    if (morph.name.empty()) continue;
    xml.replace(controller->whole, "");
    base_of["#" + std::string(controller->attribute("id"))] = morph.attribute("source");
    const Element& base = xml.find(morph.attribute("source"));
    if (!bases.insert(&base).second) continue;
    MorphedGeometry geometry = read_morph(xml, morph, base);
    if (geometry.targets.empty() || geometry.points.size() > most_morphed_points) continue;
    const int index = static_cast<int>(morphs.geometries.size());
    std::string numbered;
    for (std::size_t point = 0; point < geometry.points.size(); ++point)
      numbered += std::to_string(point) + ' ' + std::to_string(index) + " -2e36 ";
    xml.replace(position_array(xml, base).content, std::move(numbered));
    const Element& weights = input_source(xml, morph, "MORPH_WEIGHT");
    sources[weights.attribute("id")] = sources[weights.first("float_array").attribute("id")] = index;
    morphs.geometries.push_back(std::move(geometry));
  }
  for (const auto& [user, key] : {std::pair("skin", "source"), std::pair("instance_controller", "url")}) {
    for (const Element* element : xml.root().all(user)) {
      if (const auto base = base_of.find(element->attribute(key)); base != base_of.end())
        xml.replace(element->attribute(key), std::string(base->second));
    }
  }
  for (const Element* declared : xml.root().all("animation_clip")) {
    WeightClip& clip = morphs.clips.emplace_back(
        as_utf8(unescaped(declared->attribute(declared->attribute("name").empty() ? "id" : "name"))));
    for (const Element* instance : declared->all("instance_animation"))
      take_curves(xml, xml.find(instance->attribute("url")), sources, morphs, clip);
  }
  WeightClip timeline;
  take_curves(xml, xml.root(), sources, morphs, timeline);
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
