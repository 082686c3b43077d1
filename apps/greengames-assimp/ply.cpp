#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "convert.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/obj/line.hpp"

namespace gg::assimp {
namespace {

using obj::Line;

struct NumberType {
  std::size_t bytes = 0;
  bool floating = false;
  bool has_sign = false;
};

struct PlyProperty {
  NumberType count;  ///< Of no bytes unless it is a list.
  NumberType value;
  std::string_view name;
};

struct PlyElement {
  std::string_view name;
  int count = 0;
  std::vector<PlyProperty> properties;
};

struct Ply {
  std::string_view format;
  std::vector<PlyElement> elements;
  int textures = 0;
  std::string_view body;
};

NumberType type_named(std::string_view name) {
  const bool wide = name == "double" || name == "float64";
  if (wide || name.starts_with("float")) return {wide ? 8U : 4U, true};
  if (name.ends_with("char") || name.ends_with('8')) return {1, false, !name.starts_with('u')};
  return {name.ends_with("short") || name.ends_with("16") ? 2U : 4U, false, !name.starts_with('u')};
}

Ply read_header(std::string_view text) {
  Ply ply{.body = text};
  const char breaker = Line::breaker_of(text.substr(0, text.find("end_header")));
  while (!ply.body.empty()) {
    Line line = Line::take(ply.body, breaker);
    const std::string_view keyword = line.word(), word = line.word();
    if (keyword == "end_header") break;
    if (keyword == "format") ply.format = word;
    if (keyword == "comment" && word == "TextureFile") ++ply.textures;
    if (keyword == "element" && !line.done()) ply.elements.push_back({word, line.integer()});
    if (keyword != "property" || ply.elements.empty()) continue;
    PlyProperty& property = ply.elements.back().properties.emplace_back();
    if (word == "list") property.count = type_named(line.word());
    property.value = type_named(word == "list" ? line.word() : word);
    property.name = line.word();
  }
  return ply;
}

/// In a text file that is cut short, Assimp repeats the last line.
void check_line_count(const Ply& ply) {
  const std::string_view body = ply.body.substr(0, ply.body.find_last_not_of(" \t\r\n"));
  std::int64_t spare = 1 + std::max(std::ranges::count(body, '\n'), std::ranges::count(body, '\r'));
  for (const PlyElement& element : ply.elements) spare -= element.count;
  if (spare < 0) throw std::runtime_error("it has fewer lines than its header declares");
}

/// The numbers of the body, in order.
class Numbers {
 public:
  explicit Numbers(const Ply& ply) : format_(ply.format), bytes_(ply.body), words_(ply.body) {}

  double next(NumberType type) {
    if (format_ == "ascii" ? words_.done() : bytes_.size() < type.bytes) throw std::runtime_error("it is cut short");
    if (format_ == "ascii") {
      const auto number = words_.exact_number();
      if (!number) words_.word();
      return number.value_or(0);
    }
    std::uint64_t bits = 0;
    const bool big_endian = format_ == "binary_big_endian";
    for (std::size_t i = 0; i < type.bytes; ++i) {
      bits = bits << 8 | static_cast<std::uint8_t>(bytes_[big_endian ? i : type.bytes - 1 - i]);
    }
    bytes_.remove_prefix(type.bytes);
    const std::size_t spare = 64 - 8 * type.bytes;
    if (type.has_sign) return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
    if (!type.floating) return static_cast<double>(bits);
    return type.bytes == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }

 private:
  std::string_view format_;
  std::string_view bytes_;
  Line words_;
};

/// Calls `visit(item, property, values)` with each property of each item of one element.
void for_each_value(const Ply& ply, std::string_view element_name, const auto& visit) {
  Numbers numbers(ply);
  std::vector<double> list;
  for (const PlyElement& element : ply.elements) {
    for (int item = 0; item < element.count; ++item) {
      for (const PlyProperty& property : element.properties) {
        const double length =
            property.count.bytes == 0 ? 1 : numbers.next({property.count.bytes, property.count.floating});
        for (list.clear(); static_cast<double>(list.size()) < length;) list.push_back(numbers.next(property.value));
        if (element.name == element_name) visit(static_cast<unsigned>(item), property, list);
      }
    }
    if (element.name == element_name) break;
  }
}

/// The vertices' property of that name, if they have it.
const PlyProperty* vertex_property(const Ply& ply, std::string_view name) {
  const auto vertices = std::ranges::find(ply.elements, "vertex", &PlyElement::name);
  if (vertices == ply.elements.end()) return nullptr;
  const auto found = std::ranges::find(vertices->properties, name, &PlyProperty::name);
  return found == vertices->properties.end() ? nullptr : &*found;
}

/// A UV for each corner of each of the mesh's faces, which are in the file's order.
std::vector<aiVector3D> read_corner_uvs(const Ply& ply, const aiMesh& mesh) {
  std::vector<aiVector3D> uvs;
  for_each_value(ply, "face", [&](unsigned face, const PlyProperty& property, std::vector<double>& list) {
    if (property.name != "texcoord" || face >= mesh.mNumFaces) return;
    list.resize(std::size_t{2} * mesh.mFaces[face].mNumIndices);
    for (std::size_t i = 0; i < list.size(); i += 2) uvs.emplace_back(list[i], list[i + 1], 0);
  });
  return uvs;
}

/// Assimp scales a wide integer by its type's range, though most hold levels up to 255, and does not know the names
/// that photogrammetry tools use. Such colours are put as written, for their range to be found.
void mend_colors(const Ply& ply, std::string_view text, aiMesh& mesh) {
  const PlyProperty* red = vertex_property(ply, "red");
  if (red != nullptr && (red->value.floating || (red->value.bytes == 1 && !red->value.has_sign))) return;
  const std::vector<glm::dvec3> colors = red != nullptr
                                             ? read_ply_triples(text, {"red", "green", "blue"})
                                             : read_ply_triples(text, {"diffuse_red", "diffuse_green", "diffuse_blue"});
  if (colors.empty() || colors.size() != mesh.mNumVertices) return;
  delete[] std::exchange(mesh.mColors[0], new aiColor4D[colors.size()]);  // The mesh owns its arrays.
  std::ranges::transform(colors, mesh.mColors[0], [](vec3 color) {
    color = glm::mix(color, color + 256.F, glm::lessThan(color, vec3(0)));  // Levels in a signed byte.
    return aiColor4D(color.r, color.g, color.b, 1);
  });
}

/// Assimp keeps one UV for each vertex, which smears every seam, so each corner gets a vertex of its own.
void split_corners(aiMesh& mesh, const std::vector<aiVector3D>& uvs) {
  std::vector<unsigned> vertices;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    for (unsigned& index : std::span(face.mIndices, face.mNumIndices)) {
      if (index >= mesh.mNumVertices) throw std::runtime_error("a face uses a vertex that does not exist");
      vertices.push_back(std::exchange(index, vertices.size()));
    }
  }
  if (vertices.size() != uvs.size()) throw std::runtime_error("its texture coordinates do not match its faces");
  // The mesh owns its arrays.
  const auto gather = [&]<class Value>(Value*& values) {
    if (values == nullptr) return;
    auto* gathered = new Value[vertices.size()];
    std::ranges::transform(vertices, gathered, [&](unsigned vertex) { return values[vertex]; });
    delete[] std::exchange(values, gathered);
  };
  gather(mesh.mVertices);
  gather(mesh.mNormals);
  gather(mesh.mColors[0]);
  delete[] std::exchange(mesh.mTextureCoords[0], new aiVector3D[uvs.size()]);
  std::ranges::copy(uvs, mesh.mTextureCoords[0]);
  mesh.mNumUVComponents[0] = 2;
  mesh.mNumVertices = uvs.size();
}

}  // namespace

void check_ply_counts(std::string_view text) {
  const Ply ply = read_header(text);
  if (ply.format == "ascii") check_line_count(ply);
  double numbers = 0;  // Each takes at least a byte.
  for (const PlyElement& element : ply.elements) {
    numbers += static_cast<unsigned>(element.count) * std::max(1., static_cast<double>(element.properties.size()));
  }
  if (numbers > static_cast<double>(ply.body.size()))
    throw std::runtime_error("it is shorter than its header declares");
}

std::vector<glm::dvec3> read_ply_triples(std::string_view text, const std::array<std::string_view, 3>& names) {
  const Ply ply = read_header(text);
  std::vector<glm::dvec3> triples;
  if (!std::ranges::all_of(names, [&](std::string_view name) { return vertex_property(ply, name) != nullptr; }))
    return triples;
  for_each_value(ply, "vertex", [&](unsigned vertex, const PlyProperty& property, const std::vector<double>& list) {
    const auto axis = static_cast<int>(std::ranges::find(names, property.name) - names.begin());
    if (vertex == triples.size()) triples.emplace_back(0);
    if (axis < 3 && !list.empty()) triples[vertex][axis] = list.front();
  });
  return triples;
}

void mend_ply(const aiScene& scene, Conversion& conversion) {
  const Ply ply = read_header(conversion.text);
  if (ply.textures > 1) {
    conversion.log.warning(Code::several_ply_textures, {conversion.file.string()},
                           "it names several textures, and one of them is used for every face",
                           "export it as OBJ or GLB");
  }
  const auto faces = std::ranges::find(ply.elements, "face", &PlyElement::name);
  if (faces == ply.elements.end() || scene.mNumMeshes != 1) return;
  mend_colors(ply, conversion.text, *scene.mMeshes[0]);
  if (!std::ranges::contains(faces->properties, "texcoord", &PlyProperty::name)) return;
  split_corners(*scene.mMeshes[0], read_corner_uvs(ply, *scene.mMeshes[0]));
}

}  // namespace gg::assimp
