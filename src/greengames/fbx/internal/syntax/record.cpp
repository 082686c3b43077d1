#include "greengames/fbx/internal/syntax/record.hpp"

#include <cmath>
#include <utility>

#include "greengames/core/text.hpp"

namespace gg::fbx {
namespace {

[[noreturn]] void refuse_at(const Encoding& encoding, const std::uint8_t* at, const char* what, const char* fault) {
  refuse_damaged(std::string(what) + " at byte " + with_commas(at - encoding.bytes.data()) + " " + fault);
}

/// By type code, the size of a single number; 0 for the other types.
constexpr auto number_sizes = [] {
  std::array<std::uint8_t, 256> sizes{};
  for (const auto& [types, size] : {std::pair<std::string_view, int>{"BCZ", 1}, {"Y", 2}, {"IF", 4}, {"LD", 8}}) {
    for (const unsigned char type : types) sizes[type] = size;
  }
  return sizes;
}();

}  // namespace

std::int64_t Value::integer(std::int64_t fallback) const {
  switch (type) {
    case 'B':
    case 'C':
    case 'Z':
      return payload[0];
    case 'Y':
      return encoding->read<std::int16_t>(payload.data());
    case 'I':
      return encoding->read<std::int32_t>(payload.data());
    case 'L':
      return encoding->read<std::int64_t>(payload.data());
    case 'F':
    case 'D':
      return std::abs(number()) < 9e18 ? static_cast<std::int64_t>(number()) : fallback;
    default:
      return fallback;
  }
}

double Value::number(double fallback) const {
  if (type == 'D') return encoding->read<double>(payload.data());
  if (type == 'F') return encoding->read<float>(payload.data());
  return std::string_view("ILYCBZ").contains(type) ? static_cast<double>(integer()) : fallback;
}

Value Values::next() {
  if (rest_.empty()) return {};
  const char type = static_cast<char>(rest_[0]);
  const auto length_at = [&](std::size_t offset) -> std::uint64_t {
    return rest_.size() < offset + 4 ? 0 : encoding_->read<std::uint32_t>(&rest_[offset]);
  };
  std::uint64_t start = 1, size = number_sizes[rest_[0]];
  if (type == 'S' || type == 'R') {
    start = 5;
    size = length_at(1);
  } else if (type == text_array_type && !encoding_->text.empty()) {
    size = sizeof(TextArray);
  } else if (size == 0) {
    if (!std::string_view("bcilfd").contains(type))
      refuse_at(*encoding_, rest_.data(), "the value", "has an unknown type");
    size = 12 + length_at(9);
  }
  if (start + size > rest_.size()) refuse_at(*encoding_, rest_.data(), "the value", "runs past the end of its record");
  const Value value{encoding_, type, rest_.subspan(start, size)};
  rest_ = rest_.subspan(start + size);
  return value;
}

Values& Values::skip(int count) {
  for (int i = 0; i < count; ++i) next();
  return *this;
}

Record::Record(const Encoding& encoding, std::size_t offset)
    : encoding_(&encoding),
      name_(encoding.bytes.data() + offset),
      values_(name_),
      children_(name_),
      end_(encoding.bytes.data() + encoding.bytes.size()) {}

Record::Record(const Encoding* encoding, const std::uint8_t* at, const std::uint8_t* limit) {
  if (at == limit) return;
  // The header holds the record's end offset, its number of values, their size and the name's length.
  const std::size_t field = encoding->wide ? 8 : 4, header = 3 * field + 1;
  const std::uint8_t* file = encoding->bytes.data();
  const auto read_field = [&](std::size_t index) -> std::uint64_t {
    return encoding->wide ? encoding->read<std::uint64_t>(at + 8 * index)
                          : encoding->read<std::uint32_t>(at + 4 * index);
  };
  if (std::cmp_less(limit - at, header) || std::cmp_greater(read_field(0), limit - file)) {
    const bool last = limit == file + encoding->bytes.size();
    refuse_at(*encoding, at, "the record", last ? "is cut short by the end of the file" : "runs past its parent");
  }
  const std::uint64_t end = read_field(0), value_bytes = read_field(2), values = at - file + header + at[header - 1];
  if (end == 0) return;
  if (values > end || value_bytes > end - values) refuse_at(*encoding, at, "the record", "is smaller than its content");
  encoding_ = encoding;
  name_ = at + header;
  values_ = file + values;
  children_ = values_ + value_bytes;
  end_ = file + end;
}

Record Record::operator[](std::string_view child) const {
  for (const Record& record : *this) {
    if (record.name() == child) return record;
  }
  return {};
}

}  // namespace gg::fbx
