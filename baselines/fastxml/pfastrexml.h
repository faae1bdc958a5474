#pragma once

#include "core/model/model.h"

namespace dyad {

/// Our implementation of PfastreXML (Jain, Prabhu and Varma, KDD 2016), for one label a row.
Method pfastrexml_method();

/// 1 + (ln m - 1) (B + 1)^A (n + B)^-A for a class with n of the m rows; never below 1.
double inverse_propensity(double class_rows, double rows, double a, double b);

}  // namespace dyad
