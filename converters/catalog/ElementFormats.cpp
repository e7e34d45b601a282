#include <vizlet/core/Text.h>

#include "converters/catalog/Catalog.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// The start of a text file, in lower case and from its first word.
std::string ReadLoweredHead(const std::string& path) {
  const std::string head = ReadHead(path);
  return Lowered(TrimBlanks(std::string_view(head).substr(head.starts_with("\xef\xbb\xbf") ? 3 : 0)));
}

bool StartsLikeDeck(const std::string& path) {
  const std::string head = ReadLoweredHead(path);
  return head.starts_with('*') && !head.starts_with("*keyword") &&
         (head.find("*node") != std::string::npos || head.find("*heading") != std::string::npos);
}

/// An option whose default is its first choice.
plugin::Parameter MakeElementOption(const char* name, const char* help, const char* usual,
                                    const char* other) {
  return {.Name = name,
          .Kind = plugin::ParameterKind::Choice,
          .Help = help,
          .Default = usual,
          .Choices = {usual, other}};
}

}  // namespace

void AddElementFormats(plugin::Plugin& formats) {
  formats.AddFormat(LoadedOnDemand(
      "elements",
      {.Name = "gmsh",
       .Summary = "Gmsh mesh",
       .Extensions = {".msh", ".msh2", ".msh4"},
       .Recognizes = [](const std::string& path) { return ReadLoweredHead(path).starts_with("$meshformat"); },
       .Options = {MakeElementOption(
           "element-node-data",
           "Whether values at each element's nodes give every cell its own points, or are averaged.",
           "separate", "average")}}));
  formats.AddFormat(LoadedOnDemand(
      "elements",
      {.Name = "frd",
       .Summary = "CalculiX results",
       .Extensions = {".frd"},
       .Recognizes = [](const std::string& path) { return ReadHead(path, 6) == "    1C"; },
       .Options = {MakeElementOption(
           "unfinished", "What to do with a file that has no end yet. Its last step is then left out.",
           "refuse", "read")}}));
  formats.AddFormat(LoadedOnDemand(
      "elements", {.Name = "abaqus",
                   .Summary = "Abaqus or CalculiX input",
                   .Extensions = {".inp"},
                   .Recognizes = StartsLikeDeck,
                   .Options = {MakeElementOption(
                       "unknown-elements", "What to do with user elements, and others of no known shape.",
                       "refuse", "skip")}}));
}

}  // namespace vizlet::converters::detail
