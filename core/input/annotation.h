#pragma once

#include <string>

// The columns that `predict --annotate` adds to a table, as far as they matter when it is read again.
namespace dyad::annotation {

inline const std::string label = "dyad_label";
/// The label again, where that is a coarse answer. Until a person changes the label, the row has none.
inline const std::string coarse = "dyad_coarse";
/// Begins the header of an empty column, which names the columns of text where nothing else would.
inline const std::string text_from = "dyad_text_from:";

}  // namespace dyad::annotation
