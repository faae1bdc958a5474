#pragma once

#include "core/model/model.h"

namespace dyad {

/// Our implementation of FastXML (Prabhu and Varma, KDD 2014), for one label a row.
Method fastxml_method();

}  // namespace dyad
