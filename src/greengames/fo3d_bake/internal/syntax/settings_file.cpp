#include "greengames/fo3d_bake/internal/syntax/settings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/json.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {
namespace {

class SettingsReader {
 public:
  SettingsReader(const JsonDocument& document, const Path& path, const Locator& locator, Diagnostics& log)
      : document_(document), path_(path), locator_(locator), log_(log) {}

  SettingsFile run() {
    constexpr double tiny = 1e-6, huge = 1e9;
    if (!document_.root().is_object())
      fault(document_.root(), "the settings must be an object", "write them inside { }");
    read_enums(member("enums"));
    std::vector<Path> roots = paths("roots", true), enum_sources = paths("enumSources", false);
    read_space(member("space"));
    number("layers", settings_.layers, 1, fo3d::most_layers);
    number("textureSlots", settings_.texture_slots, 1, fo3d::most_texture_slots);
    number("bonesPerBatch", settings_.bones_per_batch, 1, fo3d::most_bones_per_batch);
    read_extent(member("attachmentExtent"));
    read_bones(member("headBone"), member("legBones"));
    number("transitionMs", settings_.transition_ms, 0, huge);
    number("turnAngle", settings_.turn_angle, 0, 360);
    number("bodyTurnFactor", settings_.body_turn_factor, -10, 10);
    number("headTurnFactor", settings_.head_turn_factor, -10, 10);
    number("walkBaseSpeed", settings_.walk_base_speed, tiny, huge);
    number("runStartSpeed", settings_.run_start_speed, 0, huge);
    number("runBaseSpeed", settings_.run_base_speed, tiny, huge);

    std::set<std::string_view> seen;
    for (const auto [key, value] : document_.root().members()) {
      if (!std::ranges::contains(known_, key)) {
        fault(value, fmt::format("unknown key \"{}\"", key),
              suggestion(key, known_, "the keys are " + listed(known_, 20)));
      } else if (!seen.insert(key).second) {
        fault(value, fmt::format("\"{}\" is given twice", key), "keep one");
      }
    }
    return {std::move(settings_), std::move(roots), std::move(enum_sources)};
  }

 private:
  void fault(Json value, std::string message, std::string fix) {
    log_.error(Code::malformed_settings, document_.place_of(value), std::move(message), std::move(fix));
  }

  Json member(const char* key) {
    known_.emplace_back(key);
    return document_.root()[key];
  }

  template <class Number>
  void number(const char* key, Number& setting, double least, double most) {
    constexpr bool whole = std::is_integral_v<Number>;
    const Json value = member(key);
    if (!value.exists()) return;
    if (value.number() >= least && value.number() <= most && (!whole || value.integer())) {
      setting = static_cast<Number>(*value.number());
    } else {
      fault(value, fmt::format("\"{}\" must be a {}number from {:g} to {:g}", key, whole ? "whole " : "", least, most),
            fmt::format("correct it, or leave it out for {}", setting));
    }
  }

  void read_enums(Json enums) {
    constexpr const char* example = R"(write them as in "enums": { "Layer": { "Weapon": 1 } })";
    if (enums.exists() && !enums.is_object()) fault(enums, "\"enums\" must be an object", example);
    for (const auto [enum_name, members] : enums.members()) {
      if (!members.is_object()) fault(members, fmt::format("the enum {} must be an object", enum_name), example);
      for (const auto [name, value] : members.members()) {
        const std::optional<std::int64_t> whole = value.integer();
        if (!whole || !std::in_range<int>(*whole)) {
          fault(value, fmt::format("{}::{} must be a 32-bit whole number", enum_name, name), example);
        } else if (const std::optional<int> first =
                       declare_enum(settings_, enum_name, name, static_cast<int>(*whole))) {
          fault(value, fmt::format("{}::{} is already {}", enum_name, name, *first),
                "use another name, or that number");
        }
      }
    }
  }

  std::vector<Path> paths(const char* key, bool only_folders) {
    constexpr std::size_t most_paths = 64;
    const Json list = member(key);
    if (list.exists() && (!list.is_array() || list.size() > most_paths)) {
      fault(list, fmt::format("\"{}\" must be a list of up to {} paths", key, most_paths),
            R"(write it as in ["../Core"])");
      return {};
    }
    std::vector<Path> found;
    for (const Json item : list.items()) {
      const Path path = locator_.absolute(fo3d::beside(path_.string(), item.string().value_or("")));
      if (!item.string()) {
        fault(item, "a path must be a string", "put it in double quotes");
      } else if (only_folders ? locator_.files.is_folder(path) : locator_.files.exists(path)) {
        found.push_back(path);
      } else {
        fault(item, fmt::format("there is no {} {}", only_folders ? "folder" : "file or folder", locator_.shown(path)),
              "write its path from the folder of fo3d.json");
      }
    }
    return found;
  }

  void read_space(Json space) {
    settings_.metres = space.string() == "metres";
    if (!space.exists() || settings_.metres || space.string() == "file") return;
    fault(space, R"("space" must be "file" or "metres")",
          suggestion(space.string().value_or(""), std::vector<std::string>{"file", "metres"}, "write one of the two"));
  }

  void read_extent(Json extent) {
    if (!extent.exists()) return;
    std::vector<double> ends;
    for (const Json end : extent.items()) ends.push_back(end.number().value_or(-1));
    if (ends.size() != 2 || ends[0] < 0 || ends[0] > ends[1] || ends[1] > std::numeric_limits<float>::max()) {
      return fault(extent, "\"attachmentExtent\" must be a least and a greatest size", "write it as in [0.01, 50]");
    }
    settings_.least_extent = static_cast<float>(ends[0]);
    settings_.most_extent = static_cast<float>(ends[1]);
  }

  void read_bones(Json head, Json legs) {
    const auto bone = [&](Json name) {
      if (!name.string()) fault(name, "a bone's name must be a string", "put it in double quotes");
      return std::string(name.string().value_or(""));
    };
    if (head.exists()) settings_.head_bone = bone(head);
    if (legs.exists() && !legs.is_array()) fault(legs, "\"legBones\" must be a list", "write the names inside [ ]");
    for (const Json leg : legs.items()) settings_.leg_bones.push_back(bone(leg));
  }

  const JsonDocument& document_;
  const Path& path_;
  const Locator& locator_;
  Diagnostics& log_;
  fo3d::Settings settings_;
  std::vector<std::string> known_;
};

}  // namespace

SettingsFile parse_settings(std::string_view text, const Path& path, const Locator& locator, Diagnostics& log) {
  try {
    const JsonDocument document(text, locator.shown(path), Code::malformed_settings);
    return SettingsReader(document, path, locator, log).run();
  } catch (const Refusal& refusal) {
    log.add(refusal.diagnostic);
    return {};
  }
}

}  // namespace gg::fo3d_bake
