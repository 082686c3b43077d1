#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/fo3d/bundle.hpp"
#include "greengames/fo3d/outfit.hpp"
#include "greengames/fo3d_bake/limits.hpp"

namespace gg::test {

std::string limits_of_descriptions() {
  using namespace fo3d;
  using namespace fo3d_bake;
  std::string page = "## Descriptions\n\n| Of | At most |\n|---|---|\n";
  const auto row = [&](std::string_view what, std::uint64_t most, std::string_view unit = "") {
    page += fmt::format("| {} | {}{} |\n", what, with_commas(most), unit);
  };
  row("Text, with includes", most_expanded_bytes / limits::mebibyte, " MiB");
  row("Words, with includes", most_words);
  row("One word", most_word_bytes, " bytes");
  row("Includes", most_includes);
  row("Nested includes", most_include_depth);
  row("Links", most_links);
  row("Aliases of states, and of actions", most_aliases);
  row("Errors and warnings reported", most_findings);
  row("Nested attachments", most_nesting);
  row("Faces of a cut shape", most_planes);
  row("`layers` in `fo3d.json`", most_layers);
  row("`textureSlots`", most_texture_slots);
  row("`bonesPerBatch`", most_bones_per_batch);
  row("Models in an outfit, and emitters", most_members);
  row("Bones in an outfit", most_outfit_joints);
  row("Triangles in an outfit", most_outfit_triangles);
  return page;
}

}  // namespace gg::test
