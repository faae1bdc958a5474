#pragma once

#include <string_view>

namespace dyad {

/// Takes a folded word. Models name this list rather than store it, so a changed list needs a new name.
bool is_english_stop_word(std::string_view word);

}  // namespace dyad
