#include "core/linear/liblinear.h"

#include <linear.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <mutex>

#include "core/base/error.h"
#include "core/base/random.h"

namespace dyad::liblinear {
namespace {

// LIBLINEAR reports its iteration cap only by printing.
thread_local bool printed_cap_warning = false;

void listen(const char* message) {
  if (tells_of_stopping_short(message)) printed_cap_warning = true;
}

int checked_int(size_t count, const char* what) {
  if (count >= INT_MAX) fail("LIBLINEAR cannot take {} {}", count, what);
  return static_cast<int>(count);
}

parameter translate(const Parameters& parameters) {
  // Zeroed and assigned by name, because version 2.40 changed this struct.
  parameter translated{};
  translated.solver_type = parameters.solver;
  translated.C = parameters.cost;
  const bool is_dual =
      uses_global_random(parameters.solver) && parameters.solver != L1R_L2LOSS_SVC && parameters.solver != L1R_LR;
  translated.eps = parameters.tolerance > 0 ? parameters.tolerance : (is_dual ? 0.1 : 0.01);
#if LIBLINEAR_VERSION >= 240
  translated.regularize_bias = 1;
#endif
  return translated;
}

}  // namespace

bool tells_of_stopping_short(std::string_view message) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  return says("reaching max number of") && !says("Switching to use");
}

Problem::Problem(const SparseRows& rows, double bias)
    : columns_(checked_int(size_t{rows.columns} + (bias > 0 ? 1 : 0), "columns")), bias_(bias > 0 ? bias : -1) {
  nodes_.reserve(rows.ids.size() + 2 * rows.size());
  for (size_t index = 0; index < rows.size(); ++index) {
    const Row row = rows[index];
    rows_.push_back(nodes_.data() + nodes_.size());
    for (size_t entry = 0; entry < row.size(); ++entry) {
      nodes_.push_back({static_cast<int>(row.ids[entry]) + 1, row.values[entry]});
    }
    if (bias > 0) nodes_.push_back({columns_, bias});
    nodes_.push_back({-1, 0});
  }
}

Problem::Problem(std::span<const float> values, size_t columns) : columns_(checked_int(columns, "columns")) {
  nodes_.reserve(values.size() + values.size() / columns);
  for (size_t start = 0; start < values.size(); start += columns) {
    rows_.push_back(nodes_.data() + nodes_.size());
    for (int column = 0; column < columns_; ++column) nodes_.push_back({column + 1, values[start + column]});
    nodes_.push_back({-1, 0});
  }
}

Problem::~Problem() = default;

double Problem::bytes_needed(double rows, double entries) {
  return (entries + 2 * rows) * sizeof(feature_node) + rows * sizeof(void*);
}

Solution Problem::solve(std::vector<double> targets, std::vector<feature_node*> rows,
                        const Parameters& parameters) const {
  static std::once_flag listening;
  std::call_once(listening, [] { set_print_string_function(listen); });
  const problem task{checked_int(rows.size(), "rows"), columns_, targets.data(), rows.data(), bias_};
  const parameter settings = translate(parameters);
  if (const char* fault = check_parameter(&task, &settings)) fail("LIBLINEAR refuses its parameters: {}", fault);

  static std::mutex global_random;
  std::unique_lock lock(global_random, std::defer_lock);
  if (uses_global_random(parameters.solver)) {
    lock.lock();
    std::srand(static_cast<unsigned>(mix_bits(parameters.seed)));
  }
  printed_cap_warning = false;
  const std::shared_ptr<model> trained(train(&task, &settings), [](model* done) { free_and_destroy_model(&done); });
  const bool multi_class = parameters.solver == crammer_singer;
  const std::span weights(trained->w, static_cast<size_t>(columns_) * (multi_class ? trained->nr_class : 1));
  // The sign follows whichever label LIBLINEAR lists first.
  if (!multi_class && trained->label[0] < 0)
    std::transform(weights.begin(), weights.end(), weights.begin(), std::negate());
  return {weights, trained, printed_cap_warning};
}

Solution Problem::solve_binary(std::span<const double> targets, const Parameters& parameters) const {
  return solve({targets.begin(), targets.end()}, rows_, parameters);
}

Solution Problem::solve_crammer_singer(std::span<const uint32_t> labels, const Parameters& parameters) const {
  // LIBLINEAR numbers the classes by first appearance, so the rows go in sorted by class.
  std::vector<uint32_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return labels[a] < labels[b]; });
  std::vector<double> targets;
  std::vector<feature_node*> rows;
  for (const uint32_t row : order) {
    targets.push_back(labels[row]);
    rows.push_back(rows_[row]);
  }
  return solve(std::move(targets), std::move(rows), parameters);
}

int version() { return liblinear_version; }

}  // namespace dyad::liblinear
