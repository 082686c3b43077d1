#include "greengames/contract/internal/rules/object.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "greengames/core/codes.hpp"

namespace gg::contract {
namespace {

constexpr double largest_size = 0x1p40;
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

using profile::extension_names;

constexpr Rule outside_file{Code::outside_data, "{}, which puts everything inside the file"};
constexpr Rule foreign_feature{Code::forbidden_feature, "{}, which bakes or drops it"};

/// Whether `key` is forbidden wherever it stands.
bool report_forbidden(Findings& findings, std::string_view key, const Where& where) {
  if (key == "uri") {
    findings.add(outside_file, where, "a uri is not allowed; everything goes in the file's one buffer");
  } else if (key == "extras") {
    findings.add(foreign_feature, where, "extras are not allowed");
  } else if (key == "sparse") {
    findings.add(foreign_feature, where, "sparse accessors are not allowed");
  } else {
    return false;
  }
  return true;
}

void search_forbidden(Schema& schema, Json value, const Where& where) {
  for (std::ptrdiff_t i = 0; const Json item : value.items()) search_forbidden(schema, item, where.at("", i++));
  for (const auto [key, member] : value.members()) {
    const Where place = where.at(key);
    if (where.key == "extensions") schema.check_allowed(key, place);
    if (!report_forbidden(schema.findings, key, place)) search_forbidden(schema, member, place);
  }
}

}  // namespace

bool Schema::lists(std::string_view extension) const {
  const std::optional<profile::Extension> ours = profile::extension_named(extension);
  return ours ? profile.allows(*ours) : std::ranges::contains(profile.further_extensions, extension);
}

bool Schema::reads(std::string_view extension) const {
  return profile.whole || profile.unlisted == profile::Unlisted::optional || lists(extension);
}

bool Schema::check_allowed(std::string_view extension, const Where& where) {
  if (profile.unlisted == profile::Unlisted::optional || lists(extension)) return true;
  std::vector<std::string_view> allowed(std::from_range, profile.further_extensions);
  for (const std::string_view name : extension_names) {
    if (lists(name)) allowed.push_back(name);
  }
  if (allowed.empty()) {
    findings.add(foreign_extension, where, "the extension {} is not allowed, nor is any other", extension);
  } else {
    findings.add(foreign_extension, where, "the extension {} is not allowed; only {} {}", extension,
                 fmt::join(allowed, ", "), allowed.size() == 1 ? "is" : "are");
  }
  return reads(extension);
}

void Schema::reject(JsonMember member, const Where& parent) {
  const Where where = parent.at(member.key);
  const auto is = [&](std::string_view owner, std::string_view key) {
    return parent.key == owner && member.key == key;
  };
  if (profile.whole && member.key == "extras") return;
  if (is("meshes", "extras") && profile[profile::Limit::morphs] > 0 && member.value.size() == 1 &&
      member.value["targetNames"].is_array()) {
    return;
  }
  if (is("", "cameras") || is("nodes", "camera")) {
    findings.add(foreign_feature, where, "cameras are not allowed");
  } else if (is("primitives", "targets") || is("meshes", "weights") || is("nodes", "weights")) {
    findings.add(foreign_feature, where, "morph targets are not allowed");
  } else if (profile.whole || !report_forbidden(findings, member.key, where)) {
    findings.add(odd_structure, where, "glTF has no such key here");
    if (!profile.whole) search_forbidden(*this, member.value, where);
  }
}

Object::Object(Schema& schema, Json json, const Where& place)
    : where(place), schema_(schema), json_(json), extensions_(json["extensions"]) {
  if (!json.is_object()) wrong_type(where, json, "an object");
  members_.reserve(json.is_object() ? json.size() : 0);
  for (const JsonMember member : json.members()) members_.push_back({member});
}

void Object::wrong_type(const Where& place, Json value, std::string_view wanted) {
  schema_.findings.add(bad_structure, place, "is {}; it must be {}", gg::name_of(value.type()), wanted);
}

bool Object::has(std::string_view key) const { return std::ranges::contains(members_, key, &Member::key); }

std::size_t Object::length(std::string_view key) const {
  const Json value = json_[key];
  return value.is_array() && value.size() <= schema_.most_entries ? value.size() : 0;
}

Json Object::take(std::string_view key, Need need) {
  Json found;
  for (Member& member : members_) {
    if (member.key != key) continue;
    member.taken = true;
    if (found.exists()) {
      fault(key, "is given twice, so readers would disagree on its value");
    } else {
      found = member.value;
    }
  }
  if (!found.exists() && need == Need::required) fault(key, "is required but missing");
  return found;
}

Json Object::list(std::string_view key, Need need) {
  const Json value = take(key, need);
  if (!value.exists()) return {};
  if (!value.is_array()) {
    wrong_type(where.at(key), value, "a list");
  } else if (value.size() == 0) {
    fault(key, "must not be empty");
  } else if (value.size() > schema_.most_entries) {
    fault(key, "has {} entries; the limit is {}", value.size(), schema_.most_entries);
  } else {
    return value;
  }
  return {};
}

std::optional<bool> Object::boolean(std::string_view key) {
  const Json value = take(key);
  if (value.exists() && !value.boolean()) wrong_type(where.at(key), value, "true or false");
  return value.boolean();
}

std::optional<std::string_view> Object::string(std::string_view key, Need need) {
  const Json value = take(key, need);
  const std::optional<std::string_view> text = value.string();
  if (value.exists() && !text) wrong_type(where.at(key), value, "a string");
  return text;
}

double Object::in_range(Json value, const Where& place, double least, double most) {
  if (!value.exists()) return no_number;
  const double found = value.number().value_or(no_number);
  if (found >= least && found <= most) return found;
  if (found < least) {
    schema_.findings.add(bad_structure, place, "is {}; the least allowed is {}", found, least);
  } else if (found > most) {
    schema_.findings.add(bad_structure, place, "is {}; the most allowed is {}", found, most);
  } else {
    wrong_type(place, value, "a number");
  }
  return no_number;
}

double Object::whole(Json value, const Where& place, double least) {
  const double found = in_range(value, place, least, unbounded);
  if (std::isnan(found) || std::trunc(found) == found) return found;
  schema_.findings.add(bad_structure, place, "is {}; it must be a whole number", found);
  return no_number;
}

double Object::number(std::string_view key, double least, double most, Need need) {
  return in_range(take(key, need), where.at(key), least, most);
}

double Object::positive(std::string_view key, Need need) {
  const double found = number(key, 0, unbounded, need);
  if (found != 0) return found;
  fault(key, "is 0; it must be more");
  return no_number;
}

std::optional<std::uint64_t> Object::size(std::string_view key, std::uint64_t least, Need need) {
  const double found = whole(take(key, need), where.at(key), static_cast<double>(least));
  if (std::isnan(found)) return std::nullopt;
  return static_cast<std::uint64_t>(std::min(found, largest_size));
}

bool Object::numbers(std::string_view key, std::span<double> into, double least, double most) {
  const Json values = list(key);
  if (!values.exists()) return false;
  if (values.size() != into.size()) {
    fault(key, "has {} entries; it must have {}", values.size(), into.size());
    return false;
  }
  for (std::ptrdiff_t i = 0; const Json value : values.items()) {
    into[i] = in_range(value, where.at(key, i), least, most);
    if (std::isnan(into[i++])) return false;
  }
  return true;
}

std::optional<std::size_t> Object::checked_index(Json value, const Where& place, std::size_t count) {
  const double found = whole(value, place);
  if (std::isnan(found)) return std::nullopt;
  if (found >= 0 && found < static_cast<double>(count)) return static_cast<std::size_t>(found);
  schema_.findings.add(bad_structure, place, "refers to entry {} of a list that has {}", found, count);
  return std::nullopt;
}

std::optional<std::size_t> Object::index(std::string_view key, std::size_t count, Need need) {
  return checked_index(take(key, need), where.at(key), count);
}

std::vector<std::size_t> Object::indices(std::string_view key, std::size_t count, Need need) {
  std::vector<std::size_t> result;
  for (std::ptrdiff_t i = 0; const Json value : list(key, need).items()) {
    if (const auto found = checked_index(value, where.at(key, i++), count)) result.push_back(*found);
  }
  std::vector<std::size_t> sorted = result;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    fault(key, "lists {} twice", *twice);
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    return sorted;
  }
  return result;
}

std::optional<int> Object::code(std::string_view key, std::initializer_list<int> known, Need need) {
  const double found = whole(take(key, need), where.at(key));
  if (std::isnan(found)) return std::nullopt;
  if (std::ranges::contains(known, found)) return static_cast<int>(found);
  schema_.findings.add(odd_structure, where.at(key), "is {}; glTF knows {}", found, fmt::join(std::span(known), ", "));
  return std::nullopt;
}

std::optional<std::size_t> Object::word(std::string_view key, std::span<const std::string_view> known, Need need) {
  const std::optional<std::string_view> found = string(key, need);
  if (!found) return std::nullopt;
  if (const auto match = std::ranges::find(known, *found); match != known.end()) return match - known.begin();
  schema_.findings.add(odd_structure, where.at(key), "is \"{}\"; glTF knows {}", *found, fmt::join(known, ", "));
  return std::nullopt;
}

void Object::check_extensions(Json extensions) {
  const Where place = where.at("extensions");
  if (!extensions.is_object()) wrong_type(place, extensions, "an object");
  for (const JsonMember member : extensions.members()) {
    if (!schema_.check_allowed(member.key, place.at(member.key))) continue;
    if (!schema_.declares(member.key)) fault("extensions", "{} is not listed in extensionsUsed", member.key);
    if (std::erase(expected_, member.key) > 0) continue;
    if (extension::has_rules(member.key)) {
      fault("extensions", "{} does not belong here, or is repeated", member.key);
    } else if (!member.value.is_object()) {
      wrong_type(place.at(member.key), member.value, "an object");
    }
  }
}

void Object::finish() {
  if (const Json extensions = take("extensions"); extensions.exists()) check_extensions(extensions);
  for (const Member& member : members_) {
    if (!member.taken) schema_.reject(member, where);
  }
}

}  // namespace gg::contract
