#pragma once

#include "gui/document/Session.h"

class QWidget;

namespace vizlet::gui {

/// Opens a searchable list of the filters and sources, and adds the one that is chosen. One that does not fit
/// the selected node comes last, with the reason.
void OpenPalette(Session& session, QWidget* parent);

}  // namespace vizlet::gui
