#pragma once

#include <optional>
#include <vector>

#include <QRect>

#include "gui/document/Session.h"

// Several views in one picture: how they are added, laid out and linked.
namespace vizlet::gui {

/// The most views that the window adds.
inline constexpr std::size_t MostViews = 6;

/// Appends a copy of the active view, which shares its camera and becomes the active one. A second view
/// goes below the first if the `room` for both is taller than wide.
void AddView(Session& session, const QSize& room);
/// Removes the active view, unless it is the only one. Its nodes stay.
void RemoveView(Session& session);

/// Views with the same number share a camera.
Float64 GetCameraLink(const pipeline::Figure& view);
/// Whether the active view shares its camera with another.
bool IsCameraLinked(const Session& session);
/// Gives the active view a camera of its own, or else that of the first other view.
void ToggleCameraLink(Session& session);

/// Whether the views fill columns, and not rows.
bool AreViewsStacked(const Graph& graph);
void ToggleStacking(Session& session);
/// Each view's place in a picture: up to three in a line, and more in a grid.
std::vector<QRect> LayOutViews(std::size_t count, bool areStacked, const QSize& size);

/// The size that all the views together had on the screen when the graph was saved.
std::optional<QSize> GetSavedSize(const Graph& graph);
void SetSavedSize(Graph& graph, const QSize& size);

}  // namespace vizlet::gui
