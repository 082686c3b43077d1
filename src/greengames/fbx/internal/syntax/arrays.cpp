#include <libdeflate.h>

#include <cmath>
#include <memory>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/syntax/file.hpp"

namespace gg::fbx {
namespace {

/// No deflate stream grows by more than this.
constexpr std::uint64_t most_inflation = 1032;

[[noreturn]] void refuse_array(const Record& record, const std::string& fault, int line = 0) {
  refuse_damaged("the array \"" + printable(record.name()) + "\" " + fault, line);
}

template <class To, class From>
To convert(From value) {
  if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    return std::abs(value) < 9e18 ? static_cast<To>(static_cast<std::int64_t>(value)) : 0;
  } else {
    return static_cast<To>(value);
  }
}

bool inflate(ByteView packed, void* out, std::size_t size) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  return libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), out, size, nullptr) ==
         LIBDEFLATE_SUCCESS;
}

template <class T, class Stored>
std::vector<T> read_binary(const Record& record, const Value& value) {
  const Encoding& encoding = *value.encoding;
  const std::uint64_t count = encoding.read<std::uint32_t>(value.payload.data()), size = count * sizeof(Stored);
  const std::uint32_t compression = encoding.read<std::uint32_t>(&value.payload[4]);
  ByteView bytes = value.payload.subspan(12);
  if (count == 0) return {};
  if (compression > 1 || size > bytes.size() * (compression == 1 ? most_inflation : 1)) {
    refuse_array(record, "claims " + counted(count, "number") + " but holds " + counted(bytes.size(), "byte"));
  }
  encoding.array_bytes.spend(count * std::max(sizeof(Stored), sizeof(T)));

  std::unique_ptr<std::uint8_t[]> inflated;
  if (compression == 1) {
    inflated = std::make_unique_for_overwrite<std::uint8_t[]>(size);
    if (!inflate(bytes, inflated.get(), size)) refuse_array(record, "does not decompress to its stated size");
    bytes = {inflated.get(), static_cast<std::size_t>(size)};
  }
  std::vector<T> numbers(count);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = convert<T>(encoding.read<Stored>(&bytes[i * sizeof(Stored)]));
  return numbers;
}

template <class T>
std::vector<T> read_text(const Record& record, const Value& value) {
  const auto array = load<TextArray>(value.payload.data());
  const std::string_view file = value.encoding->text;
  std::string_view text = file.substr(array.offset, array.size);
  const auto refuse = [&](const std::string& fault) { refuse_array(record, fault, line_at(file, text.data())); };
  value.encoding->array_bytes.spend(array.size);

  std::vector<T> numbers;
  numbers.reserve(std::min(array.count, array.size / 2 + 1));
  for (skip_separators(text); !text.empty(); skip_separators(text)) {
    if (std::int64_t whole = 0; std::is_integral_v<T> && take_integer(text, whole)) {
      numbers.push_back(static_cast<T>(whole));
    } else if (double real = 0; take_real(text, real)) {
      numbers.push_back(convert<T>(real));
    } else {
      refuse("holds something that is not a number");
    }
  }
  if (numbers.size() != array.count) {
    refuse("claims " + counted(array.count, "number") + " but holds " + with_commas(numbers.size()));
  }
  return numbers;
}

}  // namespace

template <class T>
std::vector<T> read_array(const Record& record) {
  Values values = record.values();
  Value value = values.next();
  switch (value.type) {
    case 'b':
    case 'c':
      return read_binary<T, std::uint8_t>(record, value);
    case 'i':
      return read_binary<T, std::int32_t>(record, value);
    case 'l':
      return read_binary<T, std::int64_t>(record, value);
    case 'f':
      return read_binary<T, float>(record, value);
    case 'd':
      return read_binary<T, double>(record, value);
    case text_array_type:
      return read_text<T>(record, value);
    default:
      std::vector<T> numbers;
      for (; value; value = values.next()) {
        value.encoding->array_bytes.spend(sizeof(T));
        numbers.push_back(std::is_integral_v<T> ? convert<T>(value.integer()) : convert<T>(value.number()));
      }
      return numbers;
  }
}

template std::vector<std::int32_t> read_array(const Record&);
template std::vector<float> read_array(const Record&);
template std::vector<double> read_array(const Record&);

}  // namespace gg::fbx
