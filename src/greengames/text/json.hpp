#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"

namespace gg {

enum class JsonType : std::uint8_t { missing, null, boolean, number, string, array, object };

/// "a number", "a list", ... for messages.
[[nodiscard]] const char* name_of(JsonType type);

/// How a document stores a value. They lie in the order of the text, so a container's follow it.
struct JsonNode {
  /// Bytes of the text, or of the unescaped strings that follow it.
  struct Slice {
    std::uint32_t start, size;
  };
  struct Contents {
    std::uint32_t size, descendants;
  };

  std::uint32_t start = 0, end = 0;  ///< In the text.
  std::uint32_t key_start = 0;
  std::uint16_t key_size = 0;
  JsonType type = JsonType::missing;
  bool is_integer = false;
  union {
    std::int64_t integer = 0;  ///< Also of a boolean.
    double real;
    Slice string;
    Contents contents;
  };

  [[nodiscard]] const JsonNode* next_sibling() const {
    return this + 1 + (type >= JsonType::array ? contents.descendants : 0);
  }
};

template <class Item>
class JsonRange;
struct JsonMember;

/// A value inside a `JsonDocument`, cheap to copy and valid while the document lives.
/// Asking for an absent key, or for the wrong type, gives a missing value, an empty optional or an empty range.
class Json {
 public:
  Json() = default;
  Json(const JsonNode* node, const char* text) : node_(node), text_(text) {}

  [[nodiscard]] JsonType type() const { return exists() ? node_->type : JsonType::missing; }
  [[nodiscard]] bool exists() const { return node_ != nullptr; }
  [[nodiscard]] bool is_array() const { return type() == JsonType::array; }
  [[nodiscard]] bool is_object() const { return type() == JsonType::object; }

  [[nodiscard]] std::optional<bool> boolean() const;
  [[nodiscard]] std::optional<double> number() const;
  /// A number without a fraction, however it is written.
  [[nodiscard]] std::optional<std::int64_t> integer() const {
    return type() == JsonType::number && node_->is_integer ? node_->integer : whole_real();
  }
  [[nodiscard]] std::optional<std::string_view> string() const {
    if (type() != JsonType::string) return std::nullopt;
    return std::string_view(text_ + node_->string.start, node_->string.size);
  }

  /// The first member called `key`, by linear search.
  [[nodiscard]] Json operator[](std::string_view key) const;
  /// The number of items or members.
  [[nodiscard]] std::size_t size() const { return is_array() || is_object() ? node_->contents.size : 0; }
  [[nodiscard]] JsonRange<Json> items() const;
  [[nodiscard]] JsonRange<JsonMember> members() const;

 private:
  friend class JsonDocument;

  [[nodiscard]] std::optional<std::int64_t> whole_real() const;

  const JsonNode* node_ = nullptr;
  const char* text_ = nullptr;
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
  JsonRange(const JsonNode* first, const JsonNode* end, const char* text) : at_(first), end_(end), text_(text) {}

  [[nodiscard]] JsonRange begin() const { return *this; }
  [[nodiscard]] JsonRange end() const { return {end_, end_, text_}; }
  bool operator==(const JsonRange& other) const { return at_ == other.at_; }
  void operator++() { at_ = at_->next_sibling(); }
  Item operator*() const {
    if constexpr (std::is_same_v<Item, JsonMember>) {
      return {{text_ + at_->key_start, at_->key_size}, Json(at_, text_)};
    } else {
      return {at_, text_};
    }
  }

 private:
  const JsonNode* at_ = nullptr;
  const JsonNode* end_ = nullptr;
  const char* text_ = nullptr;
};

inline JsonRange<Json> Json::items() const {
  return is_array() ? JsonRange<Json>(node_ + 1, node_->next_sibling(), text_) : JsonRange<Json>();
}

inline JsonRange<JsonMember> Json::members() const {
  return is_object() ? JsonRange<JsonMember>(node_ + 1, node_->next_sibling(), text_) : JsonRange<JsonMember>();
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
  /// Where a value starts; only the file for a missing one. The first call indexes the lines, and must not race with
  /// another.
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
