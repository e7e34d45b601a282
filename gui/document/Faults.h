#pragma once

#include <QStringList>

#include "gui/document/Session.h"

// Why a picture is not what the pipeline says. Each line is a whole sentence.
namespace vizlet::gui {

/// A line for each visible node of a view that has failed or was stopped, with what is drawn in its place.
QStringList ListStale(const Session& session, std::size_t view);

/// Whether a node that is visible in a view is still to run.
bool IsPending(const Session& session, std::size_t view);

}  // namespace vizlet::gui
