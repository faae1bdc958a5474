#pragma once

#include <string_view>

#include "core/model/classifier.h"

namespace dyad::cli {

/// Tells what the held-out rows of a model that was just trained promise. `label_column` is that of its new rows.
void tell_confidence(const Classifier& classifier, std::string_view label_column);

}  // namespace dyad::cli
