vizlet_add_format_module(exodus LIBRARIES vizlet_format_common VTK::CommonCore VTK::hdf5 VTK::netcdf)
# HDF5 closes its files when the process ends, so it has to stay loaded.
target_link_options(vizlet_format_exodus PRIVATE LINKER:-z,nodelete)
