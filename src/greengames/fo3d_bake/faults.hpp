#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/character.hpp"

/// The faults that a description can be shown in spite of, since an outfit need not use what they spoil.
namespace gg::fo3d_bake {

/// What an error or a warning is about.
struct Blame {
  enum class Kind : std::uint8_t {
    description,  ///< Whoever wears the description meets it.
    link,
    animations,
    texture,  ///< The own texture of some meshes, which an outfit may hide or replace.
    nothing,  ///< A line that no outfit needs.
  };

  Kind kind = Kind::description;
  int link = none;  ///< Among the description's. For a texture, the one that attaches its meshes, if any does.
  std::vector<fo3d::AnimationKey> animations;
  std::string mesh_file;
  std::vector<std::string> meshes;
  std::string description;  ///< A resource name.
};

struct Fault {
  Diagnostic diagnostic;
  Blame blame;
  std::optional<fo3d::LayerValue> choice;  ///< That of its link.
};

class Faults {
 public:
  Faults() = default;
  explicit Faults(std::vector<Fault> faults) : faults_(std::move(faults)) {}

  /// The errors and warnings about what `outfit` wears, and about the animation that is asked for.
  [[nodiscard]] Diagnostics met_by(const fo3d::Character& character, const fo3d::Outfit& outfit,
                                   std::optional<fo3d::AnimationKey> request = {}) const;
  /// The first error about what the outfit of `layers` wears, in whichever animation it is shown.
  [[nodiscard]] std::optional<Diagnostic> error_worn(const fo3d::Character& character, const fo3d::Layers& layers,
                                                     std::optional<fo3d::AnimationKey> shown = {}) const;
  /// The first error of the links of one choice, in one description or in any; or null.
  [[nodiscard]] const Diagnostic* error_of(int layer, int value, std::string_view description = {}) const;
  /// Adds the one warning, FO503, about all the errors, where there are any.
  void warn_of_all(const fo3d::Character& character, Diagnostics& log) const;
  /// Adds what an outfit meets to `log`, and where none of that is an error, the warning about the rest.
  /// Returns whether the outfit is sound.
  bool check(const fo3d::Character& character, const fo3d::Layers& layers, std::optional<fo3d::AnimationKey> request,
             Diagnostics& log) const;

 private:
  std::vector<Fault> faults_;
};

}  // namespace gg::fo3d_bake
