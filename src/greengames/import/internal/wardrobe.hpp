#pragma once

#include <set>

#include "greengames/import/asset.hpp"

namespace gg::import {

/// Converts a description with its wardrobe. It returns the initial outfit's model, and gives `asset`, which has its id
/// and source, the table and the further models. Throws FO504 where those could not fit in any game.
[[nodiscard]] convert::Converted convert_with_wardrobe(Asset& asset, const Options& options, convert::Options shaping,
                                                       Diagnostics& log, const Host& host);

/// Divides optional parts among as few models as the limits of `profile` allow. It gives the nodes of each.
[[nodiscard]] std::vector<std::vector<int>> share_out(const Model& whole, std::vector<int> part_nodes,
                                                      const profile::Profile& profile);

/// Each adds to the one before: images' bytes, then clips.
enum class Content : std::uint8_t { shapes, images, all };

/// The model with only the meshes of the `drawn` nodes, and only the nodes that those need or that are `wanted`.
[[nodiscard]] Model extract(const Model& whole, std::span<const int> drawn, Content content,
                            std::vector<bool> wanted = {});

/// By node, whether it moves one of the `drawn` ones.
[[nodiscard]] std::vector<bool> nodes_behind(const Model& whole, std::span<const int> drawn);

/// About what a node's mesh adds to a file that has the images in `seen`, to which its own are added.
[[nodiscard]] std::uint64_t added_bytes(const Model& whole, int node, std::set<int>& seen);

}  // namespace gg::import
