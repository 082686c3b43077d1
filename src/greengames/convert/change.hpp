#pragma once

#include "greengames/convert/options.hpp"
#include "greengames/fit/change.hpp"

/// What a conversion did, as data. `describe` alone makes sentences of it.
namespace gg::convert {

// clang-format off
struct AddedClips { std::uint64_t count; std::string file; };
struct LeftOutClips { std::uint64_t count; };
struct LeftOutParts { std::vector<std::string> names; std::uint64_t triangles; };
struct Placed { Placement asked; float scale; };
struct Travel { std::string clip; float metres; };
struct RemovedTravel { std::vector<Travel> clips; };
struct TurnedUpright {};
struct ResizedTexture { media::Size before, after; };
struct EncodedTexture { media::ImageFormat format; int quality; };  ///< 0: lossless.
struct EncodedSound { int kilobits, rate, channels; };  ///< No kilobits: WAV.
// clang-format on

using Step = std::variant<AddedClips, LeftOutClips, LeftOutParts, Placed, RemovedTravel, fit::Step, TurnedUpright,
                          ResizedTexture, EncodedTexture, EncodedSound>;

struct Change {
  Step what;
  std::optional<float> error;  ///< As in `fit::Change`.
};

[[nodiscard]] fit::Wording describe(const Step& step);

}  // namespace gg::convert
