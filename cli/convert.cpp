#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <set>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/weighting.h"
#include "core/input/corpus.h"
#include "core/input/libsvm.h"
#include "core/input/term_reader.h"

namespace dyad::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string first;
  std::vector<std::string> more;
  std::vector<std::string> unlabelled;
  std::string folder;
  std::string values = "counts";
  Settings layout;
  Settings terms;
};

/// LIBSVM's labels are integers. The first file's stay if they all are; otherwise labels are numbered from 1.
class LabelNumbers {
 public:
  explicit LabelNumbers(const StringTable& first) {
    const std::vector<std::string> labels = first.to_vector();
    keeps_numbers_ = std::all_of(labels.begin(), labels.end(), is_integer);
    for (const std::string& label : labels) number_of(label);
  }

  const std::string& number_of(std::string_view label) {
    if (const auto found = numbers_.find(label); found != numbers_.end()) return found->second;
    if (keeps_numbers_ && !is_integer(label))
      fail("the label {} is no integer, as all of the first file's are", excerpt(label));
    const std::string number = keeps_numbers_ ? std::string(label) : std::to_string(numbers_.size() + 1);
    table_ += fmt::format("{}\t{}\n", number, tsv_cell(label));
    return numbers_[std::string(label)] = number;
  }

  const std::string& table() const { return table_; }

 private:
  static bool is_integer(std::string_view label) {
    return std::to_string(parse_number<int32_t>(label).value_or(0)) == label;
  }

  bool keeps_numbers_;
  std::map<std::string, std::string, std::less<>> numbers_;
  std::string table_ = "number\tlabel\n";
};

/// All the files take their names together, once each is whole.
class Outputs {
 public:
  explicit Outputs(const Arguments& arguments) : arguments_(arguments) { fs::create_directories(arguments.folder); }

  AtomicFile& open(const std::string& name) {
    const std::string path = fs::path(arguments_.folder) / name;
    for (const auto& inputs : {{arguments_.first}, arguments_.more, arguments_.unlabelled}) {
      for (const std::string& input : inputs) require_distinct(path, input);
    }
    if (!paths_.insert(path).second) fail("two inputs would both become {}; rename one", path);
    return files_.emplace_back(path);
  }

  AtomicFile& open_for(const std::string& input) {
    fs::path name = (fs::absolute(input).lexically_normal() / "").parent_path().filename();
    if (std::set<fs::path>{".gz", ".bz2", ".xz", ".zst"}.contains(name.extension())) name = name.stem();
    return open((input == "-" ? "stdin" : name.stem().string()) + ".svm");
  }

  void commit() {
    for (AtomicFile& file : files_) file.commit();
    for (const std::string& path : paths_) print(path + "\n");
  }

 private:
  const Arguments& arguments_;
  std::set<std::string> paths_;
  std::deque<AtomicFile> files_;
};

void convert(const Arguments& arguments) {
  const bool weighs =
      to_string(OptionSpec::choice("--values", {"counts", "tfidf"}, "").parse(arguments.values)) == "tfidf";
  const Options layout(layout_option_specs(), arguments.layout);
  const LabelledBatch read =
      read_labelled_batch({arguments.first, layout}, Options(term_option_specs(), arguments.terms), console());
  const Schema& schema = read.schema;
  const Dataset data = read.batch.dataset(schema.labels.size(), schema.takes_sets);
  if (weighs && !holds_counts(data.rows))
    fail("{}: the values are not counts, so they have no tf-idf", arguments.first);
  const Weighting weighting = weighs ? Weighting::fit(Weighting::Kind::log_tfidf, data.rows) : Weighting();
  LabelNumbers labels(schema.labels);
  Outputs outputs(arguments);
  std::vector<float> weights;
  // The labels of the row in hand.
  std::vector<std::string> numbers;
  const auto write = [&](AtomicFile& file, Row row) {
    file.write(libsvm_line(join(std::exchange(numbers, {}), ","), weighting.apply(row, weights)));
  };

  AtomicFile& first = outputs.open_for(arguments.first);
  for (size_t row = 0; row < data.size(); ++row) {
    for (const uint32_t label : data.labels_of(row)) numbers.push_back(labels.number_of(schema.labels[label]));
    write(first, data.rows[row]);
  }
  for (const Purpose purpose : {Purpose::test, Purpose::predict}) {
    for (const std::string& path : purpose == Purpose::test ? arguments.more : arguments.unlabelled) {
      AtomicFile& file = outputs.open_for(path);
      RecordSource source(
          {path, layout, purpose, schema.content, schema.label_column, schema.text_columns, "", false, schema.labels});
      read_blocks(source, schema.terms, console(), [&](const TermBlock& block) {
        return [&, rows = block.to_rows(schema.vocabulary)] {
          for (size_t row = 0; row < rows.size(); ++row) {
            const std::string_view label = block.records[row].label;
            numbers.push_back(label.empty() ? "0" : labels.number_of(label));
            if (!schema.takes_sets || row + 1 == rows.size() || !block.records[row + 1].is_copy) write(file, rows[row]);
          }
        };
      });
    }
  }
  outputs.open("labels.tsv").write(labels.table());
  AtomicFile& vocabulary = outputs.open("vocabulary.tsv");
  vocabulary.write("feature\tterm\n");
  for (uint32_t term = 0; term < schema.vocabulary.size(); ++term)
    vocabulary.write(fmt::format("{}\t{}\n", term + 1, schema.vocabulary.name(term)));
  outputs.commit();
}

}  // namespace

void declare_convert(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("convert", "Write any inputs as LIBSVM, all in the vocabulary of the first",
                  "dyad convert train.csv test.csv -o vectors --values tfidf --stem english")
      .required("DATA", arguments->first, "labelled rows, which give the vocabulary and the idf")
      .repeated("MORE", arguments->more, "more labelled rows")
      .repeated("--unlabelled", arguments->unlabelled, "rows to write with the label 0")
      .required("-o,--output", arguments->folder, "the folder for NAME.svm, vocabulary.tsv and labels.tsv")
      .optional("--values", arguments->values, "counts (the default) or tfidf")
      .options(file_option_specs(), arguments->layout, "Reading")
      .options(word_option_specs(), arguments->terms, "Terms")
      .threads()
      .action([arguments] { convert(*arguments); });
}

}  // namespace dyad::cli
