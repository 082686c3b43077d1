#include "greengames/view/render/limits.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_pictures(LimitsPage& page) {
  page.table("Pictures");
  page.row("A side of a captured picture", view::largest_picture, " pixels");
  page.row("A side of a texture, past which it is drawn reduced", view::largest_texture, " pixels");
  page.row("Lights that reach one place; those farthest from the view are left out", view::most_lamps_in_one_place);
}

}  // namespace gg::test
