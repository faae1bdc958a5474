// usage: latency MODEL ROWS. Times the prediction of up to 10,000 rows, one a call, on one thread.
#include <fmt/core.h>

#include "baselines/methods.h"
#include "core/base/stopwatch.h"
#include "core/model/classifier.h"

namespace dyad {
namespace {

void measure(const std::string& model, const std::string& path) {
  const Classifier classifier = Classifier::load(model, all_methods());
  RecordSource source(classifier.request_for(path, Options(layout_option_specs()), Purpose::predict));
  const SparseRows rows = read_rows(source, classifier.schema.terms, classifier.schema.vocabulary);
  std::vector<double> microseconds;
  for (uint32_t row = 0; row < std::min<size_t>(rows.size(), 10'000); ++row) {
    const SparseRows one = select_rows(rows, {&row, 1});
    const Stopwatch clock;
    classifier.predict(one, 1);
    microseconds.push_back(1e6 * clock.seconds());
  }
  std::sort(microseconds.begin(), microseconds.end());
  const auto percentile = [&](size_t percent) { return microseconds.at(microseconds.size() * percent / 100); };
  fmt::print("{} rows: median {:.1f} µs, 99th percentile {:.1f} µs\n", microseconds.size(), percentile(50),
             percentile(99));
}

}  // namespace
}  // namespace dyad

int main(int count, char** arguments) {
  try {
    if (count != 3) throw std::invalid_argument("usage: latency MODEL ROWS");
    dyad::with_threads(1, [&] { dyad::measure(arguments[1], arguments[2]); });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
