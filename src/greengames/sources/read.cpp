#include "greengames/sources/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/parallel.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/sources/child.hpp"
#include "greengames/sources/map_merger.hpp"
#include "greengames/sources/obj/read.hpp"
#include "greengames/sources/search.hpp"
#include "greengames/sources/wire.hpp"

namespace gg::sources {
namespace {

enum class Reader { gltf, fbx, obj, assimp, unknown };

Reader reader_by_extension(const Path& path) {
  constexpr std::array<std::string_view, 5> through_assimp{".dae", ".x", ".3ds", ".stl", ".ply"};
  const std::string extension = lower_extension(path);
  if (extension == ".glb" || extension == ".gltf") return Reader::gltf;
  if (extension == ".obj") return Reader::obj;
  if (extension == ".fbx") return Reader::fbx;
  return std::ranges::contains(through_assimp, extension) ? Reader::assimp : Reader::unknown;
}

void read_gltf(Source& source, ByteView bytes, const ReadOptions& options, SearchArea& area, Diagnostics& log) {
  const std::string file = source.files.front().string();
  const auto load_buffer = [&](const std::string& written) {
    const auto found = area.find(written);
    if (!found) {
      throw Refusal(Code::gltf_data_missing, {file},
                    fmt::format("its data file \"{}\" was not found; {}", written, area.places(written)),
                    "put that file beside the model");
    }
    if (!area.as_written(written))
      log.note(fmt::format("used {} for data file \"{}\"", area.relative(*found), written));
    source.files.push_back(*found);
    return read_file(*found);
  };
  source.model = gltf::read(bytes, {.file = file, .load_buffer = load_buffer, .clips = options.clips}, log);
}

void read_fbx(Source& source, ByteView bytes, const ReadOptions& options, SearchArea& area, Diagnostics& log) {
  const auto merge_maps = [&](Model& model, std::span<const fbx::SeparateMaps> maps) {
    MapMerger merger(model.images, source.files, area, options.images, log);
    for (std::size_t i = 0; i < maps.size(); ++i) {
      if (options.images) merger.add_bump(model.materials[i], maps[i].bump);  // Most hold heights.
      merger.add_finish(model.materials[i], maps[i].roughness, maps[i].metalness, maps[i].glossy);
      merger.add_opacity(model.materials[i], maps[i].opacity);
    }
  };
  source.model = fbx::read(bytes,
                           {.file = source.files.front().string(),
                            .clips = options.clips,
                            .meshes = options.meshes,
                            .own_space = options.own_units_and_axes,
                            .merge_maps = merge_maps},
                           log);
}

/// Scanners write the same colours to the vertices and to the texture, and their product would be far too dark.
void prefer_textures_to_vertex_colors(Model& model, Diagnostics& log) {
  bool dropped = false;
  for (Primitive* primitive : all_primitives(model)) {
    if (primitive->material == none) continue;
    if (model.materials[primitive->material].texture(TextureSlot::base_color).image == none) continue;
    dropped |= !std::exchange(primitive->colors, {}).empty();
  }
  if (dropped) log.note("dropped the vertex colours where a texture gives the colour");
}

void read_through_assimp(Source& source, const ReadOptions& options, Diagnostics& log) {
  const Path path = source.files.front();
  std::vector<std::string> words;
  if (options.own_units_and_axes) words.emplace_back("own-space");
  if (options.images) words.emplace_back("images");
  auto rough = from_wire<RoughSource>(ask_child("greengames-assimp", path, words));
  for (Diagnostic& diagnostic : rough.log) log.add(std::move(diagnostic));
  source.files.append_range(rough.files);
  source.model = std::move(rough.model);
  settle(source.model, path.string(), log);
}

}  // namespace

bool is_model_file(const Path& path) { return reader_by_extension(path) != Reader::unknown; }

Source read_model(const Path& path, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const Bytes file = host.files().read(path);
  const ByteView bytes = file;
  if (bytes.size() > limits::mebibyte / 2) expect_parallel_work();
  SearchArea area(path);
  Source source{.files = {path}};
  switch (as_text(bytes).starts_with("glTF") ? Reader::gltf : reader_by_extension(path)) {
    case Reader::gltf:
      read_gltf(source, bytes, options, area, log);
      break;
    case Reader::fbx:
      read_fbx(source, bytes, options, area, log);
      break;
    case Reader::obj:
      obj::read(as_text(bytes), source, area, options.images, log);
      break;
    case Reader::assimp:
      read_through_assimp(source, options, log);
      break;
    case Reader::unknown:
      throw Refusal(Code::unknown_source_kind, {path.string()},
                    "not a glTF, GLB, FBX, OBJ, DAE, X, 3DS, STL or PLY file, going by its name",
                    "export the model as GLB or FBX");
  }
  if (options.images) load_textures(source, area, log);
  if (const std::string extension = lower_extension(path); extension == ".obj" || extension == ".ply") {
    prefer_textures_to_vertex_colors(source.model, log);
  }
  std::set<Path> listed;
  std::erase_if(source.files, [&](const Path& read) { return !listed.insert(read).second; });
  for (const Path& read : source.files) source.contents.push_back(content_of(host.files().read(read)));
  return source;
}

}  // namespace gg::sources
