#pragma once

#include <optional>

#include "greengames/model/model.hpp"

/// Edits of a clip's timeline. Each covers its morph tracks too.
namespace gg {

/// Zero for a clip without keys.
[[nodiscard]] float first_key_time(const Clip& clip);

/// Makes everything happen `seconds` sooner, which is no more than the time of the first key.
void shift_earlier(Clip& clip, float seconds);

/// The part that lasts `seconds` from `start`, moved to time zero. A spline stays one, with the same shape.
[[nodiscard]] Track cut(const Track& track, float start, float seconds);
[[nodiscard]] Clip cut(const Clip& clip, float start, float seconds);

/// Adds `more`'s tracks, so that the two play together. Where both have a track, one that moves replaces one that only
/// holds a value. Returns how many of `more`'s are left out because both move the same thing.
std::size_t play_together(Clip& clip, const Clip& more);

/// The frames a second that its keys were most likely set at, where they show it.
[[nodiscard]] std::optional<float> guess_frame_rate(const Clip& clip);

}  // namespace gg
