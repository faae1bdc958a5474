#include "core/input/given_vectors.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/npy.h"

namespace dyad {

GivenVectors::GivenVectors(const ReadRequest& request) : request_(request) {
  const std::string& path = request.layout.text("vectors");
  if (path == "-" && request.path == "-") fail("the rows and their vectors cannot both come from standard input");
  all_ = parse_npy(read_file(path), path);
}

std::vector<uint32_t> GivenVectors::take(const RecordBlock& block) {
  std::vector<uint32_t> numbers;
  size_t blanks = 0;
  for (const InputRecord& record : block.records) {
    blanks += record.is_blank ? 1 : 0;
    numbers.push_back(record.is_blank ? no_id : rows_ + record.row - 1 - blanks);
    if (!record.is_blank && numbers.back() >= all_.size()) {
      fail_at(request_.path, record.line,
              "there is no vector for this row, for {} has only {}; if a line is a header, give --header",
              request_.layout.text("vectors"), count_of(all_.size(), "vector"));
    }
  }
  rows_ += block.counts.rows - blanks;
  return numbers;
}

void GivenVectors::finish() const {
  if (rows_ == all_.size()) return;
  fail("{} has {}, but {} has {}; each row needs one, and a header or a blank line none", request_.path,
       count_of(rows_, "row"), request_.layout.text("vectors"), count_of(all_.size(), "vector"));
}

}  // namespace dyad
