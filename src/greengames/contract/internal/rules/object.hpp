#pragma once

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <optional>
#include <set>
#include <span>

#include "greengames/contract/internal/rules/bounds.hpp"
#include "greengames/contract/internal/rules/extensions.hpp"
#include "greengames/contract/internal/rules/findings.hpp"
#include "greengames/profile/profile.hpp"
#include "greengames/text/json.hpp"

namespace gg::contract {

enum class Need : bool { optional, required };

using profile::Limit;

/// What every object of a file is checked against.
struct Schema {
  const profile::Profile& profile;
  Findings findings;
  std::set<std::string_view> declared;  ///< In `extensionsUsed`.
  std::size_t most_entries = longest_list;

  [[nodiscard]] bool declares(std::string_view extension) const { return declared.contains(extension); }
  /// Whether the profile names it, so that a file may even require it.
  [[nodiscard]] bool lists(std::string_view extension) const;
  /// Whether its data is checked and counted. Under a whole profile it is, even where the extension is refused.
  [[nodiscard]] bool reads(std::string_view extension) const;
  /// Reports GB703 for one that a file may not use. Returns `reads`.
  bool check_allowed(std::string_view extension, const Where& where);
  /// Reports a member that glTF's rules did not take: what the contract forbids at any depth, or else an unknown key.
  void reject(JsonMember member, const Where& parent);
};

/// One JSON object, checked against glTF's schema as its members are taken. A member that is absent or faulty gives
/// nothing, so that rules which depend on it stay silent.
class Object {
 public:
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  /// Calls `job` with the object at `json`, then reports the members that it did not take.
  static void visit(Schema& schema, Json json, const Where& where, const auto& job) {
    Object object(schema, json, where);
    if (!json.is_object()) return;
    job(object);
    object.finish();
  }

  void child(std::string_view key, Need need, const auto& job) {
    if (const Json json = take(key, need); json.exists()) visit(schema_, json, where.at(key), job);
  }

  /// Calls `job(object, index)` for each object of a list.
  void children(std::string_view key, Need need, const auto& job) {
    for (std::ptrdiff_t i = 0; const Json json : list(key, need).items()) {
      visit(schema_, json, where.at(key, i), [&](Object& object) { job(object, i); });
      ++i;
    }
  }

  /// Calls `job` with this object's data for an extension that belongs here.
  void extension(std::string_view name, const auto& job) {
    const Json json = extensions_[name];
    if (!json.exists() || !schema_.reads(name)) return;
    expected_.push_back(name);
    const Where extensions = where.at("extensions");
    visit(schema_, json, extensions.at(name), job);
  }

  [[nodiscard]] Json json() const { return json_; }
  [[nodiscard]] bool has(std::string_view key) const;
  /// The number of entries of a list, or 0 for anything that `list` refuses.
  [[nodiscard]] std::size_t length(std::string_view key) const;
  Json take(std::string_view key, Need need = Need::optional);
  /// A list that is not empty, or a missing value.
  Json list(std::string_view key, Need need = Need::optional);

  std::optional<bool> boolean(std::string_view key);
  std::optional<std::string_view> string(std::string_view key, Need need = Need::optional);
  /// NaN where it gives nothing.
  double number(std::string_view key, double least = -unbounded, double most = unbounded, Need need = Need::optional);
  /// The same for a number above zero.
  double positive(std::string_view key, Need need = Need::optional);
  /// Cut at 2^40, far past any file, so that arithmetic on sizes cannot overflow.
  std::optional<std::uint64_t> size(std::string_view key, std::uint64_t least, Need need = Need::optional);
  /// Whether `into` was filled from a list of exactly that many numbers.
  bool numbers(std::string_view key, std::span<double> into, double least = -unbounded, double most = unbounded);

  /// An index into a list of `count` things.
  std::optional<std::size_t> index(std::string_view key, std::size_t count, Need need = Need::optional);
  std::optional<std::size_t> checked_index(Json value, const Where& place, std::size_t count);
  /// The sound ones of a list of distinct indices.
  std::vector<std::size_t> indices(std::string_view key, std::size_t count, Need need = Need::optional);

  /// glTF lets extensions add to its enumerations, so an unknown value is only a warning.
  std::optional<int> code(std::string_view key, std::initializer_list<int> known, Need need = Need::optional);
  /// The position among `known`, with the same leniency.
  std::optional<std::size_t> word(std::string_view key, std::span<const std::string_view> known,
                                  Need need = Need::optional);

  /// Reports a structural fault at a member, or at the object where `key` is empty.
  template <class... Values>
  void fault(std::string_view key, fmt::format_string<Values...> wording, Values&&... values) {
    schema_.findings.add(bad_structure, where.at(key), wording, std::forward<Values>(values)...);
  }

  const Where where;

 private:
  struct Member : JsonMember {
    bool taken = false;
  };

  Object(Schema& schema, Json json, const Where& place);
  void wrong_type(const Where& place, Json value, std::string_view wanted);
  /// This and the next give NaN, which JSON cannot hold, for a missing or faulty value.
  double in_range(Json value, const Where& place, double least, double most);
  double whole(Json value, const Where& place, double least = -unbounded);
  void check_extensions(Json extensions);
  void finish();

  Schema& schema_;
  Json json_;
  Json extensions_;
  std::vector<Member> members_;
  std::vector<std::string_view> expected_;
};

}  // namespace gg::contract
