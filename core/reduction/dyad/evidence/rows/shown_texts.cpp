#include "core/reduction/dyad/evidence/rows/shown_texts.h"

#include "core/base/strings.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

std::string beginning_of(std::string_view text) {
  std::string start;
  start.reserve(std::min(text.size(), tuning.rows.shown_bytes));
  for (std::string_view word = take_token(text); !word.empty() && start.size() < tuning.rows.shown_bytes;
       word = take_token(text))
    start.append(start.empty() ? "" : " ").append(word);
  size_t size = std::min(start.size(), tuning.rows.shown_bytes);
  while (size > 0 && (start[size] & 0xC0) == 0x80) --size;
  start.resize(size);
  return start;
}

StringTable table_of_shown(const std::vector<std::string>& texts) {
  return std::ranges::all_of(texts, &std::string::empty) ? StringTable() : StringTable::of(texts);
}

}  // namespace dyad
