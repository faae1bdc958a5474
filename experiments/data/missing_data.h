#pragma once

#include "core/base/error.h"

namespace dyad {

/// Files that are absent and cannot be had. The message says what to put where.
class MissingData : public Error {
 public:
  using Error::Error;
};

/// The same for want of a package. The message names no path, so a table may repeat it.
class MissingPackage : public MissingData {
 public:
  using MissingData::MissingData;
};

}  // namespace dyad
