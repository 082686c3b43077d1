#include "sample.hpp"

#include <fmt/format.h>

#include <set>

#include "greengames/gltf/container.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/text/json.hpp"

namespace gg::test {
namespace {

constexpr std::string_view rich_json = R"({
"asset": {"version": "2.0", "minVersion": "2.0", "generator": "test", "copyright": "none"},
"extensionsUsed": ["KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_mesh_quantization", "EXT_texture_webp"],
"extensionsRequired": ["KHR_mesh_quantization"],
"scene": 0,
"scenes": [{"name": "all", "nodes": [0, 2, 3]}],
"nodes": [
  {"name": "hip", "children": [1], "translation": [0, 1, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
  {"name": "knee", "rotation": [0, 0.6, 0, 0.8]},
  {"name": "body", "mesh": 0, "skin": 0},
  {"name": "prop", "mesh": 1, "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0.5, 0, 0, 1]}],
"skins": [{"name": "rig", "joints": [0, 1], "skeleton": 0, "inverseBindMatrices": 8}],
"meshes": [
  {"name": "quad", "primitives": [{"mode": 4, "indices": 7, "material": 0, "attributes":
    {"POSITION": 0, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3, "COLOR_0": 4, "JOINTS_0": 5, "WEIGHTS_0": 6}}]},
  {"primitives": [{"material": 1, "attributes": {"POSITION": 13, "NORMAL": 14, "TEXCOORD_0": 15, "_HEAT": 15}}]}],
"animations": [
  {"name": "walk", "samplers": [{"input": 9, "output": 10, "interpolation": "LINEAR"}, {"input": 9, "output": 11}],
   "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}},
                {"sampler": 1, "target": {"node": 0, "path": "translation"}}]},
  {"name": "turn", "samplers": [{"input": 9, "output": 12, "interpolation": "CUBICSPLINE"}],
   "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
"materials": [
  {"name": "skin", "alphaMode": "MASK", "alphaCutoff": 0.4, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
   "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "metallicFactor": 0, "roughnessFactor": 0.5,
     "baseColorTexture": {"index": 0, "texCoord": 0}, "metallicRoughnessTexture": {"index": 1}},
   "normalTexture": {"index": 0, "scale": 1}, "occlusionTexture": {"index": 1, "strength": 1},
   "emissiveTexture": {"index": 2}, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}},
  {"extensions": {"KHR_materials_unlit": {}}}],
"textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 0, "extensions": {"EXT_texture_webp": {"source": 2}}}],
"samplers": [{"magFilter": 9729, "minFilter": 9987, "wrapS": 10497, "wrapT": 33071}],
"images": [{"bufferView": 14, "mimeType": "image/png"}, {"bufferView": 15, "mimeType": "image/jpeg"},
           {"bufferView": 16, "mimeType": "image/webp"}],
"accessors": [
  {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0.1, 0]},
  {"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC3", "normalized": false},
  {"bufferView": 2, "componentType": 5126, "count": 4, "type": "VEC4"},
  {"bufferView": 3, "componentType": 5126, "count": 4, "type": "VEC2"},
  {"bufferView": 4, "componentType": 5126, "count": 4, "type": "VEC3"},
  {"bufferView": 5, "componentType": 5121, "count": 4, "type": "VEC4"},
  {"bufferView": 6, "componentType": 5126, "count": 4, "type": "VEC4"},
  {"bufferView": 7, "componentType": 5123, "count": 6, "type": "SCALAR"},
  {"bufferView": 8, "componentType": 5126, "count": 2, "type": "MAT4"},
  {"bufferView": 9, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1.5]},
  {"bufferView": 10, "componentType": 5122, "count": 2, "type": "VEC4", "normalized": true},
  {"bufferView": 11, "componentType": 5126, "count": 2, "type": "VEC3"},
  {"bufferView": 12, "componentType": 5126, "count": 6, "type": "VEC4"},
  {"bufferView": 13, "componentType": 5120, "count": 3, "type": "VEC3", "min": [0, -3, 0], "max": [9, 0, 0]},
  {"bufferView": 13, "byteOffset": 4, "componentType": 5120, "count": 3, "type": "VEC3", "normalized": true},
  {"bufferView": 13, "byteOffset": 8, "componentType": 5121, "count": 3, "type": "VEC2", "normalized": true},
  {"bufferView": 12, "name": "unused", "componentType": 5121, "count": 2, "type": "MAT3"}],
"bufferViews": [],
"buffers": [{"byteLength": 1}]
})";

Json child_of(Json parent, std::string_view step) {
  for (std::size_t i = 0; const Json item : parent.items()) {
    if (std::to_string(i++) == step) return item;
  }
  return parent[step];
}

Json find(Json at, std::string_view pointer) {
  while (!pointer.empty()) {
    const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
    at = child_of(at, pointer.substr(1, end - 1));
    pointer.remove_prefix(end);
  }
  return at;
}

void collect(Json value, const std::string& pointer, std::vector<std::string>& pointers) {
  if (!pointer.empty()) pointers.push_back(pointer);
  for (int i = 0; const Json item : value.items()) collect(item, fmt::format("{}/{}", pointer, i++), pointers);
  for (const auto [key, member] : value.members()) collect(member, fmt::format("{}/{}", pointer, key), pointers);
}

template <class T>
Bytes repeated(std::size_t times, const std::vector<T>& values) {
  Bytes bytes;
  for (std::size_t i = 0; i < times; ++i) append(bytes, bytes_of(values));
  return bytes;
}

}  // namespace

Sample& Sample::set(std::string_view pointer, std::string_view value) {
  const JsonDocument document(json, "sample", Code{});
  const Json parent = find(document.root(), pointer.substr(0, pointer.rfind('/')));
  const std::string_view step = pointer.substr(pointer.rfind('/') + 1);
  std::string body;
  const auto write = [&](std::string_view key, std::string_view text) {
    if (text.empty()) return;
    body += fmt::format("{}{}{}", body.empty() ? "" : ",", parent.is_object() ? fmt::format("\"{}\":", key) : "", text);
  };
  for (int i = 0; const Json item : parent.items())
    write("", std::to_string(i++) == step ? value : document.source_of(item));
  for (const auto [key, member] : parent.members()) write(key, key == step ? value : document.source_of(member));
  if (!child_of(parent, step).exists()) write(step, value);

  const std::string_view old = document.source_of(parent);
  if (!parent.is_object() && !parent.is_array()) throw std::invalid_argument(std::string(pointer));
  json.replace(old.data() - document.text().data() + 1, old.size() - 2, body);
  return *this;
}

std::string Sample::get(std::string_view pointer) const {
  const JsonDocument document(json, "sample", Code{});
  return std::string(document.source_of(find(document.root(), pointer)));
}

Sample& Sample::grow(std::string_view list, std::size_t count, std::string_view item) {
  std::string items;
  for (std::size_t i = JsonDocument(get(list), "sample", Code{}).root().size(); i < count; ++i) {
    std::string copy(item);
    if (copy.contains('#')) copy.replace(copy.find('#'), 1, std::to_string(i));
    items += (items.empty() ? "" : ",") + copy;
  }
  return set(std::string(list) + "/-", items);
}

std::size_t Sample::add_view(ByteView bytes, std::string_view more_members) {
  set("/bufferViews/-", fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", binary.size(),
                                    bytes.size(), more_members));
  append(binary, bytes);
  binary.resize((binary.size() + 3) / 4 * 4);
  set("/buffers/0/byteLength", std::to_string(binary.size()));
  return JsonDocument(get("/bufferViews"), "sample", Code{}).root().size() - 1;
}

std::size_t Sample::view_offset(std::size_t view) const {
  return std::stoul(get(fmt::format("/bufferViews/{}/byteOffset", view)));
}

Bytes Sample::glb() const {
  const std::string padded = json + std::string((4 - json.size() % 4) % 4, ' ');
  Bytes bytes;
  const auto words = [&](std::initializer_list<std::size_t> values) {
    for (const std::size_t value : values) append_value(bytes, static_cast<std::uint32_t>(value));
  };
  words({gltf::glb_magic, 2, 28 + padded.size() + binary.size(), padded.size(), gltf::json_chunk});
  append(bytes, bytes_of(padded));
  words({binary.size(), gltf::bin_chunk});
  append(bytes, binary);
  return bytes;
}

Sample rich_sample() {
  static const Sample made = [] {
    Sample sample{std::string(rich_json)};
    sample.add_view(repeated<float>(1, {0, 0, 0, 1, 0, 0, 1, 0.1F, 0, 0, 0.1F, 0}), R"(, "target": 34962)");
    sample.add_view(repeated<float>(4, {0, 0, 1}));
    sample.add_view(repeated<float>(4, {1, 0, 0, -1}));
    sample.add_view(repeated<float>(2, {0, 0, 1, 1}));
    sample.add_view(repeated<float>(4, {1, 0.5F, 0}));
    sample.add_view(repeated<std::uint8_t>(4, {0, 1, 0, 0}));
    sample.add_view(repeated<float>(4, {0.75F, 0.25F, 0, 0}));
    sample.add_view(repeated<std::uint16_t>(1, {0, 1, 2, 0, 2, 3}), R"(, "target": 34963)");
    sample.add_view(repeated<float>(2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
    sample.add_view(repeated<float>(1, {0, 1.5F}));
    sample.add_view(repeated<std::int16_t>(1, {0, 0, 0, 32767, 0, -32768, 0, 0}));
    sample.add_view(repeated<float>(1, {0, 1, 0, 0, 1, 2}));
    sample.add_view(repeated<float>(2, {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0}));
    sample.add_view(repeated<std::int8_t>(1, {0,   0, 0, 0, 0, 0, 127, 0,  0, 0, 0, 0, 9,   0, 0, 0, 0, 0,
                                              127, 0, 9, 0, 0, 0, 0,   -3, 0, 0, 0, 0, 127, 0, 0, 9, 0, 0}),
                    R"(, "byteStride": 12)");
    const media::Bitmap bitmap(4, 2);
    sample.add_view(media::encode_png(bitmap));
    sample.add_view(media::encode_jpeg(bitmap, 50));
    sample.add_view(media::encode_webp(bitmap, {.lossless = true}));
    return sample;
  }();
  return made;
}

Sample sample_of(ByteView glb) {
  const gltf::Container parts = gltf::split_glb(glb, "sample");
  const ByteView binary = parts.binary.value_or(ByteView());
  return {std::string(parts.json), Bytes(binary.begin(), binary.end())};
}

std::vector<std::string> pointers_of(std::string_view json) {
  std::vector<std::string> pointers;
  collect(JsonDocument(json, "sample", Code{}).root(), "", pointers);
  return pointers;
}

Diagnostics problems_of(ByteView glb, const profile::Profile& profile) {
  Diagnostics problems;
  contract::check_glb(glb, "sample.glb", problems, profile);
  return problems;
}

std::string errors_of(ByteView glb, const profile::Profile& profile) {
  const Diagnostics problems = problems_of(glb, profile);
  std::set<std::string> codes;
  for (const Diagnostic& problem : problems.items()) {
    if (problem.severity == Severity::error) codes.insert(name_of(problem.code));
  }
  std::string text;
  for (const std::string& code : codes) text += (text.empty() ? "" : " ") + code;
  return text;
}

}  // namespace gg::test
