#include "greengames/fbx/internal/syntax/file.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"

namespace gg::fbx {
namespace {

constexpr std::string_view binary_magic = "Kaydara FBX Binary";
constexpr std::size_t endian_offset = 22, version_offset = 23, records_offset = 27;
constexpr int first_wide_version = 7500;
constexpr int usual_version = 7400;  ///< Assumed for a text that states none.

void check_version(std::int64_t version) {
  if (version >= 7000 && version < 8000) return;
  const std::string name = std::to_string(version / 1000) + "." + std::to_string(version / 100 % 10);
  throw Refusal(Code::unsupported_fbx, {}, "this is an FBX " + name + " file; only FBX 7 (2011 and later) can be read",
                "export it again as FBX 2014 or later (in Blender, FBX 7.4 binary), or convert it with Autodesk's FBX "
                "Converter");
}

/// The version in an ASCII file's opening comment, "; FBX 6.1.0 project file", or 0.
int commented_version(std::string_view text) {
  constexpr std::string_view opening = "; FBX ";
  if (!text.starts_with(opening) || text.size() < opening.size() + 3) return 0;
  const char major = text[opening.size()], minor = text[opening.size() + 2];
  return major >= '1' && major <= '9' && minor >= '0' && minor <= '9' ? (major - '0') * 1000 + (minor - '0') * 100 : 0;
}

}  // namespace

bool starts_as_binary(ByteView bytes) { return as_text(bytes).starts_with(binary_magic); }

bool starts_as_ascii(ByteView bytes) {
  std::string_view text = without_bom(as_text(bytes));
  if (commented_version(text) != 0) return true;
  skip_separators(text);
  return text.starts_with("FBXHeaderExtension:");
}

File::File(ByteView bytes)
    : encoding_{.array_bytes{least_array_bytes + array_bytes_per_byte * bytes.size(), "bytes of arrays"}} {
  if (starts_as_binary(bytes)) {
    open_binary(bytes);
  } else if (starts_as_ascii(bytes)) {
    open_ascii(without_bom(as_text(bytes)));
  } else {
    refuse_damaged(bytes.empty() ? "it is empty" : "it starts as neither a binary nor a UTF-8 text FBX file does");
  }
}

void File::open_binary(ByteView bytes) {
  if (bytes.size() < records_offset) refuse_damaged("it ends inside its header");
  encoding_.bytes = bytes;
  encoding_.big_endian = bytes[endian_offset] != 0;
  version_ = encoding_.read<std::uint32_t>(&bytes[version_offset]);
  check_version(version_);
  encoding_.wide = version_ >= first_wide_version;
  root_ = Record(encoding_, records_offset);
  for ([[maybe_unused]] const Record& section : root_) {  // Visiting them finds a file that was cut short.
  }
}

void File::open_ascii(std::string_view text) {
  const int commented = commented_version(text);
  if (commented != 0) check_version(commented);  // Older files have another grammar.
  transcoded_ = transcode_ascii(text);
  encoding_.bytes = transcoded_;
  encoding_.text = text;
  encoding_.wide = true;
  root_ = Record(encoding_, 0);
  version_ = root_["FBXHeaderExtension"]["FBXVersion"].value().integer(commented != 0 ? commented : usual_version);
  check_version(version_);
}

}  // namespace gg::fbx
