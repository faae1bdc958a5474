#include "core/input/stop_words.h"

#include <unordered_set>

#include "core/base/strings.h"

namespace dyad {

bool is_english_stop_word(std::string_view word) {
  static const std::unordered_set<std::string_view> words = [] {
    std::string_view list =
        // determiners
        "a an the this that these those each every either neither any some no all both such other another "
        "much many more most few several "
        // pronouns
        "i me my myself we us our ours ourselves you your yours yourself he him his himself she her hers herself "
        "it its itself they them their theirs themselves who whom whose which what whoever whatever whichever "
        // prepositions
        "about above across after against along among around as at before behind below between beyond by during "
        "for from in into of off on onto out over per through throughout to toward towards under until up upon via "
        "with within without "
        // conjunctions
        "and or nor but so yet if because although though unless whereas whether while than when where why how "
        // auxiliaries
        "am is are was were be been being have has had having do does did doing can could may might must shall "
        "should will would "
        // adverbs
        "not also only very too just then there here thus therefore however again ever often rather etc";
    std::unordered_set<std::string_view> set;
    while (!list.empty()) set.insert(take_token(list));
    return set;
  }();
  return words.contains(word);
}

}  // namespace dyad
