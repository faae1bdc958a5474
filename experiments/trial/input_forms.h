#pragma once

#include "core/base/error.h"
#include "experiments/trial/workbench.h"

namespace dyad {

/// Sound data that cannot be put in the form asked for.
class UnsuitableData : public Error {
 public:
  using Error::Error;
};

/// Writes native files again in the form that a program asks for, under names that begin with `stem`.
PreparedData convert_rows(const PreparedData& native, const std::string& form, const Options& terms, bool takes_sets,
                          const std::filesystem::path& stem);

/// Between the labels of a set, in a native file of text.
inline constexpr std::string_view native_label_separator = "\x1f";

/// How to read one of the native files.
ReadRequest native_request(const std::string& path, Content content, Purpose purpose, bool has_sets);

}  // namespace dyad
