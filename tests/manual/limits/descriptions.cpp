#include "greengames/fo3d/bundle.hpp"
#include "greengames/fo3d/outfit.hpp"
#include "greengames/fo3d/parts.hpp"
#include "greengames/fo3d_bake/limits.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_descriptions(LimitsPage& page) {
  using namespace fo3d;
  using namespace fo3d_bake;
  page.table("Descriptions");
  page.row("Text, with includes", most_expanded_bytes / limits::mebibyte, " MiB");
  page.row("Words, with includes", most_words);
  page.row("One word", most_word_bytes, " bytes");
  page.row("Includes", most_includes);
  page.row("Nested includes", most_include_depth);
  page.row("Links", most_links);
  page.row("Aliases of states, and of actions", most_aliases);
  page.row("Errors and warnings reported", most_findings);
  page.row("Nested attachments", most_nesting);
  page.row("Faces of a cut shape", most_planes);
  page.row("`layers` in `fo3d.json`", most_layers);
  page.row("`textureSlots`", most_texture_slots);
  page.row("`bonesPerBatch`", most_bones_per_batch);
  page.row("Models in an outfit, and emitters", most_members);
  page.row("Bones in an outfit", most_outfit_joints);
  page.row("Triangles in an outfit, and in a wardrobe", most_outfit_triangles);
  page.row("Parts of a wardrobe", most_parts);
  page.row("Combinations of values that change a wardrobe's meshes", most_combinations);
}

}  // namespace gg::test
