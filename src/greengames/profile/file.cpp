#include "greengames/profile/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/profile/engines.hpp"
#include "greengames/text/json.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::profile {
namespace {

constexpr std::string_view base_key = "base", extensions_key = "extensiones";

struct ProfileReader {
  const JsonDocument& document;

  [[noreturn]] void refuse(Json at, std::string cause, std::string fix) const {
    throw Refusal(Code::malformed_profile, document.place_of(at), std::move(cause), std::move(fix));
  }

  [[nodiscard]] Profile base(Json value) const {
    if (!value.exists()) return gltf;
    if (const auto found = built_in(value.string().value_or(""))) return *found;
    const std::vector<std::string> names(built_in_names.begin(), built_in_names.end());
    refuse(value, fmt::format("\"{}\" is not the name of a built-in profile", base_key),
           suggestion(value.string().value_or(""), names, "use one of " + listed(names)));
  }

  [[nodiscard]] std::uint64_t amount(const JsonMember& member, std::int64_t least) const {
    const std::optional<std::int64_t> number = member.value.integer();
    if (number && *number >= least) return static_cast<std::uint64_t>(*number);
    refuse(member.value, fmt::format("\"{}\" is not a whole number of at least {}", member.key, least),
           "write digits alone, with no quotes, separators or unit; for no limit of your own, leave the key out");
  }

  void allow(Json item, Profile& profile) const {
    const std::string_view name = item.string().value_or("");
    if (const auto known = extension_named(name)) {
      profile.extensions[static_cast<std::size_t>(*known)] = true;
      return;
    }
    // Others' extensions are allowed by name, so only a near miss of one of ours can be told from them.
    const std::vector<std::string> ours(extension_names.begin(), extension_names.end());
    const std::string near = closest_name(name, ours);
    const bool has_prefix = name.contains('_') && name.front() >= 'A' && name.front() <= 'Z';
    if (!has_prefix || (!near.empty() && !std::ranges::contains(other_registered_extensions, name))) {
      refuse(item, fmt::format("{} is not the name of a glTF extension", document.source_of(item).substr(0, 80)),
             suggestion(name, ours, "write it as glTF does, such as \"EXT_texture_webp\""));
    }
    profile.further_extensions.emplace_back(name);
  }

  void extensions(Json list, Profile& profile) const {
    if (!list.is_array()) {
      refuse(list, fmt::format("\"{}\" is {}, not a list", extensions_key, name_of(list.type())),
             "write it like [\"EXT_texture_webp\"]");
    }
    profile.extensions = {};
    profile.unlisted = Unlisted::refused;
    for (const Json item : list.items()) allow(item, profile);
  }

  [[noreturn]] void unknown(const JsonMember& member) const {
    std::vector<std::string> keys{std::string(base_key)};
    for (const LimitKey& key : limit_keys) keys.emplace_back(key.key);
    keys.emplace_back(extensions_key);
    const auto translated = std::ranges::find(limit_keys, member.key, &LimitKey::english);
    refuse(member.value, fmt::format("unknown key \"{}\"", member.key.substr(0, 80)),
           suggestion(translated == limit_keys.end() ? member.key : translated->key, keys,
                      "the keys are " + listed(keys, keys.size())));
  }

  static constexpr auto other_registered_extensions = std::to_array<std::string_view>(
      {"KHR_meshopt_compression", "EXT_texture_avif", "EXT_texture_astc", "KHR_texture_basisu", "KHR_texture_transform",
       "KHR_materials_volume_scatter", "EXT_materials_bump", "EXT_lights_ies", "KHR_materials_subsurface"});
};

}  // namespace

std::optional<Profile> built_in(std::string_view name) {
  for (const Profile* profile : {&gltf, &web, &contract}) {
    if (profile->name == name) return *profile;
  }
  return std::nullopt;
}

Profile parse(ByteView json, const std::string& file) {
  const JsonDocument document(as_text(json), file, Code::malformed_profile);
  const ProfileReader reader{document};
  const Json root = document.root();
  if (!root.is_object()) {
    reader.refuse(root, fmt::format("a profile is an object, and this is {}", name_of(root.type())),
                  R"(write it like { "base": "web", "triangulos": 4000 })");
  }
  Profile profile = reader.base(root[base_key]);
  profile.name = "custom";
  std::set<std::string_view> seen;
  for (const JsonMember member : root.members()) {
    if (!seen.insert(member.key).second) {
      reader.refuse(member.value, fmt::format("\"{}\" is given twice", member.key), "keep one of the two");
    }
    if (const auto key = std::ranges::find(limit_keys, member.key, &LimitKey::key); key != limit_keys.end()) {
      profile.most[key->limit] = reader.amount(member, key->least);
      if (key->limit == Limit::bytes) profile.aimed_bytes = unlimited;
    } else if (member.key == extensions_key) {
      reader.extensions(member.value, profile);
    } else if (member.key != base_key) {
      reader.unknown(member);
    }
  }
  return profile;
}

Profile find(const std::string& name_or_path, const FileSource& files) {
  if (const auto found = built_in(ascii_lower(name_or_path))) return *found;
  if (files.is_file(name_or_path) || Path(name_or_path).has_extension()) {
    return parse(files.read(name_or_path, limits::mebibyte), name_or_path);
  }
  const std::vector<std::string> names(built_in_names.begin(), built_in_names.end());
  throw Refusal(Code::malformed_profile, {}, fmt::format("there is no profile \"{}\"", name_or_path),
                suggestion(name_or_path, names, "use " + listed(names) + " or a .json file of your own"));
}

}  // namespace gg::profile
