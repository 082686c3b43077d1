#include "fbx_writer/element.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>

#include <algorithm>
#include <memory>

#include "greengames/text/base64.hpp"

namespace gg::test {
namespace {

struct AsciiField {
  std::string operator()(char letter) const { return {letter}; }
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const ObjectName& object) const { return (*this)(object.type + "::" + object.name); }
  std::string operator()(const Bytes& content) const { return ",\n \"" + encode_base64(content) + '"'; }
  std::string operator()(const FloatBits& floats) const { return (*this)(floats.bits); }
  template <class T>
  std::string operator()(const std::vector<T>& numbers) const {
    return fmt::format("*{} {{\n a: {}\n}}", numbers.size(), fmt::join(numbers, ","));
  }
  std::string operator()(auto number) const { return fmt::format("{}", number); }
};

void write_ascii(const Element& element, std::string& out) {
  out += element.name + ": ";
  for (const Field& field : element.fields) {
    out += (&field == element.fields.data() ? "" : ", ") + std::visit(AsciiField(), field);
  }
  if (!element.children.empty()) {
    out += " {\n";
    for (const Element& child : element.children) write_ascii(child, out);
    out += "}";
  }
  out += "\n";
}

class BinaryWriter {
 public:
  explicit BinaryWriter(Format format) : format_(format) {}

  Bytes run(const std::vector<Element>& sections) && {
    append(out_, bytes_of(std::string_view("Kaydara FBX Binary  \0\x1a", 22)));
    out_.push_back(format_.big_endian ? 1 : 0);
    put(out_, format_.version);
    write_list(sections);
    return std::move(out_);
  }

  void operator()(char letter) { scalar('C', letter); }
  void operator()(std::int32_t number) { scalar('I', number); }
  void operator()(std::int64_t number) { scalar('L', number); }
  void operator()(double number) { scalar('D', number); }
  void operator()(const std::string& text) { sized('S', bytes_of(text)); }
  void operator()(const ObjectName& object) { (*this)(object.name + std::string("\0\1", 2) + object.type); }
  void operator()(const Bytes& content) { sized('R', content); }
  void operator()(const Ints& numbers) { array('i', numbers); }
  void operator()(const Longs& numbers) { array('l', numbers); }
  void operator()(const Floats& numbers) { array('f', numbers); }
  void operator()(const Doubles& numbers) { array('d', numbers); }
  void operator()(const FloatBits& floats) { array('f', floats.bits); }

 private:
  void put(Bytes& bytes, auto number) const {
    append_value(bytes, number);
    if (format_.big_endian) std::reverse(bytes.end() - sizeof(number), bytes.end());
  }
  void scalar(char type, auto number) {
    out_.push_back(type);
    put(out_, number);
  }
  void sized(char type, ByteView bytes) {
    scalar(type, static_cast<std::uint32_t>(bytes.size()));
    append(out_, bytes);
  }

  void array(char type, const auto& numbers) {
    Bytes bytes;
    for (const auto number : numbers) put(bytes, number);
    const bool compress = format_.compressed && bytes.size() > 32;
    if (compress) {
      Bytes packed(libdeflate_zlib_compress_bound(compressor_.get(), bytes.size()));
      packed.resize(
          libdeflate_zlib_compress(compressor_.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
      bytes = std::move(packed);
    }
    scalar(type, static_cast<std::uint32_t>(numbers.size()));
    put(out_, compress ? 1 : 0);
    put(out_, static_cast<std::uint32_t>(bytes.size()));
    append(out_, bytes);
  }

  [[nodiscard]] Bytes header(std::size_t end, std::size_t fields, std::size_t field_bytes) const {
    Bytes bytes;
    for (const std::uint64_t number : {end, fields, field_bytes}) {
      format_.version >= 7500 ? put(bytes, number) : put(bytes, static_cast<std::uint32_t>(number));
    }
    return bytes;
  }

  void write_list(const std::vector<Element>& elements) {
    for (const Element& element : elements) {
      const std::size_t start = out_.size();
      append(out_, header(0, 0, 0));
      out_.push_back(static_cast<std::uint8_t>(element.name.size()));
      append(out_, bytes_of(element.name));
      const std::size_t fields = out_.size();
      for (const Field& field : element.fields) std::visit(*this, field);
      const std::size_t field_bytes = out_.size() - fields;
      if (!element.children.empty()) write_list(element.children);
      std::ranges::copy(header(out_.size(), element.fields.size(), field_bytes), &out_[start]);
    }
    append(out_, header(0, 0, 0));
    out_.push_back(0);
  }

  Format format_;
  Bytes out_;
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor_{libdeflate_alloc_compressor(1),
                                                                                       libdeflate_free_compressor};
};

}  // namespace

Bytes encode(const std::vector<Element>& sections, Format format) {
  if (!format.ascii) return BinaryWriter(format).run(sections);
  std::string text = fmt::format("; FBX {}.{}.0 project file\n", format.version / 1000, format.version / 100 % 10);
  for (const Element& section : sections) write_ascii(section, text);
  return {text.begin(), text.end()};
}

}  // namespace gg::test
