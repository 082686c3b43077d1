#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d/settings.hpp"

namespace gg::fo3d {

/// How deep descriptions may attach one another.
inline constexpr int most_nesting = 16;
/// How many faces the convex hull of a cut shape may have.
inline constexpr std::size_t most_planes = 8192;

/// A convex volume: the points `p` where `dot(plane, vec4(p, 1))` is negative for every plane.
struct CutShape {
  std::string name;
  Box box;
  float reach = 0;           ///< How far it extends from the middle of `box`, with each axis in that box's sides.
  std::vector<vec4> planes;  ///< With unit normals. None where the shape is flat.
};

/// A cut file's meshes, at rest in its own coordinates.
using CutShapes = std::vector<CutShape>;

template <class Asset>
using Named = std::map<std::string, std::shared_ptr<const Asset>, std::less<>>;

/// A description with all that it uses, by resource name. Sources and baked files both load into this.
struct Bundle {
  Settings settings;
  std::string name;  ///< Of the description that was asked for.
  /// That one and all that it attaches, however deeply. A mesh file that is attached directly has a description too,
  /// under its own name, with nothing but a `Model`.
  Named<Description> descriptions;
  /// Mesh and clip files. An image is either embedded, or empty with a path from its model's file into `textures`.
  Named<Model> models;
  Named<CutShapes> shapes;
  Named<Bytes> textures;
};

}  // namespace gg::fo3d
