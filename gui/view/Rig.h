#pragma once

#include <optional>
#include <vector>

#include "gui/view/Framing.h"

namespace vizlet::gui {

/// A camera with its history, which linked views share. It frames the first data that comes, and a new file
/// or source that lies apart from all the rest. Otherwise only the user moves it.
class Rig {
public:
  /// Without a saved camera, it frames what comes.
  explicit Rig(const std::optional<Camera>& saved = {})
      : eye_(saved.value_or(Camera())), awaitsData_(!saved) {}

  const Camera& GetCamera() const { return eye_; }
  /// Whether it has not been pointed at anything yet, so that it is not worth saving.
  bool IsBlank() const { return awaitsData_ && !framed_ && !known_.IsNonEmpty(); }
  /// The camera for a picture of this width over height, which shows all that the views do.
  Camera GetCameraFor(Float64 aspect) const;

  /// Takes the width over the height of the narrowest view. What was framed stays so.
  void SetAspect(Float64 aspect);
  /// Frames something from its best side, or from the one that `toCamera` points to.
  void Frame(const Framing& framing, const std::optional<Vec3f_64>& toCamera);
  /// Frames something else from the same side, unless the user has moved the camera.
  void Reframe(const Framing& framing);
  /// Frames `more` too, unless the user has moved the camera.
  void Widen(Framing more);

  /// Says that a file or a source has been added to views that show `drawn`.
  void AwaitData(const Bounds& drawn);
  /// Takes what the views now draw, with the box of each node.
  void FollowData(const Framing& framing, const std::vector<Bounds>& boxes);
  /// Says that all has come. It goes on waiting if there was never anything to point at.
  void StopAwaiting() { awaitsData_ = IsBlank(); }
  bool AwaitsData() const { return awaitsData_; }

  /// The user is about to move the camera.
  void StartMove();
  void MoveTo(const Camera& camera) { eye_ = camera; }
  /// Returns to where it was before it was last moved or framed.
  void GoBack();

private:
  Camera eye_;
  Float64 aspect_ = 1;
  /// What it was last pointed at, and from where; unset once the user has moved it.
  std::optional<Framing> framed_;
  std::optional<Vec3f_64> side_;
  bool awaitsData_;
  /// What was drawn before the data that is awaited.
  Bounds known_;
  std::vector<Camera> earlier_;
};

}  // namespace vizlet::gui
