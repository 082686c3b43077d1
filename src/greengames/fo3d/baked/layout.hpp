#pragma once

#include "greengames/fo3d/bundle.hpp"
#include "greengames/model/serial.hpp"

/// Format 1 is format 2 without the count before each structure and array. So both go through one reader, and for
/// format 1 the counts come from this table. They describe files that exist: never change one.
namespace gg::fo3d {

struct BakedRecord;

// clang-format off
template <class T> inline constexpr std::size_t members_in_format_1 = 0;
template <std::size_t size> inline constexpr std::size_t members_in_format_1<std::array<Texture, size>> = 5;
template <> inline constexpr std::size_t members_in_format_1<Node> = 7;
template <> inline constexpr std::size_t members_in_format_1<Primitive> = 8;
template <> inline constexpr std::size_t members_in_format_1<Mesh> = 2;
template <> inline constexpr std::size_t members_in_format_1<Image> = 3;
template <> inline constexpr std::size_t members_in_format_1<Texture> = 5;
template <> inline constexpr std::size_t members_in_format_1<Material> = 12;
template <> inline constexpr std::size_t members_in_format_1<Skin> = 2;
template <> inline constexpr std::size_t members_in_format_1<Track> = 5;
template <> inline constexpr std::size_t members_in_format_1<Clip> = 4;
template <> inline constexpr std::size_t members_in_format_1<Model> = 6;
template <> inline constexpr std::size_t members_in_format_1<CutShape> = 5;
template <> inline constexpr std::size_t members_in_format_1<Reading> = 3;
template <> inline constexpr std::size_t members_in_format_1<Origin> = 3;
template <> inline constexpr std::size_t members_in_format_1<Word> = 2;
template <> inline constexpr std::size_t members_in_format_1<LayerName> = 2;
template <> inline constexpr std::size_t members_in_format_1<Override> = 4;
template <> inline constexpr std::size_t members_in_format_1<Cut> = 7;
template <> inline constexpr std::size_t members_in_format_1<Link> = 13;
template <> inline constexpr std::size_t members_in_format_1<AnimationKey> = 2;
template <> inline constexpr std::size_t members_in_format_1<Animation> = 3;
template <> inline constexpr std::size_t members_in_format_1<LayerValue> = 2;
template <> inline constexpr std::size_t members_in_format_1<Description> = 14;
template <> inline constexpr std::size_t members_in_format_1<Settings> = 18;
template <> inline constexpr std::size_t members_in_format_1<BakedRecord> = 7;
// clang-format on

struct BakedLayout {
  std::uint32_t format = 0;

  template <class T>
  [[nodiscard]] std::size_t stored_members(ByteView& rest) const {
    if (format == 1) return members_in_format_1<T>;
    const std::size_t count = serial::Counted().stored_members<T>(rest);
    // No release writes fewer, and a list of empty structures would take far more memory than bytes.
    if (count < members_in_format_1<T>) throw serial::Malformed();
    return count;
  }
};

}  // namespace gg::fo3d
