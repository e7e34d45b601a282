#pragma once

#include <memory>
#include <string>

#include <vizlet/converters/Inputs.h>
#include <vizlet/plugin/Registry.h>
#include <vizlet/plugin/Selection.h>

namespace vizlet::converters {

using plugin::Compression;
using plugin::LegacyVersion;
using plugin::Losses;
using plugin::WriteOptions;

/// Adds the built-in formats, as the plugin "formats". Call it before loading plugins, so that theirs win.
/// The formats run that registry's `surface` and `triangulate` filters where a target needs them.
VIZLET_EXPORT void RegisterFormats(plugin::Registry& registry);

/// Opens a file or folder by its extension, in any case, or else by its content; `registry` must outlive the
/// series. A step is read, and validated, each time it is asked for; its tree has the file's name without
/// folders. Both throw `ErrorFile` with the path and the cause, and `ErrorUsage` for an option that the
/// format does not take, or a `plugin::FieldsOption` or `BlocksOption` that names what the file does not
/// have.
VIZLET_EXPORT cont::TimeSeries OpenFile(const plugin::Registry& registry, const std::string& path,
                                        const plugin::Settings& options = {});

/// The first step of a file.
VIZLET_EXPORT cont::DataTree ReadFile(const plugin::Registry& registry, const std::string& path);

/// The format that would write `path`, to be asked before any work; its `WriteSeries` is set if it holds
/// time. Throws `ErrorUsage` for an extension that none writes or an option that it does not take, and
/// `ErrorFile` if the folder is missing or cannot be written, or if the file is a part of `inputs`.
VIZLET_EXPORT std::shared_ptr<const plugin::Format> CheckOutput(const plugin::Registry& registry,
                                                                const std::string& path,
                                                                const WriteOptions& options = {},
                                                                const Inputs& inputs = {});

/// Writes in the format of the extension, and returns a whole sentence for each thing that it could not
/// keep. The target changes only once all is written; a failure, or a loss under `Strict`, throws
/// `ErrorFile` and leaves it as it was.
VIZLET_EXPORT Losses WriteFile(const plugin::Registry& registry, const cont::DataTree& tree,
                               const std::string& path, const WriteOptions& options = {});

/// The same for every step, read one at a time. A format without time takes the first, and loses the rest.
/// What a step's reader left unread is a loss too. No part of `inputs` is replaced or removed, and onto the
/// main one any loss is an error.
VIZLET_EXPORT Losses WriteFile(const plugin::Registry& registry, const cont::TimeSeries& series,
                               const std::string& path, const WriteOptions& options = {},
                               const Inputs& inputs = {});

/// Writes a regular file of these bytes, and replaces an earlier one as safely as `WriteFile` does.
VIZLET_EXPORT void WriteBytes(const std::string& path, std::string_view bytes);

/// `OpenFile` and `WriteFile` on every rank of a job, for the shares of `pipeline/ranks/Shares.h`. Reading a
/// step and writing are collectives. A rank reads only its own pieces, blocks or slab of VTK's XML files, and
/// writes its own parts of a set; for any other file the first rank reads or writes the whole. It alone gets
/// the losses. With its registry bound, `OpenShares` is a pipeline's `FileOpener`.
VIZLET_EXPORT plugin::FileReader OpenShares(const plugin::Registry& registry, const std::string& path,
                                            const plugin::Settings& options);
VIZLET_EXPORT Losses WriteShares(const plugin::Registry& registry, const cont::TimeSeries& shares,
                                 const std::string& path, const WriteOptions& options = {},
                                 const Inputs& inputs = {});

/// From now on, a crash, an interrupt or a file size limit while a file is read or written ends the process
/// with a message that names the file, exit status 1 and no temporary files. At any other time, a signal
/// goes to the handler that it had before this call. A program calls it once, early in `main`.
VIZLET_EXPORT void InstallFileGuard();

}  // namespace vizlet::converters
