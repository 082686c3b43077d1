#pragma once

#include <string>

#include "greengames/core/files.hpp"

/// Source files for the golden imports. They are made with exact arithmetic and `gg::libm` alone, and with no random
/// distribution, so they are the same bytes everywhere.
namespace gg::test {

/// A GLB of a lumpy tube on a chain of joints. It walks with dense keys, and swings with sparse ones and a spline.
[[nodiscard]] Bytes creature_glb(int joints, int rings);

/// A GLB of tiles, each with a material and a repeating image of its own.
[[nodiscard]] Bytes tiles_glb(int count);

/// A GLB of one tile with a JPEG for its colour, a PNG for its normals and a PNG that cuts it out.
[[nodiscard]] Bytes poster_glb(int side);

/// A GLB of a dense urn with a fine relief and a colour map.
[[nodiscard]] Bytes urn_glb(int rings);

/// An FBX of a skinned sheet without normals, in centimetres, whose bones have `length` and a pre-rotation of `twist`.
[[nodiscard]] Bytes sheet_fbx(const std::string& bone_prefix, double length, double twist);

/// "hill.obj", a smooth surface without normals, with its material and texture.
[[nodiscard]] FilesByName hill_obj();

}  // namespace gg::test
