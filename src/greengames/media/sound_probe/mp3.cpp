#include "greengames/media/sound_probe/mp3.hpp"

#include <array>
#include <bit>

namespace gg::media {
namespace {

struct Mp3Frame {
  std::size_t bytes = 0;  ///< Zero where there is no whole Layer III frame.
  int channels = 0;
  int rate = 0;
  int samples = 0;

  /// Where the frame that counts a stream's frames says "Xing" or "Info": after the header and the side information.
  [[nodiscard]] std::size_t label_at() const {
    return 4 + (samples == 1152 ? (channels == 1 ? 17 : 32) : (channels == 1 ? 9 : 17));
  }
};

Mp3Frame header_of(ByteView rest) {
  if (rest.size() < 4 || rest[0] != 0xff || (rest[1] & 0xe6) != 0xe2) return {};
  constexpr std::array mpeg1_kilobits{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0};
  constexpr std::array mpeg2_kilobits{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0};
  constexpr std::array mpeg1_rates{44'100, 48'000, 32'000, 0};
  constexpr std::array rate_divisor_by_version{4, 0, 2, 1};
  const int divisor = rate_divisor_by_version[rest[1] >> 3 & 3];
  const int kilobits = (divisor == 1 ? mpeg1_kilobits : mpeg2_kilobits)[rest[2] >> 4];
  const int rate = divisor == 0 ? 0 : mpeg1_rates[rest[2] >> 2 & 3] / divisor;
  if (kilobits == 0 || rate == 0) return {};
  const int samples = divisor == 1 ? 1152 : 576;
  const std::size_t bytes = samples / 8 * kilobits * 1000 / rate + (rest[2] >> 1 & 1);
  return {bytes, rest[3] >> 6 == 3 ? 1 : 2, rate, samples};
}

Mp3Frame frame_at(ByteView file, std::size_t at) {
  const Mp3Frame frame = at < file.size() ? header_of(file.subspan(at)) : Mp3Frame();
  return frame.bytes > 0 && frame.bytes <= file.size() - at ? frame : Mp3Frame();
}

/// Past any ID3v2 tags at `at`, and the zeros that some taggers pad them with.
std::size_t after_tags(ByteView file, std::size_t at) {
  while (at < file.size()) {
    if (file[at] == 0) {
      ++at;
      continue;
    }
    if (at + 10 > file.size() || !as_text(file.subspan(at)).starts_with("ID3")) break;
    std::size_t size = 0;
    for (std::size_t i = 6; i < 10; ++i) size = size << 7 | (file[at + i] & 127);
    at += size + ((file[at + 5] & 16) != 0 ? 20 : 10);
  }
  return at;
}

/// Whether so many frames follow each other. One header can be chance.
bool has_frames(ByteView file, std::size_t at, int count) {
  for (; count > 0; --count) {
    const std::size_t bytes = frame_at(file, at).bytes;
    if (bytes == 0) return false;
    at += bytes;
  }
  return true;
}

bool is_count_frame(ByteView frame) {
  const std::string_view label = as_text(frame).substr(std::min(header_of(frame).label_at(), frame.size()));
  return label.size() >= 12 && (label.starts_with("Xing") || label.starts_with("Info"));
}

/// Decoders stop at the stated count of frames, or else at a guess from the first frame's size.
void state_count(Bytes& stream, std::uint32_t frames) {
  const Mp3Frame first = header_of(stream);
  if (is_count_frame(std::span(stream).first(first.bytes))) {
    const std::uint8_t* label = &stream[first.label_at()];
    const std::uint32_t stated = std::byteswap(load<std::uint32_t>(label + 8));
    // A true one stays, since it also tells how much of the encoder's padding to drop.
    if ((label[7] & 1) != 0 && (stated == frames || stated == frames - 1)) return;
    stream.erase(stream.begin(), stream.begin() + first.bytes);
    if (--frames == 0) return;
  }
  constexpr std::uint8_t no_checksum = 1, rate_bits = 0x0c, ample_bit_rate = 0x80;
  Bytes frame{0xff, static_cast<std::uint8_t>(stream[1] | no_checksum),
              static_cast<std::uint8_t>((stream[2] & rate_bits) | ample_bit_rate), stream[3]};
  frame.resize(first.label_at());
  append(frame, bytes_of(std::string_view("Xing\0\0\0\1", 8)));
  append_value(frame, std::byteswap(frames));
  frame.resize(header_of(frame).bytes);
  stream.insert_range(stream.begin(), frame);
}

}  // namespace

std::optional<SoundInfo> probe_mp3(ByteView file) {
  std::size_t at = after_tags(file, 0);
  if (!has_frames(file, at, 2)) return std::nullopt;
  const Mp3Frame first = frame_at(file, at);
  std::uint64_t frames = 0;
  for (Mp3Frame frame = first; frame.bytes > 0; frame = frame_at(file, at += frame.bytes)) ++frames;
  return SoundInfo{SoundFormat::mp3, first.channels, first.rate,
                   static_cast<double>(frames * first.samples) / first.rate};
}

std::vector<Bytes> tidy_mp3_streams(ByteView file) {
  std::vector<Bytes> streams;
  std::vector<std::uint32_t> counts;
  Mp3Frame last;
  int proof = 2;  // How many frames in a row it takes to believe in the next. After junk it takes more.
  for (std::size_t at = after_tags(file, 0); at < file.size();) {
    if (!has_frames(file, at, proof)) {
      at = std::max(at + 1, after_tags(file, at));
      proof = 4;
      continue;
    }
    const Mp3Frame frame = frame_at(file, at);
    const ByteView bytes = file.subspan(at, frame.bytes);
    if (frame.rate != last.rate || frame.channels != last.channels || is_count_frame(bytes))
      streams.emplace_back(), counts.push_back(0);
    append(streams.back(), bytes);
    ++counts.back();
    last = frame;
    at += frame.bytes;
    proof = 1;
  }
  for (std::size_t i = 0; i < streams.size(); ++i) state_count(streams[i], counts[i]);
  return streams;
}

}  // namespace gg::media
