#include "converters/api/Remarks.h"

#include <algorithm>
#include <filesystem>

#include "converters/csv/Layout.h"
#include "converters/surfaces/Ply.h"
#include "converters/surfaces/Stl.h"
#include "converters/text/OutputFile.h"
#include "converters/text/Scanner.h"
#include "converters/text/XmlText.h"

namespace vizlet::converters::detail {
namespace {

constexpr std::string_view OwnRemark = "Written by Vizlet";

struct Remarks {
  /// Remarks move only between files of one form.
  enum class Form { None, Legacy, Xml, Ply, Obj, Stl, UnnamedTextStl } Of = Form::None;
  /// Those that are not ours, as they are written.
  std::string Text = {};
  /// The bytes that they replace in a file of ours.
  std::string_view Place = {};
};

/// The lines that start with one of `marks`, before any line `last`.
std::string CollectRemarkLines(const InputFile& file, std::initializer_list<std::string_view> marks,
                               std::optional<std::string_view> last) {
  std::string text;
  for (Scanner scanner(file, file.GetText()); !scanner.AtEnd();) {
    const std::string_view line = TrimBlanks(scanner.Line());
    if (line == last) break;
    for (const std::string_view mark : marks) {
      if (!line.starts_with(mark)) continue;
      const std::string_view remark = TrimBlanks(line.substr(mark.size()));
      if (remark != OwnRemark && !(last && remark.starts_with(PlyPartComment))) (text += line) += '\n';
    }
  }
  return text;
}

Remarks FindStlRemarks(const InputFile& file) {
  const std::string_view bytes = file.GetBytes();
  if (const std::string start = fmt::format("solid {}\n", UnnamedSolid); bytes.starts_with(start))
    return {Remarks::Form::UnnamedTextStl, {}, bytes.substr(start.find(' ') + 1, UnnamedSolid.size())};
  if (bytes.substr(0, AsSize(StlHeaderSize)).find('\0') == std::string_view::npos) return {};
  const std::string_view title = bytes.substr(0, StlTitleSize);
  const bool isBlank = std::ranges::all_of(title, [](char c) { return c == '\0' || IsBlank(c); });
  return {Remarks::Form::Stl, std::string(isBlank || title.starts_with(StlTitle) ? "" : title), title};
}

Remarks FindXmlRemarks(std::string_view text) {
  text = text.substr(0, text.find("<AppendedData"));
  Remarks remarks{Remarks::Form::Xml, {}, text.substr(text.find('>', text.find("<VTKFile")) + 1, 0)};
  for (std::size_t at = 0; (at = text.find("<!--", at)) != std::string_view::npos;) {
    const std::size_t end = text.find("-->", at);
    remarks.Text += fmt::format("\n{}-->", ReplaceUnfitForXml(text.substr(at, end - at)));
    at = end;
  }
  return remarks;
}

Remarks FindRemarks(std::string_view format, const InputFile& file) {
  if (format == "stl") return FindStlRemarks(file);
  const std::string_view text = file.GetBytes();
  if (format == "obj") return {Remarks::Form::Obj, CollectRemarkLines(file, {"#"}, {}), text.substr(0, 0)};
  if (format == "ply") {
    return {Remarks::Form::Ply, CollectRemarkLines(file, {"comment", "obj_info"}, "end_header"),
            text.substr(text.find("\nelement") + 1, 0)};
  }
  if (text.substr(0, 4096).find("<VTKFile") != std::string_view::npos) return FindXmlRemarks(text);
  Scanner scanner(file, file.GetText());
  if (!scanner.Accept("#") || !scanner.Accept("vtk")) return {};
  scanner.Line();
  const std::string_view title = scanner.Line();
  return {Remarks::Form::Legacy, std::string(title == OwnRemark ? "" : title), title};
}

}  // namespace

bool CarryRemarks(std::string_view format, const std::string& earlier, const std::string& written) {
  if (format == "csv") return !SplitCsvTable(InputFile(earlier)).HasRemarks;
  // A plugin's format may be anything.
  if (format != "stl" && format != "obj" && format != "ply" && format != "pvd" && !format.starts_with("vt") &&
      !format.starts_with("pvt"))
    return true;
  const InputFile old(earlier);
  Remarks remarks = FindRemarks(format, old);
  if (remarks.Text.empty()) return true;
  const InputFile file(written);
  const Remarks own = FindRemarks(format, file);
  if (own.Of == Remarks::Form::UnnamedTextStl) {
    // A binary title becomes the solid's name, unless it holds more than text, such as a colour.
    remarks.Text.erase(remarks.Text.find_last_not_of(std::string_view(" \0", 2)) + 1);
    if (std::ranges::any_of(remarks.Text, [](char c) { return c < ' ' || c > '~'; })) return false;
  } else if (own.Of != remarks.Of) {
    return false;
  }

  const std::string copy = std::filesystem::path(written).replace_filename(".remarks");
  const auto at = AsSize(own.Place.data() - file.GetBytes().data());
  OutputFile output(copy);
  output.Write(file.GetBytes().substr(0, at));
  output.Write(remarks.Text);
  for (std::string_view rest = file.GetBytes().substr(at + own.Place.size()); !rest.empty();) {
    const std::string_view part = rest.substr(0, InputFile::Window);
    output.Write(part);
    file.Release(part);
    rest.remove_prefix(part.size());
  }
  output.Close();
  std::filesystem::rename(copy, written);
  return true;
}

}  // namespace vizlet::converters::detail
