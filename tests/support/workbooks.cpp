#include "tests/support/workbooks.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include "core/base/strings.h"

namespace dyad::testing {
namespace {

const std::string schemas = "http://schemas.openxmlformats.org/";

std::string escaped(const std::string& text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

std::string relation(const std::string& id, const std::string& kind, const std::string& target) {
  return fmt::format(R"(<Relationship Id="{}" Type="{}officeDocument/2006/relationships/{}" Target="{}"/>)", id,
                     schemas, kind, target);
}

std::string relations(const std::string& content) {
  return fmt::format(R"(<Relationships xmlns="{}package/2006/relationships">{}</Relationships>)", schemas, content);
}

std::string document(const std::string& root, const std::string& content) {
  return fmt::format(R"(<?xml version="1.0"?><{0} xmlns="{1}spreadsheetml/2006/main" )"
                     R"(xmlns:r="{1}officeDocument/2006/relationships">{2}</{0}>)",
                     root, schemas, content);
}

}  // namespace

std::string zip_of(const ZipParts& parts) {
  std::string zip;
  const auto append = [](archive* /*writer*/, void* data, const void* bytes, size_t size) {
    static_cast<std::string*>(data)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open(writer, &zip, nullptr, append, nullptr);
  for (const auto& [name, content] : parts) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return zip;
}

ZipParts workbook_parts(const std::vector<std::string>& sheets, const std::vector<std::string>& formats,
                        const std::string& strings) {
  ZipParts parts;
  std::string tabs;
  std::string links = relation("t", "sharedStrings", "/xl/strings.xml") + relation("f", "styles", "styles.xml");
  for (size_t number = 1; number <= sheets.size(); ++number) {
    tabs += fmt::format(R"(<sheet name="Sheet{0}" sheetId="{0}" r:id="s{0}"/>)", number);
    links += relation(fmt::format("s{}", number), "worksheet", fmt::format("sheets/{}.xml", number));
    parts[fmt::format("xl/sheets/{}.xml", number)] = document("worksheet", sheets[number - 1]);
  }
  constexpr size_t first_own_format = 164;
  std::string codes;
  std::string styles = R"(<xf numFmtId="0"/>)";
  for (size_t place = 0; place < formats.size(); ++place) {
    codes +=
        fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", first_own_format + place, escaped(formats[place]));
    styles += fmt::format(R"(<xf numFmtId="{}" applyNumberFormat="1"/>)", first_own_format + place);
  }
  parts["[Content_Types].xml"] = fmt::format(
      R"(<Types xmlns="{}package/2006/content-types"><Override PartName="/xl/workbook.xml" )"
      R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>)",
      schemas);
  parts["_rels/.rels"] = relations(relation("w", "officeDocument", "xl/workbook.xml"));
  parts["xl/_rels/workbook.xml.rels"] = relations(links);
  parts["xl/workbook.xml"] = document("workbook", fmt::format("<workbookPr/><sheets>{}</sheets>", tabs));
  parts["xl/strings.xml"] = document("sst", strings);
  parts["xl/styles.xml"] =
      document("styleSheet", fmt::format("<numFmts>{}</numFmts><cellXfs>{}</cellXfs>", codes, styles));
  return parts;
}

std::string sheet_data(const std::vector<std::vector<std::string>>& rows) {
  std::string xml = "<sheetData>";
  for (const std::vector<std::string>& row : rows) {
    xml += "<row>";
    for (const std::string& text : row) xml += fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", escaped(text));
    xml += "</row>";
  }
  return xml + "</sheetData>";
}

}  // namespace dyad::testing
