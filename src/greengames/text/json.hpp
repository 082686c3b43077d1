#pragma once

#include <cstdint>
#include <cstring>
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
  [[nodiscard]] bool exists() const { return tag() != 0; }
  [[nodiscard]] bool is_array() const { return tag() == '['; }
  [[nodiscard]] bool is_object() const { return tag() == '{'; }

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<double> number() const;
  /// A number without a fraction, however it is written.
  [[nodiscard]] std::optional<std::int64_t> integer() const {
    return tag() == 'l' ? static_cast<std::int64_t>(word_[1]) : whole_number();
  }
  [[nodiscard]] std::optional<std::string_view> string() const {
    if (tag() != '"') return std::nullopt;
    const char* const stored = tape_->strings + payload();
    std::uint32_t length = 0;
    std::memcpy(&length, stored, sizeof length);
    return std::string_view(stored + sizeof length, length);
  }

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

  // This reads simdjson's documented tape, because its own header is too heavy to include everywhere. Each word has a
  // type character in its top byte. A number's value is the next word; an opening bracket holds the index past its
  // closing one; a string holds an offset to its length and text.
  struct Tape {
    const std::uint64_t* words = nullptr;
    const char* strings = nullptr;
  };

  Json(const Tape* tape, const std::uint64_t* word) : tape_(tape), word_(word) {}
  [[nodiscard]] char tag() const { return word_ == nullptr ? '\0' : static_cast<char>(*word_ >> 56); }
  [[nodiscard]] std::uint32_t payload() const { return static_cast<std::uint32_t>(*word_); }
  [[nodiscard]] bool is_number() const { return tag() == 'l' || tag() == 'd' || tag() == 'u'; }
  [[nodiscard]] Json step(std::ptrdiff_t words) const { return {tape_, word_ + words}; }
  [[nodiscard]] Json next_sibling() const {
    return is_array() || is_object() ? Json(tape_, tape_->words + payload()) : step(is_number() ? 2 : 1);
  }
  [[nodiscard]] std::optional<std::int64_t> whole_number() const;

  const Tape* tape_ = nullptr;
  const std::uint64_t* word_ = nullptr;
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
  bool operator==(const JsonRange& other) const { return at_.word_ == other.at_.word_; }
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
  [[nodiscard]] Json value() const { return at_.step(keyed ? 1 : 0); }

  Json at_;
  Json end_;
};

inline JsonRange<Json> Json::items() const {
  return is_array() ? JsonRange<Json>(step(1), next_sibling().step(-1)) : JsonRange<Json>();
}

inline JsonRange<JsonMember> Json::members() const {
  return is_object() ? JsonRange<JsonMember>(step(1), next_sibling().step(-1)) : JsonRange<JsonMember>();
}

inline Json Json::operator[](std::string_view key) const {
  for (const JsonMember member : members()) {
    if (member.key == key) return member.value;
  }
  return {};
}

/// Parsed JSON that can say where each value stands in its file.
class JsonDocument {
 public:
  /// Copies and parses `text`, skipping a byte order mark. On bad syntax or nesting past `limits::json_depth`, throws
  /// a `Refusal` with `code`, the line, the column and the cause.
  JsonDocument(std::string_view text, std::string file, Code code);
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
