#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/fo3d/parts.hpp"
#include "greengames/fo3d_bake/faults.hpp"

namespace gg::fo3d_bake {

struct Loaded {
  std::shared_ptr<const fo3d::Character> character;  ///< Null where there were errors.
  /// Every file that was read or looked for, the description first, also after errors: load again when one changes.
  std::vector<Path> files;
  Faults faults;  ///< Those that `load_wearable` passed over.
};

/// Loads a description from its source, with every check, or from its baked form. Faults go to `log`.
[[nodiscard]] Loaded load(const Path& description, Diagnostics& log, const Host& host = {});

/// The same, but it leaves out the links and animations that have errors, and fails only where no outfit could be
/// shown. What it finds is then in `faults` rather than `log`: check each outfit against those.
[[nodiscard]] Loaded load_wearable(const Path& description, Diagnostics& log, const Host& host = {});

/// Reads "1=2,3=1" as `fo3d::parse_layers` does, and warns of each value that nothing is declared for.
[[nodiscard]] fo3d::Layers choose_layers(const fo3d::Character& character, std::string_view text, Diagnostics& log);

/// Loads a description and flattens the outfit that `layers` chooses ("1=2,3=1"; may be empty), as `fo3d::flatten`
/// does. It fails only on what is worn: it throws the last error as a `Refusal`, after adding the others to `log`.
[[nodiscard]] Model read_outfit(const Path& description, std::string_view layers, Diagnostics& log,
                                const Host& host = {});

/// The layer that a name or number means, among those that the character reacts to. Throws FO505, naming those.
[[nodiscard]] int choose_layer(const fo3d::Character& character, std::string_view word);

struct ReadWardrobe {
  fo3d::Settings settings;
  fo3d::Layers initial;
  fo3d::Offer offer;
  fo3d::Parted parted;
};

/// As `read_outfit`, for every outfit that differs from that one by what `wardrobe` offers: whole layers, without their
/// faulty values, or chosen values. "Hat,Tool=Mallet+Saw".
[[nodiscard]] ReadWardrobe read_wardrobe(const Path& description, std::string_view layers, std::string_view wardrobe,
                                         Diagnostics& log, const Host& host = {});

}  // namespace gg::fo3d_bake
