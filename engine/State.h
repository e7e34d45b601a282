#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/pipeline/Graph.h>
#include <vizlet/pipeline/RunFilter.h>

#include "engine/Catalog.h"
#include "engine/Studies.h"

namespace vizlet::engine {

using pipeline::NodeId;

struct Failure {
  std::string Message;
  /// Whether the request itself was wrong, as with a misspelt field.
  bool IsUsage = false;
  /// Whether it ended an engine.
  bool IsCrash = false;
};

/// What the window needs in order to draw a node. An outline needs only its description.
enum class DrawAs : UInt8 {
  Surface,
  Volume,
  /// A surface, unless it is a uniform grid whose values vary only inside, as in a scan.
  Either
};

/// One block, ready to draw. Its arrays lie in shared memory, which they keep alive; `ToVtk` borrows them.
struct DrawnBlock {
  std::size_t Block = 0;
  /// A surface is polygonal data of vertices, lines, triangles and quadrilaterals without ghosts, with every
  /// numeric field. A volume is a uniform grid with every numeric field on its points; where it had to be
  /// resampled, they are floating-point numbers, and NaN outside the data.
  cont::DataSet Data;
  /// Takes the place of `Data` on the way to a client that holds the drawing's `Surfaces`, and puts it on
  /// those.
  std::vector<cont::Field> NewFields = {};
  /// Which of a surface's sides and corners are the mesh's own: see `converters::OutlinedSurface`.
  cont::ArrayHandle<UInt8> Outlines = {};
};

/// A node's picture. Empty blocks and tables are left out.
struct Drawing {
  /// Never `Either`. A node that cannot be a volume comes as a surface, with a note.
  DrawAs Kind = DrawAs::Surface;
  std::vector<DrawnBlock> Blocks;
  /// The bounds, and the fields' ranges, of these blocks.
  DataDescription Drawn;
  /// The fields of the whole result, with the inside of a solid, but without ghosts and unused points.
  std::vector<FieldDescription> Whole;
  /// A large surface comes first without normals, and again with them once the engine has nothing else to do.
  bool AwaitsNormals = false;
  std::vector<std::string> Notes;
  /// Above 0 for a time step of meshes that stay the same. Drawings with one number share their cells and
  /// points.
  UInt64 Surfaces = 0;
};

enum class Status : UInt8 {
  /// It has changed, or something upstream has.
  Waiting,
  Running,
  Done,
  Failed,
  /// Stopped by `Client::Cancel`.
  Cancelled,
  /// Something upstream failed or was cancelled.
  Blocked
};

/// All that is known of a node. `Report`, `Data` and `Picture` are the last good ones whatever the status,
/// and a pointer changes only when what it points to is new.
struct NodeState {
  Status Now = Status::Waiting;
  /// Set while it is `Failed`.
  Failure Cause;
  /// The time taken, each parameter's value with defaults filled in, and notes.
  pipeline::StepReport Report;
  /// The times at which it has a result; empty if it does not change with time.
  std::vector<Float64> Times;
  std::shared_ptr<const DataDescription> Data;
  /// Null unless it was asked for.
  std::shared_ptr<const Drawing> Picture;
  /// The picture's `Whole` and bounds over the steps that have been shown or surveyed, and how many those
  /// are.
  std::vector<FieldDescription> OverTime;
  Bounds BoxOverTime;
  std::size_t SurveyedSteps = 0;
  /// What was found at the spots that `Client::Study` names.
  std::vector<Mark> Marks;
};

/// What the engine is busy with.
struct Activity {
  /// Such as "Reading wing.vtu".
  std::string Doing;
  /// 0 for work that is no node's.
  NodeId Node = 0;
  cont::Progress Progress;
};

/// One message of a compiler, a linker or CMake.
struct Diagnostic {
  /// Absolute; empty, with a line of 0, if it names none.
  std::string File;
  int Line = 0;
  int Column = 0;
  bool IsError = true;
  std::string Text;

  bool operator==(const Diagnostic&) const = default;
};

/// A plugin's source folder that is being watched.
struct WatchedFolder {
  enum class Build : UInt8 { Running, Succeeded, Failed };

  std::string Folder;
  Build Last = Build::Running;
  /// Those of the last build that ended. One that failed has at least one error.
  std::vector<Diagnostic> Diagnostics;
  /// All that it printed.
  std::string Log;
  Float64 Seconds = 0;
};

/// What a user can choose before a file is read.
struct FileOffer {
  /// Those of its format; for a series, of its files' format.
  std::vector<plugin::Parameter> Options;
  std::vector<std::string> Fields;
  /// Paths such as `boundary/inlet`.
  std::vector<std::string> Blocks;
};

/// What a window shows of its engine.
struct State {
  /// Null until the first engine has loaded its plugins. The pointer changes when plugins do.
  std::shared_ptr<const Catalog> Offers;
  /// One for each node of the last graph that was submitted.
  std::map<NodeId, NodeState> Nodes;
  /// The times of all the nodes, rising, each once.
  std::vector<Float64> Times;
  /// By a node's `File`, from when it is opened.
  std::map<std::string, FileOffer> Files;
  std::optional<Activity> Active;
  /// Whether anything that was submitted or asked is still unanswered, normals included. Builds do not count.
  bool IsBusy = true;
  /// Whether ranges over time are still being found. That gives way to all other work, and is not busy.
  bool IsSurveying = false;
  /// Whether such a range lacks steps that will not be read unless they are shown, as after a cancel.
  bool IsSurveyCutShort = false;
  std::vector<WatchedFolder> Watched;
  /// Why no engine can be started; empty as long as one can. The next `Retry` tries again.
  std::string Fatal;
};

/// What to draw of which nodes. All nodes are run and described, drawn or not.
using Wanted = std::map<NodeId, DrawAs>;

}  // namespace vizlet::engine
