#include "experiments/data/catalogue.h"

#include "core/base/environment.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/build_info.h"

namespace dyad {
namespace {

DataFile parse_file(const TomlNode& node, const std::filesystem::path& folder) {
  node.allow_only({"file", "sha256", "url", "rows"});
  const TomlNode* rows = node.find("rows");
  return {folder / node.at("file").text(), node.text_or("sha256", ""), node.text_or("url", ""),
          rows == nullptr ? 0 : static_cast<uint64_t>(rows->integer(1, INT64_MAX))};
}

DatasetSpec parse_entry(const TomlNode& node) {
  node.allow_only({"name", "task", "source", "credit", "licence", "recipe", "folder", "classes", "reader", "synthetic",
                   "archive", "sample_classes", "train", "heldout", "test", "coded", "taxonomy", "originals",
                   "originals_folder"});
  DatasetSpec entry;
  entry.display = entry.name = node.at("name").text();
  entry.is_catalogued = true;
  entry.task = node.text_or("task", "");
  entry.source = node.at("source").text();
  entry.credit = node.at("credit").text();
  entry.licence = node.at("licence").text();
  entry.recipe = node.text_or("recipe", "");
  if (const TomlNode* classes = node.find("classes")) entry.classes = classes->integer(1, INT64_MAX);
  if (const TomlNode* reader = node.find("reader")) entry.reader = reader->settings(reader_options());
  if (const TomlNode* synthetic = node.find("synthetic")) entry.synthetic = synthetic->flag();
  if (const TomlNode* archive = node.find("archive")) entry.archive = parse_file(*archive, data_folder() / "archives");
  if (const TomlNode* sample = node.find("sample_classes")) entry.samples_classes = sample->flag();
  const std::filesystem::path folder = data_folder() / node.text_or("folder", entry.name);
  for (const std::string part : {"train", "heldout", "test"}) {
    if (part != "heldout" || node.find(part) != nullptr) entry.files[part] = parse_file(node.at(part), folder);
  }
  for (const std::string extra : {"coded", "taxonomy"}) {
    if (node.find(extra) != nullptr) entry.extras[extra] = parse_file(node.at(extra), folder);
  }
  if (const TomlNode* originals = node.find("originals")) {
    entry.originals_folder = data_folder() / node.at("originals_folder").text();
    for (const TomlNode& file : originals->list()) entry.originals.push_back(parse_file(file, entry.originals_folder));
  }
  return entry;
}

}  // namespace

std::filesystem::path data_folder() {
  if (!environment("DYAD_DATA").empty()) return std::filesystem::absolute(environment("DYAD_DATA"));
  if (environment("XDG_CACHE_HOME").starts_with('/')) return environment("XDG_CACHE_HOME") + "/dyad";
  if (environment("HOME").empty()) fail("there is no home folder to keep data in; set DYAD_DATA");
  return environment("HOME") + "/.cache/dyad";
}

std::string address_of(const DataFile& file) {
  const std::string mirror = environment("DYAD_MIRROR");
  if (mirror.empty()) return file.url;
  return mirror + (mirror.ends_with('/') ? "" : "/") + file.path.lexically_relative(data_folder()).native();
}

std::vector<DatasetSpec> load_catalogue() {
  const std::string other = environment("DYAD_CATALOGUE");
  const TomlNode root =
      other.empty() ? TomlNode::parse(build_info().catalogue, "datasets.toml") : TomlNode::read(other);
  root.allow_only({"dataset"});
  std::vector<DatasetSpec> entries;
  for (const TomlNode& node : root.at("dataset").list()) entries.push_back(parse_entry(node));
  return entries;
}

DatasetSpec find_in_catalogue(const std::string& name) {
  std::vector<std::string> names;
  for (const DatasetSpec& entry : load_catalogue()) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  throw Error(unknown_name("data set", name, names));
}

}  // namespace dyad
