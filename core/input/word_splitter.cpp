#include "core/input/word_splitter.h"

#include <unicode/brkiter.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/base/unicode.h"

namespace dyad {
namespace {

enum class Role : char {
  breaks,
  word,
  symbol,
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
  for (const char c : std::string_view("#$%+<=>|~")) table[c] = Role::symbol;
  return table;
}();

Role role_of(char c) { return roles[static_cast<unsigned char>(c)]; }

}  // namespace

bool is_symbol(std::string_view word) {
  if (static_cast<unsigned char>(word[0]) < 0x80) return role_of(word[0]) == Role::symbol;
  const UChar32 first = icu::UnicodeString::fromUTF8(word.substr(0, U8_MAX_LENGTH)).char32At(0);
  return (U_GET_GC_MASK(first) & (U_GC_SM_MASK | U_GC_SC_MASK | U_GC_SO_MASK)) != 0 ||
         u_hasBinaryProperty(first, UCHAR_EXTENDED_PICTOGRAPHIC);
}

struct WordSplitter::Unicode {
  std::unique_ptr<icu::BreakIterator> breaks;

  Unicode() {
    UErrorCode status = U_ZERO_ERROR;
    breaks.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    if (U_FAILURE(status)) fail("ICU cannot split words: {}", u_errorName(status));
  }
};

WordSplitter::WordSplitter(bool folds, bool keeps_symbols) : folds_(folds), keeps_symbols_(keeps_symbols) {}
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
    if (role == Role::symbol && keeps_symbols_) words_ += {run[at], '\0'};
    in_word = role == Role::word;
  }
  if (in_word) words_ += '\0';
  return true;
}

void WordSplitter::add_unicode_words(std::string_view run) {
  if (!unicode_) unicode_ = std::make_unique<Unicode>();
  auto text = icu::UnicodeString::fromUTF8(folds_ ? std::string_view(in_form(run, UnicodeForm::folded)) : run);
  icu::UnicodeString for_breaks = text;
  for (int32_t at = 0; at < text.length(); ++at) {
    // Word processors curl the apostrophe.
    if (text[at] == u'\u2019') text.setCharAt(at, u'\'');
    // Versions of ICU differ on these. Models keep to version 72, where '@' is a letter and a colon ends a word.
    if (text[at] == u'@') for_breaks.setCharAt(at, u'a');
    if (text[at] == u':' || text[at] == u'\uFE55' || text[at] == u'\uFF1A') for_breaks.setCharAt(at, u'!');
    if (text[at] == u'\'') for_breaks.setCharAt(at, u'\'');
  }
  icu::BreakIterator& breaks = *unicode_->breaks;
  breaks.setText(for_breaks);
  for (int32_t begin = 0, end = breaks.next(); end != icu::BreakIterator::DONE; begin = end, end = breaks.next()) {
    std::string word;
    text.tempSubStringBetween(begin, end).toUTF8String(word);
    if (breaks.getRuleStatus() >= UBRK_WORD_NONE_LIMIT || (keeps_symbols_ && is_symbol(word)))
      words_.append(word).push_back('\0');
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
