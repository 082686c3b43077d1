#pragma once

#include <glm/ext/quaternion_double.hpp>

#include <string_view>
#include <vector>

#include "greengames/fbx/internal/syntax/record.hpp"
#include "greengames/model/math.hpp"

namespace gg::fbx {

using glm::dmat3;
using glm::dmat4;
using glm::dquat;
using glm::dvec2;
using glm::dvec3;

/// The named values in a record's `Properties70`. What it leaves out comes from its class's template.
class Properties {
 public:
  Properties() = default;
  explicit Properties(const Record& owner, const Properties* defaults = nullptr);

  /// Whether the record itself, rather than the template, has the property.
  [[nodiscard]] bool states(std::string_view name) const { return find_own(name) != nullptr; }
  /// No values where the property is missing.
  [[nodiscard]] Values values(std::string_view name) const;

  [[nodiscard]] double number(std::string_view name, double fallback) const {
    return values(name).next().number(fallback);
  }
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback) const {
    return values(name).next().integer(fallback);
  }
  [[nodiscard]] bool flag(std::string_view name, bool fallback) const { return number(name, fallback ? 1 : 0) != 0; }
  [[nodiscard]] std::string_view text(std::string_view name) const { return values(name).next().text(); }
  /// A lone number fills all three components.
  [[nodiscard]] dvec3 vector(std::string_view name, dvec3 fallback) const;

 private:
  struct Entry {
    std::string_view name;
    Values rest;  ///< After the name: type, label, flags and then the value.
  };
  [[nodiscard]] const Entry* find_own(std::string_view name) const;

  std::vector<Entry> entries_;  ///< By name.
  const Properties* defaults_ = nullptr;
};

}  // namespace gg::fbx
