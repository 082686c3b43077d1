#include "greengames/obj/read.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/invariants.hpp"
#include "greengames/model/polygons.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/obj/internal/library.hpp"
#include "greengames/obj/internal/parse.hpp"
#include "greengames/obj/internal/smoothing.hpp"
#include "greengames/obj/limits.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::obj {
namespace {

/// Looking no further for an equal vertex keeps the work linear. Fitting welds the rest.
constexpr int most_vertices_compared = 16;

/// The faces, lines and points of one node with one material.
using Part = std::vector<Run*>;

/// By node, then material name.
using Parts = std::map<std::pair<int, std::string_view>, Part>;

Parts group_runs(Parsed& parsed, std::vector<Node>& nodes, Library& library, const std::string& file) {
  std::map<std::pair<int, std::string_view>, int> node_at;
  const auto node_for = [&](int parent, std::string_view name) {
    const auto [entry, added] = node_at.try_emplace({parent, name}, static_cast<int>(nodes.size()));
    if (added) nodes.push_back({valid_utf8(name.empty() ? Path(file).stem().string() : std::string(name)), parent});
    check_source_limit(nodes.size(), limits::source_nodes, "nodes", file);
    return entry->second;
  };

  Parts parts;
  std::string_view object, group, material;
  for (Run& run : parsed.runs) {
    if (run.keyword == "o") group = object = run.argument;
    if (run.keyword == "g") group = run.argument;
    if (run.keyword == "usemtl") material = run.argument;
    if (run.keyword == "mtllib") library.open(run.argument);
    if (run.corners.empty() && run.segments.empty() && run.points.empty()) continue;
    int node = node_for(none, object.empty() ? group : object);
    if (!object.empty() && !group.empty() && group != object) node = node_for(node, group);
    parts[{node, material}].push_back(&run);
  }
  return parts;
}

/// Makes one vertex of each distinct corner of a part.
class Assembler {
 public:
  Assembler(const Parsed& parsed, Spend spend)
      : parsed_(parsed), spend_(std::move(spend)), newest_at_(parsed.positions.size(), none) {}

  /// Adds the part's shapes, and empties its runs.
  void assemble(const Part& part, const Surface& surface, Mesh& mesh) {
    for (const auto& [listed, shapes] :
         {std::pair(&Run::segments, &mesh.lines), std::pair(&Run::points, &mesh.points)}) {
      std::vector<std::uint32_t> indices;
      for (const Run* run : part) {
        for (const Corner& corner : run->*listed) indices.push_back(vertex_for(corner));
      }
      if (!indices.empty()) shapes->push_back(take_vertices(std::move(indices), surface));
    }
    std::size_t corners = 0;
    for (const Run* run : part) corners += run->corners.size();
    std::vector<std::uint32_t> indices;
    indices.reserve(corners);
    for (Run* run : part) add_faces(std::exchange(*run, {}), indices);
    if (!indices.empty()) mesh.primitives.push_back(take_vertices(std::move(indices), surface));
  }

 private:
  struct Vertex {
    Corner corner;
    int previous;  ///< At the same position.
  };

  /// A primitive of the vertices made so far.
  Primitive take_vertices(std::vector<std::uint32_t> indices, const Surface& surface) {
    Primitive primitive{.indices = std::move(indices), .material = surface.material};
    const auto any_has = [&](int Corner::* index) {
      return std::ranges::any_of(vertices_, [&](const Vertex& vertex) { return vertex.corner.*index != none; });
    };
    const auto gather = [&]<class Value>(const std::vector<Value>& values, int Corner::* index) {
      std::vector<Value> gathered(vertices_.size(), Value(0));
      for (std::size_t i = 0; i < gathered.size(); ++i) {
        if (const int at = vertices_[i].corner.*index; at != none) gathered[i] = values[at];
      }
      return gathered;
    };
    primitive.positions = gather(parsed_.positions, &Corner::position);
    if (!parsed_.colors.empty()) primitive.colors = gather(parsed_.colors, &Corner::position);
    if (any_has(&Corner::uv)) primitive.uvs = surface.lay(gather(parsed_.uvs, &Corner::uv));
    if (any_has(&Corner::normal)) primitive.normals = gather(parsed_.normals, &Corner::normal);
    for (const Vertex& vertex : vertices_) newest_at_[vertex.corner.position] = none;
    vertices_.clear();
    return primitive;
  }

  void add_faces(const Run& run, std::vector<std::uint32_t>& indices) {
    const std::size_t start = indices.size();
    std::uint32_t first = 0;
    for (const std::uint32_t size : run.face_sizes) {
      outline_.resize(size);
      for (std::uint32_t i = 0; size > 3 && i < size; ++i)
        outline_[i] = parsed_.positions[run.corners[first + i].position];
      triangulate(outline_, first, indices, spend_);
      first += size;
    }
    for (std::uint32_t& index : std::span(indices).subspan(start)) index = vertex_for(run.corners[index]);
  }

  int vertex_for(const Corner& corner) {
    int& newest = newest_at_[corner.position];
    for (int at = newest, tries = 0; at != none && tries < most_vertices_compared;
         at = vertices_[at].previous, ++tries) {
      if (vertices_[at].corner.uv == corner.uv && vertices_[at].corner.normal == corner.normal) return at;
    }
    vertices_.push_back({corner, newest});
    return newest = static_cast<int>(vertices_.size()) - 1;
  }

  const Parsed& parsed_;
  Spend spend_;
  std::vector<int> newest_at_;  // By position.
  std::vector<Vertex> vertices_;
  std::vector<glm::dvec3> outline_;
};

Model read_rough(std::string_view text, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const std::string& file = options.file;
  Parsed parsed = parse(text, options, host);
  if (options.on_parsed) options.on_parsed();
  add_group_normals(parsed);
  std::uint64_t steps = 0;
  Assembler assembler(parsed, [&](std::size_t more) {
    steps += more;
    if (steps <= least_steps + steps_per_byte * text.size()) return;
    throw Refusal(Code::faulty_obj, {file}, "its polygons are too large and tangled to cut into triangles",
                  "export it with its faces triangulated");
  });
  Model model{.removed_offset = parsed.removed_offset};
  MaterialMaker maker(model);
  Library library(options, maker, log);
  for (const auto& [key, part] : group_runs(parsed, model.nodes, library, file)) {
    host.check_cancelled();
    Node& node = model.nodes[key.first];
    if (node.mesh == none) {
      node.mesh = static_cast<int>(model.meshes.size());
      model.meshes.push_back({node.name});
    }
    assembler.assemble(part, library.use(key.second, !parsed.colors.empty()), model.meshes[node.mesh]);
  }
  maker.apply_vertex_colors(options.profile.whole);
  if (options.merge_maps) options.merge_maps(model, maker.maps());
  if (parsed.other_shapes > 0)
    log.note("dropped " + counted(parsed.other_shapes, "point, line or curve", "points, lines and curves"));
  return model;
}

}  // namespace

Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  Model model = read_rough(as_text(bytes), options, log, host);
  settle(model, options.file, log, host);
  return model;
}

}  // namespace gg::obj
