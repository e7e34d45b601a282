vizlet_add_format_module(cgns LIBRARIES vizlet_format_common VTK::CommonCore VTK::cgns VTK::hdf5)
# HDF5 closes its files when the process ends, so it has to stay loaded.
target_link_options(vizlet_format_cgns PRIVATE LINKER:-z,nodelete)
