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

Bytes seal(BakedKind kind, ByteView payload) {
  Bytes bytes;
  bytes.reserve(sizeof(Header) + payload.size());
  append_value(bytes, Header{.kind = kind, .checksum = hash_bytes(payload)});
  append(bytes, payload);
  return bytes;
}

ByteView unseal(BakedKind kind, ByteView bytes, const std::string& file) {
  if (!is_baked(bytes) || bytes.size() < sizeof(Header)) refuse_bundle(file, "it lacks the header of a baked file");
  const auto header = load<Header>(bytes.data());
  if (header.version != baked_version) {
    throw Refusal(Code::other_bake_version, {file},
                  fmt::format("baked in format {}, and this program reads format {}", header.version, baked_version),
                  header.version > baked_version ? "update greengames, or bake it again with this version"
                                                 : "bake it again with `greengames fo3d hornear`");
  }
  const ByteView payload = bytes.subspan(sizeof(Header));
  if (header.kind != kind) refuse_bundle(file, "it is another kind of baked file");
  if (header.checksum != hash_bytes(payload)) refuse_bundle(file, "its checksum is wrong");
  return payload;
}

void refuse_bundle(const std::string& file, const std::string& cause) {
  throw Refusal(Code::damaged_bake, {file}, "damaged baked data: " + cause,
                "bake it again with `greengames fo3d hornear`");
}

}  // namespace gg::fo3d
