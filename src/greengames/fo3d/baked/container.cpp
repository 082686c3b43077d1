#include "greengames/fo3d/baked/container.hpp"

#include <fmt/format.h>

#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::fo3d {
namespace {

constexpr std::array<char, 8> signature{'\0', 'G', 'G', 'F', 'O', '3', 'D', '\n'};

struct Header {
  std::array<char, 8> mark = signature;
  std::uint32_t version = baked_version;
  BakedKind kind{};
  std::uint64_t checksum = 0;  ///< Of all that follows.
};

}  // namespace

bool is_baked(ByteView bytes) { return as_text(bytes).starts_with(std::string_view(signature)); }

Bytes seal(BakedKind kind, ByteView payload, std::uint32_t format) {
  Bytes bytes;
  bytes.reserve(sizeof(Header) + payload.size());
  append_value(bytes, Header{.version = format, .kind = kind, .checksum = hash_bytes(payload)});
  append(bytes, payload);
  return bytes;
}

std::uint32_t format_of(ByteView bytes) {
  return is_baked(bytes) && bytes.size() >= sizeof(Header) ? load<Header>(bytes.data()).version : 0;
}

ByteView unseal(BakedKind kind, ByteView bytes, const std::string& file) {
  if (format_of(bytes) == 0) refuse_bundle(file, "it lacks the header of a baked file");
  const auto header = load<Header>(bytes.data());
  if (header.version > baked_version) {
    refuse_later_bake(
        file, fmt::format("baked in format {}, and this program reads formats 1 to {}", header.version, baked_version));
  }
  const ByteView payload = bytes.subspan(sizeof(Header));
  if (header.kind != kind) refuse_bundle(file, "it is another kind of baked file");
  if (header.checksum != hash_bytes(payload)) refuse_bundle(file, "its checksum is wrong");
  return payload;
}

void refuse_bundle(const std::string& file, const std::string& cause) {
  throw Refusal(Code::damaged_bake, {file}, "damaged baked data: " + cause, "bake it again", {Remedy::bake});
}

void refuse_later_bake(const std::string& file, const std::string& cause) {
  throw Refusal(Code::other_bake_version, {file}, cause, "update greengames, or bake it again with this version",
                {Remedy::bake});
}

}  // namespace gg::fo3d
