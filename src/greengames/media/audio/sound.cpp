#include "greengames/media/audio/sound.hpp"

#include <fmt/format.h>
#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/audio/speakers.hpp"
#include "greengames/media/sound_probe/mp3.hpp"

namespace gg::media {
namespace {

using Handle = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// A file in memory, for libsndfile.
struct Stream {
  ByteView content;
  Bytes written;
  sf_count_t position = 0;

  static Stream& of(void* self) { return *static_cast<Stream*>(self); }
  static sf_count_t length(void* self) { return static_cast<sf_count_t>(of(self).content.size()); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
    return of(self).position = std::max<sf_count_t>(0, from + std::min(offset, SF_COUNT_MAX - from));
  }

  static sf_count_t read(void* to, sf_count_t count, void* self) {
    count = std::min(count, length(self) - tell(self));
    if (count <= 0) return 0;
    std::memcpy(to, of(self).content.data() + tell(self), count);
    of(self).position += count;
    return count;
  }

  static sf_count_t write(const void* from, sf_count_t count, void* self) {
    if (count <= 0) return 0;
    Stream& stream = of(self);
    stream.written.resize(std::max(length(self), stream.position + count));
    stream.content = stream.written;
    std::memcpy(stream.written.data() + stream.position, from, count);
    stream.position += count;
    return count;
  }

  Handle open(int mode, SF_INFO& info) {
    SF_VIRTUAL_IO io{length, seek, read, write, tell};
    return {sf_open_virtual(&io, mode, &info, this), sf_close};
  }
};

/// libsndfile reads such a file as far as it goes. Programs that write to a pipe leave a length near 2 or 4 GB.
bool is_cut_wav(ByteView file) {
  constexpr std::size_t unknown_length = 0x7ff0'0000;
  if (file.size() < 8 || !as_text(file).starts_with("RIFF") || probe_sound(file)) return false;
  const std::size_t length = load<std::uint32_t>(&file[4]);
  return length > file.size() && length < unknown_length;
}

Bytes encode(const Sound& sound, int format, const auto& configure) {
  Stream stream;
  SF_INFO info{.samplerate = sound.rate, .channels = sound.channels, .format = format};
  Handle file = stream.open(SFM_WRITE, info);
  if (file) configure(file.get());
  const auto count = static_cast<sf_count_t>(sound.samples.size());
  if (!file || sf_write_float(file.get(), sound.samples.data(), count) != count) {
    throw std::runtime_error(std::string("sound encoder: ") + sf_strerror(file.get()));
  }
  file.reset();
  return std::move(stream.written);
}

Refusal damaged(const std::string& name, const std::string& cause) {
  return Refusal(Code::damaged_sound, {name}, cause, "copy the file again, or export it as a WAV");
}

void check_length(std::uint64_t samples, const std::string& name) {
  if (samples <= source_sound_samples) return;
  throw Refusal(Code::sound_too_long, {name}, fmt::format("more than {} samples", with_commas(source_sound_samples)),
                "cut it shorter in a sound editor");
}

/// Nothing where libsndfile does not take the file. `info` describes samples that have no header.
std::optional<Sound> read_stream(ByteView file, const std::string& name, SF_INFO info = {}) {
  Stream stream{file};
  const Handle handle = stream.open(SFM_READ, info);
  if (!handle) return std::nullopt;
  // The length in the header is not trusted, so memory grows only with what really decodes.
  Sound sound{info.channels, info.samplerate};
  std::vector<float> block(std::size_t{4096} * info.channels);
  for (sf_count_t count = 0; (count = sf_read_float(handle.get(), block.data(), std::ssize(block))) > 0;) {
    check_length(sound.samples.size() + count, name);
    sound.samples.insert(sound.samples.end(), block.begin(), block.begin() + count);
  }
  if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info.frames != SF_COUNT_MAX &&
      static_cast<sf_count_t>(sound.frames()) < info.frames) {
    throw damaged(name, "the sound is cut short or damaged");
  }
  return sound;
}

/// libsndfile is stricter about a WAV's chunks than games are, so it may be given the samples alone.
std::optional<Sound> read_wav_samples(ByteView file, const SoundInfo& wav, const std::string& name) {
  constexpr std::array whole{SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32};
  const int floating = wav.sample_bits == 64 ? SF_FORMAT_DOUBLE : SF_FORMAT_FLOAT;
  const int encoding = wav.floating ? floating : static_cast<int>(whole[wav.sample_bits / 8 - 1]);
  return read_stream(
      file.subspan(wav.samples_at, wav.sample_bytes), name,
      {.samplerate = wav.rate, .channels = wav.channels, .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | encoding});
}

/// Streams that were joined take the first one's rate.
std::optional<Sound> read_mp3(ByteView file, const std::string& name) {
  std::optional<Sound> whole;
  for (const Bytes& stream : tidy_mp3_streams(file)) {
    std::optional<Sound> part = read_stream(stream, name);
    if (!part || part->samples.empty()) continue;
    if (!whole) {
      whole = std::move(part);
      continue;
    }
    if (part->channels > whole->channels) whole = remix(*whole, part->channels);
    check_length(static_cast<std::uint64_t>((whole->seconds() + part->seconds()) * whole->rate * whole->channels),
                 name);
    whole->samples.append_range(resample(remix(*part, whole->channels), whole->rate).samples);
  }
  return whole;
}

}  // namespace

Sound decode_sound(ByteView file, const std::string& name) {
  if (is_cut_wav(file)) throw damaged(name, "the sound is cut short");
  const std::optional<SoundInfo> info = probe_sound(file);
  const bool is_wav = info && info->format == SoundFormat::wav;
  std::optional<Sound> sound = info && !is_wav ? std::nullopt : read_stream(file, name);
  if (is_wav && (!sound || sound->samples.empty())) sound = read_wav_samples(file, *info, name);
  if (!sound) sound = read_mp3(file, name);
  if (!sound) throw damaged(name, "not a readable WAV, MP3, Ogg or FLAC sound");
  if (sound->samples.empty()) throw damaged(name, "it holds no sound");
  std::ranges::replace_if(sound->samples, [](float sample) { return !std::isfinite(sample); }, 0.0F);
  if (sound->channels > 2) sound->speakers = speakers_of(file, sound->channels);
  return std::move(*sound);
}

Sound resample(const Sound& sound, int rate) {
  if (rate == sound.rate) return sound;
  Sound result{sound.channels, rate, {}, sound.speakers};
  const auto frames = std::max<std::uint64_t>(1, (std::uint64_t{sound.frames()} * rate + sound.rate / 2) / sound.rate);
  result.samples.resize(frames * sound.channels);
  const soxr_error_t error = soxr_oneshot(sound.rate, rate, sound.channels, sound.samples.data(), sound.frames(),
                                          nullptr, result.samples.data(), frames, nullptr, nullptr, nullptr, nullptr);
  if (error != nullptr) throw std::runtime_error(std::string("resampler: ") + error);
  return result;
}

Bytes encode_wav(const Sound& sound) {
  return encode(sound, SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                [](SNDFILE* file) { sf_command(file, SFC_SET_CLIPPING, nullptr, SF_TRUE); });
}

Bytes encode_mp3(const Sound& sound, int kilobits) {
  return encode(sound, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, [&](SNDFILE* file) {
    int mode = SF_BITRATE_MODE_CONSTANT;
    sf_command(file, SFC_SET_BITRATE_MODE, &mode, sizeof mode);
    // libsndfile takes the bit rate as a level from 0, the most that the sample rate allows, to 1, the least.
    const double most = sound.rate >= 32'000 ? 320 : sound.rate >= 16'000 ? 160 : 64;
    const double least = sound.rate >= 32'000 ? 32 : 8;
    double level = std::clamp((most - kilobits - 0.5) / (most - least), 0.0, 1.0);
    sf_command(file, SFC_SET_COMPRESSION_LEVEL, &level, sizeof level);
  });
}

}  // namespace gg::media
