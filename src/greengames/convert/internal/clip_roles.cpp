// Each clip whose name has a role's word claims that role, at a cost for every other word in its name. The cheapest
// claim wins, and of equal ones the first in the order of variants: "Walk_A" before "Walk_B", "Idle1" before "Idle2".

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "greengames/convert/internal/steps.hpp"
#include "greengames/text/unicode.hpp"
#include "greengames/text/words.hpp"

namespace gg::convert {
namespace {

using Words = std::vector<std::string>;

enum Role : std::uint8_t { idle, walk, jump, fall };

constexpr std::string_view idle_words = " idle idling quieto reposo stand standing breathing ";
constexpr std::string_view walk_words = " walk walking walkcycle caminar caminando andar ";
constexpr std::string_view run_words = " run running runcycle jog jogging sprint correr corriendo ";
constexpr std::string_view jump_words = " jump jumping saltar salto saltando ";
constexpr std::string_view fall_words = " fall falling caer caida cayendo airborne midair ";
/// Beside a jump word, these make it the airborne loop.
constexpr std::string_view holding_words = " air idle loop down ";
/// These tell variants apart, and say nothing against a clip.
constexpr std::string_view plain_words =
    " a b c d f action anim animation base basic cycle default forward forwards fwd in inplace ip loop neutral normal "
    "place standard unarmed ";
constexpr std::string_view takeoff_words = " start up begin ";
/// With these, the character carries something or is in some state. Even a plain run makes a better walk.
constexpr std::string_view burden_words =
    " aim aiming bow carry carrying combat drunk fight gun hold holding hurt injured limp melee pistol pull push rifle "
    "shield sneak sneaking spell stealth sword talk talking tired torch weapon wounded zombie ";
/// These make it another movement, which would look wrong on a character that only stands, walks or jumps.
constexpr std::string_view other_words =
    " agachado anticipation atras attack back backward backwards bwd climb crawl crouch crouched crouching dash dead "
    "death die dying end flat fly flying hang hanging hit kick kneel kneeling ladder land landing lay laying ledge "
    "left "
    "lie lying over prone punch right roll shoot shooting sit sitting sleep sleeping slide stop strafe swim swimming "
    "to "
    "turn wall ";

constexpr int variant_cost = 1, takeoff_cost = 3, stand_cost = 5, word_cost = 10, pose_cost = 50, run_cost = 100,
              burden_cost = 150;

struct Claim {
  Role role;
  int cost;
};

bool names_role(const std::string& word) {
  return std::ranges::any_of(std::array{idle_words, walk_words, run_words, jump_words, fall_words},
                             [&](std::string_view list) { return is_among(list, word); });
}

/// A word that starts every clip's name is the character's or the pack's, whatever else it may mean.
void drop_shared_start(std::vector<Words>& titles) {
  constexpr std::size_t fewest_clips = 3;
  while (titles.size() >= fewest_clips && titles[0].size() > 1 && !names_role(titles[0][0])) {
    const std::string first = titles[0][0];
    if (!std::ranges::all_of(titles, [&](const Words& words) { return words.size() > 1 && words[0] == first; })) return;
    for (Words& words : titles) words.erase(words.begin());
  }
}

std::optional<Claim> claim_of(const Words& words) {
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(list, word); });
  };
  Claim claim{};
  if (has(fall_words) || (has(jump_words) && has(holding_words))) {
    claim = {fall, has(jump_words) ? stand_cost : 0};
  } else if (has(jump_words)) {
    claim.role = jump;
  } else if (has(" air ")) {
    claim = {fall, word_cost};
  } else if (has(walk_words) || has(run_words)) {
    claim = {walk, has(walk_words) ? 0 : run_cost + (has(" sprint ") ? stand_cost : 0)};
  } else if (has(idle_words) && !has(takeoff_words)) {
    claim = {idle, has(" idle quieto ") ? 0 : stand_cost};
  } else {
    return std::nullopt;
  }
  if (has(other_words)) return std::nullopt;
  for (const std::string& word : words) {
    if (is_among(plain_words, word) || is_number(word)) {
      claim.cost += variant_cost;
    } else if (claim.role == jump && is_among(takeoff_words, word)) {
      claim.cost += takeoff_cost;
    } else {
      claim.cost += is_among(burden_words, word) ? burden_cost : word_cost;
    }
  }
  return claim;
}

/// Its numbers and single letters, spelt so that they sort.
std::string variant_of(const Words& words) {
  constexpr std::size_t digits = 8;
  std::string variant;
  for (const std::string& word : words) {
    if (word.size() == 1 || is_number(word)) variant += std::string(digits - std::min(digits, word.size()), '0') + word;
  }
  return variant;
}

}  // namespace

std::array<Casting, role_count> cast_roles(std::span<const std::string> titles, std::span<const Clip> clips,
                                           std::span<const std::string_view> role_names) {
  std::vector<Words> words(titles.size());
  std::ranges::transform(titles, words.begin(), split_words);
  drop_shared_start(words);
  std::array<Casting, role_count> cast{};
  std::array<std::pair<int, std::string>, role_count> best{};
  for (int i = 0; i < std::ssize(titles); ++i) {
    auto claim = claim_of(words[i]);
    if (!claim) continue;
    if (clips[i].seconds == 0) claim->cost += pose_cost;
    if (static_cast<std::size_t>(claim->role) < role_names.size() && slug(titles[i]) == role_names[claim->role])
      claim->cost = -1;
    Casting& casting = cast[claim->role];
    std::pair rank(claim->cost, variant_of(words[i]));
    if (casting.candidates++ > 0 && best[claim->role] <= rank) continue;
    casting.clip = i;
    best[claim->role] = std::move(rank);
  }
  return cast;
}

}  // namespace gg::convert
