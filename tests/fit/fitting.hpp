#pragma once

#include <functional>

#include "greengames/fit/fit.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/pose.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::fit {

/// Fits the model, expects the file to meet the contract and the budget, and replaces `Fitted::model` with what a
/// reader finds in it.
Fitted fit_checked(const Model& model, const Budget& budget = {});

/// The change whose text holds `words`. Fails the test where there is none.
Change change_about(const Fitted& fitted, std::string_view words);
bool has_change(const Fitted& fitted, std::string_view words);

/// The farthest that vertices of the two models are apart, at rest and at times across every clip.
float worst_distance(const Model& a, const Model& b);

/// Adds a node at `position` that draws `primitive`, and returns its index.
int add_shape(Model& model, Primitive primitive, vec3 position, int parent = none);

/// Adds a PNG whose sRGB pixels, from 0 to 1, come from a function of UV.
Texture add_map(Model& model, int side, const std::function<vec4(vec2)>& color);

/// Compares colour, glow, metalness, roughness, occlusion and mapped normal, as found through UVs, materials and images
/// at points all over `source` and at the nearest points of `result`. Returns the differences, sorted, on a scale of 1.
std::vector<float> look_differences(const Model& source, const Model& result, int points = 400);

}  // namespace gg::fit
