#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "greengames/core/bytes.hpp"
#include "greengames/fbx/internal/faults.hpp"

/// The file as a tree of named records that hold values. Records are views of the binary encoding, decoded and
/// bounds-checked as they are visited, so that what nobody asks for costs nothing. ASCII is first rewritten as binary.
namespace gg::fbx {

/// What all records of a file share.
struct Encoding {
  ByteView bytes;         ///< Record offsets count from its start.
  std::string_view text;  ///< The ASCII file, whose arrays stay text until they are read. Empty for a binary one.
  bool wide = false;      ///< Record headers have 64-bit fields.
  bool big_endian = false;
  Allowance array_bytes;

  template <class T>
  [[nodiscard]] T read(const std::uint8_t* at) const {
    auto raw = load<std::array<std::uint8_t, sizeof(T)>>(at);
    if (big_endian) [[unlikely]] {
      for (std::size_t i = 0; i < sizeof(T) / 2; ++i) std::swap(raw[i], raw[sizeof(T) - 1 - i]);
    }
    return std::bit_cast<T>(raw);
  }
};

/// The type code of an ASCII array, whose payload is a `TextArray`. Binary files have no such type.
inline constexpr char text_array_type = 't';
struct TextArray {
  std::uint64_t count, offset, size;
};

/// One value of a record. Asking for the wrong kind, or past the last value, gives the fallback.
struct Value {
  const Encoding* encoding = nullptr;
  char type = 0;     ///< The format's type code; 0 past the last value.
  ByteView payload;  ///< Of a string, without its length.

  explicit operator bool() const { return type != 0; }
  [[nodiscard]] std::string_view text() const { return type == 'S' || type == 'R' ? as_text(payload) : ""; }
  [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
  [[nodiscard]] double number(double fallback = 0) const;
};

/// Reads a record's values in order.
class Values {
 public:
  Values() = default;
  Values(const Encoding* encoding, ByteView bytes) : encoding_(encoding), rest_(bytes) {}

  Value next();
  Values& skip(int count);

 private:
  const Encoding* encoding_ = nullptr;
  ByteView rest_;
};

/// A record, and the range of its children. A missing record is false, and has neither values nor children.
class Record {
 public:
  class Iterator;

  Record() = default;
  /// The nameless parent of the records from `offset` on.
  Record(const Encoding& encoding, std::size_t offset);

  explicit operator bool() const { return encoding_ != nullptr; }
  [[nodiscard]] std::string_view name() const { return {reinterpret_cast<const char*>(name_), values_ - name_ + 0UZ}; }
  [[nodiscard]] Values values() const { return {encoding_, {values_, children_}}; }
  [[nodiscard]] Value value() const { return values().next(); }
  /// The first child of that name.
  [[nodiscard]] Record operator[](std::string_view child) const;

  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

 private:
  /// The record at `at`, which must end by `limit`; missing at the end of a list.
  Record(const Encoding* encoding, const std::uint8_t* at, const std::uint8_t* limit);

  const Encoding* encoding_ = nullptr;
  const std::uint8_t *name_ = nullptr, *values_ = nullptr, *children_ = nullptr, *end_ = nullptr;
};

class Record::Iterator {
 public:
  explicit Iterator(const Record& parent)
      : current_(parent.encoding_, parent.children_, parent.end_), limit_(parent.end_) {}

  const Record& operator*() const { return current_; }
  void operator++() { current_ = Record(current_.encoding_, current_.end_, limit_); }
  bool operator==(std::default_sentinel_t /*end*/) const { return !current_; }

 private:
  Record current_;
  const std::uint8_t* limit_;
};

inline Record::Iterator Record::begin() const { return Iterator(*this); }

/// A record's numbers, whether stored as an array (plain, compressed or text) or as single values, converted to `T`:
/// `std::int32_t`, `float` or `double`. Empty for a missing record.
template <class T>
[[nodiscard]] std::vector<T> read_array(const Record& record);

}  // namespace gg::fbx
