#include "greengames/sources/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/settle.hpp"
#include "greengames/obj/read.hpp"
#include "greengames/sources/helper_protocol.hpp"
#include "greengames/sources/internal/filters.hpp"
#include "greengames/sources/internal/textures.hpp"
#include "greengames/sources/limits.hpp"

namespace gg::sources {
namespace {

/// Reads the file that was found for the name `written`.
Bytes load(Reading& reading, const Path& found, std::string_view written, const char* kind, std::uint64_t most_bytes) {
  if (!reading.area.as_written(written))
    reading.log.note(fmt::format("used {} for {} file \"{}\"", reading.area.relative(found), kind, written));
  Bytes bytes = reading.host.files().read(found, most_bytes);
  reading.use(found, bytes);
  return bytes;
}

Model read_gltf(ByteView bytes, Reading& reading) {
  const auto load_buffer = [&](const std::string& written) {
    if (const auto found = reading.area.find(written))
      return load(reading, *found, written, "data", limits::source_bytes);
    throw Refusal(Code::gltf_data_missing, {reading.file},
                  fmt::format("its data file \"{}\" was not found; {}", written, reading.area.places(written)),
                  "put that file beside the model");
  };
  return gltf::read(bytes,
                    {.file = reading.file,
                     .load_buffer = load_buffer,
                     .clips = reading.options.clips,
                     .made_image_side = reading.options.made_image_side,
                     .profile = reading.options.profile,
                     .centre_far = !reading.options.own_units_and_axes},
                    reading.log, reading.host);
}

Model read_fbx(ByteView bytes, Reading& reading) {
  const auto merge = [&](Model& model, std::span<const SeparateMaps> given) {
    std::vector<SeparateMaps> maps(given.begin(), given.end());
    // Most of FBX's bump maps hold heights, so none is taken for a normal map unseen.
    for (SeparateMaps& of_material : maps) of_material.bump = reading.options.images ? of_material.bump : Texture();
    merge_maps(model, maps, reading);
  };
  return fbx::read(bytes,
                   {.file = reading.file,
                    .clips = reading.options.clips,
                    .meshes = reading.options.meshes,
                    .own_space = reading.options.own_units_and_axes,
                    .merge_maps = merge,
                    .profile = reading.options.profile,
                    .on_frame_rate = [&](float rate) { reading.source.frame_rate = rate; }},
                   reading.log, reading.host);
}

Model read_obj(ByteView bytes, Reading& reading) {
  const auto load_materials = [&](std::string_view written) {
    const std::optional<Path> file = reading.area.find(written);
    if (!file) reading.source.not_found.emplace_back(written);
    return file.transform([&](const Path& found) {
      return obj::MaterialFile{
          found.string(),
          reading.has_used(found) ? Bytes() : load(reading, found, written, "material", limits::material_file_bytes)};
    });
  };
  return obj::read(bytes,
                   {.file = reading.file,
                    .load_materials = load_materials,
                    .places_searched = [&](std::string_view written) { return reading.area.places(written); },
                    .merge_maps = [&](Model& model, auto maps) { merge_maps(model, maps, reading); },
                    .profile = reading.options.profile,
                    .centre_far = !reading.options.own_units_and_axes,
                    .on_parsed = [&] { reading.own_bytes = Bytes(); }},
                   reading.log, reading.host);
}

Model read_through_assimp(ByteView bytes, Reading& reading) {
  const profile::Profile& profile = reading.options.profile;
  const HelperRequest request{.file = reading.file,
                              .own_units_and_axes = reading.options.own_units_and_axes,
                              .whole = profile.whole,
                              .morphs = profile[profile::Limit::morphs] > 0,
                              .lights = profile.allows(profile::Extension::lights)};
  HelperResult rough = ask_helper(Helper::assimp, request, bytes, reading.host);
  for (Diagnostic& diagnostic : rough.log) reading.log.add(std::move(diagnostic));
  merge_maps(rough.model, rough.maps, reading);
  settle(rough.model, reading.file, reading.log, reading.host);
  return std::move(rough.model);
}

struct Reader {
  std::string_view name;
  std::string_view extension;
  Model (*read)(ByteView, Reading&);
  std::string_view signature;  ///< A file that starts so has this format, whatever its extension.
  bool used_by_scanners = false;
};

/// Those that hold most of a model come first.
constexpr std::array readers{
    Reader{"GLB", ".glb", read_gltf, "glTF"},
    Reader{"glTF", ".gltf", read_gltf},
    Reader{"VRM", ".vrm", read_gltf},
    Reader{"FBX", ".fbx", read_fbx},
    Reader{"DAE", ".dae", read_through_assimp},
    Reader{"OBJ", ".obj", read_obj, {}, true},
    Reader{"X", ".x", read_through_assimp},
    Reader{"3DS", ".3ds", read_through_assimp},
    Reader{"PLY", ".ply", read_through_assimp, {}, true},
    Reader{"STL", ".stl", read_through_assimp},
};

const Reader& reader_for(const Path& path, ByteView bytes) {
  for (const Reader& reader : readers) {
    if (!reader.signature.empty() && as_text(bytes).starts_with(reader.signature)) return reader;
  }
  for (const Reader& reader : readers) {
    if (reader.extension == lower_extension(path)) return reader;
  }
  throw Refusal(Code::unknown_source_kind, {path.string()}, "not a " + model_formats() + " file, going by its name",
                "export the model as GLB or FBX");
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

}  // namespace

bool is_model_file(const Path& path) { return format_rank(path) < readers.size(); }

std::string model_formats() {
  std::string names;
  for (const Reader& reader : readers) {
    if (!names.empty()) names += &reader == &readers.back() ? " or " : ", ";
    names += reader.name;
  }
  return names;
}

std::size_t format_rank(const Path& path) {
  return std::ranges::find(readers, lower_extension(path), &Reader::extension) - readers.begin();
}

bool is_image_file(const Path& path) {
  constexpr std::array<std::string_view, 8> extensions{".png", ".jpg", ".jpeg", ".webp",
                                                       ".tga", ".bmp", ".tif",  ".tiff"};
  return std::ranges::contains(extensions, lower_extension(path));
}

void finish_textures(Source& source, Diagnostics& log) {
  const std::size_t rank = format_rank(source.files.front());
  if (rank < readers.size() && readers[rank].used_by_scanners) prefer_textures_to_vertex_colors(source.model, log);
}

Source read_model(const Path& path, const ReadOptions& options, Diagnostics& log, const Host& host) {
  Reading reading{path.string(), options, log, host};
  host.report({Stage::reading, reading.file});
  reading.own_bytes = host.files().read(path);
  const Reader& reader = reader_for(path, reading.own_bytes);
  reading.use(path, reading.own_bytes);
  reading.source.model = reader.read(reading.own_bytes, reading);
  reading.own_bytes = Bytes();
  if (options.images) load_textures(reading);
  if (options.images && reader.read != read_gltf) keep_pixel_art_sharp(reading.source.model);
  finish_textures(reading.source, log);
  return std::move(reading.source);
}

std::vector<Path> find_named_files(const Path& model, std::span<const std::string> names, Listings* listings,
                                   const FileSource& files) {
  SearchArea area(model, files, listings);
  std::vector<Path> found;
  for (const std::string& name : names) {
    const bool is_image = Path(name).has_extension() && lower_extension(name) != ".mtl";
    if (auto file = area.find(name, is_image)) found.push_back(std::move(*file));
  }
  return found;
}

}  // namespace gg::sources
