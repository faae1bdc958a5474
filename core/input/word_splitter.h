#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace dyad {

/// Whether a word begins with an emoji, or a sign such as + # $ or %.
bool is_symbol(std::string_view word);

/// Splits UTF-8 text at Unicode's word breaks, and folds case and compatibility forms. One for each thread.
class WordSplitter {
 public:
  /// Without `folds` it is for text that is in lower case already, and leaves the letters as they are.
  explicit WordSplitter(bool folds = true, bool keeps_symbols = false);
  WordSplitter(WordSplitter&&) noexcept;
  ~WordSplitter();

  /// The words, each followed by a NUL. Valid until the next call.
  std::string_view split(std::string_view text);

  /// The same words, found by ICU alone; split() leaves to ICU only what is not plain ASCII.
  std::string_view split_slowly(std::string_view text);

 private:
  struct Unicode;
  bool add_plain_words(std::string_view run);
  void add_unicode_words(std::string_view run);

  bool folds_;
  bool keeps_symbols_;
  std::unique_ptr<Unicode> unicode_;
  std::string words_;
};

}  // namespace dyad
