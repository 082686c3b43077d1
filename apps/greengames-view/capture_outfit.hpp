#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/core/files.hpp"
#include "greengames/view/render/shots.hpp"

namespace gg::commands {

struct OutfitPicture {
  media::Bitmap picture;  ///< Empty where errors were reported instead.
  std::string frames;     ///< With --sprites, the text of the table that goes beside the picture.
};

/// What `captura` draws of a description.
[[nodiscard]] OutfitPicture capture_outfit(const Path& path, const cli::Arguments& arguments, float seconds,
                                           view::Studio& studio, const view::Shot& shot, Diagnostics& log,
                                           const Host& host);

/// Whether a file is such a table, and so may be replaced by another.
[[nodiscard]] bool is_sprite_table(ByteView file);

}  // namespace gg::commands
