#include "greengames/view/player/internal/font.hpp"

namespace gg::view {

ByteView font_file() {
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): only the compiler knows its length.
  static constexpr std::uint8_t bytes[] = {
#embed GG_FONT
  };
  return bytes;
}

}  // namespace gg::view
