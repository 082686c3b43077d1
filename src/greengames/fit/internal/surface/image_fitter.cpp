// One level sets the grade of every image, so that a byte buys about as much in each. A level stands for a number of
// pixels across the model. An image that is finer than that shrinks to it; one that is coarser keeps a better quality,
// since each of its pixels covers more of the screen. Normals count for less than colours, and other data for less
// still.
//
// Sizes fall by a nearly steady share with each level, so the level that fits is found in a few guesses. What is then
// left takes images back to the level before, the most important first.

#include "greengames/fit/internal/surface/image_fitter.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/fit/internal/surface/decoder.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

using media::ImageRole;

float octaves(double ratio) { return static_cast<float>(libm::log(ratio) / std::numbers::ln2); }

/// How many levels halve the size of a file, roughly.
constexpr float levels_an_octave = 4;

}  // namespace

ImageGrade ImageFitter::Ladder::grade_at(int at) const {
  if (at == 0) return {};
  constexpr float normal_lag = 3, data_lag = 9;  // In levels.
  constexpr float finest_wanted = 13, levels_a_halving = 8, roughness_a_level = 0.36F, roughness_an_octave = 2.5F;
  constexpr int least_shrinks = 2, roughest_usual = 12;  // Resampling costs something however slight it is.
  const float level_here = static_cast<float>(at) + (use.role == ImageRole::color    ? 0
                                                     : use.role == ImageRole::normal ? normal_lag
                                                                                     : data_lag);
  // In octaves. The first levels leave even a very fine image whole.
  const float excess = std::min(fineness - (finest_wanted - level_here / levels_a_halving), static_cast<float>(at) / 6);
  const float roughness = level_here * roughness_a_level + roughness_an_octave * std::min(excess, 0.F);
  const int shrinks = static_cast<int>(4 * excess);
  return {shrinks < least_shrinks ? 0 : shrinks,
          std::clamp(static_cast<int>(roughness), 1, at < lowest_level ? roughest_usual : ImageGrade::roughest)};
}

const ImageVersion* ImageFitter::Ladder::version_at(ImageGrade at) const {
  const ImageVersion& version = versions.at(at);
  return source_serves && (version.bytes.empty() || source.bytes.size() <= version.bytes.size()) ? nullptr : &version;
}

const Bytes& ImageFitter::Ladder::bytes_at(ImageGrade at) const {
  const ImageVersion* version = version_at(at);
  return version == nullptr ? source.bytes : version->bytes;
}

ImageFitter::ImageFitter(Model& model, const Job& job)
    : model_(model),
      rules_{.most_side = static_cast<int>(job.most(Limit::image_side)),
             .allows_webp = job.profile.allows(Extension::webp),
             .keeps_unread_alpha = !job.profile.compact,
             .always_compacts = job.profile.compact && job.profile.whole && job.profile.allows(Extension::webp)},
      may_step_(job.profile[Limit::bytes] != profile::unlimited),
      host_(job.host),
      decoder_(*job.decoder) {
  const std::vector<ImageUse> uses = image_uses(model);
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const media::ImageInfo info = info_of(model.images[i]);
    const bool allowed = info.portable && (rules_.allows_webp || info.format != media::ImageFormat::webp);
    ladders_.emplace_back(std::exchange(model.images[i], {}), info, uses[i],
                          allowed && std::max(info.width, info.height) <= rules_.most_side);
  }
}

void ImageFitter::measure_fineness() {
  if (std::exchange(is_measured_, true) || ladders_.empty()) return;
  const std::vector<mat4> pose = fullest_pose(model_);
  std::vector<double> areas(ladders_.size());
  Box box;
  for_each_drawn(model_, [&](int node, const Primitive& primitive) {
    const std::vector<vec3> positions = posed_positions(model_, node, primitive, pose);
    for (const vec3 position : positions) box.add(position);
    if (primitive.material == none) return;
    const double area = area_of(primitive.indices, positions);
    std::set<int> images;
    for_each_texture(model_.materials[primitive.material], [&](const Texture& map) { images.insert(map.image); });
    images.erase(none);
    for (const int image : images) areas[image] += area;
  });
  // A repeated image counts as if it were stretched, since each of its pixels is seen as many times over.
  constexpr double least_share = 1e-3, most_share = 100;
  for (std::size_t i = 0; i < ladders_.size(); ++i) {
    const media::Size size = media::size_within(ladders_[i].info.width, ladders_[i].info.height, rules_.most_side);
    const double share = areas[i] / (double{box.diagonal()} * box.diagonal());
    ladders_[i].fineness =
        octaves(1. * size.width * size.height / (share > least_share ? std::min(share, most_share) : least_share)) / 2;
  }
}

void ImageFitter::encode(Ladder& ladder, ImageGrade grade) const {
  const auto [entry, is_new] = ladder.versions.try_emplace(grade);
  const bool is_best = grade == ImageGrade();
  const bool is_compact = !rules_.always_compacts || ladder.info.format == media::ImageFormat::webp;
  if (!is_new || (is_best && ladder.source_serves && is_compact)) return;
  if (!ladder.maker)
    ladder.maker.emplace(decoder_.pixels(ladder.source, rules_.most_side, ladder.use), ladder.use, rules_, host_);
  entry->second = is_best && rules_.always_compacts
                      ? ladder.maker->unseen(ladder.source_serves ? ByteView(ladder.source.bytes) : ByteView())
                            .value_or(ImageVersion())
                      : ladder.maker->at(entry->first);
  if (!may_step_) ladder.maker.reset();  // So that the pixels of many large images do not pile up.
}

std::size_t ImageFitter::total_at(int level) {
  if (level > 0) measure_fineness();
  host_.for_each(ladders_.size(), [&](std::size_t i) { encode(ladders_[i], ladders_[i].grade_at(level)); });
  std::size_t bytes = 0;
  for (const Ladder& ladder : ladders_) bytes += ladder.bytes_at(ladder.grade_at(level)).size();
  return bytes;
}

int ImageFitter::likely_level(std::size_t bytes) const {
  constexpr double bytes_a_pixel = 0.5;  // Of a busy image, at the first levels.
  double all = 0;
  for (const Ladder& ladder : ladders_) {
    const media::Size size = media::size_within(ladder.info.width, ladder.info.height, rules_.most_side);
    all += std::min(bytes_a_pixel * size.width * size.height, static_cast<double>(ladder.source.bytes.size()));
  }
  const bool are_at_hand = std::ranges::all_of(ladders_, &Ladder::source_serves);
  return are_at_hand || all <= static_cast<double>(bytes)
             ? 0
             : static_cast<int>(levels_an_octave * octaves(all / (static_cast<double>(bytes) + 1))) + 7;
}

void ImageFitter::choose(std::size_t bytes, int last_level) {
  int too_large = -1, fitting = last_level + 1;
  std::size_t total = 0;
  float over = 0, under = 0;  // How far each of those is from the limit, in octaves.
  for (int level = std::min(likely_level(bytes), last_level); too_large + 1 < fitting;) {
    const std::size_t found = total_at(level);
    (found <= bytes ? fitting : too_large) = level;
    if (found <= bytes) total = found;
    const float excess = octaves((static_cast<double>(found) + 1) / (static_cast<double>(bytes) + 1));
    (found <= bytes ? under : over) = excess;
    const bool is_bracketed = too_large >= 0 && fitting <= last_level;
    // That is near enough, since images are then taken from both levels.
    if (is_bracketed && (fitting - too_large <= 2 || over - under < 0.3F)) break;
    const float guess =
        is_bracketed
            ? static_cast<float>(too_large) + static_cast<float>(fitting - too_large) * over / (over - under) + 0.5F
            : static_cast<float>(level) + levels_an_octave * excess + (excess > 0 ? 2.F : -1.F);
    level = std::clamp(static_cast<int>(guess), too_large + 1, std::max(fitting - 1, too_large + 1));
  }
  for (Ladder& ladder : ladders_) ladder.grade = ladder.grade_at(std::min(fitting, last_level));
  if (fitting > last_level || too_large < 0) return;
  std::size_t left = upgrade(bytes - total, [&](const Ladder& ladder) { return ladder.grade_at(too_large); });
  // A change of size is a large step. What it leaves over goes to quality.
  constexpr std::size_t spare_part = 10;
  for (const int steps : {4, 2, 1}) {
    if (left * spare_part < bytes * steps) continue;
    left = upgrade(left, [&](const Ladder& ladder) {
      return ImageGrade{ladder.grade.shrinks,
                        std::max(ladder.grade.roughness - steps, std::min(ladder.grade.roughness, 1))};
    });
  }
}

std::size_t ImageFitter::upgrade(std::size_t left, const std::function<ImageGrade(const Ladder&)>& better) {
  host_.for_each(ladders_.size(), [&](std::size_t i) { encode(ladders_[i], better(ladders_[i])); });
  for (const ImageRole role : {ImageRole::color, ImageRole::normal, ImageRole::data}) {
    for (Ladder& ladder : ladders_) {
      const std::size_t room = left + ladder.bytes_at(ladder.grade).size();
      if (ladder.use.role != role || ladder.bytes_at(better(ladder)).size() > room) continue;
      ladder.grade = better(ladder);
      left = room - ladder.bytes_at(ladder.grade).size();
    }
  }
  return left;
}

std::vector<Image> ImageFitter::images() const {
  std::vector<Image> images;
  images.reserve(ladders_.size());
  for (const Ladder& ladder : ladders_) images.push_back({ladder.source.name, ladder.bytes_at(ladder.grade)});
  return images;
}

std::vector<Image> ImageFitter::sources() const {
  std::vector<Image> images;
  images.reserve(ladders_.size());
  for (const Ladder& ladder : ladders_) images.push_back(ladder.source);
  return images;
}

bool ImageFitter::is_squeezed() const {
  return std::ranges::any_of(ladders_, [](const Ladder& ladder) {
    return ladder.grade != ImageGrade() && ladder.version_at(ladder.grade) != nullptr;
  });
}

void ImageFitter::report(Job& job) const {
  for (const Ladder& ladder : ladders_) {
    const ImageVersion* version = ladder.version_at(ladder.grade);
    if (version == nullptr) continue;
    const media::ImageInfo now = *media::probe_image(version->bytes);
    const std::string name =
        !ladder.source.name.empty() ? ladder.source.name : std::to_string(&ladder - ladders_.data());
    job.record(EncodedImage{
        name, {ladder.info.width, ladder.info.height}, {now.width, now.height}, now.format, version->quality});
  }
}

}  // namespace gg::fit
