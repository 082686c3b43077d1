#include "greengames/convert/change.hpp"

#include <fmt/format.h>

#include "greengames/core/text.hpp"

namespace gg::convert {
namespace {

using fit::Wording;

Wording words(const AddedClips& step) { return {"added " + counted(step.count, "clip") + " from " + step.file}; }

Wording words(const LeftOutClips& step) { return {"left out " + counted(step.count, "clip")}; }

Wording words(const LeftOutParts& step) {
  return {"left out " + listed(step.names), " (" + counted(step.triangles, "triangle") + ')'};
}

Wording words(const LeftOutHelpers& step) {
  return {"left out " + counted(step.names.size(), "helper mesh", "helper meshes"),
          fmt::format(", named as collision shapes or coarser levels of detail: {} ({})", listed(step.names),
                      counted(step.triangles, "triangle")),
          {Remedy::keep_parts}};
}

Wording words(const KeptOnly& step) {
  return {"kept only " + listed(step.names), " (left out " + counted(step.triangles, "triangle") + ')'};
}

Wording words(const ShiftedClips& step) {
  std::vector<std::string> clips;
  clips.reserve(step.clips.size());
  for (const auto& [clip, seconds] : step.clips) clips.push_back(fmt::format("{} (from {:.4g} s)", clip, seconds));
  return {"shifted " + counted(clips.size(), "clip") + " to start at zero", ": " + listed(clips)};
}

Wording words(const CutClip& step) {
  std::string details = fmt::format(": {:.4g} to {:.4g} s", step.from, step.to);
  if (step.frame_rate > 0) details += fmt::format(", at {:.4g} frames a second", step.frame_rate);
  return {"cut a clip from " + step.source, details};
}

Wording words(const JoinedClips& step) {
  return {"made one clip of " + listed(step.sources),
          step.clashes == 0
              ? ""
              : fmt::format("; where two move the same thing, the first wins ({})", counted(step.clashes, "track"))};
}

Wording words(const CastClips& step) {
  std::vector<std::string> roles;
  roles.reserve(step.roles.size());
  for (const auto& [role, title, candidates] : step.roles) {
    roles.push_back(fmt::format("{} is {}", role, title) +
                    (candidates > 1 ? fmt::format(" (the plainest of {})", candidates) : ""));
  }
  return {"renamed " + counted(roles.size(), "clip"), " for characters: " + listed(roles)};
}

Wording words(const GrewRest& step) {
  return {"made its fullest pose the rest pose",
          fmt::format(" ({} at {:.4g} s), since it had no size at rest", step.clip, step.seconds)};
}

Wording words(const RemovedOffset& step) {
  return {"moved to the origin",
          fmt::format(", taking off an offset of ({:.3f}, {:.3f}, {:.3f}) m", step.x, step.y, step.z)};
}

Wording words(const Placed& step) {
  const Placement& asked = step.asked;
  std::vector<std::string> done;
  if (asked.up != Axis::y) done.push_back(fmt::format("stood up along {}", asked.up == Axis::x ? 'X' : 'Z'));
  if (asked.turn_degrees != 0) done.push_back(fmt::format("turned {:g} degrees", asked.turn_degrees));
  if (asked.height) {
    done.push_back(fmt::format("scaled by {:.4g} to {:g} m tall, and centred {}on the ground", step.scale,
                               *asked.height, step.on_body ? "by its body " : ""));
  } else if (step.scale != 1) {
    done.push_back(fmt::format("scaled by {:g}", step.scale));
  }
  return {listed(done)};
}

Wording words(const RemovedTravel& step) {
  std::vector<std::string> clips;
  clips.reserve(step.clips.size());
  for (const auto& [clip, metres] : step.clips) clips.push_back(fmt::format("{} ({:.3g} m)", clip, metres));
  return {"removed the travel of " + counted(clips.size(), "clip"), ": " + listed(clips)};
}

Wording words(const fit::Step& step) { return fit::describe(step); }

Wording words(TurnedUpright /*step*/) { return {"turned upright, as its camera recorded"}; }

Wording words(const ResizedTexture& step) {
  return {fmt::format("resized from {} x {} to {} x {} pixels", step.before.width, step.before.height, step.after.width,
                      step.after.height)};
}

Wording words(const EncodedTexture& step) {
  return {step.quality == 0 ? fmt::format("encoded as lossless {}", name_of(step.format))
                            : fmt::format("encoded as {} of quality {}", name_of(step.format), step.quality)};
}

Wording words(const EncodedSound& step) {
  const std::string format = step.kilobits == 0 ? "16-bit WAV" : fmt::format("MP3 at {} kbit/s", step.kilobits);
  return {
      fmt::format("encoded as {}, {:g} kHz {}", format, step.rate / 1000.0, step.channels == 1 ? "mono" : "stereo")};
}

}  // namespace

Wording describe(const Step& step) {
  return std::visit([](const auto& one) { return words(one); }, step);
}

}  // namespace gg::convert
