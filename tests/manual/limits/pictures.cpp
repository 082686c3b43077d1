#include "greengames/view/render/limits.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_pictures(LimitsPage& page) {
  page.table("Pictures");
  page.row("A side of a captured picture", view::largest_picture, " pixels");
  page.row("A side of a texture, past which it is drawn reduced", view::largest_texture, " pixels");
}

}  // namespace gg::test
