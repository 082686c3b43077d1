#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"

namespace gg {

enum class JsonType { missing, null, boolean, number, string, array, object };

/// "a number", "a list", ... for messages.
[[nodiscard]] const char* name_of(JsonType type);

template <class Item>
class JsonRange;
struct JsonMember;

/// A value inside a `JsonDocument`, cheap to copy and valid while the document lives.
/// Asking for an absent key, or for the wrong type, gives a missing value, an empty optional or an empty range.
class Json {
 public:
  Json() = default;

  [[nodiscard]] JsonType type() const;
  [[nodiscard]] bool exists() const { return document_ != nullptr; }
  [[nodiscard]] bool is_array() const { return type() == JsonType::array; }
  [[nodiscard]] bool is_object() const { return type() == JsonType::object; }

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<double> number() const;
  /// A number without a fraction, however it is written.
  [[nodiscard]] std::optional<std::int64_t> integer() const;
  [[nodiscard]] std::optional<std::string_view> string() const;

  /// The first member called `key`, by linear search.
  [[nodiscard]] Json operator[](std::string_view key) const;
  /// The number of items or members.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonRange<Json> items() const;
  [[nodiscard]] JsonRange<JsonMember> members() const;

 private:
  friend class JsonDocument;
  template <class Item>
  friend class JsonRange;

  Json(const void* document, std::size_t index) : document_(document), index_(index) {}
  [[nodiscard]] Json next_sibling() const;
  [[nodiscard]] Json container_end() const;

  const void* document_ = nullptr;  // A simdjson::dom::document, whose header is too heavy to include everywhere.
  std::size_t index_ = 0;           // Into that document's tape.
};

struct JsonMember {
  std::string_view key;
  Json value;
};

/// The items of an array or the members of an object, for a range-based `for`.
template <class Item>
class JsonRange {
 public:
  JsonRange() = default;
  JsonRange(Json first, Json end) : at_(first), end_(end) {}

  [[nodiscard]] JsonRange begin() const { return *this; }
  [[nodiscard]] JsonRange end() const { return {end_, end_}; }
  bool operator==(const JsonRange& other) const { return at_.index_ == other.at_.index_; }
  void operator++() { at_ = value().next_sibling(); }
  Item operator*() const {
    if constexpr (keyed) {
      return {*at_.string(), value()};
    } else {
      return at_;
    }
  }

 private:
  static constexpr bool keyed = std::is_same_v<Item, JsonMember>;
  [[nodiscard]] Json value() const { return {at_.document_, at_.index_ + (keyed ? 1 : 0)}; }

  Json at_;
  Json end_;
};

/// Parsed JSON that can say where each value stands in its file.
class JsonDocument {
 public:
  /// Copies and parses `text`, skipping a byte order mark. On bad syntax or nesting past `limits::json_depth`, throws
  /// a `Refusal` with `code`, the line, the column and the cause.
  JsonDocument(std::string_view text, std::string file, std::string_view code);
  JsonDocument(JsonDocument&&) noexcept;
  JsonDocument& operator=(JsonDocument&&) noexcept;
  ~JsonDocument();

  [[nodiscard]] Json root() const;
  /// Where a value starts; only the file for a missing one. The first call of this or `source_of` indexes the text,
  /// and must not race with another.
  [[nodiscard]] Place place_of(Json value) const;
  /// A value as it is written, within `text()`.
  [[nodiscard]] std::string_view source_of(Json value) const;
  /// The parsed text, without its byte order mark.
  [[nodiscard]] std::string_view text() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg
