#include <fmt/format.h>

#include "greengames/archive/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fbx/limits.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/obj/limits.hpp"
#include "greengames/sources/limits.hpp"
#include "greengames/text/json.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_sources(LimitsPage& page) {
  const auto per_byte = [](std::uint64_t more) {
    return fmt::format(", and {} for each byte of the file", with_commas(more));
  };
  const auto up_to = [](std::uint64_t ceiling) { return ", up to " + with_commas(ceiling); };

  page.table("Any source");
  page.row("Bytes of a file", limits::source_bytes);
  page.row("Triangles, as drawn", limits::source_triangles);
  page.row("Nodes", limits::source_nodes);
  page.row("Keys, in all clips", limits::source_keys);
  page.row("Pixels along an image's side", limits::source_image_side);
  page.row("Samples of a sound, over all channels", media::source_sound_samples);
  page.row("Levels of JSON nesting", limits::json_depth);
  page.row("Bytes of a JSON key", std::numeric_limits<decltype(JsonNode::key_size)>::max());
  page.row("Bytes that a glTF decodes to", limits::expansion_floor,
           per_byte(limits::expansion) + up_to(limits::expansion_ceiling));
  page.row("Folder entries listed in a search for textures", limits::searched_entries);

  page.table("A .zip file");
  page.row("Files and folders", limits::archive_entries);
  page.row("Bytes of a path", limits::archive_path_bytes);
  page.row("Bytes, unpacked", limits::expansion_floor, per_byte(limits::expansion) + up_to(limits::expansion_ceiling));

  page.table("An FBX file");
  page.row("Nested records, in ASCII", fbx::most_nested_records);
  page.row("Nested nodes", fbx::most_nested_nodes);
  page.row("Objects", fbx::most_objects);
  page.row("Bones in a skin", fbx::most_clusters);
  page.row("Layers in a take", fbx::most_layers);
  page.row("Seconds of a take", fbx::most_take_seconds);
  page.row("Bytes of arrays, once decompressed", fbx::least_array_bytes, per_byte(fbx::array_bytes_per_byte));
  page.row("Polygon corners and animation samples, with instances and repeats", fbx::least_steps,
           per_byte(fbx::steps_per_byte));

  page.table("An OBJ file");
  page.row("Changes of group, material or smoothing", obj::most_statements);
  page.row("Bytes of an MTL file", limits::material_file_bytes);
  page.row("Steps to cut polygons into triangles", obj::least_steps, per_byte(obj::steps_per_byte));

  page.table("A helper program");
  page.row("Seconds of processor time", limits::helper_seconds,
           fmt::format(", and 1 for each {} bytes of the file", with_commas(limits::helper_file_bytes_per_second)));
  page.row("Bytes of memory, for a model", limits::helper_bytes,
           per_byte(limits::assimp_memory_per_byte) + up_to(limits::helper_bytes_ceiling));
  page.row("Bytes of memory, for a sound", limits::helper_bytes,
           per_byte(limits::sound_memory_per_byte) + up_to(limits::helper_bytes_ceiling));
}

}  // namespace gg::test
