#pragma once

#include <string>

#include "greengames/model/model.hpp"

/// The checks behind `settle`, for faults that have no right repair.
namespace gg {

/// Throws GB810.
[[noreturn]] void refuse_model(const std::string& file, const std::string& cause);

/// Throws GB811 where `count` of `what` is past `limit`. Readers call it before they allocate.
void check_source_limit(std::uint64_t count, std::uint64_t limit, std::string_view what, const std::string& file);

/// Checks sizes, references and the numbers of nodes, skins and clips, so that the model is safe to walk.
void check_rough_model(const Model& model, const std::string& file);

/// Checks positions and joint numbers, once unused vertices and empty weights are gone.
void check_drawn_vertices(const Model& model, const std::string& file);

}  // namespace gg
