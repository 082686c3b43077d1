#pragma once

#include <map>

#include "greengames/import/batch.hpp"

namespace gg::import {

/// What the folders of an import hold.
struct Pack {
  struct File {
    Path path;
    Path relative;  ///< From the folder that was named.
  };

  std::vector<Path> models;  ///< In every format, and those named by themselves too.
  std::vector<Path> material_files;
  std::vector<File> others;  ///< Images and sounds.
};

/// Those of `pack.others` that are no assets in their own right: the models' maps, and previews. It converts nothing.
[[nodiscard]] std::map<Path, PassedOver::Why> find_companions(const Pack& pack, const Host& host);

}  // namespace gg::import
