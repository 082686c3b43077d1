#pragma once

#include "greengames/convert/options.hpp"
#include "greengames/fit/change.hpp"

/// What a conversion did, as data. `describe` alone makes sentences of it.
namespace gg::convert {

// clang-format off
struct AddedClips { std::uint64_t count; std::string file; };
struct LeftOutClips { std::uint64_t count; };
struct LeftOutParts { std::vector<std::string> names; std::uint64_t triangles; };
struct LeftOutHelpers { std::vector<std::string> names; std::uint64_t triangles; };
struct KeptOnly { std::vector<std::string> names; std::uint64_t triangles; };  ///< The triangles that went.
struct LateStart { std::string clip; float seconds; };
struct ShiftedClips { std::vector<LateStart> clips; };
struct CutClip { std::string source; float from = 0, to = 0, frame_rate = 0; };  ///< No rate: it was given in seconds.
struct JoinedClips { std::vector<std::string> sources; std::uint64_t clashes; };
struct CastClip { std::string role, title; std::uint64_t candidates; };
struct CastClips { std::vector<CastClip> roles; };
struct GrewRest { std::string clip; float seconds; };
struct RemovedOffset { double x, y, z; };
struct Placed { Placement asked; float scale; bool on_body = false; Transform whole; };
struct Travel { std::string clip; float metres; };
struct RemovedTravel { std::vector<Travel> clips; };
struct TurnedUpright {};
struct ResizedTexture { media::Size before, after; };
struct EncodedTexture { media::ImageFormat format; int quality; };  ///< 0: lossless.
struct EncodedSound { int kilobits, rate, channels; };  ///< No kilobits: WAV.
// clang-format on

using Step = std::variant<AddedClips, LeftOutClips, LeftOutParts, Placed, RemovedTravel, fit::Step, TurnedUpright,
                          ResizedTexture, EncodedTexture, EncodedSound, LeftOutHelpers, KeptOnly, ShiftedClips, CutClip,
                          JoinedClips, CastClips, GrewRest, RemovedOffset>;

struct Change {
  Step what;
  std::optional<float> error;  ///< As in `fit::Change`.
};

[[nodiscard]] fit::Wording describe(const Step& step);

}  // namespace gg::convert
