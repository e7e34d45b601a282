vizlet_add_format_module(nifti LIBRARIES vizlet_converters vizlet_format_common VTK::IOImage)
# VTK's modules clean up when the process ends, so they have to stay loaded.
target_link_options(vizlet_format_nifti PRIVATE LINKER:-z,nodelete)
