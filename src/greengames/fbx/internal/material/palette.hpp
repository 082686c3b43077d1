#pragma once

#include <optional>

#include "greengames/fbx/internal/material/look.hpp"
#include "greengames/fbx/read.hpp"

namespace gg::fbx {

/// The model's materials, each converted when it is first needed.
class Palette {
 public:
  Palette(const ObjectGraph& document, const ReadOptions& options, Model& model);

  /// By slot; at least one.
  [[nodiscard]] std::vector<int> of_node(int object);
  [[nodiscard]] const Look& look(int material) const { return looks_[material]; }

  /// Gives the model, which has its meshes, the materials, with their separate maps merged.
  void add_materials(Diagnostics& log) &&;

 private:
  const ObjectGraph& document_;
  const ReadOptions& options_;
  Model& model_;
  std::optional<Textures> textures_;
  std::vector<Look> looks_;
  std::map<std::pair<int, int>, int> known_;  ///< By material object, and the node where that has a texture.
};

}  // namespace gg::fbx
