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
  if (name.ends_with("char") || name.ends_with('8')) return {1};
  return {name.ends_with("short") || name.ends_with("16") ? 2U : 4U};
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

/// The numbers of the body, in order. Integers are taken as unsigned, since only the lengths of lists matter.
class Numbers {
 public:
  explicit Numbers(const Ply& ply) : format_(ply.format), bytes_(ply.body), words_(ply.body) {}

  double next(NumberType type) {
    if (format_ == "ascii" ? words_.done() : bytes_.size() < type.bytes) throw std::runtime_error("it is cut short");
    if (format_ == "ascii") {
      const auto number = words_.number();
      if (!number) words_.word();
      return number.value_or(0);
    }
    std::uint64_t bits = 0;
    const bool big_endian = format_ == "binary_big_endian";
    for (std::size_t i = 0; i < type.bytes; ++i) {
      bits = bits << 8 | static_cast<std::uint8_t>(bytes_[big_endian ? i : type.bytes - 1 - i]);
    }
    bytes_.remove_prefix(type.bytes);
    if (!type.floating) return static_cast<double>(bits);
    return type.bytes == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }

 private:
  std::string_view format_;
  std::string_view bytes_;
  Line words_;
};

/// A UV for each corner of each of the mesh's faces, which are in the file's order.
std::vector<aiVector3D> read_corner_uvs(const Ply& ply, const aiMesh& mesh) {
  std::vector<aiVector3D> uvs;
  Numbers numbers(ply);
  std::vector<double> list;
  for (const PlyElement& element : ply.elements) {
    for (int item = 0; item < element.count; ++item) {
      for (const PlyProperty& property : element.properties) {
        const double length = property.count.bytes == 0 ? 1 : numbers.next(property.count);
        for (list.clear(); static_cast<double>(list.size()) < length;) list.push_back(numbers.next(property.value));
        if (element.name != "face" || property.name != "texcoord" || std::cmp_greater_equal(item, mesh.mNumFaces))
          continue;
        list.resize(std::size_t{2} * mesh.mFaces[item].mNumIndices);
        for (std::size_t i = 0; i < list.size(); i += 2) uvs.emplace_back(list[i], list[i + 1], 0);
      }
    }
    if (element.name == "face") break;
  }
  return uvs;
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

void mend_ply(const aiScene& scene, Conversion& conversion) {
  const Ply ply = read_header(conversion.text);
  if (ply.textures > 1) {
    conversion.log.warning(Code::several_ply_textures, {conversion.file.string()},
                           "it names several textures, and one of them is used for every face",
                           "export it as OBJ or GLB");
  }
  const auto faces = std::ranges::find(ply.elements, "face", &PlyElement::name);
  if (faces == ply.elements.end() || scene.mNumMeshes != 1) return;
  if (!std::ranges::contains(faces->properties, "texcoord", &PlyProperty::name)) return;
  split_corners(*scene.mMeshes[0], read_corner_uvs(ply, *scene.mMeshes[0]));
}

}  // namespace gg::assimp
