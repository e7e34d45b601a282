#pragma once

#include "gui/document/Session.h"
#include "program/Command.h"

// Figures without a window round them. The user's settings are neither read nor written. A node that fails or
// a field that is missing throws, and nothing is written.
namespace vizlet::gui {

/// The time that `vizlet` has found for `--time-step`, if any.
std::optional<Float64> GetAskedTime(const cli::Invocation& invocation);

/// Does `vizlet render`, on a display of its own.
void Render(const cli::Invocation& invocation);

/// Saves the session's views, at the usual size times the display's scale.
void TakeScreenshot(Session& session, const std::string& path);

}  // namespace vizlet::gui
