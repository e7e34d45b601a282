#pragma once

#include <optional>

#include "program/Command.h"

namespace vizlet::cli {

/// The words of `vizlet render`, which passes them on to the window's own program. The caller sets `Run`.
Command DescribeRenderCommand();

/// The longest side of a picture, in pixels.
inline constexpr int LargestSide = 8192;
/// How fast a movie plays unless the user says otherwise, and at most, in frames a second.
inline constexpr int UsualFrameRate = 10;
inline constexpr int MostFrameRate = 50;

/// What an output's extension asks for. A picture is of the views or of a chart.
enum class FigureKind { Picture, Chart, Movie };
/// Unset for any other extension.
std::optional<FigureKind> FindFigureKind(const std::string& path);

/// The width and height of `--size`, if it is given. Throws `ErrorUsage`.
std::optional<std::pair<int, int>> GetFigureSize(const Invocation& invocation);

}  // namespace vizlet::cli
