#include "core/input/word_splitter.h"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/ubrk.h>

#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

enum class Role : char {
  breaks,
  word,
  may_join,  ///< keeps "don't" and "3.14" whole, by rules that ICU knows
  for_icu,
};

constexpr std::array<Role, 256> roles = [] {
  std::array<Role, 256> table{};
  for (size_t c = 0; c < table.size(); ++c) {
    if (c < ' ' || c >= 0x7f || c == '_' || c == '@') table[c] = Role::for_icu;
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9')) table[c] = Role::word;
    if (c == '.' || c == '\'' || c == ':' || c == ',' || c == ';') table[c] = Role::may_join;
  }
  return table;
}();

Role role_of(char c) { return roles[static_cast<unsigned char>(c)]; }

}  // namespace

struct WordSplitter::Unicode {
  const icu::Normalizer2* folding = nullptr;
  std::unique_ptr<icu::BreakIterator> breaks;
  icu::UnicodeString folded;

  Unicode() {
    UErrorCode status = U_ZERO_ERROR;
    folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    breaks.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    if (U_FAILURE(status)) fail("ICU cannot split words: {}", u_errorName(status));
  }
};

WordSplitter::WordSplitter() = default;
WordSplitter::WordSplitter(bool folds) : folds_(folds) {}
WordSplitter::WordSplitter(WordSplitter&&) noexcept = default;
WordSplitter::~WordSplitter() = default;

bool WordSplitter::add_plain_words(std::string_view run) {
  const size_t start = words_.size();
  bool in_word = false;
  for (size_t at = 0; at < run.size(); ++at) {
    const Role role = role_of(run[at]);
    const bool joins = role == Role::may_join && in_word && at + 1 < run.size() && role_of(run[at + 1]) == Role::word;
    if (role == Role::for_icu || joins) {
      words_.resize(start);
      return false;
    }
    // Setting this bit lowers a capital and leaves a digit alone.
    if (role == Role::word || in_word) words_ += role == Role::word ? static_cast<char>(run[at] | 0x20) : '\0';
    in_word = role == Role::word;
  }
  if (in_word) words_ += '\0';
  return true;
}

void WordSplitter::add_unicode_words(std::string_view run) {
  if (!unicode_) unicode_ = std::make_unique<Unicode>();
  auto& [folding, breaks, folded] = *unicode_;
  UErrorCode status = U_ZERO_ERROR;
  const auto given = icu::UnicodeString::fromUTF8({run.data(), static_cast<int32_t>(run.size())});
  if (folds_) {
    folding->normalize(given, folded, status);
  } else {
    folded = given;
  }
  if (U_FAILURE(status)) fail("ICU cannot fold the text: {}", u_errorName(status));
  // Word processors curl the apostrophe.
  for (int32_t at = folded.indexOf(u'\u2019'); at >= 0; at = folded.indexOf(u'\u2019', at)) folded.setCharAt(at, u'\'');
  breaks->setText(folded);
  for (int32_t begin = 0, end = breaks->next(); end != icu::BreakIterator::DONE; begin = end, end = breaks->next()) {
    if (breaks->getRuleStatus() < UBRK_WORD_NONE_LIMIT) continue;
    folded.tempSubStringBetween(begin, end).toUTF8String(words_);
    words_ += '\0';
  }
}

std::string_view WordSplitter::split(std::string_view text) {
  words_.clear();
  for (std::string_view run = take_token(text); !run.empty(); run = take_token(text)) {
    if (!add_plain_words(run)) add_unicode_words(run);
  }
  return words_;
}

std::string_view WordSplitter::split_slowly(std::string_view text) {
  words_.clear();
  add_unicode_words(text);
  return words_;
}

}  // namespace dyad
