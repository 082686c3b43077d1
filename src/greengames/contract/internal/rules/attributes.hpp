#pragma once

#include <map>

#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {

/// The last four come in numbered sets.
enum class Semantic : std::uint8_t { custom, position, normal, tangent, uv, color, joints, weights };

struct Attributes {
  std::optional<std::uint64_t> vertex_count;
  /// Accessors by semantic and set; nothing for a faulty one.
  std::map<Semantic, std::map<std::size_t, std::optional<std::size_t>>> sets;
  std::set<std::string_view> names;  ///< Only where morph targets are allowed.

  [[nodiscard]] std::vector<std::size_t> accessors(Semantic semantic) {
    std::vector<std::size_t> result;
    for (const auto& [set, index] : sets[semantic]) {
      if (!index) return {};
      result.push_back(*index);
    }
    return result;
  }
};

[[nodiscard]] Attributes read_attributes(Object& primitive, Inspection& inspection);

/// Checks a primitive's morph targets against its attributes, and gives their number.
std::size_t read_morph_targets(Object& primitive, const Attributes& attributes, Inspection& inspection);

}  // namespace gg::contract
