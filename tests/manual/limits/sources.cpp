#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/fbx/limits.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/obj/limits.hpp"
#include "greengames/sources/limits.hpp"

namespace gg::test {

std::string limits_of_sources() {
  std::string page;
  const auto table = [&](std::string_view heading) {
    page += fmt::format("{}## {}\n\n| Of | At most |\n|---|---|\n", page.empty() ? "" : "\n", heading);
  };
  const auto row = [&](std::string_view of, std::uint64_t most, const std::string& more = {}) {
    page += fmt::format("| {} | {}{} |\n", of, with_commas(most), more);
  };
  const auto per_byte = [](std::uint64_t more) {
    return fmt::format(", and {} for each byte of the file", with_commas(more));
  };
  const auto up_to = [](std::uint64_t ceiling) { return ", up to " + with_commas(ceiling); };

  table("Any source");
  row("Bytes of a file", limits::source_bytes);
  row("Triangles, as drawn", limits::source_triangles);
  row("Nodes", limits::source_nodes);
  row("Keys, in all clips", limits::source_keys);
  row("Pixels along an image's side", limits::source_image_side);
  row("Samples of a sound, over all channels", media::source_sound_samples);
  row("Levels of JSON nesting", limits::json_depth);
  row("Bytes that a glTF decodes to", limits::expansion_floor,
      per_byte(limits::expansion) + up_to(limits::expansion_ceiling));
  row("Folder entries listed in a search for textures", limits::searched_entries);

  table("An FBX file");
  row("Nested records, in ASCII", fbx::most_nested_records);
  row("Nested nodes", fbx::most_nested_nodes);
  row("Objects", fbx::most_objects);
  row("Bones in a skin", fbx::most_clusters);
  row("Layers in a take", fbx::most_layers);
  row("Seconds of a take", fbx::most_take_seconds);
  row("Bytes of arrays, once decompressed", fbx::least_array_bytes, per_byte(fbx::array_bytes_per_byte));
  row("Polygon corners and animation samples, with instances and repeats", fbx::least_steps,
      per_byte(fbx::steps_per_byte));

  table("An OBJ file");
  row("Changes of group, material or smoothing", obj::most_statements);
  row("Bytes of an MTL file", limits::material_file_bytes);
  row("Steps to cut polygons into triangles", obj::least_steps, per_byte(obj::steps_per_byte));

  table("A helper program");
  row("Seconds of processor time", limits::helper_seconds,
      fmt::format(", and 1 for each {} bytes of the file", with_commas(limits::helper_file_bytes_per_second)));
  row("Bytes of memory, for a model", limits::helper_bytes,
      per_byte(limits::assimp_memory_per_byte) + up_to(limits::helper_bytes_ceiling));
  row("Bytes of memory, for a sound", limits::helper_bytes,
      per_byte(limits::sound_memory_per_byte) + up_to(limits::helper_bytes_ceiling));
  return page;
}

}  // namespace gg::test
