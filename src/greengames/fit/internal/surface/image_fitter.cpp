// Each image has a ladder of versions, lower in quality and then in size. While the total is too large, the images that
// have the most bytes for their importance step down, and one that has stepped already counts for less. Versions are
// encoded on demand, a few side by side, and remembered, since each round of fitting chooses again from the top.

#include "greengames/fit/internal/surface/image_fitter.hpp"

#include <algorithm>
#include <utility>

#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fit {
namespace {

using media::ImageRole;

double importance_of(ImageRole role) { return role == ImageRole::color ? 1 : role == ImageRole::normal ? 0.7 : 0.4; }

}  // namespace

int ImageFitter::Ladder::chosen_rung() const {
  int best = source_serves ? 0 : 1;
  for (const auto& [at, version] : versions) {
    if (at <= rung && !version.bytes.empty() && version.bytes.size() < bytes_at(best).size()) best = at;
  }
  return best;
}

ImageFitter::ImageFitter(Model& model, const Job& job)
    : rules_{.most_side = static_cast<int>(job.most(Limit::image_side)),
             .allows_webp = job.profile.allows(Extension::webp),
             .keeps_unread_alpha = !job.profile.compact,
             .always_compacts = job.profile.compact && job.profile.whole && job.profile.allows(Extension::webp)},
      may_step_(job.profile[Limit::bytes] != profile::unlimited),
      host_(job.host) {
  const std::vector<ImageUse> uses = image_uses(model);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const media::ImageInfo info = info_of(model.images[i]);
    const bool allowed = info.portable && (rules_.allows_webp || info.format != media::ImageFormat::webp);
    ladders_.emplace_back(std::exchange(model.images[i], {}), info, uses[i],
                          allowed && std::max(info.width, info.height) <= rules_.most_side);
  }
}

int ImageFitter::top_rung(const Ladder& ladder) const {
  const bool is_compact = !rules_.always_compacts || ladder.info.format == media::ImageFormat::webp;
  return ladder.source_serves && is_compact ? 0 : 1;
}

/// Whether the first rung would be lossless, and could hardly be smaller than the source.
bool ImageFitter::beats_lossless(const Ladder& ladder) const {
  const bool is_jpeg = ladder.info.format == media::ImageFormat::jpeg;
  return ladder.source_serves && (!rules_.allows_webp || (is_jpeg && ladder.use.holds_data));
}

void ImageFitter::encode(const std::vector<Ladder*>& ladders) const {
  host_.for_each(ladders.size(), [&](std::size_t i) {
    Ladder& ladder = *ladders[i];
    if (ladder.rung == 0 || ladder.versions.contains(ladder.rung)) return;
    if (ladder.rung == 1 && !rules_.always_compacts && beats_lossless(ladder)) {
      ladder.versions[1] = {};
      return;
    }
    if (!ladder.maker) ladder.maker.emplace(pixels_of(ladder.source), ladder.use, rules_, host_);
    const ByteView serving = ladder.source_serves ? ByteView(ladder.source.bytes) : ByteView();
    ladder.versions[ladder.rung] = ladder.rung == 1 && rules_.always_compacts
                                       ? ladder.maker->unseen(serving).value_or(ImageVersion())
                                       : ladder.maker->at(ladder.rung);
    if (!may_step_) ladder.maker.reset();  // So that the pixels of many large images do not pile up.
  });
}

/// The last step may have saved far more than was needed, which lets earlier ones be taken back.
void ImageFitter::spend_what_is_left(std::size_t bytes) {
  std::size_t left = bytes - std::min(bytes, total());
  for (const ImageRole role : {ImageRole::color, ImageRole::normal, ImageRole::data}) {
    for (Ladder& ladder : ladders_) {
      while (ladder.use.role == role && ladder.rung > top_rung(ladder)) {
        const std::size_t room = left + ladder.chosen().size();
        --ladder.rung;
        if (ladder.chosen().size() > room) {
          ++ladder.rung;
          break;
        }
        left = room - ladder.chosen().size();
      }
    }
  }
}

std::size_t ImageFitter::total() const {
  std::size_t bytes = 0;
  for (const Ladder& ladder : ladders_) bytes += ladder.chosen().size();
  return bytes;
}

void ImageFitter::choose(std::size_t bytes, int last_rung) {
  std::vector<Ladder*> stepping;
  for (Ladder& ladder : ladders_) {
    ladder.rung = top_rung(ladder);
    stepping.push_back(&ladder);
  }
  for (encode(stepping); total() > bytes && !stepping.empty(); encode(stepping)) {
    stepping.clear();
    for (Ladder& ladder : ladders_) {
      if (ladder.rung < last_rung) stepping.push_back(&ladder);
    }
    std::ranges::stable_sort(stepping, std::greater(), [](const Ladder* ladder) {
      constexpr double harm_per_rung = 1.5;
      return static_cast<double>(ladder->chosen().size()) / importance_of(ladder->use.role) /
             libm::pow(harm_per_rung, ladder->rung);
    });
    // Takes together, to encode them side by side, as many as will be needed even if each step saves a lot.
    constexpr std::size_t most_together = 4;
    std::size_t count = 0;
    for (std::uint64_t hoped = 0; count < std::min(stepping.size(), most_together) && hoped < total() - bytes;
         ++count) {
      hoped += std::uint64_t{stepping[count]->chosen().size()} * (stepping[count]->rung == 0 ? 9 : 5) / 10;
    }
    stepping.resize(count);
    for (Ladder* ladder : stepping) ++ladder->rung;
  }
  spend_what_is_left(bytes);
}

std::vector<Image> ImageFitter::images() const {
  std::vector<Image> images;
  images.reserve(ladders_.size());
  for (const Ladder& ladder : ladders_) images.push_back({ladder.source.name, ladder.chosen()});
  return images;
}

void ImageFitter::report(Job& job) const {
  for (const Ladder& ladder : ladders_) {
    const int rung = ladder.chosen_rung();
    if (rung == 0) continue;
    const media::ImageInfo now = *media::probe_image(ladder.chosen());
    const std::string name =
        !ladder.source.name.empty() ? ladder.source.name : std::to_string(&ladder - ladders_.data());
    job.record(EncodedImage{name,
                            {ladder.info.width, ladder.info.height},
                            {now.width, now.height},
                            now.format,
                            ladder.versions.at(rung).quality});
  }
}

}  // namespace gg::fit
