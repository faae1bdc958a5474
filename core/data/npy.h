#pragma once

#include <string>
#include <string_view>

#include "core/data/batch.h"
#include "core/storage/atomic_file.h"

// NumPy's .npy files, for matrices with one vector a row.
namespace dyad {

/// It takes floats of 16, 32 or 64 bits and signed bytes, stored by rows or by columns. `name` is for messages.
DenseRows parse_npy(std::string_view bytes, const std::string& name);

void write_npy(const DenseRows& rows, AtomicFile& file);

}  // namespace dyad
