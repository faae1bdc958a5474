#pragma once

#include <string>

#include "core/model/classifier.h"
#include "dyad/answer.h"

namespace dyad::cli {

/// Writes the table at `data` again as `output`, with the answers in columns of their own.
void annotate(const Classifier& classifier, const AnswerOptions& options, const std::string& data,
              const Options& layout, const std::string& output);

}  // namespace dyad::cli
