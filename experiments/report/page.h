#pragma once

#include "experiments/report/figures.h"
#include "experiments/report/standings.h"
#include "experiments/suite/table_spec.h"

namespace dyad {

/// report.html: one file that needs neither a network nor a server.
std::string report_page(const std::vector<Record>& records, const std::vector<Summary>& summaries,
                        const Standings& standings, const std::vector<Picture>& pictures, const TableSpec& spec = {});

}  // namespace dyad
