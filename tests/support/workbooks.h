#pragma once

#include <map>
#include <string>
#include <vector>

namespace dyad::testing {

using ZipParts = std::map<std::string, std::string>;

std::string zip_of(const ZipParts& parts);

/// The parts of a workbook whose sheets, "Sheet1" and on, have this XML inside their root. A cell's style is its
/// format's place in `formats`, from 1.
ZipParts workbook_parts(const std::vector<std::string>& sheets, const std::vector<std::string>& formats = {},
                        const std::string& strings = "");

/// The <sheetData> of these rows of text.
std::string sheet_data(const std::vector<std::vector<std::string>>& rows);

}  // namespace dyad::testing
