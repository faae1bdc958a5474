#pragma once

#include <string>
#include <string_view>

namespace dyad {

/// The values of the term option `normalise`.
enum class Normalisation { fold, lower, ascii };

/// UTF-8 text, trimmed and then put in that form, with one space for each run of white space.
std::string normalised(std::string_view text, Normalisation form);

/// Lower-case text without the accents of the Latin, Greek and Cyrillic alphabets. The marks of other scripts are
/// letters in their own right, and stay.
std::string without_accents(std::string_view text);

/// The runs of two or more letters, digits and underscores, each followed by a NUL.
std::string letter_runs(std::string_view text);

}  // namespace dyad
