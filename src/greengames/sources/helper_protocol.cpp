#include "greengames/sources/helper_protocol.hpp"

#include <array>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/serial.hpp"

// A request is a `HelperRequest` and then the file's content. An answer is a `HelperResult`, whose log ends with an
// error where the job was refused.

namespace gg::serial {

inline MapChannel last_of(Tag, MapChannel) { return MapChannel::brightness; }
inline auto fields(Tag, MapScale& v) { return std::tie(v.channel, v.base, v.gain); }
inline auto fields(Tag, SeparateMaps& v) {
  return std::tie(v.opacity, v.roughness, v.metalness, v.bump, v.opacity_scale, v.roughness_scale, v.metalness_scale,
                  v.height_channel);
}
inline auto fields(Tag, sources::HelperRequest& v) {
  return std::tie(v.file, v.own_units_and_axes, v.byte_limit, v.whole, v.morphs, v.lights);
}
inline auto fields(Tag, sources::HelperResult& v) {
  return std::tie(v.model, v.maps, v.sound, v.kilobits, v.image, v.log);
}

}  // namespace gg::serial

namespace gg::sources {
namespace {

/// A library may quote the rest of a file.
constexpr std::size_t longest_cause = 160;

Diagnostic failure(const std::string& file, std::string cause) {
  return {Severity::error,
          Code::helper_failed,
          {file},
          std::move(cause),
          "export it again, as glTF or FBX for a model, as PNG for an image and as WAV for a sound"};
}

}  // namespace

HelperResult ask_helper(Helper helper, const HelperRequest& request, ByteView content, const Host& host) {
  if (host.helpers == nullptr) {
    constexpr std::array fixes{"export it as glTF, FBX or OBJ",
                               "export it as a WAV or MP3 that is within the limit on bytes", "save it as a PNG"};
    throw Refusal(Code::no_helper, {request.file}, "converting it takes a helper, and this program has none",
                  fixes[static_cast<std::size_t>(helper)]);
  }
  Bytes question;
  serial::write(question, request);
  append(question, content);
  const HelperAnswer answer = host.helpers->ask(helper, question, host);
  if (answer.end != HelperAnswer::End::answered) {
    throw Refusal(
        failure(request.file, answer.end == HelperAnswer::End::too_slow
                                  ? "reading it takes far longer than a file of its size should; it is probably damaged"
                                  : "its reader crashed; the file is probably damaged"));
  }
  HelperResult result;
  try {
    ByteView rest = answer.bytes;
    serial::read(rest, result);
  } catch (const serial::Malformed&) {
    throw Refusal(failure(request.file, "its reader gave a garbled answer; the file is probably damaged"));
  }
  if (!result.log.empty() && result.log.back().severity == Severity::error) throw Refusal(result.log.back());
  return result;
}

Bytes answer_request(ByteView request, const std::function<HelperResult(const HelperRequest&, ByteView content)>& job) {
  HelperRequest asked;
  const auto encode = [](const HelperResult& result) {
    Bytes bytes;
    serial::write(bytes, result);
    return bytes;
  };
  try {
    serial::read(request, asked);
    return encode(job(asked, request));
  } catch (const Cancelled&) {
    throw;
  } catch (const Refusal& refusal) {
    return encode({.log = {refusal.diagnostic}});
  } catch (const std::bad_alloc&) {
    const char* cause = "reading it takes far more memory than a file of its size should; it is probably damaged";
    return encode({.log = {failure(asked.file, cause)}});
  } catch (const std::exception& error) {
    return encode({.log = {failure(asked.file, "cannot be read: " + shortened(error.what(), longest_cause))}});
  }
}

}  // namespace gg::sources
