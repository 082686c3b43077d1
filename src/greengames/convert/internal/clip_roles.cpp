#include <algorithm>
#include <optional>
#include <vector>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::convert {
namespace {

using Words = std::vector<std::string>;

enum Role : std::uint8_t { idle, walk, jump, fall };

// Each list has a space at both ends.
constexpr std::string_view idle_words = " idle idling quieto reposo stand standing breathing ";
constexpr std::string_view walk_words = " walk walking walkcycle caminar caminando andar ";
constexpr std::string_view run_words = " run running runcycle jog jogging sprint correr corriendo ";
constexpr std::string_view jump_words = " jump jumping saltar salto saltando ";
constexpr std::string_view fall_words = " fall falling caer caida cayendo airborne midair air ";
/// Beside a jump word, these make it the airborne loop.
constexpr std::string_view holding_words = " idle loop down ";
/// These tell variants apart, and say nothing against a clip.
constexpr std::string_view plain_words =
    " a b c action anim animation cycle default forward fwd in loop neutral normal place ";
constexpr std::string_view takeoff_words = " start up begin ";
/// These make it another movement, which would look wrong on a character that only stands, walks or jumps.
constexpr std::string_view other_words =
    " attack back backward backwards climb crouch crouching dead death die dying end flat hit kick land landing "
    "left lie lying punch right roll shoot shooting sit sitting sleep sleeping stop strafe swim swimming to turn ";

bool is_among(std::string_view list, const std::string& word) { return list.contains(' ' + word + ' '); }

/// "JumpIdle_02" gives jump and idle.
Words words_of(std::string_view title) {
  std::string spaced;
  for (const char letter : title) {
    if (letter >= 'A' && letter <= 'Z' && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z')
      spaced += ' ';
    spaced += letter;
  }
  Words words(1);
  for (const char letter : slug(spaced)) {
    if (letter >= 'a') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

struct Claim {
  Role role;
  int cost;  ///< The lowest wins.
};

std::optional<Claim> claim_of(const Words& words) {
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(list, word); });
  };
  Claim claim{};
  if (has(fall_words) || (has(jump_words) && has(holding_words))) {
    claim.role = fall;
  } else if (has(jump_words)) {
    claim.role = jump;
  } else if (has(walk_words) || has(run_words)) {
    claim = {walk, has(walk_words) ? 0 : 100};
  } else if (has(idle_words) && !has(takeoff_words)) {
    claim = {idle, has(" idle quieto ") ? 0 : 5};
  } else {
    return std::nullopt;
  }
  if (has(other_words)) return std::nullopt;
  for (const std::string& word : words) {
    claim.cost += is_among(plain_words, word) ? 1 : claim.role == jump && is_among(takeoff_words, word) ? 3 : 10;
  }
  return claim;
}

}  // namespace

std::array<int, role_count> cast_roles(std::span<const std::string> titles, std::span<const Clip> clips,
                                       std::span<const std::string_view> role_names) {
  constexpr int pose_cost = 50;
  std::array<int, role_count> cast{none, none, none, none};
  std::array<int, role_count> costs{};
  for (int i = 0; i < std::ssize(titles); ++i) {
    const Words words = words_of(titles[i]);
    auto claim = claim_of(words);
    if (!claim) continue;
    if (clips[i].seconds == 0) claim->cost += pose_cost;
    if (static_cast<std::size_t>(claim->role) < role_names.size() && slug(titles[i]) == role_names[claim->role])
      claim->cost = -1;
    if (cast[claim->role] != none && costs[claim->role] <= claim->cost) continue;
    cast[claim->role] = i;
    costs[claim->role] = claim->cost;
  }
  return cast;
}

}  // namespace gg::convert
