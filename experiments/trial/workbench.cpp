#include "experiments/trial/workbench.h"

#include <cmath>
#include <numeric>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/dataset.h"
#include "core/data/doubts.h"
#include "core/evaluation/ranking_measures.h"
#include "core/model/taxonomy_training.h"
#include "core/taxonomy/taxonomy_file.h"
#include "experiments/trial/input_forms.h"
#include "experiments/trial/row_choice.h"

namespace dyad {
namespace {

/// With `as_sets`, the copies of a row become one line.
void write_rows(const RowList& rows, Content content, bool with_labels, bool as_sets,
                const std::filesystem::path& path) {
  AtomicFile file(path);
  for (size_t place = 0; place < rows.size(); ++place) {
    const LabelledRow& row = *rows[place];
    if (as_sets && row.label.find(native_label_separator) != row.label.npos)
      fail("line {}: a label of a set holds the control character 31", row.line);
    if (with_labels) file.write(row.label);
    if (as_sets && place + 1 < rows.size() && rows[place + 1]->is_copy_of(row)) {
      if (with_labels) file.write(content == Content::text ? native_label_separator : ",");
      continue;
    }
    file.write(content == Content::text ? "\t" : " ");
    file.write(row.body);
    file.write("\n");
  }
  file.commit();
}

StringTable labels_of(const LabelledRows& read) {
  std::set<std::string_view> labels;
  for (const LabelledRow& row : read.rows) labels.insert(row.label);
  return StringTable::of(labels);
}

CodedRows as_coded(const RowList& rows) {
  std::vector<CodedRow> coded;
  for (const LabelledRow* row : rows) coded.push_back({row->label, row->body});
  return {coded, {}};
}

std::vector<LabelledRow> names_as_rows(const ClassTable& taxonomy, const RowList& coded) {
  std::vector<LabelledRow> rows;
  for (const CodedRow& name : name_rows(taxonomy, as_coded(coded))) {
    rows.push_back({tsv_cell(name.label), std::string(name.text), 0});
    std::ranges::replace_if(rows.back().body, is_blank, ' ');
  }
  return rows;
}

RowList list_of(const std::vector<LabelledRow>& rows) {
  RowList list;
  for (const LabelledRow& row : rows) list.push_back(&row);
  return list;
}

std::vector<size_t> ends_of_copies(const RowList& rows) {
  std::vector<size_t> ends;
  for (size_t end = 1; end <= rows.size(); ++end) {
    if (end == rows.size() || !rows[end]->is_copy_of(*rows[end - 1])) ends.push_back(end);
  }
  return ends;
}

void number_labels(const RowList& train, const RowList& test, PreparedData& prepared) {
  std::map<std::string_view, uint32_t> sizes;
  for (const LabelledRow* row : train) ++sizes[row->label];
  std::vector<std::string_view> labels;
  for (const auto& [label, size] : sizes) {
    labels.push_back(label);
    prepared.class_sizes.push_back(size);
  }
  prepared.labels = StringTable::of(labels);
  std::map<std::string_view, uint32_t> untrained;
  for (const LabelledRow* row : test) {
    const uint32_t label = prepared.labels.find(row->label);
    prepared.truths.push_back(
        label != no_id ? label : untrained.emplace(row->label, labels.size() + untrained.size()).first->second);
  }
  prepared.untrained_labels.resize(untrained.size());
  for (const auto& [label, number] : untrained) prepared.untrained_labels[number - labels.size()] = label;
}

}  // namespace

size_t PreparedData::usual_set_size() const {
  const double given = std::accumulate(class_sizes.begin(), class_sizes.end(), 0.0);
  return std::max<size_t>(std::lround(given / static_cast<double>(std::max<uint64_t>(training_sets, 1))), 1);
}

size_t PreparedData::top_k() const { return std::max(ranked_answers, usual_set_size()); }

Workbench::Workbench(const DatasetSpec& dataset, std::filesystem::path folder, const Observer& observer)
    : dataset_(dataset), folder_(std::move(folder)), observer_(observer) {}

Workbench::~Workbench() {
  std::error_code ignored;
  remove_all(folder_, ignored);
}

const ClassTable& Workbench::taxonomy() {
  if (!taxonomy_) {
    taxonomy_ = dataset_.taxonomy ? read_taxonomy(dataset_.files.at("taxonomy").path, *dataset_.taxonomy, observer_)
                                  : ClassTable();
  }
  return *taxonomy_;
}

const LabelledRows& Workbench::training_rows() {
  static const LabelledRows none{Content::text, {}};
  return dataset_.training_part.empty() ? none : part(dataset_.training_part);
}

const LabelledRows& Workbench::part(const std::string& name) {
  if (parts_.contains(name)) return parts_[name];
  const bool is_training = name == dataset_.training_part;
  const StringTable known = is_training || dataset_.taxonomy ? taxonomy().codes() : labels_of(training_rows());
  LabelledRows read = read_part(dataset_, name, observer_, taxonomy().codes());
  if (dataset_.taxonomy && read.content != Content::text)
    fail("a taxonomy is matched with text, and the {} file is LIBSVM", name);
  if (!is_training && !dataset_.training_part.empty() &&
      dataset_.files.at(name).path == dataset_.files.at(dataset_.training_part).path)
    observer_.warn(fmt::format("{}: the {} rows are the training rows", dataset_.name, name));
  if (dataset_.taxonomy && is_training) {
    // For its warnings, and its error if no row is left.
    as_coded(list_of(read.rows)).within(taxonomy(), observer_);
    std::erase_if(read.rows, [&](const LabelledRow& row) { return taxonomy().find(row.label) == no_id; });
  }
  for (const std::string& doubt : doubts_about_labels(labels_of(read), known))
    observer_.warn(fmt::format("{}: {}", dataset_.files.at(name).path.native(), doubt));
  return parts_[name] = std::move(read);
}

PreparedData Workbench::write_native(const Split& split, const std::filesystem::path& stem) {
  const LabelledRows& all = training_rows();
  const auto rows_of = [&](const std::string& name) {
    if (part(name).content != all.content) fail("of the train and {} files, one is text and one is LIBSVM", name);
    return list_of(part(name).rows);
  };
  if (all.rows.empty() && split.resplit) fail("a taxonomy without coded rows has nothing to split again");
  RowList train = list_of(all.rows);
  RowList test;
  if (split.kind == Split::Kind::test || split.resplit) test = rows_of("test");
  if (split.resplit) {
    train.insert(train.end(), test.begin(), test.end());
    hold_out({Split::Kind::share, static_cast<double>(test.size()) / static_cast<double>(train.size()), 0, 0,
              *split.resplit},
             train, test);
  }
  if (split.thinning) train = thinned(train, *split.thinning, split.thinning_seed);
  if (split.kind == Split::Kind::heldout) test = rows_of("heldout");
  if (split.kind == Split::Kind::share || split.kind == Split::Kind::fold) hold_out(split, train, test);
  if ((train.empty() && !dataset_.taxonomy) || test.empty())
    fail("there are too few training rows for {}; {}", split.describe(), split.advice());

  PreparedData prepared;
  prepared.content = all.content;
  prepared.has_sets = dataset_.reader.contains("multi_label") && dataset_.reader.at("multi_label") == "set";
  std::vector<LabelledRow> names;
  if (dataset_.taxonomy) {
    // Splitting again may bring in test rows that are outside it.
    std::erase_if(train, [&](const LabelledRow* row) { return taxonomy().find(row->label) == no_id; });
    prepared.taxonomy = absolute(dataset_.files.at("taxonomy").path);
    if (!train.empty())
      write_rows(train, all.content, true, prepared.has_sets, prepared.coded = stem.native() + "coded");
    names = names_as_rows(taxonomy(), train);
    std::ranges::copy(list_of(names), std::back_inserter(train));
  }
  write_rows(train, all.content, true, prepared.has_sets, prepared.train = stem.native() + "train");
  write_rows(test, all.content, false, prepared.has_sets, prepared.test = stem.native() + "test");
  prepared.native_test = prepared.test;
  number_labels(train, test, prepared);
  prepared.training_sets = ends_of_copies(train).size();
  prepared.set_ends = ends_of_copies(test);
  return prepared;
}

const PreparedData& Workbench::prepare(const Split& split, const std::string& form, const Options& terms,
                                       bool takes_sets) {
  const std::string key =
      split.describe() + form + (form == native_form ? "" : describe(terms.settings()) + (takes_sets ? " sets" : ""));
  if (const auto found = prepared_.find(key); found != prepared_.end()) return found->second;
  create_directories(folder_);
  const PreparedData* native = form == native_form ? nullptr : &prepare(split, native_form, terms, takes_sets);
  const std::filesystem::path stem = folder_ / fmt::format("{}-", prepared_.size());
  return prepared_[key] =
             native == nullptr ? write_native(split, stem) : convert_rows(*native, form, terms, takes_sets, stem);
}

}  // namespace dyad
