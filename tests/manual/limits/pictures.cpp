#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/view/render/limits.hpp"

namespace gg::test {

std::string limits_of_pictures() {
  return fmt::format(
      "## Pictures\n\n| Of | At most |\n|---|---|\n| A side of a captured picture | {} pixels |\n"
      "| A side of a texture, past which it is drawn reduced | {} pixels |\n",
      with_commas(view::largest_picture), with_commas(view::largest_texture));
}

}  // namespace gg::test
