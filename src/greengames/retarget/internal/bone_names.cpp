// Rigs differ in how they spell a bone, far more than in the words that they use. So a name is cut into words, and its
// side, its numbers and its maker's tags are taken out. What is left must be wholly one of the known terms, which keeps
// out the twist bones, tips and controls that add a word of their own: "upperarm_twist_01_l", "LeftFootIK".

#include "greengames/retarget/internal/bone_names.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "greengames/text/words.hpp"

namespace gg::retarget {
namespace {

struct Term {
  std::string_view spellings;  ///< With a space at both ends.
  BodyPart part;
  int rank = 0;
  std::optional<BodyPart> otherwise;
};

constexpr auto body_terms = std::to_array<Term>({
    {" hips pelvis hip cadera caderas ", BodyPart::hips},
    {" spine chest upperchest torso abdomen waist lowerback upperback lowerspine upperspine abdomenlower "
     "abdomenupper chestlower chestupper columna pecho ",
     BodyPart::spine},
    {" neck necklower neckupper necktwist cuello ", BodyPart::neck},
    {" head cabeza ", BodyPart::head},
    {" jaw jawroot mandibula ", BodyPart::jaw},
    {" eye faceeye ojo ", BodyPart::eye},
    {" clavicle collar collarbone clavicula ", BodyPart::shoulder},
    {" shoulder hombro ", BodyPart::shoulder, 1, BodyPart::upper_arm},
    {" upperarm armupper uparm shldr shldrbend ", BodyPart::upper_arm},
    {" arm brazo ", BodyPart::upper_arm, 1, BodyPart::lower_arm},
    {" forearm lowerarm armlower forearmbend antebrazo ", BodyPart::lower_arm},
    {" elbow codo ", BodyPart::lower_arm, 1},
    {" hand mano ", BodyPart::hand},
    {" wrist muneca ", BodyPart::hand, 1},
    {" palm ", BodyPart::hand, 2},
    {" thumb pulgar ", BodyPart::thumb},
    {" index indice ", BodyPart::index},
    {" middle mid medio ", BodyPart::middle},
    {" ring anular ", BodyPart::ring},
    {" little pinky pinkie menique ", BodyPart::little},
    {" upleg upperleg legupper thigh thighbend muslo ", BodyPart::upper_leg},
    {" leg pierna ", BodyPart::upper_leg, 1, BodyPart::lower_leg},
    {" hip ", BodyPart::upper_leg, 2},
    {" lowerleg leglower calf shin pantorrilla ", BodyPart::lower_leg},
    {" knee rodilla ", BodyPart::lower_leg, 1},
    {" ankle tobillo ", BodyPart::foot},
    {" foot pie ", BodyPart::foot, 1, BodyPart::toes},
    {" toebase toes toe ball ", BodyPart::toes},
});

constexpr std::string_view rig_tags = " adj b base bip biped bn bone c cc def f j jnt joint mixamorig rig valve ";
constexpr std::string_view finger_tags = " hand finger proximal intermediate distal dedo ";
constexpr std::string_view left_words = " l left lf izq izquierdo izquierda ";
constexpr std::string_view right_words = " r right rt der derecho derecha ";

std::vector<std::string> words_of_bone(std::string_view name) {
  std::vector<std::string> words = split_words(name.substr(name.find_last_of(":|") + 1));
  // Names without capitals or separators: "mixamorigleftarm".
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const std::string_view glued : {"mixamorig", "left", "right"}) {
      if (words[i].size() <= glued.size() || !words[i].starts_with(glued)) continue;
      words.insert(words.begin() + i + 1, words[i].substr(glued.size()));
      words[i] = glued;
    }
  }
  return words;
}

bool is_side(const std::string& word) { return is_among(left_words, word) || is_among(right_words, word); }

/// Takes off the first word of the names that have more, where over half of all names share it and no term has it.
bool drop_common_prefix(std::vector<std::vector<std::string>>& names) {
  std::map<std::string, std::size_t> counts;
  for (const std::vector<std::string>& words : names) {
    if (words.size() > 1) ++counts[words.front()];
  }
  for (const auto& [prefix, count] : counts) {
    const auto has_it = [&](const Term& term) { return is_among(term.spellings, prefix); };
    if (2 * count <= names.size() || is_side(prefix) || std::ranges::any_of(body_terms, has_it)) continue;
    if (is_among(" upper lower org mch ", prefix)) continue;
    for (std::vector<std::string>& words : names) {
      if (words.size() > 1 && words.front() == prefix) words.erase(words.begin());
    }
    return true;
  }
  return false;
}

std::optional<BoneLabel> label_of(const std::vector<std::string>& words) {
  BoneLabel label;
  bool sided = false;
  std::string term, finger, digits;
  for (const std::string& word : words) {
    if (is_number(word)) {
      if (digits.empty() && !term.empty()) digits = word;
    } else if (is_side(word)) {
      sided = true;
      label.side = is_among(left_words, word) ? Side::left : Side::right;
    } else if (is_among(rig_tags, word)) {
      label.deforms |= word == "def";
    } else {
      term += word;
      if (!is_among(finger_tags, word)) finger += word;
    }
  }
  std::from_chars(digits.data(), digits.data() + digits.size(), label.number);

  // Biped's "Finger0" is the thumb, and "Finger12" the last bone of the index.
  if (term == "finger" && sided && !digits.empty() && digits[0] <= '4') {
    label.part = static_cast<BodyPart>(static_cast<int>(BodyPart::thumb) + digits[0] - '0');
    return label;
  }
  if (finger == "thumbmetacarpal") finger = "thumb";
  for (const Term& known : body_terms) {
    if (has_sides(known.part) != sided || !is_among(known.spellings, is_finger(known.part) ? finger : term)) continue;
    label.part = known.part;
    label.rank = known.rank;
    label.otherwise = known.otherwise;
    return label;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::optional<BoneLabel>> label_bones(std::span<const std::string_view> names) {
  constexpr int most_prefixes = 4;
  std::vector<std::vector<std::string>> words(names.size());
  std::ranges::transform(names, words.begin(), words_of_bone);
  std::vector<std::optional<BoneLabel>> labels(names.size());
  for (int dropped = 0; dropped <= most_prefixes; ++dropped) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!labels[i]) labels[i] = label_of(words[i]);
    }
    if (!drop_common_prefix(words)) break;
  }
  return labels;
}

}  // namespace gg::retarget
