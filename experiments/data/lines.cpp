#include "experiments/data/lines.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/text_source.h"

namespace dyad {

void for_each_line(const std::string& path, const std::function<void(std::string_view)>& visit) {
  TextSource source(path);
  uint64_t number = 1;
  for (std::string whole; source.append_to(whole); whole.clear()) {
    for (std::string_view rest = whole; !rest.empty(); ++number) {
      std::string_view line = take_until(rest, '\n');
      if (line.ends_with('\r')) line.remove_suffix(1);
      try {
        visit(line);
      } catch (const Error& error) {
        fail_at(path, number, "{}", error.what());
      }
    }
  }
}

std::string collapse_blanks(std::string_view text) {
  std::vector<std::string> words;
  for (auto word = take_token(text); !word.empty(); word = take_token(text)) words.emplace_back(word);
  return join(words, " ");
}

}  // namespace dyad
