// Clips' own names may hold "+", "@" and "*", as "hero@walk" does. So text is first tried as a name, and only then
// taken apart.

#include "greengames/convert/internal/clip_terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "greengames/convert/clip_names.hpp"
#include "greengames/convert/internal/steps.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/clip_edit.hpp"
#include "greengames/text/numbers.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/text/words.hpp"

namespace gg::convert {
namespace {

constexpr float usual_frame_rate = 30;

std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// One end of a range: "1.5", "1.5s", "30f", or nothing.
struct Moment {
  std::optional<double> number;
  char unit = 0;
};

std::optional<Moment> read_moment(std::string_view text) {
  text = without_spaces(text);
  if (text.empty()) return Moment();
  double number = 0;
  const auto [end, error] = read_real(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  const std::string unit = ascii_lower(without_spaces(text.substr(end - text.data())));
  if (error != std::errc() || !std::isfinite(number) || number < 0) return std::nullopt;
  if (!unit.empty() && unit != "f" && unit != "s") return std::nullopt;
  return Moment{number, unit.empty() ? '\0' : unit[0]};
}

}  // namespace

std::optional<ClipTerm> ClipFinder::called(const std::string& name) const {
  if (name.empty()) return std::nullopt;
  const auto first = [&](const auto& matches) -> std::optional<ClipTerm> {
    const auto found = std::ranges::find_if(clips_, matches);
    if (found == clips_.end()) return std::nullopt;
    const auto index = static_cast<std::size_t>(found - clips_.begin());
    return ClipTerm{index, names_.slugs[index]};
  };
  if (auto term = first([&](const Clip& clip) { return clip.source == name; })) return term;
  if (name.find_first_of("+@*?") != std::string::npos) {
    const std::string folded = fold_case(name);
    return first([&](const Clip& clip) { return fold_case(title_of(clip.name)) == folded; });
  }
  const std::string loose = slug(title_of(name));
  for (const auto* list : {&names_.ids, &names_.slugs}) {
    const auto found = std::ranges::find(*list, loose);
    if (found != list->end()) return ClipTerm{static_cast<std::size_t>(found - list->begin()), loose};
  }
  return first([&](const Clip& clip) { return title_of(clip.name) == name; });
}

std::vector<ClipTerm> ClipFinder::matching(const std::string& pattern) const {
  std::vector<ClipTerm> terms;
  for (std::size_t i = 0; i < clips_.size(); ++i) {
    const std::array spellings{clips_[i].name, title_of(clips_[i].name), names_.slugs[i], names_.ids[i]};
    if (std::ranges::any_of(spellings, [&](const std::string& name) { return fits_pattern(name, pattern); })) {
      terms.push_back({i, names_.slugs[i], true});
    }
  }
  return terms;
}

void ClipFinder::refuse_unknown(const std::string& name) const {
  std::vector<std::string> known;
  known.reserve(clips_.size());
  for (std::size_t i = 0; i < clips_.size(); ++i)
    known.push_back(clips_[i].name.empty() ? names_.ids[i] : title_of(clips_[i].name));
  refuse_unknown_name(Code::no_such_source_clip, "clip", name, known, file_);
}

CutClip ClipFinder::read_range(std::size_t index, const std::string& text) const {
  const Clip& clip = clips_[index];
  const std::string title = clip.name.empty() ? names_.ids[index] : title_of(clip.name);
  const auto refuse = [&](const std::string& cause, const std::string& fix) {
    throw Refusal(Code::bad_clip_range, {file_},
                  fmt::format("the range \"{}\" of \"{}\" {}", printable(text), printable(title), cause), fix,
                  {Remedy::clips});
  };
  const std::size_t dash = text.find('-');
  auto from = read_moment(std::string_view(text).substr(0, dash));
  auto to = dash == std::string::npos ? std::nullopt : read_moment(std::string_view(text).substr(dash + 1));
  if (!from || !to || (!from->number && !to->number))
    refuse("cannot be read", "write seconds as 1.5-3, or frames as 30f-90f");
  if (from->unit == 0) from->unit = to->unit;
  if (to->unit == 0) to->unit = from->unit;

  CutClip range{.source = title};
  const float stated = index < frame_rates_.size() ? frame_rates_[index] : 0;
  const float rate = stated > 0 ? stated : guess_frame_rate(clip).value_or(usual_frame_rate);
  if (from->unit == 'f' || to->unit == 'f') range.frame_rate = rate;
  const auto seconds = [&](const Moment& moment) { return *moment.number / (moment.unit == 'f' ? rate : 1); };
  // Times count from the clip's start. Those that only make sense on the file's own timeline are taken so.
  const double late = late_start(clip, profile_), slack = 1.01 / rate;
  const double start = from->number ? seconds(*from) : 0, last = to->number ? seconds(*to) : start;
  const double origin = late + last > clip.seconds + slack && start >= late - slack ? 0 : late;
  if (last < start) refuse("ends before it starts", "give the earlier time first");
  if (origin + last > clip.seconds + slack || (origin + start >= clip.seconds && last > start)) {
    refuse(fmt::format("passes its end, at {:.4g} s (frame {:.0f} at {:.4g} a second)", clip.seconds - late,
                       (clip.seconds - late) * rate, rate),
           "give a range within the clip");
  }
  range.from = std::min(static_cast<float>(origin + start), clip.seconds);
  range.to = to->number ? std::min(static_cast<float>(origin + last), clip.seconds) : clip.seconds;
  return range;
}

std::vector<ClipTerm> ClipFinder::read_term(const std::string& text) const {
  if (const auto term = called(text)) return {*term};
  const bool is_pattern = text.find_first_of("*?") != std::string::npos;
  if (std::vector<ClipTerm> terms = is_pattern ? matching(text) : std::vector<ClipTerm>(); !terms.empty()) return terms;
  const std::size_t at = text.rfind('@');
  if (at == std::string::npos) refuse_unknown(text);
  const std::string name(without_spaces(std::string_view(text).substr(0, at)));
  std::vector<ClipTerm> terms = name.empty() && clips_.size() == 1 ? matching("*") : read_term(name);
  for (ClipTerm& term : terms) {
    if (term.range) refuse_unknown(name);
    term.range = read_range(term.clip, text.substr(at + 1));
  }
  return terms;
}

ClipFinder::Found ClipFinder::find(const std::string& wanted) const {
  constexpr int most_pluses_in_name = 4;
  if (const auto term = called(wanted)) return {{*term}};
  Found found;
  for (std::size_t start = 0; start <= wanted.size();) {
    const auto text_to = [&](std::size_t end) {
      return std::string(without_spaces(std::string_view(wanted).substr(start, end - start)));
    };
    const auto next_plus = [&](std::size_t after) { return std::min(wanted.find('+', after), wanted.size()); };
    // The longest run of pieces that is a name, with or without a range, and otherwise one piece.
    std::size_t end = next_plus(start);
    for (std::size_t longer = end, tried = 0; longer < wanted.size() && tried < most_pluses_in_name; ++tried) {
      longer = next_plus(longer + 1);
      const std::string text = text_to(longer), name = text.substr(0, text.rfind('@'));
      if (called(text) || (name.contains('+') && called(name))) end = longer;
    }
    found.terms.append_range(read_term(text_to(end)));
    found.joined |= end < wanted.size();
    start = end + 1;
  }
  return found;
}

}  // namespace gg::convert
