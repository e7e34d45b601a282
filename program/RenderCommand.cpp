#include "program/RenderCommand.h"

#include <charconv>
#include <filesystem>

#include <fmt/core.h>

#include <vizlet/core/Text.h>

#include "program/ReadFlags.h"

namespace vizlet::cli {

Command DescribeRenderCommand() {
  return {
      .Name = "render",
      .Summary = "Save a picture, a chart or a movie, with no display.",
      .Options = WithReadFlags(
          {{.Names = "IN",
            .Help =
                "A file, a folder, a quoted pattern, numbered files or a saved PIPELINE.json. Leave it out "
                "when the first filter is a source.",
            .Repeats = true},
           {.Names = "-o,--output",
            .Help = "A picture (.png), a chart (.svg or .png), or a movie of all time steps (.mp4 or .gif).",
            .Value = "OUT",
            .IsRequired = true},
           {"--input", "For a saved pipeline, the file to read in place of its own.", "FILE"},
           {"--time-step", "The step to show, counted from 0; by default the saved one, or the first.", "N"},
           {"--size", "The width and height in pixels; by default as saved, or 1200x800.", "WxH"},
           {"--color", "The field to colour by, or one of its components as FIELD:x.", "FIELD"},
           {"--map", "The colour map, such as viridis or turbo, or a ParaView .json file.", "NAME"},
           {"--range", "The values at the two ends of the colour map.", "A,B"},
           {"--bands", "Use this many flat colours.", "N"},
           {"--background", "A colour's name, such as white, or #RRGGBB.", "COLOUR"},
           {"--view",
            "Frame the data, and look at it from this side.",
            {},
            {"+x", "-x", "+y", "-y", "+z", "-z", "corner"}},
           {"--chart", "Save this chart, counted from 1, in place of the views.", "N"},
           {"--fps", fmt::format("A movie's frames a second; by default {}.", UsualFrameRate), "N"}}),
      .TakesFilters = true,
      .RefusesRanks = true,
      .Examples = {"vizlet render wing.vtu --color pressure --view +z -o wing.png",
                   "vizlet render run.pvd -f slice --color U --size 1280x720 -o run.mp4",
                   "vizlet render figure.json --input fine.vtu -o fine.png",
                   "vizlet render pipe.vtu -f sample-line -o profile.svg"}};
}

std::optional<FigureKind> FindFigureKind(const std::string& path) {
  const std::string extension = Lowered(std::filesystem::path(path).extension().string());
  if (extension == ".png") return FigureKind::Picture;
  if (extension == ".svg") return FigureKind::Chart;
  if (extension == ".mp4" || extension == ".gif") return FigureKind::Movie;
  return {};
}

std::optional<std::pair<int, int>> GetFigureSize(const Invocation& invocation) {
  if (!invocation.Has("--size")) return {};
  const std::string text = invocation.Get("--size");
  const auto readSide = [&](std::string_view digits) {
    int side = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, side).ptr != end || side < 16 || side > LargestSide)
      throw cont::ErrorUsage(fmt::format(
          "--size {}: write a width and a height from 16 to {}, as in 1200x800", text, LargestSide));
    return side;
  };
  const std::size_t cross = text.find('x');
  return std::pair(readSide(text.substr(0, cross)),
                   readSide(cross == std::string::npos ? "" : text.substr(cross + 1)));
}

}  // namespace vizlet::cli
