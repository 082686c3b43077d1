#include <link.h>

#include "greengames/core/text.hpp"
#include "greengames/view/render/shots.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::test {
namespace {

std::string loaded_libraries() {
  std::string names;
  const auto add = [](dl_phdr_info* library, std::size_t, void* all) {
    *static_cast<std::string*>(all) += Path(library->dlpi_name).filename().string() + ' ';
    return 0;
  };
  dl_iterate_phdr(add, &names);
  return ascii_lower(names);
}

TEST(Render, DrawsAModelWithNoGameLibraryLoaded) {
  std::optional<view::Studio> studio;
  const Diagnostic fault = refusal_of([&] { studio.emplace(); });
  if (!studio) GTEST_SKIP() << fault.message << "; run scripts/system-packages";
  Model model = model_of(box_primitive());
  model.materials = {{.base_color = {0, 1, 0, 1}, .unlit = true}};
  model.meshes[0].primitives[0].material = 0;
  const media::Bitmap picture = shoot_model(*studio, model, none, 0, {.size = {32, 32}, .caption = "left out"});
  EXPECT_EQ(Bytes(picture.at(16, 16), picture.at(17, 16)), (Bytes{0, 255, 0, 255}));

  const std::string libraries = loaded_libraries();
  EXPECT_TRUE(libraries.contains("epoxy")) << libraries;
  for (const char* name : {"jolt", "quickjs", "sdl", "imgui", "sndfile"})
    EXPECT_FALSE(libraries.contains(name)) << libraries;
}

}  // namespace
}  // namespace gg::test
